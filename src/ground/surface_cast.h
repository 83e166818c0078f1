// A ray against one height field's surface. It knows nothing of caves.
#pragma once

#include "ground/height_field.h"

namespace scree {

/// `start` is from the grid's origin, and `direction` has unit length. All are finite.
std::optional<GroundRayHit> cast_at_surface(const HeightField& field, DVec3 start, DVec3 direction,
                                            double max_distance);

} // namespace scree
