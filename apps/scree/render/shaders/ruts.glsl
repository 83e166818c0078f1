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

#ifdef PLANET
// Each chart has axes of its own, and its clipmap is finest at its point nearest the eye.
uniform mat4 to_chart;
uniform vec2 rut_focus;
float rut_height = 0.0; // The y of the ground that is being shaded.
vec2 on_chart(vec2 position) { return (mat3(to_chart) * vec3(position.x, rut_height, position.y)).xz; }
vec2 off_chart(vec2 slope) { return (vec3(slope.x, 0, slope.y) * mat3(to_chart)).xz; }
#else
const vec2 rut_focus = vec2(0);
vec2 on_chart(vec2 position) { return position; }
vec2 off_chart(vec2 slope) { return slope; }
#endif

// `cells` are those of level 0, from `eye_sample`.
vec3 rut_coordinates(vec2 cells, int level) {
    int period = rut_texels << level;
    return vec3((vec2(eye_sample & (period - 1)) + cells + 0.5) / float(period), level);
}

vec2 cells_at(vec2 position) { return to_cells * on_chart(position) + eye_fraction; }

// The finest level that reaches a position and has no detail smaller than `blur` metres.
float rut_level(vec2 position, float blur) {
    vec2 cells = abs(to_cells * (on_chart(position) - rut_focus));
    float edge = max(max(cells.x, cells.y), 1.0) / float(rut_texels / 2 - 40);
    float by_reach = log2(edge);
    // Each level is kept to itself until near its edge.
    by_reach = ceil(by_reach) + smoothstep(0.6, 1.0, by_reach - ceil(by_reach) + 1.0);
    return max(max(by_reach, log2(blur / soil_cell)), 0.0);
}

// The first level on which a rut is lost in a texel, and only craters and heaps are left.
int broad_level() { return int(ceil(log2(1.5 / soil_cell))); }

vec4 read_ruts(sampler2DArray map, vec2 position, int level) {
    if (level < 0 || level >= rut_levels)
        return vec4(0);
    return textureLod(map, rut_coordinates(cells_at(position), level), 0.0);
}

vec4 blend_ruts(sampler2DArray map, vec2 position, float level) {
    return mix(read_ruts(map, position, int(level)), read_ruts(map, position, int(level) + 1), fract(level));
}
