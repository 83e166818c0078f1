// Bekker soil's shear, as the impulse limits that Jolt's tyres take.
//
// Shear depends on slip, and within one step a light wheel's slip depends just as strongly on shear. So the
// contact query's forces are turned into curves through them, and the limit is where the curve meets the
// wheel's response. Using last step's force outright would chatter.
#pragma once

#include <scree/wheel.h>

namespace scree::jolt {

/// Force against sliding speed: `stuck` at none, and half way from there to `most` at `half_speed`.
struct GripCurve {
    /// Through `force` at `slide` m/s, for a wheel whose tread or hub moves at `speed`.
    static GripCurve through(float stuck, float most, float force, float slide, float speed) {
        const float rise = (force - stuck) / std::max(most - stuck, 1e-6f);
        const float usual = 0.1f * speed;
        const float half_speed =
            rise > 0.02f && slide > 0 ? slide * (1 - std::min(rise, 0.999f)) / rise : usual;
        return {stuck, std::max(most, stuck), std::clamp(half_speed, usual / 20, usual * 20)};
    }

    /// The force at which the sliding speed, `free_slide` less `give` for each newton, is on the curve.
    float solve(float free_slide, float give) const {
        const float slide = free_slide - give * stuck;
        if (slide <= 0)
            return stuck;
        const double b = double{half_speed} + give * (most - stuck) - slide;
        const double left = (std::sqrt(b * b + 4.0 * slide * half_speed) - b) / 2;
        return stuck + (most - stuck) * static_cast<float>(left / std::max(left + half_speed, 1e-12));
    }

    float stuck = 0, most = 0, half_speed = 0;
};

struct SoilGrip {
    /// m/s. A wheel slower than this stands still, and holds up to the soil's whole strength.
    static constexpr float standing_speed = 0.005f;

    SoilGrip() = default;
    /// The speeds are those that the contact was found for.
    SoilGrip(const WheelContact& contact, float tread, float travel, float sideways) {
        const float speed = std::max({std::abs(tread), std::abs(travel), std::abs(sideways)});
        const bool standing = speed < standing_speed;
        const float slide = tread - travel;
        along =
            GripCurve::through(standing ? contact.max_traction : contact.free_traction, contact.max_traction,
                               contact.traction * (slide < 0 ? -1.0f : 1.0f), std::abs(slide), speed);
        across = GripCurve::through(standing || tread == 0 ? contact.max_lateral_force : 0,
                                    contact.max_lateral_force, std::abs(contact.lateral_force),
                                    std::abs(sideways), speed);
    }

    GripCurve along, across;
};

} // namespace scree::jolt
