// Whole drives of the truck, with Jolt and the colliders, on one thread unless they say otherwise.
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

/// Trucks in lanes 8 m apart, all at 5 m/s through fresh Bekker soil. By the clock on the wall, on two
/// threads.
void fleet(benchmark::State& state) {
    const auto count = static_cast<int>(state.range(0));
    SceneDef def{.terrain = {.kind = TerrainKind::hills, .relief = 4},
                 .soils = {ok(read_soil("sandy-loam"))}};
    const VehicleDef truck = ok(read_vehicle("truck"));
    for (int i = 0; i < count; ++i) {
        const std::div_t place = std::div(i, 40);
        const DVec2 start{350.0 + 8 * place.rem, 100.0 + 70 * place.quot};
        def.vehicles.push_back(
            {.def = truck, .position = start, .driver = {.route = {start + DVec2{40, 200}}}});
    }
    Scene scene = ok(Scene::create(def, {.threads = 2}));
    for (int i = 0; i < 240; ++i)
        ok(scene.step(dt));
    const double start = scene.distance(count - 1);
    while (state.KeepRunning())
        ok(scene.step(dt));
    const double seconds = dt * static_cast<double>(state.iterations());
    report_rate(state, "vehicles_in_real_time", count * seconds);
    state.counters["speed"] = (scene.distance(count - 1) - start) / seconds;
}

const bool registered = [] {
    benchmark::RegisterBenchmark("fleet", fleet)
        ->Arg(150)
        ->Arg(400)
        ->Iterations(360)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark("drive/steps", route, false)->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark("drive/with reading the map", route, true)->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark("drive/memory", memory)->Unit(benchmark::kMillisecond)->Iterations(1);
    benchmark::RegisterBenchmark("drive/an hour", ageing)->Unit(benchmark::kMillisecond)->Iterations(1);
    return true;
}();

} // namespace
} // namespace scree::bench
