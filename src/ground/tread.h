// The shape of a tyre as seen from one direction, shared by the cast that finds where it rests and the
// kernel that presses it in.
#pragma once

#include <scree/wheel.h>

namespace scree {

inline constexpr float min_wheel_size = 0.001f, max_wheel_size = 10; // m

constexpr bool is_possible(Wheel wheel) {
    return wheel.radius >= min_wheel_size && wheel.radius <= max_wheel_size &&
           wheel.width >= min_wheel_size && wheel.width <= max_wheel_size;
}

/// Axes for a wheel that is approached along `up`.
struct WheelFrame {
    WheelFrame(DVec3 axle, DVec3 up_axis) : up(up_axis), sin_camber(dot(axle, up_axis)) {
        const DVec3 ahead = cross(axle, up);
        cos_camber = length(ahead);
        if (cos_camber > 1e-6)
            forward = ahead / cos_camber;
        else // Lying flat, it has no forward, and any will do.
            forward = normalized(cross(std::abs(up.x) < 0.7 ? DVec3{1, 0, 0} : DVec3{0, 0, 1}, up));
        side = cross(up, forward) * (sin_camber < 0 ? -1 : 1);
        sin_camber = std::abs(sin_camber);
    }

    DVec3 up;
    DVec3 forward; ///< Across both `up` and the axle.
    DVec3 side;    ///< Across `up`, toward the axle's higher end.
    double sin_camber, cos_camber;
};

/// A cylinder whose tread curves away as a parabola toward each side. The curve is at least a cell wide,
/// which is what keeps a rut's walls smooth, and its depth the same, at any angle to the lattice.
struct Tread {
    /// The curve runs on for `shoulders` shoulder widths, where 1 is about the tyre's own side.
    Tread(Wheel wheel, const WheelFrame& frame, double cell, float shoulders)
        : radius(wheel.radius), sin_camber(std::max(static_cast<float>(frame.sin_camber), 1e-4f)),
          cos_camber(std::max(static_cast<float>(frame.cos_camber), 1e-4f)),
          shoulder(std::min(std::max(static_cast<float>(cell), wheel.width / 6), wheel.radius / 4) *
                   cos_camber),
          flat(wheel.width / 2 - std::min(wheel.width / 6, wheel.radius / 4) * cos_camber),
          half_width(flat + shoulders * shoulder), curvature(0.75f / shoulder) {}

    /// How far it reaches from its centre along `side`.
    float reach() const { return half_width * cos_camber + radius * sin_camber; }

    float radius;
    float sin_camber, cos_camber; ///< Never quite zero, so that they can divide.
    float shoulder;               ///< The width over which the tread rises by three quarters of that width.
    float flat;                   ///< Half the width of the part that does not curve.
    float half_width;
    float curvature; ///< The tread rises by this times the square of the distance past `flat`.
};

} // namespace scree
