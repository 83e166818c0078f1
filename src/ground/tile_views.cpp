// Tiles as a host's renderer wants them: a list and a mask. Their meshes are in surface_mesh.cpp.
#include <scree/ground.h>

#include "ground/height_field.h"
#include "ground/region.h"

namespace scree {
namespace {

Rect samples_of(TileId tile) {
    const Rect own = Rect::of_block(tile.x, tile.z, tile_shift);
    return {own.x0, own.z0, own.x1 + 1, own.z1 + 1};
}

bool on_map(const HeightField& field, TileId tile) {
    return tile.level >= 0 && tile.level <= max_tile_level &&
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
