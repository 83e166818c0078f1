#include "io/descriptions/planet_file.h"

#include "core/field_checker.h"
#include "core/trig.h"
#include "io/descriptions/description.h"

namespace scree {
namespace {

constexpr double least_radius = 1000; // m
constexpr int max_zones = 64, max_roads = 256, max_landmarks = 256;

float rise_of(double degrees) {
    const SinCos angle = sin_cos(radians(degrees));
    return static_cast<float>(angle.sin / std::max(angle.cos, 1e-9));
}

Result<int> enlist_built_in(SceneDef& scene, const char* name) {
    if (const auto own = std::ranges::find(scene.soils, name, &Soil::name); own != scene.soils.end())
        return static_cast<int>(own - scene.soils.begin());
    return load(soil_format, name).map([&](const Soil& soil) { return enlist(scene, soil); });
}

FieldRule start_field(LatLon& start) {
    return {"at", [&start](const Node& node) -> Result<> {
                std::vector<double> degrees;
                if (!node.is(Json::Kind::list) || !read(node, degrees) || degrees.size() != 2)
                    return node.must_be("a latitude and a longitude in degrees, such as [46.5, 8]");
                start = {radians(degrees[0]), radians(std::remainder(degrees[1], 360.0))};
                return {};
            }};
}

FieldRule slope_field(std::string key, float& rise) {
    return {std::move(key), [&rise](const Node& node) -> Result<> {
                double degrees = 0;
                SCREE_TRY(read(node, degrees));
                if (degrees < 0 || degrees > 90)
                    return node.must_be("from 0 to 90 degrees");
                rise = rise_of(degrees);
                return {};
            }};
}

Fields zone_fields(SceneDef& scene, SoilZone& zone) {
    const auto read_soil = [&](const Node& node) {
        int index = zone.soil;
        return read_laid_soil(node, scene, index).map([&] { zone.soil = static_cast<std::uint8_t>(index); });
    };
    return {{"soil", read_soil},
            field("min_height", zone.height.min),
            field("max_height", zone.height.max),
            slope_field("min_slope", zone.slope.min),
            slope_field("max_slope", zone.slope.max),
            field("min_temperature", zone.temperature.min),
            field("max_temperature", zone.temperature.max),
            field("min_moisture", zone.moisture.min),
            field("max_moisture", zone.moisture.max)};
}

FieldRule roads_field(SceneDef& scene) {
    const auto read_road = [&scene](const Node& node, SceneRoad& road) -> Result<> {
        if (!node.is(Json::Kind::step) && !node.json.find("soil"))
            SCREE_TRY(enlist_built_in(scene, "asphalt").map([&](int index) { road.soil = index; }));
        return read_fields(
            node, {field("points", road.points),
                   field("width", road.width),
                   field("verge", road.verge),
                   field("smoothing", road.smoothing),
                   {"soil", [&](const Node& soil) { return read_laid_soil(soil, scene, road.soil); }}});
    };
    return {"roads",
            [&scene, read_road](const Node& node) {
                return read_list(
                    node, scene.terrain.planet.roads, [](std::size_t) { return SceneRoad{}; }, read_road);
            },
            {"[0].points", "[0].width", "[0].verge", "[0].smoothing", "[0].soil"}};
}

Fields landmark_fields(SceneLandmark& mark) {
    return {field("position", mark.position), field("radius", mark.radius), field("bank", mark.bank),
            field("flatten", mark.flatten),   field("rise", mark.rise),     field("moisture", mark.moisture)};
}

void check_radii(FieldChecker& check, const ScenePlanet& planet) {
    check.range("radius", planet.radius.value_or(least_radius), least_radius, PlanetDef::max_radius, "m");
    const double inner = planet.inner_radius.value_or(0);
    const double outer = planet.outer_radius.value_or(std::numeric_limits<double>::max());
    check.require(inner < outer, "inner_radius", "must be less than outer_radius");
    check.require(!planet.radius || (inner <= *planet.radius && *planet.radius <= outer), "radius",
                  "must lie between inner_radius and outer_radius");
}

void check_flat(FieldChecker& check, const SceneDef& scene) {
    constexpr const char* complaint = "is only for a planet";
    check.require(scene.terrain.planet.roads.empty(), "roads", complaint);
    check.require(scene.terrain.planet.landmarks.empty(), "landmarks", complaint);
    check.require(!scene.terrain.planet.radius, "terrain.radius", "is only for earth, moon or a file");
    for (std::size_t i = 0; i < scene.vehicles.size(); ++i)
        check.require(!scene.vehicles[i].driver.straight, fmt::format("vehicles[{}].driver.straight", i),
                      complaint);
}

} // namespace

Result<> furnish_planet(SceneDef& scene) {
    const bool moon = scene.terrain.kind == TerrainKind::moon;
    const auto first = load(soil_format, moon ? "lunar" : "grass");
    SCREE_TRY(first);
    scene.soils[0] = *first;
    scene.gravity = moon ? 1.62 : 9.81;
    scene.terrain.planet.zones.clear();
    if (moon)
        return {};
    const std::array<std::pair<const char*, SoilZone>, 6> zones{{
        {"mud", {.slope = {.max = rise_of(4)}, .moisture = {.min = 0.9f}}},
        {"dry-sand", {.temperature = {.min = 12}, .moisture = {.max = 0.25f}}},
        {"dry-sand", {.height = {.max = 4}}},
        {"gravel", {.temperature = {.max = 0}}},
        {"gravel", {.slope = {.min = rise_of(32)}}},
        {"snow", {.slope = {.max = rise_of(40)}, .temperature = {.max = -3}}},
    }};
    for (auto [name, zone] : zones) {
        const auto index = enlist_built_in(scene, name);
        SCREE_TRY(index);
        zone.soil = static_cast<std::uint8_t>(*index);
        scene.terrain.planet.zones.push_back(zone);
    }
    return {};
}

FieldRule terrain_field(SceneDef& scene, Fields common) {
    TerrainDef& terrain = scene.terrain;
    ScenePlanet& planet = terrain.planet;
    FieldRule whole = group("terrain", std::move(common) +
                                           Fields{start_field(planet.start), angle("heading", planet.heading),
                                                  field("radius", planet.radius),
                                                  field("inner_radius", planet.inner_radius),
                                                  field("outer_radius", planet.outer_radius)});
    whole.read = [&scene, &terrain, read_keys = whole.read](const Node& node) -> Result<> {
        const auto world_of = [&] {
            return std::pair(is_planet(terrain), terrain.kind == TerrainKind::moon);
        };
        const auto before = world_of();
        SCREE_TRY(read_keys(node));
        if (node.json.find("seed"))
            terrain.planet.seed = terrain.seed;
        // A kind that is given without a file is generated, whatever the base had.
        if (node.json.find("kind") != nullptr && node.json.find("file") == nullptr &&
            terrain.kind != TerrainKind::file)
            terrain.file.clear();
        return is_planet(terrain) && world_of() != before ? furnish_planet(scene) : Result<>();
    };
    return whole;
}

Fields planet_scene_fields(SceneDef& scene) {
    return {at_most(max_zones, list("zones", scene.terrain.planet.zones, Entries::fresh,
                                    [&scene](SoilZone& zone) { return zone_fields(scene, zone); })),
            at_most(max_roads, roads_field(scene)),
            list("landmarks", scene.terrain.planet.landmarks, Entries::fresh, landmark_fields)};
}

void check_planet(FieldChecker& check, const SceneDef& scene) {
    check.set_prefix("");
    if (!is_planet(scene.terrain)) {
        check_flat(check, scene);
        return;
    }
    constexpr const char* only_flat = "is only for a flat map, and the terrain is a planet";
    check.require(scene.paint.empty(), "paint", "is only for a flat map: a planet has zones");
    check.require(scene.patches.empty(), "patches", "is only for a flat map: a planet has zones");
    check.require(scene.terrain.grading.empty(), "terrain.grading",
                  "is only for a flat map: a planet has roads");
    check.require(scene.coloring.overlay.empty(), "coloring.overlay", only_flat);
    check.require(scene.coloring.lines.empty(), "coloring.lines", only_flat);
    check.require(scene.memory_cap == 0, "memory_cap", only_flat);
    check.require(!scene.sky.space, "sky.space", only_flat);

    const ScenePlanet& planet = scene.terrain.planet;
    const double last_soil = static_cast<double>(scene.soils.size()) - 1;
    check.count("zones", planet.zones.size(), 0, max_zones);
    check.count("roads", planet.roads.size(), 0, max_roads);
    check.count("landmarks", planet.landmarks.size(), 0, max_landmarks);
    for (std::size_t i = 0; i < planet.zones.size(); ++i)
        check.range(fmt::format("zones[{}].soil", i), planet.zones[i].soil, 0, last_soil);
    for (std::size_t i = 0; i < planet.roads.size(); ++i)
        check.range(fmt::format("roads[{}].soil", i), planet.roads[i].soil, 0, last_soil);

    check.set_prefix("terrain.");
    check.range("at's latitude", planet.start.latitude / radians(1.0), -90, 90, "degrees");
    check.require(std::abs(planet.start.longitude) < 1e3, "at's longitude", "must be finite");
    check.range("heading", planet.heading / radians(1.0), -720, 720, "degrees");
    check_radii(check, planet);
}

} // namespace scree
