// All that can fail is checked before the world is restored, and nothing after that can.
#include <scree/jolt_snapshot.h>

#include "core/fail.h"
#include "jolt/snapshot/adapter_record.h"
#include "jolt/snapshot/contact_cache.h"
#include "jolt/snapshot/exact_state.h"
#include "world/snapshot/restored_changes.h"

#include <Jolt/Physics/Constraints/TwoBodyConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <unordered_set>

namespace scree::jolt {
namespace {

using State = AdapterAccess::State;
using Bodies = std::vector<JPH::Body*>;

/// The ground, each vehicle's chassis and the game's other bodies.
Result<Bodies> bodies_but_solids(const State& s, std::span<const JPH::BodyID> of_game) {
    Bodies bodies{s.ground.body};
    for (const WheelRig* rig : s.rigs)
        bodies.push_back(rig->vehicle().GetVehicleBody());
    std::unordered_set<const JPH::Body*> listed(bodies.begin(), bodies.end());
    for (const JPH::BodyID id : of_game) {
        JPH::Body* body = s.physics->GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (s.solids.find(id) == nullptr && listed.insert(body).second)
            bodies.push_back(body);
    }
    for (const JPH::Body* body : bodies)
        if (body == nullptr || !body->IsInBroadPhase() || !body->IsRigidBody())
            return fail(
                ErrorCode::invalid_value,
                "each vehicle and each of the game's bodies must be rigid, and added to the physics system");
    return bodies;
}

/// Null stands for a body that there was no room for.
void append_solids(const State& s, const SolidsMemory& solids, Bodies& bodies) {
    for (const SolidMemory& solid : solids.solids) {
        const SolidBody* found = s.solids.find(solid.id);
        if (solid.body)
            bodies.push_back(found ? found->body : nullptr);
    }
}

/// With the vehicles' constraints, and then the joints on any of them.
Covered cover(const State& s, Bodies bodies) {
    std::erase(bodies, nullptr);
    Covered covered{.bodies = bodies};
    for (const WheelRig* rig : s.rigs)
        covered.constraints.push_back(&rig->vehicle());
    std::ranges::sort(bodies);
    for (JPH::Constraint* constraint : s.physics->GetConstraints()) {
        if (constraint->GetType() != JPH::EConstraintType::TwoBodyConstraint)
            continue;
        const auto& joint = static_cast<const JPH::TwoBodyConstraint&>(*constraint);
        if (std::ranges::binary_search(bodies, joint.GetBody1()) ||
            std::ranges::binary_search(bodies, joint.GetBody2()))
            covered.constraints.push_back(constraint);
    }
    return covered;
}

std::vector<JPH::BodyID> sorted_ids(std::span<JPH::Body* const> bodies) {
    std::vector<JPH::BodyID> ids(bodies.size());
    std::ranges::transform(bodies, ids.begin(), [](const JPH::Body* body) { return body->GetID(); });
    std::ranges::sort(ids, std::less());
    return ids;
}

/// Gives Scree's own vehicles the ids that they had. Constraints hold bodies by address, and do not notice.
void renumber_vehicles(State& s, const AdapterRecord& record) {
    JPH::BodyInterface& bodies = s.physics->GetBodyInterfaceNoLock();
    std::vector<std::pair<JPH::Body*, JPH::BodyID>> changing;
    for (std::size_t i = 0; i < s.rigs.size(); ++i) {
        const JPH::BodyID id = s.rigs[i]->vehicle().GetVehicleBody()->GetID();
        if (s.rigs[i]->owner == nullptr || id == record.bodies[1 + i].id)
            continue;
        s.frozen.forget(id);
        bodies.RemoveBody(id);
        changing.emplace_back(bodies.UnassignBodyID(id), record.bodies[1 + i].id);
    }
    for (const auto& [chassis, id] : changing) {
        if (chassis->IsCollisionCacheInvalid()) // Jolt would look for it by its old id, and never clear this.
            chassis->ValidateContactCacheInternal();
        s.ids.assign(*chassis, id); // Its own slot is free, if no other is.
        bodies.AddBody(chassis->GetID(), JPH::EActivation::DontActivate);
    }
}

void recall_bodies(State& s, const AdapterRecord& record, const Bodies& bodies) {
    s.physics->GetBodyInterfaceNoLock().SetPositionAndRotation(s.ground.body->GetID(), JPH::RVec3::sZero(),
                                                               s.ground.frame.to_physics(Quat{}),
                                                               JPH::EActivation::DontActivate);
    std::unordered_map<JPH::uint32, JPH::BodyID> renumbered;
    for (std::size_t i = 1; i < bodies.size(); ++i) {
        if (bodies[i] == nullptr)
            continue;
        recall(record.bodies[i], *bodies[i], *s.physics, s.ground.frame, s.frozen);
        if (bodies[i]->GetID() != record.bodies[i].id)
            renumbered[record.bodies[i].id.GetIndexAndSequenceNumber()] = bodies[i]->GetID();
    }
    std::vector<RestingLoads::Rest> rests = record.rests;
    for (RestingLoads::Rest& rest : rests)
        if (const auto found = renumbered.find(rest.body.GetIndexAndSequenceNumber());
            found != renumbered.end())
            rest.body = found->second;
    s.loads.recall(std::move(rests), record.rests_countdown);
}

void recall_vehicles(State& s, const AdapterRecord& record) {
    for (std::size_t i = 0; i < s.rigs.size(); ++i) {
        const VehicleRecord& saved = record.vehicles[i];
        WheelRig& rig = *s.rigs[i];
        recall(saved.drivetrain, rig.vehicle());
        rig.recall(saved.rig);
        if (saved.own)
            rig.owner->recall(*saved.own);
    }
}

/// Jolt's own snapshots leave out which bodies' cached contacts are stale. False if that cannot be put back.
bool recall_stale_contacts(State& s, const AdapterRecord& record, const Bodies& bodies) {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (record.bodies[i].stale_contacts)
            s.physics->GetBodyInterfaceNoLock().InvalidateContactCache(bodies[i]->GetID());
#ifndef JPH_ENABLE_ASSERTS // It keeps a list of them too, and asserts that the two agree.
        else
            bodies[i]->ValidateContactCacheInternal();
#endif
    }
    return std::ranges::equal(bodies, record.bodies, {}, &JPH::Body::IsCollisionCacheInvalid,
                              &BodyRecord::stale_contacts);
}

/// Once the bodies are as the record has them. Failing that, they start with no contacts and no impulses.
bool resume_exactly(State& s, const AdapterRecord& record, const Bodies& bodies,
                    std::span<const std::byte> exact) {
    const Covered covered = cover(s, bodies);
    const auto has_its_id = [](const JPH::Body* body, const BodyRecord& saved) {
        return body != nullptr && body->GetID() == saved.id;
    };
    if (std::ranges::equal(bodies, record.bodies, has_its_id) && recall_stale_contacts(s, record, bodies) &&
        restore_exact_state(*s.physics, covered, exact))
        return true;
    forget_contacts(*s.physics, sorted_ids(covered.bodies));
    for (JPH::Constraint* constraint : covered.constraints)
        constraint->ResetWarmStart();
    return false;
}

} // namespace

