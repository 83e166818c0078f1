// From the public `Region` to a `Rect` that is safe to use.
#pragma once

#include "core/fail.h"
#include "ground/rect.h"

#include <scree/ground.h>

namespace scree {

inline Result<> check_level(int level) {
    if (level < map_level || level > max_tile_level)
        return fail(ErrorCode::invalid_value, "the level must be from {} to {}, not {}", map_level,
                    max_tile_level, level);
    return {};
}

/// Also checks that an array of `values` has one for each sample.
inline Result<Rect> checked_rect(const Region& region, std::size_t values) {
    SCREE_TRY(check_level(region.level));
    const auto fits = [](std::int64_t first, int count) {
        constexpr std::int64_t limit = 1 << 30;
        return count >= 0 && first > -limit && first + count < limit;
    };
    if (!fits(region.x, region.columns) || !fits(region.z, region.rows))
        return fail(ErrorCode::invalid_value, "the region of {} x {} at ({}, {}) is impossible",
                    region.columns, region.rows, region.x, region.z);
    if (values != region.size())
        return fail(ErrorCode::invalid_value, "the region has {} x {} samples, but the array has {} values",
                    region.columns, region.rows, values);
    return Rect{region.x, region.z, region.x + region.columns, region.z + region.rows};
}

constexpr Region to_region(Rect rect, int level) {
    return rect.empty() ? Region{level} : Region{level, rect.x0, rect.z0, rect.columns(), rect.rows()};
}

} // namespace scree
