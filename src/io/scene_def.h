// A scene as plain data, with every name resolved. docs/scenes.md describes its file.
#pragma once

#include <scree/edit.h>
#include <scree/height_map.h>
#include <scree/planet.h>
#include <scree/soil.h>
#include <scree/vehicle.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace scree {

enum class TerrainKind : std::uint8_t { flat, hills, file, mountains, shore, earth, moon };

/// Brings the terrain along a line to one height: a plot, an embankment or a river's bed.
struct Grading {
    std::vector<DVec2> points{}; ///< One makes a disc.
    double height = 0;           ///< m
    double width = 10;           ///< m that are level.
    double bank = 5;             ///< m on each side over which it returns to the terrain.
};

/// A road on a planet. Each field but `points` means what it does in a `Road`.
struct SceneRoad {
    std::vector<DVec2> points{};
    float width = 7, verge = 9, smoothing = 150; ///< m
    int soil = 0;                                ///< Index into `SceneDef::soils`.
};

/// Each field but `position` means what it does in a `Landmark`.
struct SceneLandmark {
    DVec2 position{};
    float radius = 0, bank = 30; ///< m
    float flatten = 0, rise = 0, moisture = 0;
};

/// The scene's x runs east and its z south on the plane that touches the ground at `start`, and its y is the
/// height above that point. `Scene::to_world` bends them round the planet, which `World::planet` gives.
struct ScenePlanet {
    LatLon start{radians(46.5), radians(8.0)};
    double heading = 0; ///< rad clockwise from north, for vehicles that have neither a heading nor a route.
    /// m from the centre to height zero. It makes a planet of a height map's file.
    std::optional<double> radius{};
    std::optional<double> inner_radius{}, outer_radius{}; ///< m. Unset: they fit the kind, or the map.
    std::uint32_t seed = PlanetDef{}.seed;
    std::vector<SoilZone> zones{};
    std::vector<SceneRoad> roads{};
    std::vector<SceneLandmark> landmarks{};
};

struct TerrainDef {
    TerrainKind kind = TerrainKind::flat;

    // For generated terrain.
    DVec2 origin{};     ///< Its north-west corner. A map's is (0, 0).
    double size = 1024; ///< m along each side.
    double cell = 1;    ///< m
    double relief = 14; ///< m: about how far the hills rise and fall.
    double scale = 220; ///< m from one hill to the next.
    std::uint32_t seed = 1;

    std::filesystem::path file{};
    HeightMapOptions options{};

    std::vector<Grading> grading{}; ///< Applied in order, before the soils are laid.
    ScenePlanet planet{};           ///< It counts only if `is_planet`.
};

inline bool is_planet(const TerrainDef& terrain) {
    return terrain.kind == TerrainKind::earth || terrain.kind == TerrainKind::moon ||
           (terrain.kind == TerrainKind::file && terrain.planet.radius.has_value());
}

/// Lays a soil wherever all its conditions hold. Its borders are slightly ragged.
struct PaintRule {
    int soil = 0;                                     ///< Index into `SceneDef::soils`.
    std::optional<double> min_height{}, max_height{}; ///< m
    std::optional<double> min_slope{}, max_slope{};   ///< rad from level.
    std::filesystem::path image{};                    ///< A PNG over the whole terrain: white lays the soil.
};

/// A round area of another soil, with a ragged edge.
struct SoilPatch {
    int soil = 0; ///< Index into `SceneDef::soils`.
    DVec2 center{};
    double radius = 10; ///< m
    double flatten = 0; ///< 0 to 1: how much of the terrain's relief is taken out here.
};

/// From `time` until the next key, the driver holds `input`.
struct ScriptKey {
    double time = 0; ///< s
    DriverInput input{};
};

