// The ground: land, with the ruts cut into it, and water lying in them.

#if defined(VERTEX) && defined(PLANET)
out vec3 position;
out Place place;

void main() {
    position = ground_position(place);
    gl_Position = projected(position);
}
#elif defined(VERTEX)
layout(location = 0) in ivec3 first_sample; // And the level.
out vec3 position;
out float gl_ClipDistance[4];

void main() {
    int side = mesh_reach / 4 + 1;
    int level = first_sample.z;
    ivec2 index = first_sample.xy + ivec2(gl_VertexID % side, gl_VertexID / side);
    float blend = morph(index, level);
    vec3 coarse = sample_position(index & ~1, level, level + 1);
    position = blend < 1.0 ? mix(sample_position(index, level, level), coarse, blend) : coarse;
    gl_Position = projected(position);
    vec4 inside = inside_edges(position.xz);
    gl_ClipDistance[0] = inside.x;
    gl_ClipDistance[1] = inside.y;
    gl_ClipDistance[2] = inside.z;
    gl_ClipDistance[3] = inside.w;
}
#endif

#ifdef FRAGMENT
uniform bool has_treads;
in vec3 position;
#ifdef PLANET
in Place place;
#endif
out vec4 pixel;

// The share of the sun that clears the berms and the rut's own wall.
float berm_shadow(float change, vec2 slope, int level) {
    vec2 toward = normalize(to_sun.xz + 1e-6);
    float rise = to_sun.y / max(length(to_sun.xz), 0.01) - dot(slope, toward);
    float light = 1.0;
    float blur = soil_cell * exp2(level);
    float range = blur;
    for (int tap = 0; tap < 6; ++tap, range *= 1.65) {
        float above = read_ruts(rut_shape_map, position.xz + toward * range, level).r - change;
        light = min(light, smoothstep(-0.14 - blur, 0.1 + blur, max(rise, 0.1) - above / range));
    }
    return light;
}

// The same for the rims of craters, and for heaps.
float rim_shadow(float change, vec2 slope, int level) {
    vec2 toward = normalize(to_sun.xz + 1e-6);
    float rise = max(to_sun.y / max(length(to_sun.xz), 0.01) - dot(slope, toward), 0.1);
    float light = 1.0;
    float range = max(1.0, 4.0 * soil_cell * exp2(level));
    for (int tap = 0; tap < 7; ++tap, range *= 1.7) {
        vec2 there = position.xz + toward * range;
        float above = read_ruts(rut_shape_map, there, int(ceil(rut_level(there, range / 8.0)))).r - change;
        light = min(light, smoothstep(-0.1, 0.06, rise - above / range));
    }
    return light;
}

// Chevrons across the floor of a rut: their height from -1 to 1, and their slope. The ground does not record
// which way a wheel went, but a rut's walls do. It blends the nearest two of eight fixed sets of stripes.
vec3 tread_marks(vec2 point, int level) {
    vec3 tensor = read_ruts(rut_grain_map, position.xz, level + 1).xyz;
    vec2 doubled = vec2(tensor.x - tensor.y, 2.0 * tensor.z - tensor.x - tensor.y);
    float clarity = smoothstep(0.35, 0.7, length(doubled) / (tensor.x + tensor.y + 0.02));
    // A rut's floor is flatter than what lies round it, as a crater's side is not.
    vec2 here = read_ruts(rut_grain_map, position.xz, int(ceil(rut_level(position.xz, 0.0)))).xy;
    clarity *= smoothstep(0.0, 0.08, tensor.x + tensor.y - here.x - here.y);
    float turn = atan(doubled.y, doubled.x + 1e-6) / (2.0 * pi) * 8.0 + 8.0;
    vec2 toward_wall = read_ruts(rut_shape_map, position.xz, level).gb;
    vec3 marks = vec3(0);
    for (int i = 0; i < 2; ++i) {
        float angle = mod(floor(turn) + float(i), 8.0) * pi / 8.0;
        vec2 across = vec2(cos(angle), sin(angle));
        vec2 along = vec2(-across.y, across.x);
        float phase = dot(point, along) * 44.0 + abs(dot(toward_wall, across)) * 9.0;
        float weight = smoothstep(0.35, 0.65, i == 0 ? 1.0 - fract(turn) : fract(turn));
        marks += weight * vec3(sin(phase), along * cos(phase));
    }
    return marks * clarity;
}

