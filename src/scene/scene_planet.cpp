#include "scene/scene_planet.h"

#include "core/fail.h"
#include "io/files.h"
#include "scene/stage.h"

namespace scree {
namespace {

/// In m.
struct Crust {
    double radius;       ///< At height zero.
    double below, above; ///< How far it reaches from there.
};

Crust crust_of(TerrainKind kind, std::optional<double> radius) {
    const Crust own = kind == TerrainKind::moon ? Crust{1'737'400, 6000, 7000} : Crust{6'364'000, 4000, 7000};
    // A smaller planet has lower mountains, but not in proportion, or it would look smooth.
    const double size = radius.value_or(own.radius);
    const double scale = std::min({std::sqrt(size / own.radius), size / 8 / (own.below + own.above), 1.0});
    return {size, own.below * scale, own.above * scale};
}

/// With room for the noise that is added to the map.
Crust crust_of(const HeightMap& map, double radius) {
    const double room = std::min(1500.0, radius / 50);
    return {radius, room - std::min(map.min, 0.0), room + std::max(map.max, 0.0)};
}

void set_radii(PlanetDef& def, const ScenePlanet& planet, const Crust& crust) {
    def.inner_radius = planet.inner_radius.value_or(crust.radius - crust.below);
    def.outer_radius = planet.outer_radius.value_or(crust.radius + crust.above);
    def.datum = planet.radius
                    ? *planet.radius - def.inner_radius
                    : (def.outer_radius - def.inner_radius) * crust.below / (crust.below + crust.above);
}

LatLon place_on(const TangentPlane& plane, DVec2 point) {
    return lat_lon_of(plane.to_world({point.x, 0, point.z}).position);
}

Road road_on(const TangentPlane& plane, const SceneRoad& road) {
    Road laid{.width = road.width,
              .verge = road.verge,
              .smoothing = road.smoothing,
              .soil = static_cast<std::uint8_t>(road.soil)};
    for (const DVec2 point : road.points)
        laid.points.push_back(place_on(plane, point));
    return laid;
}

} // namespace

Result<Planet> make_planet(const TerrainDef& terrain, std::vector<std::string>& warnings) {
    const ScenePlanet& planet = terrain.planet;
    PlanetDef def;
    def.landform = terrain.kind == TerrainKind::moon ? Landform::moon : Landform::earth;
    def.seed = planet.seed;
    def.zones = planet.zones;
    Crust crust = crust_of(terrain.kind, planet.radius);
    if (!terrain.file.empty()) {
        HeightMapOptions options = terrain.options;
        options.cell = 1; // It goes once round the planet, whatever it says of its cells.
        auto map = read_height_map(terrain.file, options);
        SCREE_TRY(map);
        warnings.insert(warnings.end(), map->warnings.begin(), map->warnings.end());
        crust = crust_of(*map, crust.radius);
        def.map = {map->columns, map->rows, std::move(map->heights)};
    }
    set_radii(def, planet, crust);

    const auto create = [&](PlanetDef finished) -> Result<Planet> {
        auto made = Planet::create(std::move(finished));
        if (!made)
            return fail_in(terrain.file.empty() ? "the planet" : display(terrain.file), made.error());
        return made;
    };
    if (!planet.roads.empty() || !planet.landmarks.empty()) {
        // The plane that they are drawn on touches the ground, so they need the planet without them.
        const auto bare = create(def);
        SCREE_TRY(bare);
        const TangentPlane plane(*bare, planet.start);
        for (const SceneRoad& road : planet.roads)
            def.roads.push_back(road_on(plane, road));
        for (const SceneLandmark& mark : planet.landmarks)
            def.landmarks.push_back({place_on(plane, mark.position), mark.radius, mark.bank, mark.flatten,
                                     mark.rise, mark.moisture});
    }
    return create(std::move(def));
}

} // namespace scree
