// What a step changed. Read the arrays after `World::step`; the next step overwrites them.
#pragma once

#include <scree/edit.h>
#include <scree/material.h>
#include <scree/math.h>
#include <scree/mesh.h>
#include <scree/result.h>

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

/// A triangle of a planet's surface: see planet.h.
struct PatchId {
    int level = 0;
    std::uint64_t index = 0;

    friend constexpr auto operator<=>(const PatchId&, const PatchId&) = default;
};

/// A tile of one patch's chart: see `Ground::chart_at`.
struct PatchTile {
    PatchId patch{};
    TileId tile{};
};

/// A block of `cave_cells` cubed cells that holds some of a cave. Its lowest corner is (x, y, z) *
/// `cave_cells` * `GroundDef::cave_cell` from the ground's origin, or from a planet's centre.
struct CaveId {
    int x = 0, y = 0, z = 0;

    friend constexpr auto operator<=>(const CaveId&, const CaveId&) = default;
};
inline constexpr int cave_cells = 16;

struct GroundChange {
    Box bounds{};     ///< Holds the surface as it was and as it is, wherever the two differ.
    bool map = false; ///< The map's own heights or holes changed here, not only tiles.
    float rise = 0;   ///< m: the most that soil rose, which may bury a body. Infinite in a filled cave.
};

/// How much of one material an edit or a crater moved, in m³.
struct MovedVolume {
    int edit = 0; ///< Its place among the edits and craters queued for this step, from 0.
    MaterialId material = 0;
    double removed = 0, added = 0;
};

/// A part of a solid has a new mesh, or is gone: fetch it from `Solid::parts`.
struct PartChange {
    SolidId solid{};
    PartId part = 0;

    friend constexpr auto operator<=>(const PartChange&, const PartChange&) = default;
};

/// Something has come loose, and is the host's to move from now on. It starts in the frame and at the pose
/// of its parent. A solid that has lost its last anchor is its own parent.
struct Piece {
    SolidId solid{}, parent{};
    Vec3 kick{}; ///< m/s that a blast adds to the velocity which it has from its parent.
};

/// A hit or an edit has changed a solid.
struct Impact {
    SolidId solid{};
    DVec3 position{};
    Vec3 direction{};        ///< Of unit length, or zero for an edit.
    float radius = 0;        ///< m
    MaterialId material = 0; ///< The one of which it moved the most.
    double removed = 0;      ///< m³
    double added = 0;        ///< m³
};

/// A crumb that an impact has knocked out, such as a voxel. It is for show: its volume counts as removed.
struct Crumb {
    DVec3 position{};
    Vec3 velocity{}; ///< m/s
    float size = 0;  ///< m across.
    MaterialId material = 0;
    Tint tint{};
};

struct Events {
    std::span<const GroundChange> ground_changes{};
    std::span<const TileId> tiles{};      ///< Tiles to draw anew, or to drop. Sorted, each once.
    std::span<const MovedVolume> moved{}; ///< Sorted by edit, then by material.
    std::uint64_t edit_count = 0;         ///< Edits, craters and hits since the world was made or reset.

    /// On a planet, these take the place of `tiles`. Sorted, each once.
    std::span<const PatchTile> patch_tiles{};
    std::span<const CaveId> caves{}; ///< Blocks of cave to draw anew, or to drop. Sorted, each once.

    // Read these in order. No id is in both `solids_added` and `solids_removed`.

    std::span<const SolidId> solids_added{}; ///< New or replaced, pieces too. Fetch all their parts.
    std::span<const Piece> pieces{};         ///< A parent is in `solids_removed` if nothing is left of it.
    std::span<const PartChange> parts{};     ///< Of the other solids that remain. Sorted, each once.
    std::span<const SolidId> solids_removed{};
    std::span<const Impact> impacts{};
    std::span<const Crumb> crumbs{};
    /// Edits that left a solid as it was, because they were past a limit of its kind.
    std::span<const Error> refusals{};
};

} // namespace scree
