// One of Jolt's wheels on Scree's ground, in either soil model: where it rests, how it grips, what holds it
// back, and the imprint it leaves.
#pragma once

#include "core/archive.h"
#include "jolt/frozen_bodies.h"
#include "jolt/soil_grip.h"

#include <scree/vehicle.h>
#include <scree/world.h>

#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

namespace scree::jolt {

/// What every wheel of one adapter shares.
struct GroundLink {
    World* world;
    JPH::Body* body;
    Frame frame;
    const FrozenBodies* frozen = nullptr;
};

class GroundWheel {
public:
    GroundWheel(const JPH::VehicleConstraint& vehicle, JPH::uint index, const GroundLink& ground);

    struct Rest {
        float length; ///< Of the suspension. Negative if the ground is above its top.
        JPH::RVec3 position;
        JPH::Vec3 normal;
    };

    // During the physics update.

    std::optional<Rest> find_ground(JPH::Vec3Arg direction, float gravity);
    /// Takes the tyre's own friction, and gives that against the ground.
    void combine_friction(float& longitudinal, float& lateral) const;
    /// False, leaving them alone, unless the wheel is in Bekker soil.
    bool limit_impulses(float& longitudinal, float& lateral, float suspension, float dt) const;

    // After it.

    void read_pose(WheelState& state) const;
    /// Fills in `state`, applies resistance and queues the imprint. `held` says that its brakes keep the
    /// vehicle still, whatever its velocity.
    Result<> press(WheelState& state, float dt, bool held);
    /// In place of `press`, for a vehicle that did not move.
    void idle() { tests_ = 0; }

    /// What one step leaves to the next.
    struct Memory {
        float dt = 0, gravity = 0, load = 0, length = 0;
        bool held = false;
        std::optional<Pose> seated{};
        std::optional<float> churn{};

        friend void transfer(auto& io, Is<Memory> auto& m) {
            io(m.dt, m.gravity, m.load, m.length, m.held, m.seated, m.churn);
        }
    };
    Memory memory() const;
    void recall(const Memory& memory);

private:
    const JPH::Wheel& wheel() const { return *vehicle_->GetWheel(index_); }
    JPH::Body& chassis() const { return *vehicle_->GetVehicleBody(); }
    Wheel size() const { return {wheel().GetSettings()->mRadius, wheel().GetSettings()->mWidth}; }
    /// Steered, but not spun.
    Pose pose_at(float length) const;
    float spring_stiffness() const;

    std::optional<Rest> settle_in_soil(const Pose& top, Vec3 direction);
    Rest rest_on(const Pose& pose, float length, Vec3 normal, Vec3 rest_normal);
    float resist(JPH::RVec3Arg center, const WheelState& state, float dt) const;

    const JPH::VehicleConstraint* vehicle_;
    JPH::uint index_;
    const GroundLink* ground_;

    // From the last step.
    float dt_ = 0, gravity_ = 0;
    float load_ = 0, length_;
    bool held_ = false;
    std::optional<Pose> seated_; // Where the last furrow ended.

    // From this one.
    int tests_ = 0; // One for each of Jolt's collision steps.
    Pose first_;    // At the first of them, which comes after any teleport.
    Pose resting_;  // At the last.
    Vec3 rest_normal_;
    MaterialId material_ = 0;
    float sinkage_ = 0;
    float climb_ = 0; // The slope that ruts and berms add in the wheel's forward direction.
    std::optional<WheelContact> soil_;
    SoilGrip grip_;
};

} // namespace scree::jolt
