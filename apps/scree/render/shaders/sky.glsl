// The sky, behind everything else, with far hills to close the horizon beyond the map.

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
    float toward_sun = saturate(dot(ray, to_sun));
    vec3 color = cloudy_sky(ray, 0.0);
    color += sun_color() * (smoothstep(0.9998, 0.99992, toward_sun) * 8.0 + pow(toward_sun, 300.0) * 0.25);

    vec2 bearing = normalize(ray.xz + 1e-6);
    float clear = exp(-1200.0 / visibility);
    for (int ridge = 0; ridge < 3; ++ridge) {
        float near = float(ridge) / 2.0;
        float relief = textureLod(noise_map, bearing * (0.2 + 0.06 * near) + near * 0.37, 0.5).r - 0.5;
        float crest = 0.034 - 0.027 * near + relief * (0.075 - 0.035 * near);
        // Mist lies at the foot of each ridge, and thins as the eye drops to the lowland.
        float mist = mix(0.55, 1.0, smoothstep(-0.03, 0.0, ray.y - crest)) + 0.6 * smoothstep(0.0, 0.2, -ray.y);
        vec3 hill = mix(haze_color(ray), vec3(0.07, 0.13, 0.16) * daylight(), (0.6 + 0.35 * near) * clear * mist);
        color = mix(color, hill, saturate((crest - ray.y) / pixel_angle + 0.5));
    }
    pixel = vec4(to_display(color), 1);
}
#endif
