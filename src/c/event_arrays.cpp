#include "c/event_arrays.h"

#include "c/mirrors.h"

namespace scree::c {

const ScreeEvents* EventArrays::assign(const Events& events) {
    const auto fill = [&]<class C>(const auto& from, const C*& data, std::size_t& count) {
        write_list(from, std::get<std::vector<C>>(lists_), data, count);
    };
    refusals_.assign(events.refusals.begin(), events.refusals.end());
    fill(events.ground_changes, view_.ground_changes, view_.ground_change_count);
    fill(events.tiles, view_.tiles, view_.tile_count);
    fill(events.patch_tiles, view_.patch_tiles, view_.patch_tile_count);
    fill(events.caves, view_.caves, view_.cave_count);
    fill(events.moved, view_.moved, view_.moved_count);
    fill(events.pieces, view_.pieces, view_.piece_count);
    fill(events.parts, view_.parts, view_.part_count);
    fill(events.impacts, view_.impacts, view_.impact_count);
    fill(events.crumbs, view_.crumbs, view_.crumb_count);
    fill(refusals_, view_.refusals, view_.refusal_count);
    write_list(events.solids_added, added_, view_.solids_added, view_.solids_added_count);
    write_list(events.solids_removed, removed_, view_.solids_removed, view_.solids_removed_count);
    view_.edit_count = events.edit_count;
    return &view_;
}

} // namespace scree::c
