#pragma once

#include <cstdint>
#include <span>
#include <utility>

namespace scree {

/// Calls `give(i, part)` with parts of `whole` in proportion to `weights`. Each is the difference between two
/// rounded running totals, so they add up to it exactly. Gives nothing if there is no weight.
template <class Give>
void share_out(std::int64_t whole, std::span<const float> weights, const Give& give) {
    double total = 0;
    for (const float weight : weights)
        total += weight;
    double running = 0;
    std::int64_t given = 0;
    for (int i = 0; std::cmp_less(i, weights.size()); ++i) {
        if (weights[i] == 0)
            continue;
        running += weights[i];
        const auto due = static_cast<std::int64_t>(static_cast<double>(whole) * (running / total));
        give(i, due - given);
        given = due;
    }
}

} // namespace scree
