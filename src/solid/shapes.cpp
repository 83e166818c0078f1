#include "solid/shapes.h"

#include "core/fail.h"
#include "core/field_checker.h"
#include "core/hash.h"
#include "core/hull.h"
#include "core/trig.h"

#include <bit>

namespace scree {
namespace {

constexpr double min_size = 1e-6, max_size = 1e6; // m from the middle
constexpr int round_sides = 16;

template <class... Cases>
struct Overloaded : Cases... { // NOLINT(misc-multiple-inheritance): the usual way to visit a variant.
    using Cases::operator()...;
};

Mesh hull_mesh(std::span<const Vec3> points) {
    Mesh mesh;
    Hull hull;
    if (!hull.build(points))
        return mesh;
    hull.append_triangles(mesh.indices);
    std::vector<std::uint32_t> kept(points.size(), no_lump);
    for (std::uint32_t& index : mesh.indices) {
        if (kept[index] == no_lump) {
            kept[index] = static_cast<std::uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back({points[index]});
        }
        index = kept[index];
    }
    return mesh;
}

Mesh scaled(Mesh mesh, Vec3 scale) {
    for (Vertex& vertex : mesh.vertices)
        vertex.position = {vertex.position.x * scale.x, vertex.position.y * scale.y,
                           vertex.position.z * scale.z};
    return mesh;
}

/// An icosahedron's corners and the middles of its edges.
Mesh unit_ball() {
    std::vector<Vec3> points;
    for (const float a : {-1.0f, 1.0f})
        for (const float b : {-std::numbers::phi_v<float>, std::numbers::phi_v<float>})
            for (const Vec3 corner : {Vec3{0, a, b}, Vec3{b, 0, a}, Vec3{a, b, 0}})
                points.push_back(normalized(corner));
    for (int i = 0; i < 12; ++i)
        for (int j = 0; j < i; ++j)
            if (dot(points[i], points[j]) > 0.4f)
                points.push_back(normalized(points[i] + points[j]));
    return hull_mesh(points);
}

Mesh unit_cube() {
    std::vector<Vec3> points;
    for (const float x : {-1.0f, 1.0f})
        for (const float y : {-1.0f, 1.0f})
            for (const float z : {-1.0f, 1.0f})
                points.push_back({x, y, z});
    return hull_mesh(points);
}

void append_rings(std::vector<Vec3>& points, double radius, double height) {
    for (int i = 0; i < round_sides; ++i) {
        const auto [sin, cos] = sin_cos(2 * std::numbers::pi * i / round_sides);
        points.push_back(to_float({radius * cos, height, radius * sin}));
        points.push_back(to_float({radius * cos, -height, radius * sin}));
    }
}

Mesh unit_cylinder() {
    std::vector<Vec3> points;
    append_rings(points, 1, 1);
    return hull_mesh(points);
}

Mesh capsule_mesh(const Capsule& capsule) {
    const float top = capsule.half_height + capsule.radius;
    std::vector<Vec3> points{{0, top, 0}, {0, -top, 0}};
    for (const double latitude : {0.0, radians(35.0), radians(65.0)}) {
        const auto [sin, cos] = sin_cos(latitude);
        append_rings(points, capsule.radius * cos, capsule.half_height + capsule.radius * sin);
    }
    return hull_mesh(points);
}

std::uint64_t position_key(Vec3 p) {
    // Adding zero makes -0 and 0 the same.
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value + 0.0f); };
    return scramble(scramble(std::uint64_t{bits(p.x)} << 32 | bits(p.y)) + bits(p.z));
}

