#include "convex/cutters.h"

#include "core/fail.h"
#include "solid/shapes.h"

#include <scree/convex.h>

#include <tuple>

namespace scree::convex {
namespace {

/// One for each flat face of a convex mesh, however many triangles it has. They are of length 1.
std::vector<DVec3> face_normals(const Mesh& mesh) {
    std::vector<DVec3> areas;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
            return to_double(mesh.vertices[mesh.indices[i + k]].position);
        };
        areas.push_back(cross(corner(1) - corner(0), corner(2) - corner(0)));
    }
    // The largest triangle of a face has the truest normal.
    std::ranges::stable_sort(areas, {}, [](DVec3 area) { return -dot(area, area); });
    std::vector<DVec3> normals;
    for (const DVec3 area : areas) {
        if (area == DVec3{})
            break;
        const DVec3 normal = normalized(area);
        if (std::ranges::none_of(normals,
                                 [&](DVec3 other) { return largest_coordinate(other - normal) < 1e-5; }))
            normals.push_back(normal);
    }
    return normals;
}

/// The planes of the triangles, if no vertex is in front of one by more than its rounding to the grid.
std::optional<std::vector<PlaneId>> convex_planes(const GridMesh& mesh, PlaneTable& planes) {
    std::vector<DVec3> points(mesh.points.size());
    std::ranges::transform(mesh.points, points.begin(), [](exact::IVec3 p) { return exact::to_double(p); });
    std::vector<exact::Plane> found;
    for (std::size_t i = 0; i < mesh.indices.size() / 3; ++i) {
        const exact::Plane plane = mesh.plane(i);
        if (plane.normal == exact::IVec3{})
            continue;
        const DVec3 normal = normalized(exact::to_double(plane.normal));
        const double limit = dot(normal, points[mesh.indices[3 * i]]) + 4;
        if (std::ranges::any_of(points, [&](DVec3 point) { return dot(normal, point) > limit; }))
            return std::nullopt;
        found.push_back(plane);
    }
    std::ranges::sort(found, {}, [](const exact::Plane& plane) {
        return std::tie(plane.normal.x, plane.normal.y, plane.normal.z, plane.offset);
    });
    found.erase(std::ranges::unique(found).begin(), found.end());
    // A mesh smaller than the grid's step holds nothing.
    std::vector<PlaneId> ids(found.empty() ? 1 : found.size(), flipped(planes.border(0, true)));
    std::ranges::transform(found, ids.begin(),
                           [&](const exact::Plane& plane) { return planes.add(plane, mesh.shift); });
    return ids;
}

} // namespace

std::vector<PlaneId> planes_of(const Shape& shape, const Frame& frame, Snapper& snapper) {
    std::vector<PlaneId> planes;
    if (const auto* box = std::get_if<Cuboid>(&shape)) {
        for (int face = 0; face < 6; ++face) {
            const DVec3 normal = frame.axes[face / 2] * (face % 2 == 0 ? -1 : 1);
            const double half = along(to_double(box->half_extents), face / 2);
            planes.push_back(snapper.plane(normal, frame.origin + normal * half));
        }
        return planes;
    }
    const Mesh mesh = mesh_of(shape);
    for (const DVec3 normal : face_normals(mesh)) {
        const Vertex farthest = std::ranges::max(
            mesh.vertices, {}, [&](const Vertex& vertex) { return dot(normal, to_double(vertex.position)); });
        planes.push_back(snapper.plane(frame.direction(normal), frame.point(to_double(farthest.position))));
    }
    return planes;
}

Result<GridMesh> grid_mesh_of(const Shape& shape, const Frame& frame, const PlaneTable& planes,
                              const Snapper& snapper) {
    const auto* given = std::get_if<MeshShape>(&shape);
    const Mesh made = given ? Mesh{} : mesh_of(shape);
    const Mesh& mesh = given ? *given->mesh : made;
    const double scale = given ? given->scale : 1;
    if (mesh.indices.size() / 3 > ConvexDef::max_triangles)
        return fail(ErrorCode::over_limit,
                    "the mesh has {} triangles, and convex cells take at most {}: use the csg method",
                    mesh.indices.size() / 3, ConvexDef::max_triangles);

    // Only the vertices that triangles use.
    GridMesh grid;
    std::vector<DVec3> points;
    std::vector<std::uint32_t> renumbered(mesh.vertices.size(), none);
    double reach = 0;
    for (const std::uint32_t index : mesh.indices) {
        if (renumbered[index] == none) {
            renumbered[index] = static_cast<std::uint32_t>(points.size());
            points.push_back(snapper.point(frame.point(to_double(mesh.vertices[index].position) * scale)));
            reach = std::max(reach, largest_coordinate(points.back()));
        }
        grid.indices.push_back(renumbered[index]);
    }
    while (reach > std::ldexp(planes.range() - 4 * planes.unit(), grid.shift))
        ++grid.shift;
    const double per_metre = 1 / std::ldexp(planes.unit(), grid.shift);
    for (const DVec3 point : points)
        grid.points.push_back({std::llround(point.x * per_metre), std::llround(point.y * per_metre),
                               std::llround(point.z * per_metre)});
    return grid;
}

Result<std::vector<Cutter>> cutters_of(const Shape& shape, const Pose& pose, PlaneTable& planes,
                                       Snapper& snapper) {
    const Box bounds = bounds_of(shape, pose);
    const double size = largest_coordinate(bounds.max - bounds.min);
    if (!is_meshed(shape))
        return std::vector<Cutter>{{planes_of(shape, Frame::of(pose), snapper), size}};

    const Result<GridMesh> mesh = grid_mesh_of(shape, Frame::of(pose), planes, snapper);
    SCREE_TRY(mesh);
    if (std::optional<std::vector<PlaneId>> faces = convex_planes(*mesh, planes))
        return std::vector<Cutter>{{std::move(*faces), size}};

    Complex pieces(std::ldexp(planes.unit(), mesh->shift));
    const Result<std::vector<CellId>> cells = decompose(*mesh, {}, pieces);
    SCREE_TRY(cells);
    std::vector<Cutter> cutters;
    for (const CellId id : *cells) {
        cutters.push_back({{}, size});
        for (const PlaneId face : pieces.cell(id).shape.faces)
            cutters.back().planes.push_back(planes.add(pieces.planes.exact(face), mesh->shift));
    }
    return cutters;
}

} // namespace scree::convex
