// Reads the ruts' clipmap. rut_pyramid.h says what its channels hold.

uniform sampler2DArray rut_shape_map;
uniform sampler2DArray rut_paint_map;
uniform sampler2DArray rut_grain_map;
uniform ivec2 eye_sample; // The eye on the lattice of level 0, split so that it is exact on any map.
uniform vec2 eye_fraction;
uniform mat2 to_cells;
uniform float soil_cell;
uniform int rut_texels;
uniform int rut_levels;

// `cells` are those of level 0, from `eye_sample`.
vec3 rut_coordinates(vec2 cells, int level) {
    int period = rut_texels << level;
    return vec3((vec2(eye_sample & (period - 1)) + cells + 0.5) / float(period), level);
}

vec2 cells_at(vec2 position) { return to_cells * position + eye_fraction; }

// The finest level that reaches a position and has no detail smaller than `blur` metres.
float rut_level(vec2 position, float blur) {
    vec2 cells = abs(to_cells * position);
    float edge = max(max(cells.x, cells.y), 1.0) / float(rut_texels / 2 - 40);
    float by_reach = log2(edge);
    // Each level is kept to itself until near its edge.
    by_reach = ceil(by_reach) + smoothstep(0.6, 1.0, by_reach - ceil(by_reach) + 1.0);
    return max(max(by_reach, log2(blur / soil_cell)), 0.0);
}

// The first level on which a rut is lost in a texel, and only craters and heaps are left.
int broad_level() { return int(ceil(log2(1.5 / soil_cell))); }

vec4 read_ruts(sampler2DArray map, vec2 position, int level) {
    return level < rut_levels ? textureLod(map, rut_coordinates(cells_at(position), level), 0.0) : vec4(0);
}

vec4 blend_ruts(sampler2DArray map, vec2 position, float level) {
    return mix(read_ruts(map, position, int(level)), read_ruts(map, position, int(level) + 1), fract(level));
}
