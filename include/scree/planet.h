// A planet's shape before anything has deformed it. Its centre is the world's origin, its north pole is on
// +Y, and longitude 0 is toward +Z. docs/planets.md explains how a world stands on one.
#pragma once

#include <scree/events.h>

#include <array>
#include <limits>
#include <memory>
#include <vector>

namespace scree {

/// In radians. Longitudes wrap.
struct LatLon {
    double latitude = 0, longitude = 0;
};

/// Of unit length.
DVec3 direction_of(LatLon place);
LatLon lat_lon_of(DVec3 direction);
/// The level direction of unit length that lies `heading` radians clockwise from north. At a pole, north is
/// as it was on the way there along the place's meridian.
DVec3 heading_at(LatLon place, double heading);

// An icosahedron has 20 patches on level 0. Each splits in four at the middles of its edges, which are pushed
// out to the sphere. These functions take directions of any length but zero. Those that are not constexpr
// bring a level or an index that does not exist into range.

inline constexpr int max_patch_level = 26;
inline constexpr int max_lattice_splits = 12;

constexpr std::uint64_t patch_count(int level) {
    return std::uint64_t{20} << (2 * level);
}
constexpr PatchId parent_of(PatchId patch) {
    return {patch.level - 1, patch.index >> 2};
}
/// Children 0 to 2 lie at those corners, and 3 in the middle.
constexpr PatchId child_of(PatchId patch, int child) {
    return {patch.level + 1, patch.index << 2 | static_cast<std::uint64_t>(child)};
}
PatchId patch_at(DVec3 direction, int level);
/// Directions of unit length, counter-clockwise from above.
std::array<DVec3, 3> corners_of(PatchId patch);
/// The 12 patches of its level that share a corner with it, sorted. At a vertex of the icosahedron there are
/// 11, and on level 0 there are 9.
std::vector<PatchId> neighbors_of(PatchId patch);
/// The corners of all its descendants `splits` levels down. With n = 2^splits, row r has r + 1 of them, and
/// row 0 is corner 0; row n runs from corner 1 to corner 2. Neighbours get the same bits along their border.
/// `splits` is kept from 0 to `max_lattice_splits`.
std::vector<DVec3> lattice_of(PatchId patch, int splits);

enum class Landform : std::uint8_t {
    earth, ///< Continents and seas, with plains, hills and ranges of mountains.
    moon,  ///< Highlands and craters.
};

/// Heights in m, row after row from the north, each from 180 degrees west. Samples are at the middles of
/// their cells. It must be about twice as wide as it is high.
struct GlobalMap {
    int columns = 0, rows = 0;
    std::vector<float> heights{};
};

/// Lays a soil wherever all its conditions hold. See `Land`.
struct SoilZone {
    struct Range {
        float min = -std::numeric_limits<float>::infinity(), max = std::numeric_limits<float>::infinity();
    };

    std::uint8_t soil = 0; ///< Index into the world's soils.
    Range height{};        ///< m
    Range slope{};         ///< Rise over run.
    Range temperature{};   ///< °C
    Range moisture{};
};

/// A smooth curve through some places. The ground is graded along it, level across it, and blended into
/// the land over a verge.
struct Road {
    std::vector<LatLon> points{};
    float width = 7;       ///< m
    float verge = 9;       ///< m on each side.
    float smoothing = 150; ///< m of its length over which the land's height is averaged.
    std::uint8_t soil = 0; ///< Its surface.

    static constexpr double max_length = 2e6; ///< m, of all a planet's roads together.
};

/// Reshapes the land round a place: a hill, a hollow, a level plot or a marsh. Its outline is ragged.
struct Landmark {
    LatLon place{};
    float radius = 0;   ///< m within which it has its full effect.
    float bank = 30;    ///< m further over which that fades, at least 10.
    float flatten = 0;  ///< 0 to 1: how far the land is brought to the height that it has at the place.
    float rise = 0;     ///< m that are then added to the height.
    float moisture = 0; ///< Added to `Land::moisture`, so the zones may lay another soil.
};

struct PlanetDef {
    /// m from the centre. No ground lies below the one or above the other. They are at most 30 km apart.
    double inner_radius = 6'360'000, outer_radius = 6'371'000;
    double datum = 4000; ///< m above the inner radius at which heights are zero, and any sea lies.
    Landform landform = Landform::earth;
    std::uint32_t seed = 6014; ///< This one has land at both poles, and a valley in mountains at 46.5 N, 8 E.
    GlobalMap map{};           ///< If there is one, noise adds only what is finer than its cells.
    std::vector<SoilZone> zones{}; ///< The last that holds decides. Where none does, the first soil lies.
    std::vector<Road> roads{};
    std::vector<Landmark> landmarks{}; ///< Up to 256. They apply in order, before the roads.
    bool scalar = false;               ///< Use no SIMD. Results are the same.

    static constexpr double min_radius = 500, max_radius = 1e8;
};

struct Land {
    float height = 0;      ///< m above the datum.
    float temperature = 0; ///< °C. It falls with height and latitude.
    float moisture = 0;    ///< About 0 in a desert, and 1 in a marsh.
    float road = 0;        ///< 1 on a road, and falling to 0 across its verge.
};

/// A square height field that holds one patch, for any physics engine. Its samples are about a metre apart.
struct PatchMap {
    Pose frame{};    ///< As `Planet::frame_of`.
    int size = 0;    ///< Samples along each side: 1,024 on a planet of some size.
    double cell = 0; ///< m
    DVec2 first{};   ///< Where sample (0, 0) is in the frame. Columns run along its X, and rows along its Z.
    std::vector<float> heights{}; ///< m along its Y, row after row.
    std::vector<std::uint8_t> soil_map{};
    /// For the cell whose first sample this is. Bit 0: the triangle at that sample lies wholly outside the
    /// patch. Bit 1: the other one does. Cells are split as in `GroundDef`.
    std::vector<std::uint8_t> holes{};
};

/// It never changes, so copies are cheap and any number of threads may use it.
class Planet {
public:
    static Result<Planet> create(PlanetDef def = {});

    const PlanetDef& def() const;
    /// m from the centre to the datum.
    double radius() const;

    /// The land in some directions of unit length. It leaves out what is too fine to show in samples that are
    /// `spacing` metres apart, and is quickest where each direction is near the last. `out` is as long.
    void sample(std::span<const DVec3> directions, double spacing, std::span<Land> out) const;
    /// The same for one direction of any length. With a spacing, it is the coarse query for a fast flier.
    Land land_at(DVec3 direction, double spacing = 0) const;
    /// The point of the ground in a direction.
    DVec3 ground_at(DVec3 direction, double spacing = 0) const;
    /// The soil that the zones give to some land, away from roads.
    std::uint8_t soil_of(const Land& land, float slope) const;

    /// The level whose patches carry the physics: about a kilometre across, which on Earth is level 13.
    int physics_level() const;
    /// Its origin is on the ground at the patch's centroid, and its rotation the shortest that takes +Y
    /// there.
    Pose frame_of(PatchId patch) const;
    /// Takes some tens of milliseconds. The patch must be on the physics level.
    Result<PatchMap> map_of(PatchId patch) const;

    std::uint64_t hash() const;

private:
    struct State;
    explicit Planet(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    std::shared_ptr<const State> state_;
};

} // namespace scree
