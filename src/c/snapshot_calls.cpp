// Snapshots, and their bytes.
#include "c/handles.h"

using namespace scree;
using namespace scree::c;

ScreeStatus scree_world_snapshot(const ScreeWorld* world, ScreeSnapshot** snapshot) {
    return create(__func__, snapshot, [&] { return read_world(world).snapshot(); });
}

ScreeStatus scree_world_restore(ScreeWorld* world, const ScreeSnapshot* snapshot) {
    return change_world(__func__, world,
                        [&](World& target) { return target.restore(use(snapshot, "snapshot")); });
}

ScreeStatus scree_snapshot_to_bytes(const ScreeSnapshot* snapshot, ScreeBuffer* buffer, ScreeBytes* bytes) {
    return guard(__func__, [&] {
        std::vector<std::byte>& storage = use(buffer, "buffer").bytes;
        ScreeBytes& out = required(bytes, "bytes");
        storage = use(snapshot, "snapshot").to_bytes();
        out = view_of(storage);
    });
}

ScreeStatus scree_snapshot_from_bytes(const void* data, size_t size, size_t max_memory,
                                      ScreeSnapshot** snapshot) {
    return create(__func__, snapshot, [&] {
        return take(Snapshot::from_bytes(bytes_in(data, size),
                                         max_memory != 0 ? max_memory : Snapshot::default_max_memory));
    });
}

void scree_snapshot_destroy(ScreeSnapshot* snapshot) {
    destroy(__func__, snapshot);
}
