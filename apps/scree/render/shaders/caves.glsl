// Where the caves are, and the light in them: see cave_volume.h.

uniform bool has_caves;
uniform sampler2D cave_index_map;
uniform sampler3D cave_map;
uniform mat4 to_caves; // To blocks, counted from `first_cave`.
uniform ivec3 first_cave;
uniform vec3 cave_extent;
uniform mat4 to_lamp[4];
uniform int lamp_count;

// The first texel of the slot that holds a position, and the position from 0 to 1 within its block.
bool find_cave(vec3 position, out vec3 corner, out vec3 within) {
    vec3 at = (to_caves * vec4(position, 1)).xyz;
    corner = vec3(0);
    within = fract(at);
    if (!has_caves || any(lessThan(at, vec3(0))) || any(greaterThanEqual(at, cave_extent)))
        return false;
    uvec3 key = uvec3(ivec3(at) + first_cave) & 0xffffu;
    uint start = (key.x * 0x9e3779b1u + key.y * 0x85ebca77u + key.z * 0xc2b2ae3du) >> 19u;
    for (uint i = start; i < start + 64u; ++i) {
        vec4 entry = texelFetch(cave_index_map, ivec2(i & 127u, (i >> 7u) & 63u), 0);
        int slot = int(entry.w);
        corner = vec3(slot & 7, (slot >> 3) & 7, slot >> 6) * vec3(17, 17, 22);
        if (slot < 0 || entry.xyz == vec3(key))
            return slot >= 0;
    }
    return false;
}

float cave_texel(vec3 at) { return textureLod(cave_map, (at + 0.5) / vec3(textureSize(cave_map, 0)), 0.0).r; }

// m to the nearest wall, if that is near. Negative in a cave.
float cave_distance(vec3 position) {
    vec3 corner, within;
    return find_cave(position, corner, within) ? cave_texel(corner + within * 16.0) : 1e3;
}

// The share of the sky's light that reaches something which is known to be underground.
float daylight_in_cave(vec3 position) {
    vec3 corner, within;
    return find_cave(position, corner, within) ? cave_texel(corner + vec3(0, 0, 17) + within * 4.0) : 0.0;
}

// The same for anything.
float daylight_at(vec3 position) { return cave_distance(position) < 0.15 ? daylight_in_cave(position) : 1.0; }

// What lights a cave besides: vehicles' headlights and their glow from the walls, and a little from the eye.
vec3 lamplight(vec3 position, vec3 normal, float daylight) {
    if (daylight == 1.0)
        return vec3(0);
    float range = length(position);
    vec3 light = vec3(0.2, 0.2, 0.23) * (0.3 + saturate(-dot(normal, position) / range) / (1.0 + square(range / 12.0)));
    for (int i = 0; i < lamp_count; ++i) {
        vec3 at = (to_lamp[i] * vec4(position, 1)).xyz;
        vec3 facing = mat3(to_lamp[i]) * normal;
        vec3 ray = normalize(at);
        float beam = square(smoothstep(0.3, 1.0, ray.z)) * saturate(0.12 - dot(facing, ray));
        vec3 to_glow = vec3(0, 1.5, 1) - at;
        float glow = 0.55 + 0.45 * dot(facing, normalize(to_glow));
        light += vec3(1, 0.88, 0.68) * (beam * 9.0 / (1.0 + dot(at, at) / 45.0) + glow * 0.9 / (1.0 + dot(to_glow, to_glow) / 30.0));
    }
    return light * square(1.0 - daylight);
}
