#include "repair/surface.h"

#include "core/fail.h"
#include "core/hash.h"
#include "repair/groups.h"
#include "solid/shapes.h"

#include <scree/repair.h>

#include <bit>

namespace scree::mending {
namespace {

constexpr float crease_cosine = 0.866f; // 30 degrees
/// Smoothing compares each pair of faces at a point, so it leaves the hub of a larger fan flat.
constexpr std::size_t max_smoothed_faces = 64;

std::uint64_t bits(float a, float b) {
    // Adding zero makes -0 and 0 the same.
    return pack_pair(std::bit_cast<std::int32_t>(a + 0.0f), std::bit_cast<std::int32_t>(b + 0.0f));
}

std::uint64_t hash_of(Vec3 v) {
    return scramble(scramble(bits(v.x, v.y)) + bits(v.z, 0));
}

/// Finds the earlier item that equals a new one, by open addressing.
class FirstOfEach {
public:
    explicit FirstOfEach(std::size_t most) : slots_(std::bit_ceil(most + most / 2 + 1), none) {}

    /// Returns `candidate` if there is none, and remembers it.
    template <class Equals>
    Index find(std::uint64_t hash, std::size_t candidate, Equals equals) {
        for (;; ++hash) {
            Index& slot = slots_[hash & (slots_.size() - 1)];
            if (slot == none)
                return slot = static_cast<Index>(candidate);
            if (equals(slot))
                return slot;
        }
    }

private:
    std::vector<Index> slots_;
};

/// For each corner, the mean normal of the faces at its point that no crease parts from its own.
std::vector<Vec3> smooth_normals(const Surface& surface) {
    std::vector<Vec3> units(surface.faces.size());
    std::vector<double> areas(surface.faces.size());
    for (std::size_t i = 0; i < units.size(); ++i) {
        const DVec3 area = surface.area_vector(surface.faces[i]);
        areas[i] = length(area);
        units[i] = areas[i] > 0 ? to_float(area / areas[i]) : Vec3{0, 1, 0};
    }
    std::vector<Vec3> normals(3 * surface.faces.size());
    const Buckets at_point(surface.points.size(), normals.size(), [&](Side s) { return surface.from(s); });
    for (Index point = 0; point < surface.points.size(); ++point) {
        const auto sides = at_point[point];
        for (const Side side : sides) {
            DVec3 sum;
            for (const Side other : sides.first(sides.size() <= max_smoothed_faces ? sides.size() : 0))
                if (dot(units[side / 3], units[other / 3]) > crease_cosine)
                    sum = sum + to_double(units[other / 3]) * areas[other / 3];
            normals[side] = sum == DVec3{} ? units[side / 3] : to_float(unit(sum));
        }
    }
    return normals;
}

bool has_normal(const Vertex& vertex) {
    return vertex.normal != Vec3{} && is_finite(vertex.normal);
}

} // namespace

Index Surface::vertex_like(Index vertex) {
    vertices.push_back({.u = vertices[vertex].u, .v = vertices[vertex].v});
    if (!tints.empty())
        tints.push_back(tints[vertex]);
    return static_cast<Index>(vertices.size() - 1);
}

Index Surface::vertex_between(Index a, Index b, float share_of_b) {
    const auto mixed = [&](auto x, auto y) { return x + (y - x) * share_of_b; };
    const Vertex first = vertices[a];
    const Vertex second = vertices[b];
    vertices.push_back({.normal = to_float(unit(to_double(mixed(first.normal, second.normal)))),
                        .u = mixed(first.u, second.u),
                        .v = mixed(first.v, second.v)});
    if (!tints.empty()) {
        const auto channel = [&](std::uint8_t Tint::* of) {
            const float value = mixed(static_cast<float>(tints[a].*of), static_cast<float>(tints[b].*of));
            return static_cast<std::uint8_t>(std::lround(value));
        };
        tints.push_back({channel(&Tint::r), channel(&Tint::g), channel(&Tint::b), channel(&Tint::ambient)});
    }
    return static_cast<Index>(vertices.size() - 1);
}

Result<Surface> surface_of(const Mesh& mesh) {
    if (mesh.indices.size() / 3 > max_mesh_triangles)
        return fail(ErrorCode::over_limit, "the mesh has {} triangles, and the limit is {}",
                    mesh.indices.size() / 3, max_mesh_triangles);
    SCREE_TRY(check_mesh(mesh, "mesh"));

    Surface surface{.vertices = mesh.vertices, .tints = mesh.tints};
    surface.faces.resize(mesh.indices.size() / 3);
    std::vector<Index> point_of(mesh.vertices.size(), none);
    FirstOfEach firsts(std::min(mesh.vertices.size(), mesh.indices.size()));
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const Index vertex = mesh.indices[i];
        if (point_of[vertex] == none) {
            const Vec3 position = mesh.vertices[vertex].position;
            point_of[vertex] = firsts.find(hash_of(position), surface.points.size(),
                                           [&](Index point) { return surface.points[point] == position; });
            if (point_of[vertex] == surface.points.size())
                surface.points.push_back(position);
        }
        surface.faces[i / 3].points[i % 3] = point_of[vertex];
        surface.faces[i / 3].vertices[i % 3] = vertex;
    }
    for (std::size_t i = 0; i < mesh.facets.size(); ++i)
        surface.faces[i].facet = mesh.facets[i];

    Box box{surface.at(0), surface.at(0)};
    for (const Vec3 point : surface.points)
        box = merged(box, {to_double(point), to_double(point)});
    surface.size = length(box.max - box.min);
    surface.rounding =
        0x1p-22 * std::max({box.max.x, box.max.y, box.max.z, -box.min.x, -box.min.y, -box.min.z});
    return surface;
}

Mesh mesh_of(const Surface& surface) {
    const std::vector<Vec3> smooth =
        std::ranges::all_of(surface.vertices, has_normal) ? std::vector<Vec3>() : smooth_normals(surface);
    Mesh mesh;
    mesh.indices.resize(3 * surface.faces.size());
    mesh.facets.reserve(surface.faces.size());
    FirstOfEach firsts(mesh.indices.size());
    for (Side side = 0; side < mesh.indices.size(); ++side) {
        const Face& face = surface.faces[side / 3];
        Vertex vertex = surface.vertices[face.vertices[side % 3]];
        const Tint tint = surface.tints.empty() ? Tint() : surface.tints[face.vertices[side % 3]];
        vertex.position = surface.points[surface.from(side)];
        // A face that was flipped by mistake may have kept normals that point the right way.
        if (!has_normal(vertex))
            vertex.normal = smooth[side];
        else if (face.flipped && dot(to_double(vertex.normal), surface.area_vector(face)) < 0)
            vertex.normal = -vertex.normal;

        const std::uint64_t hash =
            scramble(hash_of(vertex.normal) + bits(vertex.u, vertex.v)) + scramble(surface.from(side));
        mesh.indices[side] = firsts.find(hash, mesh.vertices.size(), [&](Index index) {
            const Vertex& other = mesh.vertices[index];
            return other.position == vertex.position && other.normal == vertex.normal &&
                   bits(other.u, other.v) == bits(vertex.u, vertex.v) &&
                   (mesh.tints.empty() || mesh.tints[index] == tint);
        });
        if (mesh.indices[side] == mesh.vertices.size()) {
            mesh.vertices.push_back(vertex);
            if (!surface.tints.empty())
                mesh.tints.push_back(tint);
        }
    }
    for (const Face& face : surface.faces)
        mesh.facets.push_back(face.facet);
    return mesh;
}

} // namespace scree::mending
