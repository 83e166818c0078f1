// How a benchmark gives the figures that docs/performance.md quotes.
#pragma once

#include "support/ok.h"

#include <benchmark/benchmark.h>

namespace scree::bench {

using test::ok;

/// Reports `amount` over the benchmark's time, such as simulated seconds for each real one.
inline void report_rate(benchmark::State& state, const char* name, double amount) {
    state.counters[name] = {amount, benchmark::Counter::kIsRate};
}

} // namespace scree::bench
