#include "scene/paint.h"

#include "core/fail.h"
#include "core/noise.h"
#include "core/trig.h"
#include "ground/rect.h"
#include "io/maps/png_image.h"

namespace scree {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

struct Range {
    double min, max;

    bool holds(double value) const { return value >= min && value <= max; }
};

/// A rule, ready to be asked about samples.
struct Brush {
    std::uint8_t soil;
    Range height, steepness; // m, and rise over run.
    Image mask;

    /// `u` and `v` run from 0 to 1 over the map.
    bool unmasked(double u, double v) const {
        if (mask.rgba.empty())
            return true;
        const int x = std::min(static_cast<int>(u * mask.width), mask.width - 1);
        const int y = std::min(static_cast<int>(v * mask.height), mask.height - 1);
        const std::uint8_t* rgba = &mask.rgba[4 * (static_cast<std::size_t>(y) * mask.width + x)];
        return 2 * (rgba[0] + rgba[1] + rgba[2]) * rgba[3] > 3 * 255 * 255;
    }
};

double steepness_of(double angle) {
    const SinCos slope = sin_cos(angle);
    return slope.cos > 1e-9 ? slope.sin / slope.cos : unbounded;
}

struct Lie {
    double height, steepness;
};

/// At a point that is counted in samples.
Lie lie_at(const HeightMap& map, DVec2 point) {
    point = {std::clamp<double>(point.x, 0, map.columns - 1), std::clamp<double>(point.z, 0, map.rows - 1)};
    const int x = std::min(static_cast<int>(point.x), map.columns - 2);
    const int z = std::min(static_cast<int>(point.z), map.rows - 2);
    const Block<const float> heights(map.heights.data(), {0, 0, map.columns, map.rows});
    const auto mix = [](double a, double b, double share) { return a + (b - a) * share; };
    const auto in_row = [&](int row) { return mix(heights(x, row), heights(x + 1, row), point.x - x); };
    const auto in_column = [&](int column) {
        return mix(heights(column, z), heights(column, z + 1), point.z - z);
    };
    const DVec2 slope{(in_column(x + 1) - in_column(x)) / map.cell_x,
                      (in_row(z + 1) - in_row(z)) / map.cell_z};
    return {mix(in_row(z), in_row(z + 1), point.z - z), length(slope)};
}

} // namespace

Result<> paint_soils(const HeightMap& map, std::span<const PaintRule> rules, std::uint64_t seed,
                     std::span<std::uint8_t> soils) {
    const Rect all{0, 0, map.columns, map.rows};
    if (rules.empty() || map.columns < 2 || map.rows < 2)
        return {};
    std::vector<Brush> brushes;
    for (const PaintRule& rule : rules) {
        auto mask = rule.image.empty() ? Image{} : read_png(rule.image);
        if (!mask)
            return fail_in(fmt::format("paint[{}].image", brushes.size()), mask.error());
        brushes.push_back(
            {static_cast<std::uint8_t>(rule.soil),
             {rule.min_height.value_or(-unbounded), rule.max_height.value_or(unbounded)},
             {steepness_of(rule.min_slope.value_or(0)), steepness_of(rule.max_slope.value_or(radians(90.0)))},
             std::move(*mask)});
    }

    const Block<std::uint8_t> out(soils.data(), all);
    for_each(all, [&](int x, int z) {
        // Asking a sample or two to one side makes the borders ragged. An image's are as they were drawn.
        const DVec2 here{static_cast<double>(x), static_cast<double>(z)};
        const DVec2 stray{fractal_noise(here * 0.15, 2, seed), fractal_noise(here * 0.15, 2, ~seed)};
        const Lie lie = lie_at(map, here + stray * 2);
        for (const Brush& brush : brushes)
            if (brush.height.holds(lie.height) && brush.steepness.holds(lie.steepness) &&
                brush.unmasked(here.x / (map.columns - 1), here.z / (map.rows - 1)))
                out(x, z) = brush.soil;
    });
    return {};
}

} // namespace scree
