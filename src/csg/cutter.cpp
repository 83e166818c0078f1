#include "csg/cutter.h"

#include "core/fail.h"
#include "csg/soup.h"
#include "solid/shapes.h"

#include <scree/csg.h>

namespace scree::csg {
namespace {

/// Inside the outermost walls.
constexpr double usable = reach - 64;

Key clamped_key(DVec3 steps) {
    const auto clamp = [](double x) { return std::clamp(x, -usable, usable); };
    return key_of({clamp(steps.x), clamp(steps.y), clamp(steps.z)});
}

Brep polyhedron(std::span<const DVec3> points, std::span<const std::uint32_t> indices, const Grid& grid,
                Skin skin, Kernel& kernel) {
    std::vector<Key> corners(points.size());
    std::ranges::transform(points, corners.begin(),
                           [&](DVec3 point) { return clamped_key(grid.steps(point)); });
    Brep soup = soup_of(corners, indices);
    for (Face& face : soup.faces)
        face.skin = skin;
    return kernel.resolved(std::move(soup));
}

/// Trims it on a grid that is coarse enough to hold it.
Brep trimmed(std::span<const DVec3> points, std::span<const std::uint32_t> indices, const Box& box,
             const Box& wanted, const Grid& grid, Skin skin, Kernel& kernel) {
    const Grid coarse = Grid::fitting(box, 28);
    const Bounds kept{clamped_key(coarse.steps(wanted.min)), clamped_key(coarse.steps(wanted.max))};
    const Brep rest =
        kernel.intersection(polyhedron(points, indices, coarse, skin, kernel), box_brep(kept.grown(2)));
    std::vector<DVec3> corners;
    corners.reserve(rest.points.size());
    for (const Point& point : rest.points)
        corners.push_back(coarse.metres(point.at));
    std::vector<std::uint32_t> triangles;
    for (const Triangle& triangle : rest.triangles)
        triangles.insert(triangles.end(), triangle.begin(), triangle.end());
    return polyhedron(corners, triangles, grid, skin, kernel);
}

} // namespace

Result<Brep> cutter_of(const Edit& edit, const Grid& grid, const Bounds& wanted, Kernel& kernel) {
    const auto* given = std::get_if<MeshShape>(&edit.shape);
    const Mesh made = given != nullptr ? Mesh{} : mesh_of(edit.shape);
    const Mesh& mesh = given != nullptr ? *given->mesh : made;
    if (mesh.indices.size() / 3 > max_csg_triangles)
        return fail(ErrorCode::over_limit, "shape: the mesh has {} triangles, and the limit is {}",
                    mesh.indices.size() / 3, max_csg_triangles);
    if (mesh.indices.empty())
        return Brep{};
    std::vector<DVec3> points(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, points.begin(), [&](const Vertex& vertex) {
        return from_local(edit.pose, to_double(vertex.position) * (given != nullptr ? given->scale : 1));
    });
    Box box{points[mesh.indices[0]], points[mesh.indices[0]]};
    for (const std::uint32_t index : mesh.indices)
        box = merged(box, {points[index], points[index]});

    const bool adding = edit.operation == Operation::add;
    if (!adding && !overlaps(box, grid.metres(wanted)))
        return Brep{};
    const Skin skin{.material = edit.material, .broken = !adding};
    const Box room = expanded({grid.origin, grid.origin}, usable * grid.unit);
    if (contains(room, box.min) && contains(room, box.max))
        return polyhedron(points, mesh.indices, grid, skin, kernel);
    if (adding)
        return fail(ErrorCode::over_limit,
                    "what is added must lie within {:.3g} m of where the solid's middle first was",
                    usable * grid.unit);
    return trimmed(points, mesh.indices, box, grid.metres(wanted.grown(16)), grid, skin, kernel);
}

} // namespace scree::csg
