// What rollback costs: a snapshot at every step of a built-in scene, and a restore to eight steps before.
#include "figures.h"
#include "io/descriptions/scene_file.h"
#include "scene/scene.h"
#include "world/snapshot/regions.h"
#include "world/snapshot/restored_changes.h"

#include <chrono>
#include <deque>

namespace scree::bench {
namespace {

constexpr double dt = 1.0 / 60;
constexpr int lead_in = 300, steps = 600;
constexpr std::size_t steps_back = 8;

/// The mean of what it has timed.
class Stopwatch {
public:
    template <class Work>
    void time(const Work& work) {
        const auto start = std::chrono::steady_clock::now();
        work();
        total_ += std::chrono::steady_clock::now() - start;
        ++count_;
    }
    double microseconds() const { return total_.count() / count_; }

private:
    std::chrono::duration<double, std::micro> total_{};
    int count_ = 0;
};

/// Two copies of the scene run side by side, on one thread, and only one is ever snapshot. The other's step
/// is `plain_step_us`. What `step_us` has over that is the copying of what snapshots share.
void rollback(benchmark::State& state, const char* name) {
    const SceneDef def = ok(read_scene(name));
    Scene plain = ok(Scene::create(def, {.threads = 1}));
    Scene scene = ok(Scene::create(def, {.threads = 1}));
    for (int i = 0; i < lead_in; ++i)
        for (Scene* each : {&plain, &scene})
            ok(each->step(dt));

    World& world = scene.world();
    std::deque<Snapshot> kept{world.snapshot()};
    Stopwatch plain_step;
    Stopwatch step;
    Stopwatch snapshot;
    Stopwatch restore;
    Stopwatch hashes;
    for (int count = 0; state.KeepRunning(); ++count) {
        plain_step.time([&] { ok(plain.step(dt)); });
        step.time([&] { ok(scene.step(dt)); });
        snapshot.time([&] {
            kept.push_back(world.snapshot());
            if (kept.size() > steps_back + 1)
                kept.pop_front();
        });
        if (count % 60 != 59)
            continue;
        hashes.time([&] { benchmark::DoNotOptimize(region_hashes(kept.back())); });
        restore.time([&] { ok(world.restore(kept.front())); });
        ok(world.restore(kept.back()));
        take_restored_changes(world);
    }
    if (world.hash() != plain.world().hash())
        state.SkipWithError("rolling back has changed the run");
    state.counters["plain_step_us"] = plain_step.microseconds();
    state.counters["step_us"] = step.microseconds();
    state.counters["snapshot_us"] = snapshot.microseconds();
    state.counters["restore_us"] = restore.microseconds();
    state.counters["hashes_us"] = hashes.microseconds();
    state.counters["solids"] = static_cast<double>(world.solids().size());
    state.counters["kB"] = static_cast<double>(kept.back().to_bytes().size()) / 1000;
}

const bool registered = [] {
    for (const char* name : {"mud", "demolition", "expedition"})
        benchmark::RegisterBenchmark(std::string("snapshot/") + name, rollback, name)
            ->Iterations(steps)
            ->Unit(benchmark::kMillisecond);
    return true;
}();

} // namespace
} // namespace scree::bench
