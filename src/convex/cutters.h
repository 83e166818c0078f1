// Any `Shape` as planes of a solid's grid. The shapes have been checked.
#pragma once

#include "convex/decomposition.h"
#include "convex/frame.h"
#include "convex/snapper.h"

#include <scree/shape.h>

namespace scree::convex {

/// Whether it is taken as its triangles, and not as its faces.
inline bool is_meshed(const Shape& shape) {
    return std::holds_alternative<MeshShape>(shape) || std::holds_alternative<Sphere>(shape);
}

/// For a shape that is not meshed.
std::vector<PlaneId> planes_of(const Shape& shape, const Frame& frame, Snapper& snapper);
/// For one that is. It fails if there are too many triangles.
Result<GridMesh> grid_mesh_of(const Shape& shape, const Frame& frame, const PlaneTable& planes,
                              const Snapper& snapper);

/// Convex volumes that together fill the shape. It may reach far past the range.
Result<std::vector<Cutter>> cutters_of(const Shape& shape, const Pose& pose, PlaneTable& planes,
                                       Snapper& snapper);

} // namespace scree::convex
