// A small planet as a height map: one distance from its centre for each direction. See docs/fields.md.
#pragma once

#include <scree/field.h>

namespace scree {

struct RadialDef {
    /// Its outermost surface, as seen from the origin, which must be inside it. The solid keeps the field,
    /// and asks it for the material of whatever an edit lays bare.
    Field field{};
    float cell = 0.25f; ///< m between samples, where they are furthest apart.
};

/// An edit lowers the surface that lies in its shape toward the centre, and never past it. So the solid has
/// no tunnel and no overhang, and is one piece for ever. Edits that add or paint are refused.
Result<Solid> radial_solid(const RadialDef& def, const SolidContext& context = {});

} // namespace scree
