// What lies on a planet's land: the soil of its zone, and what the climate lets grow there. It stands in for
// the textures that land.glsl reads on a flat map.

uniform mat4 zones[64]; // Minima, maxima, and paint. The limits are on height, slope, temperature and moisture.
uniform int zone_count;
uniform vec4 base_paint; // Colour and wetness.
uniform vec4 road_paint;
uniform float target_sun;

// A vertex of a patch, or a point between three.
struct Place {
    vec3 downhill;
    vec4 climate; // °C, moisture, road, and the share of the sun that hills let through.
    vec2 lie;     // m above the datum, and hollowness.
};

// `settle` fills these, for the one point that is being shaded.
vec4 settled_relief;  // As in the relief map.
vec4 settled_cover;   // As in the cover map.
vec4 settled_marking; // As in the overlay.
float woods;          // The share of the ground that is under trees.
float meadow;         // The share on which they could grow.
float crags;          // The share that is bare rock.
vec3 crag_color, canopy_color;
float nearness;       // 1 by the eye, and 0 from some kilometres.

vec4 zoned_paint(vec4 land, vec4 blur) {
    vec4 paint = base_paint;
    for (int i = 0; i < zone_count; ++i) {
        vec4 inside = clamp(min(land - zones[i][0], zones[i][1] - land) / blur + 0.5, 0.0, 1.0);
        paint = mix(paint, zones[i][2], inside.x * inside.y * inside.z * inside.w);
    }
    return paint;
}

// Grass is olive in the cold, deep green in the wet, and yellow and then gone where it is dry.
vec4 weathered(vec4 paint, float warmth, float moisture) {
    float green = smoothstep(0.95, 1.15, paint.g / max(paint.r, 0.01)) * smoothstep(1.1, 1.4, paint.g / max(paint.b, 0.01));
    vec3 grass = paint.rgb * mix(vec3(1.36, 1.14, 1.2), vec3(0.97, 0.97, 0.97), smoothstep(0.2, 0.7, moisture));
    grass = mix(grass, vec3(0.43, 0.43, 0.29), 0.8 * (1.0 - smoothstep(-3.0, 5.0, warmth)));
    vec4 grown = mix(vec4(0.66, 0.55, 0.38, 0.03), vec4(grass, paint.a), smoothstep(0.0, 0.3, moisture));
    return mix(paint, grown, green);
}

void settle(Place place, vec3 position, float footprint) {
    zenith = up_at(position);
    nearness = 1.0 - smoothstep(300.0, 3000.0, length(position));
    vec3 point = mat3(to_planet) * position + grain_origin;
    vec4 region = planet_grain(mat3(to_planet) * zenith * planet_radius, 7e5, footprint);
    vec4 broad = planet_grain(point + region.xyz * 9e3, 32768.0, footprint);
    vec4 middle = planet_grain(point + broad.xyz * 500.0, 4096.0, footprint);
    vec4 fine = planet_grain(point + middle.xyz * 40.0, 256.0, footprint);
    // Near by, the soil that is drawn must be the one that wheels meet.
    float afar = smoothstep(0.05, 3.0, footprint);
    float orbital = smoothstep(100.0, 900.0, footprint);
    float road = place.climate.z;

    vec3 downhill = levelled(place.downhill);
    float steepness = length(downhill.xz);
    float hollow = place.lie.y;
    float ragged = (middle.a * 0.8 + fine.a * 0.7) * afar;
    float warmth = place.climate.x + (ragged * 3.0 + broad.a * 2.0 - hollow * 12.0) * afar;
    // The peaks that the triangles are too coarse to show would be on the ridges.
    warmth -= orbital * (saturate(-hollow) * 60.0 + min(steepness, 0.25) * 22.0) * saturate(1.0 + broad.a * 5.0);
    float moisture = place.climate.y + (ragged * 0.1 + broad.a * 0.15 + region.a * 0.2 + hollow * 0.5) * afar;
    vec4 blur = vec4(0.3, 0.03, 0.05, 0.004) + vec4(2, 0.12, 0.7, 0.1) * afar;
    vec4 paint = zoned_paint(vec4(place.lie.x, steepness + ragged * 0.2, warmth, moisture), blur);
    float snow = smoothstep(0.75, 0.88, luminance(paint.rgb));
    crags = in_space ? 0.0 : smoothstep(0.62, 0.86, steepness + snow * 0.08 + (middle.a + fine.a) * 0.4 - hollow);
    crag_color = mix(vec3(0.1, 0.092, 0.078), vec3(0.085, 0.088, 0.09), saturate(0.5 + broad.a * 3.0)) *
                 (1.0 + middle.a * 1.2 + fine.a * 1.6);

    float green = smoothstep(1.0, 1.15, paint.g / max(paint.r, 0.01)) * step(1.2 * paint.b, paint.g);
    float wooded = min(place.climate.y - 0.55, 0.25) * 0.6 - 0.17 + mix(min(steepness, 0.3), 0.13, orbital) * 0.9 + region.a * 0.3;
    wooded += broad.a * 0.4 + middle.a * 0.9 + fine.a * 0.3 + 0.2 * smoothstep(14.0, 24.0, place.climate.x);
    wooded -= 0.5 * (1.0 - smoothstep(-1.0, 6.0, place.climate.x));
    float fringe = 0.04 + 0.05 * smoothstep(2.0, 30.0, footprint) + 0.15 * smoothstep(30.0, 3000.0, footprint);
    meadow = green * (1.0 - crags) * smoothstep(2.0, 6.0, place.lie.x) * (1.0 - smoothstep(0.0, 0.15, road));
    woods = smoothstep(-fringe, fringe, wooded) * meadow;

    canopy_color = mix(vec3(0.019, 0.034, 0.012), vec3(0.022, 0.046, 0.01), smoothstep(5.0, 22.0, warmth));
    canopy_color *= 1.0 + fine.a * 1.8 + middle.a;

    paint = weathered(paint, warmth, moisture);
    float tone = (region.a * 0.35 + broad.a * 0.25 + middle.a * 0.25) * (1.0 - snow);
    // A moon's low plains are dark.
    if (in_space)
        tone += 0.34 * smoothstep(-0.09, -0.02, place.lie.x / air_height + region.a * 0.06) - 0.42 - hollow * 0.6;
    else // From afar, pale scree would pass for snow.
        tone -= 0.25 * afar * (1.0 - snow) * (1.0 - smoothstep(0.1, 0.2, max(paint.r, paint.g) - paint.b));
    settled_cover = vec4(paint.rgb * (1.0 + tone), paint.a);

    // The farther apart the vertices are, the fewer of them lie on the road itself.
    float kerb = mix(0.985, 0.7, smoothstep(0.03, 2.0, footprint)) + fine.a * 0.02;
    settled_marking = vec4(road_paint.rgb, 1) * smoothstep(kerb - 0.02 - 0.1 * afar, kerb, road);

    // Noise gives the relief that is finer than the triangles.
    vec3 bumps = (fine.xyz * 0.5 + middle.xyz * 0.55 * smoothstep(1.0, 8.0, footprint)) * (0.06 + 0.5 * min(steepness, 0.7) + crags);
    bumps += broad.xyz * 0.25 * smoothstep(10.0, 80.0, footprint) * min(0.15 + steepness * 3.0, 1.0);
    downhill += levelled(bumps * mat3(to_planet)) * (1.0 - road) * (0.3 + 0.7 * afar);
    settled_relief = vec4(-downhill.xz, hollow, place.climate.w);
}
