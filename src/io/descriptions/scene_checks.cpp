// The ranges of a scene's fields.
#include "io/descriptions/scene_file.h"

#include "io/descriptions/planet_file.h"
#include "io/descriptions/solid_fields.h"

namespace scree {
namespace {

constexpr double max_coordinate = 1e8; // m
constexpr double max_seconds = 1e7;
constexpr int max_generated_cells = 8192; // Along each side.
constexpr int max_gradings = 256, max_grading_points = 256;
constexpr int max_tunnels = 256, max_tunnel_points = 256;
constexpr int max_props = 4096;
constexpr int max_figures = 256, max_edits = 65536;
constexpr int max_color_stops = 16, max_line_points = 4096;
constexpr double max_height = 1e6; // m

void check_point(FieldChecker& check, std::string_view name, DVec2 point) {
    for (const double coordinate : {point.x, point.z})
        check.range(name, coordinate, -max_coordinate, max_coordinate, "m");
}

void check_point(FieldChecker& check, std::string_view name, DVec3 point) {
    check_point(check, name, horizontal(point));
    check.range(name, point.y, -max_height, max_height, "m");
}

template <class Entry, class CheckEntry>
void check_each(FieldChecker& check, std::string_view list, const std::vector<Entry>& entries,
                CheckEntry check_entry) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
        check.set_prefix(fmt::format("{}[{}].", list, i));
        check_entry(check, entries[i]);
    }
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

void check_grading(FieldChecker& check, const Grading& grading) {
    check.count("points", grading.points.size(), 1, max_grading_points);
    for (const DVec2 point : grading.points)
        check_point(check, "points", point);
    check.range("height", grading.height, -max_height, max_height, "m");
    check.range("width", grading.width, 0, 1e6, "m");
    check.range("bank", grading.bank, 0.01, 1e6, "m");
}

void check_rule(FieldChecker& check, const PaintRule& rule, std::size_t soils) {
    check.range("soil", rule.soil, 0, static_cast<double>(soils) - 1);
    const double lowest = rule.min_height.value_or(-max_height);
    check.range("min_height", lowest, -max_height, max_height, "m");
    check.range("max_height", rule.max_height.value_or(max_height), lowest, max_height, "m");
    const double gentlest = rule.min_slope.value_or(0) / radians(1.0);
    check.range("min_slope", gentlest, 0, 90, "degrees");
    if (rule.max_slope)
        check.range("max_slope", *rule.max_slope / radians(1.0), gentlest, 90, "degrees");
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
        check.range("blade", key.input.blade, -1, 1);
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

void check_walker(FieldChecker& check, const WalkerDef& walker, const std::string& prefix) {
    check.set_prefix(prefix);
    check_point(check, "position", walker.position);
    check_heading(check, "heading", walker.heading.value_or(0));
    check.range("speed", walker.speed, 0.1, 8, "m/s");
    check.range("mass", walker.mass, 1, 10000, "kg");
    check.require(walker.script.empty() || walker.route.empty(), "route",
                  "must be empty if there is a script");
    for (std::size_t i = 0; i < walker.route.size(); ++i)
        check_point(check, fmt::format("route[{}]", i), walker.route[i]);
    double before = -1;
    check_each(check, prefix + "script", walker.script, [&](FieldChecker& c, const WalkKey& key) {
        c.range("time", key.time, 0, max_seconds, "s");
        c.require(key.time > std::exchange(before, key.time), "time", "must be later than the one before it");
        check_heading(c, "heading", key.heading);
        c.range("pace", key.pace, 0, 10);
    });
}

void check_ragdoll(FieldChecker& check, const RagdollDef& ragdoll) {
    check_point(check, "position", ragdoll.position);
    check.range("height", ragdoll.height, 0, 10000, "m");
    check_heading(check, "heading", ragdoll.heading);
    check.range("lean", ragdoll.lean / radians(1.0), -180, 180, "degrees");
    check.range("velocity", length(ragdoll.velocity), 0, 100, "m/s");
    check.range("mass", ragdoll.mass, 1, 10000, "kg");
}

void check_shot(FieldChecker& check, const ShotDef& shot) {
    check.range("time", shot.time, 0, max_seconds, "s");
    check_point(check, "position", shot.position);
    check_point(check, "from", shot.from.value_or(DVec3{}));
    check.range("radius", shot.radius, ShotDef::min_radius, ShotDef::max_radius, "m");
    check.range("height", shot.height, 0, 10000, "m");
}

void check_earthwork(FieldChecker& check, const EarthworkDef& work) {
    check.range("time", work.time, 0, max_seconds, "s");
    check_point(check, "position", work.position);
    check.range("radius", work.radius, 0.05, 50, "m");
}

void check_tunnels(FieldChecker& check, const std::vector<TunnelDef>& tunnels) {
    double total = 0; // m
    check_each(check, "tunnels", tunnels, [&](FieldChecker& c, const TunnelDef& tunnel) {
        c.range("time", tunnel.time, 0, max_seconds, "s");
        c.count("points", tunnel.points.size(), 2, max_tunnel_points);
        for (std::size_t i = 0; i < tunnel.points.size(); ++i) {
            const auto& [position, y] = tunnel.points[i];
            check_point(c, "points", DVec3{position.x, y.value_or(0), position.z});
            const double leg = i == 0 ? 0 : length(position - tunnel.points[i - 1].position);
            c.require(i == 0 || leg >= 0.1, "points",
                      "must each be at least 0.1 m from the last, as seen from above");
            total += leg;
        }
        c.require(total <= TunnelDef::max_length, "points",
                  fmt::format("bring the tunnels past {} m in all", TunnelDef::max_length));
        c.range("width", tunnel.width, TunnelDef::min_size, TunnelDef::max_size, "m");
        c.range("height", tunnel.height, TunnelDef::min_size, TunnelDef::max_size, "m");
        c.range("speed", tunnel.speed, 0, 1000, "m/s");
    });
}

void check_hints(FieldChecker& check, const std::vector<HintDef>& hints) {
    check.set_prefix("");
    check.count("hints", hints.size(), 0, 256);
    check_each(check, "hints", hints, [](FieldChecker& c, const HintDef& hint) {
        c.require(!hint.text.empty() && hint.text.size() <= 400, "text", "must have 1 to 400 bytes");
        check_point(c, "position", hint.position);
        c.range("radius", hint.radius, 0.1, 1e7, "m");
    });
}

void check_coloring(FieldChecker& check, const ColoringDef& coloring) {
    check.set_prefix("coloring.");
    check.count("by_height", coloring.by_height.size(), 0, max_color_stops);
    check.range("water_level", coloring.water_level.value_or(0), -max_height, max_height, "m");
    double below = -2 * max_height;
    check_each(check, "coloring.by_height", coloring.by_height, [&](FieldChecker& c, const ColorStop& stop) {
        c.range("height", stop.height, -max_height, max_height, "m");
        c.require(stop.height > std::exchange(below, stop.height), "height",
                  "must be above the one before it");
        c.color("color", stop.color);
    });
    std::size_t points = 0;
    check_each(check, "coloring.lines", coloring.lines, [&](FieldChecker& c, const OverlayLine& line) {
        c.count("points", line.points.size(), 2, max_line_points);
        points += line.points.size();
        c.require(points <= max_line_points, "points",
                  fmt::format("bring the lines past {} points in all", max_line_points));
        for (const DVec2 point : line.points)
            check_point(c, "points", point);
        c.range("width", line.width, 0.01, 100, "m");
        c.color("color", line.color);
        c.range("dash", line.dash, 0, 1e6, "m");
    });
}

void check_view(FieldChecker& check, const SceneDef& scene) {
    check.require(scene.player.value_or(player_of(scene)) == player_of(scene), "player",
                  "must be something that the scene has");
    const CameraDef camera = scene.camera.value_or(CameraDef{});
    check_point(check, "camera.position", camera.position);
    check_point(check, "camera.target", camera.target);
    check.require(camera.target != camera.position, "camera.target", "must differ from camera.position");
}

void check_space(FieldChecker& check, const SceneDef& scene) {
    const bool needs_ground = !scene.vehicles.empty() || !scene.walkers.empty() || !scene.ragdolls.empty() ||
                              !scene.props.empty() || !scene.shots.empty() || !scene.earthworks.empty();
    check.require(!scene.sky.space || !needs_ground, "sky.space",
                  "leaves no ground for vehicles, walkers, ragdolls, props, shots or earthworks");
    check.require(!scene.sky.space || scene.tunnels.empty(), "sky.space", "leaves no ground for tunnels");
}

void check_settings(FieldChecker& check, const SceneDef& scene) {
    check.range("soil_cell", scene.soil_cell, 0.001, 0.25, "m");
    check.range("cave_cell", scene.cave_cell, 0.05, 4, "m");
    check.range("gravity", scene.gravity, 0, 100, "m/s²");
    check.range("rate", scene.rate, 1, 10000, "Hz");
    check.range("seconds", scene.seconds, 0, max_seconds, "s");
    check.require(scene.memory_cap == 0 || scene.memory_cap >= 1 << 20, "memory_cap",
                  "must be 0, for no cap, or at least 1048576 bytes");
    check_heading(check, "sky.sun_heading", scene.sky.sun_heading);
    check.range("sky.sun_elevation", scene.sky.sun_elevation / radians(1.0), 0, 90, "degrees");
    check.range("sky.visibility", scene.sky.visibility, 1, 1e7, "m");
    check.count("soils", scene.soils.size(), 1, Ground::max_soils);
    check.count("patches", scene.patches.size(), 0, max_soil_patches);
    check.count("vehicles", scene.vehicles.size(), 0, max_scene_vehicles);
    check.count("terrain.grading", scene.terrain.grading.size(), 0, max_gradings);
    check.count("props", scene.props.size(), 0, max_props);
    check.count("paint", scene.paint.size(), 0, max_paint_rules);
    check.count("walkers", scene.walkers.size(), 0, max_figures);
    check.count("ragdolls", scene.ragdolls.size(), 0, max_figures);
    check.count("shots", scene.shots.size(), 0, max_edits);
    check.count("earthworks", scene.earthworks.size(), 0, max_edits);
    check.count("tunnels", scene.tunnels.size(), 0, max_tunnels);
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
    check_view(check, scene);
    check_space(check, scene);
    check_terrain(check, scene.terrain);
    check_planet(check, scene);
    SCREE_TRY(check.result());
    for (std::size_t i = 0; i < scene.soils.size(); ++i)
        SCREE_TRY(within("soils", i, validate(scene.soils[i])));
    for (std::size_t i = 0; i < scene.vehicles.size(); ++i) {
        SCREE_TRY(within("vehicles", i, validate(scene.vehicles[i].def)));
        check_placement(check, scene.vehicles[i], fmt::format("vehicles[{}].", i));
    }
    const std::size_t soils = scene.soils.size();
    check_each(check, "paint", scene.paint,
               [&](FieldChecker& c, const PaintRule& rule) { check_rule(c, rule, soils); });
    check_each(check, "patches", scene.patches,
               [&](FieldChecker& c, const SoilPatch& patch) { check_patch(c, patch, soils); });
    for (std::size_t i = 0; i < scene.walkers.size(); ++i)
        check_walker(check, scene.walkers[i], fmt::format("walkers[{}].", i));
    check_each(check, "ragdolls", scene.ragdolls, check_ragdoll);
    check_each(check, "props", scene.props, check_prop);
    check_each(check, "shots", scene.shots, check_shot);
    check_each(check, "earthworks", scene.earthworks, check_earthwork);
    check_each(check, "terrain.grading", scene.terrain.grading, check_grading);
    check_tunnels(check, scene.tunnels);
    check_hints(check, scene.hints);
    check_coloring(check, scene.coloring);
    SCREE_TRY(check.result());
    return validate_solids(scene);
}

} // namespace scree
