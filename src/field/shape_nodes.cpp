// Shapes as fields: the round ones by formula, convex ones by their planes, the rest by their triangles.
#include "core/hull.h"
#include "field/node.h"
#include "field/triangle_tree.h"
#include "solid/shapes.h"

namespace scree::field {
namespace {

/// Past this, a tree of triangles is faster than their planes.
constexpr std::size_t max_planes = 512;

/// The box's own planes keep the field from staying small far beyond a sharp corner.
Node planes_node(std::vector<Item> planes, const Box& box) {
    const Vec3 min = to_float(box.min);
    const Vec3 max = to_float(box.max);
    planes.insert(planes.end(), {{{1, 0, 0}, max.x},
                                 {{0, 1, 0}, max.y},
                                 {{0, 0, 1}, max.z},
                                 {{-1, 0, 0}, -min.x},
                                 {{0, -1, 0}, -min.y},
                                 {{0, 0, -1}, -min.z}});
    return {.kind = Kind::planes, .items = std::move(planes), .extent = box};
}

/// Nothing if a vertex lies in front of any face.
std::optional<std::vector<Item>> convex_planes(const Mesh& mesh, double size) {
    std::vector<Item> planes;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](int k) { return to_double(mesh.vertices[mesh.indices[i + k]].position); };
        const DVec3 area = cross(corner(1) - corner(0), corner(2) - corner(0));
        if (area == DVec3{})
            continue;
        const DVec3 normal = normalized(area);
        const double distance = dot(normal, corner(0));
        for (const Vertex& vertex : mesh.vertices)
            if (dot(normal, to_double(vertex.position)) > distance + 1e-5 * size)
                return std::nullopt;
        planes.push_back({to_float(normal), static_cast<float>(distance)});
    }
    return planes;
}

Node mesh_node(const Mesh& mesh) {
    const Box box = bounds_of(mesh);
    if (mesh.indices.size() <= 3 * max_planes)
        if (auto planes = convex_planes(mesh, length(box.max - box.min)))
            return planes_node(std::move(*planes), box);
    return {.kind = Kind::mesh, .extent = box, .triangles = std::make_shared<const TriangleTree>(mesh)};
}

Node hull_node(const ConvexHull& shape) {
    Hull hull;
    hull.build(shape.points);
    std::vector<HalfSpace> faces;
    hull.append_faces(faces);
    std::vector<Item> planes;
    planes.reserve(faces.size() + 6);
    for (const HalfSpace& face : faces)
        planes.push_back({face.normal, face.distance});
    return planes_node(std::move(planes), hull.bounds());
}

Node node_of(const Shape& shape) {
    if (const auto* sphere = std::get_if<Sphere>(&shape))
        return {.kind = Kind::sphere, .size = {sphere->radius, 0, 0}};
    if (const auto* rod = std::get_if<Capsule>(&shape))
        return {.kind = Kind::capsule, .size = {rod->radius, rod->half_height, 0}};
    if (const auto* rod = std::get_if<Cylinder>(&shape))
        return {.kind = Kind::cylinder, .size = {rod->radius, rod->half_height, 0}};
    if (const auto* box = std::get_if<Cuboid>(&shape))
        return {.kind = Kind::box, .size = box->half_extents};
    if (const auto* hull = std::get_if<ConvexHull>(&shape))
        return hull_node(*hull);
    return mesh_node(mesh_of(shape));
}

} // namespace

std::shared_ptr<const Node> shape_node(const Shape& shape, const Pose& pose) {
    std::shared_ptr<const Node> node = make_node(node_of(shape));
    if (pose.position == DVec3{} && pose.rotation == Quat{})
        return node;
    return affine_node(std::move(node), pose, {1, 1, 1});
}

std::shared_ptr<const Node> box_node(const Box& box) {
    return make_node(planes_node({}, box));
}

std::shared_ptr<const Node> affine_node(std::shared_ptr<const Node> operand, const Pose& pose, Vec3 scale) {
    // Culling counts on a rotation that stretches nothing.
    const auto [x, y, z, w] = pose.rotation;
    const float norm = std::sqrt(x * x + y * y + z * z + w * w);
    const Quat turn{x / norm, y / norm, z / norm, w / norm};
    return make_node(
        {.kind = Kind::affine,
         .size = scale,
         .amount = std::min({scale.x, scale.y, scale.z}),
         .first = std::move(operand),
         .pose = {pose.position, turn},
         .to_operand = {rotate(turn, Vec3{1, 0, 0}) / scale.x, rotate(turn, Vec3{0, 1, 0}) / scale.y,
                        rotate(turn, Vec3{0, 0, 1}) / scale.z}});
}

} // namespace scree::field
