#include "ground/region_edits.h"

#include "core/fail.h"
#include "ground/ground_access.h"
#include "ground/region.h"

#include <cassert>

namespace scree {
namespace {

TileLevel& tiles_of(HeightField& field, int level) {
    return level == map_level ? field.map_change : field.levels[level];
}

/// The part of level 0 whose surface depends on `samples`.
Area influence(const HeightField& field, Rect samples, int level) {
    return field.grid.area_of(samples.grown(1), level);
}

/// Makes the soil of the `samples` that are `wanted(x, z)` firm.
template <class Wanted>
void clear_loose(TileLevel& loose, Rect samples, const Wanted& wanted) {
    for (Tile* tile : loose.sorted_tiles(samples))
        loose.update(*tile, samples & tile->samples(),
                     [&](int x, int z, Height depth) { return wanted(x, z) ? 0 : depth; });
}

/// Changes samples of one level after another, and then reports them all as one change.
class Editor {
public:
    explicit Editor(HeightField& field) : field_(field) {}

    /// Raises each sample of `part` of a tile by `rise(x, z, offset)`.
    template <class Rise>
    void raise(int level, Tile& tile, Rect part, const Rise& rise) {
        TileHeights offsets;
        tile.read_offsets(offsets);
        Rect changed;
        HeightRange range{0, 0};
        for_each(part, [&](int x, int z) {
            Height& offset = offsets[index_in_tile(x, z)];
            const Height by = rise(x, z, offset);
            if (by == 0)
                return;
            offset += by;
            range.include({offset, offset});
            changed = changed | Rect{x, z, x + 1, z + 1};
            field_.ledger.edit(level, by);
            if (level == map_level)
                field_.map.set_height(x, z, field_.map.height(x, z) + by);
        });
        tiles_of(field_, level).store(tile, offsets);
        if (level == 0 && !changed.empty())
            field_.bounds.grow_fine(field_.leaves_of(influence(field_, changed, 0)), range);
        touch(changed, level);
    }

    /// Zeroes the offsets of `samples` that `wanted(x, z)`.
    template <class Wanted>
    void clear(int level, Rect samples, const Wanted& wanted) {
        cool(samples, level);
        for (Tile* tile : tiles_of(field_, level).sorted_tiles(samples))
            raise(level, *tile, samples & tile->samples(),
                  [&](int x, int z, Height offset) { return offset != 0 && wanted(x, z) ? -offset : 0; });
    }

    /// Opens or closes each cell of the map in `cells`, as `open(x, z)` says.
    template <class Open>
    void set_holes(Rect cells, const Open& open) {
        cool({cells.x0, cells.z0, cells.x1 + 1, cells.z1 + 1}, map_level);
        Rect changed;
        for_each(cells, [&](int x, int z) {
            if (const bool hole = open(x, z); hole != field_.map.hole(x, z)) {
                field_.map.set_hole(x, z, hole);
                changed = changed | Rect{x, z, x + 1, z + 1};
            }
        });
        if (!changed.empty())
            cover(field_.grid.area_of({changed.x0, changed.z0, changed.x1 + 1, changed.z1 + 1}, map_level),
                  map_level);
    }

    /// Hot tiles hold a copy of what lies beneath them, so none may be there when it changes.
    void cool(Rect samples, int level) {
        if (!samples.empty())
            field_.hot_tiles.cool(field_.grid.samples_around(influence(field_, samples, level), 0));
    }

    void finish() {
        for (const Change& change : changes_) {
            const Rect leaves = field_.leaves_of(change.area);
            HeightRange heights = field_.bounds.range(leaves);
            if (change.level != 0)
                field_.refit_bounds(leaves, false);
            heights.include(field_.bounds.range(leaves));
            field_.changes.add({field_.grid.world_box(change.area, heights), change.level == map_level});
        }
    }

private:
    struct Change {
        Area area;
        int level;
    };

    void touch(Rect samples, int level) {
        if (samples.empty())
            return;
        if (level != map_level)
            field_.changes.add_tiles(level, samples, field_.grid.extent(level));
        cover(influence(field_, samples, level), level);
    }

    void cover(const Area& area, int level) {
        changes_.push_back({area, level});
        note_tiles_over(field_, area, level, field_.changes);
        note_tiles_under(field_, area, level, field_.changes);
    }

