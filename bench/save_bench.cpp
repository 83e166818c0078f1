// Saving and loading a scene after 10 km of ruts and 1,000 blasts, by the clock on the wall, on two threads.
#include "figures.h"
#include "scene/saves/background_saver.h"
#include "support/files.h"

#include <scree/descriptions.h>

#include <chrono>

namespace scree::bench {
namespace {

constexpr double metres = 10'000;
constexpr int blasts = 1000;
constexpr SceneOptions two_threads{.threads = 2};

/// All of it is mud, so that every metre leaves ruts.
SceneDef muddy_drive(TerrainKind kind) {
    SceneVehicle truck{.def = ok(read_vehicle("truck")), .driver = {.speed = 8}};
    (kind == TerrainKind::earth ? truck.driver.straight : truck.driver.tour) = true;
    return {.terrain = {.kind = kind}, .soils = {ok(read_soil("mud"))}, .vehicles = {truck}};
}

/// Each blast has a radius of 2 m, and lands behind the truck and to one side.
void drive_and_blast(Scene& scene, BackgroundSaver& saver) {
    constexpr double give_up = 20'000; // s
    for (int landed = 0; scene.distance(0) < metres || landed < blasts;) {
        ok(scene.step(1.0 / 60));
        saver.keep_up_with(scene);
        if (scene.time() > give_up)
            throw std::runtime_error("the truck is stuck");
        if (landed == blasts || scene.distance(0) < metres * landed / blasts)
            continue;
        const Pose& truck = scene.vehicle(0).pose;
        const DVec3 target = from_local(truck, DVec3{landed % 2 == 0 ? 8.0 : -8.0, 0, -8});
        const DVec3 up = scene.world().ground().up(target);
        landed += ok(scene.shoot({target + up * 50.0, to_float(-up)}, 2)) ? 1 : 0;
    }
    ok(scene.step(1.0 / 60));
}

template <class Work>
auto timed(std::vector<double>& milliseconds, const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    auto result = work();
    milliseconds.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    return result;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

/// The longest step of a game that goes on at 60 Hz while it is saved in the background.
double worst_step_while_saving(Scene& scene, BackgroundSaver& saver, const std::filesystem::path& file) {
    std::vector<double> steps;
    saver.save(scene, file);
    do {
        ok(timed(steps, [&] { return scene.step(1.0 / 60); }));
        std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(1000.0 / 60 - steps.back()));
    } while (saver.busy());
    ok(saver.take_outcomes().at(0).result);
    return std::ranges::max(steps);
}

/// `stall_ms` is the share of the game's thread, and `save_ms` the rest, with the flush to the disk.
/// `load_ms` runs from opening the file, through making the terrain, to the end of the first step.
void save_and_load(benchmark::State& state, TerrainKind kind) {
    const test::TempFolder folder;
    const std::filesystem::path file = folder / "drive.scree";
    Scene scene = ok(Scene::create(muddy_drive(kind), two_threads));
    BackgroundSaver saver;
    drive_and_blast(scene, saver);
    std::vector<double> stalls;
    std::vector<double> saves;
    std::vector<double> loads;
    while (state.KeepRunning()) {
        const SavedScene saved = timed(stalls, [&] { return capture(scene); });
        ok(timed(saves, [&] { return save_scene(saved, file, two_threads.threads); }));
        const Scene loaded = timed(loads, [&] {
            Scene fresh = ok(load_scene(file, two_threads));
            ok(fresh.step(1.0 / 60));
            return fresh;
        });
        ok(scene.step(1.0 / 60));
        if (loaded.world().hash() != scene.world().hash())
            state.SkipWithError("the loaded scene differs");
    }
    state.counters["stall_ms"] = median(stalls);
    state.counters["first_stall_ms"] = stalls.front();
    state.counters["step_while_saving_ms"] = worst_step_while_saving(scene, saver, file);
    state.counters["first_save_ms"] = saves.front();
    state.counters["save_ms"] = median(saves);
    state.counters["load_ms"] = median(loads);
    state.counters["MB"] = static_cast<double>(std::filesystem::file_size(file)) / 1e6;
    state.counters["km"] = scene.distance(0) / 1000;
}

const bool registered = [] {
    for (const auto& [name, kind] :
         {std::pair("save/hills", TerrainKind::hills), std::pair("save/earth", TerrainKind::earth)})
        benchmark::RegisterBenchmark(name, save_and_load, kind)
            ->Iterations(5)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
    return true;
}();

} // namespace
} // namespace scree::bench
