// The floating-point filter in front of every cut of a cell.
#pragma once

#include "convex/planes.h"

#include <span>

namespace scree::convex {

struct DistanceRange {
    double low, high;
    double nearest; ///< The least, without its sign.
};

/// Writes the distance of each point from the plane. There are at least 4 points.
DistanceRange measure_distances(const RoughPlane& plane, std::span<const DVec3> points, double* distances,
                                bool scalar);

} // namespace scree::convex
