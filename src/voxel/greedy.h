// Merges a chunk's exposed faces into rectangles, on bit masks.
//
// Faces that look alike form runs along u, and a run joins the same run in the next row. Both are decided
// for a whole slice at once: an addition carries "nothing differs so far" from each run's start to its end.
// So no rectangle waits for the one before it, as it does in the usual greedy mesher.
#pragma once

#include "voxel/chunk.h"

namespace scree::voxel {

struct Quad {
    std::uint16_t spot; ///< Of the voxel at its least u and v.
    MaterialId material;
    std::uint8_t side;
    std::uint8_t width, height; ///< Along u and v.
    bool broken;
};

/// For each side, and each corner (u + 2 v) of the voxels' faces there, two planes: how shut in it is, 0
/// to 3.
using Occlusion = std::array<std::array<Bits, 8>, side_count>;

/// All that decides a chunk's faces.
struct Exposure {
    const Block* block = nullptr;
    std::array<const Border*, side_count> beyond{}; ///< What is filled just outside each side.
    const Scars* scars = nullptr;                   ///< May be null.
    const Occlusion* occlusion = nullptr;           ///< May be null.
};

/// Whether it has no faces at all.
bool is_buried(const Exposure& exposure);
/// Appends them, sorted by side.
void find_quads(const Exposure& exposure, bool scalar, std::vector<Quad>& out);

} // namespace scree::voxel
