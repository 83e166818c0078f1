#include "core/fail.h"
#include "core/field_checker.h"
#include "core/hash.h"
#include "planet/global_map.h"
#include "planet/planet_state.h"

#include <bit>

namespace scree {
namespace {

/// m. With samples further apart than this, a road would show as dots.
constexpr double widest_spacing_for_roads = 40;

Result<> validate(const PlanetDef& def) {
    FieldChecker check;
    check.range("inner_radius", def.inner_radius, PlanetDef::min_radius, PlanetDef::max_radius, "m");
    check.require(def.inner_radius < def.outer_radius, "inner_radius", "must be less than outer_radius");
    SCREE_TRY(check.result());
    check.range("outer_radius", def.outer_radius, def.inner_radius,
                def.inner_radius + std::min(30'000.0, def.inner_radius / 4), "m");
    check.range("datum", def.datum, 0, def.outer_radius - def.inner_radius, "m");
    check.require(def.landform <= Landform::moon, "landform", "must be earth or moon");
    check.count("zones", def.zones.size(), 0, 64);
    for (const SoilZone& zone : def.zones)
        for (const SoilZone::Range range : {zone.height, zone.slope, zone.temperature, zone.moisture})
            check.require(range.min <= range.max, "zones",
                          "must have no minimum above its maximum, and no NaN");
    SCREE_TRY(check.result());
    SCREE_TRY(planet::check(def.map));
    SCREE_TRY(planet::Landmarks::check(def.landmarks));
    return planet::Roads::check(def.roads, def.inner_radius + def.datum);
}

/// A small planet takes small patches, so that down is nearly the same way all over one.
int physics_level_for(double radius) {
    constexpr double longest_edge = 1.33; // Of any patch, times 2^level, on a sphere of radius 1.
    int level = 4;
    while (longest_edge * radius / (1 << level) > 1250)
        ++level;
    return level;
}

std::uint64_t hash_of(const PlanetDef& def) {
    Hasher hasher;
    const auto add = [&](auto... values) {
        (hasher.add(std::bit_cast<std::uint64_t>(static_cast<double>(values))), ...);
    };
    add(def.inner_radius, def.outer_radius, def.datum, static_cast<int>(def.landform), def.seed,
        def.map.columns);
    for (const float height : def.map.heights)
        add(height);
    for (const SoilZone& zone : def.zones)
        for (const SoilZone::Range range : {zone.height, zone.slope, zone.temperature, zone.moisture})
            add(zone.soil, range.min, range.max);
    for (const Road& road : def.roads) {
        add(road.width, road.verge, road.smoothing, road.soil);
        for (const LatLon point : road.points)
            add(point.latitude, point.longitude);
    }
    for (const Landmark& mark : def.landmarks)
        add(mark.place.latitude, mark.place.longitude, mark.radius, mark.bank, mark.flatten, mark.rise,
            mark.moisture);
    return hasher.value();
}

} // namespace

Planet::State::State(PlanetDef checked)
    : def(std::move(checked)), radius(def.inner_radius + def.datum), physics_level(physics_level_for(radius)),
      relief(def), roads(def.roads, relief, radius), hash(hash_of(def)) {}

Result<Planet> Planet::create(PlanetDef def) {
    SCREE_TRY(validate(def));
    planet::smooth_poles(def.map);
    return Planet(std::make_shared<const State>(std::move(def)));
}

const PlanetDef& Planet::def() const {
    return state_->def;
}

double Planet::radius() const {
    return state_->radius;
}

int Planet::physics_level() const {
    return state_->physics_level;
}

std::uint64_t Planet::hash() const {
    return state_->hash;
}

void Planet::sample(std::span<const DVec3> directions, double spacing, std::span<Land> out) const {
    directions = directions.first(std::min(directions.size(), out.size()));
    if (!std::ranges::all_of(directions, [](DVec3 d) { return std::abs(dot(d, d) - 1) < 0.01; })) {
        std::ranges::fill(out, Land{});
        return;
    }
    state_->relief.sample(directions, spacing > 0 ? spacing : 0, out);
    if (!(spacing > widest_spacing_for_roads))
        state_->roads.apply(directions, out);
}

Land Planet::land_at(DVec3 direction, double spacing) const {
    Land land;
    sample(std::array{normalized(direction)}, spacing, {&land, 1});
    return land;
}

DVec3 Planet::ground_at(DVec3 direction, double spacing) const {
    return normalized(direction) * (radius() + land_at(direction, spacing).height);
}

std::uint8_t Planet::soil_of(const Land& land, float slope) const {
    const auto holds = [](SoilZone::Range range, float value) {
        return value >= range.min && value <= range.max;
    };
    std::uint8_t soil = 0;
    for (const SoilZone& zone : def().zones)
        if (holds(zone.height, land.height) && holds(zone.slope, slope) &&
            holds(zone.temperature, land.temperature) && holds(zone.moisture, land.moisture))
            soil = zone.soil;
    return soil;
}

Pose Planet::frame_of(PatchId patch) const {
    const auto [a, b, c] = corners_of(patch);
    const DVec3 up = normalized(a + b + c);
    // This is 1 + up.y, without the cancellation near the south pole. No centroid is at the pole itself.
    const double w = up.y > 0 ? 1 + up.y : (up.x * up.x + up.z * up.z) / (1 - up.y);
    const Vec3 q = to_float(normalized(DVec3{up.z, w, -up.x}));
    return {ground_at(up), {q.x, 0, q.z, q.y}};
}

} // namespace scree
