// The camera, and noise. In every shader a position is in metres from the eye, along the world's axes.

uniform mat4 to_clip;
uniform mat4 to_ray;
uniform vec3 to_target;
uniform vec2 pixels;
uniform float pixel_angle;
uniform float near_plane;
uniform vec2 noise_origin;
uniform float seconds;
uniform sampler2D noise_map;
uniform sampler2D clod_map;
uniform sampler3D grain_map;

const float pi = 3.14159265;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float luminance(vec3 color) { return dot(color, vec3(0.3, 0.59, 0.11)); }
vec3 from_srgb(vec3 c) { return c * (c * (c * 0.305 + 0.682) + 0.013); }

#if defined(PLANET) && !defined(DEPTH_ONLY)
// The near half of the depth buffer is the usual reciprocal, which is exact across a triangle of any size. The
// far half is logarithmic, from where that runs out of bits and every triangle is small for its distance.
vec4 projected(vec3 position) {
    vec4 clip = to_clip * vec4(position, 1);
    clip.z = clip.w * log2(max(clip.w / (100.0 + 2000.0 * near_plane), 1.0)) / 26.0 - near_plane;
    return clip;
}
const float near_depths = 0.5;
#else
vec4 projected(vec3 position) { return to_clip * vec4(position, 1); }
const float near_depths = 1.0;
#endif

// Turns, and scales by 5. Being whole numbers, it keeps the period of the noise.
const mat2 aslant = mat2(4, 3, -3, 4);

// Both give values about 0, mostly within 0.3 of it. `size` is the metres after which they repeat, and must
// be a power of two.
#ifdef FRAGMENT
vec4 land_noise(vec2 point, float size) { return texture(noise_map, point / size, float(NOISE_BIAS)) - 0.5; }
vec4 clod_noise(vec2 point, float size) { return texture(clod_map, point / size, float(NOISE_BIAS)) - 0.5; }
#else
vec4 land_noise(vec2 point, float size) { return textureLod(noise_map, point / size, 0.0) - 0.5; }
#endif

// Four values from 0 to 1, by the hash that Jarzynski and Olano call pcg4d.
vec4 random(ivec2 cell, int seed) {
    uvec4 v = uvec4(cell, seed, cell.x ^ cell.y) * 1664525u + 1013904223u;
    for (int pass = 0; pass < 2; ++pass) {
        v.x += v.y * v.w;
        v.y += v.z * v.x;
        v.z += v.x * v.y;
        v.w += v.y * v.z;
        v ^= v >> 16u;
    }
    return vec4(v >> 8u) / 16777216.0;
}
