// The stress in a wall of 3,840 bricks under its own weight, from nothing to convergence.
#include "figures.h"

#include <scree/convex.h>
#include <scree/world.h>

#include <ctime>

namespace scree::bench {
namespace {

/// 20 x 6 x 0.5 m, in 80 x 24 x 2 bricks.
Solid brick_wall() {
    return ok(convex_solid({{{Cuboid{{10, 3, 0.25f}}, {{10, 3, 0.25}}, 0, 0.25f}}}));
}

/// With a gateway, half of the wall is a beam, which takes more iterations.
void stress(benchmark::State& state, bool gateway) {
    Solid wall = brick_wall();
    if (gateway)
        ok(wall.apply(Edit{Cuboid{{5, 3, 1}}, {{8, 0, 0}}}));
    double steps = 0;
    double longest = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        World world = ok(World::create({.ground = {.columns = 33, .rows = 33}}));
        ok(world.add_solid({.solid = wall, .pose = {{5, 0, 5}}}));
        double total = 0;
        double longest_here = 0;
        for (; total == 0 || world.solid_totals().settling > 0; ++steps) {
            const std::clock_t start = std::clock();
            ok(world.step(1.0 / 60));
            const double seconds = static_cast<double>(std::clock() - start + 1) / CLOCKS_PER_SEC;
            total += seconds;
            longest_here = std::max(longest_here, seconds);
        }
        state.SetIterationTime(total);
        longest += longest_here;
    }
    state.counters["steps"] = {steps, benchmark::Counter::kAvgIterations};
    state.counters["longest_step_ms"] = {longest * 1000, benchmark::Counter::kAvgIterations};
}

BENCHMARK_CAPTURE(stress, wall, false)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(stress, wall_with_gateway, true)->UseManualTime()->Unit(benchmark::kMillisecond);

} // namespace
} // namespace scree::bench
