// The ranges of a scene's fields.
#include "io/descriptions/scene_file.h"

#include "core/fail.h"
#include "core/field_checker.h"

namespace scree {
namespace {

constexpr double max_coordinate = 1e8; // m
constexpr double max_seconds = 1e7;
constexpr int max_generated_cells = 8192; // Along each side.
constexpr int max_patches = 1024;
constexpr int max_props = 4096;

void check_point(FieldChecker& check, std::string_view name, DVec2 point) {
    for (const double coordinate : {point.x, point.z})
        check.range(name, coordinate, -max_coordinate, max_coordinate, "m");
}

void check_heading(FieldChecker& check, std::string_view name, double heading) {
    check.range(name, heading / radians(1.0), -720, 720, "degrees");
}

void check_terrain(FieldChecker& check, const TerrainDef& terrain) {
    check.set_prefix("terrain.");
    if (terrain.kind == TerrainKind::file) {
        check.require(!terrain.file.empty(), "file", "must name a height map");
        check.range("cell", terrain.options.cell.value_or(1), 1e-3, 1e6, "m");
        check.range("height_scale", terrain.options.height_scale, -1e6, 1e6);
        return;
    }
    check_point(check, "origin", terrain.origin);
    check.range("cell", terrain.cell, 0.01, 1000, "m");
    check.range("size", terrain.size, 2 * terrain.cell, max_generated_cells * terrain.cell,
                fmt::format("m (2 to {} cells)", max_generated_cells));
    check.range("relief", terrain.relief, 0, 10000, "m");
    check.range("scale", terrain.scale, 0.1, 1e6, "m");
}

void check_patch(FieldChecker& check, const SoilPatch& patch, std::size_t soils) {
    check.range("soil", patch.soil, 0, static_cast<double>(soils) - 1);
    check_point(check, "center", patch.center);
    check.range("radius", patch.radius, 0.01, 1e6, "m");
    check.range("flatten", patch.flatten, 0, 1);
}

void check_placement(FieldChecker& check, const SceneVehicle& vehicle, const std::string& prefix) {
    const DriverDef& driver = vehicle.driver;
    check.set_prefix(prefix);
    check_point(check, "position", vehicle.position.value_or(DVec2{}));
    check_heading(check, "heading", vehicle.heading.value_or(0));
    check.range("driver.speed", driver.speed, 0.01, 100, "m/s");
    for (std::size_t i = 0; i < driver.route.size(); ++i)
        check_point(check, fmt::format("driver.route[{}]", i), driver.route[i]);
    for (std::size_t i = 0; i < driver.script.size(); ++i) {
        const ScriptKey& key = driver.script[i];
        check.set_prefix(fmt::format("{}driver.script[{}].", prefix, i));
        check.range("time", key.time, 0, max_seconds, "s");
        check.require(i == 0 || key.time > driver.script[i - 1].time, "time",
                      "must be later than the one before it");
        check.range("throttle", key.input.throttle, -1, 1);
        check.range("steer", key.input.steer, -1, 1);
        check.range("brake", key.input.brake, 0, 1);
        check.range("handbrake", key.input.handbrake, 0, 1);
    }
}

void check_prop(FieldChecker& check, const PropDef& prop) {
    for (const float size : {prop.size.x, prop.size.y, prop.size.z})
        check.range("size", size, 0.01, 100, "m");
    check.range("mass", prop.mass, 0.001, 1e7, "kg");
    check.range("friction", prop.friction, 0, 10);
    check_point(check, "position", prop.position);
    check.range("height", prop.height, 0, 10000, "m");
    check_heading(check, "heading", prop.heading);
    check.color("color", prop.color);
}

void check_settings(FieldChecker& check, const SceneDef& scene) {
    check.range("soil_cell", scene.soil_cell, 0.001, 0.25, "m");
    check.range("gravity", scene.gravity, 0, 100, "m/s²");
    check.range("rate", scene.rate, 1, 10000, "Hz");
    check.range("seconds", scene.seconds, 0, max_seconds, "s");
    check.require(scene.memory_cap == 0 || scene.memory_cap >= 1 << 20, "memory_cap",
                  "must be 0, for no cap, or at least 1048576 bytes");
    check_heading(check, "sky.sun_heading", scene.sky.sun_heading);
    check.range("sky.sun_elevation", scene.sky.sun_elevation / radians(1.0), 0, 90, "degrees");
    check.range("sky.visibility", scene.sky.visibility, 1, 1e7, "m");
    check.count("soils", scene.soils.size(), 1, Ground::max_soils);
    check.count("patches", scene.patches.size(), 0, max_patches);
    check.count("vehicles", scene.vehicles.size(), 0, max_scene_vehicles);
    check.count("props", scene.props.size(), 0, max_props);
}

Result<> within(std::string_view list, std::size_t index, const Result<>& valid) {
    if (!valid)
        return fail(valid.error().code, "{}[{}].{}", list, index, valid.error().message);
    return {};
}

} // namespace

Result<> validate(const SceneDef& scene) {
    FieldChecker check;
    check_settings(check, scene);
    check_terrain(check, scene.terrain);
    SCREE_TRY(check.result());
    for (std::size_t i = 0; i < scene.soils.size(); ++i)
        SCREE_TRY(within("soils", i, validate(scene.soils[i])));
    for (std::size_t i = 0; i < scene.vehicles.size(); ++i) {
        SCREE_TRY(within("vehicles", i, validate(scene.vehicles[i].def)));
        check_placement(check, scene.vehicles[i], fmt::format("vehicles[{}].", i));
    }
    for (std::size_t i = 0; i < scene.patches.size(); ++i) {
        check.set_prefix(fmt::format("patches[{}].", i));
        check_patch(check, scene.patches[i], scene.soils.size());
    }
    for (std::size_t i = 0; i < scene.props.size(); ++i) {
        check.set_prefix(fmt::format("props[{}].", i));
        check_prop(check, scene.props[i]);
    }
    return check.result();
}

} // namespace scree
