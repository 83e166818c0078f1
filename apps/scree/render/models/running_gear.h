// Generated wheels and axles.
#pragma once

#include "render/models/model_builder.h"

#include <scree/vehicle.h>

namespace scree {

/// Adds a wheel about the origin, with its axle along X. Both faces are alike. The lugs' tips are at its
/// radius.
void add_wheel(ModelBuilder& model, const Wheel& wheel, const Finish& rim, float grime);

Model wheel_model(const Wheel& wheel, BodyStyle style);
/// A beam between the hubs, with the differential and the springs. Its origin is midway between them.
Model axle_model(const AxleDef& axle);

} // namespace scree
