// The map's holes, heights and bounds, to and from tiles that are zero where nothing has changed.
//
// A tile of bounds stands for 8 x 8 leaves. Its first 8 rows hold four squares side by side: the low and the
// high of level 0, and of the coarser levels. The next 8 hold two: by how much the low and the high of the
// map differ from those of the map as it was made.
#pragma once

#include "ground/packed_tile.h"

namespace scree {

class HeightField;

PackedTile read_hole_tile(const HeightField& field, int tile_x, int tile_z);
void write_hole_tile(HeightField& field, int tile_x, int tile_z, const PackedTile& flips);

/// Moves the map's samples, from the offsets that `map_change` has for them to these.
void move_map_tile(HeightField& field, int tile_x, int tile_z, const PackedTile& offsets);

PackedTile read_bounds_tile(const HeightField& field, int tile_x, int tile_z);
void write_bounds_tile(HeightField& field, int tile_x, int tile_z, const PackedTile& tile);

} // namespace scree
