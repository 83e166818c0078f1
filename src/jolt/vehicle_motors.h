// Jolt's vehicle controllers, with motors that are solved together with the grip on the ground. A torque
// chosen before the step could not hold a speed, as it would not know the load.
#pragma once

#include "core/archive.h"

#include <scree/vehicle.h>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Vehicle/TrackedVehicleController.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include <functional>
#include <span>

namespace scree::jolt {

/// Brings a shaft to a speed, as far as its torque allows.
class Motor {
public:
    /// rad/s and N m. With no torque the shaft turns freely.
    void aim(float speed, float max_torque);
    /// A torque is the top speed, pursued with that torque.
    void obey(const WheelCommand& command, const MotorDef& limits);
    bool pulling() const { return speed_ != 0 && max_torque_ > 0; }
    bool on() const { return max_torque_ > 0; }
    float torque() const { return torque_; }
    /// Changes only where the next solve starts from.
    void expect(float torque) { torque_ = std::clamp(torque, -max_torque_, max_torque_); }

    /// Starts a step with the last step's torque. Both return the shaft's new speed.
    float begin(float spin, float inertia, float dt) const;
    /// One iteration of the solver.
    float solve(float spin, float inertia, float dt);

private:
    friend void transfer(auto& io, Is<Motor> auto& motor) {
        io(motor.speed_, motor.max_torque_, motor.torque_);
        io.require(motor.max_torque_ >= 0, "a motor's torque is limited to less than none");
    }

    float speed_ = 0;
    float max_torque_ = 0;
    float torque_ = 0;
};

/// Resists a point of the chassis moving forward or back. Being solved like friction, it can stall the
/// vehicle, and never reverses it.
struct Drag {
    JPH::Vec3 lever = JPH::Vec3::sZero(); ///< From the centre of mass to the point.
    float ahead = 0, behind = 0;          ///< N
    JPH::AxisConstraintPart part{};

    void begin(const JPH::Body& chassis);
    bool solve(JPH::Body& chassis, float dt);
};

// NOLINTBEGIN(readability-identifier-naming): the names of overrides are Jolt's.

class MotorWheel final : public JPH::WheelWV {
public:
    using WheelWV::WheelWV;

    /// The definition's settings are this wheel's alone, so its mount and its steering can be moved.
    JPH::WheelSettingsWV& settings() { return const_cast<JPH::WheelSettingsWV&>(*GetSettings()); }
    /// m/s at which the mount moves away from the ground in this step, which the damper must not resist.
    void set_lift_speed(float speed) { mAntiRollBarImpulse = speed; }
    /// Jolt turns every wheel by the input times its limit. The input stays at 1, and the limit is the angle.
    void steer(float leftward) { settings().mMaxSteerAngle = -leftward; }
    /// Turns toward an angle, within the axle's lock and no faster than `steer_time` allows.
    void steer_toward(float leftward, const AxleDef& axle, float steer_time, float dt);

    struct Memory {
        Motor motor{};
        float steer_limit = 0, lift_speed = 0;

        friend void transfer(auto& io, Is<Memory> auto& m) { io(m.motor, m.steer_limit, m.lift_speed); }
    };
    Memory memory() const { return {motor, GetSettings()->mMaxSteerAngle, mAntiRollBarImpulse}; }
    void recall(const Memory& memory);

    Motor motor;
};

/// With its motors off it is exactly Jolt's controller.
class MotorWheels final : public JPH::WheeledVehicleController {
public:
    struct Settings final : JPH::WheeledVehicleControllerSettings {
        JPH::VehicleController* ConstructController(JPH::VehicleConstraint& constraint) const override {
            return new MotorWheels(*this, constraint);
        }
    };
    using WheeledVehicleController::WheeledVehicleController;

    static MotorWheels& of(JPH::VehicleConstraint& constraint) {
        return *static_cast<MotorWheels*>(constraint.GetController());
    }
    MotorWheel& wheel(std::size_t index) const {
        return *static_cast<MotorWheel*>(mConstraint.GetWheel(static_cast<JPH::uint>(index)));
    }

    std::vector<MotorWheel::Memory> memory() const;
    void recall(std::span<const MotorWheel::Memory> wheels) const;

    /// Called in each step that the vehicle is awake, once its wheels have found the ground.
    std::function<void(float dt)> before_solving;
    Drag drag;

protected:
    JPH::Wheel* ConstructWheel(const JPH::WheelSettings& settings) const override;
    bool AllowSleep() const override;
    void PostCollide(float dt, JPH::PhysicsSystem& physics) override;
    bool SolveLongitudinalAndLateralConstraints(float dt) override;

private:
    void relax_motors(float dt) const;
};

/// A motor for each track, as in a hydrostatic drive. Jolt's engine ties the tracks' speeds to a ratio, and
/// cannot steer while it brakes, so it is left in neutral.
class MotorTracks final : public JPH::TrackedVehicleController {
public:
    struct Settings final : JPH::TrackedVehicleControllerSettings {
        JPH::VehicleController* ConstructController(JPH::VehicleConstraint& constraint) const override {
            return new MotorTracks(*this, constraint);
        }
    };
    using TrackedVehicleController::TrackedVehicleController;

    static MotorTracks& of(JPH::VehicleConstraint& constraint) {
        return *static_cast<MotorTracks*>(constraint.GetController());
    }

    std::array<Motor, 2> motors{};
    std::array<double, 2> travel{}; ///< m
    Drag drag;

protected:
    bool AllowSleep() const override;
    void PostCollide(float dt, JPH::PhysicsSystem& physics) override;
    bool SolveLongitudinalAndLateralConstraints(float dt) override;

private:
    bool solve_grip(JPH::WheelTV& wheel, float dt);
};

// NOLINTEND(readability-identifier-naming)

} // namespace scree::jolt
