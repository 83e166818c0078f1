// Which voxels have their centres in a shape, a chunk at a time. Each slice of the shape is cut into rows,
// and the two ends of each row are solved for, so the cost follows the rows and not the voxels.
#pragma once

#include "solid/mesh_scan.h"
#include "voxel/bits.h"

namespace scree::voxel {

/// Where voxels may be.
inline constexpr Range all_voxels{{-max_voxel_index, -max_voxel_index, -max_voxel_index},
                                  {max_voxel_index, max_voxel_index, max_voxel_index}};

/// Those with their centres in a box. It is cut off one voxel beyond `all_voxels`.
Range voxels_in(const Box& box, double cell);

class Stencil {
public:
    /// It finds nothing outside `limits`. A mesh must outlive it.
    Stencil(const Shape& shape, const Pose& pose, double cell, const Range& limits = all_voxels);

    /// Holds every voxel that it can find.
    const Range& voxels() const { return voxels_; }
    Bits at(Int3 chunk);

    /// For a mesh: calls `visit(row, stretch)` for each stretch in line with a chunk's rows.
    template <class Visit>
    void for_each_stretch(Int3 chunk, const Visit& visit) {
        for (int z = 0; z < chunk_cells; ++z)
            for (const Stretch& stretch : stretches_in(chunk, z))
                visit(z * chunk_cells + (stretch.y & 15), stretch);
    }

private:
    std::span<const Stretch> stretches_in(Int3 chunk, int slice);
    template <class Round>
    Bits solve(const Round& shape, Int3 chunk) const;

    Shape shape_;
    Pose pose_;
    double cell_;
    Range voxels_;

    Mesh hull_;
    MeshScan scan_;
    Range scanned_;
    std::span<const Stretch> stretches_;
};

} // namespace scree::voxel
