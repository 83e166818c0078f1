#include "soil/quantized_shape.h"

#include "core/fail.h"

#include <scree/mesh.h>

namespace scree {
namespace {

constexpr double min_size = 0.0005, max_size = 1000; // m from the middle

Quat unit_quat(double x, double y, double z, double w) {
    const double size = std::sqrt(x * x + y * y + z * z + w * w);
    const auto part = [&](double value) { return static_cast<float>(quantized(value / size)); };
    return {part(x), part(y), part(z), part(w)};
}

DVec3 absolute(DVec3 v) {
    return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}

} // namespace

Pose quantized(const Pose& pose, const Grid& grid) {
    const Quat q = pose.rotation;
    return {quantized(pose.position - grid.origin()), unit_quat(q.x, q.y, q.z, q.w)};
}

void check_position(FieldChecker& check, std::string_view name, DVec3 position) {
    for (const double coordinate : {position.x, position.y, position.z})
        check.range(name, coordinate, -1e11, 1e11, "m");
}

void check_rotation(FieldChecker& check, std::string_view name, Quat rotation) {
    const auto [x, y, z, w] = rotation;
    check.require(std::abs(x * x + y * y + z * z + w * w - 1) < 0.01f, name,
                  "must be a quaternion of length 1, with no NaN");
}

void check_sweep(FieldChecker& check, const Pose& from, const Pose& to) {
    check_position(check, "imprint.from.position", from.position);
    check_rotation(check, "imprint.from.rotation", from.rotation);
    check_position(check, "imprint.to.position", to.position);
    check_rotation(check, "imprint.to.rotation", to.rotation);
}

Pose between(const Pose& from, const Pose& to, double t) {
    if (t == 1)
        return to;
    const Quat a = from.rotation;
    const Quat b = to.rotation;
    const double s = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? t - 1 : 1 - t;
    return {from.position + (to.position - from.position) * t,
            unit_quat(a.x * s + b.x * t, a.y * s + b.y * t, a.z * s + b.z * t, a.w * s + b.w * t)};
}

Area area_under(const Grid& grid, const Box& box) {
    const DVec2 middle = grid.to_fine(horizontal(box.min + box.max) * 0.5);
    const DVec2 east = grid.to_fine({(box.max.x - box.min.x) / 2, 0});
    const DVec2 south = grid.to_fine({0, (box.max.z - box.min.z) / 2});
    const DVec2 reach{std::abs(east.x) + std::abs(south.x), std::abs(east.z) + std::abs(south.z)};
    return {middle - reach, middle + reach};
}

Box QuantizedShape::bounds(const Pose& pose) const {
    const DVec3 middle = pose.position + rotate(pose.rotation, (local.min + local.max) / 2);
    // A round shape is its axis, thickened.
    const DVec3 half = (local.max - local.min) / 2 - DVec3{1, round_ends ? 1.0 : 0.0, 1} * radius;
    const DVec3 reach = absolute(rotate(pose.rotation, DVec3{half.x, 0, 0})) +
                        absolute(rotate(pose.rotation, DVec3{0, half.y, 0})) +
                        absolute(rotate(pose.rotation, DVec3{0, 0, half.z}));
    return expanded({middle - reach, middle + reach}, radius);
}

Result<QuantizedShape> ShapeStore::add(const Shape& shape, std::string_view name) {
    const int first = static_cast<int>(faces_.size());
    Result<QuantizedShape> result = std::visit([&](const auto& kind) { return convert(kind); }, shape);
    if (!result)
        return fail(result.error().code, "{}.{}", name, result.error().message);
    result->first_face = first;
    result->face_count = static_cast<int>(faces_.size()) - first;
    return result;
}

QuantizedShape ShapeStore::rod(double radius, double half_height, bool round_ends) {
    const double r = quantized(radius);
    const double half = quantized(half_height);
    for (const float way : {1.0f, -1.0f})
        faces_.push_back({{0, way, 0}, static_cast<float>(half)});
    const DVec3 corner{r, round_ends ? half + r : half, r};
    return {.radius = static_cast<float>(r),
            .round_ends = round_ends,
            .local = {-corner, corner},
            .volume = std::numbers::pi * r * r * (2 * half + (round_ends ? r * 4 / 3 : 0))};
}

Result<QuantizedShape> ShapeStore::convert(const Sphere& sphere) {
    return convert(Capsule{sphere.radius, 0});
}

Result<QuantizedShape> ShapeStore::convert(const Capsule& capsule) {
    FieldChecker check;
    check.range("radius", capsule.radius, min_size, max_size, "m");
    check.range("half_height", capsule.half_height, 0, max_size, "m");
    SCREE_TRY(check.result());
    return rod(capsule.radius, capsule.half_height, true);
}

Result<QuantizedShape> ShapeStore::convert(const Cylinder& cylinder) {
    FieldChecker check;
    check.range("radius", cylinder.radius, min_size, max_size, "m");
    check.range("half_height", cylinder.half_height, min_size, max_size, "m");
    SCREE_TRY(check.result());
    return rod(cylinder.radius, cylinder.half_height, false);
}

Result<QuantizedShape> ShapeStore::convert(const Cuboid& cuboid) {
    FieldChecker check;
    for (const float size : {cuboid.half_extents.x, cuboid.half_extents.y, cuboid.half_extents.z})
        check.range("half_extents", size, min_size, max_size, "m");
    SCREE_TRY(check.result());
    const DVec3 half = quantized(to_double(cuboid.half_extents));
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}})
        for (const float way : {1.0f, -1.0f})
            faces_.push_back({axis * way, dot(axis, to_float(half))});
    return QuantizedShape{.local = {-half, half}, .volume = 8 * half.x * half.y * half.z};
}

Result<QuantizedShape> ShapeStore::convert(const ConvexHull& hull) {
    FieldChecker check;
    check.count("points", hull.points.size(), 4, ConvexHull::max_points);
    SCREE_TRY(check.result());
    return hull_of(hull.points);
}

Result<QuantizedShape> ShapeStore::convert(const MeshShape& shape) {
    if (!shape.mesh || shape.mesh->vertices.size() < 4)
        return fail(ErrorCode::invalid_value, "mesh must have at least 4 vertices");
    points_.clear();
    for (const Vertex& vertex : shape.mesh->vertices)
        points_.push_back(vertex.position * shape.scale);
    return hull_of(points_);
}

Result<QuantizedShape> ShapeStore::hull_of(std::span<const Vec3> points) {
    FieldChecker check;
    for (const Vec3 point : points)
        for (const float coordinate : {point.x, point.y, point.z})
            check.range("points", coordinate, -max_size, max_size, "m");
    SCREE_TRY(check.result());
    if (!hull_.build(points))
        return fail(ErrorCode::invalid_value, "points must not all lie in one plane");
    hull_.append_faces(faces_);
    return QuantizedShape{.local = hull_.bounds(), .volume = hull_.volume()};
}

} // namespace scree
