#pragma once

#include "convex/skins.h"

namespace scree::convex {

/// The bare patches of all the cells, as a closed mesh with no T-junctions.
Mesh closed_surface(const Complex& complex, std::span<const CellId> cells, const Skins& skins);

} // namespace scree::convex
