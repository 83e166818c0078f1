// The scene `demolition`, whole: hits, meshing, stress, colliders and Jolt.
#include "busy_steps.h"
#include "io/descriptions/scene_file.h"
#include "scene/scene.h"
#include "support/random.h"

#include <chrono>

namespace scree::bench {
namespace {

constexpr double dt = 1.0 / 60;
constexpr int live_pieces = 1000;

/// Shoots the scene's weapon at the houses, from the street and from behind.
void shoot_somewhere(Scene& scene, test::Random& random) {
    const DVec3 target{random.real(-30, -3), random.real(0.5, 7), -12};
    const DVec3 from = target + DVec3{random.real(-5, 5), 2, random.real(0, 1) < 0.5 ? 20.0 : -20.0};
    ok(scene.fire({from, to_float(target - from)}, scene.def().weapon));
}

/// The script runs, and six more shots a second bring the loose pieces up to the budget. The steps of the
/// next ten seconds are timed by the clock on the wall, while the shots go on.
void demolition(benchmark::State& state) {
    Scene scene =
        ok(Scene::create(ok(read_scene("demolition")), {.threads = static_cast<int>(state.range(0))}));
    test::Random random(1);
    int step = 0;
    const auto advance = [&] {
        const auto start = std::chrono::steady_clock::now();
        if (++step % 10 == 0)
            shoot_somewhere(scene, random);
        ok(scene.step(dt));
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    };
    std::vector<double> on_the_way;
    while (scene.world().solid_totals().loose < live_pieces && scene.time() < 120)
        on_the_way.push_back(advance());

    report_steps(state, scene, advance);
    state.counters["p99_ms_on_the_way"] = percentile(on_the_way, 0.99);
}

const bool registered = register_steps("demolition/1000 pieces/scree", demolition);

} // namespace
} // namespace scree::bench
