// The bytes of each format. Equal positions are written alike, so a closed mesh stays closed.
#pragma once

#include <scree/mesh_file.h>

namespace scree::meshes {

/// Fails if `write_mesh` does not take the extension, or if the file could not be written.
Result<> check_mesh_output(const std::filesystem::path& file);

// The mesh is well formed, but may be empty.

std::string obj_bytes(const MeshFile& contents);
std::string ply_bytes(const Mesh& mesh);
std::string stl_bytes(const Mesh& mesh);
Result<std::string> glb_bytes(const MeshFile& contents);

bool has_normals(const Mesh& mesh);
bool has_uvs(const Mesh& mesh);
/// The triangles' numbers, in the order of their materials.
std::vector<std::uint32_t> triangles_by_material(const Mesh& mesh);

inline MaterialId material_of(const Mesh& mesh, std::uint32_t triangle) {
    return mesh.facets.empty() ? MaterialId{0} : mesh.facets[triangle].material;
}

} // namespace scree::meshes
