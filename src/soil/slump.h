// Loose soil slides until it is no steeper than its angle of repose.
//
// A sample that stands too high over a neighbour gives it half the excess, as far as it has loose soil to
// give. Transfers are integers, so none is lost. Neighbours lie in up to 16 directions, each at its true
// distance, which keeps a cone round to a few percent on any lattice. Only what has been woken is looked at.
#pragma once

#include "soil/blade.h"

namespace scree {

class Slumper {
public:
    /// Has the next steps look at `samples`, and at what may slide onto them.
    void wake(const HeightField& field, int level, Rect samples);
    /// Also wakes the berms that have gone cold too steep. Soil does not pass through `walls`.
    void step(HeightField& field, std::span<const Soil> soils, std::span<const BladeWall> walls);

    bool awake() const { return !awake_.empty(); }
    /// Calls `visit(level, samples)`.
    template <class Visit>
    void for_each_awake(const Visit& visit) const {
        for (const Patch& patch : awake_)
            visit(patch.tile.level, patch.samples);
    }
    void reset();

    struct Patch {
        TileId tile;
        Rect samples; ///< Some of the tile's, on the map.
    };
    /// All that it keeps from one step to the next.
    struct Progress {
        std::vector<Patch> awake;
        TileId last_visited{map_level};
    };
    Progress progress() const { return {awake_, last_visited_}; }
    void resume(const Progress& progress) {
        awake_ = progress.awake;
        last_visited_ = progress.last_visited;
    }

private:
    /// A sample beside a blade.
    struct Post {
        int index;
        Height edge, top;
    };

    void wake_berms(HeightField& field);
    /// Moves this step's share of the patches to `batch_`, carrying on from where the last step stopped.
    void take_batch();
    void load(const HeightField& field, const Patch& patch);
    void place_wall(const Grid& grid, const BladeWall& wall);
    /// Moves soil `offset` places on in the plot, which is `distance` metres. True if any moved.
    bool slide(int offset, double distance);

    std::vector<Patch> awake_; // Sorted, with a tile at most once.
    std::vector<Patch> batch_;
    TileId last_visited_{map_level};
    std::array<float, Ground::max_soils> soil_slopes_{};

    Plot plot_;
    std::vector<Post> posts_;
    // One for each sample of the plot.
    std::vector<float> slopes_;
    std::vector<Height> open_; // All ones where soil may land.
    std::vector<Height> flows_;
    std::vector<std::int8_t> sides_; // 1 just ahead of a blade, and -1 just behind.
};

} // namespace scree
