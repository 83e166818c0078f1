// What differs between kinds of running gear: how the driver's or a robot's wishes reach the ground.
#pragma once

#include "jolt/vehicle_motors.h"

#include <memory>
#include <span>

namespace scree::jolt {

/// What a drive keeps from one step to the next. Each kind uses some of it.
struct DriveMemory {
    std::vector<MotorWheel::Memory> wheels{};
    float clutch_strength = 0, least_slip = 1, dt = 0;
    float travel = 0, pivot = 0;
    std::array<Motor, 2> track_motors{};
    std::array<double, 2> track_travel{};
    Vec3 joint_angles{}, joint_speeds{};
};

void transfer(auto& io, Is<DriveMemory> auto& m) {
    io(m.wheels, m.clutch_strength, m.least_slip, m.dt, m.travel, m.pivot, m.track_motors, m.track_travel,
       m.joint_angles, m.joint_speeds);
}

/// Inputs and commands are finite and within their ranges, `steer` has been slowed by the steering's time,
/// and there is a command for every wheel.
class Drive {
public:
    /// The definition and the constraint must outlive it.
    Drive(const VehicleDef& def, JPH::VehicleConstraint& constraint) : def_(&def), constraint_(&constraint) {}
    Drive(const Drive&) = delete;
    Drive& operator=(const Drive&) = delete;
    virtual ~Drive() = default;

    /// Returns whether it is trying to move the vehicle.
    virtual bool drive(const DriverInput& input, float dt) = 0;
    virtual void command(std::span<const WheelCommand> wheels, float dt) = 0;

    /// Adds what is its own to a state that has its pose and speed.
    virtual void read_state(VehicleState& state) const = 0;
    /// Carries on from a vehicle in this state, whose wheels are rolling without slip.
    virtual void match(const VehicleState& state) = 0;

    virtual DriveMemory memory() const = 0;
    virtual void recall(const DriveMemory& memory) = 0;

protected:
    const VehicleDef& def() const { return *def_; }
    JPH::VehicleConstraint& constraint() const { return *constraint_; }
    JPH::Body& chassis() const { return *constraint_->GetVehicleBody(); }
    float speed() const { return chassis().GetLinearVelocity().Dot(chassis().GetRotation().RotateAxisZ()); }

private:
    const VehicleDef* def_;
    JPH::VehicleConstraint* constraint_;
};

// The constraint must have been made from `constraint_settings(def)`.
std::unique_ptr<Drive> make_engine_drive(const VehicleDef& def, JPH::VehicleConstraint& constraint);
std::unique_ptr<Drive> make_track_drive(const VehicleDef& def, JPH::VehicleConstraint& constraint);
std::unique_ptr<Drive> make_rover_drive(const VehicleDef& def, JPH::VehicleConstraint& constraint);

/// From `value` toward `target`, by no more than `reach`.
inline float approach(float value, float target, float reach) {
    return value + std::clamp(target - value, -reach, reach);
}

/// The point along the vehicle about which it turns: between the axles that do not steer.
inline float pivot_of(const VehicleDef& def) {
    float sum = 0;
    float count = 0;
    for (const AxleDef& axle : def.axles) {
        if (axle.max_steer == 0) {
            sum += axle.position;
            count += 1;
        }
    }
    return count > 0 ? sum / count : 0;
}

/// The friction ellipse, which Jolt leaves out: the share of its sideways grip that a tyre keeps while it
/// drives or brakes. Without it a vehicle under power tips over where a real one would slide.
inline float side_grip(float longitudinal, float longitudinal_limit) {
    constexpr float spinning = 0.45f;
    const float used = longitudinal / std::max(longitudinal_limit, 1e-9f);
    return std::sqrt(std::max(1 - used * used, spinning * spinning));
}

/// The speed that a driver asks of motors that run at `current`. Stopping is twice as quick as starting.
inline float motor_speed(float current, float throttle, float brake, const MotorDef& motor, float dt) {
    const float wanted = throttle * (1 - brake) * motor.max_speed;
    const bool slowing = (wanted - current) * current < 0;
    return approach(current, wanted, motor.acceleration * (slowing ? 2.0f : 1.0f) * dt);
}

/// 1 for a wheel on the left, -1 on the right.
inline float side_of(std::size_t wheel) {
    return wheel % 2 == 0 ? 1.0f : -1.0f;
}

} // namespace scree::jolt
