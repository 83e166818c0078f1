#include "jolt/ragdoll.h"

#include "core/fail.h"
#include "jolt/anatomy.h"
#include "jolt/frame.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {
namespace {

constexpr float joint_friction = 0.25f; // N m for each kg of the limb that hangs there.
constexpr float widest_bend = radians(135.0f);

/// The half angle of the cone in which a limb swings, and how far it twists either way.
struct Freedom {
    float swing, twist;
};

constexpr Freedom freedom_of(LimbRole role) {
    switch (role) {
    case LimbRole::upper_arm: return {radians(80.0f), radians(50.0f)};
    case LimbRole::thigh: return {radians(50.0f), radians(35.0f)};
    case LimbRole::head: return {radians(35.0f), radians(60.0f)};
    default: return {radians(25.0f), radians(20.0f)};
    }
}

JPH::Ref<JPH::Shape> shape_of(const Bone& limb) {
    const JPH::Vec3 half = to_jolt(limb.size) / 2;
    if (limb.shape == LimbShape::box)
        return new JPH::BoxShape(half, 0.02f);
    return new JPH::CapsuleShape(half.GetY() - half.GetX(), half.GetX());
}

/// Knees and elbows are hinges, and the rest are ball joints.
JPH::Constraint* join(JPH::Body& parent, JPH::Body& child, const Bone& limb, float mass) {
    const JPH::RVec3 at = child.GetWorldTransform() * to_jolt(limb.joint - limb.center);
    const JPH::Vec3 along = child.GetRotation().RotateAxisY();
    const JPH::Vec3 left = child.GetRotation().RotateAxisX();
    if (limb.role == LimbRole::shin || limb.role == LimbRole::lower_arm) {
        JPH::HingeConstraintSettings hinge;
        hinge.mPoint1 = hinge.mPoint2 = at;
        hinge.mHingeAxis1 = hinge.mHingeAxis2 = limb.role == LimbRole::shin ? left : -left;
        hinge.mNormalAxis1 = hinge.mNormalAxis2 = along;
        hinge.mLimitsMin = 0;
        hinge.mLimitsMax = widest_bend;
        hinge.mMaxFrictionTorque = joint_friction * mass;
        return hinge.Create(parent, child);
    }
    const Freedom freedom = freedom_of(limb.role);
    JPH::SwingTwistConstraintSettings ball;
    ball.mPosition1 = ball.mPosition2 = at;
    ball.mTwistAxis1 = ball.mTwistAxis2 = along;
    ball.mPlaneAxis1 = ball.mPlaneAxis2 = left;
    ball.mNormalHalfConeAngle = ball.mPlaneHalfConeAngle = freedom.swing;
    ball.mTwistMinAngle = -freedom.twist;
    ball.mTwistMaxAngle = freedom.twist;
    ball.mMaxFrictionTorque = joint_friction * mass;
    return ball.Create(parent, child);
}

} // namespace

Figure spread_figure(const Pose& pelvis) {
    std::array<Quat, limb_count> rotations;
    rotations.fill(pelvis.rotation);
    for (const int side : {0, 1}) {
        const auto spread = [&](LimbRole first, LimbRole last, double angle) {
            for (int i = limb_index(first, side); i <= limb_index(last, side); ++i)
                rotations[i] = pelvis.rotation * axis_angle({0, 0, 1}, angle * leftward(side));
        };
        spread(LimbRole::upper_arm, LimbRole::lower_arm, radians(70.0));
        spread(LimbRole::thigh, LimbRole::foot, radians(16.0));
    }
    return assemble(pelvis.position, rotations);
}

Result<Ragdoll> Ragdoll::create(Adapter& adapter, const Def& def) {
    JPH::PhysicsSystem& physics = adapter.physics();
    if (physics.GetNumBodies() + limb_count > physics.GetMaxBodies())
        return fail(ErrorCode::over_limit, "the physics system has no room for a ragdoll's {} bodies",
                    limb_count);

    // Limbs that are joined overlap.
    const JPH::Ref<JPH::GroupFilterTable> filter = new JPH::GroupFilterTable(limb_count);
    for (int i = 1; i < limb_count; ++i)
        filter->DisableCollision(i, bone(i).parent);

    Ragdoll ragdoll(adapter);
    std::array<JPH::Body*, limb_count> bodies{};
    for (int i = 0; i < limb_count; ++i) {
        const Bone& limb = bone(i);
        const Pose& pose = def.figure[i].pose;
        const float mass = def.mass * limb.mass_share;
        JPH::BodyCreationSettings settings(shape_of(limb), adapter.to_physics(pose.position),
                                           adapter.to_physics(pose.rotation), JPH::EMotionType::Dynamic,
                                           def.layer);
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = mass;
        settings.mInertiaMultiplier = 2; // Thin limbs spin too freely for the solver to bring them to rest.
        settings.mLinearVelocity = Frame{adapter.frame()}.vector_to_physics(def.velocity);
        settings.mFriction = 0.8f;
        settings.mAngularDamping = 1;
        settings.mNumVelocityStepsOverride = 20;
        settings.mNumPositionStepsOverride = 4;
        bodies[i] = physics.GetBodyInterface().CreateBody(settings);
        ragdoll.bodies_[i] = bodies[i]->GetID();
        bodies[i]->SetCollisionGroup({filter, bodies[0]->GetID().GetIndex(), static_cast<JPH::uint32>(i)});
        physics.GetBodyInterface().AddBody(bodies[i]->GetID(), JPH::EActivation::Activate);
        if (i > 0)
            physics.AddConstraint(join(*bodies[limb.parent], *bodies[i], limb, mass));
    }
    return ragdoll;
}

Figure Ragdoll::figure() const {
    Figure figure;
    for (int i = 0; i < limb_count; ++i)
        figure[i] = {bone(i).role, bone(i).shape, bone(i).size, adapter_->pose_of(bodies_[i])};
    return figure;
}

} // namespace scree::jolt