    HeightField& field_;
    std::vector<Change> changes_;
};

Result<Rect> rect_within(Rect allowed, const Region& region, std::size_t values) {
    auto rect = checked_rect(region, values);
    SCREE_TRY(rect);
    if (!rect->empty() && (*rect & allowed) != *rect)
        return fail(ErrorCode::invalid_value,
                    "the region of {} x {} at ({}, {}) reaches off the map, which has {} x {}",
                    region.columns, region.rows, region.x, region.z, allowed.x1, allowed.z1);
    return rect;
}

Rect map_cells(const HeightField& field) {
    const Rect samples = field.grid.extent(map_level);
    return {0, 0, samples.x1 - 1, samples.z1 - 1};
}

} // namespace

Result<> replace_heights(HeightField& field, const Region& region, std::span<const float> heights,
                         bool shrink_bounds) {
    const Grid& grid = field.grid;
    const int level = region.level;
    SCREE_TRY(check_level(level));
    const auto rect = rect_within(grid.extent(level), region, heights.size());
    SCREE_TRY(rect);
    const auto in_range = [&](float height) { return std::abs(height - grid.datum()) <= max_height_metres; };
    if (const auto bad = std::ranges::find_if_not(heights, in_range); bad != heights.end())
        return fail(ErrorCode::invalid_value, "heights[{}] must be from {:g} to {:g} m, not {}",
                    bad - heights.begin(), grid.datum() - max_height_metres, grid.datum() + max_height_metres,
                    *bad);
    if (rect->empty())
        return {};

    Editor edit(field);
    field.level_count = std::max(field.level_count, level + 1);
    for (int finer = 0; finer < (level == map_level ? field.level_count : level); ++finer)
        edit.clear(finer, grid.samples_within(grid.area_of(*rect, level), finer),
                   [](int, int) { return true; });

    for (int any = 1; any < field.level_count; ++any)
        clear_loose(field.loose[any], grid.samples_around(grid.area_of(*rect, level), any),
                    [](int, int) { return true; });

    edit.cool(*rect, level);
    const Block<const float> wanted(heights.data(), *rect);
    for_each_tile_part(*rect, [&](int tile_x, int tile_z, Rect part) {
        TileHeights storage;
        const Block<Height> now(storage.data(), part);
        field.sample_surface(level, now);
        Tile& tile = tiles_of(field, level).find_or_add(tile_x, tile_z);
        tile.sculpted = true;
        edit.raise(level, tile, part, [&](int x, int z, Height) {
            // A height that is written back as it was read stays, though a float cannot name it exactly.
            const bool same = static_cast<float>(to_metres(now(x, z)) + grid.datum()) == wanted(x, z);
            return same ? 0 : to_height(wanted(x, z) - grid.datum()) - now(x, z);
        });
    });
    edit.finish();
    if (shrink_bounds)
        field.refit_bounds(field.leaves_of(influence(field, *rect, level)), true);
    return {};
}

Result<> replace_holes(HeightField& field, const Region& region, std::span<const std::uint8_t> holes) {
    if (region.level != map_level)
        return fail(ErrorCode::invalid_value,
                    "holes are cells of the map, so the region's level must be map_level");
    const auto rect = rect_within(field.grid.extent(map_level), region, holes.size());
    SCREE_TRY(rect);
    const Block<const std::uint8_t> wanted(holes.data(), *rect);
    Editor edit(field);
    edit.set_holes(*rect & map_cells(field), [&](int x, int z) { return wanted(x, z) != 0; });
    edit.finish();
    return {};
}

Result<> reset_area(HeightField& field, const Box& box) {
    if (!(box.min.x <= box.max.x && box.min.z <= box.max.z))
        return fail(ErrorCode::invalid_value,
                    "the box to reset must have min no greater than max, and no NaN");
    const Grid& grid = field.grid;
    const Area area = grid.area_of(box);
    const Box inclusive = expanded(box, 1e-6);
    const auto inside = [&](double x, double z, int level) {
        const DVec2 at =
            horizontal(grid.origin()) + grid.from_fine({x * grid.span(level).x, z * grid.span(level).z});
        return at.x >= inclusive.min.x && at.x <= inclusive.max.x && at.z >= inclusive.min.z &&
               at.z <= inclusive.max.z;
    };

    Editor edit(field);
    for (int level = map_level; level < field.level_count; ++level)
        if (!tiles_of(field, level).empty())
            edit.clear(level, grid.samples_within(area, level),
                       [&](int x, int z) { return inside(x, z, level); });
    for (int level = 1; level < field.level_count; ++level)
        clear_loose(field.loose[level], grid.samples_within(area, level),
                    [&](int x, int z) { return inside(x, z, level); });
    if (field.map.may_have_holes())
        edit.set_holes(grid.samples_around(area, map_level) & map_cells(field), [&](int x, int z) {
            return inside(x + 0.5, z + 0.5, map_level) ? field.map.hole_at_first(x, z) : field.map.hole(x, z);
        });
    edit.finish();
    return {};
}

void reset_everything(HeightField& field) {
    [[maybe_unused]] const Result<> done = reset_area(field, expanded(ground_of(field).bounds(), 1));
    assert(done);
    field.hot_tiles.cool(field.grid.extent(0));
    field.hot_tiles.release_spares();
    field.hot_tiles.cooled.clear();
    field.refit_bounds(field.bounds.nodes(0), true);
    field.ledger = {};
    field.levels[0].clock = std::min<std::uint64_t>(field.levels[0].clock, 1);
}

void replace_strata(HeightField& field, int soil, const Strata& strata) {
    field.hot_tiles.cool(field.grid.extent(0));
    field.strata[soil] = strata;
}

void fade_tile(HeightField& field, Tile& tile, Height by) {
    Editor edit(field);
    edit.raise(0, tile, tile.samples(),
               [&](int, int, Height offset) { return -std::clamp(offset, -by, by); });
    edit.finish();
}

void note_tiles_over(const HeightField& field, const Area& area, int level, ChangeLog& log) {
    for (int finer = 0; finer < (level == map_level ? field.level_count : level); ++finer)
        field.levels[finer].for_each_tile(
            field.grid.samples_around(area, finer).grown(tile_cells + 1),
            [&](const Tile& tile) { log.add_tiles(finer, tile.samples(), field.grid.extent(finer)); });
}

void note_tiles_under(const HeightField& field, const Area& area, int level, ChangeLog& log) {
    for (int coarser = level + 1; level != map_level && coarser < field.level_count; ++coarser)
        if (const Rect samples = field.grid.samples_around(area, coarser);
            field.levels[coarser].has_tiles(samples.grown(tile_cells + 1)))
            log.add_tiles(coarser, samples, field.grid.extent(coarser));
}

void note_fine_change(HeightField& field, Rect samples, HeightRange offsets) {
    const Area area = influence(field, samples, 0);
    const Rect leaves = field.leaves_of(area);
    field.bounds.grow_fine(leaves, offsets);
    field.changes.add({field.grid.world_box(area, field.bounds.range(leaves))});
    field.changes.add_tiles(0, samples, field.grid.extent(0));
}

void note_change(HeightField& field, int level, Rect samples, Height rise) {
    if (samples.empty())
        return;
    if (level == 0) {
        note_fine_change(field, samples, field.levels[0].range(samples));
        return;
    }
    const Grid& grid = field.grid;
    const Area area = influence(field, samples, level);
    field.level_count = std::max(field.level_count, level + 1);
    field.hot_tiles.refresh(grid.samples_around(area, 0));

    // Only the part of each leaf that changed is measured, as a leaf of a coarse map is very large.
    const Rect leaves = field.leaves_of(area);
    for_each(leaves, [&](int x, int z) {
        const Rect cells = Rect::of_block(x, z, HeightBounds::leaf_shift);
        const Area whole = grid.area_of({cells.x0, cells.z0, cells.x1 + 1, cells.z1 + 1}, map_level);
        const Area part{{std::max(area.min.x, whole.min.x), std::max(area.min.z, whole.min.z)},
                        {std::min(area.max.x, whole.max.x), std::min(area.max.z, whole.max.z)}};
        HeightRange coarse{0, 0};
        for (int any = 1; any < field.level_count; ++any)
            if (!field.levels[any].empty())
                coarse = coarse + field.levels[any].range(grid.samples_around(part, any));
        HeightBounds::Leaf leaf = field.bounds.leaf(x, z);
        leaf.coarse.include(coarse);
        field.bounds.set_leaf(x, z, leaf);
    });
    field.bounds.refit(leaves);

    field.changes.add({.bounds = grid.world_box(area, field.bounds.range(leaves)),
                       .rise = static_cast<float>(to_metres(rise))});
    field.changes.add_tiles(level, samples, grid.extent(level));
    note_tiles_over(field, area, level, field.changes);
}

} // namespace scree
