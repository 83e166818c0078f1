// The flags of each command, in the groups that commands share.
#pragma once

#include "cli/commands.h"
#include "cli/flags.h"
#include "cli/mesh_commands.h"

namespace scree {

// scene_flags.cpp
void add_simulation_flags(CLI::App& command, SimulationArguments& to);
/// A screenshot's file, view, overlays, altitude and size.
void add_screenshot_flags(CLI::App& command, SimulationArguments& to);
void add_map_flags(CLI::App& command, HeightMapOptions& to);
void add_drive_flags(CLI::App& command, DriveArguments& to);
void add_replay_flags(CLI::App& command, ReplayArguments& to, SimulationArguments& outputs);
void add_soil_bin_flags(CLI::App& command, SoilBinArguments& to, SimulationArguments& physics);
void add_soak_flags(CLI::App& command, SoakDef& to, SimulationArguments& outputs);

// mesh_flags.cpp
void add_carve_flags(CLI::App& command, CarveArguments& to);
void add_boolean_flags(CLI::App& command, BooleanArguments& to);

} // namespace scree
