#include "ground/field_image.h"

#include "ground/height_field.h"

namespace scree {

FieldShape FieldShape::of(const Grid& grid) {
    const Rect map = grid.extent(map_level);
    const Rect fine = grid.extent(0);
    return {map.x1, map.z1, fine.x1, fine.z1, grid.span(map_level), grid.soil_cell()};
}

FieldImage image_of(HeightField& field) {
    update_pages(field);
    FieldBooks books{field.ledger, field.hot_tiles.uses(), field.hot_tiles.cooled, field.changes.pending(),
                     field.levels[0].clock};
    std::vector<TileId>& tiles = books.unpublished.tiles;
    std::ranges::sort(tiles);
    tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
    books.spares = static_cast<std::uint8_t>(books.clock == 0 ? 0 : field.hot_tiles.spares());
    books.map_hash = field.map.hash();
    return {FieldShape::of(field.grid), std::move(books), field.pages};
}

void restore_strata_of(HeightField& field, std::vector<Strata> strata) {
    field.strata = std::move(strata);
    field.hot_tiles.refresh(field.grid.extent(0));
}

} // namespace scree
