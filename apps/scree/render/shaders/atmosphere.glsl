// The sun, the sky and the haze, in linear light.

uniform vec3 to_sun;
uniform float visibility;
uniform bool in_space;

#ifdef PLANET
vec3 zenith = vec3(0, 1, 0); // At the point that is being shaded.
float upward(vec3 v) { return dot(v, zenith); }

vec3 swung(vec3 v, vec3 from, vec3 to) {
    return v - (from + to) * dot(from + to, v) / (1.0001 + dot(from, to)) + 2.0 * to * dot(from, v);
}
// To axes whose Y is the zenith, and back.
vec3 levelled(vec3 v) { return swung(v, zenith, vec3(0, 1, 0)); }
vec3 tilted(vec3 v) { return swung(v, vec3(0, 1, 0), zenith); }
#else
float upward(vec3 v) { return v.y; }
vec3 tilted(vec3 v) { return v; }
#endif

float daylight() { return mix(0.04, 1.0, smoothstep(-0.12, 0.3, upward(to_sun))); }

// The lower the sun, the more blue the air takes out of it.
vec3 sun_color() {
    if (in_space)
        return vec3(4.2, 4.05, 3.8);
    float air = 1.0 / max(upward(to_sun) + 0.06, 0.02);
    return 4.3 * exp(-vec3(0.04, 0.095, 0.19) * air) * smoothstep(-0.03, 0.03, upward(to_sun));
}

vec3 haze_color(vec3 ray) {
    float toward_sun = saturate(dot(ray, to_sun) * 0.5 + 0.5);
    return vec3(0.62, 0.77, 0.98) * daylight() + sun_color() * 0.22 * square(square(toward_sun));
}

vec3 clear_sky(vec3 ray) {
#ifdef PLANET
    if (in_space)
        return vec3(0);
#endif
    float low = 1.0 - saturate(upward(ray));
    float haze = square(low * low * low) * 0.85 + low * 0.15;
    return mix(vec3(0.11, 0.28, 0.7) * daylight(), haze_color(ray), haze);
}

// `blur` is a mipmap level.
vec3 cloudy_sky(vec3 ray, float blur) {
#ifdef PLANET
    if (in_space)
        return vec3(0);
#endif
    vec2 point = ray.xz / (max(ray.y, 0.0) + 0.13) * 0.085 + vec2(0.37, 0.23) + seconds * 0.0003;
    float billows = textureLod(noise_map, point * 3.3, blur + 0.5).a - 0.5;
    float density = textureLod(noise_map, point, blur).r + 0.3 * billows;
    float sunward = textureLod(noise_map, point + to_sun.xz * 0.012 - ray.xz * 0.008, blur + 1.5).r;
    float lit = saturate(0.62 + (density - sunward) * 3.2 - (density - 0.6) * 1.7);
    vec3 cloud = vec3(0.46, 0.54, 0.68) * daylight() + sun_color() * (0.04 + 0.42 * lit * lit);
    float cover = smoothstep(0.45, 0.66, density) * smoothstep(0.0, 0.12, ray.y);
    return mix(clear_sky(ray), cloud, cover * 0.95);
}

// What a matt surface gets from the sky, and from the ground below.
vec3 ambient_light(vec3 normal) {
#ifdef PLANET
    // Without air, only the sunlit ground lights a shadow.
    if (in_space)
        return vec3(0.5, 0.5, 0.52) * (0.03 + daylight() * (0.55 - 0.25 * upward(normal)));
#endif
    // Space is not so kind, but the night side of a planet should keep its shape.
    if (in_space)
        return vec3(0.3, 0.38, 0.56) * (0.8 + 0.45 * dot(normal, normalize(vec3(to_sun.z, 0.8, -to_sun.x) - to_sun)));
    vec3 bounce = vec3(0.11, 0.09, 0.06) * (sun_color() * max(upward(to_sun), 0.0) + 0.5 * daylight());
    return mix(bounce, vec3(0.6, 0.72, 0.92) * daylight(), upward(normal) * 0.5 + 0.5);
}

#ifndef PLANET
// The foreground is kept clear, and so is a view up or down through the haze, which lies low.
vec3 hazed(vec3 color, vec3 position) {
    if (in_space)
        return color;
    float range = length(position);
    vec3 ray = position / range;
    float depth = range / visibility;
    depth *= mix(0.42, 1.0, saturate(depth)) / (1.0 + 4.0 * abs(ray.y) + abs(position.y) / 250.0);
    return mix(haze_color(ray), color, exp(-depth / (1.0 + 0.25 * depth) * vec3(2.4, 2.75, 3.1)));
}
#endif

#ifdef FRAGMENT
// A filmic curve (after Narkowicz's fit to ACES), a slight vignette, and dither against banding.
vec3 to_display(vec3 color) {
    vec2 off_center = gl_FragCoord.xy / pixels - 0.5;
    color = max(color, 0.0) * (0.62 - 0.34 * dot(off_center, off_center));
    color = color * (2.51 * color + 0.06) / (color * (2.43 * color + 0.59) + 0.14);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    return pow(color, vec3(1.0 / 2.2)) + dither / 255.0;
}
#endif
