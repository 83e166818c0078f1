#pragma once

#include "ground/packed_tile.h"

#include <memory>
#include <tuple>

namespace scree {

/// A tile of level 0 that wheels are working on, with everything a kernel needs laid out for it.
struct HotTile {
    alignas(32) TileHeights height; ///< The whole surface.
    alignas(32) TileHeights rest;   ///< The surface without this level.
    alignas(32) TileHeights floor;
    std::array<std::uint8_t, tile_samples> soil;
    std::uint64_t soils_present; ///< A bit for each.
    std::uint64_t last_used;     ///< The step.
    int last_user;               ///< Within that step: see `HotTiles::warm`.
};

/// What one level adds to the surface over `tile_cells` x `tile_cells` samples.
struct Tile {
    Height offset(int sample_x, int sample_z) const {
        if (!hot)
            return packed.at(sample_x, sample_z);
        const int i = index_in_tile(sample_x, sample_z);
        return hot->height[i] - hot->rest[i];
    }
    void read_offsets(TileHeights& offsets) const {
        if (!hot) {
            packed.unpack(offsets);
            return;
        }
        for (int i = 0; i < tile_samples; ++i)
            offsets[i] = hot->height[i] - hot->rest[i];
    }
    Rect samples() const { return Rect::of_block(x, z, tile_shift); }

    int x = 0, z = 0;
    bool sculpted = false;        ///< The host has set heights here, so what stands up is not a loose berm.
    bool noted = false;           ///< It is in its level's journal.
    std::uint64_t cold_since = 0; ///< By its level's clock.
    PackedTile packed;            ///< Stale while the tile is hot.
    std::unique_ptr<HotTile> hot;
    Tile* older = nullptr;
    Tile* newer = nullptr;
};

/// An order that follows from what the tiles are, and not from how they came to be so.
inline bool is_older(const Tile* a, const Tile* b) {
    return std::tie(a->cold_since, a->z, a->x) < std::tie(b->cold_since, b->z, b->x);
}

/// Tiles in the order of their last use, linked through the tiles themselves.
class TileQueue {
public:
    Tile* oldest() const { return oldest_; }
    Tile* newest() const { return newest_; }

    void push(Tile& tile) { insert(tile, newest_); }
    /// With no tile before it, it is the oldest.
    void insert(Tile& tile, Tile* before) {
        Tile*& next = before ? before->newer : oldest_;
        tile.older = before;
        tile.newer = next;
        (next ? next->older : newest_) = &tile;
        next = &tile;
    }
    void remove(Tile& tile) {
        (tile.older ? tile.older->newer : oldest_) = tile.newer;
        (tile.newer ? tile.newer->older : newest_) = tile.older;
    }

private:
    Tile* oldest_ = nullptr;
    Tile* newest_ = nullptr;
};

} // namespace scree
