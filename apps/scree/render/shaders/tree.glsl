// A spruce on a card that turns to face the eye, or for its shadow the sun.

#ifdef VERTEX
#ifdef PLANET
#define forest_range site_range
uniform mat4 clearings[4]; // Each column is a ball.
#else
layout(location = 0) in vec4 foot_and_height;
uniform vec3 forest_origin;
uniform float forest_range;
#endif
out vec4 tree;
out vec4 seed;
out vec2 exposure;

void main() {
#ifdef PLANET
    vec4 own = random(ivec2(gl_VertexID, patch_seed), 1);
    Place place;
    vec3 foot = site_position(own, place);
    settle(place, foot, 0.0);
    tree = vec4(foot, (8.0 + 10.0 * own.w) * (0.6 + 0.4 * woods));
    seed = random(ivec2(gl_VertexID, patch_seed), 0);
    exposure = vec2(0);
    if (own.z >= woods + 0.004 * meadow || length(foot) > site_range)
        return;
    for (int i = 0; i < 16; ++i)
        if (distance(foot, clearings[i / 4][i % 4].xyz) < clearings[i / 4][i % 4].w)
            return;
#else
    vec3 foot = forest_origin + foot_and_height.xyz;
    tree = vec4(foot, foot_and_height.w);
    seed = random(ivec2(foot_and_height.xz * 8.0), 0);
#endif

    // A tree gives way to the line of sight, and to ruts, craters and caves at its foot.
    vec2 line = to_target.xz;
    vec3 sight = to_target * saturate(dot(foot.xz, line) / (dot(line, line) + 0.01));
    float aside = max(length(foot.xz - sight.xz), sight.y - foot.y);
    float standing = saturate(aside * 2.0 - 26.0 - 24.0 * seed.y);
    int level = max(broad_level(), int(ceil(rut_level(foot.xz, 0.0))));
    for (int i = 0; i < 9; ++i) {
        vec2 beside = foot.xz + vec2(i % 3 - 1, i / 3 - 1) * 3.0;
        standing *= saturate(1.0 - 100.0 * read_ruts(rut_grain_map, beside, level).a);
        standing *= step(0.2, cave_distance(vec3(beside.x, foot.y, beside.y)));
    }
    tree.w *= 1.0 - smoothstep(0.8, 1.0, length(foot) / forest_range);
    exposure = vec2(land_at(foot.xz).sun, standing);
}
#endif

#ifdef GEOMETRY
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
in vec4 tree[];
in vec4 seed[];
in vec2 exposure[];
out vec3 position;
out vec2 card; // -1 to 1 across, and 0 to 1 up.
flat out vec4 own;
flat out vec3 facing;
flat out vec2 light; // The sun that hills let through, and how much of the tree is there.

void main() {
    vec3 foot = tree[0].xyz;
    float height = tree[0].w;
#ifdef DEPTH_ONLY
    vec3 toward = to_sun;
#else
    vec3 toward = normalize(-foot - vec3(0, height * 0.4, 0));
#endif
    vec3 sideways = normalize(vec3(toward.z, 0, -toward.x) + 1e-6);
    vec3 up = vec3(0, 1, 0);
#ifndef DEPTH_ONLY
    // From overhead a card would be seen edge on, so it leans toward the top of the picture.
    float lean = smoothstep(0.35, 0.95, toward.y);
    sideways = normalize(mix(sideways, normalize(to_ray[0].xyz), lean));
    up = mix(up, normalize(to_ray[1].xyz) * 0.55 + toward * 0.3, lean);
#endif
    for (int corner = 0; corner < 4 && exposure[0].y > 0.0; ++corner) {
        own = seed[0];
        facing = toward;
        light = exposure[0];
        card = vec2(corner % 2 * 2 - 1, corner / 2) * vec2(corner < 2 ? 1.15 : 0.25, 1);
        position = foot + (sideways * card.x * (0.17 + 0.09 * own.x) + up * (card.y - 0.02)) * height;
        gl_Position = projected(position);
        EmitVertex();
    }
}
#endif

#ifdef FRAGMENT
in vec3 position;
in vec2 card;
flat in vec4 own;
flat in vec3 facing;
flat in vec2 light;
out vec4 pixel;

void main() {
    // Boughs droop away from the trunk, in tiers, and twigs hang from them.
    vec2 drooped = vec2(card.x, card.y + abs(card.x) * (0.13 - 0.13 * card.y - 0.04 * abs(card.x)));
    vec4 boughs = texture(noise_map, drooped * vec2(0.23, 2.6) + own.yz) - 0.5;
    vec4 needles = texture(clod_map, drooped * vec2(0.3, 0.62) + own.zw) - 0.5;
#if FINE_DETAIL
    needles.a = needles.a * 0.8 + (texture(clod_map, drooped * vec2(1.3, 1.9)).a - 0.5) * 0.75;
#endif
    float stagger = boughs.r * 1.7 + needles.a * 1.3 + sign(card.x) * own.z;
    float tier = fract(drooped.y * (15.0 + 7.0 * own.y) + stagger);
    float sharp = 1.0 - smoothstep(0.008, 0.03, fwidth(card.y));
    float outline = pow(saturate(1.0 - card.y), 0.9) * smoothstep(0.0, 0.16, card.y + boughs.a * 0.1);
    float reach = outline * (0.78 + (0.5 - tier) * 0.4 * sharp + boughs.a * 0.8 + boughs.r * 0.4);
    reach += needles.a * 0.5 * sqrt(outline);
    float trunk = 0.045 * (1.0 - card.y);
    float coverage = saturate((max(reach, trunk) - abs(card.x)) / fwidth(card.x) + 0.5) * light.y;
#ifdef DEPTH_ONLY
    if (coverage < 0.5)
        discard;
#else
    if (coverage < (FINE_DETAIL == 1 ? 0.1 : 0.5))
        discard;
    float around = clamp(card.x / max(outline, 0.05), -1.0, 1.0);
    vec3 sideways = normalize(vec3(facing.z, 0, -facing.x) + 1e-6);
    vec3 normal = normalize(sideways * (around + boughs.g) + facing * sqrt(1.0 - around * around * 0.9) +
                            vec3(0, 0.45 + boughs.b, 0));
    vec3 albedo = mix(vec3(0.018, 0.036, 0.018), vec3(0.05, 0.062, 0.018), own.w * own.w);
    albedo *= exp2(needles.a * 3.0 + boughs.a * 3.0 + boughs.r * 1.5 + (0.5 - tier) * 1.1 * sharp);
    if (abs(card.x) > reach + 0.02 && card.y < 0.12)
        albedo = vec3(0.045, 0.032, 0.022);
    float open = mix(0.3, 1.0, smoothstep(0.0, 0.8, card.y));
    float sun = saturate(dot(normal, to_sun) * 0.8 + 0.2) * light.x * open;
    vec3 color = max(albedo, 0.0) * (sun_color() * sun + ambient_light(normal) * open);
    pixel = vec4(to_display(hazed(color, position)), coverage);
#endif
}
#endif
