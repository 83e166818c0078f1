// A planet's sea. Like a lake in water.glsl it has no triangles: what lies below the datum is shaded as seen
// through it.

// m by which the ground that is being shaded lies above its triangle, which is flat on a round planet.
float sag = 0.0;
float unclouded = 1.0; // The share of the sun that clouds let through to it.

#ifdef FRAGMENT
vec4 wave_noise(vec2 point, float size, float footprint) {
    float level = log2(footprint / size * float(textureSize(noise_map, 0).x));
    return textureLod(noise_map, point / size, max(level, 0.0)) - 0.5;
}

// The sea at a point of its surface, over a floor of some lit colour.
vec3 sea_color(vec3 floor_color, float depth, vec3 surface) {
    vec3 ray = normalize(surface);
    float footprint = length(surface) * pixel_angle / sqrt(max(-upward(ray), 0.01));
    vec2 point = surface.xz + noise_origin;
    vec4 gusts = wave_noise(point, 512.0, footprint);
    point += gusts.r * vec2(45, 25);
    vec4 swell = wave_noise(point * vec2(1, 3) + seconds * vec2(0.2, -1.1), 64.0, 2.0 * footprint);
    vec4 ripples = wave_noise(aslant * point + seconds * vec2(0.9, 0.5), 32.0, 5.0 * footprint);
    vec2 slope = (swell.gb * vec2(0.2, 0.4) + ripples.gb * 0.25) * saturate(0.7 + gusts.r * 2.5);
    vec3 normal = normalize(zenith - vec3(slope.x, 0, slope.y) / (1.0 + footprint));

    vec3 sun = sun_color() * unclouded;
    vec3 light = sun * max(upward(to_sun), 0.0) + ambient_light(zenith);
    vec3 water = mix(vec3(0.002, 0.011, 0.036), vec3(0.008, 0.055, 0.07), exp(-depth / 45.0)) * light;
    vec3 color = mix(water, floor_color, exp(-vec3(1.2, 0.35, 0.3) * depth));
    float edge = smoothstep(0.0, 0.02, depth);
    vec3 mirrored = normalize(reflect(ray, normal) + zenith * 0.08);
    color = mix(color, clear_sky(mirrored), (0.02 + 0.55 * fresnel(dot(-ray, normal))) * edge);

    // Waves that are too small to see spread the sun's glint.
    float sharpness = mix(900.0, 90.0, smoothstep(0.2, 20.0, footprint));
    color += sun * pow(saturate(dot(normal, normalize(to_sun - ray))), sharpness) * sharpness / 600.0 * edge;
    float wash = depth * 12.0 + swell.r * 2.5 + 0.2 * sin(seconds * 0.9);
    float foam = smoothstep(0.5, 0.9, 0.8 - abs(wash - 0.7) + ripples.a * 2.2) * edge;
    return mix(color, light * 0.5, foam * 0.4);
}

// Deep water, from within.
vec3 murk() { return vec3(0.006, 0.032, 0.042) * (sun_color() * max(upward(to_sun), 0.0) + ambient_light(zenith)); }

// A lit colour as it reaches the eye, through any water, clouds and air.
vec3 seen(vec3 color, vec3 position) {
    float depth = in_space ? 0.0 : -level_of(position) - sag;
    if (eye_level <= 0.0 && !in_space)
        return mix(murk(), color, exp(-vec3(0.12, 0.05, 0.04) * length(position)));
#ifdef WEATHER
    if (depth > 0.0) {
        float range = crossings(normalize(position), 0.0).x;
        position = range > 0.0 ? normalize(position) * range : position;
        color = sea_color(color, depth, position);
    }
#else
    color = mix(murk(), color, exp(-vec3(1.2, 0.35, 0.3) * max(depth, 0.0)));
#endif
    return hazed(color, position);
}
#endif
