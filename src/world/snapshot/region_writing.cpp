// Listing, hashing and writing a snapshot's regions. Its own bytes are those of all its regions.
#include "core/byte_hash.h"
#include "core/sorted_pairs.h"
#include "world/snapshot/envelope.h"
#include "world/snapshot/snapshot_state.h"
#include "world/snapshot/stored_ground.h"
#include "world/snapshot/stored_slots.h"
#include "world/snapshot/tasks.h"

namespace scree {
namespace {

using State = SnapshotAccess::State;
using Kind = RegionId::Kind;

static_assert(region_cells == 1 << page_shift);

const TractImage* find_tract(const State& state, std::uint64_t index) {
    const auto& tracts = state.ground.tracts;
    const auto found = std::ranges::lower_bound(tracts, index, {}, &GroundImage::Entry::first);
    return found != tracts.end() && found->first == index ? found->second.get() : nullptr;
}

const Page* find_page(const State& state, const RegionId& id) {
    const TractImage* tract = id.kind == Kind::ground ? find_tract(state, id.index) : nullptr;
    return tract ? tract->field.pages->find({id.x, id.z}) : nullptr;
}

/// Without the palette.
void write_world_books(ByteWriter& out, const State& state) {
    out(state.ground.edits_queued, state.ground.edit_count, state.ground.was_reset);
    write_books(out, state.solids.books);
    state.caves.save_books(out);
}

/// Calls `visit(id, hash)` in order of id, where `hash()` works out the region's hash.
template <class Visit>
void for_each_region(const State& state, const Visit& visit) {
    const auto hash_of_written = [](const auto& write) {
        ByteWriter out;
        write(out);
        return hash_of_bytes(out.bytes());
    };
    visit(RegionId{Kind::world_books}, [&] {
        const Palette& palette = *state.palette;
        return palette.hash.get([&] { return hash_of_written([&](ByteWriter& out) { out(palette); }); }) +
               scramble(hash_of_written([&](ByteWriter& out) { write_world_books(out, state); }));
    });
    for (const GroundImage::Entry& tract : state.ground.tracts)
        visit(RegionId{Kind::ground_books, tract.first},
              [&] { return hash_of_written([&](ByteWriter& out) { write_books(out, *tract.second); }); });
    for (const auto& [index, tract] : state.ground.tracts)
        for (const auto& page : tract->field.pages->pages)
            visit(RegionId{Kind::ground, index, page->key.x, 0, page->key.z}, [&] { return hash_of(*page); });
    for (const cave::BlockMap::District& district : state.caves.blocks.districts())
        visit(RegionId{Kind::caves, 0, district.key.x, district.key.y, district.key.z},
              [&] { return district.hash; });
    for (std::size_t index = 0; index < state.solids.slots.size(); ++index)
        if (const SlotImage& slot = state.solids.slots[index]; slot.generation != 0)
            visit(RegionId{Kind::solid, index}, [&] { return hash_of(slot); });
}

/// Whether it holds anything, and then what. `page` is the bytes of its tiles, if it has any.
void write_region(ByteWriter& out, const State& state, const RegionId& id,
                  const std::vector<std::byte>& page) {
    const auto holds = [&](bool anything) {
        out(anything);
        return anything;
    };
    const TractImage* tract = find_tract(state, id.index);
    const std::vector<SlotImage>& slots = state.solids.slots;
    switch (id.kind) {
    case Kind::world_books:
        if (holds(true)) {
            out(*state.palette);
            write_world_books(out, state);
        }
        break;
    case Kind::ground_books:
        if (holds(tract != nullptr)) {
            write_shape(out, tract->field.shape);
            write_books(out, *tract);
        }
        break;
    case Kind::ground:
        if (holds(tract != nullptr && !page.empty())) {
            write_shape(out, tract->field.shape);
            out(page);
        }
        break;
    case Kind::caves:
        if (const auto* district = state.caves.blocks.district({id.x, id.y, id.z});
            holds(district != nullptr))
            cave::BlockMap::save_district(out, *district);
        break;
    case Kind::solid:
        if (holds(id.index < slots.size() && slots[id.index].generation != 0))
            write_slot(out, slots[id.index]);
        break;
    }
}

std::vector<std::byte> bytes_of(const State& state, std::span<const RegionId> sorted, Envelope kind,
                                Executor* executor) {
    std::vector<std::vector<std::byte>> pages(sorted.size());
    run_tasks(executor, sorted.size(), [&](std::size_t i) {
        if (const Page* page = find_page(state, sorted[i]))
            pages[i] = bytes_of(*page);
    });
    ByteWriter out;
    out(state.definition, sorted.size());
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        out(sorted[i]);
        write_region(out, state, sorted[i], std::exchange(pages[i], {}));
    }
    return sealed(kind, out.bytes());
}

} // namespace

std::vector<RegionHash> region_hashes(const Snapshot& snapshot) {
    std::vector<RegionHash> hashes;
    if (snapshot)
        for_each_region(SnapshotAccess::state(snapshot),
                        [&](const RegionId& id, const auto& hash) { hashes.push_back({id, hash()}); });
    return hashes;
}

std::vector<RegionId> differing_regions(std::span<const RegionHash> ours,
                                        std::span<const RegionHash> theirs) {
    std::vector<RegionId> ids;
    for_each_pair(ours, theirs, &RegionHash::id, [&](const RegionHash* a, const RegionHash* b) {
        if (a == nullptr || b == nullptr || a->hash != b->hash)
            ids.push_back((a ? a : b)->id);
    });
    return ids;
}

std::vector<std::byte> regions_to_bytes(const Snapshot& snapshot, std::span<const RegionId> regions) {
    if (!snapshot)
        return {};
    std::vector<RegionId> sorted;
    std::ranges::copy_if(regions, std::back_inserter(sorted), [&](const RegionId& id) {
        return can_exist(id, SnapshotAccess::state(snapshot).definition.planet.has_value());
    });
    std::ranges::sort(sorted);
    sorted.erase(std::ranges::unique(sorted).begin(), sorted.end());
    return bytes_of(SnapshotAccess::state(snapshot), sorted, Envelope::regions, nullptr);
}

std::vector<std::byte> Snapshot::to_bytes(Executor* executor) const {
    if (!state_)
        return {};
    std::vector<RegionId> ids;
    for_each_region(*state_, [&](const RegionId& id, const auto& /*hash*/) { ids.push_back(id); });
    return bytes_of(*state_, ids, Envelope::snapshot, executor);
}

} // namespace scree
