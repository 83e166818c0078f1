// What the adapter knows of solids that the world does not. Their colliders and masses follow from the world.
#pragma once

#include "jolt/snapshot/stored_motion.h"

#include <scree/jolt.h>

namespace scree::jolt {

struct SolidMemory {
    SolidId id{};
    std::optional<JPH::BodyID> body{};
    Pose pose{};
    float age = 0;
    bool slim = false, awake = false;
    std::optional<Pose> lingering{};
};

void transfer(auto& io, Is<SolidMemory> auto& solid) {
    io(solid.id, solid.body, solid.pose, solid.age, solid.slim, solid.awake, solid.lingering);
}

struct SolidsMemory {
    std::vector<SolidMemory> solids{}; ///< In order of index.
    std::vector<SolidId> waiting{}, unwanted{};
    std::vector<Box> disturbed{};
    Shortage shortage{};
    float since_review = 0;
};

void transfer(auto& io, Is<SolidsMemory> auto& m) {
    io(m.solids, m.waiting, m.unwanted, m.disturbed, m.since_review);
    io(m.shortage.overflows, m.shortage.pieces_removed, m.shortage.volume_removed);
    const auto misplaced = [](const SolidMemory& a, const SolidMemory& b) {
        return a.id.index >= b.id.index;
    };
    io.require(std::ranges::adjacent_find(m.solids, misplaced) == m.solids.end(),
               "its solids are out of order");
}

} // namespace scree::jolt
