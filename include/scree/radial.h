// A small planet as a height map: one distance from its centre for each direction. See docs/fields.md.
#pragma once

#include <scree/field.h>

namespace scree {

struct RadialDef {
    /// Its outermost surface, as seen from the origin, which must be inside it, and its materials.
    Field field{};
    float cell = 0.25f; ///< m between samples, where they are furthest apart.
};

/// An edit lowers the surface that lies in its shape toward the centre. One that would leave a roof of
/// `Edit::min_roof`, reach the centre, add or paint first turns the solid into an implicit one.
Result<Solid> radial_solid(const RadialDef& def, const SolidContext& context = {});

} // namespace scree
