// Planets and their patches.
#include "c/mirrors.h"
#include "core/field_checker.h"

using namespace scree;
using namespace scree::c;

namespace {

// The C++ functions take only patches that exist, and directions that have a length.

void check_patch_level(int level, std::string_view name) {
    FieldChecker check;
    check.range(name, level, 0, max_patch_level);
    take(check.result());
}

PatchId existing(ScreePatchId patch) {
    check_patch_level(patch.level, "patch.level");
    if (patch.index >= patch_count(patch.level))
        refuse("patch.index", "is past the last of its level", ErrorCode::not_found);
    return {patch.level, patch.index};
}

DVec3 unit(DVec3 direction, std::string_view name) {
    if (!std::isnormal(length(direction)))
        refuse(name, "has no length, or too much");
    return normalized(direction);
}

} // namespace

ScreeStatus scree_soil_zone_init(ScreeSoilZone* zone, size_t size) {
    return init<SoilZone>(__func__, zone, size);
}

ScreeStatus scree_road_init(ScreeRoad* road, size_t size) {
    return init<Road>(__func__, road, size);
}

ScreeStatus scree_landmark_init(ScreeLandmark* landmark, size_t size) {
    return init<Landmark>(__func__, landmark, size);
}

ScreeStatus scree_planet_def_init(ScreePlanetDef* def, size_t size) {
    return init<PlanetDef>(__func__, def, size);
}

ScreeStatus scree_planet_create(const ScreePlanetDef* def, ScreePlanet** planet) {
    return create(__func__, planet,
                  [&] { return take(Planet::create(Reader().get<PlanetDef>("def", def))); });
}

void scree_planet_destroy(ScreePlanet* planet) {
    destroy(__func__, planet);
}

ScreeStatus scree_planet_info(const ScreePlanet* planet, ScreePlanetInfo* info) {
    return guard(__func__, [&] {
        const Planet& source = use(planet, "planet");
        required(info, "info") = {source.radius(), source.physics_level()};
    });
}

ScreeStatus scree_planet_ground_at(const ScreePlanet* planet, ScreeLatLon place, ScreeDVec3* point) {
    return guard(__func__, [&] {
        const DVec3 direction = direction_of(Reader().get<LatLon>("place", place));
        write(required(point, "point"), use(planet, "planet").ground_at(direction));
    });
}

ScreeStatus scree_planet_sample(const ScreePlanet* planet, const ScreeDVec3* directions, size_t count,
                                double spacing, ScreeLand* lands) {
    return guard(__func__, [&] {
        const Planet& source = use(planet, "planet");
        const std::span<ScreeLand> out = array(lands, count, "lands");
        if (!(spacing >= 0))
            refuse("spacing", "must be 0 or more");
        std::vector<DVec3> given = Reader().all<DVec3>("directions", directions, count);
        for (DVec3& direction : given)
            direction = unit(direction, "one of the directions");
        std::vector<Land> found(count);
        source.sample(given, spacing, found);
        for (std::size_t i = 0; i < count; ++i)
            write(out[i], found[i]);
    });
}

ScreeStatus scree_planet_frame_of(const ScreePlanet* planet, ScreePatchId patch, ScreePose* frame) {
    return guard(__func__,
                 [&] { write(required(frame, "frame"), use(planet, "planet").frame_of(existing(patch))); });
}

ScreeStatus scree_patch_at(ScreeDVec3 direction, int32_t level, ScreePatchId* patch) {
    return guard(__func__, [&] {
        check_patch_level(level, "level");
        const auto given = Reader().get<DVec3>("direction", direction);
        unit(given, "direction");
        write(required(patch, "patch"), patch_at(given, level));
    });
}

ScreeStatus scree_patch_corners(ScreePatchId patch, ScreeDVec3* corners) {
    return guard(__func__, [&] {
        ScreeDVec3* next = &required(corners, "corners");
        for (const DVec3 corner : corners_of(existing(patch)))
            write(*next++, corner);
    });
}

ScreeStatus scree_patch_neighbors(ScreePatchId patch, ScreeBuffer* buffer, const ScreePatchId** neighbors,
                                  size_t* count) {
    return guard(__func__, [&] {
        write_list(neighbors_of(existing(patch)), use(buffer, "buffer").patches,
                   required(neighbors, "neighbors"), required(count, "count"));
    });
}
