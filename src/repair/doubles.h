// Faces that add nothing. Each function returns how many it dropped, and keeps `edges` up to date.
#pragma once

#include "repair/edges.h"

namespace scree::mending {

/// One whose corners are apart but in line leaves a T-junction behind.
std::size_t drop_degenerate_faces(Surface& surface, Edges& edges);
/// Keeps one of each set of equal triangles, and of equal quads that were split the other way. It is marked
/// as two-sided if they cancel.
std::size_t drop_doubled_faces(Surface& surface, Edges& edges);
/// Two-sided faces that are left where solids stood face to face.
std::size_t drop_inner_walls(Surface& surface, Edges& edges);

} // namespace scree::mending
