// The caves' step, and what it adds to the surface's events.
#include "cave/cave_world.h"

namespace scree {

using namespace cave;

namespace {

/// m. Wheels and bodies move the surface by less than this in a step.
constexpr double deepest_mark = 0.5;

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

} // namespace

/// Walls end at the surface, so those near it change when it does.
void CaveWorld::note_surface_change(const GroundChange& change) {
    const Box box = expanded(change.bounds, cell());
    if (!overlaps(box, bounds()))
        return;
    state_.blocks.for_each(blocks_in(box), [&](CaveId id, const cave::Block& block) {
        const Span cells = cells_in(box, id) & block.walls();
        const std::optional<CaveView> view = cells.empty() ? std::nullopt : view_of(id);
        if (!view)
            return;
        bool near = change.map;
        block.for_each_wall_cell(cells, [&](Index at) {
            near = near || view->depth(view->from_world(position(id, to_double(at) + DVec3{0.5, 0.5, 0.5}))) <
                               deepest_mark + change.rise + 2 * cell();
        });
        if (near)
            changed_.push_back(id);
    });
}

/// A tile's mesh is cut where a cave opens.
void CaveWorld::note_tiles(const GroundChange& change) {
    const bool round = ground_->atlas() != nullptr;
    std::array<PatchId, 8> seen{};
    for (int corner = 0; change.map && corner < (round ? 8 : 1); ++corner) {
        const auto& [low, high] = change.bounds;
        const Index far = corner_offset(corner);
        const std::optional<Chart> chart = ground_->chart_at(
            {far.x != 0 ? high.x : low.x, far.y != 0 ? high.y : low.y, far.z != 0 ? high.z : low.z});
        if (!chart)
            return;
        seen[corner] = chart->patch;
        if (std::ranges::count(std::span(seen).first(corner), chart->patch) > 0)
            continue;
        const HeightField& field = chart->ground.field();
        const Area area = field.grid.area_of(CaveView(field).from_world(change.bounds));
        for (int level = 0; level < field.level_count; ++level) {
            if (field.levels[level].empty())
                continue;
            for_each(field.grid.samples_around(area, level).blocks(tile_shift), [&](int x, int z) {
                if (const TileId tile{level, x, z}; chart->ground.has_tile(tile))
                    round ? patch_tiles_.push_back({chart->patch, tile}) : tiles_.push_back(tile);
            });
        }
    }
}

void CaveWorld::step(Events& events) {
    changes_.clear();
    moved_.clear();
    if (!empty())
        for (const GroundChange& change : events.ground_changes)
            note_surface_change(change);
    for (const QueuedEdit& edit : state_.queue)
        carve(edit);
    if (!state_.queue.empty())
        refit();
    state_.queue.clear();

    merge_into(events.moved, moved_,
               [](const MovedVolume& moved) { return std::pair(moved.edit, moved.material); });
    carved_ = std::exchange(state_.changes, {});
    add_changes(carved_, events);
}

void CaveWorld::add_changes(std::span<const GroundChange> more, Events& events) {
    if (more.empty())
        return;
    if (changes_.empty())
        changes_.assign(events.ground_changes.begin(), events.ground_changes.end());
    changes_.insert(changes_.end(), more.begin(), more.end());
    events.ground_changes = changes_;
}

void CaveWorld::publish(Events& events) {
    // Something else may have added to the list since the step.
    if (events.ground_changes.data() != changes_.data())
        changes_.clear();
    add_changes(restored_, events);

    tiles_.clear();
    patch_tiles_.clear();
    for (std::vector<GroundChange>* list : {&carved_, &restored_}) {
        for (const GroundChange& change : *list)
            note_tiles(change);
        list->clear();
    }
    merge_into(events.tiles, tiles_, std::identity());
    merge_into(events.patch_tiles, patch_tiles_,
               [](const PatchTile& tile) { return std::pair(tile.patch, tile.tile); });

    std::swap(changed_, published_);
    changed_.clear();
    merge_into(events.caves, published_, std::identity());
}

} // namespace scree
