// Reading an equirectangular map as a smooth function on the sphere.
#pragma once

#include <scree/planet.h>

namespace scree::planet {

Result<> check(const GlobalMap& map);

/// The angle that one cell spans from north to south.
inline double cell_of(const GlobalMap& map) {
    return std::numbers::pi / map.rows;
}

/// Blurs the rows near the poles, whose cells are slivers, until what they show is no finer across than it
/// is along. The first and last become level, so that each pole has one height.
void smooth_poles(GlobalMap& map);

/// A cubic B-spline, which has no creases and never overshoots.
float height_on(const GlobalMap& map, DVec3 direction);

} // namespace scree::planet
