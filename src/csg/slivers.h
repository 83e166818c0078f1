// Rounding a result to floats can turn its thinnest triangles over. A mesh that crosses itself there gains
// more of them in each boolean that it goes on to, until it is too tangled for another.
#pragma once

#include <scree/mesh.h>

namespace scree::csg {

/// Takes out the triangles that are only a few roundings wide. The mesh stays closed, and its surface moves
/// about as far as they were wide. `unit` is the grid's, in m.
void remove_slivers(Mesh& mesh, double unit);

} // namespace scree::csg
