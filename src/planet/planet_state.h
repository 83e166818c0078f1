#pragma once

#include "planet/roads.h"

namespace scree {

/// Its parts point into the definition, so it never moves.
struct Planet::State {
    explicit State(PlanetDef checked);
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    PlanetDef def;
    double radius;
    int physics_level;
    planet::Relief relief;
    planet::Roads roads;
    std::uint64_t hash;
};

} // namespace scree