DVec3 absolute(DVec3 v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

template <class Points, class Position>
Box bounds_of_points(const Points& points, Position position) {
    if (points.empty())
        return {};
    Vec3 min = position(points[0]);
    Vec3 max = min;
    for (const auto& point : points) {
        const Vec3 p = position(point);
        min = {std::min(min.x, p.x), std::min(min.y, p.y), std::min(min.z, p.z)};
        max = {std::max(max.x, p.x), std::max(max.y, p.y), std::max(max.z, p.z)};
    }
    return {to_double(min), to_double(max)};
}

Result<> check_hull(const ConvexHull& hull, std::string_view name) {
    FieldChecker check;
    check.count("points", hull.points.size(), 4, ConvexHull::max_points);
    for (const Vec3 point : hull.points)
        for (const float coordinate : {point.x, point.y, point.z})
            check.range("points", coordinate, -max_size, max_size, "m");
    if (check.result())
        check.require(Hull().build(hull.points), "points", "must not all lie in one plane");
    if (!check.result())
        return fail(check.result().error().code, "{}.{}", name, check.result().error().message);
    return {};
}

Result<> check_mesh_shape(const MeshShape& shape, std::string_view name) {
    if (!(shape.scale >= min_size && shape.scale <= max_size))
        return fail(ErrorCode::invalid_value, "{}.scale must be from {:g} to {:g}, not {:g}", name, min_size,
                    max_size, shape.scale);
    if (!shape.mesh)
        return fail(ErrorCode::invalid_value, "{}.mesh is null", name);
    SCREE_TRY(check_mesh(*shape.mesh, name));
    if (!is_closed(*shape.mesh))
        return fail(ErrorCode::invalid_value, "{}: the mesh is not closed: repair it first", name);
    if (!(volume_of(*shape.mesh) > 0))
        return fail(ErrorCode::invalid_value, "{}: the mesh encloses nothing, or is inside out", name);
    return {};
}

} // namespace

Result<> check_shape(const Shape& shape, std::string_view name) {
    if (const auto* hull = std::get_if<ConvexHull>(&shape))
        return check_hull(*hull, name);
    if (const auto* mesh = std::get_if<MeshShape>(&shape))
        return check_mesh_shape(*mesh, name);
    FieldChecker check;
    const auto size = [&](std::string_view field, float value) {
        check.range(field, value, min_size, max_size, "m");
    };
    std::visit(Overloaded{[&](const Sphere& sphere) { size("radius", sphere.radius); },
                          [&](const Capsule& capsule) {
                              size("radius", capsule.radius);
                              check.range("half_height", capsule.half_height, 0, max_size, "m");
                          },
                          [&](const Cylinder& cylinder) {
                              size("radius", cylinder.radius);
                              size("half_height", cylinder.half_height);
                          },
                          [&](const Cuboid& box) {
                              for (const float half :
                                   {box.half_extents.x, box.half_extents.y, box.half_extents.z})
                                  size("half_extents", half);
                          },
                          [](const auto&) {}},
               shape);
    if (!check.result())
        return fail(check.result().error().code, "{}.{}", name, check.result().error().message);
    return {};
}

Result<> check_mesh(const Mesh& mesh, std::string_view name) {
    const auto refuse = [&](std::string_view cause) {
        return fail(ErrorCode::invalid_value, "{}: {}", name, cause);
    };
    if (mesh.indices.empty())
        return refuse("the mesh has no triangles");
    if (mesh.indices.size() % 3 != 0)
        return refuse("the number of indices is not a multiple of 3");
    if (!mesh.facets.empty() && mesh.facets.size() != mesh.indices.size() / 3)
        return refuse("there must be one facet for each triangle, or none");
    if (!mesh.tints.empty() && mesh.tints.size() != mesh.vertices.size())
        return refuse("there must be one tint for each vertex, or none");
    if (!is_finite(mesh.origin))
        return refuse("the origin is not finite");
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i)
        if (!is_finite(mesh.vertices[i].position))
            return refuse(fmt::format("vertex {} is NaN or infinite", i));
    if (const std::uint32_t last = std::ranges::max(mesh.indices); last >= mesh.vertices.size())
        return refuse(
            fmt::format("index {} is out of range: there are {} vertices", last, mesh.vertices.size()));
    return {};
}

bool is_closed(const Mesh& mesh) {
    // Each edge adds a hash of its ends, and its opposite takes that away. An open mesh sums to zero by
    // chance once in 2^64 times.
    std::vector<std::uint64_t> keys(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, keys.begin(),
                           [](const Vertex& v) { return position_key(v.position); });
    std::uint64_t sum = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const std::uint64_t from = keys[mesh.indices[i]];
        const std::uint64_t to = keys[mesh.indices[i % 3 == 2 ? i - 2 : i + 1]];
        sum += scramble(from + 3 * to) - scramble(to + 3 * from);
    }
    return sum == 0;
}

double volume_of(const Mesh& closed) {
    double sum = 0;
    for (std::size_t i = 0; i + 2 < closed.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
            return to_double(closed.vertices[closed.indices[i + k]].position) -
                   to_double(closed.vertices[0].position);
        };
        sum += dot(corner(0), cross(corner(1), corner(2)));
    }
    return sum / 6;
}

