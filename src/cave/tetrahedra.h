// Each cell is six tetrahedra round its diagonal from corner 0 to corner 7, parted by the planes on which two
// coordinates are equal. The field is linear in each, so that rays, collision and meshes all find one wall.
#pragma once

#include "cave/block.h"

namespace scree::cave {

struct Linear {
    double value;
    DVec3 gradient; ///< For each cell.
};

/// The field at a point of a cell, whose coordinates are from 0 to 1.
inline Linear interpolate(const Corners& corners, DVec3 at) {
    // The tetrahedron's edges lead from corner 0 along the axes, in the order of the point's coordinates.
    const int first = at.x >= at.y && at.x >= at.z ? 1 : 2 << int{at.z > at.y};
    const int last = at.z <= at.y && at.z <= at.x ? 4 : 1 << int{at.y <= at.x};
    std::array<double, 5> rise{};
    rise[first] = corners[first] - corners[0];
    rise[7 - first - last] = corners[7 - last] - corners[first];
    rise[last] = corners[7] - corners[7 - last];
    const DVec3 gradient{rise[1], rise[2], rise[4]};
    return {corners[0] + dot(gradient, at), gradient};
}

/// From a corner of a cell to one that has all of its bits.
struct Edge {
    std::uint8_t from = 0, to = 0;
};

/// The edges on which a wall's corners lie, counter-clockwise from the air.
struct WallEdges {
    std::array<Edge, 4> edges{};
    int count = 0;
};

/// The wall in one of a cell's tetrahedra, counted from 0. It has no corners, three or four.
const WallEdges& wall_edges(const Corners& corners, int tetrahedron);
inline constexpr int tetrahedra_per_cell = 6;

/// How far along an edge the wall crosses it, from 0 to 1.
inline double crossing_share(const Corners& corners, Edge edge) {
    return 1.0 * corners[edge.from] / (corners[edge.from] - corners[edge.to]);
}
inline DVec3 crossing(const Corners& corners, Edge edge) {
    return to_double(corner_offset(edge.from)) +
           to_double(corner_offset(edge.to - edge.from)) * crossing_share(corners, edge);
}

} // namespace scree::cave
