#include <scree/jolt_vehicle.h>

#include "core/fail.h"
#include "jolt/frame.h"
#include "jolt/vehicle_settings.h"

#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace scree::jolt {
namespace {

constexpr float air_density = 1.2f; // kg/m³
/// m/s. Rolling the other way faster than this, the throttle works the brakes.
constexpr float reversing_speed = 0.8f;
/// What a spinning or locked tyre keeps of its grip sideways.
constexpr float min_side_grip = 0.45f;

float limited(float value, float min, float max) {
    return std::isnan(value) ? 0 : std::clamp(value, min, max);
}

/// The point along the vehicle about which it turns: between the axles that do not steer.
float pivot_of(const VehicleDef& def) {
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

} // namespace

struct Vehicle::State {
    State(Adapter& owner, VehicleDef vehicle_def, JPH::Body& body)
        : adapter(&owner), def(std::move(vehicle_def)), settings(constraint_settings(def)), chassis(&body),
          constraint(new JPH::VehicleConstraint(body, settings)) {
        controller().SetTireMaxImpulseCallback([this](JPH::uint index, float& longitudinal, float& lateral,
                                                      float suspension, float longitudinal_friction,
                                                      float lateral_friction, float, float, float) {
            longitudinal = suspension * longitudinal_friction;
            lateral = suspension * lateral_friction * side_grip(index, longitudinal);
        });
        JPH::PhysicsSystem& physics = adapter->physics();
        physics.GetBodyInterface().AddBody(body.GetID(), JPH::EActivation::Activate);
        physics.AddConstraint(constraint);
        physics.AddStepListener(constraint);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        JPH::PhysicsSystem& physics = adapter->physics();
        adapter->remove_vehicle(*constraint);
        physics.RemoveStepListener(constraint);
        physics.RemoveConstraint(constraint);
        const JPH::BodyID id = chassis->GetID();
        physics.GetBodyInterface().RemoveBody(id);
        physics.GetBodyInterface().DestroyBody(id);
    }

    JPH::WheeledVehicleController& controller() const {
        return *static_cast<JPH::WheeledVehicleController*>(constraint->GetController());
    }
    JPH::WheelSettingsWV& wheel(std::size_t index) const {
        return *static_cast<JPH::WheelSettingsWV*>(settings.mWheels[index].GetPtr());
    }
    float speed() const { return chassis->GetLinearVelocity().Dot(chassis->GetRotation().RotateAxisZ()); }

    /// The friction ellipse, which Jolt leaves out: what a tyre spends on driving or braking it cannot spend
    /// on cornering. Without it a vehicle under power tips over where a real one would slide.
    float side_grip(JPH::uint index, float longitudinal_limit) const {
        const float used =
            constraint->GetWheel(index)->GetLongitudinalLambda() / std::max(longitudinal_limit, 1e-9f);
        return std::sqrt(std::max(1 - used * used, min_side_grip * min_side_grip));
    }

    /// Ackermann steering: the inner wheel turns further, so that neither scrubs. Jolt turns every wheel by
    /// the input times its limit, so each wheel's angle is set as its limit.
    void steer_wheels() const {
        const float pivot = pivot_of(def);
        for (std::size_t i = 0; i < settings.mWheels.size(); ++i) {
            const AxleDef& axle = def.axles[i / 2];
            if (axle.max_steer == 0)
                continue;
            const float tangent = JPH::Tan(steer * axle.max_steer);
            const float arm = axle.position - pivot;
            const float outward = std::abs(arm) < 1e-3f ? 0 : tangent * wheel(i).mPosition.GetX() / arm;
            wheel(i).mMaxSteerAngle = JPH::ATan(tangent / std::max(1 + outward, 0.3f));
        }
    }

    /// Jolt's engine cannot stall, so against a full clutch its idle would launch the vehicle at any
    /// throttle. Below idle speed the clutch slips, and passes on only what the engine makes.
    void slip_clutch(float throttle) const {
        const JPH::VehicleEngine& engine = controller().GetEngine();
        const float shortfall = (engine.mMinRPM - controller().GetWheelSpeedAtClutch()) /
                                JPH::VehicleEngine::cAngularVelocityToRPM;
        const float strength =
            shortfall > 0 ? engine.GetTorque(std::abs(throttle)) / shortfall : def.gearbox.clutch_strength;
        controller().GetTransmission().mClutchStrength =
            std::clamp(strength, 1e-6f, def.gearbox.clutch_strength);
    }

    /// Jolt feeds a bar's stiffness x travel x dt to the spring as a velocity. This makes it N/m at any rate.
    void set_anti_roll(float dt) const {
        for (std::size_t i = 0; i < def.axles.size(); ++i) {
            const JPH::SpringSettings& spring = wheel(2 * i).mSuspensionSpring;
            constraint->GetAntiRollBars()[i].mStiffness =
                def.axles[i].suspension.anti_roll / (dt * (spring.mDamping + spring.mStiffness * dt));
        }
    }

