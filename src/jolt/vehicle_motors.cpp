#include "jolt/vehicle_motors.h"

#include "jolt/vehicle_drive.h"

namespace scree::jolt {
namespace {

/// A track must shear the ground to pull. Its pull grows evenly up to this slip.
constexpr float full_grip_slip = 0.25f;

} // namespace

void Motor::aim(float speed, float max_torque) {
    speed_ = speed;
    max_torque_ = max_torque;
    expect(torque_);
}

void Motor::obey(const WheelCommand& command, const MotorDef& limits) {
    if (command.speed)
        aim(std::clamp(*command.speed, -limits.max_speed, limits.max_speed), limits.max_torque);
    else
        aim(std::copysign(limits.max_speed, command.torque),
            std::min(std::abs(command.torque), limits.max_torque));
}

float Motor::begin(float spin, float inertia, float dt) const {
    return spin + torque_ * dt / inertia;
}

float Motor::solve(float spin, float inertia, float dt) {
    const float before = torque_;
    torque_ = std::clamp(torque_ + (speed_ - spin) * inertia / dt, -max_torque_, max_torque_);
    return spin + (torque_ - before) * dt / inertia;
}

void Drag::begin(const JPH::Body& chassis) {
    part.Deactivate();
    if (ahead > 0 || behind > 0)
        part.CalculateConstraintProperties(chassis, lever, JPH::Body::sFixedToWorld, JPH::Vec3::sZero(),
                                           chassis.GetRotation().RotateAxisZ());
}

bool Drag::solve(JPH::Body& chassis, float dt) {
    return part.IsActive() &&
           part.SolveVelocityConstraint(chassis, JPH::Body::sFixedToWorld,
                                        chassis.GetRotation().RotateAxisZ(), -behind * dt, ahead * dt);
}

void MotorWheel::steer_toward(float leftward, const AxleDef& axle, float steer_time, float dt) {
    const float lock = std::abs(axle.max_steer);
    steer(approach(GetSteerAngle(), std::clamp(leftward, -lock, lock),
                   lock * dt / std::max(steer_time, dt / 2)));
}

void MotorWheel::recall(const Memory& memory) {
    motor = memory.motor;
    settings().mMaxSteerAngle = memory.steer_limit;
    mAntiRollBarImpulse = memory.lift_speed;
}

std::vector<MotorWheel::Memory> MotorWheels::memory() const {
    std::vector<MotorWheel::Memory> wheels(mConstraint.GetWheels().size());
    for (std::size_t i = 0; i < wheels.size(); ++i)
        wheels[i] = wheel(i).memory();
    return wheels;
}

void MotorWheels::recall(std::span<const MotorWheel::Memory> wheels) const {
    for (std::size_t i = 0; i < mConstraint.GetWheels().size(); ++i)
        wheel(i).recall(i < wheels.size() ? wheels[i] : MotorWheel::Memory{});
}

JPH::Wheel* MotorWheels::ConstructWheel(const JPH::WheelSettings& settings) const {
    return new MotorWheel(static_cast<const JPH::WheelSettingsWV&>(settings));
}

bool MotorWheels::AllowSleep() const {
    for (std::size_t i = 0; i < mConstraint.GetWheels().size(); ++i)
        if (wheel(i).motor.pulling())
            return false;
    return WheeledVehicleController::AllowSleep();
}

/// Motors can push against each other for ever without any speed showing it. Real tyres creep
/// until they stop, and this does the same.
void MotorWheels::relax_motors(float dt) const {
    constexpr float rate = 10; // 1/s
    float torque = 0;
    float load = 0;
    for (std::size_t i = 0; i < mConstraint.GetWheels().size(); ++i) {
        torque += wheel(i).motor.torque();
        load += wheel(i).motor.on() ? wheel(i).GetSuspensionLambda() : 0;
    }
    for (std::size_t i = 0; i < mConstraint.GetWheels().size() && load > 0; ++i) {
        Motor& motor = wheel(i).motor;
        const float share = torque * wheel(i).GetSuspensionLambda() / load;
        motor.expect(motor.torque() + (share - motor.torque()) * std::min(rate * dt, 1.0f));
    }
}

void MotorWheels::PostCollide(float dt, JPH::PhysicsSystem& physics) {
    WheeledVehicleController::PostCollide(dt, physics);
    if (!mConstraint.GetVehicleBody()->IsActive())
        return;
    relax_motors(dt);
    drag.begin(*mConstraint.GetVehicleBody());
    for (std::size_t i = 0; i < mConstraint.GetWheels().size(); ++i) {
        MotorWheel& w = wheel(i);
        w.SetAngularVelocity(w.motor.begin(w.GetAngularVelocity(), w.GetSettings()->mInertia, dt));
    }
    if (before_solving)
        before_solving(dt);
}

bool MotorWheels::SolveLongitudinalAndLateralConstraints(float dt) {
    bool changed = WheeledVehicleController::SolveLongitudinalAndLateralConstraints(dt);
    for (std::size_t i = 0; i < mConstraint.GetWheels().size(); ++i) {
        MotorWheel& w = wheel(i);
        const float spin = w.motor.solve(w.GetAngularVelocity(), w.GetSettings()->mInertia, dt);
        changed = changed || spin != w.GetAngularVelocity();
        w.SetAngularVelocity(spin);
    }
    return drag.solve(*mConstraint.GetVehicleBody(), dt) || changed;
}

bool MotorTracks::AllowSleep() const {
    return !motors[0].pulling() && !motors[1].pulling();
}

void MotorTracks::PostCollide(float dt, JPH::PhysicsSystem& physics) {
    const std::array spins{mTracks[0].mAngularVelocity, mTracks[1].mAngularVelocity};
    TrackedVehicleController::PostCollide(dt, physics);
    drag.begin(*mConstraint.GetVehicleBody());
    const bool awake = mConstraint.GetVehicleBody()->IsActive();
    for (std::size_t side = 0; side < 2; ++side) {
        JPH::VehicleTrack& track = mTracks[side];
        travel[side] += spins[side] * mConstraint.GetWheel(track.mDrivenWheel)->GetSettings()->mRadius * dt;
        track.mAngularVelocity = awake ? motors[side].begin(spins[side], track.mInertia, dt) : 0;
    }
}

/// Grip is shared between the two directions, so that a slipping track also slides sideways. That is what
/// lets a long machine skid round.
bool MotorTracks::solve_grip(JPH::WheelTV& wheel, float dt) {
    JPH::VehicleTrack& track = mTracks[wheel.mTrackIndex];
    const float radius = mConstraint.GetWheel(track.mDrivenWheel)->GetSettings()->mRadius;
    const JPH::Body& chassis = *mConstraint.GetVehicleBody();
    const JPH::Vec3 along = wheel.GetContactLongitudinal();
    const JPH::Vec3 lever =
        JPH::Vec3(wheel.GetContactPosition() - chassis.GetCenterOfMassPosition()).Cross(along);
    const float give = radius * radius / track.mInertia + chassis.GetMotionProperties()->GetInverseMass() +
                       lever.Dot(chassis.GetInverseInertia().Multiply3x3(lever));
    const float slip =
        track.mAngularVelocity * radius -
        along.Dot(chassis.GetPointVelocity(wheel.GetContactPosition()) - wheel.GetContactPointVelocity());

    const float limit = wheel.mCombinedLongitudinalFriction * wheel.GetSuspensionLambda();
    const float before = wheel.GetLongitudinalLambda();
    const float creep = full_grip_slip * std::abs(track.mAngularVelocity) * radius / std::max(limit, 1e-6f);
    const float impulse = std::clamp(before + (slip - creep * before) / (give + creep), -limit, limit);
    const bool pulled = wheel.SolveLongitudinalConstraintPart(mConstraint, impulse, impulse);
    track.mAngularVelocity = motors[wheel.mTrackIndex].solve(
        track.mAngularVelocity - (impulse - before) * radius / track.mInertia, track.mInertia, dt);

    const float side_limit =
        wheel.mCombinedLateralFriction * wheel.GetSuspensionLambda() * side_grip(impulse, limit);
    return wheel.SolveLateralConstraintPart(mConstraint, -side_limit, side_limit) || pulled;
}

bool MotorTracks::SolveLongitudinalAndLateralConstraints(float dt) {
    for (std::size_t side = 0; side < 2; ++side)
        mTracks[side].mAngularVelocity =
            motors[side].solve(mTracks[side].mAngularVelocity, mTracks[side].mInertia, dt);
    bool changed = false;
    for (JPH::Wheel* wheel : mConstraint.GetWheels())
        if (wheel->HasContact())
            changed = solve_grip(*static_cast<JPH::WheelTV*>(wheel), dt) || changed;
    for (JPH::Wheel* wheel : mConstraint.GetWheels())
        static_cast<JPH::WheelTV*>(wheel)->CalculateAngularVelocity(mConstraint);
    return drag.solve(*mConstraint.GetVehicleBody(), dt) || changed;
}

} // namespace scree::jolt
