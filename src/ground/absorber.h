// Folds fine marks into a coarser level where that level is being reworked. Levels add up, so without this a
// rut would ride down into a crater, or up onto a heap. No volume is lost: the coarse level gains it.
#pragma once

#include "ground/height_field.h"

namespace scree {

class Absorber {
public:
    /// Moves each offset of every level finer than `level` toward zero by at most `amounts`, which are in
    /// `Height`s on the samples of `level`, and fall to nothing beyond them. True if any moved.
    bool run(HeightField& field, int level, Block<const float> amounts);

private:
    bool fold(HeightField& field, int finer, int level, Block<const float> amounts);
    void credit(HeightField& field, int level, Block<const std::int64_t> gains, int shift);

    std::vector<Tile*> tiles_;
    std::vector<std::int64_t> gains_;
    std::vector<Height> rises_;
};

/// Adds `rises` to a level's offsets, and returns the rectangle of those that are not zero.
Rect raise_offsets(TileLevel& tiles, Block<const Height> rises);

} // namespace scree
