// Reading and writing the files that modellers make. See docs/meshes.md.
#pragma once

#include <scree/image.h>
#include <scree/mesh.h>
#include <scree/result.h>

#include <filesystem>
#include <string>
#include <vector>

namespace scree {

/// A run of triangles that the file keeps together, with one material.
struct MeshGroup {
    /// Those of the nodes or objects that lead to it, outermost first, and then the mesh's own.
    std::vector<std::string> names{};
    MaterialId material = 0;
    std::size_t first_triangle = 0, triangle_count = 0;
};

struct Texture {
    std::string name{}; ///< What `Material::texture` calls it. Two files use one name only for one image.
    Image image{};
};

struct MeshFile {
    /// With the nodes' transforms applied, and not yet repaired. Its facets index `materials`. UVs have (0,
    /// 0) at the image's top left, and repeat. Normals are zero where the file has none.
    Mesh mesh{};
    /// Each has the file's name, colour and texture, and defaults for the rest. The colour multiplies the
    /// texture.
    std::vector<Material> materials{};
    std::vector<Texture> textures{};
    /// To assign materials by name, change these triangles' facets before `repair`, which renumbers them.
    std::vector<MeshGroup> groups{};
    std::vector<std::string> warnings{};
};

/// Whether the extension is one that `read_mesh` takes, in any case.
bool is_mesh_file(const std::filesystem::path& file);

/// Reads .obj, .stl, .ply, .gltf and .glb, up to `max_mesh_triangles`. Errors and warnings name the file.
Result<MeshFile> read_mesh(const std::filesystem::path& file);

/// Writes .obj, .ply, .stl or .glb, whole or not at all. A closed mesh stays closed. Groups are not written.
Result<> write_mesh(const std::filesystem::path& file, const MeshFile& contents);

} // namespace scree
