// What play, run and drive share: from a scene's description to its outputs and its report.
#pragma once

#include "cli/commands.h"
#include "cli/progress.h"

#include <functional>

namespace scree {

/// A description, or else a save.
struct SceneSource {
    /// Gives the scene before the shared flags and --set are applied. A window calls it again to reload.
    std::function<Result<SceneDef>()> describe{};
    std::filesystem::path save{};
};

/// Of a built-in scene, a JSON file or a save.
SceneSource source_of(const std::filesystem::path& scene);

/// Steps as fast as it can, until the scene's time is up or the player's route is done.
Result<Report> simulate_headless(const SceneSource& source, const SimulationArguments& arguments);
Result<Report> simulate_in_window(const SceneSource& source, const SimulationArguments& arguments);
/// Steps once for each line of standard input.
Result<Report> simulate_in_lockstep(const SceneSource& source, const SimulationArguments& arguments);

/// Puts every soil under one model. Fails if a soil lacks what that model needs.
Result<> use_model(SceneDef& def, SoilModel model);
void warn_of_soils(const SceneDef& def);

/// The terrain of `drive` on a planet, with its own soils unless one is asked for.
Result<SceneDef> planet_scene(const DriveArguments& drive);

} // namespace scree
