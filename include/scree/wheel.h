#pragma once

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
    /// The poses at the start and the end of the step. Scree seats the wheel on the ground itself, so
    /// their height need only be right to within a radius.
    Pose from{}, to{};
    float load = 0;              ///< N, pressing on the ground.
    float normal_speed = 0;      ///< m/s at which the vehicle closes on the ground, as in a landing.
    float longitudinal_slip = 0; ///< m/s: tread speed less forward speed. Positive when spinning forward.
    float lateral_slip = 0;      ///< m/s along the axle.
};

} // namespace scree
