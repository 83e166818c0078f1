// The ground pushing on a convex body as a solid.
//
// Triangles are a skin, which a thin, fast body can get partly or wholly through in one step, and soil can be
// heaped over one. The skin then holds it there. These contacts come from heights alone, so they always lead
// out: the body's corners under the surface, and the surface's peaks over the body's underside. By a
// cave, a corner goes out through the wall instead, where that is nearer.
#pragma once

#include "jolt/flat_ground.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexShape.h>

namespace scree::jolt {

class SolidContacts {
public:
    /// `placed` takes the convex shape to the ground's space, and `to_result` goes on from there.
    SolidContacts(const FlatGround& ground, const JPH::ConvexShape& convex, JPH::Vec3Arg scale,
                  JPH::Mat44Arg placed, JPH::Mat44Arg to_result, const JPH::SubShapeID& part,
                  JPH::CollideShapeCollector& collector);

    /// Whether the body is so far in that the triangles' own contacts would do harm.
    bool buried() const { return buried_; }

    void add_corners(const JPH::SubShapeIDCreator& ids, float max_gap);
    /// Takes a point of the surface, relative to the body's middle. True if it made a contact.
    bool add_peak(JPH::Vec3Arg peak, const JPH::SubShapeID& id);

    bool by_cave() const { return caves_.has_value(); }
    /// Whether, by a cave, the ground past an edge of the triangle that faces `face` hides a contact with
    /// that edge. All three are as in a result.
    bool is_ghost(JPH::Vec3Arg point, JPH::Vec3Arg normal, JPH::Vec3Arg face) const;

private:
    struct Corner {
        JPH::Vec3 position, normal;
        float depth; ///< Along the normal.
    };

    /// Nothing where the surface is nearer.
    std::optional<CaveSounding> wall_by(JPH::Vec3Arg position) const;
    void measure(JPH::Vec3Arg position);
    void add(JPH::Vec3Arg on_body, JPH::Vec3Arg normal, float depth, const JPH::SubShapeID& id);

    const FlatGround* ground_;
    const JPH::ConvexShape* convex_;
    JPH::CollideShapeCollector* collector_;
    JPH::Mat44 placed_, to_result_;
    JPH::Vec3 scale_;
    std::optional<CaveView> caves_;
    JPH::StaticArray<Corner, 11> corners_; // Empty if the ground is not solid where the body is.
    JPH::SubShapeID part_;
    bool buried_ = false;
    bool in_cave_ = false; // A wall is nearer to its middle than the surface is.
};

} // namespace scree::jolt
