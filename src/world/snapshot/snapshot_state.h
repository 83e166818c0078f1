// What a snapshot is made of.
#pragma once

#include "cave/cave_state.h"
#include "world/snapshot/definition.h"
#include "world/snapshot/ground_image.h"
#include "world/snapshot/palette.h"
#include "world/snapshot/regions.h"
#include "world/snapshot/solids_image.h"

namespace scree {

struct Snapshot::State {
    WorldDefinition definition;
    std::shared_ptr<const Palette> palette{};
    GroundImage ground{};
    SolidsImage solids{};
    cave::State caves{};
};

struct SnapshotAccess {
    using State = Snapshot::State;

    /// It must be of a world.
    static const State& state(const Snapshot& snapshot) { return *snapshot.state_; }
    static Snapshot of(State state) {
        Snapshot snapshot;
        snapshot.state_ = std::make_shared<const State>(std::move(state));
        return snapshot;
    }
};

/// Whether a world of one kind or the other can have such a region. The fields that a kind does not use are
/// 0.
bool can_exist(const RegionId& id, bool on_planet);

/// What `World::hash` was. Any thread may call it. 0 for a snapshot of no world.
std::uint64_t hash_of(const Snapshot& snapshot, Executor* executor = nullptr);

} // namespace scree
