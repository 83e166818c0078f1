// How bodies' ids and vehicles' states are stored. The order of their fields is part of the formats.
#pragma once

#include "core/stored_types.h"

#include <scree/vehicle.h>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyID.h>

JPH_NAMESPACE_BEGIN

/// Its index and its sequence number, as Jolt has changed how it packs them. It is a real body's.
void transfer(auto& io, scree::Is<BodyID> auto& id) {
    uint32 index = id.GetIndex();
    uint8 sequence = id.GetSequenceNumber();
    io(index, sequence);
    if constexpr (std::remove_reference_t<decltype(io)>::reading)
        id = io.require(index < BodyID::cMaxBodyIndex, "a body's id is out of range")
                 ? BodyID(index, sequence)
                 : BodyID();
}

JPH_NAMESPACE_END

namespace scree {

void transfer(auto& io, Is<WheelState> auto& w) {
    io(w.pose, w.on_ground, w.load, w.spin, w.longitudinal_slip, w.lateral_slip, w.sinkage, w.material,
       w.forward_speed, w.longitudinal_force, w.lateral_force, w.torque, w.on_firm_base, w.steer_angle);
}

void transfer(auto& io, Is<VehicleState> auto& v) {
    io(v.pose, v.velocity, v.speed, v.rpm, v.gear, v.wheels, v.blade, v.track_travel, v.rockers, v.bogies,
       v.angular_velocity);
}

} // namespace scree
