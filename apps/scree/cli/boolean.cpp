#include "cli/mesh_commands.h"
#include "cli/mesh_files.h"
#include "cli/progress.h"
#include "core/fail.h"
#include "io/meshes/mesh_writers.h"

#include <limits>

namespace scree {
namespace {

/// Moves the materials of `from` to `to`, which may have the same ones already.
Result<> share_materials(MeshFile& from, MeshFile& to) {
    std::vector<MaterialId> ids;
    for (const Material& material : from.materials) {
        const std::size_t id = std::ranges::find(to.materials, material) - to.materials.begin();
        if (id > std::numeric_limits<MaterialId>::max())
            return fail(ErrorCode::over_limit, "the two meshes have more than {} materials", id);
        if (id == to.materials.size())
            to.materials.push_back(material);
        ids.push_back(static_cast<MaterialId>(id));
    }
    for (Facet& facet : from.mesh.facets)
        facet.material = ids[facet.material];
    std::ranges::move(from.textures, std::back_inserter(to.textures));
    return {};
}

Result<int> count_pieces(const Mesh& mesh) {
    if (mesh.indices.empty())
        return 0;
    return csg_solid_of(mesh).map(&Solid::piece_count);
}

} // namespace

Result<Report> boolean_command(const BooleanArguments& arguments) {
    SCREE_TRY(meshes::check_mesh_output(arguments.out));
    const Progress progress("Combining");
    auto a = read_closed_mesh(arguments.a, arguments.repair);
    SCREE_TRY(a);
    auto b = read_closed_mesh(arguments.b, arguments.repair);
    SCREE_TRY(b);
    SCREE_TRY(share_materials(*b, *a));
    auto result = boolean(a->mesh, b->mesh, arguments.operation);
    SCREE_TRY(result);
    const auto pieces = count_pieces(*result);
    SCREE_TRY(pieces);
    Report report = report_on(*result, *pieces);
    a->mesh = std::move(*result);
    SCREE_TRY(write_closed_mesh(arguments.out, std::move(*a)));
    return report;
}

} // namespace scree
