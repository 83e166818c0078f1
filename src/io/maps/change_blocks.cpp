#include "io/maps/change_blocks.h"

#include <algorithm>

namespace scree {

ChangeBlocks::ChangeBlocks(const Ground& ground, const Region& region)
    : ground_(&ground), region_(region), touched_(index(0, blocks_for(region.rows))) {
    for (const TileId tile : ground.tiles()) {
        // A sample's change fades out over one cell of its own level.
        const auto blocks = [&](std::int64_t position, int first, int count) {
            const auto block = [&](std::int64_t sample) {
                const std::int64_t finest = sample * (std::int64_t{1} << tile.level);
                return static_cast<int>(std::clamp<std::int64_t>(finest - first, 0, count - 1) / side);
            };
            return std::pair(block(position * tile_cells - 1), block((position + 1) * tile_cells + 1));
        };
        const auto [west, east] = blocks(tile.x, region.x, region.columns);
        const auto [north, south] = blocks(tile.z, region.z, region.rows);
        for (int z = north; z <= south; ++z)
            for (int x = west; x <= east; ++x)
                touched_[index(x, z)] = true;
    }
}

std::size_t ChangeBlocks::changed_blocks() const {
    return std::ranges::count(touched_, true);
}

Result<> ChangeBlocks::read(int x, int z, std::span<float> out) const {
    return ground_->read_change({0, region_.x + x, region_.z + z, side, static_cast<int>(out.size() / side)},
                                out);
}

} // namespace scree
