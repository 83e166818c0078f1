#include <scree/jolt_vehicle.h>

#include "core/fail.h"
#include "jolt/adapter_state.h"
#include "jolt/vehicle_settings.h"
#include "jolt/vehicle_state.h"

#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {
namespace {

constexpr float air_density = 1.2f; // kg/m³

float limited(float value, float min, float max) {
    return std::isnan(value) ? 0 : std::clamp(value, min, max);
}

/// Each drive has tighter limits of its own.
WheelCommand finite(const WheelCommand& command) {
    constexpr float most = 1e9f;
    return {command.speed ? std::optional(limited(*command.speed, -most, most)) : std::nullopt,
            limited(command.torque, -most, most), limited(command.steer_angle, -most, most)};
}

std::unique_ptr<Drive> make_drive(const VehicleDef& def, JPH::VehicleConstraint& constraint) {
    switch (def.running_gear) {
    case RunningGear::tracks: return make_track_drive(def, constraint);
    case RunningGear::rocker_bogie: return make_rover_drive(def, constraint);
    case RunningGear::wheels: break;
    }
    return make_engine_drive(def, constraint);
}

} // namespace

Vehicle::State::State(Adapter& owner, VehicleDef vehicle_def, JPH::Body& body)
    : adapter(&owner), def(std::move(vehicle_def)), chassis(&body),
      constraint(new JPH::VehicleConstraint(body, constraint_settings(def))),
      drive(make_drive(def, *constraint)) {
    if (def.blade)
        blade.emplace(*def.blade);
    JPH::PhysicsSystem& physics = adapter->physics();
    physics.GetBodyInterface().AddBody(body.GetID(), JPH::EActivation::Activate);
    physics.AddConstraint(constraint);
    physics.AddStepListener(constraint);
}

Vehicle::State::~State() {
    JPH::PhysicsSystem& physics = adapter->physics();
    adapter->remove_vehicle(*constraint);
    physics.RemoveStepListener(constraint);
    physics.RemoveConstraint(constraint);
    const JPH::BodyID id = chassis->GetID();
    physics.GetBodyInterface().RemoveBody(id);
    physics.GetBodyInterface().DestroyBody(id);
    AdapterAccess::state(*adapter).ids.release(id);
}

void Vehicle::State::wake() const {
    adapter->physics().GetBodyInterface().ActivateBody(chassis->GetID());
}

Drag& Vehicle::State::drag() const {
    return def.running_gear == RunningGear::tracks ? MotorTracks::of(*constraint).drag
                                                   : MotorWheels::of(*constraint).drag;
}

/// Of the soil on the blade, and of the air.
void Vehicle::State::add_resistance(float dt) {
    if (blade)
        blade->cut(*adapter, *chassis, drag());
    if (!chassis->IsActive())
        return;
    const JPH::Vec3 velocity = chassis->GetLinearVelocity();
    chassis->AddForce(-std::min(air_density / 2 * def.chassis.drag_area * velocity.Length(), def.mass / dt) *
                      velocity);
}

void Vehicle::State::match(const VehicleState& state) const {
    for (JPH::Wheel* wheel : constraint->GetWheels())
        wheel->SetAngularVelocity(state.speed / wheel->GetSettings()->mRadius);
    drive->match(state);
}

/// Jolt goes on turning a frozen vehicle's wheels in the air, so its drive is set back as it thaws.
bool Vehicle::State::frozen() {
    const bool now = adapter->frozen(chassis->GetID());
    if (now && !frozen_as) {
        drive->read_state(frozen_as.emplace(
            VehicleState{.wheels = std::vector<WheelState>(constraint->GetWheels().size())}));
    } else if (!now && frozen_as) {
        frozen_as->speed = chassis->GetLinearVelocity().Dot(chassis->GetRotation().RotateAxisZ());
        match(*frozen_as);
        frozen_as.reset();
    }
    return now;
}

Vehicle::State::Memory Vehicle::State::memory() const {
    Memory memory{.steer = steer, .last_brake = last_brake, .drive = drive->memory()};
    if (frozen_as)
        memory.frozen_as = {frozen_as->rpm, frozen_as->gear};
    if (blade)
        memory.blade = blade->memory();
    return memory;
}

void Vehicle::State::recall(const Memory& memory) {
    steer = memory.steer;
    last_brake = memory.last_brake;
    frozen_as.reset();
    if (memory.frozen_as)
        frozen_as = VehicleState{.rpm = memory.frozen_as->first, .gear = memory.frozen_as->second};
    drive->recall(memory.drive);
    if (blade)
        blade->recall(memory.blade);
}

