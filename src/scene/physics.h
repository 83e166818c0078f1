// The Jolt set-up that a game would bring: layers, memory, threads and a contact listener.
#pragma once

#include <scree/jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace scree {

class Physics {
public:
    static constexpr JPH::ObjectLayer static_layer = 0, moving_layer = 1;

    /// Jolt's fixed limits.
    struct Room {
        JPH::uint bodies, pairs, contacts;
    };

    /// With room for `max_bodies`, and for `spare_solids` solids and pieces besides.
    Physics(int threads, std::size_t max_bodies, double gravity);
    Physics(int threads, const Room& room, double gravity);

    static constexpr JPH::uint spare_solids = 2048;

    JPH::PhysicsSystem& system() { return system_; }
    const JPH::PhysicsSystem& system() const { return system_; }
    /// Runs on the same threads as Jolt. Null if there is only one.
    Executor* executor() { return executor_.get(); }

    /// So that bodies leave marks, and damage and load solids. `adapter` must stay where it is for as long as
    /// there are updates.
    void forward_contacts(jolt::Adapter& adapter);
    /// It fails if there was no room for all the contacts, and no debris could make any.
    Result<> update(float dt);

private:
    /// Jolt's allocator and types must be registered before any other member is made.
    struct Registration {
        Registration();
    };

    Registration registration_;
    std::unique_ptr<JPH::BroadPhaseLayerInterface> broad_phase_layers_;
    std::unique_ptr<JPH::ObjectLayerPairFilter> layer_pairs_;
    std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilter> layer_filter_;
    JPH::TempAllocatorImplWithMallocFallback scratch_;
    JPH::JobSystemSingleThreaded this_thread_;
    std::unique_ptr<JPH::JobSystem> pool_;
    std::unique_ptr<jolt::JobExecutor> executor_;
    std::unique_ptr<JPH::ContactListener> listener_;
    jolt::Adapter* adapter_ = nullptr;
    JPH::PhysicsSystem system_;
};

} // namespace scree
