// The files that a run writes at its end.
#pragma once

#include "cli/commands.h"

namespace scree {

/// Fails if one could not be written, so that the run need not be made first. It covers the log too.
Result<> check_outputs(const SimulationArguments& arguments, const SceneDef& def);
Result<> write_outputs(const SimulationArguments& arguments, const Scene& scene);

} // namespace scree
