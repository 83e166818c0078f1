#pragma once

#include <scree/planet.h>

namespace scree {

/// As `Planet::map_of`, without the arrays that take its time. The patch is on the physics level.
PatchMap layout_of(const Planet& planet, PatchId patch);

} // namespace scree
