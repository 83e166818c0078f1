// What an edit does to one chunk. Each sample's fate follows from that sample alone, so neighbours still
// agree on the layers that they share.
#pragma once

#include "field/chunk.h"
#include "field/tally.h"

#include <scree/edit.h>

namespace scree::field {

struct Reshaped {
    Chunk chunk; ///< Its lumps and labels are still to be found.
    /// The samples whose values have changed.
    IntBox changed{};
    /// What has gone, or been painted over, in eighths of a level of a cell.
    Tally taken{};
};

inline constexpr int units_per_cell = 8 * levels_per_cell;

/// `tool` is the edit's shape, sampled at the same place. Nothing if it changes nothing.
std::optional<Reshaped> reshape(const Chunk& chunk, const Samples& tool, const Edit& edit,
                                Materials materials);

} // namespace scree::field
