// Which frame Jolt runs in on a planet, and which way things fall in it.
#pragma once

#include "jolt/frame.h"

#include <scree/planet.h>

namespace scree::jolt {

/// The frame to change to for a focus, if any. It is that of the patch under the focus, but one that is in
/// use serves until the focus is well outside its patch, so that driving along a border does not flip between
/// two.
class FramePicker {
public:
    std::optional<Pose> next(const Planet& planet, const Pose& current, DVec3 focus);

private:
    Pose frame_{};                  // Of the patch that was last looked at.
    std::array<DVec3, 3> inward_{}; // Its walls.
    double slack_ = 0;              // rad
};

/// Turns Jolt's gravity toward the planet's centre as seen from the frame's origin.
void aim_gravity(JPH::PhysicsSystem& physics, const Frame& frame);
/// Jolt has one gravity for all. This gives each awake body the rest of its own, as a force for the next
/// update. With a `share` of -1 it takes that back.
void bend_gravity(JPH::PhysicsSystem& physics, const Frame& frame, float share = 1);

} // namespace scree::jolt
