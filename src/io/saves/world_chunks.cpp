// A world in a save.
#include <scree/save_file.h>

#include "core/archive.h"
#include "io/files.h"
#include "io/saves/save_names.h"
#include "world/snapshot/snapshot_state.h"

#include <scree/world.h>

namespace scree {
namespace {

constexpr const char* world_chunk = "scree.world";
constexpr const char* hash_chunk = "scree.hash";
constexpr std::uint32_t chunk_version = 1;

} // namespace

Result<> SaveFile::put_world(const Snapshot& snapshot, Executor* executor) {
    if (!snapshot)
        return fail(ErrorCode::invalid_value, "the snapshot is of no world");
    if (chunks_.size() + 2 > max_chunks)
        return fail(ErrorCode::over_limit, "a save may have at most {} chunks", max_chunks);
    ByteWriter hash;
    hash.raw(std::array{hash_of(snapshot, executor)});
    SCREE_TRY(put({world_chunk, chunk_version, snapshot.to_bytes(executor), false}));
    return put({hash_chunk, chunk_version, hash.take(), false});
}

Result<Snapshot> SaveFile::world(std::size_t max_memory, Executor* executor) const {
    const auto chunk = require(world_chunk, chunk_version);
    SCREE_TRY(chunk);
    auto snapshot = Snapshot::from_bytes((*chunk)->bytes, max_memory, executor);
    if (!snapshot)
        return fail_in_chunk(world_chunk, snapshot.error());
    return snapshot;
}

Result<std::uint64_t> SaveFile::world_hash() const {
    const auto chunk = require(hash_chunk, chunk_version);
    SCREE_TRY(chunk);
    ByteReader in((*chunk)->bytes);
    std::array<std::uint64_t, 1> hash{};
    in.raw(hash);
    if (const auto read = in.finish(); !read)
        return fail_in_chunk(hash_chunk, read.error());
    return hash[0];
}

Result<> save_world(const std::filesystem::path& file, const Snapshot& snapshot,
                    std::span<const SaveChunk> chunks, Executor* executor) {
    SaveFile save;
    for (const SaveChunk& chunk : chunks)
        SCREE_TRY(save.put(chunk));
    SCREE_TRY(save.put_world(snapshot, executor));
    return save.write(file);
}

Result<SaveFile> load_world(const std::filesystem::path& file, World& world, Executor* executor) {
    auto save = SaveFile::read(file);
    SCREE_TRY(save);
    const auto restored =
        save->world(SaveFile::default_max_memory, executor).and_then([&](const Snapshot& then) {
            return world.restore(then);
        });
    if (!restored)
        return fail_in(display(file), restored.error());
    return save;
}

} // namespace scree
