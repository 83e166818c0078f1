#include "jolt/snapshot/body_record.h"

#include "jolt/snapshot/range_check.h"

#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {

BodyRecord record_of(const JPH::Body& body, const Frame& frame, const FrozenBodies& frozen) {
    if (const FrozenBodies::Record* kept = frozen.find(body.GetID()))
        return {kept->body,    kept->pose, kept->linear,
                kept->angular, {},         {},
                kept->awake,   true,       body.IsCollisionCacheInvalid()};
    BodyRecord record{.id = body.GetID(),
                      .pose = {frame.to_world(body.GetPosition()), frame.to_world(body.GetRotation())},
                      .linear = frame.vector_to_world(body.GetLinearVelocity()),
                      .angular = frame.vector_to_world(body.GetAngularVelocity()),
                      .awake = body.IsActive(),
                      .stale_contacts = body.IsCollisionCacheInvalid()};
    if (body.IsDynamic()) {
        record.force = frame.vector_to_world(body.GetAccumulatedForce());
        record.torque = frame.vector_to_world(body.GetAccumulatedTorque());
    }
    // One body that has blown up must not cost the whole save. It is left asleep at the frame's origin.
    RangeCheck check;
    check(record);
    return check.ok() ? record : BodyRecord{.id = record.id, .pose = frame.pose};
}

void recall(const BodyRecord& record, JPH::Body& body, JPH::PhysicsSystem& physics, const Frame& frame,
            FrozenBodies& frozen) {
    JPH::BodyInterface& bodies = physics.GetBodyInterfaceNoLock();
    const JPH::BodyID id = body.GetID();
    bodies.SetPositionAndRotation(id, frame.to_physics(record.pose.position),
                                  frame.to_physics(record.pose.rotation), JPH::EActivation::DontActivate);
    frozen.forget(id);
    if (record.frozen)
        frozen.keep({id, record.pose, record.linear, record.angular, record.awake});
    if (body.IsStatic())
        return;

    if (body.IsDynamic())
        body.ResetMotion();
    if (record.frozen || !record.awake) {
        bodies.DeactivateBody(id);
        return;
    }
    bodies.ActivateBody(id);
    body.SetLinearVelocityClamped(frame.vector_to_physics(record.linear));
    body.SetAngularVelocityClamped(frame.vector_to_physics(record.angular));
    if (body.IsDynamic()) {
        body.AddForce(frame.vector_to_physics(record.force));
        body.AddTorque(frame.vector_to_physics(record.torque));
    }
}

} // namespace scree::jolt
