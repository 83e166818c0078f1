#include "ground/offset_sheets.h"

namespace scree {
namespace {

constexpr int side = OffsetSheets::side;

/// The samples of a level on which a tile of level 0 depends.
Rect samples_under(int tile_x, int tile_z, int level) {
    const int x = tile_x * tile_cells >> level;
    const int z = tile_z * tile_cells >> level;
    const int count = std::max(tile_cells >> level, 1) + 1;
    return {x, z, x + count, z + count};
}

/// Returns whether the level has a tile there.
bool add_level(const TileLevel& level, Block<float> out) {
    bool found = false;
    level.for_each_tile(out.rect, [&](const Tile& tile) {
        found = true;
        const Rect part = out.rect & tile.samples();
        if (part.size() < tile_samples / 8) {
            for_each(part, [&](int x, int z) { out(x, z) += static_cast<float>(tile.offset(x, z)); });
            return;
        }
        TileHeights offsets;
        tile.read_offsets(offsets);
        for (int z = part.z0; z < part.z1; ++z) {
            const Height* from = &offsets[index_in_tile(part.x0, z)];
            float* to = &out(part.x0, z);
            for (int i = 0; i < part.columns(); ++i)
                to[i] += static_cast<float>(from[i]);
        }
    });
    return found;
}

/// Halves each cell. The triangles of the finer lattice lie within those of the coarser.
void subdivide(const float* coarse, int cells, float* fine) {
    for (std::ptrdiff_t z = 0; z <= cells; ++z) {
        const float* near = coarse + z * side;
        float* even = fine + 2 * z * side;
        for (std::ptrdiff_t x = 0; x < cells; ++x) {
            even[2 * x] = near[x];
            even[2 * x + 1] = (near[x] + near[x + 1]) / 2;
        }
        even[2 * std::ptrdiff_t{cells}] = near[cells];
        if (z == cells)
            break;
        const float* far = near + side;
        float* odd = even + side;
        for (std::ptrdiff_t x = 0; x < cells; ++x) {
            odd[2 * x] = (near[x] + far[x]) / 2;
            odd[2 * x + 1] = (near[x + 1] + far[x]) / 2;
        }
        odd[2 * std::ptrdiff_t{cells}] = (near[cells] + far[cells]) / 2;
    }
}

/// Fills a sheet with the levels from 1 up, and returns whether any has a tile there.
bool sum_coarse_levels(const HeightField& field, int tile_x, int tile_z, float* sheet) {
    std::array<float, std::size_t{side} * side> spare;
    const auto buffer = [&](int level) { return level % 2 == 0 ? sheet : spare.data(); };

    // On a level whose cells are larger than a tile, the tile lies within one.
    bool any = false;
    const Block<float> corners(buffer(tile_shift), samples_under(tile_x, tile_z, tile_shift), side);
    corners.fill(0);
    for (int level = tile_shift + 1; level < field.level_count; ++level) {
        if (!field.levels[level].has_tiles(samples_under(tile_x, tile_z, level)))
            continue;
        any = true;
        const double scale = 1.0 / (1 << (level - tile_shift));
        for_each(corners.rect, [&](int x, int z) {
            corners(x, z) += static_cast<float>(field.levels[level].offset_at({x * scale, z * scale}).height);
        });
    }
    for (int level = tile_shift; level > 0; --level) {
        if (!field.levels[level].empty()) {
            const Block<float> samples(buffer(level), samples_under(tile_x, tile_z, level), side);
            if (!any)
                samples.fill(0);
            any = add_level(field.levels[level], samples) || any;
        }
        if (any)
            subdivide(buffer(level), tile_cells >> level, buffer(level - 1));
    }
    if (!any)
        std::fill_n(sheet, side * side, 0.0f);
    return any;
}

void find_peaks(float* sheet) {
    constexpr int cells = OffsetSheets::block_cells;
    float* peak = sheet + OffsetSheets::first_peak;
    for (const float* row = sheet; row < sheet + std::ptrdiff_t{tile_cells} * side;
         row += std::ptrdiff_t{cells} * side) {
        const auto highest = [](const float* first, std::ptrdiff_t stride) {
            float most = first[0];
            for (int i = 1; i <= cells; ++i)
                most = std::max(most, first[i * stride]);
            return most;
        };
        std::array<float, side> columns;
        for (int x = 0; x < side; ++x)
            columns[x] = highest(row + x, side);
        for (int x = 0; x < tile_cells; x += cells)
            *peak++ = highest(&columns[x], 1);
    }
}

} // namespace

OffsetSheets::OffsetSheets()
    : values_(
          std::make_unique_for_overwrite<float[]>(std::size_t{capacity} * sheet_size)), // NOLINT(*-c-arrays)
      directory_(std::size_t{places_across} * places_across, unknown) {
    std::fill_n(&values_[wall], sheet_size, 1e12f);
    std::fill_n(&values_[level_sheet], sheet_size, 0.0f);
    values_[level_sheet + coarse_link] = level_sheet;
}

void OffsetSheets::cover(const HeightField& field, DVec2 fine) {
    const DVec2 drift = fine - center();
    if (field_ == &field && count_ < capacity / 2 && std::abs(drift.x) + std::abs(drift.z) < reach / 8.0)
        return;
    field_ = &field;
    center_x_ = static_cast<int>(fine.x) >> tile_shift;
    center_z_ = static_cast<int>(fine.z) >> tile_shift;
    for (const int place : known_)
        directory_[place] = unknown;
    known_.clear();
    count_ = 2;
}

void OffsetSheets::unpack(int place) {
    if (directory_[place] != unknown)
        return;
    known_.push_back(place);
    const int x = center_x_ + place % places_across - places_across / 2;
    const int z = center_z_ + place / places_across - places_across / 2;
    bool deformed = false;
    for (int level = 0; level < field_->level_count && !deformed; ++level)
        deformed = field_->levels[level].has_tiles(samples_under(x, z, level));
    if (!deformed || count_ + 2 > capacity) {
        directory_[place] = deformed ? wall : level_sheet;
        return;
    }

    directory_[place] = count_++ * sheet_size;
    float* sheet = &values_[directory_[place]];
    const int coarse = sum_coarse_levels(*field_, x, z, sheet) ? count_++ * sheet_size : level_sheet;
    if (coarse != level_sheet)
        std::copy_n(sheet, side * side, &values_[coarse]);
    sheet[coarse_link] = static_cast<float>(coarse);
    add_level(field_->levels[0], {sheet, samples_under(x, z, 0), side});
    find_peaks(sheet);
}

} // namespace scree
