// What lies behind a planet's ground: the open sea, the air, and space.

#ifdef VERTEX
out vec3 direction;

void main() {
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 4.0 - 1.0;
    direction = mat3(to_ray) * vec3(corner, 1);
    gl_Position = vec4(corner, 1, 1);
}
#endif

#ifdef FRAGMENT
in vec3 direction;
out vec4 pixel;

void main() {
    vec3 ray = normalize(direction);
    zenith = eye_up;
    float to_sea = in_space ? -1.0 : crossings(ray, 0.0).x;
    float from_sun = length(ray - to_sun);
    vec3 color = vec3(4.2, 4.05, 3.8) * (8.0 * (1.0 - smoothstep(0.011, 0.014, from_sun)) +
                                         0.5 / (1.0 + pow(from_sun / 0.016, 2.6)));
    if (to_sea > 0.0) {
        zenith = up_at(ray * to_sea);
        color = sea_color(vec3(0), 1e3, ray * to_sea);
    }
    color = through_weather(color, ray, to_sea > 0.0 ? to_sea : 1e12, to_sea > 0.0 ? clear_air : 1.7);

    // The least light from the air drowns the stars.
    float dark = 1.0 - smoothstep(0.0, 0.06, luminance(color));
    if (dark > 0.0 && to_sea <= 0.0) {
        vec3 fixed_ray = mat3(to_planet) * ray;
        color += (stars(fixed_ray, 50.0, 0.1) * 0.45 + stars(fixed_ray, 170.0, 0.06) * 0.04) * dark;
    }
    if (!in_space && eye_level <= 0.0)
        color = murk();
    pixel = vec4(to_display(color), 1);
}
#endif
