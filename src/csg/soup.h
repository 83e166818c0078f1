// Triangles on the grid as a Brep that may yet cross itself, and the tests of whether it does.
#pragma once

#include "csg/brep.h"

namespace scree::csg {

/// Welds equal corners and leaves out flat triangles, so an edge may have one use. Each face is original,
/// with its triangle's number as the source.
Brep soup_of(std::span<const Key> corners, std::span<const std::uint32_t> indices);

Brep box_brep(const Bounds& box);

/// Whether every ray from its middle leaves it once. Then it is a polyhedron as it stands.
bool is_star_shaped(const Brep& soup);

/// False only if two of a soup's faces share nothing but an edge that joins them, or a corner.
bool may_cross(const Brep& soup, const Face& a, const Face& b);

} // namespace scree::csg
