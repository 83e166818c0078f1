// Rolling back a scene with its physics, at the moment that its picture is taken.
#include "figures.h"
#include "io/descriptions/scene_file.h"
#include "scene/snapshot/scene_snapshot.h"

namespace scree::bench {
namespace {

constexpr double dt = 1.0 / 60;

Scene run_to_its_picture(const char* name) {
    Scene scene = ok(Scene::create(ok(read_scene(name))));
    while (scene.time() < scene.def().seconds)
        ok(scene.step(dt));
    return scene;
}

void take_snapshot(benchmark::State& state, const char* name) {
    const Scene scene = run_to_its_picture(name);
    SceneSnapshot snapshot;
    while (state.KeepRunning())
        snapshot = snapshot_of(scene);
    state.counters["bodies_kB"] = static_cast<double>(snapshot.bodies->size()) / 1000;
    state.counters["exact_kB"] = static_cast<double>(snapshot.exact->size()) / 1000;
    state.counters["solids"] = static_cast<double>(scene.world().solids().size());
}

/// By six steps, as a networked game might.
void roll_back(benchmark::State& state, const char* name) {
    Scene scene = run_to_its_picture(name);
    const SceneSnapshot snapshot = snapshot_of(scene);
    while (state.KeepRunning()) {
        state.PauseTiming();
        for (int step = 0; step < 6; ++step)
            ok(scene.step(dt));
        state.ResumeTiming();
        ok(restore(scene, snapshot));
    }
}

const bool registered = [] {
    for (const char* name : {"mud", "demolition"}) {
        benchmark::RegisterBenchmark(std::string("resume/snapshot/") + name, take_snapshot, name)
            ->Iterations(50)
            ->Unit(benchmark::kMillisecond);
        benchmark::RegisterBenchmark(std::string("resume/rollback/") + name, roll_back, name)
            ->Iterations(50)
            ->Unit(benchmark::kMillisecond);
    }
    return true;
}();

} // namespace
} // namespace scree::bench
