// How a benchmark gives the figures that docs/performance.md quotes.
#pragma once

#include <scree/result.h>

#include <benchmark/benchmark.h>

#include <stdexcept>

namespace scree::bench {

template <class T>
T ok(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// Reports `amount` over the benchmark's time, such as simulated seconds for each real one.
inline void report_rate(benchmark::State& state, const char* name, double amount) {
    state.counters[name] = {amount, benchmark::Counter::kIsRate};
}

} // namespace scree::bench
