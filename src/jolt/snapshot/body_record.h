// Where a rigid body is and how it moves, in terms that hold under any version of Jolt.
#pragma once

#include "jolt/frozen_bodies.h"
#include "jolt/snapshot/stored_motion.h"

namespace scree::jolt {

/// In the world.
struct BodyRecord {
    JPH::BodyID id{};
    Pose pose{}; ///< Of its origin.
    Vec3 linear{}, angular{};
    Vec3 force{}, torque{}; ///< Gathered for the next update.
    bool awake = false;     ///< Or, if it is frozen, it is to wake when it thaws.
    bool frozen = false;
    bool stale_contacts = false;
};

void transfer(auto& io, Is<BodyRecord> auto& body) {
    io(body.id, body.pose, body.linear, body.angular, body.force, body.torque, body.awake, body.frozen,
       body.stale_contacts);
}

BodyRecord record_of(const JPH::Body& body, const Frame& frame, const FrozenBodies& frozen);
/// All but the id and `stale_contacts`.
void recall(const BodyRecord& record, JPH::Body& body, JPH::PhysicsSystem& physics, const Frame& frame,
            FrozenBodies& frozen);

} // namespace scree::jolt
