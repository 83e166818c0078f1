// Ambient occlusion from the depth buffer, after McGuire and others' Alchemy. It is measured with taps that
// turn from pixel to pixel in a tile of 4 x 4, then averaged over that tile and multiplied into the picture.

#ifdef VERTEX
void main() { gl_Position = vec4(vec2(gl_VertexID % 2, gl_VertexID / 2) * 4.0 - 1.0, 0, 1); }
#endif

#ifdef FRAGMENT
uniform sampler2D depth_map;
uniform sampler2D openness_map; // The share of light that is left, and the range.
uniform bool measuring;
out vec4 pixel;

vec3 position_at(ivec2 at) {
    float depth = texelFetch(depth_map, clamp(at, ivec2(0), ivec2(pixels) - 1), 0).r / near_depths;
    return mat3(to_ray) * vec3((vec2(at) + 0.5) / pixels * 2.0 - 1.0, 1) * near_plane / max(1.0 - depth, 1e-7);
}

// Of the steps to the two neighbours, the shorter is the likelier to stay on the same surface.
vec3 tangent(ivec2 at, vec3 position, ivec2 along) {
    vec3 ahead = position_at(at + along) - position;
    vec3 behind = position - position_at(at - along);
    return dot(ahead, ahead) < dot(behind, behind) ? ahead : behind;
}

vec2 measure(ivec2 at) {
    const int taps = 10;
    vec3 position = position_at(at);
    float range = length(position);
    vec3 normal = normalize(cross(tangent(at, position, ivec2(1, 0)), tangent(at, position, ivec2(0, 1))));
    float reach = min(1.1 + 0.012 * range, 0.25 * range); // m
    float turn = float((at.x % 4 * 4 + at.y % 4) * 7 % 16) / 16.0;
    float hidden = 0.0;
    for (int tap = 0; tap < taps; ++tap) {
        float angle = float(tap) * 2.4 + turn * 2.0 * pi;
        float out_to = (float(tap) + fract(turn * 5.0) + 0.3) / float(taps) * reach / (range * pixel_angle);
        vec3 to_tap = position_at(at + ivec2(round(vec2(cos(angle), sin(angle)) * (out_to + 1.0)))) - position;
        float away = length(to_tap) + 1e-4;
        hidden += saturate(dot(to_tap, normal) / away - 0.12) * (1.0 - smoothstep(reach, 2.2 * reach, away));
    }
    float nearby = 1.0 - smoothstep(150.0, 400.0, range);
    return vec2(1.0 - min(hidden / float(taps) * 1.35, 0.6) * nearby, range);
}

float averaged(ivec2 at) {
    float range = texelFetch(openness_map, at, 0).g;
    vec2 sum = vec2(0);
    for (int i = 0; i < 16; ++i) {
        ivec2 other = clamp(at + ivec2(i % 4, i / 4) - 2, ivec2(0), ivec2(pixels) - 1);
        vec2 measured = texelFetch(openness_map, other, 0).rg;
        sum += vec2(measured.r, 1) * saturate(1.5 - abs(measured.g - range) / (range * 0.03));
    }
    return sum.x / sum.y;
}

void main() {
    ivec2 at = ivec2(gl_FragCoord.xy);
    if (measuring)
        pixel = vec4(measure(at), 0, 1);
    else
        pixel = vec4(vec3(averaged(at)), 1);
}
#endif
