// Shutting cracks. Beyond rounding, only what lies on an open edge is moved, so fine detail elsewhere is
// safe.
#pragma once

#include "repair/edges.h"

namespace scree::mending {

struct Tolerance {
    double width = 0;      ///< m
    double edge_share = 0; ///< Nor more than this share of the edges nearby, unless that is mere rounding.
};

// These two move points onto their neighbours, and return how many. Faces may collapse.

/// Any points that differ only by rounding, as do those that two nodes' transforms bring together.
std::size_t weld_rounding(Surface& surface, Edges& edges);
std::size_t weld_cracks(Surface& surface, Edges& edges, Tolerance tolerance);

/// Splits each open edge at the points that lie along it, and returns how many there were.
std::size_t mend_t_junctions(Surface& surface, Edges& edges, Tolerance tolerance);

} // namespace scree::mending
