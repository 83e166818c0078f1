// What turns in any of Jolt's vehicles, and what its driver last asked for.
#pragma once

#include "core/archive.h"

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Vehicle/VehicleConstraint.h>
#include <Jolt/Physics/Vehicle/VehicleTransmission.h>

namespace JPH {
class WheeledVehicleController;
} // namespace JPH

namespace scree::jolt {

struct Drivetrain {
    struct Wheel {
        float spin = 0;             ///< rad/s
        float angle = 0, steer = 0; ///< rad

        friend void transfer(auto& io, Is<Wheel> auto& wheel) { io(wheel.spin, wheel.angle, wheel.steer); }
    };

    std::vector<Wheel> wheels{};
    float rpm = 0;
    int gear = 0;
    float clutch = 1;
    std::array<float, 4> inputs{};      ///< The arguments of its controller's `SetDriverInput`.
    std::array<float, 2> track_spins{}; ///< rad/s
};

void transfer(auto& io, Is<Drivetrain> auto& d) {
    io(d.wheels, d.rpm, d.gear, d.clutch, d.inputs, d.track_spins);
}

/// Null unless it runs on tyres.
JPH::WheeledVehicleController* tires_of(JPH::VehicleConstraint& vehicle);
/// Null for a controller that is not Jolt's.
JPH::VehicleTransmission* gearbox_of(JPH::VehicleConstraint& vehicle);

Drivetrain drivetrain_of(JPH::VehicleConstraint& vehicle);
/// Whether the vehicle has as many wheels, and that gear.
bool fits(const Drivetrain& drivetrain, JPH::VehicleConstraint& vehicle);
void recall(const Drivetrain& drivetrain, JPH::VehicleConstraint& vehicle);

} // namespace scree::jolt
