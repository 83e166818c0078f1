#include "jolt/wheel_rig.h"

#include "core/fail.h"

#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace scree::jolt {
namespace {

/// m/s. What moves slower than this is the solver's noise, and must not wear a parked wheel in.
constexpr float still_speed = 0.003f;
/// m/s. The most that a locked wheel can move and still count as held.
constexpr float creep_speed = 0.03f;
/// m/s. Below it a slip ratio or angle means little, and Jolt's tyre curves would let a vehicle creep.
constexpr float static_grip_speed = 0.5f;
/// The steepest that a rut's wall counts as before it gives way: ahead of a wheel, and beside it.
constexpr double max_climb = 0.6, max_bank = 0.3;

Wheel size_of(const JPH::Wheel& wheel) {
    return {wheel.GetSettings()->mRadius, wheel.GetSettings()->mWidth};
}

DVec2 gradient(Vec3 normal) {
    return DVec2{normal.x, normal.z} * (-1.0 / normal.y);
}

/// The ground's tilt is taken in two parts. Sideways, Jolt gets the rut's own, which is what steers a wheel
/// along an old track. Forward, it gets only the terrain's: the wall that a wheel is ploughing moves with it,
/// and Jolt's dampers would take it for a ramp. That part is returned as `climb`, and becomes resistance.
Vec3 riding_normal(const WheelHit& hit, Quat wheel_rotation, float& climb) {
    const DVec2 axle = horizontal(rotate(wheel_rotation, DVec3{1, 0, 0}));
    const DVec2 side = axle * (1 / std::max(length(axle), 1e-3));
    const DVec2 rut = gradient(hit.normal) - gradient(hit.rest_normal);
    climb = static_cast<float>(std::clamp(cross(side, rut), -max_climb, max_climb));
    const DVec2 slope = gradient(hit.rest_normal) + side * std::clamp(dot(side, rut), -max_bank, max_bank);
    return to_float(normalized(DVec3{-slope.x, 1, -slope.z}));
}

} // namespace

WheelRig::WheelRig(JPH::VehicleConstraint& vehicle, const GroundLink& ground)
    : vehicle_(&vehicle), ground_(&ground), own_tester_(vehicle.GetVehicleCollisionTester()),
      own_friction_(vehicle.GetCombineFriction()),
      other_tester_(own_tester_ != nullptr ? own_tester_->GetObjectLayer()
                                           : vehicle.GetVehicleBody()->GetObjectLayer()),
      contacts_(vehicle.GetWheels().size()), states_(vehicle.GetWheels().size()) {
    other_bodies_.ground = ground.body->GetID();
    other_bodies_.chassis = vehicle.GetVehicleBody()->GetID();
    other_tester_.SetBodyFilter(&other_bodies_);
    if (own_tester_ != nullptr) {
        other_bodies_.own = own_tester_->GetBodyFilter();
        other_tester_.SetBroadPhaseLayerFilter(own_tester_->GetBroadPhaseLayerFilter());
        other_tester_.SetObjectLayerFilter(own_tester_->GetObjectLayerFilter());
    }
    vehicle.SetVehicleCollisionTester(this);
    vehicle.SetCombineFriction([this](JPH::uint index, float& longitudinal, float& lateral,
                                      const JPH::Body& body, const JPH::SubShapeID& part) {
        if (&body == ground_->body)
            set_grip(index, longitudinal, lateral);
        else
            own_friction_(index, longitudinal, lateral, body, part);
    });
    update_poses();
}

void WheelRig::detach() {
    vehicle_->SetCombineFriction(own_friction_);
    // A vehicle cannot be stepped without a tester.
    vehicle_->SetVehicleCollisionTester(
        own_tester_ != nullptr ? own_tester_.GetPtr()
                               : new JPH::VehicleCollisionTesterCastCylinder(other_tester_.GetObjectLayer()));
    vehicle_ = nullptr;
}

Pose WheelRig::wheel_pose(JPH::uint index, float suspension_length) const {
    const JPH::Wheel* wheel = vehicle_->GetWheel(index);
    const JPH::Body& chassis = *vehicle_->GetVehicleBody();
    JPH::Vec3 forward;
    JPH::Vec3 up;
    JPH::Vec3 right;
    vehicle_->GetWheelLocalBasis(wheel, forward, up, right);
    const JPH::Mat44 axes(JPH::Vec4(-right, 0), JPH::Vec4(up, 0), JPH::Vec4(forward, 0),
                          JPH::Vec4(0, 0, 0, 1));
    const JPH::Vec3 hub =
        wheel->GetSettings()->mPosition + wheel->GetSettings()->mSuspensionDirection * suspension_length;
    return {ground_->frame.to_world(chassis.GetWorldTransform() * hub),
            ground_->frame.to_world(chassis.GetRotation() * axes.GetQuaternion())};
}

