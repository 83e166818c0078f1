// Triangulating a polygon with holes, by clipping ears.
#pragma once

#include "repair/surface.h"

#include <span>

namespace scree::mending {

/// Sees points from the side that a unit normal points to, so that `cross` is positive for a left turn.
class Projection {
public:
    Projection(DVec3 origin, DVec3 normal)
        : origin_(origin),
          u_(unit(cross(normal, std::abs(normal.x) < 0.7 ? DVec3{1, 0, 0} : DVec3{0, 1, 0}))),
          v_(cross(normal, u_)) {}

    DVec2 operator()(DVec3 point) const { return {dot(point - origin_, u_), dot(point - origin_, v_)}; }

private:
    DVec3 origin_, u_, v_;
};

/// `ends` has one past the last point of each ring: a counter-clockwise one, and then its clockwise holes.
/// The triangles always have the rings as their border. They overlap only if the rings cross. Points within
/// `rounding` of a line count as on it.
std::vector<Triple> fill_flat(std::span<const DVec2> points, std::span<const Index> ends, double rounding);

} // namespace scree::mending
