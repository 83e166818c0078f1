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
    position = mat3(to_world) * (offset + vertex_hem * (0.06 + hem_growth * length(offset)));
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

void main() {
    vec3 normal = normalize(gl_FrontFacing ? wall_normal : -wall_normal);
    float footprint = length(fwidth(position)) * 0.5;
    vec3 point = position * mat3(to_world) + eye_in_grain;
    vec4 broad = grain_at(point, 32.0, footprint);
    vec4 lumps = grain_at(point + broad.w * 2.0, 8.0, footprint);
    vec4 grit = grain_at(point + lumps.w * 0.4, 2.0, footprint);

    // Beds are level, but for a slow warp. Each stands out a little further or less than the next.
    float height = position.y + eye_in_strata + broad.w * 0.9 + lumps.w * 0.12;
    vec4 beds = textureLod(grain_map, vec3(0.3, height / 8.0, 0.6), log2(max(footprint * 8.0, 1.0))) - 0.5;
    float underfoot = smoothstep(0.75, 0.95, normal.y);
    float rocky = smoothstep(0.4, 1.8, paint.w + broad.w) * (1.0 - underfoot);
    float crack = (1.0 - smoothstep(0.0, 0.02 + footprint, abs(lumps.w + beds.w * 0.6))) * rocky *
                  (1.0 - smoothstep(0.02, 0.1, footprint));
    vec3 tilt = broad.xyz * 0.9 * rocky + lumps.xyz * mix(0.6, 1.5, rocky) + grit.xyz * mix(1.1, 0.7, rocky) +
                vec3(0, beds.y * 1.6 * rocky, 0);

    vec3 color = soaked_color(from_srgb(paint.rgb), 0.25 + 0.25 * underfoot);
    color *= 1.0 + beds.w * vec3(1.9, 1.7, 1.4) * rocky + broad.w * 0.6 + lumps.w * 0.6 + grit.w * 0.9;
    float daylight = daylight_in_cave(position + normal * 0.1);
    daylight = max(daylight, 1.0 - smoothstep(0.0, 0.4, paint.w));

    Surface surface;
    surface.albedo = max(color, 0.0) * (1.0 - 0.3 * crack);
    surface.normal = normalize(normal + tilt - normal * dot(normal, tilt));
    surface.roughness = 0.9;
    surface.metallic = 0.0;
    surface.sun = cast_shadow(position, normal) * land_sun(position) * saturate(dot(normal, to_sun) * 8.0) *
                  smoothstep(0.02, 0.12, daylight);
    float open = open_sky(position) * saturate(1.0 + lumps.w * 1.2);
    surface.sky = daylight * open;
    // The sunlit ground outside lights the roof.
    vec3 bounce = sun_color() * vec3(0.11, 0.095, 0.07) * daylight * (0.6 - 0.4 * normal.y);
    vec3 light = lit(surface, -normalize(position), ambient_light(normal)) +
                 surface.albedo * (lamplight(position, surface.normal, daylight) + bounce) * open;
    pixel = vec4(to_display(seen(light, position)), 1);
}
#endif
