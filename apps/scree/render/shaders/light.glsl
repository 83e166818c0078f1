// Shadows, and how a surface reflects the sun and the sky.

uniform sampler2DArrayShadow shadow_map;
uniform mat4 to_cascade[4]; // The last looks straight down on the solids.
uniform vec3 cascade_radii;
uniform float shadow_texel;
uniform mat4 to_shade[4];
uniform int shade_count;

const vec2 poisson_disc[6] = vec2[](vec2(0.05, -0.12), vec2(0.89, 0.2), vec2(0.16, 0.91), vec2(-0.8, 0.48),
                                    vec2(-0.69, -0.64), vec2(0.47, -0.85));

// The share of the sun that models and trees let through: percentage-closer filtering with six taps.
float cast_shadow(vec3 position, vec3 normal) {
    vec3 at;
    float cascade;
    for (int i = 2; i >= 0; --i) {
        // Looking up from a little outside the surface cures acne, and does not detach the shadow.
        vec3 here = (to_cascade[i] * vec4(position + normal * cascade_radii[i] * shadow_texel * 3.6, 1)).xyz;
        if (i == 2 || all(lessThan(abs(here), vec3(0.97)))) {
            at = here;
            cascade = float(i);
        }
    }
    float light = 0.0;
    for (int tap = 0; tap < 6; ++tap) {
        vec2 uv = at.xy * 0.5 + 0.5 + poisson_disc[tap] * 1.5 * shadow_texel;
        light += texture(shadow_map, vec4(uv, cascade, min(at.z * 0.5 + 0.5, 1.0)));
    }
    return mix(light / 6.0, 1.0, smoothstep(0.97, 1.0, max(abs(at.x), abs(at.y))));
}

// The share of the sky that the roofs of solids leave. It is read from well outside the surface, so that a wall
// is no roof to itself.
float unroofed(vec3 position, vec3 normal) {
    vec3 at = (to_cascade[3] * vec4(position + normal * vec3(1.4, 0.3, 1.4) + vec3(0, 0.7, 0), 1)).xyz;
    float open = 0.0;
    for (int tap = 0; tap < 6; ++tap) {
        vec2 uv = at.xy * 0.5 + 0.5 + poisson_disc[tap] * 1.7 * shadow_texel;
        open += texture(shadow_map, vec4(uv, 3, at.z * 0.5 + 0.5));
    }
    return mix(open / 6.0, 1.0, smoothstep(0.8, 1.0, max(abs(at.x), abs(at.y))));
}

// The share of the sky that is left under and beside the vehicles.
float open_sky(vec3 position) {
    float open = 1.0;
    for (int i = 0; i < shade_count; ++i) {
        vec3 at = (to_shade[i] * vec4(position, 1)).xyz;
        float outside = length(max(abs(at.xz) - vec2(0.45, 0.7), 0.0) * vec2(1.0, 2.0));
        open *= 1.0 - 0.68 * (1.0 - smoothstep(0.0, 1.25, outside)) * (1.0 - smoothstep(0.3, 2.0, abs(at.y)));
    }
    return open;
}

// The albedo of a solid's linear colour. The exposure is set for dark earth, and the film deepens colours.
vec3 dimmed(vec3 color) {
    float brightness = luminance(color);
    return mix(vec3(brightness), color, 0.84) * 0.88 / (1.0 + 1.3 * brightness);
}

struct Surface {
    vec3 albedo;
    vec3 normal;
    float roughness;
    float metallic;
    float sun; // The share of each that reaches it.
    float sky;
};

float fresnel(float cosine) {
    float grazing = 1.0 - saturate(cosine);
    return square(square(grazing)) * grazing;
}

// Lambert, a GGX highlight, and the sky's reflection. `mirrored` is the sky as a mirror would show it.
vec3 lit(Surface surface, vec3 to_eye, vec3 mirrored) {
    vec3 normal = surface.normal;
    vec3 halfway = normalize(to_eye + to_sun);
    vec3 reflectance = mix(vec3(0.04), surface.albedo, surface.metallic);
    float alpha2 = square(square(max(surface.roughness, 0.1)));
    float lobe = alpha2 / square(square(saturate(dot(normal, halfway))) * (alpha2 - 1.0) + 1.0);
    // Rough soil shades its own facets, and what glint is left must not burn out.
    float masking = 0.25 / max(square(dot(halfway, to_sun)), 0.45) * saturate(1.4 - 1.6 * surface.roughness);
    float highlight = min(lobe * masking, surface.roughness < 0.3 ? 14.0 : 5.0);

    vec3 diffuse = surface.albedo * (1.0 - surface.metallic);
    vec3 ambient = ambient_light(normal);
    float gloss = square(1.0 - surface.roughness);
    vec3 sheen = mix(reflectance * mix(0.3, 1.0, max(gloss, surface.metallic)), vec3(1),
                     fresnel(dot(normal, to_eye)) * gloss * gloss);
    return (diffuse + reflectance * highlight) * sun_color() * saturate(dot(normal, to_sun)) * surface.sun +
           (diffuse * ambient + sheen * mix(ambient, mirrored, gloss)) * surface.sky;
}
