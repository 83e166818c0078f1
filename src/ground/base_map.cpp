#include "ground/base_map.h"

#include "core/byte_hash.h"
#include "ground/strata.h"

#include <array>
#include <cassert>

namespace scree {
namespace {

std::uint64_t height_hash(std::size_t index, Height height) {
    return scramble(pack_pair(static_cast<std::int32_t>(index), height));
}

std::uint64_t hole_hash(std::size_t index) {
    return scramble(~std::uint64_t{index});
}

} // namespace

BaseMap::BaseMap(const GroundDef& def, const Grid& grid)
    : grid_(grid), columns_(def.columns), rows_(def.rows), heights_(index(0, rows_)),
      floor_depths_(def.floor_depths.size()), soils_(def.soil_map.begin(), def.soil_map.end()) {
    for (std::size_t i = 0; i < def.heights.size(); ++i)
        heights_[i] = to_height(def.heights[i] - grid.datum());
    for (std::size_t i = 0; i < heights_.size(); ++i)
        hash_ += height_hash(i, heights_[i]);
    std::ranges::transform(def.floor_depths, floor_depths_.begin(), to_height);

    if (def.holes.empty())
        return;
    for_each({0, 0, columns_ - 1, rows_ - 1}, [&](int x, int z) {
        if (def.holes[index(x, z)] != 0) {
            set_hole(x, z, true);
            holes_[index(x, z)] |= hole_first;
        }
    });
    hole_journal = {};
}

std::uint64_t BaseMap::hash_of_layers() const {
    return Hasher().add(hash_of_bytes(soils_)).add(hash_of_bytes(floor_depths_)).value();
}

void BaseMap::set_height(int x, int z, Height height) {
    const std::size_t at = index(x, z);
    hash_ += height_hash(at, height) - height_hash(at, heights_[at]);
    heights_[at] = height;
}

void BaseMap::set_hole(int x, int z, bool open) {
    if (hole(x, z) == open)
        return;
    holes_.resize(heights_.size());
    holes_[index(x, z)] ^= hole_now;
    hole_journal.note(x >> tile_shift, z >> tile_shift);
    hash_ += open ? hole_hash(index(x, z)) : 0 - hole_hash(index(x, z));
}

BaseMap::Place BaseMap::place(double coordinate, int samples) {
    const double clamped = std::clamp<double>(coordinate, 0, samples - 1);
    const int cell = std::min(static_cast<int>(clamped), samples - 2);
    return {cell, clamped - cell};
}

BaseMap::Place BaseMap::column_of(int x, int level) const {
    return place(level == map_level ? x : x * grid_.span(level).x / grid_.span(map_level).x, columns_);
}

BaseMap::Place BaseMap::row_of(int z, int level) const {
    return place(level == map_level ? z : z * grid_.span(level).z / grid_.span(map_level).z, rows_);
}

Slope BaseMap::value_at(const std::vector<Height>& values, DVec2 fine) const {
    const DVec2 point = grid_.fine_to_map(fine);
    const Place column = place(point.x, columns_);
    const Place row = place(point.z, rows_);
    const Height* corner = &values[index(column.cell, row.cell)];
    const Slope slope =
        interpolate(corner[0], corner[1], corner[columns_], corner[columns_ + 1], column.within, row.within);
    const DVec2 per_fine = grid_.fine_to_map({slope.per_column, slope.per_row});
    return {slope.height, per_fine.x, per_fine.z};
}

std::uint8_t BaseMap::soil_at(DVec2 fine) const {
    if (soils_.empty())
        return 0;
    const DVec2 point = grid_.fine_to_map(fine);
    return soils_[index(place(point.x, columns_).nearest(), place(point.z, rows_).nearest())];
}

bool BaseMap::hole_at(DVec2 fine) const {
    if (holes_.empty())
        return false;
    const DVec2 point = grid_.fine_to_map(fine);
    return hole(place(point.x, columns_).cell, place(point.z, rows_).cell);
}

void BaseMap::sample(const std::vector<Height>& values, int level, Block<Height> out) const {
    const int count = out.rect.columns();
    assert(count <= tile_cells);

    // Columns fall into runs that share a cell of the map, and the loop over a run vectorises.
    std::array<float, tile_cells> within;
    std::array<int, tile_cells> run_cell;
    std::array<int, tile_cells + 1> run_start;
    int runs = 0;
    for (int i = 0; i < count; ++i) {
        const Place column = column_of(out.rect.x0 + i, level);
        within[i] = static_cast<float>(column.within);
        if (runs == 0 || run_cell[runs - 1] != column.cell) {
            run_cell[runs] = column.cell;
            run_start[runs++] = i;
        }
    }
    run_start[runs] = count;

    for (int z = out.rect.z0; z < out.rect.z1; ++z) {
        const Place row = row_of(z, level);
        const auto v = static_cast<float>(row.within);
        Height* line = &out(out.rect.x0, z);
        for (int run = 0; run < runs; ++run) {
            const Height* corner = &values[index(run_cell[run], row.cell)];
            const Height h00 = corner[0];
            const auto across = static_cast<float>(corner[1] - h00);
            const auto down = static_cast<float>(corner[columns_] - h00);
            const float twist = static_cast<float>(corner[columns_ + 1] - corner[columns_]) - across;
            for (int i = run_start[run], end = run_start[run + 1]; i < end; ++i) {
                // The second triangle is the first one's plane, bent along the diagonal.
                const float past = within[i] + v - 1;
                const float bend = (past + std::abs(past)) * 0.5f;
                line[i] = h00 + static_cast<Height>(within[i] * across + v * down + bend * twist);
            }
        }
    }
}

void BaseMap::sample_soils(int level, Block<std::uint8_t> out) const {
    const Rect inside = out.rect & grid_.extent(level);
    if (inside != out.rect)
        out.fill(no_soil);
    if (inside.empty())
        return;
    if (soils_.empty() && holes_.empty()) {
        out.part(inside).fill(0);
        return;
    }
    std::array<Place, tile_cells> columns;
    for (int x = inside.x0; x < inside.x1; ++x)
        columns[x - inside.x0] = column_of(x, level);
    for (int z = inside.z0; z < inside.z1; ++z) {
        const Place row = row_of(z, level);
        for (int x = inside.x0; x < inside.x1; ++x) {
            const Place column = columns[x - inside.x0];
            const std::uint8_t soil = soils_.empty() ? 0 : soils_[index(column.nearest(), row.nearest())];
            out(x, z) = hole(column.cell, row.cell) ? no_soil : soil;
        }
    }
}

} // namespace scree
