// Where the pieces have gone, and what keeps them from going through things.
#include "jolt/solid_bodies.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {
namespace {

/// s. A shard has left its hole by now, if it ever will.
constexpr float slim_time = 0.25f;

/// m. With less than this round its centre, a hull can sink that far however slowly it moves.
constexpr float thin_radius = 0.025f;

/// A piece that stays within this many metres of one place for this many seconds is going nowhere.
constexpr double linger_reach = 0.15;
constexpr float review_interval = 3;

/// About the furthest that any point of a piece is from where it was.
double distance_moved(const SolidBody& piece, const Pose& from) {
    const Quat turn = piece.pose.rotation * inverse(from.rotation);
    const float radius = piece.body->GetShape()->GetLocalBounds().GetExtent().Length();
    return length(from_local(piece.pose, piece.mass.center) - from_local(from, piece.mass.center)) +
           2 * length(Vec3{turn.x, turn.y, turn.z}) * radius;
}

class StillBodies final : public JPH::BodyFilter {
public:
    explicit StillBodies(const JPH::Body& piece) : piece_(&piece) {}
    bool ShouldCollideLocked(const JPH::Body& body) const override { // NOLINT(readability-identifier-naming)
        return !body.IsActive() && !body.IsSensor() &&
               piece_->GetCollisionGroup().CanCollide(body.GetCollisionGroup());
    }

private:
    const JPH::Body* piece_;
};

} // namespace

void SolidBodies::move_solids(float dt) {
    for (const SolidId id : unwanted_)
        std::ignore = world_->remove_solid(id); // The host may have been first.
    unwanted_.clear();

    for (SolidBody& solid : solids_) {
        const SolidState* state = solid.body ? world_->solid(solid.id) : nullptr;
        if (!state)
            continue;
        if (!same(state->pose, solid.pose)) { // The host has moved it.
            disturb(solid);
            solid.pose = state->pose;
            place(solid, JPH::EActivation::Activate);
            disturb(solid);
            continue;
        }
        const JPH::Body& body = *solid.body;
        if (!std::exchange(solid.awake, body.IsActive()) && !solid.awake)
            continue;
        solid.age += dt;
        if (solid.slim && (solid.age > slim_time || !solid.awake)) {
            bodies().SetShape(body.GetID(), solid.hulls, false, JPH::EActivation::Activate);
            solid.slim = false;
        }
        stop_at_walls(solid, dt);
        // The world refuses a pose that is not finite, and the body then goes back to the last that was.
        if (world_->move_solid(
                solid.id, {frame_->to_world(body.GetPosition()), frame_->to_world(body.GetRotation())})) {
            solid.pose = world_->solid(solid.id)->pose;
        } else {
            place(solid, JPH::EActivation::DontActivate);
            bodies().SetLinearAndAngularVelocity(body.GetID(), JPH::Vec3::sZero(), JPH::Vec3::sZero());
        }
    }
    settle_restless(dt);
}

/// A piece that is wedged, as between the ground and a wall, can chatter too much for Jolt ever to let it
/// sleep. All are reviewed in the same step, or those that touch would wake each other.
void SolidBodies::settle_restless(float dt) {
    since_review_ += dt;
    const bool review = !(since_review_ < review_interval);
    since_review_ = review ? 0 : since_review_;
    for (SolidBody& solid : solids_) {
        const bool awake = solid.body != nullptr && solid.loose && solid.awake;
        if (solid.lingering && !(awake && distance_moved(solid, *solid.lingering) < linger_reach))
            solid.lingering.reset();
        if (!review || !awake)
            continue;
        if (solid.lingering && solid.body->GetAllowSleeping())
            bodies().DeactivateBody(solid.body->GetID());
        solid.lingering = solid.pose;
    }
}

void SolidBodies::stir(JPH::BodyID body) {
    if (const SolidBody* solid = find(body))
        solids_[solid->id.index].lingering.reset();
}

