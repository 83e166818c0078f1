// A working copy of a block of any level, for edits, blades and slumping. Unlike a window it needs no hot
// tiles, and it knows which soil is loose.
#pragma once

#include "ground/absorber.h"

namespace scree {

/// No edit takes the ground further than this below or above the map, so no number of them can overflow.
inline constexpr double max_edit_metres = 500;

class Plot {
public:
    /// `samples` may reach off the map.
    void load(const HeightField& field, int on_level, Rect samples);
    /// Writes `height` and `loose` back and reports it, but leaves the ledger to the caller. Finer marks
    /// fade where the heights moved. Returns the samples that changed.
    Rect store(HeightField& field);
    /// Readies the samples for being cut down to `targets`: folds in the finer marks wherever the ground
    /// stands higher, and loads the result.
    void level_for_cut(HeightField& field, std::span<const Height> targets);

    int size() const { return static_cast<int>(rect.size()); }
    int index(int x, int z) const { return (z - rect.z0) * rect.columns() + x - rect.x0; }
    Height lowest(int i) const { return map[i] - to_height(max_edit_metres); }
    Height highest(int i) const { return map[i] + to_height(max_edit_metres); }
    /// Loose soil is the first to go, and what is laid on is loose.
    void raise(int i, Height by) {
        height[i] += by;
        loose[i] = std::max(loose[i] + by, 0);
    }

    int level = 0;
    Rect rect;
    // Row after row.
    std::vector<Height> height; ///< Without level 0, unless that is the plot's own.
    std::vector<Height> loose;  ///< On level 0, the berms. Negative there in a rut.
    std::vector<Height> map, floor;
    std::vector<std::uint8_t> soil; ///< `no_soil` marks a sample that must be left alone.

private:
    std::vector<Height> height_at_load_, loose_at_load_, rises_;
    std::vector<float> amounts_;
    Absorber absorber_;
};

/// The finest level above 0 on which `area` comes to no more than `side` x `side` samples. Level 0 is kept
/// for marks, since an offset there means soil that has been pressed.
int fitting_level(const Grid& grid, const Area& area, int side);

} // namespace scree
