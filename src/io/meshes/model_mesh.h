// One of Assimp's meshes as one of Scree's.
#pragma once

#include <scree/mesh.h>
#include <scree/result.h>

#include <assimp/material.h>
#include <assimp/mesh.h>

#include <array>
#include <span>

namespace scree::meshes {

using Transform = aiMatrix4x4t<double>;

struct MeshSource {
    const aiMesh& mesh;
    Transform transform{};
    DVec3 origin{};
    unsigned uv_channel = 0;
    const aiUVTransform* uv_transform = nullptr;
    std::span<const std::array<float, 2>> corner_uvs{}; ///< In place of the vertices' own.
    bool linear_colors = false;
};

DVec3 placed(const aiMesh& mesh, unsigned vertex, const Transform& transform);

/// Triangulates its polygons, and leaves out its points and lines. A mirrored mesh still faces outward.
Result<Mesh> convert(const MeshSource& source);

/// Gives each face that lacks normals three vertices of its own, with its normal.
void add_flat_normals(Mesh& mesh);

} // namespace scree::meshes
