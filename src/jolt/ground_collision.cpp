// Convex shapes against the ground, overlapping and swept. Jolt takes compounds apart before they get here.
#include "jolt/ground_shape.h"

#include "ground/triangles.h"
#include "jolt/part_shapes.h"
#include "jolt/piece_on_ground.h"
#include "jolt/solid_contacts.h"

#include <Jolt/Physics/Collision/CastConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollideConvexVsTriangles.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace scree::jolt {
namespace {

/// A body meets the ground at no finer than this share of its own size.
constexpr double finest_detail = 1.0 / 64;
/// The same for a hull of a loose solid.
constexpr double finest_piece_detail = 1.0 / 8;

/// Jolt's colliders call their triangle's edges active where this calls them ridges.
template <class Collide>
void feed_triangles(const FlatGround& shape, const TriangleQuery& query, const JPH::SubShapeIDCreator& ids,
                    const Collide& collide) {
    for_each_triangle(field_of(shape.ground()), query, [&](const GroundTriangle& triangle) {
        const auto& [a, b, c] = triangle.corners;
        return collide(to_jolt(a), to_jolt(b), to_jolt(c), triangle,
                       ids.PushID(triangle.id, GroundTriangle::id_bits).GetID());
    });
}

/// Passes on the contacts that make sense for the ground, and not just for a lone triangle.
class SkinContacts final : public JPH::CollideShapeCollector {
public:
    SkinContacts(JPH::CollideShapeCollector& next, const SolidContacts& solid, JPH::Vec3Arg up)
        : CollisionCollector(next), next_(&next), solid_(&solid), up_(up) {}

    /// By a cave, give it the normal of each triangle, which may face any way.
    void set_face(JPH::Vec3Arg normal) { up_ = normal; }

