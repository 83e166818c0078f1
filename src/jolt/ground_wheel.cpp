#include "jolt/ground_wheel.h"

#include "ground/atlas.h"

#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace scree::jolt {
namespace {

/// m/s. What moves slower than this is the solver's noise, and must not wear a parked wheel in.
constexpr float still_speed = 0.003f;
/// m/s. Below it a slip ratio or angle means little, and Jolt's tyre curves would let a vehicle creep.
constexpr float static_grip_speed = 0.5f;
/// The steepest that a rut's wall counts as before it gives way: ahead of a wheel, and beside it.
constexpr double max_climb = 0.6, max_bank = 0.3;

/// The level vector that points uphill, as long as the slope is steep.
DVec3 gradient(Vec3 normal, DVec3 up) {
    return up - to_double(normal) / dot(to_double(normal), up);
}

} // namespace

GroundWheel::GroundWheel(const JPH::VehicleConstraint& vehicle, JPH::uint index, const GroundLink& ground)
    : vehicle_(&vehicle), index_(index), ground_(&ground),
      length_(wheel().GetSettings()->mSuspensionMaxLength) {}

GroundWheel::Memory GroundWheel::memory() const {
    return {
        dt_, gravity_, load_, length_, held_, seated_, soil_ ? std::optional(soil_->churn) : std::nullopt};
}

void GroundWheel::recall(const Memory& memory) {
    dt_ = memory.dt;
    gravity_ = memory.gravity;
    load_ = memory.load;
    length_ = memory.length;
    held_ = memory.held;
    seated_ = memory.seated;
    soil_ = memory.churn ? std::optional(WheelContact{.churn = *memory.churn}) : std::nullopt;
    tests_ = 0;
}

Pose GroundWheel::pose_at(float length) const {
    JPH::Vec3 forward;
    JPH::Vec3 up;
    JPH::Vec3 right;
    vehicle_->GetWheelLocalBasis(&wheel(), forward, up, right);
    const JPH::Mat44 axes(JPH::Vec4(-right, 0), JPH::Vec4(up, 0), JPH::Vec4(forward, 0),
                          JPH::Vec4(0, 0, 0, 1));
    const JPH::Vec3 hub =
        wheel().GetSettings()->mPosition + wheel().GetSettings()->mSuspensionDirection * length;
    if (const FrozenBodies::Record* frozen = ground_->frozen->find(chassis().GetID()))
        return from_local(frozen->pose, Pose{to_double(from_jolt(hub)), from_jolt(axes.GetQuaternion())});
    return {ground_->frame.to_world(chassis().GetWorldTransform() * hub),
            ground_->frame.to_world(chassis().GetRotation() * axes.GetQuaternion())};
}

float GroundWheel::spring_stiffness() const {
    const JPH::SpringSettings& spring = wheel().GetSettings()->mSuspensionSpring;
    if (spring.mMode == JPH::ESpringMode::StiffnessAndDamping)
        return spring.mStiffness;
    const float mass = 1 / (chassis().GetMotionProperties()->GetInverseMassUnchecked() *
                            static_cast<float>(vehicle_->GetWheels().size()));
    return mass * JPH::Square(2 * JPH::JPH_PI * spring.mFrequency);
}

std::optional<GroundWheel::Rest> GroundWheel::find_ground(JPH::Vec3Arg direction, float gravity) {
    gravity_ = gravity;
    const WheelCast cast{size(), pose_at(0), ground_->frame.vector_to_world(direction),
                         wheel().GetSettings()->mSuspensionMaxLength};
    resting_ = {cast.start.position + to_double(cast.direction * cast.max_distance), cast.start.rotation};

    const bool in_reach =
        chart_near(ground_->world->ground(), cast.start.position, cast.max_distance + 2 * size().radius)
            .has_value();
    if (!in_reach)
        soil_.reset();
    std::optional<Rest> rest = in_reach ? settle_in_soil(cast.start, cast.direction) : std::nullopt;
    if (in_reach && !soil_) {
        const std::optional<WheelHit> hit = ground_->world->ground().cast_wheel(cast);
        if (hit &&
            dot(hit->rest_normal, cast.direction) < -0.1f) { // Or the vehicle is on its side or its roof.
            material_ = hit->material;
            sinkage_ = hit->sinkage;
            rest = rest_on(
                {cast.start.position + to_double(cast.direction * hit->distance), cast.start.rotation},
                hit->distance, hit->normal, hit->rest_normal);
        }
    }
    if (tests_++ == 0)
        first_ = resting_;
    return rest;
}

