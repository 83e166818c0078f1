// One level of deformation: an endless lattice of offsets, zero wherever there is no tile.
#pragma once

#include "core/hash.h"
#include "ground/tile.h"

#include <unordered_map>

namespace scree {

class TileLevel {
public:
    TileLevel() = default;
    TileLevel(const TileLevel&) = delete;
    TileLevel& operator=(const TileLevel&) = delete;

    bool empty() const { return tiles_.empty(); }
    const Tile* find(int tile_x, int tile_z) const {
        const auto found = tiles_.find(pack_pair(tile_x, tile_z));
        return found == tiles_.end() ? nullptr : &found->second;
    }
    Height offset(int x, int z) const {
        const Tile* tile = find(x >> tile_shift, z >> tile_shift);
        return tile ? tile->offset(x, z) : 0;
    }
    /// Between samples, in this level's coordinates.
    Slope offset_at(DVec2 point) const;

    /// Visits the tiles that hold any of `samples`, in no fixed order, at a cost that follows the smaller of
    /// the rectangle and the level.
    template <class Visit>
    void for_each_tile(Rect samples, const Visit& visit) const {
        const Rect wanted = samples.blocks(tile_shift);
        if (wanted.size() <= static_cast<std::int64_t>(tiles_.size())) {
            for_each(wanted, [&](int x, int z) {
                if (const Tile* tile = find(x, z))
                    visit(*tile);
            });
            return;
        }
        for (const auto& [key, tile] : tiles_)
            if (wanted.contains(tile.x, tile.z))
                visit(tile);
    }
    /// The same tiles, row after row, for work whose order matters.
    std::vector<Tile*> sorted_tiles(Rect samples);
    void list_tiles(Rect samples, std::vector<Tile*>& sorted);
    bool has_tiles(Rect samples) const;
    bool has_offsets(Rect samples) const;
    /// Always includes zero.
    HeightRange range(Rect samples) const;
    /// The smallest rectangle that holds every offset but zeros.
    Rect occupied() const;
    /// Adds the offsets of `out`'s samples to it.
    void add_to(Block<Height> out) const;

    Tile& find_or_add(int tile_x, int tile_z);
    /// Sets a cold tile's offsets, and removes the tile if they are all zero.
    void store(Tile& tile, const TileHeights& offsets);
    /// Sets each offset in `part` of a tile, hot or cold, to `changed(x, z, offset)`. The tile may go.
    template <class Changed>
    void update(Tile& tile, Rect part, const Changed& changed) {
        TileHeights offsets;
        tile.read_offsets(offsets);
        for_each(part, [&](int x, int z) {
            const int i = index_in_tile(x, z);
            offsets[i] = changed(x, z, offsets[i]);
            if (tile.hot)
                tile.hot->height[i] = tile.hot->rest[i] + offsets[i];
        });
        if (!tile.hot)
            store(tile, offsets);
    }
    /// Takes a tile out of the order of cold ones, or puts it back as the newest.
    void unqueue(Tile& tile) { cold_.remove(tile); }
    void enqueue(Tile& tile) { cold_.push(tile); }
    Tile* oldest_cold() const { return cold_.oldest(); }

    /// Without the hot tiles' arrays.
    std::size_t bytes() const { return tiles_.size() * bytes_per_tile + packed_bytes_; }
    std::uint64_t hash() const;

private:
    /// A tile, its node and bucket, and the heap's own overhead. A fixed figure, since it decides when a
    /// memory cap fades ruts, which must not differ between platforms.
    static constexpr std::size_t bytes_per_tile = 112;

    std::unordered_map<std::uint64_t, Tile> tiles_;
    TileQueue cold_;
    std::size_t packed_bytes_ = 0;
};

} // namespace scree
