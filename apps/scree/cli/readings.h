// A vehicle's state as named numbers: the columns of --log, and the keys of --control's answers.
// docs/robotics.md defines each.
#pragma once

#include "scene/scene.h"

namespace scree {

struct Reading {
    std::string_view name;
    double value = 0;
    int digits = 7; ///< Significant: what a float has, unless it was measured in doubles.

    std::string text() const;
};

// Of the player's vehicle.
std::vector<Reading> chassis_readings(const Scene& scene);
std::vector<Reading> wheel_readings(const Scene& scene, std::size_t wheel);

} // namespace scree