/// Jolt's wheels have no mass of their own, so a wheel lies where the soil and its spring push alike.
std::optional<GroundWheel::Rest> GroundWheel::settle_in_soil(const Pose& top, Vec3 direction) {
    const JPH::WheelSettings& settings = *wheel().GetSettings();
    const float stiffness = spring_stiffness();
    const Pose last{top.position + to_double(direction * length_), top.rotation};
    const JPH::Vec3 hub_velocity = chassis().GetPointVelocity(ground_->frame.to_physics(last.position));
    const Vec3 velocity = held_ ? Vec3{} : ground_->frame.vector_to_world(hub_velocity);
    const float spin = wheel().GetAngularVelocity();
    const float hanging =
        stiffness * (settings.mSuspensionPreloadLength + settings.mSuspensionMaxLength - length_);
    soil_ = ground_->world->contact({.wheel = size(),
                                     .pose = last,
                                     .direction = direction,
                                     .load = load_ > 0 ? load_ : hanging,
                                     .stiffness = stiffness,
                                     .velocity = velocity,
                                     .spin = spin,
                                     .dt = dt_,
                                     .churn = soil_ ? soil_->churn : 0,
                                     .gravity = gravity_});
    if (!soil_ || length_ + soil_->distance > settings.mSuspensionMaxLength + 0.001f)
        return std::nullopt;

    const Vec3 axle = rotate(top.rotation, Vec3{1, 0, 0});
    grip_ = SoilGrip(*soil_, spin * size().radius, dot(velocity, normalized(cross(axle, soil_->rest_normal))),
                     dot(velocity, axle));
    material_ = soil_->material;
    sinkage_ = soil_->sinkage;
    return rest_on({last.position + to_double(direction * soil_->distance), top.rotation},
                   length_ + soil_->distance, soil_->normal, soil_->rest_normal);
}

/// The ground's tilt is taken in two parts. Sideways, Jolt gets the rut's own, which is what steers a wheel
/// along an old track. Forward, it gets only the terrain's: the wall that a wheel is ploughing moves with it,
/// and Jolt's dampers would take it for a ramp. That part becomes resistance.
GroundWheel::Rest GroundWheel::rest_on(const Pose& pose, float length, Vec3 normal, Vec3 rest_normal) {
    resting_ = pose;
    rest_normal_ = rest_normal;
    const DVec3 axle = rotate(pose.rotation, DVec3{1, 0, 0});
    const DVec3 vertical = ground_->world->ground().up(pose.position);
    const DVec3 across = axle - vertical * dot(axle, vertical);
    const DVec3 side = across / std::sqrt(std::max(dot(across, across), 1e-6));
    const DVec3 terrain = gradient(rest_normal, vertical);
    const DVec3 rut = gradient(normal, vertical) - terrain;
    climb_ = static_cast<float>(std::clamp(dot(cross(rut, side), vertical), -max_climb, max_climb));
    const DVec3 up = normalized(vertical - terrain - side * std::clamp(dot(side, rut), -max_bank, max_bank));

    const DVec3 radial = up - axle * dot(axle, up);
    const DVec3 foot =
        pose.position - radial * (size().radius / std::sqrt(std::max(dot(radial, radial), 1e-6)));
    return {length, ground_->frame.to_physics(foot), ground_->frame.vector_to_physics(to_float(up))};
}

void GroundWheel::combine_friction(float& longitudinal, float& lateral) const {
    if (soil_) { // A track takes these as they are. A tyre goes on to `limit_impulses`.
        longitudinal *= soil_->max_traction / std::max(soil_->load, 1e-3f);
        lateral *= soil_->max_traction / std::max(soil_->load, 1e-3f);
        return;
    }
    const auto* tire = JPH::DynamicCast<JPH::WheelSettingsWV>(wheel().GetSettings());
    if (tire != nullptr &&
        chassis().GetPointVelocity(wheel().GetContactPosition()).Length() < static_grip_speed) {
        longitudinal = std::max(longitudinal, tire->mLongitudinalFriction.GetValue(1));
        lateral = std::max(lateral, tire->mLateralFriction.GetValue(90));
    }
    const float grip = ground_->world->ground().material(material_).grip;
    longitudinal *= grip;
    lateral *= grip;
}

bool GroundWheel::limit_impulses(float& longitudinal, float& lateral, float suspension, float dt) const {
    const auto& tire = static_cast<const JPH::WheelWV&>(wheel());
    if (!soil_ || tire.GetContactBodyID() != ground_->body->GetID())
        return false;
    // The forces were found for the load expected. They scale with what the solver has come to.
    const float per_newton = std::min(suspension / std::max(soil_->load, 1e-3f), 2 * dt);
    const float radius = size().radius;
    const JPH::Vec3 velocity = chassis().GetPointVelocity(tire.GetContactPosition());

    const float give = radius * radius / tire.GetSettings()->mInertia;
    const float slide = tire.GetAngularVelocity() * radius - velocity.Dot(tire.GetContactLongitudinal());
    const bool locked = tire.mBrakeImpulse != 0;
    longitudinal =
        per_newton * (locked ? grip_.along.most
                             : grip_.along.solve(std::abs(slide + give * tire.GetLongitudinalLambda()),
                                                 give * per_newton));

    const float side_give = gravity_ / std::max(soil_->load, 1e-3f);
    const float drift = velocity.Dot(tire.GetContactLateral()) - side_give * tire.GetLateralLambda();
    lateral = per_newton * grip_.across.solve(std::abs(drift), side_give * per_newton);
    return true;
}

