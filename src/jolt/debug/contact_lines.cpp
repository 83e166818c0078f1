// Contacts, found as Jolt's next update will find them. So nothing has to be kept from a step, and bodies
// that sleep have theirs too.
#include "jolt/debug/layers.h"

#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>

namespace scree::jolt {
namespace {

constexpr double normal_length = 0.25; // m
/// m. Resting bodies hover or sink by this much.
constexpr float resting_gap = 0.001f;

/// From the first body's centre of mass.
struct Patch {
    JPH::Vec3 axis; ///< Into the second body.
    JPH::ContactPoints on_first{}, on_second{};

    /// Leaves the four that span most.
    void prune() {
        if (on_first.size() > 4)
            JPH::PruneContactPoints(axis, on_first, on_second JPH_IF_DEBUG_RENDERER(, JPH::RVec3::sZero()));
    }
};

/// As Jolt's manifold reduction, it joins those that face the same way.
std::vector<Patch> patches_between(const JPH::PhysicsSystem& physics, const JPH::Body& first,
                                   const JPH::Body& second) {
    const JPH::PhysicsSettings& rules = physics.GetPhysicsSettings();
    JPH::CollideShapeSettings settings;
    settings.mCollectFacesMode = JPH::ECollectFacesMode::CollectFaces;
    settings.mActiveEdgeMode = rules.mCheckActiveEdges ? JPH::EActiveEdgeMode::CollideOnlyWithActive
                                                       : JPH::EActiveEdgeMode::CollideWithAll;
    settings.mMaxSeparationDistance = rules.mSpeculativeContactDistance;
    settings.mActiveEdgeMovementDirection = first.GetLinearVelocity() - second.GetLinearVelocity();
    const JPH::Vec3 offset(second.GetCenterOfMassPosition() - first.GetCenterOfMassPosition());
    JPH::AllHitCollisionCollector<JPH::CollideShapeCollector> hits;
    physics.GetSimCollideBodyVsBody()(first, second, JPH::Mat44::sRotation(first.GetRotation()),
                                      JPH::Mat44::sRotationTranslation(second.GetRotation(), offset),
                                      settings, hits, {});

    const bool joined = rules.mUseManifoldReduction && first.GetUseManifoldReductionWithBody(second);
    std::vector<Patch> patches;
    for (const JPH::CollideShapeResult& hit : hits.mHits) {
        const JPH::Vec3 axis = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sAxisY());
        const auto like = std::ranges::find_if(patches, [&](const Patch& patch) {
            return joined && patch.axis.Dot(axis) >= rules.mContactNormalCosMaxDeltaRotation;
        });
        Patch& patch = like != patches.end() ? *like : patches.emplace_back(Patch{axis});
        JPH::ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, axis,
                                     rules.mSpeculativeContactDistance + rules.mManifoldTolerance,
                                     hit.mShape1Face, hit.mShape2Face, patch.on_first,
                                     patch.on_second JPH_IF_DEBUG_RENDERER(, JPH::RVec3::sZero()));
        if (patch.on_first.size() > JPH::ContactPoints::Capacity / 2)
            patch.prune();
    }
    std::ranges::for_each(patches, &Patch::prune);
    return patches;
}

void draw_pair(const Adapter& adapter, const JPH::Body& first, const JPH::Body& second, DebugPen& pen) {
    const Frame frame{adapter.frame()};
    const auto in_world = [&](JPH::Vec3Arg point) {
        return frame.to_world(first.GetCenterOfMassPosition() + point);
    };
    for (const Patch& patch : patches_between(adapter.physics(), first, second)) {
        const DVec3 normal = to_double(frame.vector_to_world(-patch.axis));
        for (JPH::uint i = 0; i < patch.on_first.size(); ++i) {
            const float depth = (patch.on_first[i] - patch.on_second[i]).Dot(patch.axis);
            const DVec3 point = in_world(patch.on_second[i]);
            if (depth > resting_gap)
                pen.line(DebugKind::penetration, point, point - normal * depth);
            pen.line(depth < -resting_gap ? DebugKind::near_contact : DebugKind::contact, point,
                     point + normal * normal_length);
        }
    }
}

} // namespace

void draw_contacts(const Adapter& adapter, std::span<const JPH::Body* const> bodies, DebugPen& pen) {
    const JPH::PhysicsSystem& physics = adapter.physics();
    const auto collides = [&](const JPH::Body& body) {
        return body.IsRigidBody() && !body.IsSensor() && !adapter.frozen(body.GetID());
    };
    std::vector<bool> done(physics.GetMaxBodies());
    JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> nearby;
    for (const JPH::Body* body : bodies) {
        if (!body->IsDynamic() || !collides(*body) || pen.full())
            continue;
        done[body->GetID().GetIndex()] = true;
        JPH::AABox box = body->GetWorldSpaceBounds();
        box.ExpandBy(JPH::Vec3::sReplicate(physics.GetPhysicsSettings().mSpeculativeContactDistance));
        nearby.Reset();
        physics.GetBroadPhaseQuery().CollideAABox(
            box, nearby, physics.GetDefaultBroadPhaseLayerFilter(body->GetObjectLayer()),
            physics.GetDefaultLayerFilter(body->GetObjectLayer()));
        std::ranges::sort(nearby.mHits, std::less());
        for (const JPH::BodyID id : nearby.mHits) {
            const JPH::Body& other = *physics.GetBodyLockInterfaceNoLock().TryGetBody(id);
            if (!done[id.GetIndex()] && collides(other) &&
                body->GetCollisionGroup().CanCollide(other.GetCollisionGroup()))
                draw_pair(adapter, *body, other, pen);
        }
    }
}

} // namespace scree::jolt
