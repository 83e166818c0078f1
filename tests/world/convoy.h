#pragma once

#include "support/worlds.h"

namespace scree::test {

/// Four-wheeled vehicles nose to tail on a circle.
struct Convoy {
    DVec2 center;
    double radius;
    int vehicles;

    void press(World& world, int step) const {
        const auto pose = [&](int vehicle, double ahead, double aside, int at) {
            const double angle = 2 * std::numbers::pi * vehicle / vehicles + (at * 0.1 + ahead) / radius;
            const DVec2 p = center + DVec2{std::sin(angle), std::cos(angle)} * (radius + aside);
            return Pose{{p.x, 0.3, p.z}, axis_angle({0, 1, 0}, angle + radians(90.0))};
        };
        for (int vehicle = 0; vehicle < vehicles; ++vehicle)
            for (const double ahead : {-1.4, 1.4})
                for (const double aside : {-0.85, 0.85})
                    ok(world.press(WheelImprint{.from = pose(vehicle, ahead, aside + 0.01 * vehicle, step),
                                                .to = pose(vehicle, ahead, aside + 0.01 * vehicle, step + 1),
                                                .load = 6000,
                                                .longitudinal_slip = 1,
                                                .lateral_slip = 0.3f}));
    }
};

} // namespace scree::test
