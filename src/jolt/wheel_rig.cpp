#include "jolt/wheel_rig.h"

#include "jolt/collision_damage.h"

#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {
namespace {

/// m/s. The fastest that a braked vehicle can move and still count as held.
constexpr float creep_speed = 0.05f;
/// m. Farther than this from where it was held, it has settled or been moved.
constexpr double max_creep = 0.005;

} // namespace

WheelRig::WheelRig(JPH::VehicleConstraint& vehicle, const GroundLink& ground, CollisionDamage& damage)
    : vehicle_(&vehicle), ground_(&ground), damage_(&damage),
      own_tester_(vehicle.GetVehicleCollisionTester()), own_friction_(vehicle.GetCombineFriction()),
      other_tester_(own_tester_ != nullptr ? own_tester_->GetObjectLayer()
                                           : vehicle.GetVehicleBody()->GetObjectLayer()),
      states_(vehicle.GetWheels().size()), loads_(states_.size()) {
    for (JPH::uint i = 0; i < states_.size(); ++i)
        wheels_.emplace_back(vehicle, i, ground).read_pose(states_[i]);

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
            wheels_[index].combine_friction(longitudinal, lateral);
        else
            own_friction_(index, longitudinal, lateral, body, part);
    });
    if (!tires())
        return;
    own_limits_ = tires()->GetTireMaxImpulseCallback();
    tires()->SetTireMaxImpulseCallback([this](JPH::uint index, float& longitudinal, float& lateral,
                                              float suspension, float longitudinal_friction,
                                              float lateral_friction, float longitudinal_slip,
                                              float lateral_slip, float dt) {
        if (!wheels_[index].limit_impulses(longitudinal, lateral, suspension, dt))
            own_limits_(index, longitudinal, lateral, suspension, longitudinal_friction, lateral_friction,
                        longitudinal_slip, lateral_slip, dt);
    });
}

void WheelRig::detach() {
    vehicle_->SetCombineFriction(own_friction_);
    if (tires())
        tires()->SetTireMaxImpulseCallback(own_limits_);
    // A vehicle cannot be stepped without a tester.
    vehicle_->SetVehicleCollisionTester(
        own_tester_ != nullptr ? own_tester_.GetPtr()
                               : new JPH::VehicleCollisionTesterCastCylinder(other_tester_.GetObjectLayer()));
    vehicle_ = nullptr;
}

WheelRig::Memory WheelRig::memory() const {
    Memory memory{.states = states_, .loads = loads_, .held_at = held_at_};
    for (const GroundWheel& wheel : wheels_)
        memory.wheels.push_back(wheel.memory());
    return memory;
}

void WheelRig::recall(const Memory& memory) {
    for (std::size_t i = 0; i < wheels_.size(); ++i)
        wheels_[i].recall(memory.wheels[i]);
    states_ = memory.states;
    loads_ = memory.loads;
    held_at_ = memory.held_at;
    other_bodies_.chassis = vehicle_->GetVehicleBody()->GetID();
}

bool WheelRig::Collide(JPH::PhysicsSystem& physics, const JPH::VehicleConstraint& vehicle, JPH::uint index,
                       JPH::RVec3Arg origin, JPH::Vec3Arg direction, const JPH::BodyID& chassis,
                       JPH::Body*& body, JPH::SubShapeID& sub_shape, JPH::RVec3& position, JPH::Vec3& normal,
                       float& length) const {
    if (ground_->frozen->find(chassis))
        return false;
    const auto rest = wheels_[index].find_ground(direction, physics.GetGravity().Length());
    const bool on_body = other_tester_.Collide(physics, vehicle, index, origin, direction, chassis, body,
                                               sub_shape, position, normal, length);
    if (on_body && length <= 0)
        damage_->note_wheel(*vehicle.GetVehicleBody(), *body, position, normal);
    if (!rest || (on_body && length <= rest->length))
        return on_body;
    body = ground_->body;
    sub_shape = JPH::SubShapeID();
    position = rest->position;
    normal = rest->normal;
    length = std::clamp(rest->length, 0.0f, vehicle.GetWheel(index)->GetSettings()->mSuspensionMaxLength);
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

/// Jolt lets a locked wheel push only against the way it is moving at that moment of the solve, so on a slope
/// it creeps by a few millimetres a second. This takes the creep back, but leaves the velocity, so that a
/// vehicle whose tyres really cannot hold it still gathers speed and slides. True if the brakes are holding.
bool WheelRig::cancel_creep() {
    JPH::Body& chassis = *vehicle_->GetVehicleBody();
    const std::optional<DVec3> held_at = std::exchange(held_at_, std::nullopt);
    if (chassis.GetLinearVelocity().Length() > creep_speed || tires() == nullptr)
        return false;
    JPH::Vec3 normal = JPH::Vec3::sZero();
    for (const JPH::Wheel* wheel : vehicle_->GetWheels())
        if (wheel->GetContactBodyID() == ground_->body->GetID() &&
            static_cast<const JPH::WheelWV*>(wheel)->mBrakeImpulse != 0)
            normal += wheel->GetContactNormal();
    if (normal.IsNearZero())
        return false;

    const DVec3 here = ground_->frame.to_world(chassis.GetCenterOfMassPosition());
    held_at_ = held_at && length(here - *held_at) < max_creep ? *held_at : here;
    const JPH::Vec3 creep = ground_->frame.vector_to_physics(to_float(here - *held_at_));
    const JPH::Vec3 up = normal.Normalized();
    chassis.SubPositionStep(creep - up * up.Dot(creep));
    return true;
}

Result<> WheelRig::press_wheels(float dt) {
    const JPH::Body& chassis = *vehicle_->GetVehicleBody();
    const bool moving = chassis.IsActive() && chassis.IsDynamic() && dt > 0;
    const bool held = moving && cancel_creep();
    Result<> pressed;
    for (std::size_t i = 0; i < wheels_.size(); ++i) {
        wheels_[i].read_pose(states_[i]);
        if (moving && pressed)
            pressed = wheels_[i].press(states_[i], dt, held);
        else
            wheels_[i].idle();
    }
    return pressed;
}

void WheelRig::press_solids(const SolidBodies& solids) {
    for (JPH::uint i = 0; i < loads_.size(); ++i) {
        const JPH::Wheel& wheel = *vehicle_->GetWheel(i);
        if (vehicle_->GetVehicleBody()->IsActive()) {
            const SolidBody* under = solids.find(wheel.GetContactBodyID());
            loads_[i] =
                under == nullptr
                    ? SteadyLoad{}
                    : loads_[i].followed(
                          {under->id, ground_->frame.to_world(wheel.GetContactPosition()),
                           ground_->frame.vector_to_world(wheel.GetContactNormal()) * -states_[i].load});
        }
        loads_[i].apply(*ground_->world);
    }
}

bool WheelRig::has_wheel_over(const Box& box) const {
    for (JPH::uint i = 0; i < states_.size(); ++i) {
        const DVec3 hub = states_[i].pose.position;
        if (overlaps(box, expanded({hub, hub}, 1.1 * vehicle_->GetWheel(i)->GetSettings()->mRadius)))
            return true;
    }
    return false;
}

} // namespace scree::jolt
