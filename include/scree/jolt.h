// Scree in a game that uses Jolt. The adapter attaches to the game's own PhysicsSystem and vehicles:
//
//     physics.Update(dt, 1, &allocator, &jobs);
//     auto events = adapter.step(dt);
//
// The ground is one body, and each solid is another: static while it is anchored, dynamic once it is loose.
#pragma once

#include <scree/vehicle.h>
#include <scree/world.h>

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystem.h>
#include <Jolt/Physics/Body/BodyID.h>
#include <Jolt/Physics/Collision/ObjectLayer.h>
#include <Jolt/Physics/Collision/Shape/Shape.h>
#include <Jolt/Physics/EPhysicsUpdateError.h>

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
    /// Where Jolt's origin and axes are in the world. On a planet, give `Planet::frame_of` the player's
    /// patch.
    Pose frame{};
    /// The slot that the ground's shape takes in Jolt's tables. Change it if the game uses this one.
    JPH::EShapeSubType shape_type = JPH::EShapeSubType::User8;
    bool imprint_bodies = true; ///< Bodies leave marks, if the game calls `Adapter::on_contact`.

    JPH::ObjectLayer piece_layer = 1; ///< The game's layer for moving bodies. Loose solids are in it.
    float solid_friction = 0.7f;
    /// m/s. A contact that closes no faster damages no solid. Infinity: contacts never do.
    float damage_speed = 3;
    float damage_energy = 5000;   ///< J. Nor does one that has less than this to spend.
    bool imprint_pieces = true;   ///< So do loose solids, where they land hard.
    Executor* executor = nullptr; ///< Builds colliders. Must outlive the adapter. Null: the calling thread.

    /// m over a planet's surface from Jolt's origin, 1,000 to 10,000. Bodies further off are frozen.
    float live_radius = 2000;
};

/// What reaching Jolt's fixed limits has cost. All is zero in a `PhysicsSystem` that is large enough.
struct Shortage {
    std::uint64_t overflows = 0;      ///< Updates that had no room for all their contacts.
    std::uint64_t pieces_removed = 0; ///< Taken out of the world to make room, lightest first.
    double volume_removed = 0;        ///< m³ in those.
    int solids_waiting = 0;           ///< Anchored solids that have no body yet.
};

/// Call it between physics updates, from one thread.
class Adapter {
public:
    /// Adds bodies for the ground and for the solids that the world has. `physics` and `world` must stay
    /// where they are while the adapter lives.
    static Result<Adapter> create(JPH::PhysicsSystem& physics, World& world, const AdapterDef& def = {});

    Adapter(Adapter&& other) noexcept;
    Adapter& operator=(Adapter&& other) noexcept;
    /// Removes its bodies and releases every vehicle.
    ~Adapter();

    /// Makes a vehicle's wheels ride on the ground and deform it. Its own collision tester, if it has one,
    /// lends its layer and filters for everything else, and its friction callback goes on serving other
    /// bodies.
    Result<> add_vehicle(JPH::VehicleConstraint& vehicle);
    /// Gives the vehicle its tester and callback back.
    void remove_vehicle(JPH::VehicleConstraint& vehicle);
    /// As of the last step. Empty for a vehicle that was not added.
    std::span<const WheelState> wheels(const JPH::VehicleConstraint& vehicle) const;

    /// A solid has one body, in the solid's own frame, from the end of the step that adds it until it is
    /// gone. Push a loose one, or set its velocity, through that. A step of 0 gives new solids theirs at
    /// once. Invalid if it has none.
    JPH::BodyID body_of(SolidId solid) const;
    /// Unset for any other body. It may be called during a physics update.
    SolidId solid_of(JPH::BodyID body) const;

    /// Call it from the game's ContactListener, in both `OnContactAdded` and `OnContactPersisted`, on any
    /// thread. At the next `step`, a dynamic body that touches the ground leaves its mark, one that strikes a
    /// solid damages it, and one that rests on a solid loads it. Leave out a pair that should do none of
    /// these.
    void on_contact(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold);

    /// Give it what `PhysicsSystem::Update` returned, before `step`. If Jolt had no room for some contacts,
    /// the pieces are held where they were, and the lightest are removed. It fails if no piece is awake.
    Result<> check_update(JPH::EPhysicsUpdateError errors);
    Shortage shortage() const;

    /// Follows each `PhysicsSystem::Update`, with the same `dt`, in place of `World::step`. It presses every
    /// wheel and touching body, moves the loose solids, steps the world, brings the solids' bodies up to
    /// date, and wakes what lay on anything that changed.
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
    ///
    /// On a planet the frame is that of the patch under the body, and moves once the body is well outside
    /// that patch, whatever `radius` is. There, gravity keeps its size and pulls each body toward the centre.
    Result<bool> follow(JPH::BodyID focus, float radius = 512);
    /// The same for a point of the world. To teleport the player, call this and then `place`.
    Result<bool> follow(DVec3 focus, float radius = 512);

    // Far round a planet, floats cannot say where a body is. Beyond `live_radius` the adapter keeps its pose
    // and velocity, and holds it asleep until the frame comes back.

    /// It may be called during a physics update.
    bool frozen(JPH::BodyID body) const;
    /// In the world. It is exact for a frozen body too.
    Pose pose_of(JPH::BodyID body) const;
    /// Sets a body down at rest anywhere in the world, and wakes or freezes it.
    Result<> place(JPH::BodyID body, const Pose& pose);

    JPH::BodyID ground_body() const;
    JPH::PhysicsSystem& physics() const;
    World& world() const;

private:
    friend struct AdapterAccess;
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
