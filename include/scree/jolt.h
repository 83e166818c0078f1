// Scree in a game that uses Jolt. The adapter attaches to the game's own PhysicsSystem and vehicles:
//
//     physics.Update(dt, 1, &allocator, &jobs);
//     auto events = adapter.step(dt);
#pragma once

#include <scree/vehicle.h>
#include <scree/world.h>

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystem.h>
#include <Jolt/Physics/Body/BodyID.h>
#include <Jolt/Physics/Collision/ObjectLayer.h>
#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace JPH {
class Body;
class ContactManifold;
class PhysicsSystem;
class VehicleConstraint;
} // namespace JPH

namespace scree::jolt {

struct AdapterDef {
    JPH::ObjectLayer ground_layer = 0; ///< The game's layer for static bodies.
    float friction = 0.8f;             ///< Of the ground against bodies. Tyres use the materials' grip.
    /// m. A body whose middle is under the surface by up to this much is pushed back out. Deeper than that
    /// it is left alone, as it may be in a cave of the game's own.
    float solid_depth = 1.5f;
    Pose frame{}; ///< Where Jolt's origin and axes are in the world.
    /// The slot that the ground's shape takes in Jolt's tables. Change it if the game uses this one.
    JPH::EShapeSubType shape_type = JPH::EShapeSubType::User8;
    bool imprint_bodies = true; ///< Bodies leave marks, if the game calls `Adapter::on_contact`.
};

/// Call it between physics updates, from one thread.
class Adapter {
public:
    /// Adds the ground as one static body. `physics` and `world` must stay where they are while the adapter
    /// lives.
    static Result<Adapter> create(JPH::PhysicsSystem& physics, World& world, const AdapterDef& def = {});

    Adapter(Adapter&& other) noexcept;
    Adapter& operator=(Adapter&& other) noexcept;
    /// Removes the ground and releases every vehicle.
    ~Adapter();

    /// Makes a vehicle's wheels ride on the ground and deform it. Its own collision tester, if it has one,
    /// lends its layer and filters for everything else, and its friction callback goes on serving other
    /// bodies.
    Result<> add_vehicle(JPH::VehicleConstraint& vehicle);
    /// Gives the vehicle its tester and callback back.
    void remove_vehicle(JPH::VehicleConstraint& vehicle);
    /// As of the last step. Empty for a vehicle that was not added.
    std::span<const WheelState> wheels(const JPH::VehicleConstraint& vehicle) const;

    /// Call it from the game's ContactListener, in both `OnContactAdded` and `OnContactPersisted`, on any
    /// thread. A dynamic body that touches the ground then leaves its mark at the next `step`. Other pairs
    /// are ignored. Leave out a body that the game presses itself, or that should leave no mark.
    void on_contact(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold);

    /// Follows each `PhysicsSystem::Update`, with the same `dt`, in place of `World::step`. It presses every
    /// wheel and touching body, steps the world, and wakes the bodies over ground that changed.
    Result<Events> step(float dt);

    // Jolt works in floats, which resolve a millimetre only within a few kilometres of its origin. So it runs
    // in a frame that can be moved to wherever the action is.

    const Pose& frame() const;
    Pose to_world(JPH::RVec3Arg position, JPH::QuatArg rotation = JPH::Quat::sIdentity()) const;
    JPH::RVec3 to_physics(DVec3 position) const;
    JPH::Quat to_physics(Quat rotation) const;

    /// Moves the frame while every body, velocity, constraint and gravity stays as it is in the world.
    /// Jolt cannot move a pulley's fixed points, nor turn a constraint on `Body::sFixedToWorld` (use
    /// `ground_body` instead): with those it fails.
    Result<> move_frame(const Pose& frame);
    /// Moves the frame to a body that has come more than `radius` metres from its origin. True if it moved.
    Result<bool> follow(JPH::BodyID focus, float radius = 512);

    JPH::BodyID ground_body() const;
    JPH::PhysicsSystem& physics() const;
    World& world() const;

private:
    struct State;
    explicit Adapter(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// Lets a world run on Jolt's threads.
class JobExecutor final : public Executor {
public:
    explicit JobExecutor(JPH::JobSystem& jobs) : jobs_(&jobs) {}

    int thread_count() const override { return jobs_->GetMaxConcurrency(); }

    void run(int count, Task task, void* context) override {
        JPH::JobSystem::Barrier* barrier = jobs_->CreateBarrier();
        for (int i = 0; i < count; ++i) {
            if (barrier)
                barrier->AddJob(jobs_->CreateJob("scree", JPH::Color::sOrange, [=] { task(context, i); }));
            else // The game is using them all.
                task(context, i);
        }
        if (barrier) {
            jobs_->WaitForJobs(barrier);
            jobs_->DestroyBarrier(barrier);
        }
    }

private:
    JPH::JobSystem* jobs_;
};

} // namespace scree::jolt
