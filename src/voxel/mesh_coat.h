// Gives each voxel in a mesh the material and the tint of the nearest triangle along any of the three axes.
#pragma once

#include "voxel/chunk.h"
#include "voxel/stencil.h"

namespace scree::voxel {

class MeshCoat {
public:
    /// Whether the mesh's triangles differ at all.
    static bool is_needed(const Mesh& mesh);

    /// `material` is for a mesh that has no facets.
    MeshCoat(const MeshShape& shape, const Pose& pose, double cell, MaterialId material);

    void apply(Int3 chunk, Draft& draft);

private:
    void look_along(int axis, Int3 chunk);

    const Mesh& mesh_;
    MaterialId material_;
    std::vector<Stencil> stencils_; // Each sees the mesh turned, so that its rows run along one axis.
    std::vector<float> distances_;  // By spot, in cells.
    std::vector<std::uint32_t> triangles_;
};

} // namespace scree::voxel
