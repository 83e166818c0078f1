// The ground under a whole wheel.
#pragma once

#include "ground/height_field.h"

namespace scree {

struct Footing {
    /// Of the plane through the footprint's four corners. Unlike the one sample that happens to touch, it
    /// turns smoothly as the wheel rolls, and it feels the wall of a rut ahead.
    Vec3 normal;
    Vec3 rest_normal;
    float rest_gap;  ///< m from the wheel's centre to the undisturbed ground, along `rest_normal`.
    float rut_depth; ///< m, straight under the centre.
    MaterialId material;
};

/// `center` is from the grid's origin.
Footing footing_under(const HeightField& field, Wheel wheel, DVec3 center, DVec3 axle);

} // namespace scree
