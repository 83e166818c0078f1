// Clods, dust and flashes in the air, on cards that face the eye.

#ifdef VERTEX
layout(location = 0) in vec4 ball;  // Its middle and its radius.
layout(location = 1) in vec4 paint; // Colour and wetness.
layout(location = 2) in vec3 opacity_seed_and_glow;
out vec3 position;
out vec2 card;
flat out vec3 albedo;
flat out float glow;
flat out vec3 own; // Opacity, seed, and the share of the sun that reaches it.

void main() {
    card = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
    // One that is smaller than a pixel is drawn larger and fainter.
    float radius = max(ball.w, length(ball.xyz) * pixel_angle * 0.9);
    position = ball.xyz + (normalize(to_ray[0].xyz) * card.x + normalize(to_ray[1].xyz) * card.y) * radius;
    albedo = soaked_color(from_srgb(paint.rgb), paint.a * 0.8);
    float sun = cast_shadow(ball.xyz, vec3(0)) * land_sun(ball.xyz);
    own = vec3(opacity_seed_and_glow.xy, sun);
    glow = opacity_seed_and_glow.z;
    own.x = own.x < 1.0 ? -own.x : ball.w / radius; // Negative for dust.
    gl_Position = projected(position);
}
#endif

#ifdef FRAGMENT
in vec3 position;
in vec2 card;
flat in vec3 albedo;
flat in float glow;
flat in vec3 own;
out vec4 pixel;

void main() {
    bool dust = own.x < 0.0;
    float angle = atan(card.y, card.x + 1e-6);
    float outline = 0.76 + 0.16 * sin(2.0 * angle + own.y * 40.0) + 0.08 * sin(5.0 * angle + own.y * 90.0);
    float billows = texture(noise_map, card * 0.09 + own.y * vec2(7, 13)).r - 0.5;
    float range = length(card);
    float cover = dust ? square(saturate(1.0 - range * range)) * saturate(0.8 + billows * 3.5)
                       : saturate((outline - range) / length(fwidth(card)) * 1.5 + 0.5);

    vec3 normal = normalize(normalize(to_ray[0].xyz) * card.x + normalize(to_ray[1].xyz) * card.y -
                            normalize(position) * 0.6);
    float facing = dot(normal, to_sun);
    float sun = (dust ? 0.65 + 0.25 * facing : saturate(facing * 0.8 + 0.2)) * own.z;
    vec3 color = albedo * (sun_color() * sun + ambient_light(normal));
    // Fire is white at its heart, and cools to red at its edge.
    if (glow > 0.0) {
        float tongues = texture(noise_map, card * 0.16 + own.y * vec2(11, 5)).a - 0.5;
        float heat = glow * cover * saturate(0.7 + tongues * 2.6 + 0.5 * cover);
        color = vec3(5, 1.1, 0.15) * heat + vec3(9, 8, 4.5) * heat * heat * heat + color * 0.3;
        cover = saturate(cover * (1.5 + tongues * 4.0));
    }
    pixel = vec4(to_display(seen(color, position)), cover * abs(own.x));
}
#endif
