// What a step changed. Read the arrays after `World::step`; the next step overwrites them.
#pragma once

#include <scree/material.h>
#include <scree/math.h>

#include <compare>
#include <cstdint>
#include <span>

namespace scree {

/// A square of `tile_cells` x `tile_cells` cells of deformed ground. A cell of level 0 is the soil cell,
/// and each level is twice as coarse as the last. The tile's first sample is (x, z) * `tile_cells`.
struct TileId {
    int level = 0;
    int x = 0, z = 0;

    friend constexpr auto operator<=>(const TileId&, const TileId&) = default;
};
inline constexpr int tile_cells = 32;

struct GroundChange {
    Box bounds{};     ///< Holds the surface as it was and as it is, wherever the two differ.
    bool map = false; ///< The map's own heights or holes changed here, not only tiles.
    float rise = 0;   ///< m: the most that an edit, a blade or slumping raised it, which may bury a body.
};

/// How much of one material an edit or a crater moved, in m³.
struct MovedVolume {
    int edit = 0; ///< Its place among the edits and craters queued for this step, from 0.
    MaterialId material = 0;
    double removed = 0, added = 0;
};

struct Events {
    std::span<const GroundChange> ground_changes{};
    std::span<const TileId> tiles{};      ///< Tiles to draw anew, or to drop. Sorted, each once.
    std::span<const MovedVolume> moved{}; ///< Sorted by edit, then by material.
    std::uint64_t edit_count = 0;         ///< Edits and craters applied since the world was made or reset.
};

} // namespace scree
