// A short cut for the hulls of loose solids, of which there may be thousands on the ground.
//
// Where the ground is nearly flat across a hull, only the hull's corners can touch it. Each needs one height,
// where the general test fetches triangles and searches each for its nearest point.
#pragma once

#include "jolt/flat_ground.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>

namespace scree::jolt {

struct HullOnGround {
    const JPH::ConvexHullShape* hull;
    JPH::Mat44 placed;    ///< Takes the hull, with its scale, to the ground's space.
    JPH::Mat44 to_result; ///< Goes on from there.
    JPH::SubShapeID part;
    float max_gap; ///< m
};

/// False, having added nothing, if the hull is too large for the ground under it, or is by a hole or an edge.
bool collide_corners(const HullOnGround& piece, const FlatGround& ground, const JPH::SubShapeIDCreator& ids,
                     JPH::CollideShapeCollector& collector);

} // namespace scree::jolt
