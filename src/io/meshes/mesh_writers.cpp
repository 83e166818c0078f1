#include "io/meshes/mesh_writers.h"

#include "io/meshes/little_endian.h"

#include <fmt/format.h>

#include <numeric>
#include <tuple>

namespace scree::meshes {
namespace {

/// With the fewest digits that give the same number back.
void put_position(std::string& text, const Mesh& mesh, Vec3 position) {
    // Adding zero turns -0 into 0, so that equal positions are also equal as text.
    const Vec3 near = position + Vec3();
    const DVec3 far = mesh.origin + to_double(near);
    if (mesh.origin == DVec3())
        fmt::format_to(std::back_inserter(text), "{} {} {}", near.x, near.y, near.z);
    else
        fmt::format_to(std::back_inserter(text), "{} {} {}", far.x, far.y, far.z);
}

/// One word, which no reader takes for a comment or a second line.
std::string obj_name(std::string name, MaterialId id) {
    std::ranges::replace_if(
        name, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\' || c == 0x7f; }, '_');
    return name.empty() ? fmt::format("material_{}", id) : name;
}

/// Writes each position once, so that modellers see one joined surface. Returns each vertex's number.
std::vector<std::size_t> put_obj_positions(std::string& text, const Mesh& mesh) {
    const auto key = [&](std::uint32_t i) {
        const Vec3 p = mesh.vertices[i].position;
        return std::tuple(p.x, p.y, p.z);
    };
    std::vector<std::uint32_t> order(mesh.vertices.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, key);
    const bool colored = std::ranges::any_of(mesh.tints, [](Tint t) { return (t.r & t.g & t.b) != 255; });
    std::vector<std::size_t> numbers(order.size());
    for (std::size_t i = 0, count = 0; i < order.size(); ++i) {
        if (i == 0 || key(order[i]) != key(order[i - 1])) {
            ++count;
            put_position(text += "v ", mesh, mesh.vertices[order[i]].position);
            if (colored) {
                const Tint tint = mesh.tints[order[i]];
                text += fmt::format(" {:.4g} {:.4g} {:.4g}", tint.r / 255.0, tint.g / 255.0, tint.b / 255.0);
            }
            text += '\n';
        }
        numbers[order[i]] = count;
    }
    return numbers;
}

Vec3 face_normal(const Mesh& mesh, std::size_t first) {
    const auto at = [&](std::size_t k) { return to_double(mesh.vertices[mesh.indices[first + k]].position); };
    const DVec3 normal = normalized(cross(at(1) - at(0), at(2) - at(0)));
    return is_finite(normal) ? to_float(normal) : Vec3();
}

std::string text_stl(const Mesh& mesh) {
    std::string text = "solid scree\n";
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const Vec3 normal = face_normal(mesh, i);
        text += fmt::format("facet normal {} {} {}\n outer loop\n", normal.x, normal.y, normal.z);
        for (std::size_t k = i; k < i + 3; ++k) {
            put_position(text += "  vertex ", mesh, mesh.vertices[mesh.indices[k]].position);
            text += '\n';
        }
        text += " endloop\nendfacet\n";
    }
    return text + "endsolid scree\n";
}

void put_ply_position(std::string& bytes, const Mesh& mesh, Vec3 position) {
    if (const Vec3 near = position + Vec3(); mesh.origin == DVec3()) {
        put_floats(bytes, {near.x, near.y, near.z});
        return;
    }
    const DVec3 far = mesh.origin + to_double(position);
    for (const double value : {far.x, far.y, far.z})
        for (const int shift : {0, 32})
            put_word(bytes, static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(value) >> shift));
}

} // namespace

bool has_normals(const Mesh& mesh) {
    return std::ranges::all_of(mesh.vertices,
                               [](const Vertex& v) { return std::abs(dot(v.normal, v.normal) - 1) < 0.5f; });
}

bool has_uvs(const Mesh& mesh) {
    return std::ranges::any_of(mesh.vertices, [](const Vertex& v) { return v.u != 0 || v.v != 0; });
}

