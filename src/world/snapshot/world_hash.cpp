// `World::hash`, from a snapshot alone.
#include "world/snapshot/snapshot_state.h"
#include "world/snapshot/stored_slots.h"
#include "world/snapshot/tasks.h"

namespace scree {
namespace {

/// As `TileLevel::hash`, for each level of offsets.
using LevelHashes = std::array<std::uint64_t, max_tile_level + 1>;

LevelHashes level_hashes(const PageList& list, Executor* executor) {
    std::vector<LevelHashes> by_page(list.pages.size());
    run_tasks(executor, by_page.size(), [&](std::size_t i) {
        TileHeights offsets;
        for (const StoredTile& tile : list.pages[i]->tiles) {
            if (tile.key.sheet != Sheet::offsets)
                continue;
            tile.packed.unpack(offsets);
            by_page[i][tile.key.level] += TileLevel::hash(tile.key.x, tile.key.z, offsets);
        }
    });
    LevelHashes sums{};
    for (const LevelHashes& page : by_page)
        std::ranges::transform(sums, page, sums.begin(), std::plus());
    return sums;
}

} // namespace

std::uint64_t hash_of(const Snapshot& snapshot, Executor* executor) {
    if (!snapshot)
        return 0;
    const SnapshotAccess::State& state = SnapshotAccess::state(snapshot);
    const std::optional<std::uint64_t> planet = state.definition.planet;
    Hasher ground;
    ground.add(planet ? *planet : state.ground.tracts[0].second->field.books.map_hash);
    for (const auto& [index, tract] : state.ground.tracts) {
        const auto hashes = level_hashes(*tract->field.pages, executor);
        for (int level = 0; level <= max_tile_level; ++level) {
            if (!planet)
                ground.add(hashes[level]);
            else if (hashes[level] != 0)
                ground.add(index).add(level).add(hashes[level]);
        }
    }
    std::uint64_t hash = state.caves.hash(ground.value());
    for (const auto& [generation, solid] : state.solids.slots)
        if (solid)
            hash = Hasher()
                       .add(hash)
                       .add(matter_hash_of(solid->record))
                       .add(solid->record.state.loose ? 1 : 0)
                       .value();
    return hash;
}

} // namespace scree
