#include "io/maps/georeference.h"

#include "core/trig.h"

namespace scree {
namespace {

/// The m along the parallel and along the meridian in one radian: the ellipsoid's radii of curvature.
MapPoint metres_per_radian(const CoordinateSystem& system, double latitude) {
    const SinCos angle = sin_cos(latitude);
    const double eccentricity_squared = system.flattening * (2 - system.flattening);
    const double w = 1 - eccentricity_squared * angle.sin * angle.sin;
    const double prime_vertical = system.equator_radius / std::sqrt(w);
    return {prime_vertical * angle.cos, prime_vertical * (1 - eccentricity_squared) / w};
}

} // namespace

DVec2 cell_size(const Georeference& georeference, int columns, int rows) {
    const auto& [placement, system] = georeference;
    MapPoint metres{system.unit, system.unit};
    if (system.coordinates == Coordinates::angles) {
        const double latitude = placement.at((columns - 1) / 2.0, (rows - 1) / 2.0).north * system.unit;
        metres = metres_per_radian(system, latitude) * system.unit;
    }
    const auto on_ground = [&](MapPoint step) {
        return length(DVec2{step.east * metres.east, step.north * metres.north});
    };
    return {on_ground(placement.column_step), on_ground(placement.row_step)};
}

} // namespace scree