Result<AdapterSnapshot> snapshot_of(const Adapter& adapter, std::span<const JPH::BodyID> game_bodies) {
    const State& s = AdapterAccess::state(adapter);
    auto bodies = bodies_but_solids(s, game_bodies);
    SCREE_TRY(bodies);
    AdapterRecord record{.frame = s.ground.frame.pose,
                         .gravity = from_jolt(s.physics->GetGravity()),
                         .gravity_bent = s.gravity_bent,
                         .ground_bounds = s.shape->bounds(),
                         .solids = s.solids.memory(),
                         .ids = s.ids.memory(),
                         .rests = s.loads.rests(),
                         .rests_countdown = s.loads.countdown(),
                         .damage_seed = s.damage.seed()};
    append_solids(s, record.solids, *bodies);
    for (const JPH::Body* body : *bodies)
        record.bodies.push_back(record_of(*body, s.ground.frame, s.frozen));
    for (const WheelRig* rig : s.rigs)
        record.vehicles.push_back({drivetrain_of(rig->vehicle()), rig->memory(),
                                   rig->owner ? std::optional(rig->owner->memory()) : std::nullopt});

    AdapterSnapshot snapshot{.world = adapter.world().snapshot(), .bodies = to_bytes(record)};
    if (!s.solids.out_of_date())
        snapshot.exact = save_exact_state(*s.physics, cover(s, *bodies));
    return snapshot;
}

Result<Restored> restore(Adapter& adapter, const AdapterSnapshot& snapshot,
                         std::span<const JPH::BodyID> game_bodies) {
    State& s = AdapterAccess::state(adapter);
    auto bodies = bodies_but_solids(s, game_bodies);
    SCREE_TRY(bodies);
    const auto record = read_adapter_record(snapshot.bodies);
    if (const Result<> fit =
            record.and_then([&](const AdapterRecord& r) { return check_fit(r, s, bodies->size()); });
        !fit)
        return fail_in("the snapshot of the bodies", fit.error());
    SCREE_TRY(adapter.world().restore(snapshot.world));
    const Events changes = take_restored_changes(adapter.world());

    if (!same(record->frame, adapter.frame()))
        std::ignore = adapter.move_frame(record->frame); // It takes along the bodies that the snapshot lacks.
    s.physics->SetGravity(to_jolt(record->gravity));
    s.gravity_bent = record->gravity_bent;
    s.shape->set_bounds(record->ground_bounds);
    s.update_ground_bounds();
    s.feed.forget_contacts();
    s.damage.recall(record->damage_seed);

    s.solids.make_way_for(record->solids);
    s.frozen.forget_destroyed(); // Their ids may be given out again.
    s.ids.recall(record->ids);
    renumber_vehicles(s, *record);
    s.solids.recall(record->solids);
    s.disturb_bodies(changes.ground_changes); // This too is for those that it lacks.
    s.solids.recall_disturbances(record->solids);
    append_solids(s, record->solids, *bodies);
    recall_bodies(s, *record, *bodies);
    recall_vehicles(s, *record);
    return Restored{changes, resume_exactly(s, *record, *bodies, snapshot.exact)};
}

} // namespace scree::jolt
