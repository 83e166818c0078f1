// The caves' step, restoring and resetting them, and the events that tell of each.
#include "cave/cave_world.h"

#include "ground/atlas.h"

#include <ranges>

namespace scree {

using namespace cave;

namespace {

/// m. Wheels and bodies move the surface by less than this in a step.
constexpr double deepest_mark = 0.5;
/// m. No ground of a patch is further from its frame.
constexpr double chart_reach = 4000;

/// Makes `own` hold the events that it has and those in `shown`, and shows that.
template <class T, class Key>
void merge_into(std::span<const T>& shown, std::vector<T>& own, const Key& key) {
    if (own.empty())
        return;
    own.insert(own.end(), shown.begin(), shown.end());
    std::ranges::sort(own, {}, key);
    own.erase(std::ranges::unique(own, {}, key).begin(), own.end());
    shown = own;
}

/// Calls `visit` with each tile of a field that is over or under a box in the world, up to four times.
template <class Visit>
void for_each_tile_by(const Ground& chart, const Box& box, const Visit& visit) {
    const HeightField& field = field_of(chart);
    const Area area = field.grid.area_of(CaveView(field).from_world(box));
    for (int level = 0; level < field.level_count; ++level) {
        const Rect samples = field.grid.samples_around(area, level);
        // A stored tile's first row and column also shape the tiles before it.
        field.levels[level].for_each_tile(samples.grown(tile_cells), [&](const Tile& tile) {
            for_each(Rect{tile.x - 1, tile.z - 1, tile.x + 1, tile.z + 1} & samples.blocks(tile_shift),
                     [&](int x, int z) {
                         if (chart.has_tile({level, x, z}))
                             visit(TileId{level, x, z});
                     });
        });
    }
}

} // namespace

/// A mesh's normals look one sample into the next block.
void CaveWorld::note_block(CaveId id, const Span& samples, std::vector<CaveId>& out) const {
    out.push_back(id);
    for (const auto axis : {&Index::x, &Index::y, &Index::z}) {
        for (const int way : {-1, 1}) {
            Index next = to_index(id);
            next.*axis += way;
            const bool seen = way < 0 ? samples.first.*axis <= 1 : samples.last.*axis >= cave_cells - 1;
            if (const cave::Block* block = state_.blocks.find(to_id(next));
                seen && block != nullptr && !block->walls().empty())
                out.push_back(to_id(next));
        }
    }
}

/// Walls end at the surface, so those near it change when it does. Their layers lie on the map, and none is
/// under its holes, so a change to that reaches all the way down.
Box CaveWorld::walls_ended_by(const GroundChange& change) const {
    Box box = expanded(change.bounds, cell());
    if (change.map && atlas_of(*ground_) == nullptr)
        box.min.y = std::min(box.min.y, bounds().min.y);
    return box;
}

void CaveWorld::note_surface_change(const GroundChange& change) {
    const Box box = walls_ended_by(change);
    if (!overlaps(box, bounds()))
        return;
    state_.blocks.for_each(blocks_in(box), [&](CaveId id, const cave::Block& block) {
        const Span cells = cells_in(box, id) & block.walls();
        if (cells.empty())
            return;
        const std::optional<CaveView> view = change.map ? std::nullopt : view_of(id);
        bool near = !view;
        block.for_each_wall_cell(cells, [&](Index at) {
            near = near || view->depth(view->from_world(position(id, to_double(at) + DVec3{0.5, 0.5, 0.5}))) <
                               deepest_mark + change.rise + 2 * cell();
        });
        if (near)
            changed_.push_back(id);
    });
}

/// A tile's mesh is cut where a cave opens. On a planet, no patch's map is built for this.
void CaveWorld::note_tiles(CaveNews& news) const {
    // Each is of one block, unless it comes from a damaged save.
    auto mouths = news.changes | std::views::filter([&](const GroundChange& change) {
                      return change.map && length(change.bounds.max - change.bounds.min) < 3 * block_size();
                  });
    if (mouths.empty())
        return;
    const Atlas* atlas = atlas_of(*ground_);
    if (atlas == nullptr) {
        for (const GroundChange& change : mouths)
            for_each_tile_by(*ground_, change.bounds, [&](TileId tile) { news.tiles.push_back(tile); });
        return;
    }
    const std::vector<Ground> charts = atlas->changed_charts();
    const std::vector<PatchId> patches = atlas->changed_patches();
    for (std::size_t i = 0; i < charts.size(); ++i) {
        const HeightField& field = field_of(charts[i]);
        const Box around = expanded({field.frame.position, field.frame.position}, chart_reach);
        for (const GroundChange& change : mouths)
            if (overlaps(change.bounds, around))
                for_each_tile_by(charts[i], change.bounds,
                                 [&](TileId tile) { news.patch_tiles.push_back({patches[i], tile}); });
    }
}

void CaveWorld::step(Events& events) {
    moved_.clear();
    if (!empty())
        for (const GroundChange& change : events.ground_changes)
            note_surface_change(change);
    for (const QueuedEdit& edit : state_.queue)
        carve(edit);
    if (!state_.queue.empty())
        refit();
    state_.queue.clear();

    auto& [changes, tiles, patch_tiles, blocks] = published_;
    changes.clear();
    tiles.clear();
    patch_tiles.clear();
    blocks.clear();
    std::swap(changes, state_.changes);
    std::swap(blocks, changed_);
    note_tiles(published_);
    if (!changes.empty()) {
        changes.insert(changes.begin(), events.ground_changes.begin(), events.ground_changes.end());
        events.ground_changes = changes;
    }
    merge_into(events.moved, moved_,
               [](const MovedVolume& moved) { return std::pair(moved.edit, moved.material); });
    merge_into(events.tiles, tiles, std::identity());
    merge_into(events.patch_tiles, patch_tiles,
               [](const PatchTile& tile) { return std::pair(tile.patch, tile.tile); });
    merge_into(events.caves, blocks, std::identity());
}

CaveNews CaveWorld::restore(const State& state, std::span<const GroundChange> surface) {
    // What was changed since the last step, and is now put back, has not been told of yet either.
    CaveNews news{.changes = state_.changes, .blocks = std::exchange(changed_, {})};
    reached_.clear();
    state_.blocks.append_differences(state.blocks, reached_);
    std::ranges::sort(reached_);
    reached_.erase(std::ranges::unique(reached_).begin(), reached_.end());
    state_ = state;
    refit();
    for (const CaveId id : reached_) {
        note_block(id, all_samples, news.blocks);
        news.changes.push_back({bounds_of(id), true});
    }
    for (const GroundChange& change : surface)
        state_.blocks.for_each(blocks_in(walls_ended_by(change)), [&](CaveId id, const cave::Block& block) {
            if (!block.walls().empty())
                news.blocks.push_back(id);
        });
    note_tiles(news);
    return news;
}

void CaveWorld::reset() {
    const std::vector<CaveId> all = blocks();
    changed_.insert(changed_.end(), all.begin(), all.end());
    state_ = {.changes = std::move(state_.changes)};
    if (!all.empty())
        state_.changes.push_back({bounds()});
    refit();
}

} // namespace scree
