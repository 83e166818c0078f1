#include "ground/field_pages.h"

#include "ground/height_field.h"
#include "ground/map_sheets.h"

namespace scree {
namespace {

constexpr auto key_of = [](const std::shared_ptr<const Page>& page) { return page->key; };

/// A tile as it is now. If it is all zero, it has gone.
struct Change {
    PageKey page;
    StoredTile tile;
};

class ChangeList {
public:
    explicit ChangeList(HeightField& field) : field_(field) {}

    void add_level(TileLevel& tiles, Sheet sheet, int level) {
        const bool known = tiles.take_changes([&](int x, int z, const Tile* tile) {
            StoredTile stored{{sheet, level, z, x}};
            if (tile)
                stored = {stored.key, tile->sculpted, tile->cold_since, packed_offsets(*tile)};
            add(std::move(stored));
        });
        if (known || !field_.pages)
            return;
        for (const auto& page : field_.pages->pages)
            for (const auto& [key, sculpted, cold_since, packed] : page->tiles)
                if (key.sheet == sheet && key.level == level && tiles.find(key.x, key.z) == nullptr)
                    add({key});
    }

    void add_map_sheet(TileJournal& journal, Sheet sheet, PackedTile (*read)(const HeightField&, int, int)) {
        for (const auto [z, x] : journal.entries())
            add({.key = {sheet, map_level, z, x}, .packed = read(field_, x, z)});
        journal.clear();
    }

    std::span<Change> sorted() {
        std::ranges::sort(changes_, {},
                          [](const Change& change) { return std::pair(change.page, change.tile.key); });
        return changes_;
    }

private:
    static PackedTile packed_offsets(const Tile& tile) {
        if (!tile.hot)
            return tile.packed;
        TileHeights offsets;
        tile.read_offsets(offsets);
        PackedTile packed;
        packed.pack(offsets);
        return packed;
    }

    void add(StoredTile tile) {
        changes_.push_back({page_of(tile.key, field_.grid.span(map_level)), std::move(tile)});
    }

    HeightField& field_;
    std::vector<Change> changes_;
};

/// Null if nothing is left of it. `page` may be null too.
std::shared_ptr<const Page> changed_page(const std::shared_ptr<const Page>& page, std::span<Change> changes) {
    std::span<const StoredTile> former = page ? std::span(page->tiles) : std::span<const StoredTile>();
    std::vector<StoredTile> tiles;
    tiles.reserve(former.size() + changes.size());
    bool differs = false;
    for (auto& [key, tile] : changes) {
        for (; !former.empty() && former[0].key < tile.key; former = former.subspan(1))
            tiles.push_back(former[0]);
        const bool was_there = !former.empty() && former[0].key == tile.key;
        differs = differs || (was_there ? former[0] != tile : !tile.packed.all_zero());
        former = former.subspan(was_there ? 1 : 0);
        if (!tile.packed.all_zero())
            tiles.push_back(std::move(tile));
    }
    if (!differs)
        return page;
    tiles.insert(tiles.end(), former.begin(), former.end());
    return tiles.empty() ? nullptr : std::make_shared<const Page>(Page{changes[0].page, std::move(tiles)});
}

} // namespace

const Page* PageList::find(PageKey key) const {
    const auto found = std::ranges::lower_bound(pages, key, {}, key_of);
    return found != pages.end() && (*found)->key == key ? found->get() : nullptr;
}

PageKey page_of(TileKey tile, DVec2 map_span) {
    const DVec2 span =
        tile.level == map_level ? map_span : DVec2{1, 1} * static_cast<double>(1 << tile.level);
    constexpr double tiles_per_page = 1 << (page_shift - tile_shift);
    return {static_cast<int>(tile.x * span.x / tiles_per_page),
            static_cast<int>(tile.z * span.z / tiles_per_page)};
}

void update_pages(HeightField& field) {
    ChangeList list(field);
    for (int level = 0; level <= max_tile_level; ++level) {
        list.add_level(field.levels[level], Sheet::offsets, level);
        list.add_level(field.loose[level], Sheet::loose, level);
    }
    list.add_level(field.map_change, Sheet::map, map_level);
    list.add_map_sheet(field.map.hole_journal, Sheet::holes, read_hole_tile);
    list.add_map_sheet(field.bounds.journal, Sheet::bounds, read_bounds_tile);
    std::span<Change> changes = list.sorted();
    if (!field.pages)
        field.pages = std::make_shared<const PageList>();
    if (changes.empty())
        return;

    std::span former(field.pages->pages);
    PageList now;
    now.pages.reserve(former.size() + 1);
    while (!changes.empty()) {
        const PageKey key = changes[0].page;
        for (; !former.empty() && former[0]->key < key; former = former.subspan(1))
            now.pages.push_back(former[0]);
        const bool was_there = !former.empty() && former[0]->key == key;
        const auto count = std::ranges::upper_bound(changes, key, {}, &Change::page) - changes.begin();
        if (auto page = changed_page(was_there ? former[0] : nullptr, changes.first(count)))
            now.pages.push_back(std::move(page));
        former = former.subspan(was_there ? 1 : 0);
        changes = changes.subspan(count);
    }
    now.pages.insert(now.pages.end(), former.begin(), former.end());
    field.pages = std::make_shared<const PageList>(std::move(now));
}

void restore_bounds(HeightField& field) {
    if (!field.pages)
        return;
    for (const auto& page : field.pages->pages)
        for (const StoredTile& tile : page->tiles)
            if (tile.key.sheet == Sheet::bounds)
                write_bounds_tile(field, tile.key.x, tile.key.z, tile.packed);
    field.bounds.journal.clear();
}

} // namespace scree