// All that is known of the ground in this pixel.
struct Spot {
    vec2 point;      // For noise.
    float footprint; // m across the pixel.
    Land land;
    vec4 clods, crumbs;

    float level;     // Of the ruts' textures.
    float distant;   // 1 where a rut is narrower than their texels.
    float scale;     // Of a rut, against a truck's.
    vec4 shape;
    vec4 paint;
    float churned;
    float earthwork; // 1 in a crater or on a heap that is much wider than a rut.
    float spoil;     // The mean m of heaped soil for a few metres round.
    float depth;     // Of a rut, below any such crater.
    float rut, berm; // How much it is each, from 0 to 1.
    float bare;      // The share that shows `paint`.
    float plants;
};

Spot survey() {
    Spot spot;
    spot.point = position.xz + noise_origin;
    float across = length(dFdx(position.xz)), along = length(dFdy(position.xz));
    spot.footprint = mix(min(across, along), max(across, along), 0.3) * 1.15;
#ifdef PLANET
    settle(place, position, spot.footprint);
    rut_height = position.y;
    sag = place.lie.x - level_of(position);
    unclouded = cloud_shadow(position, spot.footprint);
    settled_relief.w *= unclouded;
#endif
    spot.land = land_at(position.xz);
    spot.clods = clod_noise(spot.point + spot.land.bumps.ra * vec2(0.7, 0.2), 4.0);
    spot.crumbs = vec4(0);
    vec2 ragged = position.xz;
#if FINE_DETAIL
    spot.crumbs = clod_noise(aslant * spot.point, 4.0);
    ragged += (spot.clods.gb * 0.7 + spot.land.bumps.gb) * soil_cell;
#endif

    spot.level = rut_level(position.xz, spot.footprint);
    spot.scale = min(soil_cell * 100.0, 1.0); // Millimetre cells are for small wheels.
    spot.distant = smoothstep(1.0, 3.5, spot.level + log2(soil_cell * 20.0 / spot.scale));
    spot.shape = blend_ruts(rut_shape_map, ragged, spot.level);
    spot.shape.gb = off_chart(spot.shape.gb);
    spot.churned = blend_ruts(rut_grain_map, ragged, spot.level).a;
    spot.paint = blend_ruts(rut_paint_map, ragged, spot.level) / max(spot.churned, 0.01);

    vec3 broad = blend_ruts(rut_shape_map, position.xz, max(spot.level, float(broad_level()))).rgb;
    spot.earthwork = max(smoothstep(0.2, 0.5, abs(broad.r)), smoothstep(0.1, 0.22, length(broad.gb)));
    // From afar a rut fills only part of a texel, and its depth is shared over the rest.
    spot.depth = max(spot.shape.a - max(-broad.r, 0.0) * spot.earthwork, 0.0);
    spot.depth /= max(spot.churned, 0.25) * spot.scale;
    spot.rut = smoothstep(0.003, 0.022 + 0.05 * spot.distant, spot.depth) * (1.0 - 0.8 * spot.earthwork);
    spot.berm = smoothstep(0.0, 0.035, (spot.shape.r + spot.shape.a) / spot.scale) * (1.0 - spot.rut);
    float scatter = (spot.clods.r + spot.crumbs.a) * 1.2 * (1.0 - spot.rut);
    spot.bare = smoothstep(0.08, 0.75, spot.churned * (1.0 + scatter));

    // Toward its edge a rim thins out into splashes.
    int district_level = max(broad_level() + 2, int(spot.level) + 1);
    vec4 district = read_ruts(rut_shape_map, position.xz, min(district_level, rut_levels - 1));
    spot.spoil = district.r + district.a;
    float gaps = min(spot.spoil, 0.4) * (1.1 + spot.land.bumps.r * 7.0 + spot.land.bumps.a * 5.0);
    float splashed = smoothstep(0.0, spot.spoil * 0.5 + 0.01, spot.shape.r - gaps);
    float outskirts = smoothstep(0.03, 0.08, spot.spoil);
    outskirts *= 1.0 - smoothstep(0.0, 0.03, district.a - spot.spoil * 0.3);
    spot.bare *= mix(1.0, splashed, outskirts * (1.0 - spot.rut));
    float fringe = (spot.clods.a + spot.crumbs.a) * 0.7 * (1.0 - abs(spot.land.plants * 2.0 - 1.0));
    spot.plants = smoothstep(0.15, 0.85, spot.land.plants + fringe) * (1.0 - spot.bare);
    return spot;
}

