// A scene as plain data, with every name resolved. docs/scenes.md describes its file.
#pragma once

#include <scree/height_map.h>
#include <scree/soil.h>
#include <scree/vehicle.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace scree {

enum class TerrainKind : std::uint8_t { flat, hills, file };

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

/// With no script, no route and no tour, the vehicle waits with its brakes on.
struct DriverDef {
    std::vector<ScriptKey> script{}; ///< In order of time.
    std::vector<DVec2> route{};      ///< An autopilot passes these points and stops at the last.
    bool tour = false;               ///< An autopilot wanders over the terrain for ever.
    double speed = 5;                ///< m/s, for the autopilot.
};

struct SceneVehicle {
    VehicleDef def{};
    std::optional<DVec2> position{}; ///< Unset: the most level ground near the middle of the terrain.
    std::optional<double> heading{}; ///< rad clockwise from north. Unset: along the route, or else north.
    DriverDef driver{};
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
};

struct SceneDef {
    std::string name = "scene";
    TerrainDef terrain{};
    std::vector<Soil> soils{Soil{}}; ///< The first lies wherever no patch does.
    std::vector<SoilPatch> patches{};
    std::vector<SceneVehicle> vehicles{}; ///< The first is the player's.
    std::vector<PropDef> props{};
    SkyDef sky{};
    double soil_cell = 0.05;    ///< m
    double gravity = 9.81;      ///< m/s²
    double rate = 60;           ///< Steps a second.
    double seconds = 20;        ///< How long it runs without a window.
    std::size_t memory_cap = 0; ///< As `WorldDef::memory_cap`.
};

} // namespace scree
