#include "jolt/body_ids.h"

#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {
namespace {

/// Jolt counts the uses of a slot from 1. Counting from here, a new id is not one that the game has just had.
constexpr JPH::uint8 first_sequence = 128;

} // namespace

JPH::Body* BodyIds::create(const JPH::BodyCreationSettings& settings, JPH::BodyID wanted) {
    const JPH::BodyInterface& bodies = physics_->GetBodyInterfaceNoLock();
    JPH::Body* body = bodies.CreateBodyWithoutID(settings);
    if (assign(*body, wanted))
        return body;
    bodies.DestroyBodyWithoutID(body);
    return nullptr;
}

bool BodyIds::assign(JPH::Body& body, JPH::BodyID wanted) {
    const JPH::uint slots = physics_->GetMaxBodies();
    if (physics_->GetNumBodies() >= slots)
        return false;
    JPH::BodyID id = wanted;
    while (id.IsInvalid() || !physics_->GetBodyInterfaceNoLock().AssignBodyID(&body, id)) {
        if (memory_.spare.empty()) {
            id = JPH::BodyID(memory_.next_index % slots, first_sequence);
            memory_.next_index = id.GetIndex() + 1;
        } else {
            id = memory_.spare.back();
            memory_.spare.pop_back();
        }
    }
    return true;
}

void BodyIds::release(JPH::BodyID id) {
    memory_.spare.emplace_back(id.GetIndex(),
                               static_cast<JPH::uint8>((id.GetSequenceNumber() + 1) | first_sequence));
}

} // namespace scree::jolt
