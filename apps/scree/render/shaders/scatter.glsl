// Tufts of grass, and clods and stones, each of seven triangles. They stand at the terrain's samples, so they
// thin out with its levels, and those that the next level lacks shrink away first.

#ifdef VERTEX
layout(location = 0) in ivec3 first_sample; // And the level.
uniform int scatter_side;
uniform int dense_level;
uniform int last_level;
centroid out vec3 position;
centroid out vec3 direct;
centroid out vec3 ambient;

void main() {
    int item = gl_VertexID / 21, triangle = gl_VertexID / 3 % 7, corner = gl_VertexID % 3;
    int level = first_sample.z;
    int spacing = 1 << max(dense_level - level, 0);
    ivec2 index = first_sample.xy + ivec2(item % scatter_side, item / scatter_side) * spacing;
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
    vec4 shape = read_ruts(rut_shape_map, foot.xz, detail);
    float churned = read_ruts(rut_grain_map, foot.xz, detail).a;
    foot.y += dot(stray, land.slope) + shape.r - change_here;

    float size = level == lifetime ? 1.0 - morph(index, level) : 1.0;
    vec4 inside = inside_edges(foot.xz);
    if (any(notEqual(index & (spacing - 1), ivec2(0))) || any(lessThan(inside, vec4(0))) || in_hole(foot.xz))
        size = 0.0;

    vec3 normal, albedo;
    float sky = open_sky(foot);
    if (own.z < land.plants * land.plants * (1.0 - smoothstep(0.1, 0.6, churned))) {
        vec4 blade = random(cell, triangle + 1);
        vec2 lean = vec2(cos(blade.x * 2.0 * pi), sin(blade.x * 2.0 * pi));
        float height = size * (0.06 + 0.16 * blade.y) * (0.55 + 0.8 * own.w * own.w + max(land.bumps.r * 3.0 + 0.2, 0.0));
        float width = size * max(0.005, length(foot) * pixel_angle * 0.7);
        vec2 sideways = normalize(vec2(foot.z, -foot.x) + 1e-6);
        vec2 wind = vec2(0.1, 0.05) * sin(seconds * 1.7 + (foot.x + noise_origin.x) * 0.6 + own.x);
        vec2 offset = corner == 2 ? (lean * (0.15 + 0.9 * blade.z) + wind) * height
                                  : sideways * width * (float(corner) * 2.0 - 1.0);
        offset += lean * 0.07 * blade.w;
        position = foot + vec3(offset.x, corner == 2 ? height : -0.01, offset.y);
        normal = normalize(vec3(lean.x * 0.45 - land.slope.x, 1, lean.y * 0.45 - land.slope.y));
        albedo = land.leaf * (corner == 2 ? mix(vec3(1.2, 1.4, 1.0), vec3(2.3, 1.9, 1.5), square(square(blade.w))) : vec3(0.55));
    } else {
        float berm = smoothstep(0.004, 0.03, shape.r);
        float chance = land.earthy * (0.035 * (1.0 - churned) * saturate(0.5 - land.pooling * 1.5) + 0.55 * berm);
        size *= step(1.0 - chance, own.z) * (0.012 + 0.032 * own.w * own.w * own.w);
        // A ring of three corners on the ground and a ring of three above it, joined in a zigzag.
        int point = triangle < 6 ? (triangle + corner) % 6 : corner * 2 + 1;
        vec4 jitter = random(cell, point + 1);
        float angle = (float(point) + jitter.x * 0.7 + own.x * 6.0) * pi / 3.0;
        vec2 ring = point % 2 == 0 ? vec2(1.7, -0.4) : vec2(0.8, 0.45 + 0.5 * jitter.z);
        vec3 outward = vec3(cos(angle), 0, sin(angle)) * ring.x * (0.7 + 0.5 * jitter.y) + vec3(0, ring.y, 0);
        position = foot + outward * size;
        normal = normalize(outward + vec3(0, 0.4, 0));
        vec4 paint = read_ruts(rut_paint_map, foot.xz, detail) / max(churned, 0.01);
        albedo = mix(land.soil, from_srgb(paint.rgb), berm) * (point % 2 == 0 ? 0.45 : 0.95);
        albedo = mix(vec3(luminance(albedo)), albedo, 0.8);
    }
    direct = albedo * sun_color() * saturate(dot(normal, to_sun)) * land.sun;
    ambient = albedo * ambient_light(normal) * sky;
    gl_Position = size > 0.0 ? to_clip * vec4(position, 1) : vec4(0, 0, -2, 1);
}
#endif

#ifdef FRAGMENT
centroid in vec3 position;
centroid in vec3 direct;
centroid in vec3 ambient;
out vec4 pixel;

void main() {
    vec3 color = direct * cast_shadow(position, vec3(0, 1, 0)) + ambient;
    pixel = vec4(to_display(hazed(max(color, 0.0), position)), 1);
}
#endif
