// A planet's air and clouds, from the ground or from space. Light is scattered once, by air and by haze that
// both thin out with height, and a share of skylight stands for what is scattered more often.

uniform float planet_radius;
uniform float air_height; // m over which the air thins by a factor of e.
uniform float eye_level;  // m above the datum.
uniform vec3 eye_up;
uniform mat4 to_planet;
uniform vec3 grain_origin;

const vec3 air_depth = vec3(0.046, 0.108, 0.265); // Optical, from the datum straight up.
const float haze_height = 0.17;                   // In air heights, as is the next.
const float cloud_height = 0.8;
const float clear_air = 0.3; // The thickness through which the ground is seen: see `through_air`.

vec3 up_at(vec3 position) { return normalize(position + eye_up * (planet_radius + eye_level)); }

// m above the datum. Two radii in floats could not be subtracted.
float level_of(vec3 position) {
    float radius = planet_radius + eye_level;
    return eye_level + dot(position, position + 2.0 * radius * eye_up) / (length(position + eye_up * radius) + radius);
}

// How far along a ray it enters and leaves the sphere at a level. Both are negative if it misses.
vec2 crossings(vec3 ray, float level) {
    float radius = planet_radius + eye_level;
    float b = radius * dot(ray, eye_up);
    float c = (eye_level - level) * (radius + planet_radius + level);
    if (b * b <= c)
        return vec2(-1);
    float root = -b - (b < 0.0 ? -1.0 : 1.0) * sqrt(b * b - c);
    return vec2(min(root, c / root), max(root, c / root));
}

// Noise that is fixed in the planet and repeats after `size` m: its downhill, and its value about 0.
vec4 planet_grain(vec3 point, float size, float footprint) {
    return textureLod(grain_map, point / size, log2(max(footprint / size * 64.0, 1.0))) - 0.5;
}

// The clouds over a place: the way that they thin, and their thickness from 0 to 1. Fronts and storms are bent
// by the slopes of larger noise.
vec4 cloud_over(vec3 up, float footprint) {
    vec3 point = mat3(to_planet) * up;
    footprint /= planet_radius;
    vec4 climate = planet_grain(point * vec3(1, 1.8, 1), 5.0, 0.0);
    point += cross(climate.xyz, point) * 0.1;
    vec4 fronts = planet_grain(point * vec3(1, 1.5, 1), 0.9, footprint);
    point += cross(fronts.xyz, point) * 0.012;
    vec4 cloud = planet_grain(point, 0.14, footprint) * 0.6;
    point = mat3(to_planet) * up + vec3(seconds * 1e-6, 0, 0);
    cloud += planet_grain(point, 0.019, footprint) * 0.7 + planet_grain(point, 0.0031, footprint) * 0.35;
    float density = cloud.a + climate.a * 0.9 + fronts.a * 0.8;
    return vec4(cloud.xyz * 1.5, smoothstep(0.01, 0.4 + min(footprint * 40.0, 0.1), density));
}

// The share of the sun that clouds let through. Their shadows keep clear of the foreground.
float cloud_shadow(vec3 position, float footprint) {
    float shown = smoothstep(1500.0, 9000.0, length(position));
    if (in_space || shown == 0.0)
        return 1.0;
    float rise = max(cloud_height * air_height - level_of(position), 0.0);
    vec3 up = up_at(position + to_sun * rise / max(dot(to_sun, zenith), 0.15));
    return 1.0 - 0.7 * shown * cloud_over(up, footprint + 150.0).a;
}

// Sunlight at a height in air heights, by a rational fit to Chapman's function.
vec3 sunlight_in_air(float height, float cosine) {
    float radius = planet_radius / air_height;
    float level_path = sqrt(radius * pi / 2.0);
    float path = level_path / ((level_path - 1.0) * abs(cosine) + 1.0) * exp(-height);
    if (cosine < 0.0)
        path = 2.0 * level_path * exp(min(0.5 * radius * cosine * cosine - height, 8.0)) - path;
    return exp(-air_depth * 0.7 * path);
}

