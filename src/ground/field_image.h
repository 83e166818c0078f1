// All that has been done to a height field, as a value that shares what it can with the field.
#pragma once

#include "ground/change_log.h"
#include "ground/field_pages.h"
#include "ground/hot_tiles.h"
#include "ground/ledger.h"
#include "ground/strata.h"

namespace scree {

/// As much of a grid as it takes to check an image without the field.
struct FieldShape {
    static FieldShape of(const Grid& grid);

    /// The samples of a level that lie on the map, as `Grid::extent`.
    Rect extent(int level) const {
        if (level == map_level)
            return {0, 0, columns, rows};
        return {0, 0, ((fine_columns - 1) >> level) + 1, ((fine_rows - 1) >> level) + 1};
    }
    bool has_tile(TileId tile) const {
        return tile.level >= map_level && tile.level <= max_tile_level &&
               extent(tile.level).blocks(tile_shift).contains(tile.x, tile.z);
    }

    friend bool operator==(const FieldShape&, const FieldShape&) = default;

    int columns = 0, rows = 0, fine_columns = 0, fine_rows = 0;
    DVec2 map_span{};
    double soil_cell = 0;
};

/// What a field keeps that belongs to no one tile.
struct FieldBooks {
    Ledger ledger;
    std::vector<HotTiles::Use> hot;
    std::vector<HotTiles::Cooled> cooled;
    ChangeLog::Lists unpublished;
    std::uint64_t clock = 0;    ///< Of level 0. It runs only under a memory cap,
    std::uint8_t spares = 0;    ///< and only there do the spare hot tiles count.
    std::uint64_t map_hash = 0; ///< For `World::hash` without a world.
};

struct FieldImage {
    FieldShape shape;
    FieldBooks books;
    std::shared_ptr<const PageList> pages = std::make_shared<const PageList>();
};

/// Its cost follows what has changed since the last call, which changes nothing that the field does.
FieldImage image_of(HeightField& field);

/// Makes the field what the image is of, at a cost that follows what differs. It must have the same shape,
/// and have its map if the image has hot tiles. What a host must fetch again goes into `news`.
void restore(HeightField& field, const FieldImage& image, ChangeLog& news);

/// Unlike `replace_strata`, it leaves the tiles hot.
void restore_strata_of(HeightField& field, std::vector<Strata> strata);

} // namespace scree