/// With no script and no autopilot, the vehicle waits with its brakes on.
struct DriverDef {
    std::vector<ScriptKey> script{}; ///< In order of time.
    std::vector<DVec2> route{};      ///< An autopilot passes these points and stops at the last.
    bool tour = false;               ///< An autopilot wanders over the terrain for ever.
    bool straight = false; ///< On a planet, an autopilot keeps to the great circle that it starts on.
    double speed = 5;      ///< m/s, for the autopilot.
};

struct SceneVehicle {
    VehicleDef def{};
    std::optional<DVec2> position{}; ///< Unset: the most level ground near the middle of the terrain.
    std::optional<double> heading{}; ///< rad clockwise from north. Unset: along the route, or else north.
    DriverDef driver{};
};

/// From `time` until the next key, the walker goes this way.
struct WalkKey {
    double time = 0;    ///< s
    double heading = 0; ///< rad clockwise from north.
    double pace = 1;    ///< Multiplies the walker's speed. At 0 it stands.
};

/// With no script and no route, it stands.
struct WalkerDef {
    DVec2 position{};
    std::optional<double> heading{}; ///< rad clockwise from north. Unset: along the route, or else north.
    double speed = 1.4;              ///< m/s
    float mass = 80;                 ///< kg, with whatever it carries.
    std::vector<WalkKey> script{};   ///< In order of time.
    std::vector<DVec2> route{};      ///< It passes these points and stops at the last.
    bool first_person = false;       ///< A player who controls it sees through its eyes.
};

/// A limp figure, let go with its limbs spread.
struct RagdollDef {
    DVec2 position{};
    double height = 1;           ///< m from the ground to its lowest point.
    double heading = 0;          ///< rad clockwise from north.
    double lean = radians(80.0); ///< rad backward from upright.
    Vec3 velocity{};             ///< m/s
    float mass = 75;             ///< kg
};

/// A `Blast`: it craters the ground, and shatters the solids in reach.
struct ShotDef {
    double time = 0;             ///< s
    DVec2 position{};            ///< The point of the ground that it is aimed at.
    std::optional<DVec3> from{}; ///< It hits the first thing on the way from here. Unset: it goes off there.
    double radius = 2;           ///< m
    double height = 0;           ///< m above that point of the ground.

    static constexpr double min_radius = 0.1, max_radius = 200;
};

/// What a shot does. Unless it digs, each field means what it does in a `Hit`.
struct Weapon {
    Pattern pattern = Pattern::ball;
    float energy = 200'000; ///< J
    float radius = 0;       ///< m, in place of the energy.
    float depth = 0;        ///< m
    float max_toughness = irresistible;
    float kick = 4; ///< m/s
    /// It bores a tunnel with a level floor, `radius` to each side and `depth` into the ground.
    bool digs = false;

    static constexpr double max_energy = 1e12, max_radius = ShotDef::max_radius;
};

enum class EarthworkKind : std::uint8_t { dig, dump };

/// Digs out, or dumps, a ball whose centre is on the ground.
struct EarthworkDef {
    double time = 0; ///< s
    EarthworkKind kind = EarthworkKind::dig;
    DVec2 position{};
    double radius = 1; ///< m
};

/// A point that is given either outright, or by its place on the map.
struct Place {
    DVec2 position{};
    std::optional<double> y{}; ///< Unset: on the ground.
};

/// Bored from its first point to its last, with a flat floor and an arched roof.
struct TunnelDef {
    double time = 0; ///< s at which the digging starts.
    /// Along the middle of its floor. An end that has no y is on the ground, and between the points that have
    /// one the floor rises evenly.
    std::vector<Place> points{};
    double width = 5, height = 4.5; ///< m
    double speed = 10;              ///< m/s. 0: all at once.

    static constexpr double min_size = 0.5, max_size = 20; ///< m, of its width and its height.
    static constexpr double max_length = 5000;             ///< m, of all a scene's tunnels together.
};

enum class PropShape : std::uint8_t { box, sphere, capsule, cylinder };

