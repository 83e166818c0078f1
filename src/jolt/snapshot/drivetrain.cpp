#include "jolt/snapshot/drivetrain.h"

#include <Jolt/Physics/Vehicle/TrackedVehicleController.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace scree::jolt {
namespace {

/// Jolt's controllers have no type information, but their wheels' settings do.
template <class Controller, class Settings>
Controller* controller_of(JPH::VehicleConstraint& vehicle) {
    const bool is = !vehicle.GetWheels().empty() &&
                    JPH::DynamicCast<Settings>(vehicle.GetWheel(0)->GetSettings()) != nullptr;
    return is ? static_cast<Controller*>(vehicle.GetController()) : nullptr;
}

JPH::TrackedVehicleController* tracks_of(JPH::VehicleConstraint& vehicle) {
    return controller_of<JPH::TrackedVehicleController, JPH::WheelSettingsTV>(vehicle);
}

} // namespace

JPH::WheeledVehicleController* tires_of(JPH::VehicleConstraint& vehicle) {
    return controller_of<JPH::WheeledVehicleController, JPH::WheelSettingsWV>(vehicle);
}

JPH::VehicleTransmission* gearbox_of(JPH::VehicleConstraint& vehicle) {
    if (JPH::WheeledVehicleController* tires = tires_of(vehicle))
        return &tires->GetTransmission();
    JPH::TrackedVehicleController* tracks = tracks_of(vehicle);
    return tracks ? &tracks->GetTransmission() : nullptr;
}

Drivetrain drivetrain_of(JPH::VehicleConstraint& vehicle) {
    Drivetrain drivetrain;
    for (const JPH::Wheel* wheel : vehicle.GetWheels())
        drivetrain.wheels.push_back(
            {wheel->GetAngularVelocity(), wheel->GetRotationAngle(), wheel->GetSteerAngle()});
    if (const JPH::VehicleTransmission* gearbox = gearbox_of(vehicle)) {
        drivetrain.gear = gearbox->GetCurrentGear();
        drivetrain.clutch = gearbox->GetClutchFriction();
    }
    if (const JPH::WheeledVehicleController* tires = tires_of(vehicle)) {
        drivetrain.rpm = tires->GetEngine().GetCurrentRPM();
        drivetrain.inputs = {tires->GetForwardInput(), tires->GetRightInput(), tires->GetBrakeInput(),
                             tires->GetHandBrakeInput()};
    } else if (const JPH::TrackedVehicleController* tracks = tracks_of(vehicle)) {
        drivetrain.rpm = tracks->GetEngine().GetCurrentRPM();
        drivetrain.inputs = {tracks->GetForwardInput(), tracks->GetLeftRatio(), tracks->GetRightRatio(),
                             tracks->GetBrakeInput()};
        drivetrain.track_spins = {tracks->GetTracks()[0].mAngularVelocity,
                                  tracks->GetTracks()[1].mAngularVelocity};
    }
    return drivetrain;
}

bool fits(const Drivetrain& drivetrain, JPH::VehicleConstraint& vehicle) {
    const JPH::VehicleTransmission* gearbox = gearbox_of(vehicle);
    const bool has_gear =
        gearbox == nullptr || (std::cmp_less_equal(drivetrain.gear, gearbox->mGearRatios.size()) &&
                               std::cmp_less_equal(-drivetrain.gear, gearbox->mReverseGearRatios.size()));
    return has_gear && drivetrain.wheels.size() == vehicle.GetWheels().size();
}

void recall(const Drivetrain& drivetrain, JPH::VehicleConstraint& vehicle) {
    for (JPH::uint i = 0; i < drivetrain.wheels.size(); ++i) {
        JPH::Wheel& wheel = *vehicle.GetWheel(i);
        wheel.SetAngularVelocity(drivetrain.wheels[i].spin);
        wheel.SetRotationAngle(drivetrain.wheels[i].angle);
        wheel.SetSteerAngle(drivetrain.wheels[i].steer);
    }
    if (JPH::VehicleTransmission* gearbox = gearbox_of(vehicle))
        gearbox->Set(drivetrain.gear, std::clamp(drivetrain.clutch, 0.0f, 1.0f));
    const std::array<float, 4>& inputs = drivetrain.inputs;
    if (JPH::WheeledVehicleController* tires = tires_of(vehicle)) {
        tires->GetEngine().SetCurrentRPM(drivetrain.rpm);
        tires->SetDriverInput(inputs[0], inputs[1], inputs[2], inputs[3]);
    } else if (JPH::TrackedVehicleController* tracks = tracks_of(vehicle)) {
        const auto ratio = [](float value) { return value == 0 ? 1 : value; }; // Jolt divides by it.
        tracks->GetEngine().SetCurrentRPM(drivetrain.rpm);
        tracks->SetDriverInput(inputs[0], ratio(inputs[1]), ratio(inputs[2]), inputs[3]);
        for (std::size_t side = 0; side < 2; ++side)
            tracks->GetTracks()[side].mAngularVelocity = drivetrain.track_spins[side];
    }
}

} // namespace scree::jolt
