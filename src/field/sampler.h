// Sampling a field into chunks. The field is pruned to ever smaller boxes, down to blocks of 8 x 8 x 8
// samples, and only the blocks that its surface or a change of material may cross are evaluated.
#pragma once

#include "field/region.h"

namespace scree::field {

struct Sampling {
    std::vector<Chunk>
        chunks; ///< Without those that are far outside, in an order that the range alone fixes.
    std::uint64_t evaluations = 0;
};

Result<Sampling> sample(const Region& region, const IntBox& chunks, const SolidContext& context);
/// The same, with the region's field compiled already, to the reach of the band.
Result<Sampling> sample(const Region& region, const Program& program, const IntBox& chunks,
                        const SolidContext& context);

/// m over which the slope of a user's function is taken.
constexpr float probe_for(float cell) {
    return cell / 8;
}

} // namespace scree::field
