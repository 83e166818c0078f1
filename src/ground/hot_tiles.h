// The tiles of level 0 that are unpacked for kernels to work on. Being hot is a cache: all that it
// decides is when berms slump, which is as their tile goes cold.
#pragma once

#include "core/function_ref.h"
#include "ground/tile.h"
#include "ground/tile_journal.h"

#include <vector>

namespace scree {

class HeightField;

class HotTiles {
public:
    explicit HotTiles(HeightField& field) : field_(field) {}

    /// Makes the tiles of `samples` hot for `user`, a number of the caller's. Calls `shared` with the
    /// previous user of each tile that has had one in this step.
    void warm(Rect samples, int user, FunctionRef<void(int)> shared);
    /// Packs the hot tiles of `samples`, as must be done before anything beneath them changes.
    void cool(Rect samples);
    /// The other way to change what lies beneath hot tiles: call this afterward, and they stay hot.
    void refresh(Rect samples);
    /// Packs the tile that has gone unused longest, if there is one that this step has not used.
    bool cool_oldest();
    /// Packs the tiles that have gone unused for a while.
    void begin_step();
    bool empty() const { return count_ == 0; }
    void release_spares() { spares_.clear(); }

    /// A tile that has gone cold with berms on it.
    struct Cooled {
        int x, z;
        std::uint64_t soils_present;
        Height steepest; ///< The largest step in a berm from one column or row to the next.
    };
    std::vector<Cooled> cooled; ///< For whoever lets berms slump to read and clear.

    std::size_t bytes() const { return (count_ + spares_.size()) * sizeof(HotTile); }

    /// A hot tile, as a snapshot has it.
    struct Use {
        int z, x;
        std::uint8_t idle_steps;
        bool sculpted;
    };
    /// Row after row, as are those that the next two take.
    std::vector<Use> uses() const;
    /// Makes all other tiles cold, and returns them. Their offsets are lost, and must be put back.
    std::vector<TileJournal::Entry> drop_all_but(std::span<const Use> uses);
    /// Makes these hot, when no others are.
    void resume(std::span<const Use> uses);
    std::size_t spares() const { return spares_.size(); }
    void set_spares(std::size_t count);

    /// Long enough for the last axle of a slow vehicle to follow the first.
    static constexpr std::uint64_t steps_until_cold = 120;
    static constexpr std::size_t max_spares = 8;

private:
    void heat(Tile& tile);
    void release(Tile& tile);
    void cool(Tile& tile);
    /// Row after row, so that the order in which they were used within a step does not matter.
    void cool_batch();

    HeightField& field_;
    TileQueue queue_;
    std::vector<std::unique_ptr<HotTile>> spares_;
    std::vector<Tile*> batch_;
    std::size_t count_ = 0;
    std::uint64_t step_ = 0;
};

} // namespace scree
