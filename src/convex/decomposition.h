// Divides what a closed mesh encloses into convex cells, exactly.
#pragma once

#include "convex/complex.h"

#include <scree/result.h>

namespace scree::convex {

/// A closed mesh with its vertices on a grid.
struct GridMesh {
    std::vector<exact::IVec3> points; ///< Strictly within the range.
    std::vector<std::uint32_t> indices;
    int shift = 0; ///< Its grid is 2^shift times as coarse as the solid's.

    /// Its normal is zero if the triangle has no area.
    exact::Plane plane(std::size_t triangle) const;
};

/// Fills an empty complex, which has the mesh's grid, with cells for all that has a winding number above 0.
/// Each triangle's skin goes to the bare patches that lie in it. With no skins, all are plain. It fails if
/// the mesh is too intricate.
Result<std::vector<CellId>> decompose(const GridMesh& mesh, std::span<const SkinId> skins, Complex& complex);

} // namespace scree::convex
