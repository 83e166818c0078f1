// Running a scene, and reading the marks in its ground.
#pragma once

#include "io/descriptions/scene_file.h"
#include "scene/scene.h"
#include "support/worlds.h"

namespace scree::test {

/// Level ground that gives way by 1 cm for each `stiffness` / 100 Pa, down to 0.3 m.
inline SceneDef soft_field(float stiffness) {
    const Soil soil{.repose_angle = radians(90.0f), .bekker = Bekker{.n = 1, .kc = 0, .kphi = stiffness}};
    return {.terrain = {.size = 32}, .soils = {soil}, .soil_cell = 0.02};
}

inline void run_for(Scene& scene, double seconds, double rate = 60) {
    for (int step = 0; step < std::lround(seconds * rate); ++step)
        ok(scene.step(1 / rate));
}

inline Scene run(const SceneDef& def, double seconds, int threads = 1) {
    Scene scene = ok(Scene::create(def, {.threads = threads}));
    run_for(scene, seconds);
    return scene;
}

/// m below the first surface.
inline double depth_at(const Scene& scene, DVec2 point) {
    return -scene.world().ground().surface_at({point.x, 0, point.z}).value().change;
}

} // namespace scree::test
