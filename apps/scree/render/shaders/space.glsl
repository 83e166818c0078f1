// The sky in space: stars, a galaxy and the sun.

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

float wisps(vec3 ray, float scale) {
    vec3 weights = ray * ray;
    return dot(weights, vec3(textureLod(noise_map, ray.yz * scale, 0.0).a, textureLod(noise_map, ray.zx * scale, 0.0).a,
                             textureLod(noise_map, ray.xy * scale, 0.0).a));
}

void main() {
    vec3 ray = normalize(direction);
    float band = exp(-square(dot(ray, vec3(0.5, 0.78, 0.38)) * 4.5));
    float clouds = smoothstep(0.3, 0.75, wisps(ray, 0.45));
    vec3 color = mix(vec3(0.003, 0.005, 0.014), vec3(0.024, 0.02, 0.03), clouds) * band * (0.3 + clouds);
    color += stars(ray, 50.0, 0.2) * 1.8 + stars(ray, 170.0, 0.05 + 0.5 * band * clouds) * 0.2;

    float from_sun = length(ray - to_sun);
    color += sun_color() * (4.0 * (1.0 - smoothstep(0.016, 0.019, from_sun)) +
                            vec3(1, 0.8, 0.55) * 0.6 / (1.0 + pow(from_sun / 0.018, 2.6)));
    pixel = vec4(to_display(color), 1);
}
#endif
