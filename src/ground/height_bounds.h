// A quadtree of height ranges over the map's cells, which lets rays and bodies skip most of the ground.
#pragma once

#include "ground/height.h"
#include "ground/rect.h"
#include "ground/tile_journal.h"

#include <vector>

namespace scree {

class HeightBounds {
public:
    /// A leaf spans 2^leaf_shift cells each way.
    static constexpr int leaf_shift = 2;
    /// A tile of the map spans 2^leaves_shift leaves each way.
    static constexpr int leaves_shift = tile_shift - leaf_shift;

    /// What each part of the surface can add to it over one leaf.
    struct Leaf {
        HeightRange map{};
        HeightRange coarse{0, 0}; ///< Levels 1 and up.
        HeightRange fine{0, 0};   ///< Level 0.

        HeightRange offsets() const { return coarse + fine; }
        bool deformed() const { return offsets() != HeightRange{0, 0}; }

        friend bool operator==(const Leaf&, const Leaf&) = default;
    };

    explicit HeightBounds(Rect map_samples);

    /// The leaves that hold the cells between some of the map's samples.
    Rect leaves_of(Rect map_samples) const;
    const Leaf& leaf(int x, int z) const { return leaves_[index(0, x, z)]; }
    /// Over a rectangle of leaves.
    HeightRange range(Rect leaves) const;

    /// The leaves are depth 0, and the root is the only node at `root_depth`.
    int root_depth() const { return static_cast<int>(layers_.size()) - 1; }
    Rect nodes(int depth) const { return layers_[depth].extent; }
    HeightRange node(int depth, int x, int z) const { return layers_[depth].ranges[index(depth, x, z)]; }

    /// Follow a batch of these with `refit`.
    void set_leaf(int x, int z, const Leaf& leaf);
    /// Brings the nodes over a rectangle of leaves up to date.
    void refit(Rect leaves);
    /// Makes room for offsets of level 0. Cheap when there is room already, as there usually is.
    void grow_fine(Rect leaves, HeightRange offsets);

    /// The tiles of the map whose leaves have changed. They only grow, so they depend on the past, and since
    /// they decide what a change disturbs, a snapshot must keep them.
    TileJournal journal;

private:
    struct Layer {
        Rect extent;
        std::vector<HeightRange> ranges;
    };
    std::size_t index(int depth, int x, int z) const {
        return static_cast<std::size_t>(z) * layers_[depth].extent.x1 + x;
    }

    std::vector<Layer> layers_;
    std::vector<Leaf> leaves_;
};

} // namespace scree
