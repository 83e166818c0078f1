// The public queries that only look things up. The casts and the views for renderers have their own files.
#include <scree/ground.h>

#include "ground/atlas.h"
#include "ground/cave_view.h"
#include "ground/outer_surface.h"
#include "ground/region.h"

namespace scree {
namespace {

/// Fills `out` a tile at a time with `datum` + the heights that `sample(block)` gives.
template <class Sample>
Result<> read_metres(const Region& region, std::span<float> out, double datum, const Sample& sample) {
    const auto rect = checked_rect(region, out.size());
    SCREE_TRY(rect);
    const Block<float> metres(out.data(), *rect);
    for_each_tile_part(*rect, [&](int, int, Rect part) {
        TileHeights storage;
        const Block<Height> heights(storage.data(), part);
        sample(heights);
        for_each(part,
                 [&](int x, int z) { metres(x, z) = static_cast<float>(to_metres(heights(x, z)) + datum); });
    });
    return {};
}

/// Down is not quite the chart's own, so the point comes down to the ground in a few moves.
std::optional<Surface> surface_on(const Atlas& atlas, DVec3 point) {
    const std::optional<Chart> chart = atlas.chart_at(point);
    if (!chart)
        return std::nullopt;
    const DVec3 up = rotate(inverse(chart->frame.rotation), normalized(point));
    DVec3 local = to_local(chart->frame, point);
    if (std::abs(local.y) > 100)
        local = to_local(chart->frame, normalized(point) * length(chart->frame.position));
    std::optional<Surface> surface = outer_surface_at(chart->ground, local);
    for (int move = 0; surface && move < 6; ++move) {
        const DVec3 step = up * ((surface->position.y - local.y) / up.y);
        if (length(horizontal(step)) < 1e-4)
            break;
        local = local + step;
        surface = outer_surface_at(chart->ground, local);
    }
    return surface ? std::optional(from_chart(chart->frame, *surface)) : std::nullopt;
}

/// The caves count toward a world's ground, and not toward each of its charts.
const Caves* own_caves(const HeightField& field) {
    return field.frame.position == DVec3{} ? field.caves : nullptr;
}

int nearest_level(int level) {
    return std::clamp(level, map_level, max_tile_level);
}

} // namespace

DVec3 Ground::up(DVec3 point) const {
    return atlas_ != nullptr && length(point) > 0 ? normalized(point) : DVec3{0, 1, 0};
}

std::optional<Chart> Ground::chart_at(DVec3 point) const {
    return atlas_ ? atlas_->chart_at(point) : Chart{*this};
}

std::optional<Surface> outer_surface_at(const Ground& ground, DVec3 point) {
    if (atlas_of(ground))
        return surface_on(*atlas_of(ground), point);
    const HeightField& field = field_of(ground);
    const DVec2 fine = field.grid.to_fine(horizontal(point - field.grid.origin()));
    if (!field.grid.on_map(fine) || field.map.hole_at(fine))
        return std::nullopt;
    Surface surface = field.surface(fine);
    surface.position = {point.x, surface.position.y, point.z};
    return surface;
}

const Material& Ground::material(MaterialId id) const {
    static const Material none{.name = "none", .softness = 0};
    const std::size_t soil = id / max_layers;
    const int layer = id % max_layers;
    if (soil >= field_->strata.size() || layer >= field_->strata[soil].count)
        return none;
    return field_->strata[soil].materials[layer];
}

Box Ground::bounds() const {
    if (atlas_)
        return atlas_->bounds();
    const Grid& grid = field_->grid;
    const HeightBounds& bounds = field_->bounds;
    Box box = grid.world_box(grid.area_of(grid.extent(map_level), map_level),
                             bounds.node(bounds.root_depth(), 0, 0));
    if (const Caves* caves = own_caves(*field_); caves != nullptr && !caves->empty())
        box.min.y = std::min(box.min.y, caves->bounds().min.y);
    return box;
}

Lattice Ground::lattice(int level) const {
    return field_->grid.lattice(nearest_level(level));
}

Region Ground::extent(int level) const {
    return to_region(field_->grid.extent(nearest_level(level)), nearest_level(level));
}

Region Ground::region_of(const Box& box, int level) const {
    const Grid& grid = field_->grid;
    return to_region(grid.samples_around(grid.area_of(box), nearest_level(level)), nearest_level(level));
}

Result<> Ground::read_heights(const Region& region, std::span<float> out) const {
    return read_metres(region, out, field_->grid.datum(),
                       [&](Block<Height> block) { field_->sample_surface(region.level, block); });
}

Result<> Ground::read_map_heights(const Region& region, std::span<float> out) const {
    return read_metres(region, out, field_->grid.datum(),
                       [&](Block<Height> block) { field_->map.sample_heights(region.level, block); });
}

Result<> Ground::read_change(const Region& region, std::span<float> out) const {
    return read_metres(region, out, 0,
                       [&](Block<Height> block) { field_->sample_change(region.level, block); });
}

Result<> Ground::read_materials(const Region& region, std::span<MaterialId> out) const {
    const auto rect = checked_rect(region, out.size());
    SCREE_TRY(rect);
    const Block<MaterialId> materials(out.data(), *rect);
    for_each_tile_part(*rect, [&](int, int, Rect part) {
        HotTile storage;
        const Block<Height> height(storage.height.data(), part);
        const Block<Height> floor(storage.floor.data(), part);
        const Block<std::uint8_t> soils(storage.soil.data(), part);
        field_->sample_surface(region.level, height);
        field_->sample_column(region.level, {storage.rest.data(), part}, floor, soils);
        for_each(part, [&](int x, int z) {
            const std::uint8_t soil = soils(x, z);
            materials(x, z) =
                soil == no_soil
                    ? no_material
                    : material_id(soil, field_->strata[soil].exposed_layer(height(x, z) - floor(x, z)));
        });
    });
    return {};
}

SoilVolumes Ground::volumes() const {
    const Caves* caves = own_caves(*field_);
    SoilVolumes sum = caves != nullptr ? caves->volumes() : SoilVolumes{};
    const auto include = [&](const HeightField& field) {
        const SoilVolumes more = field.ledger.volumes(field.grid);
        sum = {sum.removed + more.removed, sum.added + more.added, sum.heaped + more.heaped,
               sum.compacted + more.compacted, sum.carried + more.carried};
    };
    if (!atlas_)
        include(*field_);
    else
        for (const Ground& chart : atlas_->changed_charts())
            include(field_of(chart));
    return sum;
}

std::size_t Ground::bytes() const {
    const Caves* caves = own_caves(*field_);
    std::size_t sum = caves != nullptr ? caves->bytes() : 0;
    if (!atlas_)
        return sum + field_->bytes();
    for (const Ground& chart : atlas_->changed_charts())
        sum += chart.bytes();
    return sum;
}

Region Ground::changed_region() const {
    const Grid& grid = field_->grid;
    Rect changed = field_->levels[0].occupied();
    const auto include = [&](const TileLevel& tiles, int level) {
        if (tiles.empty())
            return;
        // A coarse sample lifts everything up to its neighbours, but not those themselves.
        const Area reach = grid.area_of(tiles.occupied().grown(1), level);
        const DVec2 inset{0.01, 0.01};
        changed = changed | grid.samples_within({reach.min + inset, reach.max - inset}, 0);
    };
    include(field_->map_change, map_level);
    for (int level = 1; level < field_->level_count; ++level)
        include(field_->levels[level], level);
    return to_region(changed, 0);
}

double Ground::deepest_cut() const {
    if (atlas_) {
        double deepest = 0;
        for (const Ground& chart : atlas_->changed_charts())
            deepest = std::max(deepest, chart.deepest_cut());
        return deepest;
    }
    Height lowest = 0;
    for (int level = map_level; level < field_->level_count; ++level) {
        const TileLevel& tiles = level == map_level ? field_->map_change : field_->levels[level];
        tiles.for_each_tile(field_->grid.extent(level), [&](const Tile& tile) {
            TileHeights change;
            field_->sample_change(level, {change.data(), tile.samples()});
            lowest = std::min(lowest, std::ranges::min(change));
        });
    }
    return to_metres(-lowest);
}

} // namespace scree
