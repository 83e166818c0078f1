#include "jolt/frozen_bodies.h"

#include "jolt/solid_bodies.h"

#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {

FrozenBodies::FrozenBodies(JPH::PhysicsSystem& physics, JPH::BodyID ground, const Frame& frame,
                           SolidBodies& solids, std::optional<double> live_radius)
    : physics_(&physics), ground_(ground), frame_(&frame), solids_(&solids), live_radius_(live_radius) {}

/// A point that is not finite is in range: there is nothing to keep of it.
bool FrozenBodies::in_range(DVec3 origin, DVec3 point, double margin) const {
    return !live_radius_ || !(distance_over_planet(origin, point) > *live_radius_ - margin);
}

JPH::Body* FrozenBodies::body_of(JPH::BodyID id) const {
    return physics_->GetBodyLockInterfaceNoLock().TryGetBody(id);
}

FrozenBodies::Record FrozenBodies::record_of(const JPH::Body& body) const {
    return {body.GetID(),
            {frame_->to_world(body.GetPosition()), frame_->to_world(body.GetRotation())},
            frame_->vector_to_world(body.GetLinearVelocity()),
            frame_->vector_to_world(body.GetAngularVelocity()),
            body.IsActive()};
}

/// A frozen body that is well within range has been put there by the game.
bool FrozenBodies::release_if_fetched(const JPH::Body& body) {
    constexpr double further_than_a_step = 100; // m
    if (!in_range(frame_->pose.position, frame_->to_world(body.GetPosition()), further_than_a_step))
        return false;
    records_[body.GetID().GetIndex()] = {};
    return true;
}

void FrozenBodies::move_to_record(Record& record) {
    // The world has a solid's pose, even if its body was made far away.
    if (const SolidBody* solid = solids_->find(record.body))
        record.pose = solid->pose;
    physics_->GetBodyInterfaceNoLock().SetPositionAndRotation(
        record.body, frame_->to_physics(record.pose.position), frame_->to_physics(record.pose.rotation),
        JPH::EActivation::DontActivate);
}

void FrozenBodies::freeze(Record record) {
    if (JPH::Body& body = *body_of(record.body); body.IsActive()) {
        physics_->GetBodyInterfaceNoLock().DeactivateBody(record.body);
        body.ResetMotion();
    }
    solids_->let_rest(record.body);
    move_to_record(record);
    keep(record);
}

void FrozenBodies::keep(const Record& record) {
    records_.resize(std::max<std::size_t>(records_.size(), record.body.GetIndex() + 1));
    records_[record.body.GetIndex()] = record;
}

void FrozenBodies::forget(JPH::BodyID body) {
    if (find(body))
        records_[body.GetIndex()] = {};
}

void FrozenBodies::forget_destroyed() {
    for (Record& record : records_)
        if (!record.body.IsInvalid() && body_of(record.body) == nullptr)
            record = {};
}

void FrozenBodies::thaw(Record record) {
    forget(record.body);
    move_to_record(record);
    JPH::Body& body = *body_of(record.body);
    if (!record.awake || body.IsStatic() || !body.IsInBroadPhase())
        return;
    body.SetLinearVelocityClamped(frame_->vector_to_physics(record.linear));
    body.SetAngularVelocityClamped(frame_->vector_to_physics(record.angular));
    physics_->GetBodyInterfaceNoLock().InvalidateContactCache(record.body);
    physics_->GetBodyInterfaceNoLock().ActivateBody(record.body);
}

void FrozenBodies::put_back(bool strays) {
    if (!live_radius_ || (!strays && records_.empty()))
        return;
    physics_->GetActiveBodies(JPH::EBodyType::RigidBody, ids_);
    leavers_.clear();
    for (const JPH::BodyID id : ids_) {
        const JPH::Body& body = *body_of(id);
        if (const Record* record = find(id); record != nullptr && !release_if_fetched(body))
            leavers_.emplace_back(*record).awake = true;
        else if (strays && !in_range(frame_->pose.position, frame_->to_world(body.GetPosition())))
            leavers_.push_back(record_of(body));
    }
    std::ranges::sort(leavers_, std::less(), &Record::body); // Threads wake bodies in any order.
    for (const Record& record : leavers_)
        freeze(record);
}

void FrozenBodies::hold() {
    put_back(false);
}

void FrozenBodies::catch_strays() {
    put_back(true);
}

void FrozenBodies::place(JPH::BodyID body, const Pose& pose) {
    const Record record{.body = body, .pose = pose, .awake = true};
    if (in_range(frame_->pose.position, pose.position))
        thaw(record);
    else
        freeze(record);
}

void FrozenBodies::note_leavers(DVec3 origin) {
    leavers_.clear();
    if (!live_radius_)
        return;
    physics_->GetBodies(ids_);
    for (const JPH::BodyID id : ids_) {
        const JPH::Body& body = *body_of(id);
        if (id == ground_ || (find(id) != nullptr && !release_if_fetched(body)))
            continue;
        if (!in_range(origin, frame_->to_world(body.GetPosition())))
            leavers_.push_back(record_of(body));
    }
}

void FrozenBodies::follow_frame() {
    forget_destroyed();
    for (const Record& record : records_) {
        if (record.body.IsInvalid())
            continue;
        if (in_range(frame_->pose.position, record.pose.position))
            thaw(record);
        else
            freeze(record);
    }
    for (const Record& record : leavers_)
        freeze(record);
}

} // namespace scree::jolt
