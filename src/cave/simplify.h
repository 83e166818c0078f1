// Coarser meshes, by moving vertices onto their neighbours where that strays little from the planes that they
// lay on: Garland and Heckbert's quadrics, with half-edge collapses.
#pragma once

#include <scree/mesh.h>

namespace scree::cave {

/// The mesh has facets. No vertex on an open edge or between two materials moves, so it still meets whatever
/// it met. `tolerance` is in m, and bounds the root mean square of the distances to those planes.
void simplify(Mesh& mesh, float tolerance);

void drop_unused_vertices(Mesh& mesh);

} // namespace scree::cave
