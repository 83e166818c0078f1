// The ground: land, with the ruts cut into it, and water lying in them.

#ifdef VERTEX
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
    gl_Position = to_clip * vec4(position, 1);
    vec4 inside = inside_edges(position.xz);
    gl_ClipDistance[0] = inside.x;
    gl_ClipDistance[1] = inside.y;
    gl_ClipDistance[2] = inside.z;
    gl_ClipDistance[3] = inside.w;
}
#endif

#ifdef FRAGMENT
in vec3 position;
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

// Chevrons across the floor of a rut: their height from -1 to 1, and their slope. The ground does not record
// which way a wheel went, but a rut's walls do. Stripes are laid at fixed angles, and the nearest two blended.
vec3 tread_marks(vec2 point, int level) {
    vec3 tensor = read_ruts(rut_grain_map, position.xz, level + 1).xyz;
    vec2 doubled = vec2(tensor.x - tensor.y, 2.0 * tensor.z - tensor.x - tensor.y);
    float clarity = smoothstep(0.35, 0.7, length(doubled) / (tensor.x + tensor.y + 0.02));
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

void main() {
    vec2 point = position.xz + noise_origin;
    vec3 to_eye = -normalize(position);
    float across = length(dFdx(position.xz)), along = length(dFdy(position.xz));
    float footprint = mix(min(across, along), max(across, along), 0.3) * 1.15;

    Land land = land_at(position.xz);
    vec4 clods = clod_noise(point + land.bumps.ra * vec2(0.7, 0.2), 4.0);
    vec4 crumbs = vec4(0);
    float level = rut_level(position.xz, footprint);
    vec2 ragged = position.xz;
#if FINE_DETAIL
    crumbs = clod_noise(aslant * point, 4.0);
    ragged += (clods.gb * 0.7 + land.bumps.gb) * soil_cell;
#endif
    vec4 shape = blend_ruts(rut_shape_map, ragged, level);
    vec4 paint = blend_ruts(rut_paint_map, ragged, level);
    float churned = blend_ruts(rut_grain_map, ragged, level).a;
    paint /= max(churned, 0.01);

    // From afar a rut fills only part of a texel, and its depth is shared over the rest.
    float scale = min(soil_cell * 100.0, 1.0); // Millimetre cells are for small wheels.
    float depth = shape.a / max(churned, 0.25) / scale;
    float distant = smoothstep(1.0, 3.5, level + log2(soil_cell * 20.0 / scale));
    float rut = smoothstep(0.003, 0.022 + 0.05 * distant, depth);
    float berm = smoothstep(0.0, 0.035, (shape.r + shape.a) / scale) * (1.0 - rut);
    float bare = smoothstep(0.08, 0.75, churned * (1.0 + (clods.r + crumbs.a) * 1.2 * (1.0 - rut)));

    // Tyres smear the floor of a rut smooth, and throw up crumbs beside it.
    float plants = smoothstep(0.15, 0.85, land.plants + (clods.a + crumbs.a) * 0.7 * (1.0 - abs(land.plants * 2.0 - 1.0)));
    plants *= 1.0 - bare;
    float crumbly = smoothstep(-0.25, 0.3, land.bumps.a + land.bumps.r * 0.5 - land.pooling * 0.25);
    float lumpy = mix(0.3, 1.0, land.earthy) * mix(0.3 + 0.5 * crumbly, 0.36, rut) + berm * 0.7;
    float lumps = (clods.r + crumbs.r * 0.6) * lumpy;
    vec2 slope = land.slope + shape.gb * (1.0 + 0.12 * min(level, 4.0)) + land.bumps.gb * aslant * 0.06 +
                 (clods.gb * 1.2 + crumbs.gb * aslant * 0.36) * lumpy;

    // The wind leaves ripples on sand and snow.
    float ripple = cos(dot(point, vec2(7, 3)) * pi + land.bumps.r * 42.0 + clods.r * 2.5);
    slope += vec2(0.1, 0.04) * ripple * (1.0 - land.earthy) * (1.0 - bare) * (0.3 + crumbly) *
             (1.0 - smoothstep(0.04, 0.14, footprint));

    float sun = land.sun;
#if FINE_DETAIL
    if (churned > 0.0 && level < 3.0) {
        int rut_wide = int(max(log2(0.2 / soil_cell) + 0.5, level));
        vec3 tread = tread_marks(point, rut_wide) * rut * (1.0 - smoothstep(0.25, 0.7, length(shape.gb))) *
                     (1.0 - smoothstep(0.02, 0.05, footprint)) * smoothstep(-0.35, 0.0, land.bumps.a);
        slope += tread.yz * 0.55;
        lumps += tread.x * 0.16;
    }
    sun *= berm_shadow(shape.r + lumps * 0.03 * scale, land.slope, int(max(level, log2(0.04 * scale / soil_cell)) + 0.5));
#endif

    float wetness = mix(land.wetness, paint.a * (0.66 + rut * 0.34 - berm * 0.12), bare);
    vec3 soil = mix(land.soil, from_srgb(paint.rgb) * (1.0 + land.bumps.a * 0.5 * land.earthy), bare);
    soil = soaked_color(soil, wetness) * (1.0 + lumps * 0.9 + (crumbs.a * 0.6 + clods.a * 0.3) * land.earthy) * 
           (1.0 - rut * 0.32 - bare * distant * 0.3 + berm * 0.15);
    vec3 leaf = land.leaf * (0.9 + clods.a * 1.3 + crumbs.a * 1.3 + clods.r * 0.4);

    Surface surface;
    surface.albedo = mix(soil, leaf, plants);
    surface.normal = normalize(vec3(-slope.x, 1, -slope.y));
    surface.roughness = mix(mix(0.9, 0.34 + 0.2 * distant * rut + saturate(crumbs.a) * 0.7, smoothstep(0.25, 0.8, wetness)), 1.0, plants);
    surface.metallic = 0.0;
    surface.sun = sun * cast_shadow(position, normalize(vec3(-land.slope.x, 1, -land.slope.y)));
    surface.sky = open_sky(position) * (1.0 - 0.45 * smoothstep(0.0, 0.2, depth)) * saturate(1.0 + lumps * 1.2);
    vec3 sky = clear_sky(reflect(-to_eye, surface.normal));
    vec3 color = lit(surface, to_eye, mix(sky, vec3(sky.g), 0.7) * 0.8);

    // Water stands where soaked ground is lowest: in ruts, and in a few hollows of the open field.
    float soaked = smoothstep(0.45, 0.85, mix(land.wetness, paint.a, bare)) * (1.0 - plants);
    float flood = min(depth, 0.12) - (shape.r + shape.a) * 2.0 - lumps * 0.06 + land.pooling * 0.15 - 0.07;
    float water = smoothstep(0.0, 0.012 + 0.05 * distant, flood) * soaked * (1.0 - smoothstep(0.25, 0.6, length(shape.gb)));
    if (water > 0.0) {
        surface.albedo = soil * vec3(1, 1.05, 0.85);
        surface.normal = normalize(vec3(clods.g * 0.02, 1, clods.b * 0.02));
        surface.roughness = 0.08;
        vec3 mirrored = cloudy_sky(reflect(-to_eye, surface.normal), 1.5) * square(open_sky(position));
        mirrored = mix(mirrored, vec3(mirrored.g), 0.5);
        color = mix(color, lit(surface, to_eye, mirrored) + mirrored * 0.07, water);
    }

    if (in_hole(position.xz))
        discard;
    pixel = vec4(to_display(hazed(color, position)), 1);
}
#endif
