// Convex shapes against the ground, overlapping and swept. Jolt takes compounds apart before they get here.
#include "jolt/ground_shape.h"

#include "ground/triangles.h"

#include <Jolt/Physics/Collision/CastConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollideConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace scree::jolt {
namespace {

/// A body meets the ground at no finer than this share of its own size.
constexpr double finest_detail = 1.0 / 128;

/// Jolt's colliders call their triangle's edges active where this calls them ridges.
template <class Collide>
void feed_triangles(const GroundShape& shape, const TriangleQuery& query, const JPH::SubShapeIDCreator& ids,
                    const Collide& collide) {
    for_each_triangle(shape.ground().field(), query, [&](const GroundTriangle& triangle) {
        const auto& [a, b, c] = triangle.corners;
        return collide(to_jolt(a), to_jolt(b), to_jolt(c), triangle.ridges,
                       ids.PushID(triangle.id, GroundTriangle::id_bits).GetID());
    });
}

/// The ground's slope as a body of that size feels it.
JPH::Vec3 broad_normal(const Ground& ground, DVec3 point, double size) {
    const auto height = [&](double x, double z) {
        const auto surface = ground.surface_at(point + DVec3{x, 0, z} * (size / 2));
        return surface ? surface->position.y : point.y;
    };
    return to_jolt(
        to_float(normalized(DVec3{height(-1, 0) - height(1, 0), size, height(0, -1) - height(0, 1)})));
}

/// Triangles only push on what is in front of them. A thin, fast body can get its middle past them in one
/// step, and soil can be heaped over one. It then meets the ground as a solid, under a plane.
JPH::CollideShapeResult buried_contact(const JPH::ConvexShape& convex, JPH::Vec3Arg scale,
                                       JPH::Mat44Arg transform, JPH::Vec3Arg point, JPH::Vec3Arg normal,
                                       float size) {
    const JPH::Vec3 local_normal = transform.Multiply3x3Transposed(normal);
    JPH::ConvexShape::SupportBuffer buffer;
    const JPH::Vec3 deepest =
        transform *
        convex.GetSupportFunction(JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer, scale)
            ->GetSupport(-local_normal);

    JPH::CollideShapeResult contact;
    contact.mPenetrationDepth = normal.Dot(point - deepest);
    contact.mPenetrationAxis = -normal;
    contact.mContactPointOn1 = deepest;
    contact.mContactPointOn2 = deepest + contact.mPenetrationDepth * normal;
    convex.GetSupportingFace(JPH::SubShapeID(), local_normal, scale, transform, contact.mShape1Face);
    const JPH::Vec3 along = 2 * size * normal.GetNormalizedPerpendicular();
    const JPH::Vec3 across = normal.Cross(along);
    contact.mShape2Face =
        JPH::CollideShapeResult::Face{point + along, point + across, point - along, point - across};
    return contact;
}

void collide_convex(const JPH::Shape* shape1, const JPH::Shape* shape2, JPH::Vec3Arg scale1,
                    JPH::Vec3Arg scale2, JPH::Mat44Arg transform1, JPH::Mat44Arg transform2,
                    const JPH::SubShapeIDCreator& ids1, const JPH::SubShapeIDCreator& ids2,
                    const JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
                    const JPH::ShapeFilter& /*filter*/) {
    const auto& convex = *static_cast<const JPH::ConvexShape*>(shape1);
    const auto& shape = *static_cast<const GroundShape*>(shape2);
    const JPH::Mat44 placed = transform2.InversedRotationTranslation() * transform1;
    const JPH::Vec3 center = placed.GetTranslation();
    // Working round the body keeps small triangles precise however far it is from the origin.
    const JPH::Mat44 recentered = transform2.PreTranslated(center);
    JPH::AABox box = convex.GetLocalBounds().Scaled(scale1);
    const float size = box.GetSize().ReduceMax();

    if (const auto surface = shape.surface_over(center)) {
        const auto depth = static_cast<float>(surface->position.y - shape.to_world(center).y);
        JPH::CollideShapeResult contact = buried_contact(
            convex, scale1, transform1, recentered * JPH::Vec3(0, depth, 0),
            transform2.Multiply3x3(broad_normal(shape.ground(), surface->position, size)), size);
        contact.mSubShapeID1 = ids1.GetID();
        contact.mSubShapeID2 = ids2.PushID(0, GroundTriangle::id_bits).GetID();
        contact.mBodyID2 = JPH::TransformedShape::sGetBodyID(collector.GetContext());
        if (contact.GetEarlyOutFraction() < collector.GetEarlyOutFraction())
            collector.AddHit(contact);
        return;
    }

    box.ExpandBy(JPH::Vec3::sReplicate(settings.mMaxSeparationDistance));
    const TriangleQuery query{
        shape.to_world(center),
        {from_jolt(placed.GetAxisX()), from_jolt(placed.GetAxisY()), from_jolt(placed.GetAxisZ())},
        from_jolt(box.mMin),
        from_jolt(box.mMax),
        size * finest_detail};
    JPH::CollideConvexVsTriangles collider(&convex, scale1, scale2, transform1, recentered, ids1.GetID(),
                                           settings, collector);
    feed_triangles(shape, query, ids2, [&](const auto&... triangle) {
        collider.Collide(triangle...);
        return !collector.ShouldEarlyOut();
    });
}

void cast_convex(const JPH::ShapeCast& cast, const JPH::ShapeCastSettings& settings, const JPH::Shape* target,
                 JPH::Vec3Arg scale, const JPH::ShapeFilter& /*filter*/, JPH::Mat44Arg transform2,
                 const JPH::SubShapeIDCreator& ids1, const JPH::SubShapeIDCreator& ids2,
                 JPH::CastShapeCollector& collector) {
    const auto& shape = *static_cast<const GroundShape*>(target);
    const float size = cast.mShape->GetLocalBounds().Scaled(cast.mScale).GetSize().ReduceMax();
    JPH::CastConvexVsTriangles caster(cast, settings, scale, transform2, ids1, collector);

    // A long sweep goes in stages, so that its cost follows its path and ends at the first hit.
    const int stages = 1 + static_cast<int>(std::min(cast.mDirection.Length() / std::max(size, 0.5f), 1e5f));
    const float share = 1.0f / static_cast<float>(stages);
    for (int stage = 0; stage < stages; ++stage) {
        const float start = static_cast<float>(stage) * share;
        if (start >= collector.GetPositiveEarlyOutFraction())
            break;
        JPH::AABox box = cast.mShapeWorldBounds;
        box.Translate(start * cast.mDirection);
        box.Encapsulate(JPH::AABox(box.mMin + share * cast.mDirection, box.mMax + share * cast.mDirection));
        const TriangleQuery query{.origin = shape.to_world(JPH::Vec3::sZero()),
                                  .low = from_jolt(box.mMin),
                                  .high = from_jolt(box.mMax),
                                  .min_cell = size * finest_detail};
        feed_triangles(shape, query, ids2, [&](const auto&... triangle) {
            caster.Cast(triangle...);
            return !collector.ShouldEarlyOut();
        });
    }
}

} // namespace

void GroundShape::register_collisions(JPH::EShapeSubType type) {
    using Dispatch = JPH::CollisionDispatch;
    for (const JPH::EShapeSubType convex : JPH::sConvexSubShapeTypes) {
        Dispatch::sRegisterCollideShape(convex, type, collide_convex);
        Dispatch::sRegisterCollideShape(type, convex, Dispatch::sReversedCollideShape);
        Dispatch::sRegisterCastShape(convex, type, cast_convex);
        Dispatch::sRegisterCastShape(type, convex, Dispatch::sReversedCastShape);
    }
}

} // namespace scree::jolt
