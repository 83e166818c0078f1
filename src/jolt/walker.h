// A figure that walks. To Jolt it is an upright capsule that floats at knee height, so it pushes things, is
// pushed, and steps over what is low. To the ground it is two feet.
//
// It reckons on a level plane of its own, which on a flat map is the world's, and on a planet goes with it.
#pragma once

#include "jolt/gait.h"
#include "jolt/steady_load.h"

#include <scree/jolt.h>

namespace scree::jolt {

class Walker {
public:
    struct Def {
        DVec2 position{};    ///< On the plane.
        DVec2 forward{0, 1}; ///< Of length 1.
        float mass = 80;     ///< kg
        JPH::ObjectLayer layer = 0;
        Pose plane{}; ///< With Y up, and near the ground.
    };

    /// The physics system owns its body. `adapter` and `world` must stay where they are.
    static Result<Walker> create(Adapter& adapter, World& world, const Def& def);

    /// Call before each physics update, with m/s on its plane. NaN counts as 0. It does not walk off the
    /// map, into a hole, or up more than 45 degrees.
    void walk(DVec2 velocity, float dt);
    /// Call between the physics update and `Adapter::step`. It moves the feet and presses those that are
    /// down.
    Result<> tread(float dt);
    /// Stands it at a point of the map.
    void place(DVec2 position);

    /// On its plane.
    const Carriage& carriage() const { return carriage_; }
    // These three are in the world.
    Pose pose() const { return from_local(plane_, Pose{carriage_.position, carriage_.rotation()}); }
    Figure figure() const;
    Vec3 velocity() const;
    JPH::BodyID body() const { return body_; }

    static constexpr double top_speed = 8; ///< m/s

private:
    /// It is read into a copy of itself. Its body is the adapter's to restore.
    friend void transfer(auto& io, Is<Walker> auto& w) { io(w.plane_, w.carriage_, w.gait_, w.load_); }

    Walker(Adapter& adapter, World& world, const Def& def, JPH::BodyID body, double height);

    std::optional<double> ground_height(DVec2 point) const;
    struct Foothold {
        double height;
        JPH::BodyID body;
    };
    std::optional<Foothold> body_under(DVec2 point) const;
    std::optional<double> footing(DVec2 point) const;
    Gait standing_gait() const;
    void press_solid(float weight);
    DVec2 passable(DVec2 velocity) const;
    void keep_upright();
    void turn_to(DVec2 direction, double dt);

    Adapter* adapter_;
    World* world_;
    JPH::BodyID body_;
    JPH::ObjectLayer layer_;
    float mass_;
    Pose plane_;
    Carriage carriage_;
    Gait gait_;
    SteadyLoad load_;
};

} // namespace scree::jolt
