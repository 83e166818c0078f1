// Where a wheel settles in Bekker soil, and what the soil does to it. docs/soil.md has the model.
#pragma once

#include "ground/height_field.h"

#include <scree/soil.h>

namespace scree {

/// See `World::contact`.
std::optional<WheelContact> wheel_contact(const HeightField& field, std::span<const Soil> soils,
                                          const WheelContactQuery& query);

/// The same for a wheel at `center` from the grid's origin, whatever the query's own pose.
std::optional<WheelContact> wheel_contact(const HeightField& field, std::span<const Soil> soils, DVec3 center,
                                          DVec3 axle, const WheelContactQuery& query);

/// How far above its floor a soil stops giving: the top of its first hard layer.
Height firm_base(const Strata& strata);

} // namespace scree
