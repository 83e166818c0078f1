// An edit's shape as a polyhedron on a solid's grid.
#pragma once

#include "csg/grid.h"
#include "csg/kernel.h"

#include <scree/edit.h>

namespace scree::csg {

/// One that is not to be added is only sure to be right within `wanted`, and so may be of any size.
Result<Brep> cutter_of(const Edit& edit, const Grid& grid, const Bounds& wanted, Kernel& kernel);

} // namespace scree::csg
