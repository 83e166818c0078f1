// A tile's offsets in few bytes, without loss. docs/snapshots.md has the format.
#pragma once

#include "core/archive.h"
#include "ground/packed_tile.h"

namespace scree {

/// The tiles beside one that come before it, and that a reader therefore has. Null stands for zeros.
struct TileNeighbors {
    const PackedTile* left = nullptr;
    std::array<const PackedTile*, 3> above{}; ///< From left to right.
};

void write_tile(ByteWriter& out, const TileHeights& offsets, const TileNeighbors& neighbors = {});
void read_tile(ByteReader& in, TileHeights& offsets, const TileNeighbors& neighbors = {});

} // namespace scree
