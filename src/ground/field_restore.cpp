// Takes a field to an image by changing the tiles in which their pages differ.
#include "core/sorted_pairs.h"
#include "ground/field_image.h"
#include "ground/height_field.h"
#include "ground/map_sheets.h"
#include "ground/region_edits.h"

#include <map>

namespace scree {
namespace {

/// Each may visit every tile. Past this many, one search of the whole map takes their place.
constexpr std::size_t max_searches = 512;

class Restorer {
public:
    Restorer(HeightField& field, const FieldImage& image, ChangeLog& news)
        : field_(field), image_(image), news_(news) {}

    void run() {
        update_pages(field_);
        for_each_pair(
            field_.pages->pages, image_.pages->pages, [](const auto& page) { return page->key; },
            [&](const auto* now, const auto* wanted) {
                compare(now ? now->get() : nullptr, wanted ? wanted->get() : nullptr);
            });
        drop_hot_tiles();
        // The clock orders the tiles that are put back. Whether it runs at all is the world's to say.
        if (field_.levels[0].clock != 0)
            field_.levels[0].clock = std::max<std::uint64_t>(image_.books.clock, 1);
        for (const auto& [sheet, tiles] : wanted_)
            write(sheet.first, sheet.second, tiles);
        field_.map.hole_journal.clear();
        field_.bounds.journal.clear();
        field_.pages = image_.pages;
        report();
        restore_books();
    }

private:
    /// The tiles of one page and one sheet that shape the surface differently.
    struct Change {
        Sheet sheet;
        int level;
        Rect samples;
        HeightRange heights_before{};
    };

    Area influence(const Change& change) const {
        return field_.grid.area_of(change.samples.grown(1), change.level);
    }

    HeightRange heights_over(const Change& change) const {
        if (!field_.has_map)
            return {to_height(-max_height_metres), to_height(max_height_metres)};
        return field_.bounds.range(field_.leaves_of(influence(change)));
    }

    void want(TileKey key, const StoredTile* tile) {
        wanted_[{key.sheet, key.level}].push_back(
            tile ? TileLevel::Former{key.x, key.z, tile->sculpted, tile->cold_since, &tile->packed}
                 : TileLevel::Former{key.x, key.z, false, 0, nullptr});
    }

    void compare(const Page* now, const Page* wanted) {
        if (now == wanted)
            return;
        const std::vector<StoredTile> none;
        const std::size_t first = changes_.size();
        for_each_pair(now ? now->tiles : none, wanted ? wanted->tiles : none, &StoredTile::key,
                      [&](const StoredTile* a, const StoredTile* b) {
                          const bool same_offsets = a != nullptr && b != nullptr && a->packed == b->packed;
                          const TileKey key = (a ? a : b)->key;
                          if (!same_offsets || *a != *b)
                              want(key, b);
                          if (!same_offsets && key.sheet != Sheet::loose && key.sheet != Sheet::bounds)
                              note(key, first);
                      });
        for (Change& change : std::span(changes_).subspan(first))
            change.heights_before = heights_over(change);
    }

    /// The changes of this page start at `first`.
    void note(TileKey key, std::size_t first) {
        const Rect extent = field_.grid.extent(key.level);
        const Rect samples = Rect::of_block(key.x, key.z, tile_shift) & extent;
        if (key.level != map_level)
            news_.add_tiles(key.level, samples, extent);
        if (changes_.size() > first && changes_.back().sheet == key.sheet &&
            changes_.back().level == key.level)
            changes_.back().samples = changes_.back().samples | samples;
        else
            changes_.push_back({key.sheet, key.level, samples});
    }

    /// Those that go cold have lost their offsets, so they are put back even if the pages agree on them.
    void drop_hot_tiles() {
        std::vector<TileLevel::Former>& fine = wanted_[{Sheet::offsets, 0}];
        for (const auto [z, x] : field_.hot_tiles.drop_all_but(image_.books.hot)) {
            const TileKey key{Sheet::offsets, 0, z, x};
            const StoredTile* tile = nullptr;
            if (const Page* page = image_.pages->find(page_of(key, {})))
                if (const auto found = std::ranges::lower_bound(page->tiles, key, {}, &StoredTile::key);
                    found != page->tiles.end() && found->key == key)
                    tile = &*found;
            want(key, tile);
        }
        const auto place = [](const TileLevel::Former& tile) { return std::pair(tile.z, tile.x); };
        std::ranges::sort(fine, {}, place);
        fine.erase(std::ranges::unique(fine, {}, place).begin(), fine.end());
    }

    void write(Sheet sheet, int level, std::span<const TileLevel::Former> tiles) {
        if (sheet == Sheet::offsets || sheet == Sheet::loose) {
            (sheet == Sheet::offsets ? field_.levels : field_.loose)[level].put_back(tiles);
            field_.level_count = std::max(field_.level_count, level + 1);
            return;
        }
        if (!field_.has_map)
            return;
        const PackedTile zeros;
        for (const TileLevel::Former& tile : tiles) {
            const PackedTile& values = tile.packed ? *tile.packed : zeros;
            if (sheet == Sheet::map)
                move_map_tile(field_, tile.x, tile.z, values);
            else if (sheet == Sheet::holes)
                write_hole_tile(field_, tile.x, tile.z, values);
            else
                write_bounds_tile(field_, tile.x, tile.z, values);
        }
        if (sheet == Sheet::map)
            field_.map_change.put_back(tiles);
    }

    void report() {
        const Grid& grid = field_.grid;
        for (const Change& change : changes_) {
            HeightRange heights = heights_over(change);
            heights.include(change.heights_before);
            news_.add({grid.world_box(influence(change), heights), change.level == map_level});
            note_tiles_under(field_, influence(change), change.level, news_);
        }
        std::erase_if(changes_, [](const Change& change) { return change.level == 0; });
        if (changes_.size() > max_searches) {
            move_tiles_over({Sheet::map, map_level, grid.extent(map_level)});
            return;
        }
        for (const Change& change : changes_)
            move_tiles_over(change);
    }

    void move_tiles_over(const Change& change) {
        const Area area = influence(change);
        if (!field_.hot_tiles.empty())
            field_.hot_tiles.refresh(field_.grid.samples_around(area, 0));
        note_tiles_over(field_, area, change.level, news_);
    }

    void restore_books() {
        const FieldBooks& books = image_.books;
        field_.ledger = books.ledger;
        field_.hot_tiles.resume(books.hot);
        field_.hot_tiles.cooled = books.cooled;
        if (field_.levels[0].clock != 0)
            field_.hot_tiles.set_spares(books.spares);

        // What the host had yet to hear of may be the same in the image, and so not among the differences.
        const ChangeLog::Lists abandoned = std::exchange(field_.changes.pending(), books.unpublished);
        ChangeLog::Lists& all = news_.pending();
        all.changes.insert(all.changes.end(), abandoned.changes.begin(), abandoned.changes.end());
        all.tiles.insert(all.tiles.end(), abandoned.tiles.begin(), abandoned.tiles.end());
    }

    HeightField& field_;
    const FieldImage& image_;
    ChangeLog& news_;
    std::map<std::pair<Sheet, int>, std::vector<TileLevel::Former>> wanted_; // By sheet and level.
    std::vector<Change> changes_;
};

} // namespace

void restore(HeightField& field, const FieldImage& image, ChangeLog& news) {
    Restorer(field, image, news).run();
}

} // namespace scree
