#include "scene/physics.h"

#include "core/fail.h"
#include "scene/visible_jobs.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/RegisterTypes.h>

#include <mutex>

namespace scree {
namespace {

constexpr JPH::uint layer_count = 2;
/// With fewer awake, handing jobs between threads costs more than the jobs do. Results are the same either
/// way.
constexpr JPH::uint bodies_worth_threads = 12;

class ContactForwarder final : public JPH::ContactListener {
public:
    explicit ContactForwarder(jolt::Adapter& adapter) : adapter_(&adapter) {}

    void OnContactAdded(const JPH::Body& first, const JPH::Body& second, const JPH::ContactManifold& manifold,
                        JPH::ContactSettings& /*settings*/) override {
        adapter_->on_contact(first, second, manifold);
    }
    void OnContactPersisted(const JPH::Body& first, const JPH::Body& second,
                            const JPH::ContactManifold& manifold,
                            JPH::ContactSettings& /*settings*/) override {
        adapter_->on_contact(first, second, manifold);
    }

private:
    jolt::Adapter* adapter_;
};

/// A body lying on rutted ground touches it at many angles, and each is a contact constraint. A piece in a
/// heap has a few, but its box overlaps many others.
Physics::Room room_for(std::size_t max_bodies) {
    const auto bodies = static_cast<JPH::uint>(max_bodies);
    constexpr JPH::uint solids = Physics::spare_solids;
    return {bodies + solids, 16 * (bodies + solids), 32 * bodies + 8 * solids};
}

} // namespace

Physics::Registration::Registration() {
    static std::once_flag once;
    std::call_once(once, [] {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    });
}

Physics::Physics(int threads, std::size_t max_bodies, double gravity)
    : Physics(threads, room_for(max_bodies), gravity) {}

Physics::Physics(int threads, const Room& room, double gravity)
    : scratch_(std::min(16'384 + room.contacts, JPH::uint{1} << 20) << 10),
      this_thread_(JPH::cMaxPhysicsJobs) {
    auto layers = std::make_unique<JPH::BroadPhaseLayerInterfaceTable>(layer_count, layer_count);
    layers->MapObjectToBroadPhaseLayer(static_layer, JPH::BroadPhaseLayer(static_layer));
    layers->MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(moving_layer));
    auto pairs = std::make_unique<JPH::ObjectLayerPairFilterTable>(layer_count);
    pairs->EnableCollision(moving_layer, static_layer);
    pairs->EnableCollision(moving_layer, moving_layer);
    layer_filter_ =
        std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(*layers, layer_count, *pairs, layer_count);
    broad_phase_layers_ = std::move(layers);
    layer_pairs_ = std::move(pairs);

    system_.Init(room.bodies, 0, room.pairs, room.contacts, *broad_phase_layers_, *layer_filter_,
                 *layer_pairs_);
    system_.SetGravity({0, static_cast<float>(-gravity), 0});
    JPH::PhysicsSettings settings;
    settings.mPenetrationSlop = 0.005f; // The default would sink a plank half its thickness.
    system_.SetPhysicsSettings(settings);

    if (threads > 1) {
        pool_ = std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers,
                                                           threads - 1);
#ifdef __SANITIZE_THREAD__
        pool_ = std::make_unique<VisibleJobs>(std::move(pool_));
#endif
        executor_ = std::make_unique<jolt::JobExecutor>(*pool_);
    }
}

void Physics::forward_contacts(jolt::Adapter& adapter) {
    adapter_ = &adapter;
    listener_ = std::make_unique<ContactForwarder>(adapter);
    system_.SetContactListener(listener_.get());
}

Result<> Physics::update(float dt) {
    const bool busy = pool_ && system_.GetNumActiveBodies(JPH::EBodyType::RigidBody) >= bodies_worth_threads;
    const JPH::EPhysicsUpdateError errors =
        system_.Update(dt, 1, &scratch_, busy ? pool_.get() : &this_thread_);
    if (adapter_)
        return adapter_->check_update(errors);
    if (errors != JPH::EPhysicsUpdateError::None)
        return fail(ErrorCode::over_limit,
                    "more bodies are touching than the physics has room for: spread them out");
    return {};
}

} // namespace scree
