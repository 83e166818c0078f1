// What an adapter is made of.
#pragma once

#include "jolt/access.h"
#include "jolt/body_feed.h"
#include "jolt/collision_damage.h"
#include "jolt/ground_shape.h"
#include "jolt/planet_frame.h"
#include "jolt/resting_loads.h"
#include "jolt/wheel_rig.h"

#include <unordered_map>

namespace scree::jolt {

Result<> check_frame(const Pose& frame, const Planet* planet);

/// What it keeps from one step to the next belongs in snapshot/adapter_record.h too.
struct Adapter::State {
    State(JPH::PhysicsSystem& system, GroundShape& ground_shape, const GroundLink& link,
          const AdapterDef& def);
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    void update_ground_bounds() const;
    void gather_bodies_over(const Box& box);
    void unbury(JPH::BodyID id, std::span<const GroundChange> changes) const;
    void disturb_bodies(std::span<const GroundChange> changes);

    JPH::PhysicsSystem* physics;
    JPH::Ref<GroundShape> shape;
    GroundLink ground;
    bool imprint_bodies, imprint_pieces;
    BodyIds ids;
    SolidBodies solids;
    CollisionDamage damage;
    RestingLoads loads;
    FrozenBodies frozen;
    FramePicker frames;
    bool gravity_bent = false; // The awake bodies have their forces from `bend_gravity`.
    BodyFeed feed;
    std::vector<JPH::Ref<WheelRig>> rigs; // In the order they were added, which is the order they press in.
    std::unordered_map<const JPH::VehicleConstraint*, WheelRig*> rig_of;
    std::vector<JPH::BodyID> disturbed;
    std::vector<std::byte> scratch;
};

} // namespace scree::jolt
