#include "planet/global_map.h"

#include "core/fail.h"
#include "core/trig.h"

#include <numeric>

namespace scree::planet {
namespace {

std::array<double, 4> spline_weights(double t) {
    const double s = 1 - t;
    return {s * s * s / 6, (4 - 3 * t * t * (1 + s)) / 6, (4 - 3 * s * s * (1 + t)) / 6, t * t * t / 6};
}

} // namespace

Result<> check(const GlobalMap& map) {
    if (map.columns == 0 && map.rows == 0 && map.heights.empty())
        return {};
    if (map.rows < 8 || std::abs(map.columns - 2.0 * map.rows) > 0.04 * map.rows + 2)
        return fail(ErrorCode::invalid_value,
                    "a global map must be about twice as wide as it is high, and at least 16 x 8, but this "
                    "one is {} x {}",
                    map.columns, map.rows);
    if (std::cmp_not_equal(map.heights.size(), std::int64_t{map.columns} * map.rows))
        return fail(ErrorCode::invalid_value, "the global map has {} heights for its {} x {} samples",
                    map.heights.size(), map.columns, map.rows);
    if (!std::ranges::all_of(map.heights, [](float height) { return std::isfinite(height); }))
        return fail(ErrorCode::invalid_value, "the global map has a height that is NaN or infinite");
    return {};
}

void smooth_poles(GlobalMap& map) {
    const std::size_t width = map.columns;
    std::vector<double> sums(3 * width + 1); // Running, three times round.
    for (int row = 0; row < map.rows; ++row) {
        const std::span<float> heights(&map.heights[row * width], width);
        const int from_pole = std::min(row, map.rows - 1 - row);
        const auto reach = static_cast<std::size_t>(0.5 / sin_cos((from_pole + 0.5) * cell_of(map)).sin);
        if (reach == 0)
            continue;
        for (std::size_t i = 0; i < 3 * width; ++i)
            sums[i + 1] = sums[i] + heights[i % width];
        // The spline reads two rows each way.
        for (std::size_t i = 0; i < width; ++i)
            heights[i] =
                static_cast<float>(from_pole < 2 ? sums[width] / map.columns
                                                 : (sums[width + i + reach + 1] - sums[width + i - reach]) /
                                                       static_cast<double>(2 * reach + 1));
    }
}

float height_on(const GlobalMap& map, DVec3 direction) {
    const LatLon place = lat_lon_of(direction);
    const double x = (place.longitude / (2 * std::numbers::pi) + 0.5) * map.columns - 0.5;
    const double y = (0.5 - place.latitude / std::numbers::pi) * map.rows - 0.5;
    const int column = static_cast<int>(x + 1) - 1;
    const int row = static_cast<int>(y + 1) - 1;
    const std::array across = spline_weights(x - column);
    const std::array down = spline_weights(y - row);
    double sum = 0;
    for (int j = 0; j < 4; ++j) {
        // Past a pole, the rows come back the other way.
        const int wanted = row - 1 + j;
        const std::size_t line = std::min(std::max(wanted, -1 - wanted), 2 * map.rows - 1 - wanted);
        for (int i = 0; i < 4; ++i) {
            int at = column - 1 + i;
            at += at < 0 ? map.columns : 0;
            at -= at >= map.columns ? map.columns : 0;
            sum += map.heights[line * map.columns + at] * across[i] * down[j];
        }
    }
    return static_cast<float>(sum);
}

} // namespace scree::planet
