#pragma once

#include "io/scene_def.h"
#include "scene/stage.h"

#include <scree/jolt.h>

namespace scree {

/// Adds a prop's body over the ground. The physics system owns it.
Result<JPH::BodyID> add_prop(const PropDef& def, const Stage& stage, jolt::Adapter& adapter);

} // namespace scree