bool WheelRig::Collide(JPH::PhysicsSystem& physics, const JPH::VehicleConstraint& vehicle, JPH::uint index,
                       JPH::RVec3Arg origin, JPH::Vec3Arg direction, const JPH::BodyID& chassis,
                       JPH::Body*& body, JPH::SubShapeID& sub_shape, JPH::RVec3& position, JPH::Vec3& normal,
                       float& length) const {
    const JPH::Wheel& wheel = *vehicle.GetWheel(index);
    const Frame& frame = ground_->frame;
    const WheelCast cast{size_of(wheel), wheel_pose(index, 0), frame.vector_to_world(direction),
                         wheel.GetSettings()->mSuspensionMaxLength};
    std::optional<WheelHit> hit = ground_->world->ground().cast_wheel(cast);
    if (hit && dot(hit->rest_normal, cast.direction) > -0.1f) // The vehicle is on its side or its roof.
        hit.reset();

    Contact& contact = contacts_[index];
    if (contact.tests++ == 0) {
        const float drop = hit ? hit->distance : cast.max_distance;
        contact.from = {cast.start.position + to_double(cast.direction * drop), cast.start.rotation};
    }

    const bool on_body = other_tester_.Collide(physics, vehicle, index, origin, direction, chassis, body,
                                               sub_shape, position, normal, length);
    if (!hit || (on_body && length <= hit->distance))
        return on_body;

    contact.hit = *hit;
    body = ground_->body;
    sub_shape = JPH::SubShapeID();
    position = frame.to_physics(hit->position);
    normal = frame.vector_to_physics(riding_normal(*hit, cast.start.rotation, contact.climb));
    length = std::max(hit->distance, 0.0f);
    return true;
}

void WheelRig::PredictContactProperties(JPH::PhysicsSystem& physics, const JPH::VehicleConstraint& vehicle,
                                        JPH::uint index, JPH::RVec3Arg origin, JPH::Vec3Arg direction,
                                        const JPH::BodyID& chassis, JPH::Body*& body,
                                        JPH::SubShapeID& sub_shape, JPH::RVec3& position, JPH::Vec3& normal,
                                        float& length) const {
    // Ground that the wheel is changing cannot be extrapolated, so a moving vehicle gets the full test.
    if (vehicle.GetVehicleBody()->IsActive() && !Collide(physics, vehicle, index, origin, direction, chassis,
                                                         body, sub_shape, position, normal, length))
        length = vehicle.GetWheel(index)->GetSettings()->mSuspensionMaxLength;
}

void WheelRig::set_grip(JPH::uint index, float& longitudinal, float& lateral) const {
    const JPH::Wheel& wheel = *vehicle_->GetWheel(index);
    const auto* tire = JPH::DynamicCast<JPH::WheelSettingsWV>(wheel.GetSettings());
    if (tire && vehicle_->GetVehicleBody()->GetPointVelocity(wheel.GetContactPosition()).Length() <
                    static_grip_speed) {
        longitudinal = std::max(longitudinal, tire->mLongitudinalFriction.GetValue(1));
        lateral = std::max(lateral, tire->mLateralFriction.GetValue(90));
    }
    const float grip = ground_->world->ground().material(contacts_[index].hit.material).grip;
    longitudinal *= grip;
    lateral *= grip;
}

/// Rolling resistance and ploughing, as one impulse that at most stops the wheel.
void WheelRig::resist(JPH::uint index, JPH::RVec3Arg center, float dt) {
    JPH::Body& chassis = *vehicle_->GetVehicleBody();
    const JPH::Vec3 along = vehicle_->GetWheel(index)->GetContactLongitudinal();
    const float speed = chassis.GetPointVelocity(center).Dot(along);
    const float sign = speed < 0 ? -1.0f : 1.0f;
    const float share = ground_->world->ground().material(states_[index].material).rolling_resistance +
                        std::max(contacts_[index].climb * sign, 0.0f);

    const JPH::Vec3 lever = JPH::Vec3(center - chassis.GetCenterOfMassPosition()).Cross(along);
    const float mass = 1 / (chassis.GetMotionProperties()->GetInverseMass() +
                            lever.Dot(chassis.GetInverseInertia().Multiply3x3(lever)));
    chassis.AddImpulse(-sign * std::min(share * states_[index].load * dt, mass * std::abs(speed)) * along,
                       center);
}

