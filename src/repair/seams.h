// Shutting cracks. Only what lies on an open edge is moved or split, so fine detail elsewhere is safe.
#pragma once

#include "repair/edges.h"

namespace scree::mending {

struct Tolerance {
    double width = 0;      ///< m
    double edge_share = 0; ///< Nor more than this share of the edges nearby, unless that is mere rounding.
};

/// Moves points onto their neighbours, and returns how many. Faces may collapse.
std::size_t weld_cracks(Surface& surface, Edges& edges, Tolerance tolerance);
/// Splits each open edge at the points that lie along it, and returns how many there were.
std::size_t mend_t_junctions(Surface& surface, Edges& edges, Tolerance tolerance);

} // namespace scree::mending
