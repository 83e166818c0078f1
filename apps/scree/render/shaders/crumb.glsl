// Crumbs of solids, as tumbling cubes.

#ifdef VERTEX
layout(location = 0) in vec4 cube;  // Its middle and its size.
layout(location = 1) in vec4 turn;  // A quaternion.
layout(location = 2) in vec3 paint;
flat out vec3 color;
centroid out vec3 position;

vec3 turned(vec3 v) { return v + 2.0 * cross(turn.xyz, cross(turn.xyz, v) + turn.w * v); }

void main() {
    const int corners[6] = int[](0, 1, 2, 2, 1, 3);
    int face = gl_VertexID / 6;
    int corner = corners[gl_VertexID % 6];
    float side = float(face % 2 * 2 - 1);
    vec3 axis = vec3(equal(ivec3(face / 2), ivec3(0, 1, 2)));
    vec3 offset = axis * side + axis.zxy * side * float(corner % 2 * 2 - 1) + axis.yzx * float(corner / 2 * 2 - 1);
    position = cube.xyz + turned(offset) * cube.w / 2.0;

    vec3 normal = turned(axis * side);
    float sun = saturate(dot(normal, to_sun)) * cast_shadow(cube.xyz, normal) * land_sun(cube.xyz);
    float daylight = daylight_at(cube.xyz);
    color = dimmed(from_srgb(paint)) * (sun_color() * sun + (sun_color() * 0.07 + ambient_light(normal)) * daylight +
                                        lamplight(cube.xyz, normal, daylight));
    gl_Position = projected(position);
}
#endif

#ifdef FRAGMENT
flat in vec3 color;
centroid in vec3 position;
out vec4 pixel;

void main() { pixel = vec4(to_display(seen(color, position)), 1); }
#endif
