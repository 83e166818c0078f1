#pragma once

#include <scree/material.h>
#include <scree/math.h>

namespace scree {

/// A tyre: a cylinder with rounded shoulders, centred on its pose, with its axle along local X.
/// Its forward direction is axle x up, so an unrotated wheel rolls toward +Z.
struct Wheel {
    float radius = 0.4f; ///< m
    float width = 0.3f;  ///< m
};

/// A wheel bearing on the ground for the length of one step.
struct WheelImprint {
    Wheel wheel{};
    /// The poses at the start and the end of the step. Unless they are `seated`, Scree works out how deep
    /// the wheel sits, so their height need only be right to within a radius.
    Pose from{}, to{};
    float load = 0;              ///< N, pressing on the ground.
    float normal_speed = 0;      ///< m/s at which the vehicle closes on the ground, as in a landing.
    float longitudinal_slip = 0; ///< m/s: tread speed less forward speed. Positive when spinning forward.
    float lateral_slip = 0;      ///< m/s along the axle.
    bool seated = false;         ///< Both poses came from `World::contact`.
};

/// A wheel that something presses onto the ground, for `World::contact`.
struct WheelContactQuery {
    Wheel wheel{};
    Pose pose{};              ///< Within a radius of the ground. The answer may lie on either side of it.
    Vec3 direction{0, -1, 0}; ///< The way the wheel can move, as on its suspension. Any length but zero.
    float load = 0;           ///< N with which it is pressed at `pose`.
    /// N/m by which that load falls as the wheel moves along `direction`: its spring, or for a free wheel
    /// mass / dt². Solving the two together is what keeps a step of any length stable.
    float stiffness = 0;
    Vec3 velocity{};       ///< m/s, of the hub.
    float spin = 0;        ///< rad/s, positive forward.
    float dt = 0;          ///< s since the last query for this wheel.
    float churn = 0;       ///< From that query's answer.
    float gravity = 9.81f; ///< m/s², for the weight of ploughed soil.
};

/// Forces are on the wheel, in N. Forward and sideways lie along the ground, and sideways is along the axle.
struct WheelContact {
    float distance = 0; ///< m along the direction to where the soil carries the load. May be negative.
    float load = 0;     ///< What it carries there.
    float sinkage = 0;  ///< m from the undisturbed surface down to the wheel's lowest point.
    Vec3 normal{};      ///< As in `WheelHit`.
    Vec3 rest_normal{};
    MaterialId material = 0;
    bool on_firm_base = false; ///< The soil could not carry the load, and the wheel rests on its floor.

    float traction = 0; ///< The shear at the tread, positive forward. Times the radius, it is the torque.
    float free_traction = 0; ///< Its size if the wheel did not slip.
    float max_traction = 0;  ///< The Mohr-Coulomb limit of shear, in any direction.
    /// What opposes moving forward, and backward: compacting the soil, and ploughing it. Like friction, it
    /// must never reverse the motion. The drawbar pull is `traction` less the one that applies.
    float resistance_ahead = 0, resistance_behind = 0;
    float lateral_force = 0;     ///< Shear and ploughing at this slip angle, positive along the axle.
    float max_lateral_force = 0; ///< What it takes to slide the wheel sideways.

    float churn = 0; ///< How far slip has loosened the soil under the wheel. Keep it for the next query.
};

} // namespace scree
