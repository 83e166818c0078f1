#include "scene/piece_watch.h"

#include "core/fail.h"

#include <Jolt/Physics/PhysicsSystem.h>

namespace scree {

Result<> PieceWatch::update(jolt::Adapter& adapter) {
    const JPH::PhysicsSystem& physics = adapter.physics();
    const std::span awake(physics.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
                          physics.GetNumActiveBodies(JPH::EBodyType::RigidBody));
    World& world = adapter.world();
    std::vector<SolidId> gone;
    for (const JPH::BodyID body : awake) {
        // Most are settling in a heap. One that has gone through the ground is soon falling.
        constexpr float creep = 0.5f; // m/s
        if (physics.GetBodyInterfaceNoLock().GetLinearVelocity(body).LengthSq() < creep * creep)
            continue;
        const SolidId id = adapter.solid_of(body);
        if (!id || world.solid(id) == nullptr)
            continue;
        by_index_.resize(std::max<std::size_t>(by_index_.size(), id.index + 1));
        Watched& watched = by_index_[id.index];
        if (watched.id != id)
            watched = {id};
        const bool was_lost = watched.watch.lost();
        const JPH::RVec3 center = physics.GetBodyInterfaceNoLock().GetCenterOfMassPosition(body);
        if (watched.watch.update(world.ground(), adapter.to_world(center).position))
            gone.push_back(id);
        lost_ += int{watched.watch.lost()} - int{was_lost};
    }
    std::ranges::sort(gone); // Threads wake bodies in any order.
    for (const SolidId id : gone)
        SCREE_TRY(world.remove_solid(id));
    return {};
}

} // namespace scree
