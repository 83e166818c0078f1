#pragma once

#include <scree/planet.h>

namespace scree {

/// As `Planet::field_of`, without the arrays that take its time. The patch is on the physics level.
PatchField layout_of(const Planet& planet, PatchId patch);

} // namespace scree
