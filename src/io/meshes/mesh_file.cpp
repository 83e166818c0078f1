#include <scree/mesh_file.h>

#include "core/fail.h"
#include "core/hash.h"
#include "io/files.h"
#include "io/maps/words.h"
#include "io/meshes/little_endian.h"
#include "io/meshes/mesh_writers.h"
#include "io/meshes/model.h"
#include "solid/shapes.h"

#include <limits>
#include <map>

namespace scree {
namespace {

namespace fs = std::filesystem;

std::string extension_of(const fs::path& file) {
    return lower_case(display(file.extension()));
}

std::string name_of(const Image& image) {
    const std::string_view bytes(reinterpret_cast<const char*>(image.rgba.data()), image.rgba.size());
    Hasher hasher;
    hasher.add(image.width);
    for (std::size_t at = 0; at < bytes.size(); at += 4)
        hasher.add(meshes::word_at(bytes, at));
    return fmt::format("image-{:016x}", hasher.value());
}

void add_group(const ModelMesh& from, MaterialId material, MeshFile& to) {
    const Mesh& part = from.part.mesh;
    Mesh& mesh = to.mesh;
    MeshGroup group{from.nodes, material, mesh.facets.size(), part.indices.size() / 3};
    group.names.push_back(from.name);
    std::erase(group.names, "");
    group.names.erase(std::ranges::unique(group.names).begin(), group.names.end());

    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const std::uint32_t index : part.indices)
        mesh.indices.push_back(first + index);
    mesh.vertices.insert(mesh.vertices.end(), part.vertices.begin(), part.vertices.end());
    mesh.facets.insert(mesh.facets.end(), group.triangle_count, {material});
    if (!mesh.tints.empty() || !part.tints.empty()) {
        mesh.tints.resize(mesh.vertices.size());
        std::ranges::copy(part.tints, mesh.tints.begin() + first);
    }
    to.groups.push_back(std::move(group));
}

Result<std::string> bytes_of(std::string_view extension, const MeshFile& contents) {
    if (!contents.mesh.indices.empty())
        SCREE_TRY(check_mesh(contents.mesh, "cannot be written"));
    if (extension == ".obj")
        return meshes::obj_bytes(contents);
    if (extension == ".ply")
        return meshes::ply_bytes(contents.mesh);
    if (extension == ".stl")
        return meshes::stl_bytes(contents.mesh);
    return meshes::glb_bytes(contents);
}

} // namespace

bool is_mesh_file(const fs::path& file) {
    const std::string extension = extension_of(file);
    return extension == ".obj" || extension == ".stl" || extension == ".ply" || extension == ".gltf" ||
           extension == ".glb";
}

Result<MeshFile> read_mesh(const fs::path& file) {
    auto model = read_model(file, {});
    SCREE_TRY(model);
    MeshFile out{.mesh = {.origin = model->meshes[0].part.mesh.origin},
                 .warnings = std::move(model->warnings)};
    for (Image& image : model->textures)
        out.textures.push_back({name_of(image), std::move(image)});
    // One material may show its texture on a mesh that has UVs, and not on another.
    std::map<std::pair<unsigned, int>, MaterialId> ids;
    for (const ModelMesh& mesh : model->meshes) {
        const int texture = mesh.part.texture;
        const auto [id, is_new] =
            ids.try_emplace({mesh.material, texture}, static_cast<MaterialId>(ids.size()));
        if (ids.size() > std::numeric_limits<MaterialId>::max())
            return fail(ErrorCode::over_limit, "{}: has more than {} materials", display(file),
                        ids.size() - 1);
        if (is_new)
            out.materials.push_back({.name = mesh.material_name,
                                     .color = mesh.part.color,
                                     .texture = texture < 0 ? "" : out.textures[texture].name});
        add_group(mesh, id->second, out);
    }
    return out;
}

Result<> meshes::check_mesh_output(const fs::path& file) {
    if (!is_mesh_file(file) || extension_of(file) == ".gltf")
        return fail(ErrorCode::invalid_value, "{}: a mesh is written as .obj, .ply, .stl or .glb",
                    display(file));
    return check_writable(file);
}

Result<> write_mesh(const fs::path& file, const MeshFile& contents) {
    SCREE_TRY(meshes::check_mesh_output(file));
    const auto bytes = bytes_of(extension_of(file), contents);
    if (!bytes)
        return fail_in(display(file), bytes.error());
    return write_whole(file, *bytes);
}

} // namespace scree
