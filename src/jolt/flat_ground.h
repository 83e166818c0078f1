// A height field with Y up, seen in floats from a point near the action: a flat world's whole ground, or one
// chart of a planet's. Its "world" is that of the height field.
#pragma once

#include "ground/cave_view.h"
#include "ground/ground_access.h"
#include "jolt/frame.h"

#include <scree/ground.h>

namespace scree::jolt {

class FlatGround {
public:
    FlatGround(const Ground& ground, DVec3 anchor, float solid_depth)
        : ground_(ground), anchor_(anchor), solid_depth_(solid_depth) {}

    const Ground& ground() const { return ground_; }
    DVec3 to_world(JPH::Vec3Arg local) const { return anchor_ + to_double(from_jolt(local)); }
    JPH::Vec3 to_local(DVec3 world) const { return to_jolt(to_float(world - anchor_)); }
    /// How far a point is under the surface, caves or not, if there is one above or below it.
    std::optional<double> depth_of(JPH::Vec3Arg local) const;
    /// The caves, if they have air within `reach` metres of a point.
    std::optional<CaveView> caves_near(JPH::Vec3Arg local, float reach) const {
        const DVec3 point = to_world(local);
        return CaveView::near(field_of(ground_), expanded({point, point}, reach));
    }
    float solid_depth() const { return solid_depth_; }

private:
    Ground ground_;
    DVec3 anchor_;
    float solid_depth_;
};

} // namespace scree::jolt
