// Sorts a list of voxels into chunks.
#pragma once

#include "voxel/chunk.h"

namespace scree::voxel {

class VoxelList {
public:
    /// Each must be in `all_voxels`, and they must outlive it.
    explicit VoxelList(std::span<const Voxel> voxels);

    std::size_t chunk_count() const { return places_.size(); }
    Int3 place(std::size_t chunk) const { return places_[chunk]; }
    void read(std::size_t chunk, Draft& draft) const;

private:
    std::span<const Voxel> voxels_;
    std::vector<Int3> places_;
    std::vector<std::size_t> first_; // By chunk.
    std::vector<std::size_t> next_;  // By voxel: the next in its chunk, or the number of voxels.
};

} // namespace scree::voxel
