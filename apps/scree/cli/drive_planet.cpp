// Turns the arguments of `drive` into a scene on a planet.
#include "cli/simulation.h"
#include "core/fail.h"
#include "io/descriptions/planet_file.h"

namespace scree {

Result<SceneDef> planet_scene(const DriveArguments& drive) {
    SceneDef scene;
    TerrainDef& terrain = scene.terrain;
    if (drive.terrain == "flat" || drive.terrain == "hills")
        return fail(ErrorCode::invalid_value, "--at and --planet-radius are for earth, moon or a global map");
    if (drive.map.cell)
        return fail(ErrorCode::invalid_value,
                    "--cell is for flat terrain: a planet's follows from its radius");
    if (drive.terrain == "earth" || drive.terrain == "moon") {
        if (drive.map.raw_columns != 0 || drive.map.raw_type || drive.map.height_scale != 1)
            return fail(
                ErrorCode::invalid_value,
                "--height-scale, --raw-size and --raw-type describe a file, and this planet is generated");
        terrain.kind = drive.terrain == "earth" ? TerrainKind::earth : TerrainKind::moon;
    } else if (drive.planet_radius) {
        terrain = {.kind = TerrainKind::file, .file = drive.terrain, .options = drive.map};
    } else {
        return fail(
            ErrorCode::invalid_value,
            "--at is for a planet: give --planet-radius to wrap a global map round one, or use --from");
    }
    terrain.planet.radius = drive.planet_radius;
    if (drive.at) {
        const auto [latitude, longitude] = *drive.at;
        if (std::abs(latitude) > 90)
            return fail(ErrorCode::invalid_value, "--at: the latitude must be from -90 to 90 degrees, not {}",
                        latitude);
        terrain.planet.start = {radians(latitude), radians(std::remainder(longitude, 360.0))};
    }
    if (drive.soil.empty() || terrain.kind == TerrainKind::moon)
        SCREE_TRY(furnish_planet(scene));
    return scene;
}

} // namespace scree
