// The stars.

// At most one in each of the `cells` x `cells` squares of each face of a cube. None is smaller than a pixel.
vec3 stars(vec3 ray, float cells, float chance) {
    vec3 size = abs(ray);
    int axis = size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    vec3 turned = axis == 0 ? ray.yzx : axis == 1 ? ray.zxy : ray;
    vec2 point = turned.xy / turned.z * cells / 2.0;
    vec4 dice = random(ivec2(floor(point)), int(cells) * 8 + axis * 2 + int(turned.z > 0.0));
    vec2 star = (floor(point) + 0.2 + 0.6 * dice.xy) * 2.0 / cells;
    float away = length(normalize(vec3(star, 1)) - turned * sign(turned.z)) / max(pixel_angle, 0.0008);
    vec3 color = mix(vec3(1, 0.75, 0.55), vec3(0.65, 0.8, 1), fract(dice.x * 37.0));
    return color * exp(-1.8 * away * away) * step(dice.z, chance) * (0.12 + square(square(dice.w)));
}
