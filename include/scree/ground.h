// The ground: a map of heights, and the sparse tiles that hold what has been done to it.
#pragma once

#include <scree/events.h>
#include <scree/material.h>
#include <scree/mesh.h>
#include <scree/result.h>
#include <scree/wheel.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace scree {

/// The arrays hold `columns` x `rows` values, row after row, and are copied. Each cell is two triangles,
/// split along the diagonal from (column + 1, row) to (column, row + 1).
struct GroundDef {
    int columns = 257, rows = 257;
    std::span<const float> heights{};         ///< m above `origin`, spanning at most 30 km. Empty: level.
    std::span<const std::uint8_t> soil_map{}; ///< Indices into the world's soils. Empty: all the first.
    std::span<const float> floor_depths{};    ///< m down to fully compressed. Empty: each soil's own depth.
    std::span<const std::uint8_t> holes{};    ///< Non-zero removes the cell whose first sample this is.
    DVec3 origin{};                           ///< Where the first sample is at height 0.
    DVec2 column_step{1, 0};                  ///< m from one column to the next.
    DVec2 row_step{0, 1};                     ///< m from one row to the next: 30 to 150 degrees on, toward z.
    double soil_cell = 0.05;                  ///< m between the finest samples, 0.001 to 0.25.
    double cave_cell = 0.25;                  ///< m between the samples of caves, 0.05 to 4.
};

/// The level that stands for the map's own samples. Tile levels are 0 to `max_tile_level`.
inline constexpr int map_level = -1;
inline constexpr int max_tile_level = 20;

/// A rectangle of samples on one level. All levels have sample (0, 0) at the ground's origin.
struct Region {
    int level = map_level;
    int x = 0, z = 0;
    int columns = 0, rows = 0;

    constexpr std::size_t size() const {
        return columns > 0 && rows > 0 ? static_cast<std::size_t>(columns) * rows : 0;
    }
};

/// Where the samples of one level lie: sample (x, z) is at origin + x * column_step + z * row_step.
struct Lattice {
    DVec3 origin{};
    DVec2 column_step{}, row_step{};
};

struct Surface {
    DVec3 position{};
    Vec3 normal{};
    MaterialId material = 0; ///< The exposed layer.
    float change = 0;        ///< m: the height now less the height at first.
    /// The y to which wheels can compress the ground here. On a planet, the distance from its centre.
    double floor = 0;
};

struct GroundRayHit {
    double distance = 0;
    Surface surface{};
};

struct WheelCast {
    Wheel wheel{};
    Pose start{};
    Vec3 direction{0, -1, 0}; ///< Any length but zero.
    float max_distance = 1;
};

struct WheelHit {
    float distance = 0; ///< How far the wheel travels. Negative if it starts in the ground.
    DVec3 position{};   ///< The point of the tread that faces `normal`.
    Vec3 normal{};      ///< Of the ground across the whole footprint, so it is smooth as the wheel rolls.
    Vec3 rest_normal{}; ///< The same without ruts and berms.
    float sinkage = 0;  ///< m that the ground under the axle lies below where it would without ruts.
    MaterialId material = 0;
};

/// Running totals in m³. Scree keeps them as integers, in which removed + added = heaped + compacted +
/// carried exactly. The ground's volume has changed by heaped - removed.
struct SoilVolumes {
    double removed = 0;   ///< Taken off the surface.
    double added = 0;     ///< Brought from outside, by an edit or by refilling a rut.
    double heaped = 0;    ///< Laid on the surface.
    double compacted = 0; ///< Squeezed into the soil below.
    double carried = 0;   ///< Taken away, by an edit or by levelling a berm.
};

class Atlas;
class HeightField;
struct Chart;

/// Read-only access to a world's ground. Any number of threads may call it at once, while nothing is
/// changing the world. A query finds nothing off the map, in a hole, or for input that is not finite.
///
/// A planet has no one lattice, so there the functions that take regions and tiles show nothing. Ask them of
/// the chart at a point.
class Ground {
public:
    /// Of unit length: +Y, or on a planet away from its centre.
    DVec3 up(DVec3 point) const;
    /// The flat ground that holds a point. On a planet it is its patch's, which is built if need be, and
    /// holds until the world next changes. A flat world is its own chart.
    std::optional<Chart> chart_at(DVec3 point) const;

    /// The surface straight above or below `point`. From in a cave, or over its mouth, that is its floor.
    std::optional<Surface> surface_at(DVec3 point) const;
    /// Whether a point is under the surface, and in no cave.
    bool contains(DVec3 point) const;
    /// Where a ray first passes from the air into the ground.
    std::optional<GroundRayHit> cast_ray(const Ray& ray) const;
    /// Where a wheel that moves along a line first touches a sample of the ground.
    std::optional<WheelHit> cast_wheel(const WheelCast& cast) const;