/// Rolling resistance, compaction and ploughing. Returns the force, which never reverses the wheel.
float GroundWheel::resist(JPH::RVec3Arg center, const WheelState& state, float dt) const {
    const float speed = std::abs(state.forward_speed);
    const bool forward = state.forward_speed >= 0;
    const JPH::Vec3 against = wheel().GetContactLongitudinal() * (forward ? -1.0f : 1.0f);
    float force = state.load * (ground_->world->ground().material(material_).rolling_resistance +
                                std::max(forward ? climb_ : -climb_, 0.0f));
    if (soil_)
        force = forward ? soil_->resistance_ahead : soil_->resistance_behind;

    // Well clear of a stop it is a force for the next update, so that the tyre's slip is solved with it.
    if (speed * state.load > 2 * force * std::max(gravity_, 1.0f) * dt) {
        chassis().AddForce(force * against, center);
        return force;
    }
    // Near one it is an impulse, taken as if it had acted all along: a wheel that cannot overcome it stays
    // put.
    const JPH::Vec3 lever = JPH::Vec3(center - chassis().GetCenterOfMassPosition()).Cross(against);
    const float inverse_mass = chassis().GetMotionProperties()->GetInverseMass();
    const float impulse = std::min(
        force * dt, speed / (inverse_mass + lever.Dot(chassis().GetInverseInertia().Multiply3x3(lever))));
    chassis().AddImpulse(impulse * against, center);
    chassis().AddPositionStep(impulse * inverse_mass * dt * against);
    return impulse / dt;
}

void GroundWheel::read_pose(WheelState& state) const {
    state.pose = pose_at(wheel().GetSuspensionLength());
    state.pose.rotation = state.pose.rotation *
                          from_jolt(JPH::Quat::sRotation(JPH::Vec3::sAxisX(), wheel().GetRotationAngle()));
    state.spin = wheel().GetAngularVelocity();
}

Result<> GroundWheel::press(WheelState& state, float dt, bool held) {
    const JPH::Wheel& tire = wheel();
    if (tests_ == 0)
        return {};
    const float rate = static_cast<float>(std::exchange(tests_, 0)) / dt;
    const std::optional<Pose> last_seated = std::exchange(seated_, std::nullopt);
    dt_ = 1 / rate;
    held_ = held;
    length_ = tire.GetSuspensionLength();
    load_ = tire.HasContact() ? tire.GetSuspensionLambda() * rate : 0;
    state = {.pose = state.pose,
             .on_ground = tire.GetContactBodyID() == ground_->body->GetID(),
             .load = load_,
             .spin = state.spin};
    if (!tire.HasContact())
        return {};

    // Jolt's own slip has no sign, and is a ratio that means nothing at a standstill.
    const JPH::RVec3 center = ground_->frame.to_physics(state.pose.position);
    const JPH::Vec3 velocity = chassis().GetPointVelocity(center - size().radius * tire.GetContactNormal()) -
                               tire.GetContactPointVelocity();
    state.forward_speed = (chassis().GetPointVelocity(center) - tire.GetContactPointVelocity())
                              .Dot(tire.GetContactLongitudinal());
    state.longitudinal_slip = state.spin * size().radius - velocity.Dot(tire.GetContactLongitudinal());
    state.lateral_slip = -velocity.Dot(tire.GetContactLateral());
    state.longitudinal_force = tire.GetLongitudinalLambda() * rate;
    state.lateral_force = -tire.GetLateralLambda() * rate;
    state.torque = state.longitudinal_force * size().radius;
    if (!state.on_ground)
        return {};

    state.sinkage = sinkage_;
    state.material = material_;
    state.on_firm_base = soil_ && soil_->on_firm_base;
    if (!held)
        state.longitudinal_force -= std::copysign(resist(center, state, dt), state.forward_speed);

    WheelImprint imprint{.wheel = size(),
                         .from = first_,
                         .to = state.pose,
                         .load = state.load,
                         .normal_speed = -dot(ground_->frame.vector_to_world(velocity), rest_normal_),
                         .longitudinal_slip = state.longitudinal_slip,
                         .lateral_slip = state.lateral_slip};
    if (soil_) {
        // Only poses that the soil was solved for may cut it, so the furrow runs a step behind the chassis.
        const bool jumped = !last_seated || length(resting_.position - last_seated->position) >
                                                2 * velocity.Length() * dt + size().radius / 2;
        imprint.from = jumped ? resting_ : *last_seated;
        imprint.to = *(seated_ = resting_);
        imprint.seated = true;
    } else if (held || std::max(velocity.Length(), std::abs(state.longitudinal_slip)) < still_speed) {
        return {};
    }
    return ground_->world->press(imprint);
}

} // namespace scree::jolt
