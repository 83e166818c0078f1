#pragma once

#include "io/scene_def.h"
#include "render/models/model.h"

namespace scree {

/// A crate, a plank, a barrel, a ball or a capsule, centred on the origin.
Model prop_model(const PropDef& prop);

} // namespace scree
