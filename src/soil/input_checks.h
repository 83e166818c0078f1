// The ranges of what presses on the ground.
#pragma once

#include <scree/body.h>
#include <scree/edit.h>
#include <scree/result.h>
#include <scree/wheel.h>

namespace scree {

inline constexpr float max_wheel_load = 3e7f, max_body_load = 1e12f; // N
inline constexpr float max_body_impact = 1e15f;                      // J
inline constexpr float max_wheel_speed = 1e4f;                       // m/s

Result<> check(const WheelImprint& imprint, double soil_cell);
/// All but its shape, which `ShapeStore::add` checks.
Result<> check(const BodyImprint& imprint);
Result<> check(const BladeImprint& imprint);
Result<> check(const Crater& crater);

} // namespace scree
