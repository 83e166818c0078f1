// The moments of the cubes or squares that some bits stand for. They are summed in integers.
#pragma once

#include "solid/measures.h"
#include "voxel/bits.h"

namespace scree::voxel {

Moments moments_of(const Bits& voxels, Int3 chunk, double cell);
/// Over some faces on the chunk's side toward the positive end of an axis.
Joint joint_of(const Border& faces, int axis, Int3 chunk, double cell);

} // namespace scree::voxel
