#include "voxel/voxel_list.h"

#include "voxel/grid.h"

namespace scree::voxel {

VoxelList::VoxelList(std::span<const Voxel> voxels) : voxels_(voxels), next_(voxels.size()) {
    std::unordered_map<std::uint64_t, std::size_t> by_key;
    std::size_t chunk = 0;
    for (std::size_t i = voxels.size(); i-- > 0;) {
        if (const Int3 place = chunk_of(voxels[i].index); places_.empty() || place != places_[chunk]) {
            chunk = by_key.try_emplace(key_of(place), places_.size()).first->second;
            if (chunk == places_.size()) {
                places_.push_back(place);
                first_.push_back(voxels.size());
            }
        }
        next_[i] = std::exchange(first_[chunk], i);
    }
}

void VoxelList::read(std::size_t chunk, Draft& draft) const {
    draft.filled = {};
    for (std::size_t i = first_[chunk]; i < voxels_.size(); i = next_[i])
        draft.set(spot_of(voxels_[i].index), voxels_[i].material, voxels_[i].tint);
}

} // namespace scree::voxel