    const Material& material(MaterialId id) const;
    /// The id of a soil's layer, counting both from 0 and layers from the top.
    static constexpr MaterialId material_id(int soil, int layer) {
        return static_cast<MaterialId>(soil * max_layers + layer);
    }
    static constexpr int max_soils = 64;
    static constexpr int max_layers = 4;

    /// Holds the whole surface. It only grows, unless a change asks to shrink it.
    Box bounds() const;
    Lattice lattice(int level) const;
    /// All the samples of a level that lie on the map.
    Region extent(int level) const;
    /// The smallest region of the map that covers `box` as seen from above. May be empty.
    Region region_of(const Box& box, int level) const;

    // These fill `out`, row after row, and fail unless it has `region.size()` values. A region may reach
    // off the map, where the edge's values carry on.

    /// The surface, in m above the origin.
    Result<> read_heights(const Region& region, std::span<float> out) const;
    /// The surface without any tile: the terrain that a host's own renderer draws.
    Result<> read_map_heights(const Region& region, std::span<float> out) const;
    /// The height now less the height at first, in m.
    Result<> read_change(const Region& region, std::span<float> out) const;
    /// The exposed layer, or `no_material` in a hole or off the map.
    Result<> read_materials(const Region& region, std::span<MaterialId> out) const;
    static constexpr MaterialId no_material = 0xffff;

    // For a host's own renderer. Draw every tile that `has_tile`, and hide the map, and any coarser tile,
    // wherever the mask names a finer level. `Events::tiles` says which tiles to fetch again.

    /// Every tile that there is to draw, sorted.
    std::vector<TileId> tiles() const;
    bool has_tile(TileId tile) const;
    /// A tile's samples. Pass it to `read_heights` for a height texture, or to `read_materials`.
    static constexpr Region tile_region(TileId tile) {
        return {tile.level, tile.x * tile_cells, tile.z * tile_cells, tile_cells + 1, tile_cells + 1};
    }
    /// Replaces `mesh` with a tile's triangles. Its vertices are the samples of `tile_region`, in order,
    /// with u and v from 0 to 1.
    Result<> tile_mesh(TileId tile, Mesh& mesh) const;
    /// One value for each tile position in `tiles`, a region counted in tiles and not in samples: 0 where
    /// the map shows, otherwise 1 + the level of the finest tile there, from `tiles.level` up.
    Result<> read_mask(const Region& tiles, std::span<std::uint8_t> out) const;

    /// For each cell of a region, named by its first sample: non-zero if it is a hole in the map, or if the
    /// mouth of a cave takes any of it. Leave those out of a height field of your own, and use
    /// `surface_mesh`.
    Result<> read_holes(const Region& region, std::span<std::uint8_t> out) const;
    /// Replaces `mesh` with the triangles between a region's samples, cut off where caves open.
    Result<> surface_mesh(const Region& region, Mesh& mesh) const;

    // Caves are the air that has been dug from under a roof. They are in the world's frame, so on a planet
    // ask these of the world's ground and not of a chart. `Events::caves` says which blocks to fetch again.

    /// Every block that there is, sorted.
    std::vector<CaveId> caves() const;
    bool has_cave(CaveId block) const;
    Box cave_bounds(CaveId block) const;
    /// Replaces `mesh` with a block's walls, which end at the surface, and have facets. Each `level` from 0
    /// to `max_cave_level` is coarser than the last. Any mix of levels meets without cracks.
    Result<> cave_mesh(CaveId block, int level, Mesh& mesh) const;
    static constexpr int max_cave_level = 3;
    /// A block's `cave_cells` + 1 samples each way, along x first and z last: about the distance to the wall
    /// in m, and negative in the air. A renderer may hide the surface wherever they are, between samples too.
    Result<> read_cave(CaveId block, std::span<float> out) const;

    SoilVolumes volumes() const;
    /// The memory that deformation takes.
    std::size_t bytes() const;

    // These two visit every tile: they are for reports, not for every frame.

    /// The smallest region of level 0 that holds every change. Empty if there is none.
    Region changed_region() const;
    /// The largest depth below the first surface, in m.
    double deepest_cut() const;

private:
    friend struct GroundAccess;
    Ground(const HeightField* field, const Atlas* atlas) : field_(field), atlas_(atlas) {}

    const HeightField* field_;
    const Atlas* atlas_;
};

/// Flat ground, with Y up, and where it lies in the world. On a planet it reaches past its patch, but what
/// has been done to the ground shows in it only as far as 4 m past.
struct Chart {
    Ground ground;
    Pose frame{};
    PatchId patch{};
};

} // namespace scree
