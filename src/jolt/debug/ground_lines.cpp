// The ground's triangles, and the walls of its caves, asked for as a body asks for them.
#include "ground/triangles.h"
#include "jolt/debug/wire.h"
#include "jolt/ground_shape.h"

namespace scree::jolt {
namespace {

/// m. The ground gives a small body finer triangles than a large one.
constexpr float least_cube = 3;
constexpr double cells_across_a_cube = 64;

void divide(JPH::Vec3Arg corner, float size, const Wire& wire, std::vector<JPH::AABox>& cubes) {
    const JPH::AABox cube(corner, corner + JPH::Vec3::sReplicate(size));
    const float distance = std::sqrt(cube.GetSqDistanceTo(wire.center()));
    if (distance > wire.radius())
        return;
    if (size <= least_cube || distance > size) {
        cubes.push_back(cube);
        return;
    }
    for (const float x : {0.0f, size / 2})
        for (const float y : {0.0f, size / 2})
            for (const float z : {0.0f, size / 2})
                divide(corner + JPH::Vec3(x, y, z), size / 2, wire, cubes);
}

/// Nearest first. They grow with their distance, and lie on a fixed grid so that the lines keep still.
std::vector<JPH::AABox> cubes_in_view(const Wire& wire) {
    const JPH::Vec3 center = wire.center();
    float size = least_cube;
    while (size < wire.radius())
        size *= 2;
    const auto below = [&](float value) { return size * (std::floor(value / size) - 1); };
    const JPH::Vec3 first(below(center.GetX()), below(center.GetY()), below(center.GetZ()));
    std::vector<JPH::AABox> cubes;
    for (const float x : {0.0f, size, 2 * size})
        for (const float y : {0.0f, size, 2 * size})
            for (const float z : {0.0f, size, 2 * size})
                divide(first + JPH::Vec3(x, y, z), size, wire, cubes);
    std::ranges::stable_sort(cubes, {}, [&](const JPH::AABox& cube) { return cube.GetSqDistanceTo(center); });
    return cubes;
}

void draw_cube(const GroundShape& shape, const JPH::AABox& cube, Wire& wire) {
    const auto sheet = shape.sheet_near(cube.GetCenter(), cube.GetExtent().Length());
    if (!sheet)
        return;
    const JPH::Mat44 placed = sheet->to_shape.InversedRotationTranslation().PreTranslated(cube.GetCenter());
    const TriangleQuery query{
        sheet->flat.to_world(placed.GetTranslation()),
        {from_jolt(placed.GetAxisX()), from_jolt(placed.GetAxisY()), from_jolt(placed.GetAxisZ())},
        from_jolt(-cube.GetExtent()),
        from_jolt(cube.GetExtent()),
        cube.GetSize().GetX() / cells_across_a_cube};
    const JPH::Mat44 to_shape = sheet->to_shape.PreTranslated(placed.GetTranslation());
    const JPH::Vec3 center = wire.center();
    for_each_triangle(field_of(sheet->flat.ground()), query, [&](const GroundTriangle& triangle) {
        const JPH::Vec3 a = to_shape * to_jolt(triangle.corners[0]);
        const JPH::Vec3 b = to_shape * to_jolt(triangle.corners[1]);
        const JPH::Vec3 c = to_shape * to_jolt(triangle.corners[2]);
        // A triangle belongs to the cube that holds its middle, if any does.
        if (const JPH::Vec3 middle = (a + b + c) / 3;
            cube.Contains(middle) || (middle - center).Length() > wire.radius())
            wire.triangle(triangle.of_cave ? DebugKind::cave_wall : DebugKind::ground, a, b, c);
        return !wire.full();
    });
}

} // namespace

void draw_ground(const Adapter& adapter, DebugPen& pen) {
    const JPH::Body& body = *adapter.physics().GetBodyLockInterfaceNoLock().TryGetBody(adapter.ground_body());
    const auto& shape = static_cast<const GroundShape&>(*body.GetShape());
    Wire wire(adapter, body, pen);
    if (!(wire.center().Length() < 1e8f)) // No ground is so far off, and floats could not tell cubes apart.
        return;
    for (const JPH::AABox& cube : cubes_in_view(wire))
        if (!wire.full())
            draw_cube(shape, cube, wire);
}

} // namespace scree::jolt
