// What the materials of solids look like. Everything is a function of the position in the solid's own frame,
// so it runs on through the inside and stays put on a piece that flies.

#ifdef FRAGMENT
const int brick = 0, concrete = 1, stone = 2, plaster = 3, wood = 4, tiles = 5, metal = 6, paving = 7, rock = 8,
          lava = 9;

uniform sampler2D albedo_map;
uniform int pattern;
uniform bool textured;
uniform vec3 outer_color;
uniform vec3 inner_color;
uniform bool has_inner_color;
uniform float wetness;

struct Spot {
    vec3 at;
    vec3 normal;
    vec3 blur; // m that a pixel covers along each axis.
    bool broken;
};

struct Look {
    vec3 albedo;
    vec3 tilt; // Added to the normal.
    float roughness;
    float metallic;
    float open; // 0 at the bottom of a crack.
};

// Noise about 0, mostly within 0.3 of it, in w, and its slopes in xyz. It repeats after `size` metres.
vec4 grain(Spot spot, vec3 size) {
    float texels = length(spot.blur / size) * float(textureSize(grain_map, 0).x);
    return textureLod(grain_map, spot.at / size, log2(max(texels * 0.7, 1.0))) - 0.5;
}

Spot bent(Spot spot, vec3 by) { return Spot(spot.at + by, spot.normal, spot.blur, spot.broken); }

// Turns a face toward +z, with y up it.
mat3 face_axes(vec3 normal, float level) {
    vec3 facing = abs(normal);
    if (facing.y > level)
        return mat3(1, 0, 0, 0, 0, 1, 0, 1, 0);
    return facing.x > 1.03 * facing.z ? mat3(0, 0, 1, 0, 1, 0, 1, 0, 0) : mat3(1);
}

struct Block {
    vec4 dice;   // About 0, and its own. They fade once it is smaller than a pixel.
    vec3 within; // -0.5 to 0.5
    float joint; // The share of the pixel that lies between blocks.
    vec3 bevel;
};

// Blocks of `size.x` by `size.y` in courses, each shifted by `stagger` blocks. They are as deep as they are
// long, so that a wall shows the same bond whichever way it runs.
Block blocks(Spot spot, mat3 axes, vec2 size, float gap, float stagger) {
    // Joints that lie along the surface are left out, or one might cover it.
    vec3 counted = spot.broken ? step(abs(spot.normal * axes), vec3(0.93)) : vec3(1, 1, 0);
    vec3 at = spot.at * axes / size.xyx;
    at.xz += floor(at.y) * counted.y * stagger;
    ivec3 cell = ivec3(floor(at) * counted);
    vec3 blur = max(spot.blur * axes, 1e-4);
    vec3 far = smoothstep(0.25, 0.7, blur / size.xyx);

    Block block;
    block.within = fract(at) - 0.5;
    vec3 edge = (0.5 - abs(block.within)) * size.xyx;
    vec3 joints = clamp((gap / 2.0 - edge) / blur + 0.5, 0.0, 1.0) - clamp(0.5 - (gap / 2.0 + edge) / blur, 0.0, 1.0);
    vec3 faces = 1.0 - mix(joints, gap / size.xyx, far) * counted;
    block.joint = 1.0 - faces.x * faces.y * faces.z;
    block.dice = (random(cell.xy, cell.z) - 0.5) * (1.0 - smoothstep(0.6, 2.0, blur.y / size.y));
    vec3 rim = 1.0 - smoothstep(vec3(gap / 2.0), gap * 1.2 + blur, edge);
    block.bevel = axes * (sign(block.within) * rim * counted * (1.0 - far) * gap / (gap + 0.5 * blur));
    return block;
}

void lay(inout Look look, Block block, float variety, vec3 mortar) {
    vec3 tone = (1.0 + block.dice.x * variety) * (1.0 + block.dice.y * variety * vec3(0.1, 0.3, 0.4));
    look.albedo = mix(look.albedo * tone, mortar, block.joint);
    look.tilt += block.bevel * 0.55 + block.dice.yzw * 0.12 * variety;
    look.open *= 1.0 - 0.3 * block.joint;
}

