// The shapes of generated terrain.
#pragma once

#include "io/scene_def.h"

namespace scree {

/// m, at a point of the world.
double landform_height(const TerrainDef& def, DVec2 point);

} // namespace scree
