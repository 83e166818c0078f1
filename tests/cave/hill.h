// Ground to dig tunnels in.
#pragma once

#include "support/earth.h"

namespace scree::test {

/// Level up to z = 20, and from there a slope of 1 in 2.
inline double slope_height(double /*x*/, double z) {
    return std::max(z - 20, 0.0) / 2;
}

inline World slope_world(WorldDef def = {}) {
    const auto heights = heights_of(65, 65, slope_height);
    def.ground.columns = def.ground.rows = 65;
    def.ground.heights = heights;
    return ok(World::create(def));
}

/// Into that slope, 4 m wide, with its floor at y = 1.1 and its ceiling at 4.1, and ending at z = 45.
inline Edit adit() {
    return {Cuboid{{2, 1.5f, 13}}, {{30.1, 2.6, 32}}};
}

/// On the ground, half way along the border of a patch. X runs along the border.
inline Pose on_border(const Planet& planet) {
    const std::array corners = corners_of(patch_at({0.1, 0.7, 0.7}, planet.physics_level()));
    const DVec3 up = normalized(corners[0] + corners[1]);
    const Quat level = planet.frame_of(patch_at(up, planet.physics_level())).rotation;
    const DVec3 along = rotate(inverse(level), corners[1] - corners[0]);
    return {planet.ground_at(up), level * axis_angle({0, 1, 0}, std::atan2(-along.z, along.x))};
}

} // namespace scree::test
