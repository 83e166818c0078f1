// A patch's height field, laid over the ground. Its triangles are tinted, and of its holes only a grid shows.

uniform mat4 to_world;
uniform vec4 field_layout; // Where its first sample is, its cell, and its size.
uniform int field_number;  // 0 for the centre.

#ifdef VERTEX
out vec2 cells;

void main() {
    const float quads = 128.0;
    cells = floor(vec2(gl_VertexID / 2, gl_InstanceID + gl_VertexID % 2) / quads * (field_layout.w - 1.0));
    vec2 place = field_layout.xy + cells * field_layout.z;
    vec3 position = (to_world * vec4(place.x, texelFetch(relief_map, ivec2(cells), 0).r, place.y, 1)).xyz;
    // It is drawn nearer than it is, so that the ground does not hide it.
    gl_Position = projected(position * 0.85);
}
#endif

#ifdef FRAGMENT
in vec2 cells;
out vec4 pixel;

// Lines a pixel wide where a coordinate is whole. They fade as they crowd together.
float lines(vec3 at) {
    vec3 width = fwidth(at);
    vec3 drawn = clamp(1.0 - abs(fract(at + 0.5) - 0.5) / width, 0.0, 1.0);
    return max(max(drawn.x, drawn.y), drawn.z) * (1.0 - smoothstep(0.08, 0.3, max(width.x, width.y)));
}

void main() {
    int holes = int(texelFetch(hole_map, ivec2(cells), 0).r * 255.0 + 0.5);
    bool solid = (holes & (fract(cells.x) + fract(cells.y) < 1.0 ? 1 : 2)) == 0;
    vec3 hue = clamp(abs(fract(float(field_number) * 5.0 / 12.0 + vec3(0, 2, 1) / 3.0) * 6.0 - 3.0) - 1.0, 0.0, 1.0);
    vec3 color = field_number == 0 ? vec3(1) : mix(hue, vec3(1), 0.1);

    float triangles = lines(vec3(cells, cells.x + cells.y));
    float grid = lines(cells.xyx / 32.0);
    vec2 inside = min(cells, field_layout.w - 1.0 - cells) / fwidth(cells);
    float border = saturate(2.0 - min(inside.x, inside.y));
    float opacity = solid ? 0.4 + 0.4 * max(triangles, grid) : 0.1 * grid;
    pixel = vec4(color, max(opacity, 0.8 * border));
}
#endif