Result<Vehicle> Vehicle::create(Adapter& adapter, const VehicleDef& def, const Pose& pose,
                                JPH::ObjectLayer layer) {
    SCREE_TRY(validate(def));
    SCREE_TRY(check_pose(pose, "a vehicle's pose"));
    JPH::BodyCreationSettings settings = chassis_settings(def);
    settings.mPosition = adapter.to_physics(pose.position);
    settings.mRotation = adapter.to_physics(pose.rotation);
    settings.mObjectLayer = layer;
    JPH::Body* body = AdapterAccess::state(adapter).ids.create(settings);
    if (!body)
        return fail(ErrorCode::over_limit, "the physics system has no room for another body");
    auto state = std::make_unique<State>(adapter, def, *body);
    SCREE_TRY(adapter.add_vehicle(*state->constraint));
    AdapterAccess::state(adapter).rigs.back()->owner = state.get();
    SCREE_TRY(adapter.place(body->GetID(), pose));
    return Vehicle(std::move(state));
}

Vehicle::Vehicle(std::unique_ptr<State> state) : state_(std::move(state)) {}
Vehicle::Vehicle(Vehicle&& other) noexcept = default;
Vehicle& Vehicle::operator=(Vehicle&& other) noexcept = default;
Vehicle::~Vehicle() = default;

void Vehicle::drive(const DriverInput& input, float dt) {
    if (!(dt > 0) || state_->frozen())
        return;
    State& s = *state_;
    const DriverInput held{
        .throttle = limited(input.throttle, -1, 1),
        .steer = approach(s.steer, limited(input.steer, -1, 1), dt / std::max(s.def.steer_time, dt / 2)),
        .brake = limited(input.brake, 0, 1),
        .handbrake = limited(input.handbrake, 0, 1),
        .blade = limited(input.blade, -1, 1)};
    const bool lifting = s.blade && s.blade->lift(held.blade, dt);
    if (s.drive->drive(held, dt) || lifting || held.steer != s.steer ||
        held.brake + held.handbrake < s.last_brake)
        s.wake();
    s.steer = held.steer;
    s.last_brake = held.brake + held.handbrake;
    s.add_resistance(dt);
}

void Vehicle::drive(std::span<const WheelCommand> wheels, float dt) {
    if (!(dt > 0) || state_->frozen())
        return;
    State& s = *state_;
    std::array<WheelCommand, std::size_t{2} * VehicleDef::max_axles> all{};
    const std::size_t count = 2 * s.def.axles.size();
    std::ranges::transform(wheels.first(std::min(wheels.size(), count)), all.begin(), finite);
    s.drive->command(std::span(all).first(count), dt);
    s.wake(); // A robot's sensors never sleep.
    s.add_resistance(dt);
}

void Vehicle::read_state(VehicleState& state) const {
    const State& s = *state_;
    state = {.pose = s.pose(),
             .velocity = rotate(s.adapter->frame().rotation, from_jolt(s.chassis->GetLinearVelocity())),
             .speed = s.chassis->GetLinearVelocity().Dot(s.chassis->GetRotation().RotateAxisZ()),
             .wheels = std::move(state.wheels),
             .angular_velocity =
                 rotate(s.adapter->frame().rotation, from_jolt(s.chassis->GetAngularVelocity()))};
    const std::span<const WheelState> wheels = s.adapter->wheels(*s.constraint);
    state.wheels.assign(wheels.begin(), wheels.end());
    for (JPH::uint i = 0; i < state.wheels.size(); ++i)
        state.wheels[i].steer_angle = s.constraint->GetWheel(i)->GetSteerAngle();
    if (s.blade)
        state.blade = s.blade->pose(state.pose);
    s.drive->read_state(state);
}

Result<> Vehicle::place(const Pose& pose) {
    SCREE_TRY(check_pose(pose, "a vehicle's pose"));
    SCREE_TRY(state_->adapter->place(body(), pose));
    state_->match({});
    if (state_->blade)
        state_->blade->forget_path();
    return {};
}

void Vehicle::match_motion(const Vehicle& other) {
    State& s = *state_;
    const State& source = *other.state_;
    s.chassis->SetLinearVelocityClamped(source.chassis->GetLinearVelocity());
    s.chassis->SetAngularVelocityClamped(source.chassis->GetAngularVelocity());
    s.steer = source.steer;
    if (s.blade && source.blade)
        s.blade->match(*source.blade);
    VehicleState motion;
    other.read_state(motion);
    s.match(motion);
    // It takes the other's turn at pressing the ground, and so its place in a snapshot.
    std::vector<JPH::Ref<WheelRig>>& rigs = AdapterAccess::state(*s.adapter).rigs;
    const auto rig_of = [&](const State& owner) {
        return std::ranges::find_if(rigs, [&](const WheelRig* rig) { return rig->owner == &owner; });
    };
    if (const auto own = rig_of(s), others = rig_of(source); own != rigs.end() && others != rigs.end())
        std::swap(*own, *others);
}

JPH::BodyID Vehicle::body() const {
    return state_->chassis->GetID();
}

JPH::VehicleConstraint& Vehicle::constraint() const {
    return *state_->constraint;
}

} // namespace scree::jolt