/// Jolt lets a locked wheel push only against the way it is moving at that moment of the solve, so on a slope
/// it creeps by a few millimetres a second. This takes the creep back, but leaves the velocity, so that a
/// vehicle whose tyres really cannot hold it still gathers speed and slides. True if the brakes are holding.
bool WheelRig::cancel_creep(float dt) {
    JPH::Body& chassis = *vehicle_->GetVehicleBody();
    JPH::Vec3 creep = JPH::Vec3::sZero();
    float locked = 0;
    for (const JPH::Wheel* wheel : vehicle_->GetWheels()) {
        if (wheel->GetContactBodyID() != ground_->body->GetID() ||
            !JPH::DynamicCast<JPH::WheelSettingsWV>(wheel->GetSettings()) ||
            static_cast<const JPH::WheelWV*>(wheel)->mBrakeImpulse == 0)
            continue;
        const JPH::Vec3 along = wheel->GetContactLongitudinal();
        creep += along * along.Dot(chassis.GetPointVelocity(wheel->GetContactPosition()));
        locked += 1;
    }
    if (locked == 0 || creep.Length() > locked * creep_speed ||
        chassis.GetLinearVelocity().Length() > 2 * creep_speed)
        return false;
    chassis.SubPositionStep(creep * (dt / locked));
    return true;
}

void WheelRig::update_poses() {
    for (JPH::uint i = 0; i < states_.size(); ++i) {
        const JPH::Wheel& wheel = *vehicle_->GetWheel(i);
        states_[i].pose = wheel_pose(i, wheel.GetSuspensionLength());
        states_[i].pose.rotation =
            states_[i].pose.rotation *
            from_jolt(JPH::Quat::sRotation(JPH::Vec3::sAxisX(), wheel.GetRotationAngle()));
        states_[i].spin = wheel.GetAngularVelocity();
    }
}

Result<> WheelRig::press_wheels(float dt) {
    const JPH::Body& chassis = *vehicle_->GetVehicleBody();
    const bool moving = chassis.IsActive() && chassis.IsDynamic() && dt > 0;
    const bool held = moving && cancel_creep(dt);
    update_poses();

    Result<> pressed;
    for (JPH::uint i = 0; i < states_.size(); ++i) {
        const JPH::Wheel& wheel = *vehicle_->GetWheel(i);
        Contact& contact = contacts_[i];
        WheelState& state = states_[i];
        const int collision_steps = std::exchange(contact.tests, 0);
        if (!moving || collision_steps == 0)
            continue;

        state.on_ground = wheel.GetContactBodyID() == ground_->body->GetID();
        state.load =
            wheel.HasContact() ? wheel.GetSuspensionLambda() * static_cast<float>(collision_steps) / dt : 0;
        state.longitudinal_slip = state.lateral_slip = state.sinkage = 0;
        if (!wheel.HasContact())
            continue;

        // Jolt's own slip has no sign, and is a ratio that means nothing at a standstill.
        const JPH::RVec3 center = ground_->frame.to_physics(state.pose.position);
        const JPH::Vec3 velocity =
            chassis.GetPointVelocity(center - size_of(wheel).radius * wheel.GetContactNormal()) -
            wheel.GetContactPointVelocity();
        state.longitudinal_slip =
            state.spin * size_of(wheel).radius - velocity.Dot(wheel.GetContactLongitudinal());
        state.lateral_slip = -velocity.Dot(wheel.GetContactLateral());
        if (!state.on_ground)
            continue;

        state.sinkage = contact.hit.sinkage;
        state.material = contact.hit.material;
        resist(i, center, dt);
        const bool still = std::max(velocity.Length(), std::abs(state.longitudinal_slip)) <
                           (held ? 2 * creep_speed : still_speed);
        if (pressed && !still)
            pressed = ground_->world->press(
                {.wheel = size_of(wheel),
                 .from = contact.from,
                 .to = state.pose,
                 .load = state.load,
                 .normal_speed = -dot(ground_->frame.vector_to_world(velocity), contact.hit.rest_normal),
                 .longitudinal_slip = state.longitudinal_slip,
                 .lateral_slip = state.lateral_slip});
    }
    return pressed;
}

bool WheelRig::has_wheel_over(const Box& box) const {
    for (JPH::uint i = 0; i < states_.size(); ++i) {
        const Wheel size = size_of(*vehicle_->GetWheel(i));
        if (overlaps(box, expanded({states_[i].pose.position, states_[i].pose.position}, 1.1 * size.radius)))
            return true;
    }
    return false;
}

} // namespace scree::jolt
