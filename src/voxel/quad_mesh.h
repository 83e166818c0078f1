// Turns a chunk's rectangles into triangles.
#pragma once

#include "voxel/greedy.h"

namespace scree::voxel {

/// Where a plane between voxels lies. Every chunk rounds it alike, so their meshes meet exactly.
inline float plane_at(int index, double cell) {
    return static_cast<float>(index * cell);
}

/// Whether going round from u to v is counter-clockwise, as seen from outside.
constexpr bool winds_forward(int side) {
    return (side / 2 == 2) == (side % 2 == 1);
}

/// Texture coordinates are metres along the face, and are not mirrored as seen from outside.
inline Vertex vertex_on(int side, Vec3 position) {
    const float u = along(position, u_axis(side / 2));
    return {position, to_float(to_real(step_toward(side))), winds_forward(side) ? u : -u,
            along(position, v_axis(side / 2))};
}

/// Four vertices and two triangles for each, with tints if the chunk has any or there is occlusion.
Mesh mesh_of(std::span<const Quad> quads, const Chunk& chunk, double cell, const Occlusion* occlusion);

} // namespace scree::voxel
