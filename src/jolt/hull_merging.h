// A piece is often many cells that together are convex, or nearly. Each hull costs the physics as much again.
#pragma once

#include <scree/solid.h>

namespace scree::jolt {

/// Replaces hulls with fewer that hold them and little else, and drops those that are flat. Hulls that are a
/// whole small piece may become one that is a good deal looser.
Hulls merge_hulls(const Hulls& hulls, bool whole_piece);

} // namespace scree::jolt
