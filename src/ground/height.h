// Heights in fixed point, which is what lets soil be moved without losing any.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>

namespace scree {

/// In steps of 2^-16 m, about 15 µm.
using Height = std::int32_t;

inline constexpr double heights_per_metre = 65536;
/// Half of what the type holds, so that the difference of two heights fits as well.
inline constexpr double max_height_metres = 16000;

inline Height to_height(double metres) {
    return static_cast<Height>(std::floor(metres * heights_per_metre + 0.5));
}
constexpr double to_metres(double height) {
    return height / heights_per_metre;
}

struct HeightRange {
    Height low = std::numeric_limits<Height>::max();
    Height high = std::numeric_limits<Height>::min();

    constexpr void include(HeightRange other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
    /// The range of a sum. It saturates, since bounds can add up past what any real height does.
    friend constexpr HeightRange operator+(HeightRange a, HeightRange b) {
        const auto add = [](std::int64_t p, std::int64_t q) {
            return static_cast<Height>(std::clamp<std::int64_t>(p + q, INT32_MIN, INT32_MAX));
        };
        return {add(a.low, b.low), add(a.high, b.high)};
    }
    friend constexpr bool operator==(HeightRange, HeightRange) = default;
};

/// A height between samples, and how it changes from one column and one row to the next.
struct Slope {
    double height = 0, per_column = 0, per_row = 0;
};

/// The surface at (u, v) within a cell, from its corners. The split runs from (1, 0) to (0, 1), which is the
/// short diagonal of a 60° lattice.
constexpr Slope interpolate(double h00, double h10, double h01, double h11, double u, double v) {
    if (u + v <= 1)
        return {h00 + u * (h10 - h00) + v * (h01 - h00), h10 - h00, h01 - h00};
    return {h11 + (1 - u) * (h01 - h11) + (1 - v) * (h10 - h11), h11 - h01, h11 - h10};
}

} // namespace scree
