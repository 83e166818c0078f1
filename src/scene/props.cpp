#include "scene/props.h"

#include "core/fail.h"
#include "scene/physics.h"
#include "scene/placement.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace scree {
namespace {

JPH::Ref<JPH::Shape> shape_of(const PropDef& def) {
    const JPH::Vec3 half = JPH::Vec3(def.size.x, def.size.y, def.size.z) / 2;
    const float rounding = std::min(0.02f, half.ReduceMin() / 4);
    const float radius = half.GetX();
    if (def.shape == PropShape::box)
        return new JPH::BoxShape(half, rounding);
    if (def.shape == PropShape::cylinder)
        return new JPH::CylinderShape(half.GetY(), radius, rounding);
    if (def.shape == PropShape::capsule && half.GetY() > radius)
        return new JPH::CapsuleShape(half.GetY() - radius, radius);
    return new JPH::SphereShape(radius);
}

} // namespace

Result<JPH::BodyID> add_prop(const PropDef& def, const Stage& stage, jolt::Adapter& adapter) {
    const JPH::Ref<JPH::Shape> shape = shape_of(def);
    const JPH::Vec3 half = shape->GetLocalBounds().GetExtent();
    const Quat rotation = facing(heading_vector(def.heading));

    double highest = -std::numeric_limits<double>::max();
    for (const double x : {-half.GetX(), 0.0f, half.GetX()})
        for (const double z : {-half.GetZ(), 0.0f, half.GetZ()})
            highest = std::max(
                highest, height_near(stage, def.position + horizontal(rotate(rotation, DVec3{x, 0, z}))));

    const Pose pose =
        stage.to_world(Pose{{def.position.x, highest + def.height + half.GetY(), def.position.z}, rotation});
    JPH::BodyCreationSettings settings(shape, adapter.to_physics(pose.position),
                                       adapter.to_physics(pose.rotation), JPH::EMotionType::Dynamic,
                                       Physics::moving_layer);
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = def.mass;
    settings.mFriction = def.friction;
    settings.mAngularDamping = 0.6f; // Stands in for the rolling resistance of soft ground.
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    const JPH::BodyID id =
        adapter.physics().GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
    if (id.IsInvalid())
        return fail(ErrorCode::over_limit, "the physics system has no room for another body");
    SCREE_TRY(adapter.place(id, pose));
    return id;
}

} // namespace scree
