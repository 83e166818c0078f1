// A Jolt vehicle built from a `VehicleDef`, for a game that has none of its own.
#pragma once

#include <scree/jolt.h>

namespace scree::jolt {

class Vehicle {
public:
    /// Adds the body and its constraint to the adapter's physics system, in one of the game's moving layers.
    /// The adapter must stay where it is while the vehicle lives.
    static Result<Vehicle> create(Adapter& adapter, const VehicleDef& def, const Pose& pose,
                                  JPH::ObjectLayer layer);

    Vehicle(Vehicle&& other) noexcept;
    Vehicle& operator=(Vehicle&& other) noexcept;
    ~Vehicle();

    /// Call before each physics update. Inputs are clamped to their ranges, and NaN counts as 0.
    void drive(const DriverInput& input, float dt);
    /// The same, wheel by wheel, in the order of `VehicleState::wheels`. Wheels past the end of the list roll
    /// freely, and a track obeys its first wheel's command. Commands are clamped to what the vehicle can do,
    /// and NaN counts as 0.
    void drive(std::span<const WheelCommand> wheels, float dt);
    /// Reuses the memory in `state`.
    void read_state(VehicleState& state) const;

    /// Sets it down at rest.
    Result<> place(const Pose& pose);
    /// Takes on another vehicle's velocity, gear, wheel speeds and place in snapshots, as when a definition
    /// is reloaded.
    void match_motion(const Vehicle& other);

    JPH::BodyID body() const;
    JPH::VehicleConstraint& constraint() const;

private:
    friend struct VehicleAccess;
    struct State;
    explicit Vehicle(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace scree::jolt