void lay_bricks(inout Look look, Spot spot, mat3 axes, vec4 fine) {
    Block block = blocks(bent(spot, fine.xyz * (spot.broken ? 0.035 : 0.005)), axes, vec2(0.3, 0.1), 0.014, 0.5);
    block.joint *= spot.broken ? saturate(0.7 + fine.w * 2.5) : 1.0;
    look.albedo *= 1.0 - 0.4 * smoothstep(0.36, 0.44, block.dice.z); // Some were fired too hard.
    lay(look, block, spot.broken ? 0.4 : 0.6, vec3(0.25, 0.225, 0.19) * (1.0 + fine.w));
}

void lay_roof(inout Look look, Spot spot) {
    // Courses are level, and spaced along the slope.
    float slope = length(spot.normal.xz);
    mat3 axes = face_axes(spot.normal, 0.99);
    float rise = slope > 0.14 ? slope : 1.0;
    spot.at.y /= rise;
    spot.blur.y /= rise;
    Block tile = blocks(spot, axes, vec2(0.26, 0.32), 0.016, 0.5);
    float near = 1.0 - smoothstep(0.08, 0.25, (spot.blur * axes).y);
    lay(look, tile, 0.5, look.albedo * 0.3);
    look.albedo *= 1.0 - 0.6 * mix(0.25, smoothstep(0.05, 0.45, tile.within.y), near);
    look.tilt += axes * vec3(tile.within.x * 0.8, 0, 0) * near;
    look.roughness = 0.62;
}

void lay_planks(inout Look look, Spot spot, mat3 axes) {
    Block plank = blocks(spot, axes, vec2(2.6, 0.2), spot.broken ? 0.0 : 0.009, 0.37);
    vec4 fibres = grain(bent(spot, plank.dice.xyz * 3.0), axes * vec3(7, 0.3, 0.3));
    look.albedo *= 1.0 + fibres.w * (spot.broken ? 1.7 : 1.2);
    look.tilt += fibres.xyz * (axes * vec3(0, 1, 1)) * (spot.broken ? 1.8 : 0.3);
    lay(look, plank, 0.4, look.albedo * 0.2);
    look.roughness = 0.68;
}

// A mark near each corner of a panel, `inset` m from its edges.
float studs(Block panel, Spot spot, vec2 size, float inset, float radius) {
    float blur = length(spot.blur) * 0.5;
    float away = length((0.5 - abs(panel.within.xy)) * size - inset);
    return (1.0 - smoothstep(radius - blur, radius + blur, away)) * radius / (radius + blur);
}

void lay_panels(inout Look look, Spot spot, mat3 axes, vec4 broad, vec4 middle) {
    const vec2 size = vec2(1.5, 1);
    Block panel = blocks(spot, axes, size, 0.016, 0.0);
    float rust = smoothstep(0.16, 0.34, broad.w * 0.8 + middle.w * 0.6 + length(panel.bevel) * 0.15);
    look.tilt *= 0.3;
    lay(look, panel, 0.22, look.albedo * 0.25);
    look.albedo *= 1.0 - 0.55 * studs(panel, spot, size, 0.08, 0.02);
    look.albedo = mix(look.albedo, vec3(0.13, 0.055, 0.025), rust * 0.6);
    look.metallic = 0.35 * (1.0 - rust);
    look.roughness = mix(0.46 + middle.w * 0.3, 0.85, rust);
}

void cast_concrete(inout Look look, Spot spot, mat3 axes, vec4 fine) {
    const vec2 size = vec2(2.4, 1.2);
    Block form = blocks(spot, axes, size, 0.012, 0.0);
    lay(look, form, 0.16, look.albedo * 0.55);
    look.albedo *= 1.0 - 0.6 * studs(form, spot, size, 0.3, 0.025) - 0.25 * smoothstep(0.25, 0.35, fine.w);
}

void lay_strata(inout Look look, Spot spot, vec4 middle) {
    vec4 crags = grain(spot, vec3(9.3, 5.1, 9.3));
    vec4 regions = grain(spot, vec3(53));
    look.albedo *= (1.0 + crags.w * 0.8 + regions.w * 0.8) * (1.0 + regions.x * vec3(0.25, 0, -0.25));
    look.tilt += crags.xyz * 0.9 + middle.xyz * 0.6 + regions.xyz * 0.3;
    look.open *= saturate(1.0 + crags.w);
}

