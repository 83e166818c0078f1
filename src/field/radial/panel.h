// The directions of a height-map planet are those of a lattice on a cube, whose faces are cut into panels.
#pragma once

#include "solid/measures.h"

#include <array>
#include <bitset>

namespace scree::radial {

/// A square of one face. It has its own copy of the samples on its border, and of a ring beyond that for its
/// normals. A sample's radius depends only on its direction, so the copies agree and the mesh is closed.
struct Panel {
    static constexpr int cells = 16, side = cells + 3, samples = side * side;
    /// Each from -1 to `cells` + 1.
    static constexpr int sample_at(int column, int row) { return (row + 1) * side + column + 1; }

    /// `across` panels lie along each edge of the cube.
    Panel(PartId id, int across);

    DVec3 point(int sample) const { return to_double(directions[sample]) * radii[sample]; }
    /// Of all its samples.
    Box bounds() const;
    /// Of what lies between its triangles and the centre.
    Moments volume() const;
    /// Its facets are of material 0.
    Mesh mesh() const;

    std::array<Vec3, samples> directions{};
    std::array<float, samples> radii{}; ///< m
    std::bitset<samples> lowered{};
};

/// Where the direction of a point meets the cube.
struct Bearing {
    PartId panel = 0;
    std::array<int, 3> triangle{}; ///< Samples of that panel.
};
/// The point is not the centre.
Bearing bearing_of(DVec3 point, int across);

} // namespace scree::radial
