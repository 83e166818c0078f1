// A `VehicleDef` in Jolt's terms.
#pragma once

#include <scree/vehicle.h>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

namespace scree::jolt {

/// The definition must be valid.
JPH::BodyCreationSettings chassis_settings(const VehicleDef& def);
JPH::VehicleConstraintSettings constraint_settings(const VehicleDef& def);

} // namespace scree::jolt
