#include "ground/tile_level.h"

#include <cassert>
#include <numeric>
#include <ranges>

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
        enqueue(tile);
    }
    return tile;
}

void TileLevel::file(Tile& tile, Tile* start) {
    if (clock != 0 && start != nullptr && is_older(&tile, cold_.oldest()))
        start = nullptr;
    while (clock != 0 && start != nullptr && is_older(&tile, start))
        start = start->older;
    cold_.insert(tile, start);
    packed_bytes_ += tile.packed.bytes();
}

void TileLevel::enqueue(Tile& tile) {
    tile.cold_since = clock;
    file(tile, cold_.newest());
    note(tile);
}

void TileLevel::unqueue(Tile& tile) {
    cold_.remove(tile);
    packed_bytes_ -= tile.packed.bytes();
    tile.cold_since = 0;
}

void TileLevel::add_to_journal(Tile& tile) {
    tile.noted = true;
    journal_.note(tile.x, tile.z);
    // Under a memory cap, tiles come and go without end.
    journaling_ = journal_.size() < 4 * tiles_.size() + 4096;
}

bool TileLevel::take_changes(FunctionRef<void(int x, int z, const Tile*)> visit) {
    const bool known = std::exchange(journaling_, true);
    if (known) {
        for (const auto [z, x] : journal_.entries()) {
            const auto found = tiles_.find(pack_pair(x, z));
            if (found != tiles_.end())
                found->second.noted = false;
            visit(x, z, found == tiles_.end() ? nullptr : &found->second);
        }
    } else {
        for (auto& [key, tile] : tiles_) {
            tile.noted = false;
            visit(tile.x, tile.z, &tile);
        }
    }
    journal_.clear();
    return known;
}

void TileLevel::put_back(std::span<const Former> tiles) {
    std::vector<Tile*> unfiled;
    for (const Former& former : tiles) {
        const auto [entry, added] = tiles_.try_emplace(pack_pair(former.x, former.z));
        Tile& tile = entry->second;
        tile.x = former.x;
        tile.z = former.z;
        tile.sculpted = former.sculpted;
        if (tile.hot) {
            (former.packed ? *former.packed : PackedTile()).unpack(tile.hot->height);
            std::ranges::transform(tile.hot->height, tile.hot->rest, tile.hot->height.begin(), std::plus());
            note(tile);
            continue;
        }
        if (!added)
            unqueue(tile);
        if (!former.packed) {
            tiles_.erase(entry);
            continue;
        }
        tile.packed = *former.packed;
        tile.cold_since = former.cold_since;
        unfiled.push_back(&tile);
    }
    if (clock != 0)
        std::ranges::sort(unfiled, is_older);
    for (Tile* start = cold_.newest(); Tile* tile : std::views::reverse(unfiled)) {
        file(*tile, start);
        start = tile->older;
    }
}

void TileLevel::store(Tile& tile, const TileHeights& offsets) {
    assert(!tile.hot);
    note(tile);
    packed_bytes_ -= tile.packed.bytes();
    tile.packed.pack(offsets);
    packed_bytes_ += tile.packed.bytes();
    if (tile.packed.all_zero()) {
        cold_.remove(tile);
        tiles_.erase(pack_pair(tile.x, tile.z));
    }
}

std::uint64_t TileLevel::hash(int tile_x, int tile_z, const TileHeights& offsets) {
    // A sum over the samples that are not zero: neither order nor empty tiles can show in it.
    const std::uint64_t place = Hasher().add(pack_pair(tile_x, tile_z)).value();
    std::uint64_t sum = 0;
    for (int first = 0; first < tile_samples; first += 8) {
        if (std::reduce(&offsets[first], &offsets[first] + 8, 0, std::bit_or()) == 0)
            continue;
        for (int i = first; i < first + 8; ++i)
            sum += scramble(place + pack_pair(i, offsets[i])) * std::uint64_t{offsets[i] != 0};
    }
    return sum;
}

std::uint64_t TileLevel::hash() const {
    std::uint64_t sum = 0;
    TileHeights offsets;
    for (const auto& [key, tile] : tiles_) {
        tile.read_offsets(offsets);
        sum += hash(tile.x, tile.z, offsets);
    }
    return sum;
}

} // namespace scree
