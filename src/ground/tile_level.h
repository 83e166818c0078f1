// One level of deformation: an endless lattice of offsets, zero wherever there is no tile.
#pragma once

#include "core/function_ref.h"
#include "core/hash.h"
#include "ground/tile.h"
#include "ground/tile_journal.h"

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
        if (tile.hot)
            note(tile);
        else
            store(tile, offsets);
    }
    /// Takes a tile out of the order of cold ones, or puts it back as the newest.
    void unqueue(Tile& tile);
    void enqueue(Tile& tile);
    Tile* oldest_cold() const { return cold_.oldest(); }

    /// Whoever changes a tile by other means says so.
    void note(Tile& tile) {
        if (journaling_ && !tile.noted)
            add_to_journal(tile);
    }
    /// Visits the place of each tile that has come, changed or gone since the last call, with the tile or
    /// null. If that is not known it visits every tile, and returns false.
    bool take_changes(FunctionRef<void(int x, int z, const Tile*)> visit);

    /// A tile as a snapshot had it.
    struct Former {
        int x, z;
        bool sculpted;
        std::uint64_t cold_since;
        const PackedTile* packed; ///< Null if there was none.
    };
    /// Puts tiles back, each at most once. Those that are hot stay so.
    void put_back(std::span<const Former> tiles);

    /// The cold tiles are kept in order only while this is above 0, as it is under a memory cap.
    std::uint64_t clock = 0;

    /// Without the hot tiles' arrays.
    std::size_t bytes() const { return tiles_.size() * bytes_per_tile + packed_bytes_; }
    /// The sum of its tiles' hashes.
    std::uint64_t hash() const;
    static std::uint64_t hash(int tile_x, int tile_z, const TileHeights& offsets);

private:
    /// A tile, its node and bucket, and the heap's own overhead. A fixed figure, since it decides when a
    /// memory cap fades ruts, which must not differ between platforms.
    static constexpr std::size_t bytes_per_tile = 144;

    void add_to_journal(Tile& tile);
    /// Links a tile into the cold ones, no later than just after `start`.
    void file(Tile& tile, Tile* start);

    std::unordered_map<std::uint64_t, Tile> tiles_;
    TileQueue cold_;
    std::size_t packed_bytes_ = 0; // Of the cold tiles.
    TileJournal journal_;
    bool journaling_ = false;
};

} // namespace scree