    Adapter* adapter;
    VehicleDef def;
    JPH::VehicleConstraintSettings settings;
    JPH::Body* chassis;
    JPH::Ref<JPH::VehicleConstraint> constraint;
    float steer = 0;
    float last_brake = 0;
};

Result<Vehicle> Vehicle::create(Adapter& adapter, const VehicleDef& def, const Pose& pose,
                                JPH::ObjectLayer layer) {
    SCREE_TRY(validate(def));
    SCREE_TRY(check_pose(pose, "a vehicle's pose"));
    JPH::BodyCreationSettings settings = chassis_settings(def);
    settings.mPosition = adapter.to_physics(pose.position);
    settings.mRotation = adapter.to_physics(pose.rotation);
    settings.mObjectLayer = layer;
    JPH::Body* body = adapter.physics().GetBodyInterface().CreateBody(settings);
    if (!body)
        return fail(ErrorCode::over_limit, "the physics system has no room for another body");
    auto state = std::make_unique<State>(adapter, def, *body);
    SCREE_TRY(adapter.add_vehicle(*state->constraint));
    return Vehicle(std::move(state));
}

Vehicle::Vehicle(std::unique_ptr<State> state) : state_(std::move(state)) {}
Vehicle::Vehicle(Vehicle&& other) noexcept = default;
Vehicle& Vehicle::operator=(Vehicle&& other) noexcept = default;
Vehicle::~Vehicle() = default;

void Vehicle::drive(const DriverInput& input, float dt) {
    if (!(dt > 0))
        return;
    State& s = *state_;
    float throttle = limited(input.throttle, -1, 1);
    float brake = limited(input.brake, 0, 1);
    const float handbrake = limited(input.handbrake, 0, 1);
    if (throttle != 0 && s.speed() * std::copysign(1.0f, throttle) < -reversing_speed)
        brake = std::max(brake, std::abs(std::exchange(throttle, 0)));

    const float reach = dt / std::max(s.def.steer_time, dt / 2);
    const float turn = std::clamp(limited(input.steer, -1, 1) - s.steer, -reach, reach);
    s.steer += turn;
    if (throttle != 0 || turn != 0 || brake + handbrake < s.last_brake)
        s.adapter->physics().GetBodyInterface().ActivateBody(body());
    s.last_brake = brake + handbrake;

    s.steer_wheels();
    s.slip_clutch(throttle);
    s.set_anti_roll(dt);
    s.controller().SetDriverInput(throttle, 1, brake, handbrake);

    if (s.chassis->IsActive()) {
        const JPH::Vec3 velocity = s.chassis->GetLinearVelocity();
        s.chassis->AddForce(
            -std::min(air_density / 2 * s.def.chassis.drag_area * velocity.Length(), s.def.mass / dt) *
            velocity);
    }
}

void Vehicle::read_state(VehicleState& state) const {
    const State& s = *state_;
    state.pose = s.adapter->to_world(s.chassis->GetPosition(), s.chassis->GetRotation());
    state.velocity = rotate(s.adapter->frame().rotation, from_jolt(s.chassis->GetLinearVelocity()));
    state.speed = s.speed();
    state.rpm = s.controller().GetEngine().GetCurrentRPM();
    state.gear = s.controller().GetTransmission().GetCurrentGear();
    const std::span<const WheelState> wheels = s.adapter->wheels(*s.constraint);
    state.wheels.assign(wheels.begin(), wheels.end());
}

Result<> Vehicle::place(const Pose& pose) {
    SCREE_TRY(check_pose(pose, "a vehicle's pose"));
    Adapter& adapter = *state_->adapter;
    JPH::BodyInterface& bodies = adapter.physics().GetBodyInterface();
    bodies.SetPositionAndRotation(body(), adapter.to_physics(pose.position),
                                  adapter.to_physics(pose.rotation), JPH::EActivation::Activate);
    bodies.SetLinearAndAngularVelocity(body(), JPH::Vec3::sZero(), JPH::Vec3::sZero());
    for (JPH::Wheel* wheel : constraint().GetWheels())
        wheel->SetAngularVelocity(0);
    state_->controller().GetEngine().SetCurrentRPM(0);
    state_->controller().GetTransmission().Set(0, 1);
    return {};
}

void Vehicle::match_motion(const Vehicle& other) {
    State& s = *state_;
    const State& source = *other.state_;
    s.chassis->SetLinearVelocityClamped(source.chassis->GetLinearVelocity());
    s.chassis->SetAngularVelocityClamped(source.chassis->GetAngularVelocity());
    for (JPH::Wheel* wheel : constraint().GetWheels())
        wheel->SetAngularVelocity(source.speed() / wheel->GetSettings()->mRadius);
    s.steer = source.steer;
    const int gears = static_cast<int>(s.def.gearbox.ratios.size());
    s.controller().GetTransmission().Set(
        std::min(source.controller().GetTransmission().GetCurrentGear(), gears), 1);
    s.controller().GetEngine().SetCurrentRPM(source.controller().GetEngine().GetCurrentRPM());
}

JPH::BodyID Vehicle::body() const {
    return state_->chassis->GetID();
}

JPH::VehicleConstraint& Vehicle::constraint() const {
    return *state_->constraint;
}

} // namespace scree::jolt
