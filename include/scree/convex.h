// Solids made of convex cells, which are cut exactly. They suit buildings. docs/convex.md has the method.
#pragma once

#include <scree/solid.h>

#include <vector>

namespace scree {

/// A brick, a beam or a slab.
struct ConvexBlock {
    /// A `MeshShape` may be concave. It keeps its facets' materials, its UVs and its normals.
    Shape shape = Cuboid{};
    Pose pose{};
    MaterialId material = 0;
    /// m. Dices the block along its own axes into cells of about this size, between which a load can break
    /// it. 0 leaves it whole.
    float cell = 0;
};

struct ConvexDef {
    /// Those that share a face or overlap are bonded. An overlap belongs to the earlier block. Faces that are
    /// apart by no more than the rounding of floats count as shared.
    std::vector<ConvexBlock> blocks{};

    static constexpr double max_reach = 4096;  ///< m from the solid's origin, along each axis.
    static constexpr int max_cells = 250'000;  ///< To begin with.
    static constexpr int max_triangles = 4096; ///< In one mesh. `csg_solid` takes finer ones.
};

Result<Solid> convex_solid(const ConvexDef& def);

/// One solid in the frame of `first`, from two convex ones that touch or overlap. `pose` places `second` in
/// that frame.
Result<Solid> bond_solids(const Solid& first, const Solid& second, const Pose& pose = {});

} // namespace scree
