// Vehicles and props, with the soil that they have picked up.

uniform mat4 to_world;

#ifdef VERTEX
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec3 vertex_color;
layout(location = 4) in vec4 vertex_finish;
#define SHARED centroid out
#else
#define SHARED centroid in
#endif

SHARED vec3 position;
SHARED vec3 normal;
SHARED vec3 local_position;
SHARED vec3 local_normal;
SHARED vec2 uv;
SHARED vec3 color;
SHARED vec4 finish; // Roughness, metallic, glow, grime.

#ifdef VERTEX
void main() {
    position = (to_world * vec4(vertex_position, 1)).xyz;
    normal = mat3(to_world) * vertex_normal;
    local_position = vertex_position;
    local_normal = vertex_normal;
    uv = vertex_uv;
    color = vertex_color;
    finish = vertex_finish;
    gl_Position = projected(position);
}
#elif defined(DEPTH_ONLY)
void main() {}
#else
uniform sampler2D albedo_map;
uniform bool textured;
uniform vec4 dirt_paint; // Colour and wetness.
uniform float dirt_amount;
uniform float dirt_line;
out vec4 pixel;

// The land and the sky, as polished paint shows them.
vec3 surroundings(vec3 ray) {
    vec3 ground = ambient_light(vec3(0, -1, 0));
    return mix(ground, cloudy_sky(ray, 2.0), smoothstep(-0.02, 0.06, ray.y));
}

void main() {
    vec3 to_eye = -normalize(position);
    vec3 facing = abs(local_normal);
    vec2 point = facing.x > max(facing.y, facing.z) ? local_position.zy
                 : facing.y > facing.z              ? local_position.zx
                                                    : local_position.xy;
    vec4 smears = land_noise(point * vec2(0.7, 1), 2.0);
    vec4 specks = clod_noise(point * vec2(1.1, 1.4), 1.0);

    // Soil cakes the low parts, thins to splashes above them, and leaves a film of dust on the rest.
    float low = dirt_line > 0.0 ? 1.0 - local_position.y / dirt_line : 0.0;
    float exposure = max(low, -0.25) + finish.w - (1.0 - dirt_amount) * 0.9;
    float splashes = smears.a * 0.7 + specks.r * 0.45 + specks.a * 0.25;
    float caked = smoothstep(0.3, 0.42, exposure + splashes) * step(0.001, dirt_amount);
    float film = saturate(exposure * 1.1 + 0.3 + smears.r * 0.5) * 0.45 * dirt_amount;
    float wet = dirt_paint.a * smoothstep(0.3, 0.9, exposure + smears.r);
    vec3 soil = soaked_color(from_srgb(dirt_paint.rgb), wet) * (1.0 + specks.a * 0.6);

    vec3 paint = from_srgb(color) * (textured ? from_srgb(texture(albedo_map, uv).rgb) : vec3(1));
    paint *= 1.0 + (smears.a * 0.5 + specks.a * 0.25) * square(finish.x);
    float soiled = max(caked, film);

    Surface surface;
    surface.albedo = mix(paint, soil, soiled);
    vec3 smooth_normal = normalize(gl_FrontFacing ? normal : -normal);
    // Panels are shaded as if slightly crowned, or a flat one would catch the sun all at once.
    vec3 crown = mat3(to_world) * sin(local_position * vec3(1.5, 7, 2.2)) * 0.07;
    surface.normal = normalize(smooth_normal + crown + specks.gbg * caked * 0.6);
    surface.roughness = mix(finish.x, mix(0.9, 0.55, wet), max(caked, film * film));
    surface.metallic = finish.y * (1.0 - soiled);
    surface.sun = cast_shadow(position, smooth_normal) * land_sun(position);
    surface.sky = mix(1.0, open_sky(position), 0.65);
    float daylight = daylight_at(position);
    surface.sky *= daylight;
    vec3 light = lit(surface, to_eye, surroundings(reflect(-to_eye, surface.normal)));
    light += surface.albedo * lamplight(position, surface.normal, daylight);
    pixel = vec4(to_display(seen(light + paint * finish.z * (1.0 - soiled), position)), 1);
}
#endif
