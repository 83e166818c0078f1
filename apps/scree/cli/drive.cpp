// Turns the arguments of `drive` into a scene.
#include "cli/simulation.h"
#include "core/fail.h"
#include "core/trig.h"
#include "io/descriptions/scene_file.h"
#include "io/files.h"
#include "io/saves/save_names.h"
#include "sandbox/sandbox.h"

#include <scree/descriptions.h>

namespace scree {
namespace {

/// m that generated terrain keeps round a route.
constexpr double generated_margin = 32;
/// m short of the map's edge at which a straight drive ends, so that the whole vehicle stays on it.
constexpr double edge_margin = 8;
/// Generated terrain grows no further than this along each side.
constexpr double max_grown_cells = 4096;
/// m: the longest route that generated terrain grows to hold.
constexpr double max_generated_route = 250'000;
/// A route is not cut short unless --seconds says so.
constexpr double route_seconds = 1e7;

Result<TerrainDef> terrain_of(const DriveArguments& drive) {
    if (drive.terrain != "flat" && drive.terrain != "hills") {
        std::error_code ignored;
        if (!drive.terrain.has_extension() && !std::filesystem::exists(drive.terrain, ignored))
            return fail(
                ErrorCode::not_found,
                "{}: no such file; the built-in terrains are flat and hills, and the planets earth and moon",
                display(drive.terrain));
        return TerrainDef{.kind = TerrainKind::file, .file = drive.terrain, .options = drive.map};
    }
    if (drive.map.raw_columns != 0 || drive.map.raw_type)
        return fail(ErrorCode::invalid_value,
                    "--raw-size and --raw-type describe a file, and {} is generated", display(drive.terrain));
    TerrainDef terrain{.kind = drive.terrain == "flat" ? TerrainKind::flat : TerrainKind::hills};
    terrain.cell = drive.map.cell.value_or(terrain.cell);
    terrain.size = std::min(terrain.size, max_grown_cells * terrain.cell);
    terrain.relief *= drive.map.height_scale;
    return terrain;
}

/// Moves and grows generated terrain to hold a route, with coarser cells if it is very long.
Result<> hold_route(TerrainDef& terrain, DVec2 from, DVec2 to) {
    if (length(to - from) > max_generated_route)
        return fail(ErrorCode::over_limit,
                    "the route is {:g} km long, and on flat and hills the limit is {:g} km",
                    length(to - from) / 1000, max_generated_route / 1000);
    const DVec2 low{std::min(from.x, to.x) - generated_margin, std::min(from.z, to.z) - generated_margin};
    const DVec2 high{std::max(from.x, to.x) + generated_margin, std::max(from.z, to.z) + generated_margin};
    if (std::min(low.x, low.z) >= 0 && std::max(high.x, high.z) <= terrain.size)
        return {};
    terrain.size = std::max(terrain.size, std::ceil(std::max(high.x - low.x, high.z - low.z)) + 2);
    while (terrain.size > max_grown_cells * terrain.cell)
        terrain.cell *= 2;
    terrain.size = std::ceil(terrain.size / terrain.cell) * terrain.cell;
    terrain.origin = {std::floor((low.x + high.x - terrain.size) / 2),
                      std::floor((low.z + high.z - terrain.size) / 2)};
    return {};
}

/// How far a line from `from` runs along `direction` before it nears the map's edge.
Result<double> room_ahead(const TerrainDef& terrain, DVec2 from, DVec2 direction) {
    const auto map = read_height_map(terrain.file, terrain.options);
    SCREE_TRY(map);
    const auto along = [](double start, double step, double extent) {
        const double edge = step > 0 ? extent - edge_margin : edge_margin;
        return std::abs(step) < 1e-9 ? std::numeric_limits<double>::infinity() : (edge - start) / step;
    };
    return std::max(0.0, std::min(along(from.x, direction.x, (map->columns - 1) * map->cell_x),
                                  along(from.z, direction.z, (map->rows - 1) * map->cell_z)));
}

/// The end of a straight drive: the map's edge, or on generated terrain further than there is time to go.
Result<DVec2> straight_on(const SceneDef& scene) {
    if (scene.vehicles.empty() || !scene.vehicles[0].position || !scene.vehicles[0].heading)
        return fail(ErrorCode::invalid_value, "--set must leave the vehicle a position and a heading");
    const SceneVehicle& player = scene.vehicles[0];
    const SinCos heading = sin_cos(*player.heading);
    const DVec2 direction{heading.sin, -heading.cos};
    const auto room = scene.terrain.kind == TerrainKind::file
                          ? room_ahead(scene.terrain, *player.position, direction)
                          : 100 + 1.2 * player.driver.speed * scene.seconds;
    SCREE_TRY(room);
    return *player.position + direction * *room;
}

/// With nothing on it yet.
Result<SceneDef> bare_scene(const DriveArguments& drive) {
    const bool planet =
        drive.terrain == "earth" || drive.terrain == "moon" || drive.planet_radius || drive.at;
    auto scene = planet ? planet_scene(drive) : terrain_of(drive).map([](const TerrainDef& terrain) {
        return SceneDef{.terrain = terrain};
    });
    SCREE_TRY(scene);
    scene->name = display(drive.terrain.stem());
    if (planet && drive.soil.empty())
        return scene;
    const auto soil = read_soil(drive.soil.empty() ? "mud" : drive.soil);
    SCREE_TRY(soil);
    scene->soils = {*soil};
    return scene;
}

Result<SceneDef> scene_of(const DriveArguments& drive, const SimulationArguments& arguments) {
    auto bare = bare_scene(drive);
    SCREE_TRY(bare);
    const auto vehicle = read_vehicle(drive.vehicle);
    SCREE_TRY(vehicle);

    SceneDef scene = std::move(*bare);
    const TerrainDef& terrain = scene.terrain;
    scene.seconds = arguments.seconds.value_or(drive.to ? route_seconds : scene.seconds);
    SceneVehicle& player = scene.vehicles.emplace_back(SceneVehicle{.def = *vehicle, .position = drive.from});
    DriverDef& driver = player.driver;
    driver.speed = drive.speed.value_or(driver.speed);
    if (drive.heading)
        player.heading = radians(*drive.heading);
    const bool autopilot = drive.headless && !drive.control;
    if (drive.to) {
        driver.route = {*drive.to};
    } else if (autopilot && is_planet(terrain) && (drive.at || drive.heading)) {
        driver.straight = true;
    } else if (autopilot && drive.from && drive.heading) {
        // Where the line ends depends on the speed and the time, which --set may change.
        const auto end = with_overrides(scene, arguments.overrides).and_then(straight_on);
        SCREE_TRY(end);
        driver.route = {*end};
    } else {
        driver.tour = autopilot;
    }

    if (terrain.kind != TerrainKind::file && !is_planet(terrain) && (drive.from || drive.to)) {
        const DVec2 from = drive.from.value_or(DVec2{terrain.size / 2, terrain.size / 2});
        SCREE_TRY(hold_route(scene.terrain, from, driver.route.empty() ? from : driver.route.back()));
    }
    return scene;
}

} // namespace

Result<Report> drive_command(const DriveArguments& drive, const SimulationArguments& arguments) {
    if (is_save_file(drive.terrain))
        return fail(ErrorCode::invalid_value,
                    "{}: is a save; carry on from it with `scree play` or `scree run`",
                    display(drive.terrain));
    const SceneSource source{[&] { return scene_of(drive, arguments); }};
    if (drive.control)
        return simulate_in_lockstep(source, arguments);
    if (drive.headless)
        return simulate_headless(source, arguments);
    if (!has_display())
        return fail(ErrorCode::system,
                    "there is no display for a window; add --headless to drive without one");
    return simulate_in_window(source, arguments);
}

} // namespace scree
