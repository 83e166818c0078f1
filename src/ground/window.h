// A working copy of a block of level 0: the stored samples themselves, never resampled, side by side in
// memory whichever tiles they come from.
#pragma once

#include "ground/height.h"
#include "ground/rect.h"

#include <vector>

namespace scree {

class HeightField;

class Window {
public:
    /// Rows start and end on a multiple of this many samples, the widest vector that a kernel uses.
    static constexpr int lanes = 8;
    static constexpr Rect aligned(Rect samples) {
        return {samples.x0 & -lanes, samples.z0, (samples.x1 + lanes - 1) & -lanes, samples.z1};
    }

    /// Copies the aligned `samples`, whose tiles must be hot.
    void load(const HeightField& field, Rect samples);
    /// Writes the heights back. Windows that share no tile may do so at once.
    void store(HeightField& field) const;

    Rect rect;
    std::vector<Height> height, rest, floor; ///< Row after row. They never shrink, so may be longer.
    std::vector<std::uint8_t> soil;          ///< `no_soil` marks a sample that must be left alone.
    std::uint64_t soils_present = 0;         ///< A bit for each that may be in `soil`.
};

} // namespace scree