Box bounds_of(const Box& local, const Pose& pose) {
    const DVec3 middle = from_local(pose, (local.min + local.max) / 2);
    const DVec3 half = (local.max - local.min) / 2;
    const DVec3 reach = absolute(rotate(pose.rotation, DVec3{half.x, 0, 0})) +
                        absolute(rotate(pose.rotation, DVec3{0, half.y, 0})) +
                        absolute(rotate(pose.rotation, DVec3{0, 0, half.z}));
    return {middle - reach, middle + reach};
}

Box bounds_of(const Mesh& mesh) {
    return bounds_of_points(mesh.vertices, [](const Vertex& vertex) { return vertex.position; });
}

Box bounds_of(const Shape& shape, const Pose& pose) {
    const auto centred = [&](DVec3 half) { return bounds_of(Box{-half, half}, pose); };
    return std::visit(
        Overloaded{
            [&](const Sphere& sphere) { return expanded({pose.position, pose.position}, sphere.radius); },
            [&](const Capsule& rod) { return expanded(centred({0, rod.half_height, 0}), rod.radius); },
            [&](const Cylinder& rod) { return centred({rod.radius, rod.half_height, rod.radius}); },
            [&](const Cuboid& box) { return centred(to_double(box.half_extents)); },
            [&](const ConvexHull& hull) {
                return bounds_of(bounds_of_points(hull.points, [](Vec3 point) { return point; }), pose);
            },
            [&](const MeshShape& mesh) {
                const Box local = bounds_of(*mesh.mesh);
                return bounds_of(Box{local.min * mesh.scale, local.max * mesh.scale}, pose);
            }},
        shape);
}

Mesh mesh_of(const Shape& shape) {
    static const Mesh ball = unit_ball();
    static const Mesh cube = unit_cube();
    static const Mesh cylinder = unit_cylinder();
    return std::visit(
        Overloaded{
            [](const Sphere& sphere) { return scaled(ball, Vec3{1, 1, 1} * sphere.radius); },
            [](const Capsule& capsule) { return capsule_mesh(capsule); },
            [](const Cylinder& rod) { return scaled(cylinder, {rod.radius, rod.half_height, rod.radius}); },
            [](const Cuboid& box) { return scaled(cube, box.half_extents); },
            [](const ConvexHull& hull) { return hull_mesh(hull.points); },
            [](const MeshShape& mesh) {
                return scaled({.vertices = mesh.mesh->vertices, .indices = mesh.mesh->indices},
                              Vec3{1, 1, 1} * mesh.scale);
            }},
        shape);
}

void append(Mesh& to, const Mesh& from) {
    const auto first = static_cast<std::uint32_t>(to.vertices.size());
    if (!to.facets.empty() || !from.facets.empty()) {
        to.facets.resize(to.indices.size() / 3);
        to.facets.insert(to.facets.end(), from.facets.begin(), from.facets.end());
        to.facets.resize((to.indices.size() + from.indices.size()) / 3);
    }
    if (!to.tints.empty() || !from.tints.empty()) {
        to.tints.resize(first);
        to.tints.insert(to.tints.end(), from.tints.begin(), from.tints.end());
        to.tints.resize(first + from.vertices.size());
    }
    for (Vertex vertex : from.vertices) {
        vertex.position = to_float(to_double(vertex.position) + (from.origin - to.origin));
        to.vertices.push_back(vertex);
    }
    for (const std::uint32_t index : from.indices)
        to.indices.push_back(first + index);
}

Quat facing(Vec3 direction) {
    // A turn about Y, after one about X. The half angles come from their cosines.
    const auto half_turn = [](Vec3 axis, float cos, float sin) {
        const float w = std::sqrt(std::max(0.0f, (1 + cos) / 2));
        const Vec3 v = axis * std::copysign(std::sqrt(std::max(0.0f, (1 - cos) / 2)), sin);
        return cos > 0 ? Quat{axis.x * sin / (2 * w), axis.y * sin / (2 * w), 0, w}
                       : Quat{v.x, v.y, 0, std::abs(sin) / (2 * length(v))};
    };
    const float level = std::sqrt(direction.x * direction.x + direction.z * direction.z);
    const Quat pitch = half_turn({1, 0, 0}, level, -direction.y);
    return level > 1e-6f ? half_turn({0, 1, 0}, direction.z / level, direction.x / level) * pitch : pitch;
}

} // namespace scree
