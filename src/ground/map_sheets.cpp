#include "ground/map_sheets.h"

#include "ground/height_field.h"

namespace scree {
namespace {

constexpr int side = 1 << HeightBounds::leaves_shift;

Rect cells_of(const HeightField& field, int tile_x, int tile_z) {
    const Rect samples = field.grid.extent(map_level);
    return Rect::of_block(tile_x, tile_z, tile_shift) & Rect{0, 0, samples.x1 - 1, samples.z1 - 1};
}

Rect leaves_of(const HeightField& field, int tile_x, int tile_z) {
    return Rect::of_block(tile_x, tile_z, HeightBounds::leaves_shift) & field.bounds.nodes(0);
}

/// Where one of a leaf's six numbers is in its tile.
int index_of(int leaf_x, int leaf_z, int square) {
    return index_in_tile(leaf_x % side + square % 4 * side, leaf_z % side + square / 4 * side);
}

/// Of the map over a leaf, as it was made.
HeightRange first_range(const HeightField& field, int leaf_x, int leaf_z) {
    const Rect cells = Rect::of_block(leaf_x, leaf_z, HeightBounds::leaf_shift);
    const bool moved = !field.map_change.empty();
    HeightRange range;
    for_each(Rect{cells.x0, cells.z0, cells.x1 + 1, cells.z1 + 1} & field.grid.extent(map_level),
             [&](int x, int z) {
                 const Height height = field.map.height(x, z) - (moved ? field.map_change.offset(x, z) : 0);
                 range.include({height, height});
             });
    return range;
}

PackedTile packed(const TileHeights& values) {
    PackedTile tile;
    tile.pack(values);
    return tile;
}

} // namespace

PackedTile read_hole_tile(const HeightField& field, int tile_x, int tile_z) {
    TileHeights flips{};
    for_each(cells_of(field, tile_x, tile_z), [&](int x, int z) {
        flips[index_in_tile(x, z)] = field.map.hole(x, z) != field.map.hole_at_first(x, z) ? 1 : 0;
    });
    return packed(flips);
}

void write_hole_tile(HeightField& field, int tile_x, int tile_z, const PackedTile& flips) {
    for_each(cells_of(field, tile_x, tile_z), [&](int x, int z) {
        field.map.set_hole(x, z, field.map.hole_at_first(x, z) != (flips.at(x, z) != 0));
    });
}

void move_map_tile(HeightField& field, int tile_x, int tile_z, const PackedTile& offsets) {
    const Tile* former = field.map_change.find(tile_x, tile_z);
    for_each(Rect::of_block(tile_x, tile_z, tile_shift) & field.grid.extent(map_level), [&](int x, int z) {
        const Height first = field.map.height(x, z) - (former ? former->offset(x, z) : 0);
        field.map.set_height(x, z, first + offsets.at(x, z));
    });
}

PackedTile read_bounds_tile(const HeightField& field, int tile_x, int tile_z) {
    TileHeights values{};
    for_each(leaves_of(field, tile_x, tile_z), [&](int x, int z) {
        const auto& [map, coarse, fine] = field.bounds.leaf(x, z);
        const HeightRange first = first_range(field, x, z);
        for (int square = 0; const Height value : {fine.low, fine.high, coarse.low, coarse.high,
                                                   map.low - first.low, map.high - first.high})
            values[index_of(x, z, square++)] = value;
    });
    return packed(values);
}

void write_bounds_tile(HeightField& field, int tile_x, int tile_z, const PackedTile& tile) {
    TileHeights values;
    tile.unpack(values);
    const Rect leaves = leaves_of(field, tile_x, tile_z);
    for_each(leaves, [&](int x, int z) {
        const auto range = [&](int square) {
            return HeightRange{values[index_of(x, z, square)], values[index_of(x, z, square + 1)]};
        };
        // Whatever the tile holds, each is then a range.
        const auto [low, high] = first_range(field, x, z) + range(4);
        HeightBounds::Leaf leaf{{std::min(low, high), std::max(low, high)}};
        leaf.coarse.include(range(2));
        leaf.fine.include(range(0));
        field.bounds.set_leaf(x, z, leaf);
    });
    field.bounds.refit(leaves);
}

} // namespace scree
