// Solids, from their triangles or, with TRACED, from the rays that the CPU has cast.

#if defined(VERTEX) && defined(TRACED)
void main() { gl_Position = vec4(vec2(gl_VertexID % 2, gl_VertexID / 2) * 4.0 - 1.0, 0, 1); }
#elif !defined(TRACED)
uniform mat4 to_world;
#ifdef VERTEX
#define SHARED out
#else
#define SHARED in
#endif
centroid SHARED vec3 position;
centroid SHARED vec3 local_normal;
centroid SHARED vec4 tint;
SHARED vec3 local_position;
SHARED vec2 uv;
flat SHARED int facet; // Twice the lump, and 1 more if it is broken.
#endif

#if defined(VERTEX) && !defined(TRACED)
layout(location = 0) in vec3 vertex_position;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec2 vertex_uv;
layout(location = 3) in vec4 vertex_tint;
layout(location = 4) in int vertex_facet;

void main() {
    position = (to_world * vec4(vertex_position, 1)).xyz;
    local_position = vertex_position;
    local_normal = vertex_normal;
    uv = vertex_uv;
    tint = vertex_tint / 255.0;
    facet = vertex_facet;
    gl_Position = projected(position);
}
#elif defined(FRAGMENT) && defined(DEPTH_ONLY)
void main() {}
#elif defined(FRAGMENT)
uniform vec4 flash; // Where the brightest one is, and its radius times its strength.
out vec4 pixel;

// Light that has bounced off sunlit things. It comes from low down and mostly from opposite the sun, so that
// no two walls of a room are lit alike.
vec3 bounced_light(vec3 normal) {
    vec3 from = normalize(vec3(-to_sun.x - 0.6 * to_sun.z, -0.25, 0.6 * to_sun.x - to_sun.z));
    return in_space ? vec3(0) : sun_color() * vec3(0.2, 0.175, 0.14) * (0.55 + 0.45 * dot(normal, from));
}

vec3 shade(Look look, vec3 at, vec3 normal, vec3 tilt, float sun) {
    vec3 to_eye = -normalize(at);
    Surface surface;
    surface.albedo = look.albedo;
    surface.normal = normalize(normal + tilt - normal * dot(normal, tilt));
    surface.roughness = look.roughness;
    surface.metallic = look.metallic;
    // A bump must not catch the sun on a face that is turned away from it.
    surface.sun = sun * land_sun(at) * saturate(dot(normal, to_sun) * 12.0) * mix(look.open, 1.0, 0.5);
    float daylight = daylight_at(at);
    surface.sky = look.open * daylight * (in_space ? 1.0 : mix(0.42, 1.0, unroofed(at, normal)));
    vec3 to_flash = flash.xyz - at;
    float flashed = square(flash.w) / (dot(to_flash, to_flash) + square(flash.w) * 0.3 + 1e-3) *
                    saturate(dot(surface.normal, normalize(to_flash)) + 0.2);
    float glow = pattern == lava ? 0.9 : 0.0;
    return lit(surface, to_eye, ambient_light(reflect(-to_eye, surface.normal))) +
           look.albedo * (bounced_light(surface.normal) * surface.sky + vec3(9, 5, 2) * flashed + glow +
                          lamplight(at, surface.normal, daylight));
}

#ifdef TRACED
uniform sampler2D traced_map;
uniform int traced_material;

void main() {
    ivec2 size = textureSize(traced_map, 0) / ivec2(3, 1);
    ivec2 texel = ivec2(gl_FragCoord.xy / pixels * vec2(size)) * ivec2(3, 1);
    vec4 place = texelFetch(traced_map, texel + ivec2(1, 0), 0);
    if (int(place.w) >> 1 != traced_material)
        discard;
    vec4 hit = texelFetch(traced_map, texel, 0);
    vec4 facing = texelFetch(traced_map, texel + ivec2(2, 0), 0);
    vec3 ray = normalize(mat3(to_ray) * vec3(gl_FragCoord.xy / pixels * 2.0 - 1.0, 1));
    vec3 position = ray * hit.w;
    float blur = hit.w * pixel_angle * pixels.y / float(size.y) / sqrt(max(-dot(ray, hit.xyz), 0.05));

    // A ray brings back no UVs, so an image gives its mean colour. Nor does it say how the solid is turned, so
    // the bumps are lit as if it were not.
    Look look = look_of(Spot(place.xyz, facing.xyz, vec3(blur), (int(place.w) & 1) == 1),
                        textured ? textureLod(albedo_map, vec2(0.5), 16.0).rgb : vec3(1));
    pixel = vec4(to_display(seen(shade(look, position, hit.xyz, look.tilt, facing.w), position)), 1);
    vec4 clip = projected(position);
    gl_FragDepth = clip.z / clip.w * 0.5 + 0.5;
}
#else
const int plain_view = 0, cells_view = 1;
uniform int solid_view;
uniform int solid_index;
uniform float ground_height;
uniform sampler2D stress_map;
uniform ivec2 stress_range;
uniform vec3 heat_colors[5];

vec3 lump_color(int lump) {
    vec4 dice = random(ivec2(lump, solid_index), 7);
    vec3 hue = 0.5 + 0.5 * cos(2.0 * pi * (dice.x + vec3(0, 1, 2) / 3.0));
    return mix(vec3(1), hue, 0.6 + 0.25 * dice.y) * (0.6 + 0.35 * dice.z);
}

// `stress_colors` in debug.h agrees.
vec3 stress_color(int lump) {
    if (lump < 0 || lump >= stress_range.y)
        return vec3(0.55);
    int index = stress_range.x + lump;
    float heat = 4.0 * sqrt(saturate(texelFetch(stress_map, ivec2(index % 2048, index / 2048), 0).r));
    int below = min(int(heat), 3);
    return mix(heat_colors[below], heat_colors[below + 1], heat - float(below));
}

void main() {
    vec3 flat_normal = cross(dFdx(local_position), dFdy(local_position));
    vec3 facing = normalize(dot(local_normal, local_normal) > 1e-4 ? local_normal : flat_normal);
    Spot spot = Spot(local_position, facing, fwidth(local_position), (facet & 1) == 1);
    vec3 normal = mat3(to_world) * spot.normal;
    float sun = cast_shadow(position, normal);
    vec3 color;
    if (solid_view == plain_view) {
        // The inside has no UVs to speak of, so it takes the image's mean colour.
        vec3 image = textured ? texture(albedo_map, uv).rgb : vec3(1);
        if (textured && spot.broken)
            image = textureLod(albedo_map, vec2(0.5), 16.0).rgb;
        Look look = look_of(spot, image);
        look.albedo *= from_srgb(tint.rgb);
        look.open *= mix(0.25, 1.0, tint.a);
        // Walls are damp and splashed at the foot.
        float foot = 1.0 - smoothstep(0.0, 1.3, abs(position.y - ground_height) + grain(spot, vec3(5, 13, 5)).w);
        if (!in_space && !spot.broken)
            look.albedo *= 1.0 - vec3(0.36, 0.37, 0.43) * foot * (1.0 - abs(normal.y));
        color = shade(look, position, normal, mat3(to_world) * look.tilt, sun);
    } else {
        // The light is soft, so that a colour reads the same on every side.
        vec3 paint = from_srgb(solid_view == cells_view ? lump_color(facet >> 1) : stress_color(facet >> 1));
        color = paint * (0.62 + 0.2 * dot(normal, vec3(0.5, 0.8, 0.2)) + 0.5 * saturate(dot(normal, to_sun)) * sun);
    }
    pixel = vec4(to_display(seen(color, position)), 1);
}
#endif
#endif