// The height of relief too fine for the ground's samples, about -0.5 to 0.5, and the whole surface's slope.
vec3 fine_relief(Spot spot) {
    Land land = spot.land;
    // Tyres smear the floor of a rut smooth, and throw up crumbs beside it.
    float crumbly = smoothstep(-0.25, 0.3, land.bumps.a + land.bumps.r * 0.5 - land.pooling * 0.25);
    float lumpy = mix(0.3, 1.0, land.earthy) * (mix(0.3 + 0.5 * crumbly, 0.36, spot.rut) + spot.berm * 0.7);
    lumpy *= 1.0 - 0.8 * land.marking.a * (1.0 - spot.bare);
    float lumps = (spot.clods.r + spot.crumbs.r * 0.6) * lumpy;
    vec2 slope = land.slope + spot.shape.gb * (1.0 + 0.12 * min(spot.level, 4.0));
    slope += land.bumps.gb * aslant * 0.06 + (spot.clods.gb * 1.2 + spot.crumbs.gb * aslant * 0.36) * lumpy;
    slope += land.bumps.gb * aslant * 0.3 * spot.earthwork;

    // The wind leaves ripples on sand and snow.
    float ripple = cos(dot(spot.point, vec2(7, 3)) * pi + land.bumps.r * 42.0 + spot.clods.r * 2.5);
    slope += vec2(0.1, 0.04) * ripple * (1.0 - land.earthy) * (1.0 - max(spot.bare, land.marking.a)) *
             (0.3 + crumbly) *
             (1.0 - smoothstep(0.04, 0.14, spot.footprint));

#if FINE_DETAIL
    if (has_treads && spot.churned > 0.0 && spot.level < 3.0) {
        vec3 tread = tread_marks(spot.point, int(max(log2(0.2 / soil_cell) + 0.5, spot.level)));
        tread *= spot.rut * (1.0 - smoothstep(0.25, 0.7, length(spot.shape.gb)));
        tread *= (1.0 - smoothstep(0.02, 0.05, spot.footprint)) * smoothstep(-0.35, 0.0, land.bumps.a);
        slope += tread.yz * 0.55;
        lumps += tread.x * 0.16;
    }
#endif
    return vec3(lumps, slope);
}

