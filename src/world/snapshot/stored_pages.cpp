#include "core/byte_hash.h"
#include "core/fail.h"
#include "ground/tile_coding.h"
#include "world/snapshot/stored_ground.h"

#include <numeric>

namespace scree {
namespace {

/// Beside its offsets, in the page and in the world, and the work of putting it there.
constexpr std::size_t memory_of_a_tile = 1024;
/// With the map's own 15 km either way, that is as much as a `Height` holds.
constexpr auto largest_change = static_cast<std::int64_t>(max_height_metres * heights_per_metre);

void transfer_shape(auto& io, Is<FieldShape> auto& shape) {
    io(shape.columns, shape.rows, shape.fine_columns, shape.fine_rows, shape.map_span, shape.soil_cell);
}

/// No offset is further from zero. It is exact for tiles that go beyond 8 m.
std::int64_t peak_of(const PackedTile& tile) {
    if (const int bits = tile.widest(); bits <= 20)
        return std::int64_t{1} << bits >> 1;
    TileHeights offsets;
    tile.unpack(offsets);
    const auto [low, high] = std::ranges::minmax(offsets);
    return std::max(-std::int64_t{low}, std::int64_t{high});
}

bool is_possible(TileKey key, const FieldShape& shape, bool on_planet) {
    const Sheet first_on_map = on_planet ? Sheet::bounds : Sheet::map;
    const bool fits_level = key.level == map_level ? key.sheet >= first_on_map && key.sheet <= Sheet::bounds
                                                   : key.sheet <= Sheet::loose;
    return fits_level && shape.has_tile({key.level, key.x, key.z});
}

/// Codes a page's tiles, each with the help of those that come before it.
class TileCoder {
public:
    TileCoder(std::span<const StoredTile> earlier, TileKey key) : earlier_(earlier), key_(key) {}

    void write(ByteWriter& out, const PackedTile& tile) const {
        TileHeights values;
        tile.unpack(values);
        add_heaps(values, -1);
        write_tile(out, values, neighbors());
    }

    void read(ByteReader& in, PackedTile& tile) const {
        TileHeights values;
        read_tile(in, values, neighbors());
        add_heaps(values, 1);
        tile.pack(values);
    }

private:
    const PackedTile* find(Sheet sheet, int right, int down) const {
        const TileKey key{sheet, key_.level, key_.z + down, key_.x + right};
        const auto found = std::ranges::lower_bound(earlier_, key, {}, &StoredTile::key);
        return found != earlier_.end() && found->key == key ? &found->packed : nullptr;
    }

    TileNeighbors neighbors() const {
        const Sheet sheet = key_.sheet;
        if (sheet != Sheet::offsets && sheet != Sheet::map)
            return {};
        return {find(sheet, -1, 0), {find(sheet, -1, -1), find(sheet, 0, -1), find(sheet, 1, -1)}};
    }

    /// What is loose is nearly always just what its level has heaped up, so only the difference is stored.
    void add_heaps(TileHeights& values, int sign) const {
        const PackedTile* level = key_.sheet == Sheet::loose ? find(Sheet::offsets, 0, 0) : nullptr;
        if (!level)
            return;
        TileHeights offsets;
        level->unpack(offsets);
        std::ranges::transform(values, offsets, values.begin(), [&](std::uint32_t value, Height offset) {
            return static_cast<Height>(value + sign * std::max(offset, 0));
        });
    }

    std::span<const StoredTile> earlier_;
    TileKey key_;
};

} // namespace

void write_shape(ByteWriter& out, const FieldShape& shape) {
    transfer_shape(out, shape);
}

FieldShape read_shape(ByteReader& in) {
    FieldShape shape;
    transfer_shape(in, shape);
    const auto fits = [](int samples, int fine, double span) {
        constexpr int most = 1 << 30;
        return samples >= 2 && samples < most && fine >= 1 && fine < most && span > 0 &&
               (samples - 1) * span < most;
    };
    if (in.require(fits(shape.columns, shape.fine_columns, shape.map_span.x) &&
                       fits(shape.rows, shape.fine_rows, shape.map_span.z),
                   "its ground has an impossible size"))
        return shape;
    return {};
}

std::vector<std::byte> bytes_of(const Page& page) {
    ByteWriter out;
    out(page.tiles.size());
    TileKey last;
    for (std::size_t done = 0; const auto& [key, sculpted, cold_since, packed] : page.tiles) {
        out(key.sheet, key.level, key.x - last.x, key.z - last.z, sculpted, cold_since);
        last = key;
        TileCoder(std::span(page.tiles).first(done++), key).write(out, packed);
    }
    return out.take();
}

Result<std::shared_ptr<const Page>> page_from(std::span<const std::byte> bytes, PageKey key,
                                              const FieldShape& shape, bool on_planet,
                                              std::size_t max_memory) {
    ByteReader in(bytes, max_memory);
    Page page{key};
    page.tiles.resize(in.count(memory_of_a_tile));
    in.require(!page.tiles.empty(), "a square of ground has no tiles");
    const StoredTile* last = nullptr;
    for (StoredTile& tile : page.tiles) {
        in(tile.key.sheet, tile.key.level);
        const auto next = [&](int from) { return static_cast<int>(std::int64_t{from} + in.read<int>()); };
        tile.key.x = next(last ? last->key.x : 0);
        tile.key.z = next(last ? last->key.z : 0);
        in(tile.sculpted, tile.cold_since);
        if (!in.require(is_possible(tile.key, shape, on_planet) && page_of(tile.key, shape.map_span) == key &&
                            (last == nullptr || last->key < tile.key),
                        "a tile is out of its place"))
            break;
        TileCoder({page.tiles.data(), &tile}, tile.key).read(in, tile.packed);
        in.claim(tile.packed.bytes(), 1);
        in.require(!tile.packed.all_zero(), "a tile holds nothing");
        last = &tile;
    }
    SCREE_TRY(in.finish());
    return std::make_shared<const Page>(std::move(page));
}

std::size_t memory_of(const Page& page) {
    std::size_t sum = 0;
    for (const StoredTile& tile : page.tiles)
        sum += memory_of_a_tile + tile.packed.bytes();
    return sum;
}

std::uint64_t hash_of(const Page& page) {
    return page.hash.get([&] {
        Hasher hasher;
        for (const auto& [key, sculpted, cold_since, packed] : page.tiles)
            hasher.add(pack_pair(static_cast<int>(key.sheet) * 2 + int{sculpted}, key.level))
                .add(pack_pair(key.x, key.z))
                .add(cold_since)
                .add(hash_of_bytes(packed.words()));
        return hasher.value();
    });
}

bool has_possible_heights(const PageList& pages) {
    std::array<std::int64_t, max_tile_level - map_level + 1> peaks{};
    for (const auto& page : pages.pages) {
        for (const StoredTile& tile : page->tiles) {
            const std::int64_t peak = peak_of(tile.packed);
            if (peak > largest_change)
                return false;
            if (tile.key.sheet == Sheet::offsets || tile.key.sheet == Sheet::map)
                peaks[tile.key.level - map_level] = std::max(peaks[tile.key.level - map_level], peak);
        }
    }
    return std::accumulate(peaks.begin(), peaks.end(), std::int64_t{0}) <= largest_change;
}

} // namespace scree
