#include "ground/grid.h"

namespace scree {
namespace {

/// In cells. A point that misses a sample by a rounding counts as on it.
constexpr double slack = 1e-6;

} // namespace

Grid::Grid(const GroundDef& def, double datum)
    : origin_(def.origin), datum_(datum), soil_cell_(def.soil_cell),
      column_(def.column_step * (def.soil_cell / length(def.column_step))),
      row_(def.row_step * (def.soil_cell / length(def.row_step))),
      to_column_(DVec2{row_.z, -row_.x} * (1 / cross(column_, row_))),
      to_row_(DVec2{-column_.z, column_.x} * (1 / cross(column_, row_))),
      map_span_{length(def.column_step) / def.soil_cell, length(def.row_step) / def.soil_cell},
      map_extent_{0, 0, def.columns, def.rows},
      fine_extent_{0, 0, static_cast<int>((def.columns - 1) * map_span_.x + slack) + 1,
                   static_cast<int>((def.rows - 1) * map_span_.z + slack) + 1} {}

Lattice Grid::lattice(int level) const {
    return {origin_, column_ * span(level).x, row_ * span(level).z};
}

double Grid::cell_area(int level) const {
    return cross(column_, row_) * span(level).x * span(level).z;
}

bool Grid::on_map(DVec2 fine) const {
    return fine.x >= -slack && fine.x <= (map_extent_.x1 - 1) * map_span_.x + slack && fine.z >= -slack &&
           fine.z <= (map_extent_.z1 - 1) * map_span_.z + slack;
}

Vec3 Grid::normal(const Slope& slope) const {
    const DVec2 gradient = to_column_ * to_metres(slope.per_column) + to_row_ * to_metres(slope.per_row);
    return to_float(normalized(DVec3{-gradient.x, 1, -gradient.z}));
}

Area Grid::area_of(const Box& box) const {
    // Far enough to be off any map, and near enough that an endless box makes no NaN.
    const auto offset = [&](DVec3 corner) {
        return DVec2{std::clamp(corner.x - origin_.x, -1e9, 1e9),
                     std::clamp(corner.z - origin_.z, -1e9, 1e9)};
    };
    const DVec2 low = offset(box.min);
    const DVec2 high = offset(box.max);
    const auto least = [&](DVec2 along) {
        return dot(along, {along.x > 0 ? low.x : high.x, along.z > 0 ? low.z : high.z});
    };
    return {{least(to_column_), least(to_row_)}, {-least(to_column_ * -1), -least(to_row_ * -1)}};
}

Area Grid::area_of(Rect samples, int level) const {
    const DVec2 step = span(level);
    return {{samples.x0 * step.x, samples.z0 * step.z},
            {(samples.x1 - 1) * step.x, (samples.z1 - 1) * step.z}};
}

Rect Grid::clip(DVec2 first, DVec2 last, int level) const {
    const Rect all = extent(level);
    const auto index = [](double value, int end) {
        return static_cast<int>(std::clamp<double>(value, 0, end));
    };
    if (!(first.x <= last.x && first.z <= last.z))
        return {};
    return {index(first.x, all.x1), index(first.z, all.z1), index(last.x + 1, all.x1),
            index(last.z + 1, all.z1)};
}

Rect Grid::samples_around(const Area& area, int level) const {
    const DVec2 step = span(level);
    return clip({std::floor(area.min.x / step.x + slack), std::floor(area.min.z / step.z + slack)},
                {std::ceil(area.max.x / step.x - slack), std::ceil(area.max.z / step.z - slack)}, level);
}

Rect Grid::samples_within(const Area& area, int level) const {
    const DVec2 step = span(level);
    return clip({std::ceil(area.min.x / step.x - slack), std::ceil(area.min.z / step.z - slack)},
                {std::floor(area.max.x / step.x + slack), std::floor(area.max.z / step.z + slack)}, level);
}

Box Grid::world_box(const Area& area, HeightRange heights) const {
    const DVec2 middle = from_fine((area.min + area.max) * 0.5);
    const DVec2 half = (area.max - area.min) * 0.5;
    const DVec2 reach{std::abs(column_.x) * half.x + std::abs(row_.x) * half.z,
                      std::abs(column_.z) * half.x + std::abs(row_.z) * half.z};
    return {origin() + DVec3{middle.x - reach.x, to_metres(heights.low), middle.z - reach.z},
            origin() + DVec3{middle.x + reach.x, to_metres(heights.high), middle.z + reach.z}};
}

} // namespace scree
