// Polygonization in Bloomenthal's steps, each with its choices: find the cells that the surface crosses, take
// them as cubes or tetrahedra, find each edge's crossing by binary subdivision, and join the crossings up.
#pragma once

#include "field/region.h"

namespace scree::field {

Result<Polygonization> polygonize_plainly(const Region& region, const Polygonizer& how, bool scalar);

} // namespace scree::field
