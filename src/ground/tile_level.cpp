#include "ground/tile_level.h"

#include <cassert>

namespace scree {

Slope TileLevel::offset_at(DVec2 point) const {
    const auto x = static_cast<int>(point.x);
    const auto z = static_cast<int>(point.z);
    const double u = point.x - x;
    const double v = point.z - z;
    if (((x + 1) & (tile_cells - 1)) == 0 || ((z + 1) & (tile_cells - 1)) == 0)
        return interpolate(offset(x, z), offset(x + 1, z), offset(x, z + 1), offset(x + 1, z + 1), u, v);
    const Tile* tile = find(x >> tile_shift, z >> tile_shift);
    if (!tile)
        return {};
    return interpolate(tile->offset(x, z), tile->offset(x + 1, z), tile->offset(x, z + 1),
                       tile->offset(x + 1, z + 1), u, v);
}

std::vector<Tile*> TileLevel::sorted_tiles(Rect samples) {
    std::vector<Tile*> found;
    list_tiles(samples, found);
    return found;
}

void TileLevel::list_tiles(Rect samples, std::vector<Tile*>& sorted) {
    sorted.clear();
    for_each_tile(samples, [&](const Tile& tile) { sorted.push_back(&find_or_add(tile.x, tile.z)); });
    std::ranges::sort(sorted, {}, [](const Tile* tile) { return std::pair(tile->z, tile->x); });
}

bool TileLevel::has_tiles(Rect samples) const {
    bool found = false;
    for_each_tile(samples, [&](const Tile&) { found = true; });
    return found;
}

bool TileLevel::has_offsets(Rect samples) const {
    bool found = false;
    for_each_tile(samples, [&](const Tile& tile) {
        const Rect part = samples & tile.samples();
        found = found || (!tile.hot && part == tile.samples()); // Cold tiles of zeros are not kept.
        for (int z = part.z0; z < part.z1 && !found; ++z)
            for (int x = part.x0; x < part.x1; ++x)
                found = found || tile.offset(x, z) != 0;
    });
    return found;
}

HeightRange TileLevel::range(Rect samples) const {
    HeightRange range{0, 0};
    for_each_tile(samples, [&](const Tile& tile) {
        for_each(samples & tile.samples(), [&](int x, int z) {
            const Height offset = tile.offset(x, z);
            range.include({offset, offset});
        });
    });
    return range;
}

Rect TileLevel::occupied() const {
    Rect occupied;
    for (const auto& [key, tile] : tiles_) {
        if ((occupied & tile.samples()) == tile.samples())
            continue;
        for_each(tile.samples(), [&, &tile = tile](int x, int z) {
            if (tile.offset(x, z) != 0)
                occupied = occupied | Rect{x, z, x + 1, z + 1};
        });
    }
    return occupied;
}

void TileLevel::add_to(Block<Height> out) const {
    for_each_tile(out.rect, [&](const Tile& tile) {
        for_each(out.rect & tile.samples(), [&](int x, int z) { out(x, z) += tile.offset(x, z); });
    });
}

Tile& TileLevel::find_or_add(int tile_x, int tile_z) {
    const auto [entry, added] = tiles_.try_emplace(pack_pair(tile_x, tile_z));
    Tile& tile = entry->second;
    if (added) {
        tile.x = tile_x;
        tile.z = tile_z;
        cold_.push(tile);
    }
    return tile;
}

void TileLevel::store(Tile& tile, const TileHeights& offsets) {
    assert(!tile.hot);
    packed_bytes_ -= tile.packed.bytes();
    tile.packed.pack(offsets);
    packed_bytes_ += tile.packed.bytes();
    if (tile.packed.all_zero()) {
        cold_.remove(tile);
        tiles_.erase(pack_pair(tile.x, tile.z));
    }
}

std::uint64_t TileLevel::hash() const {
    // A sum over the samples that are not zero: neither order nor empty tiles can show in it.
    std::uint64_t sum = 0;
    TileHeights offsets;
    for (const auto& [key, tile] : tiles_) {
        tile.read_offsets(offsets);
        const std::uint64_t place = Hasher().add(key).value();
        for (int i = 0; i < tile_samples; ++i)
            sum += offsets[i] == 0 ? 0 : scramble(place + pack_pair(i, offsets[i]));
    }
    return sum;
}

} // namespace scree
