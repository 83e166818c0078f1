#pragma once

#include "core/hash.h"
#include "ground/window.h"

#include <utility>

namespace scree {

/// What one thread needs to apply strokes. It grows to the largest window and then allocates no more.
struct Workspace {
    void fit_window() {
        if (values.size() < window.height.size()) {
            values.resize(window.height.size());
            starts.resize(window.height.size());
            distances.resize(window.height.size());
            shares.resize(window.height.size());
        }
        if (std::cmp_less(column_sums.size(), window.rect.columns()))
            column_sums.resize(window.rect.columns());
    }

    Window window;
    // Kernels gather the vectors that have work in them: a value for each lane, and where each vector starts
    // in the window.
    std::vector<std::int32_t> values, starts;
    std::vector<float> distances, shares; ///< For each of those lanes too.
    std::vector<std::int32_t> column_sums;
};

/// From 0 up to 1. Added before rounding down, it makes the rounding right on average, so that a slow, light
/// wheel that moves less than one `Height` in a step still digs at its true rate.
constexpr float dither(std::uint64_t seed, int draw) {
    return static_cast<float>(scramble(seed + draw) >> 54) / 1024;
}

} // namespace scree