Surface ground_surface(Spot spot, float lumps, vec2 slope) {
    Land land = spot.land;
    float wetness = mix(land.wetness, spot.paint.a * (0.66 + spot.rut * 0.34 - spot.berm * 0.12), spot.bare);
    vec3 dug = from_srgb(spot.paint.rgb) * (1.0 + land.bumps.a * 0.5 * land.earthy);
    dug = mix(dug, vec3(luminance(dug)), 0.2 * spot.earthwork) * (1.0 + land.bumps.r * 1.6 * spot.earthwork);
    vec3 soil = soaked_color(mix(land.soil, dug, spot.bare), wetness);
    soil *= 1.0 + lumps * 0.9 + (spot.crumbs.a * 0.6 + spot.clods.a * 0.3) * land.earthy;
    soil *= 1.0 - spot.rut * 0.32 - spot.bare * spot.distant * 0.3 * (1.0 - spot.earthwork) +
            spot.berm * 0.15;
    vec3 leaf = land.leaf * (0.9 + (spot.clods.a + spot.crumbs.a) * 1.3 + spot.clods.r * 0.4);
    float slick = 0.34 + 0.2 * spot.distant * spot.rut + saturate(spot.crumbs.a) * 0.7;

    Surface surface;
    surface.albedo = mix(soil, leaf, spot.plants);
    surface.normal = tilted(normalize(vec3(-slope.x, 1, -slope.y)));
    surface.roughness = mix(mix(0.9, slick, smoothstep(0.25, 0.8, wetness)), 1.0, spot.plants);
    surface.metallic = 0.0;
    surface.sun = land.sun * cast_shadow(position, normalize(vec3(-land.slope.x, 1, -land.slope.y)));
#if FINE_DETAIL
    int level = int(max(spot.level, log2(0.04 * spot.scale / soil_cell)) + 0.5);
#ifdef PLANET
    float shown = 1.0 - smoothstep(0.05, 0.5, spot.footprint);
    if (shown > 0.0)
        surface.sun *= mix(1.0, berm_shadow(spot.shape.r + lumps * 0.03 * spot.scale, land.slope, level), shown);
#else
    surface.sun *= berm_shadow(spot.shape.r + lumps * 0.03 * spot.scale, land.slope, level);
#endif
    if (spot.earthwork > 0.0 || spot.spoil > 0.005)
        surface.sun *= rim_shadow(spot.shape.r, land.slope, level);
#endif
    surface.sky = open_sky(position) * saturate(1.0 + lumps * 1.2);
    surface.sky *= 1.0 - 0.45 * smoothstep(0.0, 0.2, spot.depth) * (1.0 - 0.8 * spot.earthwork);
    surface.sky *= 1.0 - 0.35 * smoothstep(0.0, 6.0, spot.shape.a);
    return surface;
}

// Water stands where soaked ground is lowest: in ruts, and in a few hollows of the open field.
float water_cover(Spot spot, float lumps) {
    float soaked = smoothstep(0.45, 0.85, mix(spot.land.wetness, spot.paint.a, spot.bare));
    float heap = spot.shape.r + spot.shape.a;
    float flood = min(spot.depth, 0.12) - heap * 2.0 - lumps * 0.06 + spot.land.pooling * 0.15 - 0.07;
    float level_floor = (1.0 - smoothstep(0.25, 0.6, length(spot.shape.gb))) * (1.0 - spot.earthwork);
    return smoothstep(0.0, 0.012 + 0.05 * spot.distant, flood) * soaked * level_floor * (1.0 - spot.plants);
}

// m into a cave at which the terrain ends. It overhangs the wall by a pixel or so, or the samples of one pixel
// could miss both.
float overhang() {
#ifdef PLANET
    // A patch's skirt hangs into the hill, where it would ring the wall of any tunnel that it crosses.
    if (abs(normalize(cross(dFdx(position), dFdy(position))).y) < 0.05)
        return -0.2;
#endif
    return min(0.02 + length(position) * pixel_angle, 0.2);
}

void main() {
    float margin = overhang();
    vec3 to_eye = -normalize(position);
    Spot spot = survey();
    vec3 relief = fine_relief(spot);
    Surface surface = ground_surface(spot, relief.x, relief.yz);
    // A sky as blue as it is would turn brown soil purple.
    vec3 sky = clear_sky(reflect(-to_eye, surface.normal));
    vec3 color = lit(surface, to_eye, mix(sky, sky.ggg, 0.7) * 0.8);

    float water = water_cover(spot, relief.x);
    if (water > 0.0) {
        surface.albedo *= vec3(1, 1.05, 0.85);
        surface.normal = normalize(vec3(spot.clods.g * 0.02, 1, spot.clods.b * 0.02));
        surface.roughness = 0.08;
        sky = cloudy_sky(reflect(-to_eye, surface.normal), 1.5) * square(open_sky(position));
        sky = mix(sky, sky.ggg, 0.5);
        color = mix(color, lit(surface, to_eye, sky) + sky * 0.07, water);
    }

    if (in_hole(position.xz) || cave_distance(position) < -margin)
        discard;
    pixel = vec4(to_display(seen(color, position)), 1);
}
#endif
