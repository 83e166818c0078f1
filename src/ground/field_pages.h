// A height field's tiles as snapshots hold them: in pages that never change, each a square of the ground.
//
// A field keeps the pages of its last snapshot, and a journal of what has changed since. So a snapshot makes
// only the pages that have changed, and two are compared page by page, mostly by address. Offsets are shared
// with the live tiles.
#pragma once

#include "core/sharing.h"
#include "ground/grid.h"
#include "ground/packed_tile.h"

#include <vector>

namespace scree {

class ChangeLog;
class HeightField;

/// A page spans 2^page_shift samples of level 0 each way, and holds the tiles whose first samples are in it.
inline constexpr int page_shift = 9;

/// All that changes over the ground is stored as tiles, of these kinds. The last three lie on the map.
enum class Sheet : std::uint8_t {
    offsets,
    loose,
    map,    ///< How far its samples have been moved.
    holes,  ///< 1 where a cell is open that was closed at first, or closed that was open.
    bounds, ///< See map_sheets.h.
};

struct TileKey {
    Sheet sheet = Sheet::offsets;
    int level = 0; ///< `map_level` for the sheets that lie on the map.
    int z = 0, x = 0;

    friend constexpr auto operator<=>(const TileKey&, const TileKey&) = default;
};

struct StoredTile {
    TileKey key;
    bool sculpted = false;
    std::uint64_t cold_since = 0;
    PackedTile packed{}; ///< Never all zero.

    friend bool operator==(const StoredTile&, const StoredTile&) = default;
};

struct PageKey {
    int x = 0, z = 0;

    friend constexpr auto operator<=>(const PageKey&, const PageKey&) = default;
};

struct Page {
    PageKey key;
    std::vector<StoredTile> tiles{}; ///< In order of key. There is at least one.
    HashMemo hash{};
};

struct PageList {
    /// Null if there is none.
    const Page* find(PageKey key) const;

    std::vector<std::shared_ptr<const Page>> pages; ///< In order of key.
};

/// `map_span` is how many cells of level 0 a cell of the map spans.
PageKey page_of(TileKey tile, DVec2 map_span);

/// Brings `field.pages` up to date. That changes nothing that the field does.
void update_pages(HeightField& field);

/// Gives a field that has just taken its map the bounds that its pages hold.
void restore_bounds(HeightField& field);

} // namespace scree
