// A tile's offsets in few bytes, without loss. docs/snapshots.md has the format.
#pragma once

#include "core/archive.h"
#include "ground/packed_tile.h"

namespace scree {

void write_tile(ByteWriter& out, const TileHeights& offsets);
void read_tile(ByteReader& in, TileHeights& offsets);

} // namespace scree
