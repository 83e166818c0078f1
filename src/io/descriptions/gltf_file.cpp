#include "io/descriptions/gltf_file.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/words.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <charconv>
#include <map>

namespace scree {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_bytes = 256 << 20;
constexpr std::size_t max_triangles = 4'000'000;

/// glTF's colours are linear.
float to_srgb(float linear) {
    linear = std::clamp(linear, 0.0f, 1.0f);
    return linear <= 0.0031308f ? 12.92f * linear : 1 + 1.055f * (std::pow(linear, 1 / 2.4f) - 1);
}

fs::path path_of_uri(const std::string& uri) {
    std::u8string decoded;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const char* digits = uri.data() + i + 1;
        unsigned code = static_cast<unsigned char>(uri[i]);
        if (unsigned escaped = 0; uri[i] == '%' && i + 2 < uri.size() &&
                                  std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
            code = escaped;
            i += 2;
        }
        decoded += static_cast<char8_t>(code);
    }
    return decoded;
}

/// Applies KHR_texture_transform. Assimp flips v, and restates the transform as one about the image's
/// centre; this undoes both.
void place_uvs(const aiMaterial& material, const aiVector3D* uvs, std::span<Vertex> vertices) {
    aiUVTransform given;
    material.Get(AI_MATKEY_UVTRANSFORM(aiTextureType_BASE_COLOR, 0), given);
    const aiVector2D scale = given.mScaling;
    const float cos = std::cos(-given.mRotation);
    const float sin = std::sin(-given.mRotation);
    const float offset_u = given.mTranslation.x - scale.x / 2 * (1 + sin - cos);
    const float offset_v = scale.y / 2 * (sin + cos - 1) + 1 - scale.y - given.mTranslation.y;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const float u = uvs[i].x * scale.x;
        const float v = (1 - uvs[i].y) * scale.y;
        vertices[i].u = offset_u + cos * u + sin * v;
        vertices[i].v = offset_v - sin * u + cos * v;
    }
}

Mesh transformed(const aiMesh& source, const aiMatrix4x4& transform) {
    aiMatrix3x3 normal_transform(transform);
    const bool mirrored = normal_transform.Determinant() < 0;
    normal_transform.Inverse().Transpose();
    Mesh mesh;
    for (unsigned i = 0; i < source.mNumVertices; ++i) {
        const aiVector3D p = transform * source.mVertices[i];
        const aiVector3D n = source.HasNormals() ? normal_transform * source.mNormals[i] : aiVector3D();
        const Vec3 normal = normalized(Vec3{n.x, n.y, n.z});
        mesh.vertices.push_back({{p.x, p.y, p.z}, is_finite(normal) ? normal : Vec3{0, 1, 0}});
    }
    for (const aiFace& face : std::span(source.mFaces, source.mNumFaces))
        if (face.mNumIndices == 3)
            for (const int corner : {0, mirrored ? 2 : 1, mirrored ? 1 : 2})
                mesh.indices.push_back(face.mIndices[corner]);
    return mesh;
}

class Flattener {
public:
    Flattener(const aiScene& scene, fs::path file, Textures textures)
        : scene_(scene), file_(std::move(file)), textures_(textures) {}

    Result<> add(const aiNode& node, const aiMatrix4x4& parent) {
        const aiMatrix4x4 transform = parent * node.mTransformation;
        nodes_.emplace_back(node.mName.C_Str());
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes))
            SCREE_TRY(add(*scene_.mMeshes[index], transform));
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren))
            SCREE_TRY(add(*child, transform));
        nodes_.pop_back();
        return {};
    }

    GltfFile take() { return std::move(out_); }

private:
    Result<> add(const aiMesh& source, const aiMatrix4x4& transform) {
        triangles_ += source.mNumFaces;
        if (triangles_ > max_triangles)
            return fail(ErrorCode::over_limit, "{}: has more than {} triangles", display(file_),
                        max_triangles);
        ModelPart part{.mesh = transformed(source, transform)};
        if (!std::ranges::all_of(part.mesh.vertices, [](const Vertex& v) { return is_finite(v.position); }))
            return fail(ErrorCode::bad_format, "{}: node {:?} has a vertex that is not finite",
                        display(file_), nodes_.back());
        if (!part.mesh.indices.empty()) {
            paint(source, part);
            out_.meshes.push_back({nodes_, std::move(part)});
        }
        return {};
    }

    void paint(const aiMesh& source, ModelPart& part) {
        const aiMaterial& material = *scene_.mMaterials[source.mMaterialIndex];
        aiColor4D color(1, 1, 1, 1);
        material.Get(AI_MATKEY_BASE_COLOR, color);
        part.color = {to_srgb(color.r), to_srgb(color.g), to_srgb(color.b)};
        material.Get(AI_MATKEY_METALLIC_FACTOR, part.metallic);
        material.Get(AI_MATKEY_ROUGHNESS_FACTOR, part.roughness);
        // The factor then scales a map that is not read. Alone, it would make the whole part metal.
        if (material.GetTextureCount(aiTextureType_METALNESS) > 0)
            part.metallic = 0;

        aiString uri;
        unsigned channel = 0;
        if (textures_ == Textures::read &&
            material.GetTexture(aiTextureType_BASE_COLOR, 0, &uri, nullptr, &channel) == AI_SUCCESS &&
            source.HasTextureCoords(channel)) {
            part.texture = texture_index(uri.C_Str());
            place_uvs(material, source.mTextureCoords[channel], part.mesh.vertices);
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
                uri.starts_with('*') ? scene_.GetEmbeddedTexture(uri.c_str()) : nullptr)
            return decode_png({reinterpret_cast<const std::uint8_t*>(embedded->pcData), embedded->mWidth});
        return read_png(file_.parent_path() / path_of_uri(uri));
    }

    const aiScene& scene_;
    fs::path file_;
    Textures textures_;
    std::vector<std::string> nodes_;
    std::map<std::string, int> texture_indices_;
    std::size_t triangles_ = 0;
    GltfFile out_;
};

} // namespace

Result<GltfFile> read_gltf(const fs::path& file, Textures textures) {
    const auto size = readable_size(file);
    SCREE_TRY(size);
    const std::string extension = lower_case(display(file.extension()));
    if (extension != ".glb" && extension != ".gltf")
        return fail(ErrorCode::bad_format, "{}: a model must be a .glb or .gltf file", display(file));
    if (*size > max_bytes)
        return fail(ErrorCode::over_limit, "{}: has {} bytes, and the limit is {}", display(file), *size,
                    max_bytes);

    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(display(file), aiProcess_ValidateDataStructure |
                                                                aiProcess_Triangulate | aiProcess_GenNormals);
    if (!scene || !scene->mRootNode) {
        const std::string_view cause = importer.GetErrorString();
        return fail(ErrorCode::bad_format, "{}: cannot be read as glTF: {}", display(file),
                    cause.starts_with("No suitable reader") ? "it is truncated, or another kind of file"
                                                            : cause);
    }
    Flattener flattener(*scene, file, textures);
    SCREE_TRY(flattener.add(*scene->mRootNode, {}));
    return flattener.take();
}

} // namespace scree