/// How much of a move a hull can make before it is in something that is still.
float SolidBodies::free_share(const JPH::Body& body, const Core& core, JPH::RMat44Arg from,
                              JPH::RMat44Arg to) const {
    // Off centre, because what is built on a grid falls exactly along seams, where a ray can slip through.
    const JPH::Vec3 center = to_jolt(core.center) + JPH::Vec3(0.013f, 0.007f, 0.019f) * core.radius;
    const JPH::RVec3 start = from * center;
    const JPH::Vec3 path(to * center - start);
    const float distance = path.Length();
    const float clearance = core.radius / 2;
    if (distance < (core.radius < thin_radius ? 1e-7f : clearance))
        return 1;

    const JPH::Vec3 margin = path * (clearance / distance);
    const JPH::RRayCast ray(start - margin, path + 2 * margin);
    JPH::RayCastSettings settings;
    settings.mTreatConvexAsSolid = false;
    JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> nearest;
    physics_->GetNarrowPhaseQueryNoLock().CastRay(
        ray, settings, nearest, physics_->GetDefaultBroadPhaseLayerFilter(body.GetObjectLayer()),
        physics_->GetDefaultLayerFilter(body.GetObjectLayer()), StillBodies(body));
    if (!nearest.HadHit())
        return 1;

    // It stops as its nearest corner goes in, or if that is in already, before its centre does.
    const JPH::RayCastResult& hit = nearest.mHit;
    const JPH::Vec3 normal =
        physics_->GetBodyLockInterfaceNoLock()
            .TryGetBody(hit.mBodyID)
            ->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction));
    const JPH::Vec3 inward = from.Multiply3x3Transposed(-normal);
    float reach = 0;
    for (JPH::uint i = 0; i < core.hull->GetNumPoints(); ++i)
        reach = std::max(reach, core.hull->GetPoint(i).Dot(inward));
    const float ahead = hit.mFraction * (distance + 2 * clearance) - clearance; // m along the path
    const float steepness = -path.Dot(normal) / distance;
    const float touch = (reach - std::min(clearance, 0.01f)) / steepness;
    return std::clamp((ahead - (ahead * steepness > reach ? touch : clearance)) / distance, 0.0f, 1.0f);
}

/// Jolt's swept test of a whole shape costs many times a ray, and most debris is fast enough to need it. A
/// triangle pushes a hull out for as long as the hull's centre is in front of it, so it is enough to take the
/// piece back to where that was so. It keeps its velocity, and the next update finds the contact.
void SolidBodies::stop_at_walls(const SolidBody& piece, float dt) const {
    JPH::Body& body = *piece.body;
    const JPH::Quat from_rotation = frame_->to_physics(piece.pose.rotation);
    const auto from =
        JPH::RMat44::sRotationTranslation(from_rotation, frame_->to_physics(piece.pose.position));
    const JPH::RMat44 to = body.GetWorldTransform();
    const JPH::Vec3 center = body.GetShape()->GetCenterOfMass();
    const JPH::Vec3 travel(to * center - from * center);
    // Further than its velocity can explain, the game has put it there.
    if (travel.Length() > 2 * body.GetLinearVelocity().Length() * dt + 0.25f)
        return;

    float share = 1;
    for (const Core& core : piece.cores)
        share = std::min(share, free_share(body, core, from, to));
    if (share == 1)
        return;
    const JPH::Quat last =
        from_rotation.Dot(body.GetRotation()) < 0 ? -body.GetRotation() : body.GetRotation();
    const JPH::Quat rotation = from_rotation.LERP(last, share).Normalized();
    bodies().SetPositionAndRotation(body.GetID(), from * center + travel * share - rotation * center,
                                    rotation, JPH::EActivation::DontActivate);
    if (share == 0) { // It was touching already, and the solver could not hold it.
        body.SetLinearVelocity(body.GetLinearVelocity() / 2);
        body.SetAngularVelocity(body.GetAngularVelocity() / 2);
    }
}

void SolidBodies::place(const SolidBody& solid, JPH::EActivation activation) const {
    bodies().SetPositionAndRotation(solid.body->GetID(), frame_->to_physics(solid.pose.position),
                                    frame_->to_physics(solid.pose.rotation), activation);
}

void SolidBodies::place_resting() {
    for (const SolidBody& solid : solids_)
        if (solid.body != nullptr && !solid.awake && !solid.body->IsActive())
            place(solid, JPH::EActivation::DontActivate);
}

void SolidBodies::let_rest(JPH::BodyID body) {
    if (const SolidBody* solid = find(body))
        solids_[solid->id.index].awake = false;
}

/// There is no telling which contacts were lost, so no piece's move can be trusted.
bool SolidBodies::shed_pieces() {
    ++shortage_.overflows;
    // Jolt remembers a pair whose contacts it lost as one that does not touch.
    JPH::BodyIDVector awake;
    physics_->GetActiveBodies(JPH::EBodyType::RigidBody, awake);
    for (const JPH::BodyID id : awake)
        bodies().InvalidateContactCache(id);

    std::vector<SolidBody*> moving;
    for (SolidBody& solid : solids_) {
        if (solid.body == nullptr || !solid.loose || !solid.body->IsActive())
            continue;
        place(solid, JPH::EActivation::DontActivate);
        moving.push_back(&solid);
    }
    // A quarter at a time gets there in a few steps, before the game's own bodies have sunk far.
    remove_lightest(moving, moving.size() / 4 + 1);
    return !moving.empty();
}

void SolidBodies::remove_lightest(std::vector<SolidBody*>& pieces, std::size_t count) {
    std::ranges::sort(pieces, {},
                      [](const SolidBody* piece) { return std::pair(piece->mass.mass, piece->id); });
    for (SolidBody* piece : std::span(pieces).first(std::min(count, pieces.size()))) {
        ++shortage_.pieces_removed;
        shortage_.volume_removed += piece->mass.volume;
        unwanted_.push_back(piece->id);
        forget(*piece);
    }
    destroy_forgotten();
}

} // namespace scree::jolt
