// The triangles of a cell for each pattern of inside corners, worked out from one rule: on each face, the
// surface cuts off each run of inside corners by itself.
//
// Two cells see the face that they share alike, so the mesh is closed. And matter hangs together only along
// the edges of the lattice, so the mesh and the lumps agree on what is joined.
#pragma once

#include <scree/field.h>

#include <array>

namespace scree::field {

/// Bits 0, 1 and 2 of a corner's number are its x, y and z.
struct CellEdge {
    std::uint8_t from, to; ///< `to` has every bit of `from`.
};

/// By the mask of inside corners: three edges for each triangle, counter-clockwise from outside.
using CellCases = std::array<std::vector<CellEdge>, 256>;

/// As tetrahedra, a cell is six round its diagonal.
const CellCases& cell_cases(CellShape shape);

} // namespace scree::field
