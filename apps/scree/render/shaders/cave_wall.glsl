// The walls of caves: earth near the surface, and bedded, broken rock below it.

uniform mat4 to_world; // It only turns, from the world's axes.

#ifdef VERTEX
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec3 vertex_hem;
layout(location = 3) in vec4 vertex_paint;
uniform vec3 wall_origin;
uniform float hem_growth;
#define SHARED centroid out
#else
#define SHARED centroid in
#endif

SHARED vec3 position;
SHARED vec3 wall_normal;
SHARED vec4 paint; // Colour, and m under the surface.

#ifdef VERTEX
void main() {
    vec3 offset = wall_origin + vertex_position;
#ifndef DEPTH_ONLY // A hem's shadow would give it away.
    offset += vertex_hem * (0.015 + hem_growth * length(offset));
#endif
    position = mat3(to_world) * offset;
    wall_normal = mat3(to_world) * vertex_normal;
    paint = vertex_paint;
    gl_Position = projected(position);
}
#elif defined(DEPTH_ONLY)
void main() {}
#else
uniform vec3 eye_in_grain;
uniform float eye_in_strata;
out vec4 pixel;

// Noise about 0 in w, and its downhill in xyz. It repeats after `size` m, which must be a power of two.
vec4 grain_at(vec3 point, float size, float footprint) {
    vec4 grain = textureLod(grain_map, point / size, log2(max(footprint / size * 48.0, 1.0))) - 0.5;
    return vec4(mat3(to_world) * grain.xyz, grain.w);
}

// Four numbers about 0 for each cell of a lattice, which repeats as the grain does.
vec4 dice(vec3 cell) {
    uvec3 key = uvec3(ivec3(floor(cell))) & 127u;
    uint seed = key.x * 0x9e3779b1u + key.y * 0x85ebca77u + key.z * 0xc2b2ae3du;
    seed = (seed ^ (seed >> 15u)) * 0x2c1b3c6du;
    return vec4((uvec4(seed ^ (seed >> 13u)) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0 - 0.5;
}

void main() {
    vec3 normal = normalize(wall_normal);
    float footprint = length(fwidth(position)) * 0.5;
    vec3 point = position * mat3(to_world) + eye_in_grain;
    vec4 broad = grain_at(point, 32.0, footprint);
    vec4 lumps = grain_at(point + broad.w * 2.0, 8.0, footprint);
    vec4 grit = grain_at(point + lumps.w * 0.4, 2.0, footprint * 0.6);
    vec4 sand = grain_at(point + grit.w * 0.1, 0.5, footprint * 0.6);

    // Beds are level, but for a slow warp. Joints break each into blocks, whose faces tilt their own ways.
    float height = (position.y + eye_in_strata + broad.w * 0.7 + lumps.w * 0.22 + grit.w * 0.06) * 2.0;
    height += 0.35 * sin(height * pi * 0.75);
    vec4 bed = dice(vec3(0, height, 0));
    vec3 joints = point * 0.5 + bed.xyz + lumps.w * 0.25 + grit.w * 0.05;
    vec4 block = dice(joints + vec3(0, floor(bed.w * 64.0), 0));
    float underfoot = smoothstep(0.75, 0.95, normal.y);
    float rocky = smoothstep(0.4, 1.8, paint.w + broad.w) * (1.0 - underfoot);
    float sharp = rocky * (1.0 - smoothstep(0.08, 0.4, footprint));
    float parting = 0.5 - abs(fract(height) - 0.5);
    float crack = (1.0 - smoothstep(0.0, 0.05 + footprint * 2.0, parting)) * saturate(0.5 + lumps.w * 5.0) * sharp;
    vec3 tilt = (broad.xyz * 0.6 + lumps.xyz * 0.3) * rocky + lumps.xyz * 0.4 + grit.xyz * 0.7 + sand.xyz * 0.8 +
                (block.xyz * 0.75 + vec3(0, fract(height) * 0.4 - 0.2, 0)) * sharp;

    vec3 color = soaked_color(from_srgb(paint.rgb), 0.25 + 0.25 * underfoot);
    color *= 1.0 + (bed.w * vec3(0.6, 0.68, 0.72) + block.w * 0.25) * sharp + broad.w * 0.5 + lumps.w * 0.3 +
             grit.w * 0.55 + sand.w * 0.7;
    float daylight = daylight_in_cave(position + normal * 0.1);
    daylight = max(daylight, 1.0 - smoothstep(0.0, 0.4, paint.w));

    Surface surface;
    surface.albedo = max(color, 0.0) * (1.0 - 0.6 * crack);
    surface.normal = normalize(normal + tilt - normal * dot(normal, tilt));
    surface.roughness = 0.9;
    surface.metallic = 0.0;
    surface.sun = cast_shadow(position, normal) * land_sun(position) * saturate(dot(normal, to_sun) * 8.0) *
                  smoothstep(0.02, 0.12, daylight);
    float open = open_sky(position) * saturate(1.0 + lumps.w * 0.6);
    surface.sky = daylight * open;
    // The sunlit ground outside lights the roof.
    vec3 bounce = sun_color() * vec3(0.11, 0.095, 0.07) * daylight * (0.6 - 0.4 * normal.y);
    vec3 light = lit(surface, -normalize(position), ambient_light(normal)) +
                 surface.albedo * (lamplight(position, surface.normal, daylight) + bounce) * open;
    pixel = vec4(to_display(seen(light, position)), 1);
}
#endif
