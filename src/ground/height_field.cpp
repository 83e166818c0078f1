#include "ground/height_field.h"

#include "ground/field_pages.h"

namespace scree {
namespace {

/// Adds a finer level, of which every 2^shift-th sample is one of `out`'s.
void add_finer(const TileLevel& source, int shift, Block<Height> out) {
    const Rect r = out.rect;
    if (shift > tile_shift) {
        for_each(r, [&](int x, int z) { out(x, z) += source.offset(x << shift, z << shift); });
        return;
    }
    const Rect wanted{r.x0 << shift, r.z0 << shift, ((r.x1 - 1) << shift) + 1, ((r.z1 - 1) << shift) + 1};
    source.for_each_tile(wanted, [&](const Tile& tile) {
        for_each(r & tile.samples().blocks(shift),
                 [&](int x, int z) { out(x, z) += tile.offset(x << shift, z << shift); });
    });
}

/// Adds a coarser level, whose cells each span 2^shift of `out`'s.
void add_coarser(const TileLevel& source, int shift, Block<Height> out) {
    const Rect cells = out.rect.blocks(shift);
    const Rect corners{cells.x0, cells.z0, cells.x1 + 1, cells.z1 + 1};
    if (!source.has_tiles(corners))
        return;
    TileHeights storage{};
    const Block<Height> coarse(storage.data(), corners);
    source.add_to(coarse);
    const double scale = 1.0 / (1 << shift);
    for_each(out.rect, [&](int x, int z) {
        const int cx = x >> shift;
        const int cz = z >> shift;
        const Slope slope = interpolate(coarse(cx, cz), coarse(cx + 1, cz), coarse(cx, cz + 1),
                                        coarse(cx + 1, cz + 1), x * scale - cx, z * scale - cz);
        out(x, z) += static_cast<Height>(slope.height);
    });
}

/// Adds a level that shares no samples with `out`, one of whose cells spans `ratio` of the source's.
void add_unaligned(const TileLevel& source, DVec2 ratio, Block<Height> out) {
    for_each(out.rect, [&](int x, int z) {
        out(x, z) +=
            static_cast<Height>(std::floor(source.offset_at({x * ratio.x, z * ratio.z}).height + 0.5));
    });
}

DVec2 span_ratio(const Grid& grid, int level, int source) {
    return {grid.span(level).x / grid.span(source).x, grid.span(level).z / grid.span(source).z};
}

} // namespace

HeightField::HeightField(const GroundDef& def, double datum, std::vector<Strata> soil_strata, bool use_scalar)
    : grid(def, datum), scalar(use_scalar), map(def, grid), strata(std::move(soil_strata)),
      bounds(grid.extent(map_level)) {
    refit_bounds(bounds.nodes(0), true);
}

HeightField::HeightField(const Grid& lattices, std::vector<Strata> soil_strata, bool use_scalar)
    : grid(lattices), scalar(use_scalar), map({.columns = 2, .rows = 2}, grid),
      strata(std::move(soil_strata)), bounds({0, 0, 2, 2}), has_map(false) {}

Probe HeightField::probe(DVec2 fine) const {
    const Area all = grid.area_of(grid.extent(map_level), map_level);
    fine = {std::clamp(fine.x, 0.0, all.max.x), std::clamp(fine.z, 0.0, all.max.z)};

    Probe probe{map.height_at(fine)};
    probe.map = probe.surface.height;
    for (int level = level_count - 1; level >= 0; --level) {
        probe.rest = probe.surface.height;
        if (levels[level].empty())
            continue;
        const double scale = 1.0 / (1 << level);
        const Slope offset = levels[level].offset_at(fine * scale);
        probe.surface.height += offset.height;
        probe.surface.per_column += offset.per_column * scale;
        probe.surface.per_row += offset.per_row * scale;
    }
    return probe;
}

Height HeightField::floor(DVec2 fine, const Probe& at) const {
    const Strata& layers = strata[map.soil_at(fine)];
    return layers.floor(static_cast<Height>(at.map), static_cast<Height>(at.rest),
                        map.has_floor_depths() ? map.floor_depth_at(fine) : layers.depth);
}

MaterialId HeightField::material(DVec2 fine, const Probe& at) const {
    const int soil = map.soil_at(fine);
    return Ground::material_id(
        soil, strata[soil].exposed_layer(static_cast<Height>(at.surface.height) - floor(fine, at)));
}

Surface HeightField::surface(DVec2 fine, const Probe& at) const {
    const int soil = map.soil_at(fine);
    const Height bottom = floor(fine, at);
    const double moved = map_change.empty() ? 0 : map_change.offset_at(grid.fine_to_map(fine)).height;
    const DVec2 offset = grid.from_fine(fine);
    return {.position = grid.origin() + DVec3{offset.x, to_metres(at.surface.height), offset.z},
            .normal = grid.normal(at.surface),
            .material = Ground::material_id(
                soil, strata[soil].exposed_layer(static_cast<Height>(at.surface.height) - bottom)),
            .change = static_cast<float>(to_metres(at.surface.height - at.map + moved)),
            .floor = grid.origin().y + to_metres(bottom)};
}

void HeightField::add_levels(int first, int level, Block<Height> out) const {
    const Rect inside = out.rect & grid.extent(level);
    if (inside.empty())
        return;
    const Block<Height> part = out.part(inside);
    for (int source = first; source < level_count; ++source) {
        if (levels[source].empty())
            continue;
        if (level == map_level)
            add_unaligned(levels[source], span_ratio(grid, level, source), part);
        else if (source <= level)
            add_finer(levels[source], level - source, part);
        else
            add_coarser(levels[source], source - level, part);
    }
}

void HeightField::sample_surface(int level, Block<Height> out) const {
    for_each_tile_part(out.rect, [&](int tile_x, int tile_z, Rect part) {
        const Tile* tile = level == 0 ? levels[0].find(tile_x, tile_z) : nullptr;
        if (tile && tile->hot) {
            for (int z = part.z0; z < part.z1; ++z)
                std::copy_n(&tile->hot->height[index_in_tile(part.x0, z)], part.columns(), &out(part.x0, z));
            return;
        }
        map.sample_heights(level, out.part(part));
        add_levels(0, level, out.part(part));
    });
}

void HeightField::sample_change(int level, Block<Height> out) const {
    out.fill(0);
    for_each_tile_part(out.rect & grid.extent(level), [&](int, int, Rect part) {
        add_levels(0, level, out.part(part));
        if (map_change.has_tiles(grid.samples_around(grid.area_of(part, level), map_level)))
            add_unaligned(map_change, span_ratio(grid, level, map_level), out.part(part));
    });
}

void HeightField::sample_column(int level, Block<Height> rest, Block<Height> floor,
                                Block<std::uint8_t> soils) const {
    const Rect rect = rest.rect;
    TileHeights storage;
    const Block<Height> bare(storage.data(), rect);
    map.sample_heights(level, bare);
    map.sample_soils(level, soils);
    for (int z = rect.z0; z < rect.z1; ++z)
        std::copy_n(&bare(rect.x0, z), rect.columns(), &rest(rect.x0, z));
    add_levels(1, level, rest);

    const bool depths_given = map.has_floor_depths();
    if (depths_given)
        map.sample_floor_depths(level, floor);
    const int count = rect.columns();
    for (int z = rect.z0; z < rect.z1; ++z) {
        const std::uint8_t* soil = &soils(rect.x0, z);
        const Height* map_line = &bare(rect.x0, z);
        const Height* rest_line = &rest(rect.x0, z);
        Height* floor_line = &floor(rect.x0, z);
        // A row is nearly always one run of one soil, and the loop over a run vectorises.
        const bool uniform = std::equal(soil + 1, soil + count, soil);
        for (int start = 0, end = 0; start < count; start = end) {
            end = uniform ? count : start + 1;
            const Strata& layers = strata[soil[start] == no_soil ? 0 : soil[start]];
            for (int i = start; i < end; ++i)
                floor_line[i] =
                    layers.floor(map_line[i], rest_line[i], depths_given ? floor_line[i] : layers.depth);
        }
    }
}

int HeightField::finest_level(const Area& area) const {
    for (int level = 0; level < level_count; ++level)
        if (!levels[level].empty() && levels[level].has_tiles(grid.samples_around(area, level)))
            return level;
    return map_level;
}

void HeightField::refit_bounds(Rect leaves, bool shrink) {
    for_each(leaves, [&](int leaf_x, int leaf_z) {
        const Rect cells = Rect::of_block(leaf_x, leaf_z, HeightBounds::leaf_shift);
        const Rect samples = Rect{cells.x0, cells.z0, cells.x1 + 1, cells.z1 + 1} & grid.extent(map_level);
        HeightBounds::Leaf leaf = shrink ? HeightBounds::Leaf{} : bounds.leaf(leaf_x, leaf_z);
        for_each(samples, [&](int x, int z) { leaf.map.include({map.height(x, z), map.height(x, z)}); });

        // Whoever writes to level 0 grows its range, so that only shrinking has to read its many samples.
        HeightRange coarse{0, 0};
        for (int level = shrink ? 0 : 1; level < level_count; ++level) {
            if (levels[level].empty())
                continue;
            const HeightRange range =
                levels[level].range(grid.samples_around(grid.area_of(samples, map_level), level));
            if (level == 0)
                leaf.fine = range;
            else
                coarse = coarse + range;
        }
        leaf.coarse.include(coarse);
        bounds.set_leaf(leaf_x, leaf_z, leaf);
    });
    bounds.refit(leaves);
}

void HeightField::drop_map() {
    update_pages(*this);
    has_map = false;
    map = BaseMap({.columns = 2, .rows = 2}, grid);
    bounds = HeightBounds({0, 0, 2, 2});
    hot_tiles.release_spares();
}

void HeightField::take_map(HeightField& untouched) {
    map = std::move(untouched.map);
    bounds = std::move(untouched.bounds);
    has_map = true;
    restore_bounds(*this);
}

std::size_t HeightField::bytes() const {
    std::size_t sum = hot_tiles.bytes() + map_change.bytes();
    for (int level = 0; level < level_count; ++level)
        sum += levels[level].bytes() + loose[level].bytes();
    return sum;
}

std::uint64_t HeightField::hash() const {
    Hasher hasher;
    hasher.add(map.hash());
    for (const TileLevel& level : levels)
        hasher.add(level.hash());
    return hasher.value();
}

} // namespace scree
