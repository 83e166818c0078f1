// A load on a solid that stays exactly the same until it has changed by enough to matter, so that the stress
// solver can finish and rest.
#pragma once

#include "core/stored_types.h"

#include <scree/world.h>

#include <tuple>

namespace scree::jolt {

struct SteadyLoad {
    SolidId solid{}; ///< Unset: there is none.
    DVec3 point{};
    Vec3 force{};

    /// This one again, unless `now` is far from it.
    SteadyLoad followed(const SteadyLoad& now) const {
        constexpr double slack = 0.25;    // m
        constexpr float tolerance = 0.2f; // Of the force.
        const bool near = now.solid == solid && length(now.point - point) <= slack &&
                          length(now.force - force) <= tolerance * length(force);
        return near ? *this : now;
    }

    /// For the world's next step. The solid may be gone, and what it bore then falls.
    void apply(World& world) const {
        if (const SolidState* state = world.solid(solid); state != nullptr && !state->loose)
            std::ignore = world.press_solid(solid, point, force);
    }
};

void transfer(auto& io, Is<SteadyLoad> auto& load) {
    io(load.solid, load.point, load.force);
}

} // namespace scree::jolt
