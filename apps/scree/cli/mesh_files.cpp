#include "cli/mesh_files.h"

#include "cli/simulation.h"
#include "core/fail.h"
#include "io/files.h"
#include "io/maps/words.h"
#include "solid/shapes.h"

#include <scree/csg.h>
#include <scree/vox_file.h>

#include <fmt/ranges.h>

#include <limits>

namespace scree {
namespace {

namespace fs = std::filesystem;

/// A picture that was painted for the outside would smear across a cut.
void give_cuts_a_plain_material(MeshFile& contents) {
    const std::size_t plain = contents.materials.size();
    if (plain > std::numeric_limits<MaterialId>::max())
        return;
    for (Facet& facet : contents.mesh.facets)
        if (facet.broken && facet.material < plain && !contents.materials[facet.material].texture.empty()) {
            facet.material = static_cast<MaterialId>(plain);
            contents.materials.resize(plain + 1, {.name = "inside", .color = {0.6f, 0.6f, 0.6f}});
        }
}

} // namespace

Result<Solid> read_voxel_solid(const fs::path& file, double cell, const SolidContext& context) {
    const auto voxels = read_vox(file);
    SCREE_TRY(voxels);
    if (voxels->empty())
        return fail(ErrorCode::bad_format, "{}: is empty: it shows no voxels", display(file));
    auto solid = voxel_solid({.source = std::span<const Voxel>(*voxels), .cell = cell}, context);
    if (!solid)
        return fail_in(display(file), solid.error());
    return solid;
}

Result<MeshFile> read_closed_mesh(const fs::path& file, const RepairOptions& options, double vox_cell) {
    if (is_vox_file(file))
        return read_voxel_solid(file, vox_cell).map([](const Solid& solid) {
            return MeshFile{.mesh = solid.surface(), .materials = {{.color = {1, 1, 1}}}};
        });
    auto contents = read_mesh(file);
    SCREE_TRY(contents);
    for (const std::string& warning : contents->warnings)
        warn(warning);
    auto repaired = repair(contents->mesh, options);
    if (!repaired)
        return fail_in(display(file), repaired.error());
    if (const auto repairs = describe(repaired->repairs); !repairs.empty())
        warn(fmt::format("{}: repaired: {}", display(file), fmt::join(repairs, ", ")));
    if (repaired->repairs.dropped_sheets > 0 && options.thickness == 0)
        warn(fmt::format("{}: --thickness would keep its flat sheets", display(file)));
    contents->mesh = std::move(repaired->mesh);
    return contents;
}

Result<Solid> csg_solid_of(const Mesh& closed) {
    CsgDef def{.mesh = closed};
    def.mesh.origin = {};
    return csg_solid(def);
}

Result<> write_closed_mesh(const fs::path& file, MeshFile contents) {
    if (!is_closed(contents.mesh))
        return fail(ErrorCode::invalid_value, "{}: is not written: the result is not closed, which is a bug",
                    display(file));
    if (contents.mesh.indices.empty())
        warn(fmt::format("{}: nothing is left, so it has no triangles", display(file)));
    give_cuts_a_plain_material(contents);
    return write_mesh(file, contents);
}

Report report_on(const Mesh& closed, int pieces) {
    Report report;
    report.number("volume_m3", volume_of(closed));
    report.count("pieces", pieces);
    report.count("triangles", closed.indices.size() / 3);
    return report;
}

} // namespace scree
