// The flags of carve and boolean.
#include "cli/command_flags.h"

namespace scree {
namespace {

void add_repair_flags(CLI::App& command, RepairOptions& to) {
    add_number(command, {"--thickness", "M", "Make walls of open surfaces, and do not close their holes"},
               to.thickness, 0.0, 1e6);
    add_number(command, {"--weld", "M", "Shut cracks up to this wide (by the mesh's size)"}, to.weld, 0.0,
               1e6);
}

} // namespace

void add_carve_flags(CLI::App& command, CarveArguments& to) {
    add_path(command, required({"SOLID", "", "A mesh (.obj, .stl, .ply, .gltf, .glb) or a .vox file"}),
             to.solid);
    add_choice<Method>(command, required({"--method", "convex|csg|implicit|voxel", "The kind of solid"}),
                       to.method);
    add_path(command, required({"--hits", "F.csv", "A table with the columns x, y, z and radius"}), to.hits);
    add_path(command, {"--cutter", "MESH", "What each hit removes, scaled by its radius (a ball)"},
             to.cutter);
    add_number(command,
               {"--cell", "M", "The grid of implicit and voxel (to suit), and a .vox file's voxel (1)"},
               to.cell, 1e-6, 1e6);
    add_path(command, required({"-o,--output", "OUT", ".obj, .ply, .stl or .glb; for voxel, also .vox"}),
             to.out);
    add_repair_flags(command, to.repair);
}

void add_boolean_flags(CLI::App& command, BooleanArguments& to) {
    add_path(command, required({"A", "", "A mesh (.obj, .stl, .ply, .gltf, .glb) or a .vox file"}), to.a);
    add_path(command, required({"B", "", "Another"}), to.b);
    add_choice<Boolean>(command,
                        required({"--op", "union|difference|intersection", "A difference is A less B"}),
                        to.operation);
    add_path(command, required({"-o,--output", "OUT", ".obj, .ply, .stl or .glb"}), to.out);
    add_repair_flags(command, to.repair);
}

} // namespace scree
