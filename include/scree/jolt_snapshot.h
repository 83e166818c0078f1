// A world and its physics at one moment, for saves and rollback in a game that uses Jolt. See
// docs/physics-snapshots.md.
#pragma once

#include <scree/jolt.h>

namespace scree::jolt {

/// Both blocks start with their version. Neither is compressed, nor has a checksum.
struct AdapterSnapshot {
    Snapshot world{};
    /// The frame, poses, velocities, sleep and drivetrains, in a format that outlasts any version of Jolt.
    std::vector<std::byte> bodies{};
    /// Jolt's own state, with its contacts and impulses. It serves only the same build of Jolt, and may be
    /// left empty.
    std::vector<std::byte> exact{};
};

/// Call it after `Adapter::step`, and before driving for the next update. It changes nothing in the run.
///
/// It covers the solids' bodies, every vehicle that the adapter has, the game's rigid bodies that are listed,
/// and the joints on all these. There is no `exact` if a solid has been removed or replaced since the last
/// step.
Result<AdapterSnapshot> snapshot_of(const Adapter& adapter, std::span<const JPH::BodyID> game_bodies = {});

struct Restored {
    /// What is different now, for a renderer. The next step does not tell of it again, and overwrites it.
    Events changes{};
    /// The same inputs will give the same results as they did after the snapshot. Otherwise they will be
    /// alike.
    bool exact = false;
};

/// In place of `World::restore`, for this adapter or for a new one on a world with the same definition.
///
/// The game first makes the same vehicles and bodies, in the same order, anywhere. `Adapter::body_of` and
/// `Vehicle::body` may then change. The blocks may come from anyone. On failure nothing has changed.
Result<Restored> restore(Adapter& adapter, const AdapterSnapshot& snapshot,
                         std::span<const JPH::BodyID> game_bodies = {});

} // namespace scree::jolt
