#pragma once

#include "render/land_maps.h"

namespace scree {

/// The y at which the walls end, and the backdrop's lowland lies.
double rim_bottom(const LandSamples& land);

/// Walls of earth down from the map's edges, so that from outside it is a block of land and not a sheet.
Instance map_rim(const LandSamples& land, std::span<const Soil> soils);

} // namespace scree
