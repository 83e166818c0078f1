#include "core/fail.h"
#include "csg/kernel.h"
#include "csg/mesher.h"
#include "csg/slivers.h"

#include <scree/csg.h>

namespace scree {
namespace {

using namespace csg;

/// Finer than floats are at the far side of the meshes.
constexpr int grid_bits = 26;

Result<Mesh> mesh_of(const Brep& brep, const Kernel& kernel, const Grid& grid,
                     std::span<const Source> sources) {
    SCREE_TRY(kernel.status());
    Mesh mesh{.origin = sources[0].mesh->origin};
    Mesher().append(brep, grid, sources, no_lump, mesh);
    if (std::ranges::all_of(sources, [](const Source& source) { return source.mesh->facets.empty(); }))
        mesh.facets = {};
    remove_slivers(mesh, grid.unit);
    return mesh;
}

} // namespace

Result<Mesh> boolean(const Mesh& a, const Mesh& b, Boolean operation) {
    SCREE_TRY(check_input(a, "a"));
    SCREE_TRY(check_input(b, "b"));
    if (operation > Boolean::intersect)
        return fail(ErrorCode::invalid_value, "the operation is none of unite, subtract and intersect");
    const DVec3 offset = b.origin - a.origin;
    const Grid grid = Grid::fitting(merged(used_bounds(a, {}), used_bounds(b, offset)), grid_bits);

    Kernel kernel;
    const Brep first = kernel.resolved(soup_of(a, {}, grid));
    Brep second = kernel.resolved(soup_of(b, offset, grid, size_of(a.indices) / 3));
    if (operation == Boolean::subtract)
        second.invert();
    if (operation == Boolean::unite)
        kernel.unite(first, second);
    else
        kernel.intersect(first, second);
    return mesh_of(kernel.take(), kernel, grid, std::array{Source{&a}, Source{&b, offset}});
}

Result<Mesh> unite(const Mesh& mesh) {
    SCREE_TRY(check_input(mesh, "mesh"));
    const Grid grid = Grid::fitting(used_bounds(mesh, {}), grid_bits);
    Kernel kernel;
    return mesh_of(kernel.resolved(soup_of(mesh, {}, grid)), kernel, grid, std::array{Source{&mesh}});
}

} // namespace scree
