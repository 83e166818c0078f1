// The figures of a scene that is stepped under fire, by the clock on the wall.
#pragma once

#include "figures.h"
#include "scene/scene.h"

#include <algorithm>
#include <vector>

namespace scree::bench {

inline double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

/// `advance` takes one step, and returns how many ms it took.
template <class Advance>
void report_steps(benchmark::State& state, const Scene& scene, const Advance& advance) {
    std::vector<double> steps;
    double pieces = 0;
    while (state.KeepRunning()) {
        steps.push_back(advance());
        pieces += scene.world().solid_totals().loose;
    }
    state.counters["pieces"] = pieces / static_cast<double>(steps.size());
    state.counters["p99_ms"] = percentile(steps, 0.99);
    state.counters["max_ms"] = percentile(steps, 1);
    state.counters["hits_waiting"] = scene.world().solid_totals().hits_waiting;
    state.counters["bodies_lost"] = scene.bodies_lost();
}

/// With two threads and with one, for ten seconds of steps.
inline bool register_steps(const char* name, void (*run)(benchmark::State&)) {
    benchmark::RegisterBenchmark(name, run)
        ->ArgName("threads")
        ->Arg(2)
        ->Arg(1)
        ->Iterations(600)
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
    return true;
}

} // namespace scree::bench
