// What each pattern of hit does to the cells that it may reach. The hit has a radius, a depth and a direction
// of length 1.
#pragma once

#include "convex/complex.h"

#include <scree/edit.h>

namespace scree::convex {

/// A square hole, and another that is turned by 45 degrees.
std::array<Cutter, 2> punch_cutters(const Hit& hit, PlaneTable& planes);
/// Holds both.
Box punch_bounds(const Hit& hit);

/// Splits the cells along the disc, and cracks the patches in it.
void slice(Complex& complex, std::vector<CellId>& cells, const Hit& hit);

/// Divides what lies near the path into Voronoi shards, and cracks the patches round each.
void shatter(Complex& complex, std::vector<CellId>& cells, const Hit& hit);

} // namespace scree::convex
