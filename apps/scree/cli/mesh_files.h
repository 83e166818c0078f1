// What carve, boolean and info share: meshes in, and a mesh and its report out.
#pragma once

#include "cli/report.h"
#include "scene/models.h"

#include <scree/mesh_file.h>
#include <scree/repair.h>
#include <scree/solid.h>

namespace scree {

Result<Solid> read_voxel_solid(const std::filesystem::path& file, double cell,
                               const SolidContext& context = {});

/// A mesh file, repaired, or the surface of a .vox file whose voxels are `vox_cell` wide. Warns of repairs.
Result<MeshFile> read_closed_mesh(const std::filesystem::path& file, const RepairOptions& options,
                                  double vox_cell = 1);

/// Round the mesh's own origin.
Result<Solid> csg_solid_of(const Mesh& closed);

/// Refuses a mesh that is not closed. Cut faces of a textured material get a plain one.
Result<> write_closed_mesh(const std::filesystem::path& file, MeshFile contents);

Report report_on(const Mesh& closed, int pieces);

} // namespace scree