// A break is made of facets and pits, with grit in it.
void roughen(inout Look look, Spot spot, vec4 middle, vec4 fine) {
    float stony = pattern == concrete ? 1.0 : 0.35;
    vec4 pebbles = grain(spot, vec3(0.7));
    look.albedo *= 1.0 + stony * (0.6 * smoothstep(0.1, 0.15, pebbles.w) - 0.55 * smoothstep(0.1, 0.16, -pebbles.w));
    look.albedo *= 1.0 + middle.w * 0.25 + fine.w * 0.4;
    look.tilt += floor(middle.xyz * 5.0 + 0.5) * 0.3 + pebbles.xyz * 0.6;
    look.open *= saturate(1.0 + middle.w * 0.6);
    look.roughness = 0.95;
}

// Rain leaves streaks down walls, and stains on what is level.
void weather(inout Look look, Spot spot, vec4 broad) {
    float streaks = grain(spot, vec3(3.1, 41, 3.1)).w * (1.0 - abs(spot.normal.y));
    float stain = smoothstep(-0.12, 0.35, streaks * 0.8 + broad.w * 0.8);
    look.albedo = mix(look.albedo, luminance(look.albedo) * vec3(0.5, 0.48, 0.42), stain * 0.5);
}

// `image` is the material's image at this spot, in sRGB, or white.
Look look_of(Spot spot, vec3 image) {
    vec4 broad = grain(spot, vec3(17));
    vec4 middle = grain(spot, vec3(2.9));
    // It is bent by the larger scales, so that it is not seen to repeat.
    vec4 fine = grain(bent(spot, broad.xyz * 0.5 + middle.w * 0.1), vec3(0.61));
    vec3 color = spot.broken && has_inner_color ? from_srgb(inner_color) : from_srgb(outer_color) * from_srgb(image);
    color = dimmed(color) * mix(1.0, 0.55, wetness);
    float mottle = pattern > rock ? 0.4 : 1.0;
    Look look = Look(color * (1.0 + (broad.w * 0.3 + middle.w * 0.3 + fine.w * 0.3) * mottle),
                     (fine.xyz * 0.3 + middle.xyz * 0.12) * mottle, 0.88, 0.0, 1.0);

    mat3 axes = spot.broken && pattern != wood ? mat3(1) : face_axes(spot.normal, 0.8);
    if (pattern == brick) {
        lay_bricks(look, spot, axes, fine);
    } else if (pattern == stone) {
        look.tilt += middle.xyz * 0.5;
        look.albedo *= 1.0 + middle.w * 0.4;
        lay(look, blocks(spot, axes, vec2(0.9, 0.45), 0.026, 0.43), 0.45, color * 0.45);
    } else if (pattern == wood) {
        lay_planks(look, spot, axes);
    } else if (pattern == rock) {
        lay_strata(look, spot, middle);
    } else if (pattern == lava) {
        look.albedo *= max(1.0 + broad.w * 0.8 + middle.w * 1.2, 0.2);
    } else if (spot.broken) {
        look.metallic = pattern == metal ? 0.5 : 0.0;
    } else if (pattern == concrete) {
        cast_concrete(look, spot, axes, fine);
    } else if (pattern == tiles) {
        lay_roof(look, spot);
    } else if (pattern == metal) {
        lay_panels(look, spot, axes, broad, middle);
    } else if (pattern == paving) {
        lay(look, blocks(spot, axes, vec2(0.75), 0.018, 0.0), 0.35, color * 0.35);
        look.roughness = 0.55 + middle.w * 0.5;
    }

    if (spot.broken && pattern != wood)
        roughen(look, spot, middle, fine);
    else if (!spot.broken && pattern < rock)
        weather(look, spot, broad);
    look.roughness = mix(look.roughness, 0.2, wetness);
    look.tilt *= 1.0 - wetness;
    return look;
}
#endif
