#include "jolt/resting_loads.h"

#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {
namespace {

/// s between weighings: well within the time that a body takes to fall asleep.
constexpr float interval = 0.15f;
constexpr int longest_wait = 100; // Steps
/// A face whose normal rises by less is a wall, and carries no weight.
constexpr float least_support = 0.3f;
/// N. Less than this is not worth waking the stress solver for.
constexpr float least_weight = 200;

} // namespace

void RestingLoads::note(const JPH::Body& first, const JPH::Body& second,
                        const JPH::ContactManifold& manifold) {
    if (countdown_ > 0)
        return;
    const JPH::Vec3 up = -physics_->GetGravity().NormalizedOr(JPH::Vec3::sZero());
    const float rise = manifold.mWorldSpaceNormal.Dot(up);
    const JPH::Body& upper = rise > 0 ? second : first;
    const JPH::Body& lower = rise > 0 ? first : second;
    if (std::abs(rise) < least_support || !upper.IsDynamic())
        return;
    const JPH::ContactPoints& points =
        rise > 0 ? manifold.mRelativeContactPointsOn1 : manifold.mRelativeContactPointsOn2;
    JPH::Vec3 sum = JPH::Vec3::sZero();
    for (const JPH::Vec3 point : points)
        sum += point;
    const Support support{JPH::Vec3(upper.GetCenterOfMassPosition()).Dot(up), upper.GetID(), lower.GetID(),
                          frame_->to_world(manifold.mBaseOffset + sum / static_cast<float>(points.size()))};
    const std::scoped_lock lock(mutex_);
    supports_.push_back(support);
}

void RestingLoads::apply(World& world, float dt) {
    // A step of no time follows no physics update.
    if (dt > 0 && countdown_-- == 0) {
        weigh();
        countdown_ = static_cast<int>(std::min(interval / dt, float{longest_wait}));
    }
    for (const Rest& rest : rests_)
        rest.load.apply(world);
}

void RestingLoads::recall(std::vector<Rest> rests, int countdown) {
    rests_ = std::move(rests);
    std::ranges::stable_sort(rests_, {},
                             [](const Rest& rest) { return std::pair(rest.body, rest.load.solid); });
    countdown_ = std::clamp(countdown, 0, longest_wait);
    supports_.clear();
}

void RestingLoads::weigh() {
    const JPH::BodyLockInterface& locks = physics_->GetBodyLockInterfaceNoLock();
    const auto on_anchored = [&](const Support& support) {
        const SolidBody* solid = solids_->find(support.lower);
        return solid != nullptr && !solid->loose;
    };
    if (std::ranges::none_of(supports_, on_anchored))
        supports_.clear();
    std::ranges::sort(supports_, {}, [](const Support& s) {
        return std::tuple(-s.height, s.upper, s.lower, s.point.x, s.point.y, s.point.z);
    });

    next_rests_.clear();
    for (const Rest& rest : rests_)
        if (const JPH::Body* body = locks.TryGetBody(rest.body);
            body != nullptr && body->IsInBroadPhase() && !body->IsActive())
            next_rests_.push_back(rest);

    carried_.assign(supports_.empty() ? 0 : physics_->GetMaxBodies(), 0);
    const float gravity = physics_->GetGravity().Length();
    for (auto begin = supports_.begin(), end = begin; begin != supports_.end(); begin = end) {
        end = std::find_if(begin, supports_.end(), [&](const Support& s) { return s.upper != begin->upper; });
        const JPH::Body* body = locks.TryGetBody(begin->upper);
        if (body == nullptr || !body->IsDynamic() || body->GetMotionProperties()->GetInverseMass() == 0)
            continue;
        const JPH::MotionProperties& motion = *body->GetMotionProperties();
        const float own = std::max(gravity * motion.GetGravityFactor() / motion.GetInverseMass(), 0.0f);
        bear({begin, end}, own + carried_[begin->upper.GetIndex()]);
    }

    // A body that fell asleep in this very update is there twice.
    const auto key = [](const Rest& rest) { return std::pair(rest.body, rest.load.solid); };
    std::ranges::sort(next_rests_, {}, [&](const Rest& rest) {
        const auto& [solid, point, force] = rest.load;
        return std::tuple(key(rest), point.x, point.y, point.z, dot(force, force));
    });
    next_rests_.erase(std::ranges::unique(next_rests_, {}, key).begin(), next_rests_.end());
    for (Rest& rest : next_rests_) {
        const auto last = std::ranges::lower_bound(rests_, key(rest), {}, key);
        if (last != rests_.end() && key(*last) == key(rest))
            rest.load = last->load.followed(rest.load);
    }
    rests_.swap(next_rests_);
    supports_.clear();
}

/// Shares a weight equally. Each solid takes its part at one of its points.
void RestingLoads::bear(std::span<const Support> supports, float weight) {
    const float share = weight / static_cast<float>(supports.size());
    const Vec3 down = frame_->vector_to_world(physics_->GetGravity().Normalized());
    for (auto begin = supports.begin(), end = begin; begin != supports.end(); begin = end) {
        end = std::find_if(begin, supports.end(), [&](const Support& s) { return s.lower != begin->lower; });
        const float force = share * static_cast<float>(end - begin);
        carried_[begin->lower.GetIndex()] += force;
        const SolidBody* solid = solids_->find(begin->lower);
        if (solid != nullptr && !solid->loose && force >= least_weight)
            next_rests_.push_back({begin->upper, {solid->id, begin[(end - begin) / 2].point, down * force}});
    }
}

} // namespace scree::jolt
