#include "jolt/planet_frame.h"

#include "world/globe.h"

#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {
namespace {

/// How far past its patch the focus may go, as a share of the patch's edge: about 40 m on Earth.
constexpr double hysteresis = 0.04;

} // namespace

std::optional<Pose> FramePicker::next(const Planet& planet, const Pose& current, DVec3 focus) {
    const auto look_at = [&](DVec3 point) {
        const PatchId patch = patch_at(point, planet.physics_level());
        const std::array corners = corners_of(patch);
        frame_ = planet.frame_of(patch);
        inward_ = PatchWalls(patch).inward;
        slack_ = hysteresis * length(corners[1] - corners[0]);
    };
    if (!same(frame_, current)) // The game has chosen it, and it may be a patch's all the same.
        look_at(current.position);
    const auto within = [&, up = normalized(focus)](DVec3 wall) { return dot(up, wall) > -slack_; };
    if (same(frame_, current) && std::ranges::all_of(inward_, within))
        return std::nullopt;
    look_at(focus);
    return frame_;
}

void aim_gravity(JPH::PhysicsSystem& physics, const Frame& frame) {
    const JPH::Vec3 up = frame.vector_to_physics(to_float(normalized(frame.pose.position)));
    physics.SetGravity(up.Normalized() * -physics.GetGravity().Length());
}

void bend_gravity(JPH::PhysicsSystem& physics, const Frame& frame, float share) {
    const JPH::Vec3 common = physics.GetGravity();
    const float size = common.Length();
    const JPH::RVec3 center = frame.to_physics(DVec3{});
    for (const JPH::BodyID id : std::span(physics.GetActiveBodiesUnsafe(JPH::EBodyType::RigidBody),
                                          physics.GetNumActiveBodies(JPH::EBodyType::RigidBody))) {
        JPH::Body& body = *physics.GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (!body.IsDynamic() || body.GetMotionProperties()->GetInverseMass() == 0)
            continue;
        const JPH::MotionProperties& motion = *body.GetMotionProperties();
        const JPH::Vec3 down =
            JPH::Vec3(center - body.GetCenterOfMassPosition()).NormalizedOr(JPH::Vec3::sZero());
        body.AddForce((down * size - common) * (share * motion.GetGravityFactor() / motion.GetInverseMass()));
    }
}

} // namespace scree::jolt
