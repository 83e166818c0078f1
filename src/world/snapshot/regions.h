// A snapshot cut into regions, so that two worlds can find where they differ and one can send only that.
//
// Two worlds of one definition whose regions all have the same hashes answer all later inputs alike. So
// compare them, and mend them, at the same point of the same step. Any thread may call these.
#pragma once

#include "core/archive.h"

#include <scree/snapshot.h>

#include <compare>

namespace scree {

class World;

struct RegionId {
    enum class Kind : std::uint8_t {
        /// Soils, materials, the order and the free slots of solids, hits that wait, totals and counters.
        world_books,
        /// Of the flat map or of patch `index`: its ledger, its queue, what is hot, and what is slumping.
        ground_books,
        /// Square (x, z) of the flat map or of patch `index`. It is `region_cells` soil cells wide.
        ground,
        /// Cube (x, y, z) of the caves. It is four blocks wide.
        caves,
        /// The solid in slot `index`, with its pose, its anchors and its stress.
        solid,
    };

    Kind kind = Kind::world_books;
    std::uint64_t index = 0;
    int x = 0, y = 0, z = 0;

    friend constexpr auto operator<=>(const RegionId&, const RegionId&) = default;
};
inline constexpr int region_cells = 512;

void transfer(auto& io, Is<RegionId> auto& id) {
    io(id.kind, id.index, id.x, id.y, id.z);
    io.require(id.kind <= RegionId::Kind::solid, "a region is of an unknown kind");
}

struct RegionHash {
    RegionId id{};
    std::uint64_t hash = 0;

    friend constexpr bool operator==(const RegionHash&, const RegionHash&) = default;
};

/// Of every region that holds anything, in order of id. What an earlier snapshot shares with this one is not
/// hashed again.
std::vector<RegionHash> region_hashes(const Snapshot& snapshot);

/// Those that only one of two sorted lists has, or that have two hashes. Sorted.
std::vector<RegionId> differing_regions(std::span<const RegionHash> ours, std::span<const RegionHash> theirs);

/// Versioned, checksummed and compressed. Any id will do: a region that holds nothing is sent as that.
std::vector<std::byte> regions_to_bytes(const Snapshot& snapshot, std::span<const RegionId> regions);

/// `snapshot` with the regions that are in `bytes`, which may come from anyone, in place of its own. Give it
/// to `World::restore`. Any set of regions leaves a sound world, but only all that differ leave one in step.
Result<Snapshot> with_regions(const Snapshot& snapshot, std::span<const std::byte> bytes,
                              std::size_t max_memory = Snapshot::default_max_memory);

/// `World::restore` lets a world keep its own gravity, budgets and limits. One that is to stay in step with
/// the snapshot's must have the same, and this names the first that it does not. `with_regions` checks too.
Result<> check_same_rules(const Snapshot& snapshot, const World& world);

} // namespace scree
