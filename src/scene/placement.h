// Putting things on the ground. Points and heights are the stage's.
#pragma once

#include "scene/stage.h"

#include <scree/vehicle.h>

#include <string_view>

namespace scree {

/// The horizontal unit vector of a heading, which is clockwise from north.
DVec2 heading_vector(double heading);
/// The rotation that turns +Z to a horizontal unit vector.
Quat facing(DVec2 direction);
/// Turns about Z, then X, then Y, each counter-clockwise as seen from the axis's positive end.
Quat rotation_of(Vec3 degrees);

/// The nearest point that is at least `margin` inside the map's edge, or as far inside as there is.
DVec2 nearest_on_map(const Stage& stage, DVec2 point, double margin = 0);
/// Off the map, the edge's height.
double height_near(const Stage& stage, DVec2 point);
/// The error starts with `what`, and gives the map's extent.
Result<> check_on_map(const Stage& stage, DVec2 point, std::string_view what);

/// A good place to start a drive: level, smooth and near the middle.
DVec2 level_ground(const Stage& stage);

/// The vehicle leaning with the slope, with no wheel in the ground. The pose is in the world.
Pose standing_pose(const Stage& stage, const VehicleDef& vehicle, DVec2 position, DVec2 direction);

} // namespace scree
