// Where a scene's own coordinates lie in its world: x east, y up and z south. On a flat map they are the
// world's.
#pragma once

#include "core/archive.h"

#include <scree/world.h>

namespace scree {

/// The plane that touches a planet's ground at one place. A point of it stands for the one that lies under it
/// as seen from the centre, so that straight lines are great circles, and y is the height over the sphere
/// through the place.
class TangentPlane {
public:
    TangentPlane(const Planet& planet, LatLon place);

    /// With the plane's axes as they arrive there along a great circle.
    Pose to_world(DVec3 point) const;
    /// For a point on the nearer half of the planet.
    DVec3 from_world(DVec3 point) const;

private:
    friend void transfer(auto& io, Is<TangentPlane> auto& p) { io(p.up_, p.east_, p.south_, p.radius_); }

    DVec3 up_, east_, south_;
    double radius_;
};

class Stage {
public:
    Stage(const Ground& flat) : ground_(&flat) {}
    /// The place counts only on a planet. `world` must outlive it.
    Stage(const World& world, LatLon place);

    const Ground& ground() const { return *ground_; }
    /// Null for a flat map.
    const Planet* planet() const { return planet_; }
    /// One that serves round a point of the world. On a flat map it is the same.
    Stage around(DVec3 point) const;

    Pose to_world(DVec3 point) const { return plane_ ? plane_->to_world(point) : Pose{point}; }
    Pose to_world(const Pose& pose) const;
    DVec3 from_world(DVec3 point) const { return plane_ ? plane_->from_world(point) : point; }
    Pose from_world(const Pose& pose) const;
    /// A rigid frame that agrees with the stage at one of its points.
    Pose frame_at(DVec3 point) const;

    /// In the world.
    std::optional<Surface> surface_at(DVec2 point) const;

private:
    /// It is read into another of the same world.
    friend void transfer(auto& io, Is<Stage> auto& stage) {
        if (stage.plane_)
            io(*stage.plane_);
    }

    const Ground* ground_;
    const Planet* planet_ = nullptr;
    std::optional<TangentPlane> plane_;
};

} // namespace scree
