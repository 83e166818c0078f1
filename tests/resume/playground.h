// Small scenes in which much happens at once. The fuzz target has them too.
#pragma once

#include "io/descriptions/scene_file.h"
#include "support/ok.h"

#include <vector>

namespace scree::test {

inline SceneDef with(SceneDef base, std::initializer_list<std::string> overrides) {
    return ok(with_overrides(std::move(base), std::vector(overrides)));
}

/// Three storeys on columns, with a crate on top. A volley takes two columns out, and with these budgets both
/// its hits and the stress take many steps.
inline SceneDef falling_tower(SceneDef base = {.terrain = {.size = 48}}) {
    return with(std::move(base),
                {R"(solids=[{
        "name": "tower", "position": [12, 12], "material": "brick", "dice": 1, "blocks": [
            {"repeat": {"count": 3, "step": [0, 2, 0]}, "blocks": [
                {"min": [1.1, -0.05, 1.1], "max": [1.5, 1.75, 1.5], "repeat": {"count": 4, "turn": 90}},
                {"min": [-1.5, 1.75, -1.5], "max": [1.5, 1.95, 1.5], "dice": 1.5}]}]}])",
                 R"(hits=[
        {"time": 0.1, "solid": "tower", "position": [1.3, 0.5, 1.3]},
        {"time": 0.1, "solid": "tower", "position": [1.3, 1.1, 1.3]},
        {"time": 0.1, "solid": "tower", "position": [1.3, 0.5, -1.3]},
        {"time": 0.1, "solid": "tower", "position": [1.3, 1.1, -1.3]},
        {"time": 0.1, "solid": "tower", "position": [-1.3, 0.8, -1.3]}])",
                 R"(weapon={"pattern": "shatter", "radius": 0.45, "kick": 3})",
                 R"(props=[{"size": [0.6, 0.6, 0.6], "mass": 80, "position": [12, 12], "height": 6}])",
                 R"(budget={"hits_per_step": 1, "stress_per_step": 1000})"});
}

/// The tower in soft soil, with each kind of running gear, a walker and a ragdoll.
inline SceneDef playground(SceneDef base = {.terrain = {.size = 48}}) {
    return with(falling_tower(std::move(base)),
                {R"(soils=["sandy-loam"])", "soil_cell=0.08", R"(vehicles=[
        {"base": "truck", "position": [24, 30], "driver": {"route": [[26, 16], [34, 12]], "speed": 6}},
        {"base": "dozer", "position": [36, 36], "driver": {"script": [{"time": 0, "throttle": 0.6, "blade": -1}]}},
        {"base": "rover", "position": [12, 36], "driver": {"script": [{"time": 0, "throttle": 1, "steer": 0.4}]}}])",
                 R"(walkers=[{"position": [18, 22], "route": [[18, 20], [16, 18]]}])",
                 R"(ragdolls=[{"position": [6, 22], "height": 0.3, "lean": 60}])"});
}

} // namespace scree::test
