// Ambient occlusion at the corners of faces, from the three voxels that touch each corner in front of its
// face.
#pragma once

#include "voxel/greedy.h"

namespace scree::voxel {

/// A chunk and the 26 round it, with X running fastest. Null where one is empty.
using Surroundings = std::array<const Block*, 27>;

void find_occlusion(const Surroundings& blocks, Occlusion& out);

/// `Tint::ambient` at one corner (u + 2 v) of a quad.
inline std::uint8_t ambient_at(const Occlusion& occlusion, const Quad& quad, int corner) {
    constexpr std::array<std::uint8_t, 4> levels{255, 185, 135, 90};
    const Bits* planes = &occlusion[quad.side][2 * corner];
    return levels[(planes[0].test(quad.spot) ? 1 : 0) + (planes[1].test(quad.spot) ? 2 : 0)];
}

} // namespace scree::voxel
