// Joins one of Jolt's vehicles to the ground: finds what each wheel stands on, sets its grip, and after the
// physics step turns what it did into imprints and resistance.
#pragma once

#include "jolt/frame.h"

#include <scree/vehicle.h>
#include <scree/world.h>

#include <Jolt/Physics/Body/BodyFilter.h>
#include <Jolt/Physics/Vehicle/VehicleCollisionTester.h>
#include <Jolt/Physics/Vehicle/VehicleConstraint.h>

namespace scree::jolt {

/// What every rig of one adapter shares.
struct GroundLink {
    World* world;
    JPH::Body* body;
    Frame frame;
};

class WheelRig final : public JPH::VehicleCollisionTester {
public:
    JPH_OVERRIDE_NEW_DELETE

    /// Installs itself in the vehicle, which it keeps alive until `detach`.
    WheelRig(JPH::VehicleConstraint& vehicle, const GroundLink& ground);
    void detach();

    /// Queues the imprints of a physics update of `dt` seconds.
    Result<> press_wheels(float dt);
    bool has_wheel_over(const Box& box) const;

    JPH::VehicleConstraint& vehicle() const { return *vehicle_; }
    std::span<const WheelState> wheels() const { return states_; }

    // NOLINTBEGIN(readability-identifier-naming): the names are Jolt's.
    bool Collide(JPH::PhysicsSystem& physics, const JPH::VehicleConstraint& vehicle, JPH::uint index,
                 JPH::RVec3Arg origin, JPH::Vec3Arg direction, const JPH::BodyID& chassis, JPH::Body*& body,
                 JPH::SubShapeID& sub_shape, JPH::RVec3& position, JPH::Vec3& normal,
                 float& length) const override;
    void PredictContactProperties(JPH::PhysicsSystem& physics, const JPH::VehicleConstraint& vehicle,
                                  JPH::uint index, JPH::RVec3Arg origin, JPH::Vec3Arg direction,
                                  const JPH::BodyID& chassis, JPH::Body*& body, JPH::SubShapeID& sub_shape,
                                  JPH::RVec3& position, JPH::Vec3& normal, float& length) const override;
    // NOLINTEND(readability-identifier-naming)

private:
    /// What the physics update saw of one wheel.
    struct Contact {
        int tests = 0; ///< One for each of Jolt's collision steps.
        Pose from;     ///< At the first. Taken here, it comes after any teleport.
        WheelHit hit;
        float climb = 0; ///< The slope that ruts and berms add in the wheel's forward direction.
    };

    class OtherBodies final : public JPH::BodyFilter {
    public:
        bool ShouldCollide(const JPH::BodyID& id) const override { // NOLINT(readability-identifier-naming)
            return id != ground && id != chassis && (!own || own->ShouldCollide(id));
        }
        bool
        ShouldCollideLocked(const JPH::Body& body) const override { // NOLINT(readability-identifier-naming)
            return !own || own->ShouldCollideLocked(body);
        }
        JPH::BodyID ground, chassis;
        const JPH::BodyFilter* own = nullptr;
    };

    /// Steered, but not spun.
    Pose wheel_pose(JPH::uint index, float suspension_length) const;
    void set_grip(JPH::uint index, float& longitudinal, float& lateral) const;
    void resist(JPH::uint index, JPH::RVec3Arg center, float dt);
    bool cancel_creep(float dt);
    void update_poses();

    JPH::Ref<JPH::VehicleConstraint> vehicle_;
    const GroundLink* ground_;
    JPH::RefConst<JPH::VehicleCollisionTester> own_tester_;
    JPH::VehicleConstraint::CombineFunction own_friction_;
    OtherBodies other_bodies_;
    JPH::VehicleCollisionTesterCastCylinder other_tester_;
    mutable std::vector<Contact> contacts_; // Jolt tests one vehicle's wheels on one thread.
    std::vector<WheelState> states_;
};

} // namespace scree::jolt
