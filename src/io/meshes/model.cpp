#include "io/meshes/model.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/meshes/import.h"
#include "io/meshes/model_mesh.h"
#include "io/meshes/sidecar_files.h"
#include "io/meshes/srgb.h"

#include <map>
#include <optional>

namespace scree {
namespace {

using namespace meshes;

/// A mesh where one node puts it.
struct Instance {
    const aiMesh* mesh;
    Transform transform;
    std::vector<std::string> nodes;
};

/// Assimp makes up names where the file has none.
std::string name_of(const aiString& name) {
    const std::string_view text = name.C_Str();
    const bool made_up = text == AI_DEFAULT_MATERIAL_NAME || text == "defaultobject" ||
                         text.starts_with("<STL_") || text.starts_with("scree-model.");
    return made_up ? "" : std::string(text);
}

void gather(const aiScene& scene, const aiNode& node, Instance at, std::vector<Instance>& out) {
    at.transform = at.transform * static_cast<Transform>(node.mTransformation);
    at.nodes.push_back(name_of(node.mName));
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes))
        if (index < scene.mNumMeshes && scene.mMeshes[index]->HasPositions())
            out.push_back({scene.mMeshes[index], at.transform, at.nodes});
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
        gather(scene, *child, at, out);
}

Result<Box> checked_bounds(std::span<const Instance> instances) {
    std::optional<Box> bounds;
    for (const Instance& instance : instances)
        for (unsigned i = 0; i < instance.mesh->mNumVertices; ++i) {
            const DVec3 position = placed(*instance.mesh, i, instance.transform);
            if (const auto checked = check_position(position); !checked)
                return instance.nodes.back().empty()
                           ? tl::unexpected(checked.error())
                           : fail_in(fmt::format("node {:?}", instance.nodes.back()), checked.error());
            bounds = merged(bounds.value_or(Box{position, position}), {position, position});
        }
    return bounds.value_or(Box());
}

class Flattener {
public:
    Flattener(const Import& import, std::filesystem::path file, ModelOptions options)
        : import_(import), file_(std::move(file)), options_(options) {}

    Result<ModelFile> flatten() {
        for (const std::string& warning : import_.vetted.warnings)
            out_.warnings.push_back(fmt::format("{}: {}", display(file_), warning));
        std::vector<Instance> instances;
        gather(*import_.scene, *import_.scene->mRootNode, {}, instances);
        const auto bounds = checked_bounds(instances);
        SCREE_TRY(bounds);
        for (const Instance& instance : instances)
            SCREE_TRY(add(instance, origin_for(*bounds)));
        std::size_t triangles = 0;
        for (const ModelMesh& mesh : out_.meshes)
            triangles += mesh.part.mesh.indices.size() / 3;
        if (triangles != import_.vetted.triangles)
            return fail(
                ErrorCode::bad_format,
                "only {} of its {} triangles can be read: an index is out of range, or data is missing",
                triangles, import_.vetted.triangles);
        return std::move(out_);
    }

private:
    Result<> add(const Instance& instance, DVec3 origin) {
        const aiMesh& source = *instance.mesh;
        const aiMaterial& material =
            *import_.scene->mMaterials[std::min(source.mMaterialIndex, import_.scene->mNumMaterials - 1)];
        aiString uri(import_.vetted.texture);
        unsigned channel = 0;
        material.GetTexture(aiTextureType_DIFFUSE, 0, &uri, nullptr, &channel);
        aiUVTransform uv_transform;
        const bool transforms_uvs =
            material.Get(AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0), uv_transform) == AI_SUCCESS;
        auto mesh =
            convert({source, instance.transform, origin, channel, transforms_uvs ? &uv_transform : nullptr,
                     import_.vetted.corner_uvs, import_.is_gltf});
        SCREE_TRY(mesh);
        if (mesh->indices.empty())
            return {};
        mesh->origin = import_.vetted.origin + origin;
        if (options_.flat_normals)
            add_flat_normals(*mesh);

        ModelPart part{.mesh = std::move(*mesh)};
        if (options_.textures && uri.length > 0 &&
            (source.HasTextureCoords(channel) || !import_.vetted.corner_uvs.empty()))
            part.texture = texture_index(uri.C_Str());
        paint(material, part);
        out_.meshes.push_back({instance.nodes, name_of(source.mName), source.mMaterialIndex,
                               name_of(material.GetName()), std::move(part)});
        return {};
    }

    void paint(const aiMaterial& material, ModelPart& part) const {
        aiColor4D color(1, 1, 1, 1);
        material.Get(AI_MATKEY_COLOR_DIFFUSE, color);
        if (import_.is_gltf) {
            part.color = {to_srgb(color.r), to_srgb(color.g), to_srgb(color.b)};
            material.Get(AI_MATKEY_METALLIC_FACTOR, part.metallic);
            material.Get(AI_MATKEY_ROUGHNESS_FACTOR, part.roughness);
            // The factor then scales a map that is not read. Alone, it would make the whole part metal.
            if (material.GetTextureCount(aiTextureType_METALNESS) > 0)
                part.metallic = 0;
        } else if (part.texture < 0 && part.mesh.tints.empty()) {
            // In the older formats a texture or the vertices' colours replace the material's.
            const auto clamped = [](float value) { return value > 0 ? std::min(value, 1.0f) : 0; };
            const bool given = !name_of(material.GetName()).empty();
            part.color =
                given ? Color{clamped(color.r), clamped(color.g), clamped(color.b)} : Color{0.7f, 0.7f, 0.7f};
        }
    }

    int texture_index(const std::string& uri) {
        const auto [entry, is_new] = texture_indices_.try_emplace(uri, -1);
        if (!is_new)
            return entry->second;
        if (auto image = read_texture(uri)) {
            entry->second = static_cast<int>(out_.textures.size());
            out_.textures.push_back(std::move(*image));
        } else {
            out_.warnings.push_back(
                fmt::format("{}: a texture is left out: {}", display(file_), image.error().message));
        }
        return entry->second;
    }

    Result<Image> read_texture(const std::string& uri) const {
        // Assimp keeps an embedded image as the bytes of its file, and their count as its width.
        if (const aiTexture* embedded =
                uri.starts_with('*') ? import_.scene->GetEmbeddedTexture(uri.c_str()) : nullptr)
            return decode_image({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
        return read_image(find_sidecar(file_.parent_path(), uri));
    }

    const Import& import_;
    std::filesystem::path file_;
    ModelOptions options_;
    std::map<std::string, int> texture_indices_;
    ModelFile out_;
};

} // namespace

Result<ModelFile> read_model(const std::filesystem::path& file, const ModelOptions& options) {
    const auto import = import_scene(file);
    SCREE_TRY(import);
    auto model = Flattener(*import, file, options).flatten();
    if (!model)
        return fail_in(display(file), model.error());
    return model;
}

} // namespace scree
