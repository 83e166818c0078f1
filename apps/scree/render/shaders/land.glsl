// What the land looks like before anything drives on it: the map's soils, varied as weather would leave them.

uniform sampler2D relief_map;
uniform sampler2D cover_map;
uniform sampler2D hole_map;
uniform sampler2D overlay_map;
uniform mat2 to_land;
uniform vec2 land_eye;
uniform vec2 land_size;
uniform vec2 land_span;
uniform float land_cell;
uniform bool has_holes;
uniform bool has_overlay;

vec2 land_uv(vec2 position) { return (to_land * position + land_eye + 0.5) / land_size; }

// The share of the sun that the hills let through.
#ifdef PLANET
float land_sun(vec3 position) { return target_sun; }
#else
float land_sun(vec3 position) { return in_space ? 1.0 : textureLod(relief_map, land_uv(position.xz), 0.0).w; }
#endif

bool in_hole(vec2 position) {
    return has_holes && textureLod(hole_map, land_uv(position) - 0.5 / land_size, 0.0).r > 0.5;
}

float greenness(vec3 srgb) {
    vec2 excess = srgb.g / max(srgb.rb, 0.01);
    return smoothstep(0.88, 1.2, excess.x) * smoothstep(1.1, 1.4, excess.y);
}

// The exposure is set for dark earth, so sand and snow are dimmed, as the eye would adapt to them.
vec3 soaked_color(vec3 soil, float wetness) {
    float brightness = luminance(soil);
    float saturation = 0.76 + wetness * 0.12 + min(brightness, 0.2);
    float dimming = 1.0 + min(3.0 * brightness, 1.35);
    return mix(vec3(brightness), soil, saturation) * mix(1.45, 0.48, wetness) / dimming;
}

struct Land {
    vec2 slope;
    float sun;      // The share that hills and clouds let through.
    vec3 soil;      // Linear colours.
    vec3 leaf;
    float plants;   // The share of the soil that they hide.
    float weeds;    // The chance of a lone tuft.
    float wetness;
    float pooling;  // How readily water lies here, about -1 to 1.
    float earthy;   // 1 for dark soil, which forms clods; 0 for sand and snow.
    vec4 marking;   // The overlay's linear colour, and its opacity.
    vec4 bumps;     // Noise with features of a metre and less.
};

// On a planet, `settle` must have been called for the same point.
Land land_at(vec2 position) {
    vec2 point = position + noise_origin;
    vec4 broad = land_noise(aslant * point, 4096.0);
    vec4 middle = land_noise(point + broad.ra * vec2(70, 6), 128.0);
    // Each scale is bent by those above it, so that it is not seen to repeat. From afar the mottling gives
    // way to the land's own shape.
    float mottle = 1.0 / (1.0 + length(position) / 350.0);
    vec2 bend = vec2(middle.r * 5.0 + broad.a * 6.0, broad.r * 45.0);
    vec4 small = land_noise(aslant * (point + bend), 64.0) * mottle;
#ifdef PLANET
    // From afar this noise would be seen to repeat, and the planet's own takes over.
    broad *= nearness;
    middle *= nearness;
    small *= nearness;
    vec4 relief = settled_relief, cover = settled_cover;
#else
    vec4 relief = texture(relief_map, land_uv(position));
    vec2 wander = (middle.ar * 6.0 + small.ra * 4.0) * min(land_cell, 4.0);
    vec4 cover = texture(cover_map, land_uv(position + wander));
#endif

    Land land;
    land.slope = relief.xy + middle.gb * 0.1 * smoothstep(1.0, 12.0, land_cell);
    // The shadows of clouds keep clear of the foreground.
    float clouded = smoothstep(0.04, 0.16, broad.r) * smoothstep(110.0, 320.0, length(position));
#ifdef PLANET
    clouded = 0.0;
#endif
    land.sun = relief.w * (1.0 - 0.7 * clouded);
    land.bumps = small;
    float steepness = length(relief.xy);
    float hollow = clamp(relief.z * 5.0, -1.0, 1.0);
    float damp = middle.r * 1.4 * mottle + small.r * 1.1 + broad.r * 0.8 + hollow * 0.7;
    land.pooling = damp - max(hollow, 0.0) * 0.55 - smoothstep(0.05, 0.2, steepness) * 1.2;
    land.wetness = cover.a * saturate(0.62 + damp * 0.9 - steepness * 0.6);

    float green = greenness(cover.rgb);
    land.earthy = 1.0 - smoothstep(0.42, 0.58, luminance(cover.rgb));
    float drainage = min(steepness, 0.3) * 1.9 - damp * 0.25 - cover.a * 0.14;
    float weeds = smoothstep(-0.1, 0.5, broad.a * 0.9 + middle.a * 0.8 * mottle + drainage);
    float fertile = land.earthy * smoothstep(0.02, 0.08, cover.a);
    float growth = mix(weeds * fertile * 0.72, 1.0, green) - smoothstep(0.6, 1.1, steepness) * 0.8;
    land.plants = smoothstep(0.3, 0.8, growth + small.a * 0.85 * saturate(growth * 4.0));
    land.weeds = square(smoothstep(0.0, 0.5, growth + small.a * 0.5)) * max(fertile, green) * 0.5;

    land.marking = has_overlay ? texture(overlay_map, (to_land * position + land_eye) / land_span) : vec4(0);
#ifdef PLANET
    land.marking = settled_marking;
#endif
    land.marking.rgb = from_srgb(land.marking.rgb / max(land.marking.a, 0.004));
    land.plants *= 1.0 - land.marking.a;
    land.weeds *= 1.0 - land.marking.a;
    land.wetness *= 1.0 - land.marking.a;

    vec3 color = from_srgb(cover.rgb);
    float tone = (broad.r * 0.4 + middle.a * 0.4 * mottle + small.a * 0.5) * mix(0.25, 1.0, land.earthy);
    land.soil = mix(color, vec3(0.1, 0.068, 0.04), green) * (1.0 + tone);
#ifdef PLANET
    land.soil = mix(land.soil, crag_color * (1.0 + small.r), crags);
#else
    vec3 rock = vec3(0.11, 0.105, 0.098) * (1.0 + middle.r * 1.4 + small.r);
    land.soil = mix(land.soil, rock, smoothstep(0.75, 1.15, steepness + middle.a * 0.6));
#endif
    land.soil = mix(land.soil, land.marking.rgb, land.marking.a);

    vec3 lush = mix(vec3(0.06, 0.08, 0.024), color * vec3(0.66, 0.58, 0.56), green);
    vec3 straw = luminance(lush) * vec3(1.62, 1.3, 0.5);
    land.leaf = mix(lush, straw, smoothstep(-0.55, 0.8, broad.a * 0.7 - damp * 0.7)) * (1.0 + small.a * 0.7);
#ifdef PLANET
    // From afar a wood is its canopy.
    land.leaf = mix(land.leaf, canopy_color, woods * mix(0.95, 0.55, nearness));
    land.plants = max(land.plants * (1.0 - crags), woods * (1.0 - nearness));
    // Without wind there are no ripples.
    land.earthy = in_space ? 1.0 : land.earthy;
#endif
    return land;
}
