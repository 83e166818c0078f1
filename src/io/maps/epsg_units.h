// The units that EPSG codes stand for. A GeoTIFF may give a system's code and leave its unit implied.
#pragma once

#include <scree/math.h>

#include <optional>

namespace scree {

inline constexpr double foot = 0.3048;               ///< m
inline constexpr double survey_foot = 1200.0 / 3937; ///< m
inline constexpr double degree = radians(1.0);       ///< rad

/// The size of a unit of measure, in m or rad.
std::optional<double> epsg_unit(int code);

/// The unit of a projected or vertical system, in m. One that is not known to be in feet is in metres.
double unit_of_epsg_system(int code);

} // namespace scree
