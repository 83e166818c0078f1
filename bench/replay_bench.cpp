// What the debugger costs: recording a run, stepping back in its replay, and finding the overlays' lines.
#include "figures.h"
#include "io/descriptions/scene_file.h"
#include "scene/recording/replay.h"
#include "scene/scene_lines.h"
#include "support/files.h"

namespace scree::bench {
namespace {

constexpr double dt = 1.0 / 60;
constexpr int steps = 900;

Scene start(const char* name) {
    return ok(Scene::create(ok(read_scene(name))));
}

void run_steps(Scene& scene, int count) {
    for (int step = 0; step < count; ++step)
        ok(scene.step(dt));
}

/// The CPU time is that of the game's thread alone.
void record(benchmark::State& state, const char* name) {
    const test::TempFolder folder;
    Scene scene = start(name);
    if (state.range(0) != 0)
        ok(scene.start_recording(folder / "run.rec"));
    while (state.KeepRunning())
        ok(scene.step(dt));
    ok(scene.finish_recording());
    if (state.range(0) != 0)
        state.counters["kB"] = static_cast<double>(std::filesystem::file_size(folder / "run.rec")) / 1000;
}

void step_back(benchmark::State& state, const char* name) {
    const test::TempFolder folder;
    Scene scene = start(name);
    ok(scene.start_recording(folder / "run.rec"));
    run_steps(scene, steps / 2);
    ok(scene.finish_recording());
    Replay replay = ok(Replay::create(ok(Recording::open(folder / "run.rec"))));
    while (!replay.at_end())
        ok(replay.advance());
    while (state.KeepRunning())
        ok(replay.seek(replay.position() - 1));
}

void overlays(benchmark::State& state, const char* name) {
    Scene scene = start(name);
    run_steps(scene, steps / 2);
    const DebugView view{.center = scene.def().vehicles.empty() ? DVec3{} : scene.vehicle(0).pose.position};
    std::vector<DebugLine> lines;
    while (state.KeepRunning()) {
        lines.clear();
        add_debug_lines(scene, view, lines);
    }
    state.counters["lines"] = static_cast<double>(lines.size());
}

const bool registered = [] {
    for (const char* name : {"mud", "demolition"}) {
        const auto add = [&](const char* what, auto function) {
            return benchmark::RegisterBenchmark(std::string("debugger/") + what + "/" + name, function, name)
                ->Unit(benchmark::kMillisecond);
        };
        add("step", record)->ArgName("recording")->Arg(0)->Arg(1)->Iterations(steps);
        add("step back", step_back)->Iterations(30);
        add("overlays", overlays)->Iterations(30);
    }
    return true;
}();

} // namespace
} // namespace scree::bench
