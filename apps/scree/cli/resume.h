// Carrying on from a save, with what the command line changes in it.
#pragma once

#include "scene/scene.h"

#include <functional>

namespace scree {

using ChangeScene = std::function<Result<SceneDef>(const SceneDef& saved)>;

/// `change` may alter what the past does not rest on: vehicles, soils, the weapon, the look, the rate and the
/// time. Any other change is refused.
Result<Scene> resume_with(const std::filesystem::path& file, const SceneOptions& options,
                          const ChangeScene& change);

} // namespace scree
