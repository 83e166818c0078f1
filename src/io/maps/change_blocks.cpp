#include "io/maps/change_blocks.h"

#include "ground/ground_access.h"
#include "ground/height_field.h"

#include <algorithm>

namespace scree {

ChangeBlocks::ChangeBlocks(const Ground& ground, const Region& region)
    : ground_(&ground), region_(region), touched_(index(0, blocks_for(region.rows))) {
    // Not `Ground::tiles`, which leaves out changes to the map's own samples.
    const HeightField& field = field_of(ground);
    const Grid& grid = field.grid;
    const Rect exported{region.x, region.z, region.x + region.columns, region.z + region.rows};
    for (int level = map_level; level < field.level_count; ++level) {
        const TileLevel& tiles = level == map_level ? field.map_change : field.levels[level];
        tiles.for_each_tile(grid.extent(level), [&](const Tile& tile) {
            // A sample's change fades out over one cell of its own level.
            const Rect reach =
                grid.samples_around(grid.area_of(tile.samples().grown(1), level), 0) & exported;
            const Rect within{reach.x0 - region.x, reach.z0 - region.z, reach.x1 - region.x,
                              reach.z1 - region.z};
            for_each(within.blocks(side_shift), [&](int x, int z) { touched_[index(x, z)] = true; });
        });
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