// A colour as it arrives through a stretch of a ray. `thickness` scales the air: a sky as bright as the eye
// expects needs more than leaves the land clear.
vec3 through_air(vec3 color, vec3 ray, float from, float to, float thickness) {
    vec2 shell = crossings(ray, 12.0 * air_height);
    from = max(from, shell.x);
    to = min(to, shell.y);
    if (to <= from)
        return color;

    // The steps are shortest where the ray is lowest.
    float lowest = clamp(-(planet_radius + eye_level) * dot(ray, eye_up), from, to);
    vec2 ends = vec2(-sqrt(lowest - from), sqrt(to - lowest));
    int steps = int(clamp((to - from) / air_height * 3.0, 1.0, FINE_DETAIL == 1 ? 12.0 : 6.0));
    float toward_sun = dot(ray, to_sun);
    float air_phase = 0.62 * (1.0 + 0.6 * toward_sun * toward_sun);
    float haze_phase = 0.45 + 0.35 / pow(1.42 - 1.3 * toward_sun, 1.1);
    vec3 glow = vec3(0), clear = vec3(1);
    float start = from;
    for (int i = 1; i <= steps; ++i) {
        float root = mix(ends.x, ends.y, float(i) / float(steps));
        float end = lowest + root * abs(root);
        vec3 at = ray * (start + end) / 2.0;
        float height = max(level_of(at), 0.0) / air_height;
        float cosine = dot(up_at(at), to_sun);
        vec3 air = air_depth * exp(-height) * thickness / air_height + 1e-20;
        float haze = exp(-height / haze_height) * 0.12 / visibility;
        vec3 skylight = vec3(0.1, 0.22, 0.4) * smoothstep(-0.18, 0.25, cosine);
        vec3 source = sunlight_in_air(height, cosine) * (air * air_phase + haze * haze_phase) / (air + haze);
        vec3 passed = exp(-(air + haze) * max(end - start, 0.0));
        glow += clear * (1.0 - passed) * (source + skylight);
        clear *= passed;
        start = end;
    }
    return color * clear + glow;
}

// The colour and the opacity of the clouds `range` m along a ray. They are a sheet, so they fade where that
// would show: from close by, and edge on.
vec4 cloud_at(vec3 ray, float range, bool from_above) {
    vec3 up = up_at(ray * range);
    float facing = abs(dot(ray, up));
    float footprint = range * pixel_angle / sqrt(facing + 0.01);
    vec4 cloud = cloud_over(up, footprint);
    float cosine = dot(up, to_sun);
    float lit = (from_above ? 0.72 : 0.8 - 0.55 * cloud.a) + dot(cloud.xyz * mat3(to_planet), to_sun - up * cosine);
    vec3 color = vec3(0.4, 0.48, 0.62) * smoothstep(-0.15, 0.4, cosine) + 0.004 +
                 sunlight_in_air(cloud_height, cosine) * 2.6 * saturate(lit) * sqrt(saturate(cosine + 0.05));
    float shown = smoothstep(0.0, 0.07, facing) * smoothstep(0.0, 0.4 * air_height, range);
    return vec4(color, 0.96 * shown * (1.0 - square(1.0 - cloud.a)));
}

// A colour `range` m along a ray as it arrives, through the clouds and the air.
vec3 through_weather(vec3 color, vec3 ray, float range, float thickness) {
    if (in_space)
        return color;
    vec2 deck = crossings(ray, cloud_height * air_height);
    float to_cloud = deck.x > 0.0 ? deck.x : deck.y;
    if (to_cloud > 0.0 && to_cloud < range) {
        vec4 cloud = cloud_at(ray, to_cloud, deck.x > 0.0);
        cloud.a *= smoothstep(0.0, 0.3 * air_height, range - to_cloud);
        color = mix(through_air(color, ray, to_cloud, range, thickness), cloud.rgb, cloud.a);
        range = to_cloud;
    }
    return through_air(color, ray, 0.0, range, thickness);
}

// Only the ground and the sky are ever seen through clouds, or across the sea.
vec3 hazed(vec3 color, vec3 position) {
#ifdef WEATHER
    return through_weather(color, normalize(position), length(position), clear_air);
#else
    return in_space ? color : through_air(color, normalize(position), 0.0, length(position), clear_air);
#endif
}