    void AddHit(const JPH::CollideShapeResult& hit) override { // NOLINT(readability-identifier-naming)
        const JPH::Vec3 normal = -hit.mPenetrationAxis.NormalizedOr(-up_);
        const JPH::Vec3 gap = hit.mContactPointOn1 - hit.mContactPointOn2;
        // Jolt would prune a true contact in favour of a near miss of an edge in flat ground, and the body
        // dip. A gap of under 0.1 mm is rounding, and has no direction.
        const bool near_miss =
            hit.mPenetrationDepth < -1e-4f && gap.Cross(normal).LengthSq() > 4e-4f * gap.LengthSq();
        if (!near_miss && normal.Dot(up_) > -0.1f && !solid_->is_ghost(hit.mContactPointOn2, normal, up_))
            next_->AddHit(hit);
        UpdateEarlyOutFraction(next_->GetEarlyOutFraction());
    }

private:
    JPH::CollideShapeCollector* next_;
    const SolidContacts* solid_;
    JPH::Vec3 up_;
};

void collide_convex(const JPH::Shape* shape1, const JPH::Shape* shape2, JPH::Vec3Arg scale1,
                    JPH::Vec3Arg scale2, JPH::Mat44Arg transform1, JPH::Mat44Arg ground_transform,
                    const JPH::SubShapeIDCreator& ids1, const JPH::SubShapeIDCreator& ids2,
                    const JPH::CollideShapeSettings& settings, JPH::CollideShapeCollector& collector,
                    const JPH::ShapeFilter& /*filter*/) {
    const auto& convex = *static_cast<const JPH::ConvexShape*>(shape1);
    JPH::AABox box = convex.GetLocalBounds().Scaled(scale1);
    box.ExpandBy(JPH::Vec3::sReplicate(settings.mMaxSeparationDistance));
    const auto sheet = static_cast<const GroundShape*>(shape2)->sheet_near(
        ground_transform.Multiply3x3Transposed(transform1.GetTranslation() -
                                               ground_transform.GetTranslation()),
        box.GetSize().Length());
    if (!sheet)
        return;
    const FlatGround& shape = sheet->flat;
    const JPH::Mat44 transform2 = ground_transform * sheet->to_shape;
    const JPH::Mat44 placed = transform2.InversedRotationTranslation() * transform1;
    const bool piece =
        convex.GetUserData() == piece_hull_tag && convex.GetSubType() == JPH::EShapeSubType::ConvexHull;
    if (piece && collide_corners({static_cast<const JPH::ConvexHullShape*>(&convex), placed.PreScaled(scale1),
                                  transform2, ids1.GetID(), settings.mMaxSeparationDistance},
                                 shape, ids2, collector))
        return;

    SolidContacts solid(shape, convex, scale1, placed, transform2, ids1.GetID(), collector);
    solid.add_corners(ids2, settings.mMaxSeparationDistance);

    // Working round the body keeps small triangles precise however far it is from the origin.
    const TriangleQuery query{
        shape.to_world(placed.GetTranslation()),
        {from_jolt(placed.GetAxisX()), from_jolt(placed.GetAxisY()), from_jolt(placed.GetAxisZ())},
        from_jolt(box.mMin),
        from_jolt(box.mMax),
        box.GetSize().ReduceMax() * (piece ? finest_piece_detail : finest_detail)};
    // Given a direction of travel, Jolt keeps the tilted normal of a flat edge that a body is leaving, and
    // averages it with the true one. The body then dips at every edge.
    JPH::CollideShapeSettings smooth = settings;
    smooth.mActiveEdgeMovementDirection = JPH::Vec3::sZero();
    SkinContacts skin(collector, solid, transform2.GetAxisY());
    JPH::CollideConvexVsTriangles collider(&convex, scale1, scale2, transform1,
                                           transform2.PreTranslated(placed.GetTranslation()), ids1.GetID(),
                                           smooth, skin);
    feed_triangles(
        shape, query, ids2,
        [&](JPH::Vec3Arg a, JPH::Vec3Arg b, JPH::Vec3Arg c, const GroundTriangle& triangle,
            const JPH::SubShapeID& id) {
            const JPH::Vec3 higher = a.GetY() > b.GetY() ? a : b;
            if (solid.by_cave())
                skin.set_face(transform2.Multiply3x3((b - a).Cross(c - a).NormalizedOr(JPH::Vec3::sAxisY())));
            if ((triangle.of_cave || !solid.add_peak(higher.GetY() > c.GetY() ? higher : c, id)) &&
                !solid.buried())
                collider.Collide(a, b, c, triangle.ridges, id);
            return !collector.ShouldEarlyOut();
        });
}

void cast_convex(const JPH::ShapeCast& cast, const JPH::ShapeCastSettings& settings, const JPH::Shape* target,
                 JPH::Vec3Arg scale, const JPH::ShapeFilter& /*filter*/, JPH::Mat44Arg transform2,
                 const JPH::SubShapeIDCreator& ids1, const JPH::SubShapeIDCreator& ids2,
                 JPH::CastShapeCollector& collector) {
    const auto& shape = *static_cast<const GroundShape*>(target);
    const float size = cast.mShape->GetLocalBounds().Scaled(cast.mScale).GetSize().ReduceMax();

    // A long sweep goes in stages, so that its cost follows its path and ends at the first hit.
    const int stages = 1 + static_cast<int>(std::min(cast.mDirection.Length() / std::max(size, 0.5f), 1e5f));
    const float share = 1.0f / static_cast<float>(stages);
    for (int stage = 0; stage < stages; ++stage) {
        const float start = static_cast<float>(stage) * share;
        if (start >= collector.GetPositiveEarlyOutFraction())
            break;
        const auto sheet = shape.sheet_near(cast.GetPointOnRay(start), 3 * size + 1);
        if (!sheet)
            continue;
        const JPH::ShapeCast sweep = cast.PostTransformed(sheet->to_shape.InversedRotationTranslation());
        const JPH::Mat44 to_result = transform2 * sheet->to_shape; // The caster keeps a reference to it.
        JPH::CastConvexVsTriangles caster(sweep, settings, scale, to_result, ids1, collector);
        JPH::AABox box = sweep.mShapeWorldBounds;
        box.Translate(start * sweep.mDirection);
        box.Encapsulate(JPH::AABox(box.mMin + share * sweep.mDirection, box.mMax + share * sweep.mDirection));
        const TriangleQuery query{.origin = sheet->flat.to_world(JPH::Vec3::sZero()),
                                  .low = from_jolt(box.mMin),
                                  .high = from_jolt(box.mMax),
                                  .min_cell = size * finest_detail};
        feed_triangles(sheet->flat, query, ids2,
                       [&](JPH::Vec3Arg a, JPH::Vec3Arg b, JPH::Vec3Arg c, const GroundTriangle& triangle,
                           const JPH::SubShapeID& id) {
                           caster.Cast(a, b, c, triangle.ridges, id);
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
