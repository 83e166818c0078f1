// A solid's blocks, with their groups and repeats laid out.
#pragma once

#include "scene/material_shelf.h"

#include <scree/field.h>

namespace scree {

struct PlacedBlock {
    const BlockDef* def; ///< Gives its shape.
    Pose pose;
    MaterialId material;
    float dice;
    bool cut;
};

/// In the order of the file. They refer to `source`.
Result<std::vector<PlacedBlock>> place_blocks(const SolidSource& source, MaterialShelf& materials);

/// Convex cells. What cuts leave bare counts as original surface.
Result<Solid> convex_solid_of(std::span<const PlacedBlock> blocks);
/// Here spheres are round, and so are cylinders of 16 sides or more.
Field field_of(std::span<const PlacedBlock> blocks);

} // namespace scree
