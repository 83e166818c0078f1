#include "jolt/frame.h"

#include "core/fail.h"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {
namespace {

bool fixed_to_world(const JPH::Constraint& constraint) {
    if (constraint.GetType() != JPH::EConstraintType::TwoBodyConstraint)
        return false;
    const auto& joint = static_cast<const JPH::TwoBodyConstraint&>(constraint);
    return joint.GetBody1() == &JPH::Body::sFixedToWorld || joint.GetBody2() == &JPH::Body::sFixedToWorld;
}

} // namespace

Result<> check_constraints(const JPH::PhysicsSystem& physics, bool turning) {
    for (const JPH::Constraint* constraint : physics.GetConstraints()) {
        if (constraint->GetSubType() == JPH::EConstraintSubType::Pulley)
            return fail(
                ErrorCode::invalid_value,
                "the frame cannot move while there is a pulley, whose fixed points Jolt cannot change");
        if (turning && fixed_to_world(*constraint))
            return fail(ErrorCode::invalid_value,
                        "the frame cannot turn while a constraint is on Body::sFixedToWorld: attach it to "
                        "the ground's body instead");
    }
    return {};
}

Result<> check_pose(const Pose& pose, const char* name) {
    if (!(length(pose.position) < 1e11) || !to_jolt(pose.rotation).IsNormalized(0.01f))
        return fail(ErrorCode::invalid_value,
                    "{} must have a finite position and a rotation of length 1, with no NaN", name);
    return {};
}

void change_frame(JPH::PhysicsSystem& physics, JPH::BodyID ground, const Frame& from, const Frame& to) {
    const bool turning = from.pose.rotation != to.pose.rotation;
    const auto turned = [&](JPH::Vec3Arg v) { return to.vector_to_physics(from.vector_to_world(v)); };

    JPH::BodyInterface& bodies = physics.GetBodyInterfaceNoLock();
    JPH::BodyIDVector ids;
    physics.GetBodies(ids);
    for (const JPH::BodyID id : ids) {
        JPH::RVec3 position;
        JPH::Quat rotation;
        bodies.GetPositionAndRotation(id, position, rotation);
        bodies.SetPositionAndRotation(id, id == ground ? position : to.to_physics(from.to_world(position)),
                                      turning ? to.to_physics(from.to_world(rotation)) : rotation,
                                      JPH::EActivation::DontActivate);
        JPH::Body& body = *physics.GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (!turning || !body.IsActive())
            continue;
        body.SetLinearVelocityClamped(turned(body.GetLinearVelocity()));
        body.SetAngularVelocityClamped(turned(body.GetAngularVelocity()));
        if (body.IsDynamic()) {
            body.AddForce(turned(body.GetAccumulatedForce()) - body.GetAccumulatedForce());
            body.AddTorque(turned(body.GetAccumulatedTorque()) - body.GetAccumulatedTorque());
        }
    }
    if (turning)
        physics.SetGravity(turned(physics.GetGravity()));

    // To a constraint on the ground, or on the world itself, which has no id, this is that body's centre of
    // mass moving within it.
    for (JPH::Constraint* constraint : physics.GetConstraints()) {
        constraint->NotifyShapeChanged(ground, to_jolt(to_float(to.pose.position - from.pose.position)));
        if (fixed_to_world(*constraint))
            constraint->NotifyShapeChanged(JPH::BodyID(), JPH::Vec3(from.to_physics(to.pose.position)));
    }
}

} // namespace scree::jolt
