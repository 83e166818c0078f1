// Whole drives of the truck in mud, with Jolt and the colliders, on one thread.
#include "figures.h"
#include "scene/scene.h"

#include <scree/descriptions.h>

#include <chrono>
#include <cstdlib>

namespace scree::bench {
namespace {

constexpr double dt = 1.0 / 60;

/// On the lidar survey if SCREE_TEST_DATA has it. Otherwise on generated hills, and the label says so.
SceneDef truck_on_terrain(benchmark::State& state, const DriverDef& driver) {
    const char* data = std::getenv("SCREE_TEST_DATA");
    const std::filesystem::path survey =
        std::filesystem::path(data ? data : "") / "heightmaps/lidar1m_slovenia.tif";
    const bool real = std::filesystem::exists(survey);
    state.SetLabel(real ? "lidar map" : "generated hills: set SCREE_TEST_DATA for the lidar map");
    return {.terrain = {.kind = real ? TerrainKind::file : TerrainKind::hills, .file = survey},
            .soils = {ok(read_soil("mud"))},
            .vehicles = {{.def = ok(read_vehicle("truck")), .position = DVec2{190, 400}, .driver = driver}}};
}

void drive_to_the_end(Scene& scene) {
    while (!scene.arrived(0) && !scene.stuck(0))
        ok(scene.step(dt));
}

void route(benchmark::State& state, bool with_loading) {
    const SceneDef def = truck_on_terrain(state, {.route = {{280, 440}}});
    double simulated = 0;
    while (state.KeepRunning()) {
        if (!with_loading)
            state.PauseTiming();
        Scene scene = ok(Scene::create(def));
        if (!with_loading)
            state.ResumeTiming();
        drive_to_the_end(scene);
        simulated += scene.time();
    }
    report_rate(state, "simulated_s", simulated);
}

/// A kilometre that never crosses itself, so that no rut shares memory with another.
void memory(benchmark::State& state) {
    SceneDef def = truck_on_terrain(
        state,
        {.route = {{280, 440}, {420, 420}, {520, 330}, {560, 480}, {500, 660}, {520, 900}, {470, 950}}});
    while (state.KeepRunning()) {
        Scene scene = ok(Scene::create(def));
        drive_to_the_end(scene);
        ok(scene.step(1));
        for (int i = 0; i < 200; ++i)
            ok(scene.step(dt));
        state.counters["km"] = scene.distance(0) / 1000;
        state.counters["MB_per_km"] =
            static_cast<double>(scene.world().ground().bytes()) / 1000 / scene.distance(0);
    }
}

/// The median step of the second minute of a tour, and of the sixty-first.
void ageing(benchmark::State& state) {
    const SceneDef def = truck_on_terrain(state, {.tour = true});
    while (state.KeepRunning()) {
        Scene scene = ok(Scene::create(def));
        for (int minute = 0; minute <= 60; ++minute) {
            std::vector<double> steps(3600);
            for (double& step : steps) {
                const auto start = std::chrono::steady_clock::now();
                ok(scene.step(dt));
                step = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
                           .count();
            }
            std::ranges::sort(steps);
            if (minute == 1 || minute == 60)
                state.counters[minute == 1 ? "step_us_after_a_minute" : "step_us_after_an_hour"] =
                    steps[steps.size() / 2];
        }
        state.counters["km"] = scene.distance(0) / 1000;
    }
}

const bool registered = [] {
    benchmark::RegisterBenchmark("drive/steps", route, false)->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark("drive/with reading the map", route, true)->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark("drive/memory", memory)->Unit(benchmark::kMillisecond)->Iterations(1);
    benchmark::RegisterBenchmark("drive/an hour", ageing)->Unit(benchmark::kMillisecond)->Iterations(1);
    return true;
}();

} // namespace
} // namespace scree::bench
