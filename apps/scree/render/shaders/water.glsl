// The sea, or a lake. It has no triangles: whatever lies below its level is shaded as seen through it.

uniform float water_height;

#ifdef FRAGMENT
vec4 wave_noise(vec2 point, float size, float footprint) {
    float level = log2(footprint / size * float(textureSize(noise_map, 0).x));
    return textureLod(noise_map, point / size, max(level, 0.0)) - 0.5;
}

// A lit colour as it reaches the eye, through any water and the haze.
vec3 seen(vec3 color, vec3 position) {
    float depth = water_height - position.y;
    if (depth <= 0.0)
        return hazed(color, position);

    vec3 deep = vec3(0.006, 0.032, 0.042) * (sun_color() * max(to_sun.y, 0.0) + ambient_light(vec3(0, 1, 0)));
    vec3 murk = vec3(1.5, 0.62, 0.55); // 1/m
    if (water_height >= 0.0)
        return mix(deep, color, exp(-murk * 0.3 * length(position)));

    vec3 surface = position * (water_height / position.y);
    vec3 ray = normalize(position);
    float footprint = length(surface) * pixel_angle / sqrt(max(-ray.y, 0.01));
    vec2 point = surface.xz + noise_origin;
    // Gusts bend the waves and ruffle them unevenly, so that they are not seen to repeat.
    vec4 gusts = wave_noise(point, 512.0, footprint);
    point += gusts.r * vec2(45, 25);
    vec4 swell = wave_noise(point * vec2(1, 3) + seconds * vec2(0.2, -1.1), 64.0, 2.0 * footprint);
    vec4 ripples = wave_noise(aslant * point + seconds * vec2(0.9, 0.5), 32.0, 5.0 * footprint);
    vec2 slope = (swell.gb * vec2(0.2, 0.4) + ripples.gb * 0.25) * saturate(0.7 + gusts.r * 2.5);
    slope /= 1.0 + 5.0 * footprint;
    vec3 normal = normalize(vec3(-slope.x, 1, -slope.y));
    vec3 mirrored = reflect(ray, normal);
    mirrored.y = abs(mirrored.y) + 0.05;

    color = mix(deep, color, exp(-murk * (0.25 * smoothstep(0.0, 0.03, depth) + depth * 2.2)));
    float edge = smoothstep(0.0, 0.008, depth);
    color = mix(color, cloudy_sky(normalize(mirrored), 2.0), (0.03 + 0.6 * fresnel(dot(-ray, normal))) * edge);
    color += sun_color() * pow(saturate(dot(normal, normalize(to_sun - ray))), 900.0) * 1.5 * edge;
    float wash = depth * 45.0 + swell.r * 2.5 + 0.2 * sin(seconds * 0.9);
    float foam = smoothstep(0.5, 0.9, 0.8 - abs(wash - 0.7) + ripples.a * 2.2) * edge;
    color = mix(color, (sun_color() * max(to_sun.y, 0.0) + ambient_light(normal)) * 0.5, foam * 0.4);
    return hazed(color, surface);
}
#endif