std::vector<std::uint32_t> triangles_by_material(const Mesh& mesh) {
    std::vector<std::uint32_t> order(mesh.indices.size() / 3);
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t triangle) { return material_of(mesh, triangle); });
    return order;
}

std::string obj_bytes(const MeshFile& contents) {
    const Mesh& mesh = contents.mesh;
    std::string text = "# Made by Scree\n";
    const auto out = std::back_inserter(text);
    const std::vector<std::size_t> numbers = put_obj_positions(text, mesh);
    const bool uvs = has_uvs(mesh);
    const bool normals = has_normals(mesh);
    for (std::size_t i = 0; i < mesh.vertices.size() && uvs; ++i)
        fmt::format_to(out, "vt {} {}\n", mesh.vertices[i].u, 1 - mesh.vertices[i].v);
    for (std::size_t i = 0; i < mesh.vertices.size() && normals; ++i) {
        const Vec3 normal = mesh.vertices[i].normal;
        fmt::format_to(out, "vn {:.5g} {:.5g} {:.5g}\n", normal.x, normal.y, normal.z);
    }

    std::optional<MaterialId> current;
    if (contents.materials.size() == 1 && contents.materials[0].name.empty())
        current = 0;
    for (const std::uint32_t triangle : triangles_by_material(mesh)) {
        if (const MaterialId id = material_of(mesh, triangle);
            id != current && id < contents.materials.size()) {
            fmt::format_to(out, "usemtl {}\n", obj_name(contents.materials[id].name, id));
            current = id;
        }
        text += 'f';
        for (std::uint32_t k = 0; k < 3; ++k) {
            const std::uint32_t vertex = mesh.indices[3 * triangle + k];
            fmt::format_to(out, " {}", numbers[vertex]);
            if (uvs)
                fmt::format_to(out, "/{}", vertex + 1);
            if (normals)
                fmt::format_to(out, "{}{}", uvs ? "/" : "//", vertex + 1);
        }
        text += '\n';
    }
    return text;
}

std::string ply_bytes(const Mesh& mesh) {
    const bool uvs = has_uvs(mesh);
    const bool normals = has_normals(mesh);
    std::string bytes = fmt::format("ply\nformat binary_little_endian 1.0\ncomment Made by Scree\n"
                                    "element vertex {0}\nproperty {1} x\nproperty {1} y\nproperty {1} z\n",
                                    mesh.vertices.size(), mesh.origin == DVec3() ? "float" : "double");
    bytes += normals ? "property float nx\nproperty float ny\nproperty float nz\n" : "";
    bytes += uvs ? "property float s\nproperty float t\n" : "";
    bytes += mesh.tints.empty() ? "" : "property uchar red\nproperty uchar green\nproperty uchar blue\n";
    bytes += fmt::format("element face {}\nproperty list uchar int vertex_indices\nend_header\n",
                         mesh.indices.size() / 3);
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vertex& vertex = mesh.vertices[i];
        put_ply_position(bytes, mesh, vertex.position);
        if (normals)
            put_floats(bytes, {vertex.normal.x, vertex.normal.y, vertex.normal.z});
        if (uvs)
            put_floats(bytes, {vertex.u, 1 - vertex.v});
        if (!mesh.tints.empty())
            for (const std::uint8_t channel : {mesh.tints[i].r, mesh.tints[i].g, mesh.tints[i].b})
                bytes += static_cast<char>(channel);
    }
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        if (i % 3 == 0)
            bytes += '\3';
        put_word(bytes, mesh.indices[i]);
    }
    return bytes;
}

std::string stl_bytes(const Mesh& mesh) {
    // The binary form has only floats.
    if (mesh.origin != DVec3())
        return text_stl(mesh);
    std::string bytes = fmt::format("{:80}", "Made by Scree");
    put_word(bytes, mesh.indices.size() / 3);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto at = [&](std::size_t k) { return mesh.vertices[mesh.indices[i + k]].position + Vec3(); };
        for (const Vec3 v : {face_normal(mesh, i), at(0), at(1), at(2)})
            put_floats(bytes, {v.x, v.y, v.z});
        bytes.append(2, '\0');
    }
    return bytes;
}

} // namespace scree::meshes
