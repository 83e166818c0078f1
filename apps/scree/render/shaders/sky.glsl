// The sky, behind everything else, with a misty lowland and far hills beyond the map.

#ifdef VERTEX
out vec3 direction;

void main() {
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2) * 4.0 - 1.0;
    direction = mat3(to_ray) * vec3(corner, 1);
    gl_Position = vec4(corner, 1, 1);
}
#endif

#ifdef FRAGMENT
uniform float lowland_height;
in vec3 direction;
out vec4 pixel;

void main() {
    vec3 ray = normalize(direction);
    float toward_sun = saturate(dot(ray, to_sun));
    vec3 color = cloudy_sky(ray, 0.0);
    color += sun_color() * (smoothstep(0.9998, 0.99992, toward_sun) * 8.0 + pow(toward_sun, 300.0) * 0.25);

    vec2 bearing = normalize(ray.xz + 1e-6);
    for (int ridge = 0; ridge < 3; ++ridge) {
        float near = float(ridge) / 2.0;
        float relief = textureLod(noise_map, bearing * (0.3 + 0.1 * near) + near * 0.37, 0.0).r - 0.5;
        float crest = 0.04 - 0.028 * near + relief * (0.1 - 0.06 * near);
        float mist = mix(0.72, 1.0, smoothstep(-0.025, 0.0, ray.y - crest));
        float shown = (0.55 + 0.33 * near) * exp(-max(1200.0, land_size.x * land_cell) / visibility) * mist;
        vec3 hill = mix(haze_color(ray), vec3(0.06, 0.13, 0.19) * daylight(), shown);
        color = mix(color, hill, saturate((crest - ray.y) / pixel_angle + 0.5));
    }

    vec3 plain = ray * (min(lowland_height, -1.0) / min(ray.y, -1e-3));
    vec4 fields = land_noise(plain.xz + noise_origin, 2048.0);
    vec4 cover = textureLod(cover_map, vec2(0.5), 16.0);
    vec3 soil = from_srgb(cover.rgb);
    float woods = smoothstep(-0.1, 0.04, fields.a) * (1.0 - smoothstep(0.15, 0.3, luminance(soil)));
    woods *= smoothstep(0.02, 0.08, cover.a);
    vec3 albedo = mix(soaked_color(soil, 0.6 + fields.r), vec3(0.02, 0.034, 0.012), woods * 0.8);
    vec3 lowland = albedo * (sun_color() * max(to_sun.y, 0.0) + ambient_light(vec3(0, 1, 0)));
    if (plain.y < water_height) {
        color = mix(color, seen(lowland, plain), saturate(-ray.y / pixel_angle));
    } else {
        lowland = mix(hazed(lowland, plain), haze_color(ray), 0.06);
        color = mix(color, lowland, 1.0 - smoothstep(-0.03, -0.004, ray.y));
    }
    pixel = vec4(to_display(color), 1);
}
#endif
