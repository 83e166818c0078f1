// Tufts of grass, and clods and stones. They stand at the terrain's samples, so they thin out with its
// levels, and those that the next level lacks shrink away first.

struct Site {
    vec3 foot;
    ivec2 cell;  // Seeds its shape.
    float size;  // m. 0 if there is nothing here.
    float blade; // m across a blade of grass. 0 for a stone.
    vec3 albedo;
    vec2 slope;
    vec2 light;  // The shares of the sun and the sky that reach it.
};

#ifdef VERTEX
out Site site;

// `detail` is the level of the ruts' textures.
void plant(vec3 foot, ivec2 cell, float size, vec4 own, Land land, int detail) {
    float change = read_ruts(rut_shape_map, foot.xz, detail).r;
    float churned = read_ruts(rut_grain_map, foot.xz, detail).a;
    size *= step(0.05, cave_distance(foot));
    site = Site(foot, cell, size, 0.0, land.leaf, land.slope, vec2(land.sun, open_sky(foot)));
    if (own.z < (land.plants * land.plants + 0.25 * land.weeds) * (1.0 - smoothstep(0.1, 0.6, churned))) {
        site.size *= 0.2 * (0.55 + 0.9 * pow(own.w, 3.0) + max(land.bumps.r * 3.0 + 0.2, 0.0));
        site.blade = size * max(0.005, length(foot) * pixel_angle * 0.7);
    } else {
        float berm = smoothstep(0.004, 0.03, change);
        float loose = 0.07 * (1.0 - max(churned, land.marking.a)) *
                      saturate(0.4 - land.pooling * 1.5 + land.bumps.a * 3.0);
        site.size *= step(1.0 - land.earthy * (loose + 0.6 * berm), own.z) * (0.011 + 0.03 * pow(own.w, 4.0));
        vec4 paint = read_ruts(rut_paint_map, foot.xz, detail) / max(churned, 0.01);
        site.albedo = soaked_color(mix(land.soil, from_srgb(paint.rgb), berm), land.wetness * 0.8);
    }
}
#endif

#if defined(VERTEX) && defined(PLANET)
// Each level of patches has a layer of its own, which shrinks away toward its range.
void main() {
    ivec2 cell = ivec2(gl_VertexID, patch_seed);
    vec4 own = random(cell, 0);
    float size = 1.0 - smoothstep(0.7, 1.0, lod_distance() / site_range);
    Place place;
    vec3 foot = site_position(own, place);
    site.size = 0.0;
    if (size == 0.0 || (place.lie.x < 0.0 && !in_space))
        return;
    settle(place, foot, 0.0);
    int detail = int(ceil(rut_level(foot.xz, 0.0)));
    foot.y += read_ruts(rut_shape_map, foot.xz, detail).r;
    plant(foot, cell, size, own, land_at(foot.xz), detail);
}
#elif defined(VERTEX)
layout(location = 0) in ivec3 first_sample; // And the level.
uniform int scatter_side;
uniform int dense_level;
uniform int last_level;

void main() {
    int level = first_sample.z;
    int spacing = 1 << max(dense_level - level, 0);
    ivec2 index = first_sample.xy + ivec2(gl_VertexID % scatter_side, gl_VertexID / scatter_side) * spacing;
    ivec2 cell = index << level;
    vec4 own = random(cell, 0);
    vec3 foot = sample_position(index, level, level);

    // One that outlives its neighbours strays farther, so that no rows show.
    int lifetime = clamp(findLSB(cell.x | cell.y | 1 << 20), dense_level, last_level);
    vec2 stray = (own.xy - 0.5) * soil_cell * exp2(lifetime);
    int detail = int(ceil(rut_level(foot.xz + stray, 0.0)));
    float change_here = read_ruts(rut_shape_map, foot.xz, detail).r;
    foot.xz += stray;
    Land land = land_at(foot.xz);
    float change = read_ruts(rut_shape_map, foot.xz, detail).r;
    foot.y += dot(stray, land.slope) + change - change_here;

    float size = level == lifetime ? 1.0 - morph(index, level) : 1.0;
    bool between_sites = any(notEqual(index & (spacing - 1), ivec2(0)));
    if (between_sites || any(lessThan(inside_edges(foot.xz), vec4(0))) || in_hole(foot.xz) ||
        foot.y < water_height)
        size = 0.0;

    plant(foot, cell, size, own, land, detail);
}
#endif

