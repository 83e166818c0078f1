// One node with one mesh, a primitive for each material, and the textures embedded.
#include "core/fail.h"
#include "io/maps/png_image.h"
#include "io/meshes/little_endian.h"
#include "io/meshes/mesh_writers.h"
#include "io/meshes/srgb.h"
#include "solid/shapes.h"

#include <nlohmann/json.hpp>

namespace scree::meshes {
namespace {

using Document = nlohmann::json;

constexpr int uint_type = 5125, float_type = 5126;
constexpr int vertex_target = 34962, index_target = 34963;

std::size_t append(Document& list, Document item) {
    list.push_back(std::move(item));
    return list.size() - 1;
}

class GlbWriter {
public:
    explicit GlbWriter(const MeshFile& contents) : contents_(contents), mesh_(contents.mesh) {
        root_["asset"] = {{"version", "2.0"}, {"generator", "Scree"}};
        root_["scene"] = 0;
        root_["scenes"][0] = Document::object();
    }

    Result<std::string> write() {
        if (!mesh_.indices.empty()) {
            root_["scenes"][0]["nodes"][0] = 0;
            root_["nodes"][0]["mesh"] = 0;
            if (mesh_.origin != DVec3())
                root_["nodes"][0]["translation"] = {mesh_.origin.x, mesh_.origin.y, mesh_.origin.z};
            SCREE_TRY(add_primitives(add_vertices()));
            root_["buffers"][0]["byteLength"] = binary_.size();
        }
        std::string json = root_.dump(-1, ' ', false, Document::error_handler_t::replace);
        json.append((4 - json.size() % 4) % 4, ' ');
        const std::size_t length = 20 + json.size() + (binary_.empty() ? 0 : 8 + binary_.size());
        if (length > 0xffffffff)
            return fail(ErrorCode::over_limit, "a .glb file cannot hold more than 4 GiB");
        std::string bytes = "glTF";
        for (const std::size_t word : {std::size_t{2}, length, json.size()})
            put_word(bytes, word);
        bytes += "JSON" + json;
        if (!binary_.empty()) {
            put_word(bytes, binary_.size());
            bytes.append("BIN", 4) += binary_;
        }
        return bytes;
    }

private:
    /// A view of all that was put in the buffer since the last.
    std::size_t end_view(int target) {
        Document view{
            {"buffer", 0}, {"byteOffset", view_start_}, {"byteLength", binary_.size() - view_start_}};
        if (target != 0)
            view["target"] = target;
        binary_.append((4 - binary_.size() % 4) % 4, '\0');
        view_start_ = binary_.size();
        return append(root_["bufferViews"], std::move(view));
    }

    std::size_t end_accessor(std::size_t count, std::string_view type) {
        const bool indices = type == "SCALAR";
        const std::size_t view = end_view(indices ? index_target : vertex_target);
        return append(root_["accessors"], {{"bufferView", view},
                                           {"componentType", indices ? uint_type : float_type},
                                           {"count", count},
                                           {"type", type}});
    }

    Document add_vertices() {
        const std::size_t count = mesh_.vertices.size();
        const auto put = [&](Vec3 v) { put_floats(binary_, {v.x, v.y, v.z}); };
        Document attributes;
        for (const Vertex& vertex : mesh_.vertices)
            put(vertex.position + Vec3());
        attributes["POSITION"] = end_accessor(count, "VEC3");
        const Box box = bounds_of(mesh_);
        root_["accessors"][0]["min"] = {box.min.x, box.min.y, box.min.z};
        root_["accessors"][0]["max"] = {box.max.x, box.max.y, box.max.z};
        if (has_normals(mesh_)) {
            for (const Vertex& vertex : mesh_.vertices)
                put(normalized(vertex.normal));
            attributes["NORMAL"] = end_accessor(count, "VEC3");
        }
        if (has_uvs(mesh_)) {
            for (const Vertex& vertex : mesh_.vertices)
                put_floats(binary_, {vertex.u, vertex.v});
            attributes["TEXCOORD_0"] = end_accessor(count, "VEC2");
        }
        if (!mesh_.tints.empty()) {
            const auto linear = [](float channel) { return to_linear(channel / 255); };
            for (const Tint tint : mesh_.tints)
                put({linear(tint.r), linear(tint.g), linear(tint.b)});
            attributes["COLOR_0"] = end_accessor(count, "VEC3");
        }
        return attributes;
    }

    Result<> add_primitives(const Document& attributes) {
        const std::vector<std::uint32_t> order = triangles_by_material(mesh_);
        for (std::size_t first = 0, last = 0; first < order.size(); first = last) {
            const MaterialId id = material_of(mesh_, order[first]);
            for (; last < order.size() && material_of(mesh_, order[last]) == id; ++last)
                for (std::uint32_t k = 0; k < 3; ++k)
                    put_word(binary_, mesh_.indices[3 * order[last] + k]);
            Document primitive{{"attributes", attributes},
                               {"indices", end_accessor(3 * (last - first), "SCALAR")}};
            if (id < contents_.materials.size()) {
                const auto material =
                    add_material(contents_.materials[id], attributes.contains("TEXCOORD_0"));
                SCREE_TRY(material);
                primitive["material"] = *material;
            }
            append(root_["meshes"][0]["primitives"], std::move(primitive));
        }
        return {};
    }

    Result<std::size_t> add_material(const Material& material, bool has_uvs) {
        const auto [r, g, b] = material.color;
        Document surface{{"baseColorFactor", {to_linear(r), to_linear(g), to_linear(b), 1}},
                         {"metallicFactor", 0}};
        const auto texture = std::ranges::find(contents_.textures, material.texture, &Texture::name);
        if (has_uvs && texture != contents_.textures.end()) {
            if (std::ranges::count(embedded_, &*texture) == 0)
                SCREE_TRY(embed(*texture));
            surface["baseColorTexture"]["index"] =
                std::ranges::find(embedded_, &*texture) - embedded_.begin();
        }
        return append(root_["materials"], {{"name", material.name}, {"pbrMetallicRoughness", surface}});
    }

    Result<> embed(const Texture& texture) {
        const auto png = encode_png(texture.image);
        SCREE_TRY(png);
        binary_ += *png;
        const std::size_t view = end_view(0);
        const std::size_t image = append(root_["images"], {{"bufferView", view}, {"mimeType", "image/png"}});
        root_["textures"][image]["source"] = image;
        embedded_.push_back(&texture);
        return {};
    }

    const MeshFile& contents_;
    const Mesh& mesh_;
    Document root_;
    std::string binary_;
    std::size_t view_start_ = 0;
    std::vector<const Texture*> embedded_;
};

} // namespace

Result<std::string> glb_bytes(const MeshFile& contents) {
    return GlbWriter(contents).write();
}

} // namespace scree::meshes
