// Places the vertices of a planet's patches: see patch_mesh.h and patch_lod.h in src/planet.

#ifdef VERTEX
layout(location = 0) in vec4 own_point; // And its height.
layout(location = 1) in vec4 own_lie;
layout(location = 2) in vec4 own_climate;
layout(location = 3) in vec4 coarse_point;
layout(location = 4) in vec4 coarse_lie;
layout(location = 5) in vec4 coarse_climate;
uniform vec4 patch_place; // Its origin, and the range of its level.
uniform int patch_seed;
uniform float eye_altitude;
uniform float cells_in_range;
uniform float site_range;

vec3 placed(vec3 point) { return patch_place.xyz + point * mat3(to_planet); }

// How far this vertex is from the eye, as the choice of patches measures it.
float lod_distance() {
    vec3 position = placed(own_point.xyz);
    return max(length(position - up_at(position) * own_point.w + eye_up * eye_level), eye_altitude);
}

// This vertex, `blend` of the way to the coarser level, on untouched ground.
vec3 morphed(float blend, out Place place) {
    vec4 point = mix(own_point, coarse_point, blend);
    vec4 lie = mix(own_lie, coarse_lie, blend) / 8192.0;
    vec4 climate = mix(own_climate, coarse_climate, blend) / 8192.0 * vec4(100, 1, 1, 1);
    place = Place(lie.xyz * mat3(to_planet), climate, vec2(point.w, lie.w));
    return placed(point.xyz);
}

// This vertex as it is drawn, with the ruts. Their blur goes by distance alone, so levels that meet agree.
vec3 ground_position(out Place place) {
    float away = lod_distance();
    vec3 position = morphed(saturate((away / patch_place.w - 0.76) / 0.23), place);
    if (rut_levels > 0) {
        rut_height = position.y;
        float level = rut_level(position.xz, away / cells_in_range);
        position += up_at(position) * blend_ruts(rut_shape_map, position.xz, level).r;
    }
    return position;
}

// Where a plant may stand: up to half a cell from this vertex. `own` has four random values.
vec3 site_position(vec4 own, out Place place) {
    vec3 position = morphed(0.0, place);
    vec3 up = up_at(position);
    vec3 stray = vec3(own.x - 0.5, 0, own.y - 0.5) * patch_place.w / cells_in_range;
    position += stray - up * dot(stray, place.downhill + up);
    rut_height = position.y;
    return position;
}
#endif
