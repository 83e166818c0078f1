// Sinking a panel's samples toward the centre, all at once, so that a field is evaluated in batches.
#pragma once

#include "core/function_ref.h"
#include "field/radial/panel.h"

namespace scree::radial {

/// Writes, for each point, about how far it is from the nearest matter, or 0 or less if it is in matter.
using Clearance = FunctionRef<Result<>(std::span<const Vec3> points, std::span<float> values)>;

/// Lowers each sample until it first meets matter, or its radius is `floor`. It may pass through what is
/// thinner than `step`. Gives the samples that have moved.
Result<std::vector<int>> sink(Panel& panel, Clearance clearance, float step, float floor);

} // namespace scree::radial
