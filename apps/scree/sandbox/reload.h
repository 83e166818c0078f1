#pragma once

#include "render/scene_look.h"

namespace scree {

/// Gives a running scene the vehicles and soils of `def`. If one of them is bad, none is applied.
Result<> apply_reload(const SceneDef& def, Scene& scene, SceneLook& look);

} // namespace scree
