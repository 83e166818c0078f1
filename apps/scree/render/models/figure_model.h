// The limbs of walkers and ragdolls, dressed.
#pragma once

#include "jolt/limb.h"
#include "render/models/model.h"

namespace scree {

/// In the limb's own frame. Figures of different `number` wear different clothes.
Model limb_model(const Limb& limb, int number);

} // namespace scree
