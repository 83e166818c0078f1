// Places the vertices of the terrain's patches: see terrain_mesh.h.

#ifdef VERTEX
uniform sampler2DArray height_map;
uniform vec2 eye_height; // Whole metres, and the rest.
uniform float altitude_cells;
uniform mat2 to_metres;
uniform vec4 map_edges;
uniform int mesh_reach;

// How far a sample has gone toward the next level, from 0 to 1.
float morph(ivec2 index, int level) {
    vec2 away = abs(vec2((index << level) - eye_sample) - eye_fraction);
    float range = max(max(away.x, away.y), altitude_cells) / float(mesh_reach << level);
    return saturate((range - 0.76) / 0.23);
}

// A sample of `level`, with the ruts as `detail_level` has them. Two patches that share a vertex work it
// out from the same integers, so they agree exactly.
vec3 sample_position(ivec2 index, int level, int detail_level) {
    vec2 cells = vec2((index << level) - eye_sample);
    float height = texelFetch(height_map, ivec3(index & (textureSize(height_map, 0).xy - 1), level), 0).r;
    int ruts = max(detail_level - 1, 0);
    float change = ruts < rut_levels ? textureLod(rut_shape_map, rut_coordinates(cells, ruts), 0.0).r : 0.0;
    vec2 position = to_metres * (cells - eye_fraction);
    return vec3(position.x, (height - eye_height.x) - eye_height.y + change, position.y);
}

// Positive on the map's side of each of its four edges.
vec4 inside_edges(vec2 position) {
    vec2 cells = to_cells * position;
    return vec4(cells - map_edges.xy, map_edges.zw - cells);
}
#endif
