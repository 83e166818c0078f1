// Telling whether two scenes are in the same state, and taking one through a save's bytes.
#pragma once

#include "core/byte_hash.h"
#include "scene/saves/scene_save.h"
#include "support/ok.h"

#include <ostream>

namespace scree::test {

/// The two hashes of a report, and those of a snapshot's blocks. These show at once a difference in a
/// velocity or an impulse, which the first two might show only much later.
struct Fingerprint {
    std::uint64_t hash, physics_hash, scene, bodies, exact;

    friend bool operator==(const Fingerprint&, const Fingerprint&) = default;
    friend std::ostream& operator<<(std::ostream& out, const Fingerprint& f) {
        return out << std::hex << "hash " << f.hash << ", physics_hash " << f.physics_hash << ", scene "
                   << f.scene << ", bodies " << f.bodies << ", exact " << f.exact << std::dec;
    }
};

inline Fingerprint fingerprint_of(const Scene& scene) {
    const SceneSnapshot snapshot = snapshot_of(scene);
    return {scene.world().hash(), scene.physics_hash(), hash_of_bytes(*snapshot.scene),
            hash_of_bytes(*snapshot.bodies), snapshot.exact ? hash_of_bytes(*snapshot.exact) : 0};
}

inline std::vector<std::byte> save_to_bytes(const Scene& scene) {
    return ok(to_chunks(capture(scene), "scene.scree")).to_bytes();
}

inline Scene load(const SaveFile& save, const SceneOptions& options = {}) {
    return ok(resume(ok(from_chunks(save, "scene.scree")), options));
}

/// A new scene, which shares nothing with the old.
inline Scene saved_and_loaded(const Scene& scene, const SceneOptions& options = {}) {
    return load(ok(SaveFile::from_bytes(save_to_bytes(scene))), options);
}

} // namespace scree::test