#ifdef GEOMETRY
layout(points) in;
layout(triangle_strip, max_vertices = 21) out;
in Site site[];
centroid out vec3 position;
centroid out vec3 direct;
centroid out vec3 ambient;

void emit(vec3 offset, vec3 normal, vec3 tint) {
    position = site[0].foot + offset;
    direct = site[0].albedo * tint * sun_color() * saturate(dot(normal, to_sun)) * site[0].light.x;
    ambient = site[0].albedo * tint * ambient_light(normal) * site[0].light.y;
    gl_Position = projected(position);
    EmitVertex();
}

void emit_tuft() {
    vec3 foot = site[0].foot;
    vec3 sideways = normalize(vec3(foot.z, 0, -foot.x) + 1e-6) * site[0].blade;
    vec3 wind = vec3(0.1, 0, 0.05) * sin(seconds * 1.7 + (foot.x + noise_origin.x) * pi / 4.0);
    for (int blade = 1; blade <= 7; ++blade) {
        vec4 own = random(site[0].cell, blade);
        vec3 lean = vec3(cos(own.x * 2.0 * pi), 0, sin(own.x * 2.0 * pi));
        vec3 root = lean * 0.07 * own.w - vec3(0, 0.01, 0);
        vec3 normal = normalize(lean * 0.45 + vec3(-site[0].slope.x, 1, -site[0].slope.y));
        emit(root - sideways, normal, vec3(0.55));
        emit(root + sideways, normal, vec3(0.55));
        emit(root + (lean * (0.15 + 0.9 * own.z) + wind + vec3(0, 1, 0)) * site[0].size * (0.3 + 0.8 * own.y),
             normal, mix(vec3(1.2, 1.4, 1.0), vec3(2.6, 2.1, 1.7), pow(own.w, 4.0)));
        EndPrimitive();
    }
}

// Three corners on the ground and three above it: a zigzag round the sides, then the top.
void emit_stone() {
    const int corners[11] = int[](0, 1, 2, 3, 4, 5, 0, 1, 1, 3, 5);
    float turn = random(site[0].cell, 7).x * 6.0;
    for (int i = 0; i < 11; ++i) {
        int corner = corners[i];
        vec4 own = random(site[0].cell, corner + 1);
        float angle = (float(corner) + own.x * 0.7 + turn) * pi / 3.0;
        vec2 ring = corner % 2 == 0 ? vec2(1.7, -0.4) : vec2(0.8, 0.5 + 0.6 * own.z);
        vec3 outward = vec3(cos(angle), 0, sin(angle)) * ring.x * (0.7 + 0.5 * own.y) + vec3(0, ring.y, 0);
        vec3 tint = vec3(corner % 2 == 0 ? 0.6 : 1.15);
        emit(outward * site[0].size, normalize(outward + vec3(0, 0.6, 0)), tint);
        if (i == 7)
            EndPrimitive();
    }
}

void main() {
    if (site[0].size > 0.0 && site[0].blade > 0.0)
        emit_tuft();
    else if (site[0].size > 0.0)
        emit_stone();
}
#endif

#ifdef FRAGMENT
centroid in vec3 position;
centroid in vec3 direct;
centroid in vec3 ambient;
out vec4 pixel;

void main() {
    vec3 color = direct * cast_shadow(position, vec3(0, 1, 0)) + ambient;
    pixel = vec4(to_display(hazed(color, position)), 1);
}
#endif
