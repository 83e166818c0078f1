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

/// Numbers distinct positions, by open addressing.
class PointTable {
public:
    PointTable(std::vector<Vec3>& points, std::size_t most)
        : points_(points), slots_(std::bit_ceil(most + most / 2 + 1), none) {}

    Index find_or_add(Vec3 position) {
        for (std::uint64_t hash = scramble(scramble(bits(position.x, position.y)) + bits(position.z, 0));;
             ++hash) {
            Index& slot = slots_[hash & (slots_.size() - 1)];
            if (slot == none) {
                slot = static_cast<Index>(points_.size());
                points_.push_back(position);
            }
            if (points_[slot] == position)
                return slot;
        }
    }

private:
    std::vector<Vec3>& points_;
    std::vector<Index> slots_;
};

/// Adds vertices to a mesh, unless one of the last few at the same point is equal.
class VertexSharer {
public:
    VertexSharer(Mesh& mesh, std::size_t points) : mesh_(mesh), latest_(points, none) {}

    Index find_or_add(Index point, const Vertex& vertex, const Tint* tint) {
        constexpr int most_compared = 8;
        Index index = latest_[point];
        for (int i = 0; i < most_compared && index != none; ++i, index = earlier_[index]) {
            const Vertex& other = mesh_.vertices[index];
            if (other.normal == vertex.normal && other.u == vertex.u && other.v == vertex.v &&
                (tint == nullptr || mesh_.tints[index] == *tint))
                return index;
        }
        earlier_.push_back(latest_[point]);
        latest_[point] = static_cast<Index>(mesh_.vertices.size());
        mesh_.vertices.push_back(vertex);
        if (tint)
            mesh_.tints.push_back(*tint);
        return latest_[point];
    }

private:
    Mesh& mesh_;
    std::vector<Index> latest_;  ///< For each point.
    std::vector<Index> earlier_; ///< For each vertex, the one before it at its point.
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
    std::vector<std::pair<Vec3, DVec3>> fan;
    for (Index point = 0; point < surface.points.size(); ++point) {
        const auto sides = at_point[point];
        fan.clear();
        for (const Side side : sides.first(sides.size() <= max_smoothed_faces ? sides.size() : 0))
            fan.emplace_back(units[side / 3], to_double(units[side / 3]) * areas[side / 3]);
        for (const Side side : sides) {
            DVec3 sum;
            for (const auto& [normal, weighted] : fan)
                if (dot(units[side / 3], normal) > crease_cosine)
                    sum = sum + weighted;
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
    PointTable table(surface.points, std::min(mesh.vertices.size(), mesh.indices.size()));
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const Index vertex = mesh.indices[i];
        if (point_of[vertex] == none)
            point_of[vertex] = table.find_or_add(mesh.vertices[vertex].position);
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
    VertexSharer sharer(mesh, surface.points.size());
    for (Side side = 0; side < mesh.indices.size(); ++side) {
        const Face& face = surface.faces[side / 3];
        Vertex vertex = surface.vertices[face.vertices[side % 3]];
        const Tint* tint = surface.tints.empty() ? nullptr : &surface.tints[face.vertices[side % 3]];
        vertex.position = surface.points[surface.from(side)];
        // A face that was flipped by mistake may have kept normals that point the right way.
        if (!has_normal(vertex))
            vertex.normal = smooth[side];
        else if (face.flipped && dot(to_double(vertex.normal), surface.area_vector(face)) < 0)
            vertex.normal = -vertex.normal;
        mesh.indices[side] = sharer.find_or_add(surface.from(side), vertex, tint);
    }
    for (const Face& face : surface.faces)
        mesh.facets.push_back(face.facet);
    return mesh;
}

} // namespace scree::mending
