#include "world/snapshot/news.h"

#include "cave/cave_world.h"
#include "solid/shapes.h"
#include "world/solid_table.h"

namespace scree {
namespace {

/// More changes than this are told as one.
constexpr std::size_t max_changes = 1 << 16;

template <class T>
void extend(std::vector<T>& list, std::span<const T> more) {
    list.insert(list.end(), more.begin(), more.end());
}

template <class T, class Key = std::identity>
void sort_unique(std::vector<T>& list, const Key& key = {}) {
    std::ranges::sort(list, {}, key);
    list.erase(std::ranges::unique(list, {}, key).begin(), list.end());
}

} // namespace

void GroundNews::add(const ChangeLog::Lists& lists) {
    extend<GroundChange>(pending_.changes, lists.changes);
    extend<TileId>(pending_.tiles, lists.tiles);
}

void GroundNews::add(const ChangeLog::Lists& lists, PatchId patch, const Pose& frame) {
    for (GroundChange change : lists.changes) {
        change.bounds = bounds_of(change.bounds, frame);
        add(change);
    }
    for (const TileId tile : lists.tiles)
        pending_.patch_tiles.push_back({patch, tile});
}

void GroundNews::add(const CaveNews& news) {
    extend<GroundChange>(pending_.changes, news.changes);
    extend<TileId>(pending_.tiles, news.tiles);
    extend<PatchTile>(pending_.patch_tiles, news.patch_tiles);
    extend<CaveId>(pending_.caves, news.blocks);
}

void GroundNews::tidy() {
    sort_unique(pending_.tiles);
    sort_unique(pending_.patch_tiles, [](const PatchTile& tile) { return std::pair(tile.patch, tile.tile); });
    sort_unique(pending_.caves);
    if (pending_.changes.size() <= max_changes)
        return;
    GroundChange all = pending_.changes[0];
    for (const GroundChange& change : pending_.changes)
        all = {merged(all.bounds, change.bounds), all.map || change.map, std::max(all.rise, change.rise)};
    pending_.changes.assign(1, all);
}

void GroundNews::publish(Events& events) {
    extend(pending_.changes, events.ground_changes);
    extend(pending_.tiles, events.tiles);
    extend(pending_.patch_tiles, events.patch_tiles);
    extend(pending_.caves, events.caves);
    tidy();
    published_ = std::exchange(pending_, {});
    events.ground_changes = published_.changes;
    events.tiles = published_.tiles;
    events.patch_tiles = published_.patch_tiles;
    events.caves = published_.caves;
}

void SolidNews::note_slot(std::uint32_t index, SolidId shown, bool whole) {
    slots_.try_emplace(index, Slot{shown, false}).first->second.whole |= whole;
}

void SolidNews::tidy() {
    sort_unique(pending_parts_);
}

void SolidNews::publish(const SolidTable& table, Events& events) {
    added_.clear();
    removed_.clear();
    for (const SolidId id : events.solids_removed)
        if (!slots_.contains(id.index))
            removed_.push_back(id);
    for (const auto& [index, slot] : slots_)
        if (slot.shown && table.find(slot.shown) == nullptr)
            removed_.push_back(slot.shown);

    std::vector<SolidId> fetched(events.solids_added.begin(), events.solids_added.end());
    std::ranges::sort(fetched);
    for (const SolidId id : table.ids())
        if (const auto slot = slots_.find(id.index); slot != slots_.end() &&
                                                     (slot->second.whole || slot->second.shown != id) &&
                                                     !std::ranges::binary_search(fetched, id))
            added_.push_back(id);
    extend<SolidId>(fetched, added_);
    std::ranges::sort(fetched);
    extend(added_, events.solids_added);

    extend(pending_parts_, events.parts);
    std::erase_if(pending_parts_, [&](const PartChange& change) {
        return table.find(change.solid) == nullptr || std::ranges::binary_search(fetched, change.solid);
    });
    tidy();
    parts_ = std::exchange(pending_parts_, {});
    slots_.clear();
    events.solids_added = added_;
    events.parts = parts_;
    events.solids_removed = removed_;
}

} // namespace scree
