// Joins one of Jolt's vehicles to the ground, through the hooks that Jolt gives it.
#pragma once

#include "jolt/access.h"
#include "jolt/ground_wheel.h"
#include "jolt/snapshot/drivetrain.h"
#include "jolt/snapshot/stored_motion.h"
#include "jolt/steady_load.h"

#include <Jolt/Physics/Body/BodyFilter.h>
#include <Jolt/Physics/Vehicle/VehicleCollisionTester.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace scree::jolt {

class CollisionDamage;
class SolidBodies;

class WheelRig final : public JPH::VehicleCollisionTester {
public:
    JPH_OVERRIDE_NEW_DELETE

    /// Installs itself in the vehicle, which it keeps alive until `detach`.
    WheelRig(JPH::VehicleConstraint& vehicle, const GroundLink& ground, CollisionDamage& damage);
    void detach();

    /// Queues the imprints of a physics update of `dt` seconds.
    Result<> press_wheels(float dt);
    /// Gives the weight on each wheel, awake or asleep, to the solid that it stands on.
    void press_solids(const SolidBodies& solids);
    bool has_wheel_over(const Box& box) const;

    JPH::VehicleConstraint& vehicle() const { return *vehicle_; }
    std::span<const WheelState> wheels() const { return states_; }

    struct Memory {
        std::vector<GroundWheel::Memory> wheels{};
        std::vector<WheelState> states{};
        std::vector<SteadyLoad> loads{};
        std::optional<DVec3> held_at{};

        friend void transfer(auto& io, Is<Memory> auto& m) {
            io(m.wheels, m.states, m.loads, m.held_at);
            io.require(m.states.size() == m.wheels.size() && m.loads.size() == m.wheels.size(),
                       "a vehicle's lists of wheels do not agree");
        }
    };
    Memory memory() const;
    /// It must have as many wheels. The chassis may have been given another id.
    void recall(const Memory& memory);

    VehicleAccess::State* owner = nullptr; ///< Null if the vehicle is the game's own.

    // NOLINTBEGIN(readability-identifier-naming): the names are Jolt's.
    bool Collide(JPH::PhysicsSystem& physics, const JPH::VehicleConstraint& vehicle, JPH::uint index,
                 JPH::RVec3Arg origin, JPH::Vec3Arg direction, const JPH::BodyID& chassis, JPH::Body*& body,
                 JPH::SubShapeID& sub_shape, JPH::RVec3& position, JPH::Vec3& normal,
                 float& length) const override;
    void PredictContactProperties(JPH::PhysicsSystem& physics, const JPH::VehicleConstraint& vehicle,
                                  JPH::uint index, JPH::RVec3Arg origin, JPH::Vec3Arg direction,
                                  const JPH::BodyID& chassis, JPH::Body*& body, JPH::SubShapeID& sub_shape,
                                  JPH::RVec3& position, JPH::Vec3& normal, float& length) const override;

private:
    class OtherBodies final : public JPH::BodyFilter {
    public:
        bool ShouldCollide(const JPH::BodyID& id) const override {
            return id != ground && id != chassis && (own == nullptr || own->ShouldCollide(id));
        }
        bool ShouldCollideLocked(const JPH::Body& body) const override {
            return own == nullptr || own->ShouldCollideLocked(body);
        }
        JPH::BodyID ground, chassis;
        const JPH::BodyFilter* own = nullptr;
    };
    // NOLINTEND(readability-identifier-naming)

    /// Null for a tracked vehicle.
    JPH::WheeledVehicleController* tires() const { return tires_of(*vehicle_); }
    bool cancel_creep();

    JPH::Ref<JPH::VehicleConstraint> vehicle_;
    const GroundLink* ground_;
    CollisionDamage* damage_;
    // What the vehicle had before.
    JPH::RefConst<JPH::VehicleCollisionTester> own_tester_;
    JPH::VehicleConstraint::CombineFunction own_friction_;
    JPH::WheeledVehicleController::TireMaxImpulseCallback own_limits_;

    OtherBodies other_bodies_;
    JPH::VehicleCollisionTesterCastCylinder other_tester_;
    mutable std::vector<GroundWheel> wheels_; // Jolt tests one vehicle's wheels on one thread.
    std::vector<WheelState> states_;
    std::vector<SteadyLoad> loads_;
    std::optional<DVec3> held_at_; // Its centre of mass, while its brakes hold it.
};

} // namespace scree::jolt
