#pragma once

#include "csg/geometry.h"

namespace scree::csg {

/// Where in one Brep the first of two polyhedra ends, and the second begins.
struct Operands {
    Index point = 0, face = 0;
    Bounds first_bounds{}, second_bounds{};
    bool second_inverted = false;
};

} // namespace scree::csg
