// The kernel of a wheel cast: how far a tyre can come toward a block of samples.
#pragma once

#include "ground/height.h"
#include "ground/tread.h"

#include <cstddef>
#include <string_view>

namespace scree {

struct SampleBlock {
    const Height* heights;
    std::ptrdiff_t stride;
    int columns; ///< A multiple of 8.
    int rows;
    Height datum;
    /// In the wheel's frame, as (forward, side, up) from its centre: where the first sample would be at
    /// `datum`, and the steps of one column, one row and one `Height`.
    Vec3 first, per_column, per_row, per_height;
};

/// The least distance down from the tyre to a sample, or infinity. Samples more than the tyre's diameter
/// above its underside are behind it, and do not count.
float wheel_reach(const Tread& tread, const SampleBlock& block, bool scalar);

/// The name of the instruction set that kernels use, in lower case.
std::string_view simd_target(bool scalar);

} // namespace scree
