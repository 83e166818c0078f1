#include "csg/grid.h"

#include "core/fail.h"
#include "csg/soup.h"
#include "solid/shapes.h"

#include <scree/csg.h>

namespace scree::csg {

Grid Grid::fitting(const Box& box, int bits) {
    const DVec3 half = (box.max - box.min) / 2;
    const DVec3 middle = box.min + half;
    // A box may be so small and so far out that doubles have no finer steps there.
    const double least = std::abs(along(middle, longest_axis(middle))) * 0x1p-40;
    int exponent = 0;
    std::frexp(std::max({half.x, half.y, half.z, least, 1e-30}), &exponent);
    const double coarse = std::ldexp(1, exponent - 4);
    const auto snapped = [&](double x) { return std::floor(x / coarse + 0.5) * coarse; };
    return {{snapped(middle.x), snapped(middle.y), snapped(middle.z)}, std::ldexp(1, exponent - bits)};
}

Result<> check_input(const Mesh& mesh, std::string_view name) {
    constexpr double furthest = 1e9;
    if (mesh.indices.size() / 3 > max_csg_triangles)
        return fail(ErrorCode::over_limit, "{}: the mesh has {} triangles, and the limit is {}", name,
                    mesh.indices.size() / 3, max_csg_triangles);
    SCREE_TRY(check_mesh(mesh, name));
    const Box box = used_bounds(mesh, mesh.origin);
    if (const Box allowed = expanded({}, furthest);
        !contains(allowed, box.min) || !contains(allowed, box.max))
        return fail(ErrorCode::over_limit, "{}: the mesh must lie within {:g} m of zero", name, furthest);
    if (!is_closed(mesh))
        return fail(ErrorCode::invalid_value, "{}: the mesh is not closed: repair it first", name);
    return {};
}

Box used_bounds(const Mesh& mesh, DVec3 offset) {
    const auto point = [&](std::uint32_t index) {
        const DVec3 at = to_double(mesh.vertices[index].position) + offset;
        return Box{at, at};
    };
    Box box = point(mesh.indices[0]);
    for (const std::uint32_t index : mesh.indices)
        box = merged(box, point(index));
    return box;
}

Brep soup_of(const Mesh& mesh, DVec3 offset, const Grid& grid, Index first_source, MaterialId material) {
    const auto corner = [&](std::uint32_t index) {
        return key_of(grid.steps(to_double(mesh.vertices[index].position) + offset));
    };
    // A vertex that no triangle uses may be out of reach.
    std::vector<Key> corners(mesh.vertices.size(), corner(mesh.indices[0]));
    for (const std::uint32_t index : mesh.indices)
        corners[index] = corner(index);
    Brep soup = soup_of(corners, mesh.indices);
    for (Face& face : soup.faces) {
        const Facet facet = mesh.facets.empty() ? Facet{material} : mesh.facets[face.skin.source];
        face.skin = {first_source + face.skin.source, facet.material, Skin::Kind::original, facet.broken};
    }
    return soup;
}

} // namespace scree::csg