/// A loose rigid body.
struct PropDef {
    PropShape shape = PropShape::box;
    Vec3 size{1, 1, 1}; ///< m, of its bounding box. Round shapes stand along Y and have x as their diameter.
    float mass = 30;    ///< kg
    float friction = 0.6f;
    DVec2 position{};
    double height = 0;  ///< m from the ground to its underside.
    double heading = 0; ///< rad clockwise from north.
    Color color{0.62f, 0.47f, 0.3f};
};

struct SkyDef {
    double sun_heading = radians(235.0);  ///< rad clockwise from north.
    double sun_elevation = radians(27.0); ///< rad
    double visibility = 6000;             ///< m: how far off the haze hides things.
    bool space = false;                   ///< No air, and the ground is far out of the way and not drawn.
};

struct ColorStop {
    double height = 0; ///< m
    Color color{};
};

/// A road or a marking.
struct OverlayLine {
    std::vector<DVec2> points{};
    double width = 4; ///< m
    Color color{0.25f, 0.25f, 0.26f};
    double dash = 0;     ///< m of each dash and each gap. 0: unbroken.
    bool smooth = false; ///< Round off the corners.
};

/// For renderers: how undisturbed ground is coloured.
struct ColoringDef {
    /// In order of height, and blended between. They colour the scene's first soil. Empty: its own colour.
    std::vector<ColorStop> by_height{};
    std::optional<double> water_level{}; ///< m
    std::filesystem::path overlay{};     ///< A PNG over the whole terrain, clear where the ground shows.
    std::vector<OverlayLine> lines{};    ///< Drawn in order, over that.
};

struct CameraDef {
    DVec3 position{0, 50, 0};
    DVec3 target{0, 0, -100};
};

/// Words for a player who is near a place.
struct HintDef {
    std::string text{};
    DVec2 position{};
    double radius = 20; ///< m
};

enum class Player : std::uint8_t { vehicle, walker, camera };

struct SolidsDef;

struct SceneDef {
    std::string name = "scene";
    TerrainDef terrain{};
    std::vector<Soil> soils{Soil{}}; ///< The first lies wherever no rule or patch lays another.
    std::vector<PaintRule> paint{};  ///< Applied in order, before the patches.
    std::vector<SoilPatch> patches{};
    std::vector<SceneVehicle> vehicles{};
    std::vector<WalkerDef> walkers{};
    std::vector<RagdollDef> ragdolls{};
    std::vector<PropDef> props{};
    std::vector<ShotDef> shots{};
    std::vector<EarthworkDef> earthworks{};
    std::vector<TunnelDef> tunnels{};
    std::shared_ptr<const SolidsDef>
        solids{};                      ///< See io/solids_def.h. Null if the scene says nothing of them.
    Weapon weapon{};                   ///< The player's.
    std::optional<Player> player{};    ///< See `player_of`.
    std::optional<CameraDef> camera{}; ///< Where a flying camera starts, and the view of screenshots.
    std::vector<HintDef> hints{};      ///< The first that the player is near is shown.
    /// The shots, hits, earthworks and tunnels only show what to do: those still to come are dropped when the
    /// player takes the controls.
    bool demo = false;
    ColoringDef coloring{};
    SkyDef sky{};
    double soil_cell = 0.05;    ///< m
    double cave_cell = 0.25;    ///< m
    double gravity = 9.81;      ///< m/s²
    double rate = 60;           ///< Steps a second.
    double seconds = 20;        ///< How long it runs without a window.
    std::size_t memory_cap = 0; ///< As `WorldDef::memory_cap`.
};

/// What the player controls: the first vehicle, the first walker or a flying camera. Unless the scene says,
/// it is the first of those that there is.
inline Player player_of(const SceneDef& scene) {
    if (!scene.vehicles.empty() && scene.player.value_or(Player::vehicle) == Player::vehicle)
        return Player::vehicle;
    return !scene.walkers.empty() && scene.player != Player::camera ? Player::walker : Player::camera;
}

} // namespace scree
