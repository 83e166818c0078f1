// Counts the triangles that a glTF scene must give, and refuses what Assimp would misread.
#include "core/fail.h"
#include "io/meshes/little_endian.h"
#include "io/meshes/vetted.h"

#include <nlohmann/json.hpp>

namespace scree::meshes {
namespace {

using Document = nlohmann::json;

constexpr int max_node_depth = 128;
constexpr int float_type = 5126;
enum Mode : std::uint8_t { triangle_list = 4, triangle_fan = 6 };

const Document& member(const Document& object, const char* key) {
    static const Document none = Document::array();
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

std::size_t whole(const Document& object, const char* key, std::size_t fallback) {
    const Document& value = member(object, key);
    return value.is_number_unsigned() ? value.get<std::size_t>() : fallback;
}

class GltfVetter {
public:
    explicit GltfVetter(const Document& root) : root_(root), seen_(member(root, "nodes").size()) {}

    Result<std::size_t> count_triangles() {
        const Document& version = member(member(root_, "asset"), "version");
        if (!version.is_string() || !version.get<std::string>().starts_with('2'))
            return fail(ErrorCode::bad_format, "it is not of version 2");
        for (const Document& extension : member(root_, "extensionsUsed"))
            if (extension == "KHR_mesh_quantization" || extension == "EXT_mesh_gpu_instancing")
                return unsupported(extension);
        for (const Document& extension : member(root_, "extensionsRequired"))
            if (extension.dump().find("compression") != std::string::npos)
                return unsupported(extension);
        if (member(root_, "scenes").empty())
            return 0;
        const auto scene = item("scenes", whole(root_, "scene", 0));
        SCREE_TRY(scene);
        for (const Document& node : member(**scene, "nodes"))
            SCREE_TRY(add_node(node, 1));
        return triangles_;
    }

private:
    static tl::unexpected<Error> unsupported(const Document& extension) {
        return fail(ErrorCode::bad_format, "it needs the extension {}: export it without", extension.dump());
    }

    Result<const Document*> item(const char* list, const Document& index) const {
        const Document& items = member(root_, list);
        if (!index.is_number_unsigned() || !items.is_array() || index.get<std::size_t>() >= items.size())
            return fail(ErrorCode::bad_format, "an index is out of range: there are {} {}", items.size(),
                        list);
        return &items[index.get<std::size_t>()];
    }

    Result<> add_node(const Document& index, int depth) {
        const auto node = item("nodes", index);
        SCREE_TRY(node);
        if (seen_[index.get<std::size_t>()])
            return fail(ErrorCode::bad_format, "node {} has two parents, or is in a cycle", index.dump());
        seen_[index.get<std::size_t>()] = true;
        if (depth > max_node_depth)
            return fail(ErrorCode::over_limit, "its nodes are nested more than {} deep", max_node_depth);
        if ((*node)->contains("mesh")) {
            const auto mesh = item("meshes", member(**node, "mesh"));
            SCREE_TRY(mesh);
            for (const Document& primitive : member(**mesh, "primitives"))
                SCREE_TRY(add_primitive(primitive));
        }
        for (const Document& child : member(**node, "children"))
            SCREE_TRY(add_node(child, depth + 1));
        return {};
    }

    Result<> add_primitive(const Document& primitive) {
        const std::size_t mode = whole(primitive, "mode", triangle_list);
        if (mode < triangle_list || mode > triangle_fan ||
            !member(primitive, "attributes").contains("POSITION"))
            return {};
        const auto positions = item("accessors", member(member(primitive, "attributes"), "POSITION"));
        SCREE_TRY(positions);
        if (whole(**positions, "componentType", 0) != float_type || member(**positions, "type") != "VEC3")
            return fail(ErrorCode::bad_format, "its positions are not three floats each");
        const auto corners =
            primitive.contains("indices") ? item("accessors", member(primitive, "indices")) : positions;
        SCREE_TRY(corners);
        const std::size_t count = whole(**corners, "count", 0);
        SCREE_TRY(check_triangle_count(std::max(count, whole(**positions, "count", 0)) / 3));
        if (count < 3 || (mode == triangle_list && count % 3 != 0))
            return fail(ErrorCode::bad_format, "{} corners do not make whole triangles", count);
        return check_triangle_count(triangles_ += mode == triangle_list ? count / 3 : count - 2);
    }

    const Document& root_;
    std::vector<bool> seen_;
    std::size_t triangles_ = 0;
};

Result<std::size_t> count_triangles(std::string_view json) {
    // Assimp's parser recurses, and would overflow the stack.
    bool too_deep = false;
    const auto watch = [&](int depth, Document::parse_event_t, const Document&) {
        too_deep = too_deep || depth > max_node_depth;
        return !too_deep;
    };
    const Document root = Document::parse(json, watch, false);
    if (too_deep || !root.is_object())
        return fail(ErrorCode::bad_format,
                    "cannot be read as glTF: it is truncated, or another kind of file");
    auto triangles = GltfVetter(root).count_triangles();
    if (!triangles && triangles.error().code == ErrorCode::bad_format)
        return fail_in("cannot be read as glTF", triangles.error());
    return triangles;
}

} // namespace

Result<Vetted> vet_gltf(std::string json) {
    const auto triangles = count_triangles(json);
    SCREE_TRY(triangles);
    return Vetted{.bytes = std::move(json), .triangles = *triangles};
}

Result<Vetted> vet_glb(std::string bytes) {
    constexpr std::size_t json_start = 20;
    if (bytes.size() < json_start || !bytes.starts_with("glTF"))
        return fail(ErrorCode::bad_format,
                    "cannot be read as glTF: it is truncated, or another kind of file");
    const std::size_t length = std::max<std::size_t>(word_at(bytes, 8), json_start + word_at(bytes, 12));
    if (length > bytes.size())
        return fail(ErrorCode::bad_format, "is truncated: it has {} of its {} bytes", bytes.size(), length);
    const auto triangles = count_triangles(std::string_view(bytes).substr(json_start, word_at(bytes, 12)));
    SCREE_TRY(triangles);
    return Vetted{.bytes = std::move(bytes), .triangles = *triangles};
}

} // namespace scree::meshes
