// Tiles as a host's renderer wants them: a list, meshes and a mask.
#include <scree/ground.h>

#include "ground/height_field.h"
#include "ground/region.h"

namespace scree {
namespace {

constexpr int side = tile_cells + 1;

Rect samples_of(TileId tile) {
    const Rect own = Rect::of_block(tile.x, tile.z, tile_shift);
    return {own.x0, own.z0, own.x1 + 1, own.z1 + 1};
}

bool on_map(const HeightField& field, TileId tile) {
    return tile.level >= 0 && tile.level <= max_level &&
           field.grid.extent(tile.level).blocks(tile_shift).contains(tile.x, tile.z);
}

} // namespace

bool Ground::has_tile(TileId tile) const {
    return on_map(*field_, tile) && field_->levels[tile.level].has_offsets(samples_of(tile));
}

std::vector<TileId> Ground::tiles() const {
    std::vector<TileId> tiles;
    for (int level = 0; level < field_->level_count; ++level) {
        // A stored tile's first row and column also shape the tiles before it.
        field_->levels[level].for_each_tile(field_->grid.extent(level), [&](const Tile& tile) {
            for_each({tile.x - 1, tile.z - 1, tile.x + 1, tile.z + 1},
                     [&](int x, int z) { tiles.push_back({level, x, z}); });
        });
    }
    std::ranges::sort(tiles);
    tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
    std::erase_if(tiles, [&](TileId tile) { return !has_tile(tile); });
    return tiles;
}

Result<> Ground::tile_mesh(TileId tile, Mesh& mesh) const {
    if (!on_map(*field_, tile))
        return fail(ErrorCode::not_found, "tile ({}, {}) of level {} is not on the map", tile.x, tile.z,
                    tile.level);
    const Grid& grid = field_->grid;
    const Rect samples = samples_of(tile);
    const double span = grid.span(tile.level).x;
    std::array<Height, (side + 2) * (side + 2)> storage;
    const Block<Height> height(storage.data(), samples.grown(1));
    field_->sample_surface(tile.level, height);

    const DVec2 corner = grid.from_fine(DVec2{1.0 * samples.x0, 1.0 * samples.z0} * span);
    const Height first = height(samples.x0, samples.z0);
    mesh.origin = grid.origin() + DVec3{corner.x, to_metres(first), corner.z};
    mesh.vertices.clear();
    for_each(samples, [&](int x, int z) {
        const DVec2 local{1.0 * (x - samples.x0), 1.0 * (z - samples.z0)};
        const DVec2 offset = grid.from_fine(local * span);
        const Slope slope{0, (height(x + 1, z) - height(x - 1, z)) / (2 * span),
                          (height(x, z + 1) - height(x, z - 1)) / (2 * span)};
        mesh.vertices.push_back({to_float({offset.x, to_metres(height(x, z) - first), offset.z}),
                                 grid.normal(slope), static_cast<float>(local.x / tile_cells),
                                 static_cast<float>(local.z / tile_cells)});
    });

    mesh.indices.clear();
    for_each(Rect::of_block(tile.x, tile.z, tile_shift), [&](int x, int z) {
        const DVec2 middle = DVec2{x + 0.5, z + 0.5} * span;
        if (!grid.on_map(middle) || field_->map.hole_at(middle))
            return;
        const auto i = static_cast<std::uint32_t>((z - samples.z0) * side + x - samples.x0);
        mesh.indices.insert(mesh.indices.end(), {i, i + side, i + 1, i + 1, i + side, i + side + 1});
    });
    return {};
}

Result<> Ground::read_mask(const Region& tiles, std::span<std::uint8_t> out) const {
    const auto rect = checked_rect(tiles, out.size());
    SCREE_TRY(rect);
    if (tiles.level == map_level)
        return fail(ErrorCode::invalid_value, "a mask is counted in tiles, and the map's own level has none");
    const Block<std::uint8_t> mask(out.data(), *rect);
    for_each(*rect, [&](int x, int z) {
        mask(x, z) = 0;
        for (int level = tiles.level; level < field_->level_count && mask(x, z) == 0; ++level)
            if (has_tile({level, x >> (level - tiles.level), z >> (level - tiles.level)}))
                mask(x, z) = static_cast<std::uint8_t>(level + 1);
    });
    return {};
}

} // namespace scree
