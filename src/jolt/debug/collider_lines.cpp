// The edges of colliders, read back from Jolt's shapes and not from what they were made of.
#include "jolt/debug/wire.h"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>

namespace scree::jolt {
namespace {

DebugKind kind_of(const Adapter& adapter, const JPH::Body& body) {
    if (adapter.frozen(body.GetID()))
        return DebugKind::frozen_body;
    if (body.IsStatic())
        return DebugKind::static_body;
    return body.IsActive() ? DebugKind::awake_body : DebugKind::sleeping_body;
}

void draw_hull(DebugKind kind, const JPH::ConvexHullShape& hull, JPH::Mat44Arg placed, const Wire& wire) {
    std::array<JPH::uint, JPH::ConvexHullShape::cMaxPointsInHull> points{};
    for (JPH::uint face = 0; face < hull.GetNumFaces(); ++face) {
        const JPH::uint count = hull.GetFaceVertices(face, points.size(), points.data());
        for (JPH::uint i = 0; i < count; ++i)
            if (const JPH::uint next = points[(i + 1) % count]; points[i] < next)
                wire.edge(kind, placed * hull.GetPoint(points[i]), placed * hull.GetPoint(next));
    }
}

void draw_box(DebugKind kind, const JPH::AABox& box, JPH::Mat44Arg placed, const Wire& wire) {
    const auto corner = [&](JPH::uint bits) {
        return placed * JPH::Vec3(((bits & 1) != 0 ? box.mMax : box.mMin).GetX(),
                                  ((bits & 2) != 0 ? box.mMax : box.mMin).GetY(),
                                  ((bits & 4) != 0 ? box.mMax : box.mMin).GetZ());
    };
    for (JPH::uint bits = 0; bits < 8; ++bits)
        for (const JPH::uint axis : {1, 2, 4})
            if ((bits & axis) == 0)
                wire.edge(kind, corner(bits), corner(bits | axis));
}

void draw_triangles(DebugKind kind, const JPH::TransformedShape& shape, const JPH::AABox& box, Wire& wire) {
    constexpr int batch = 256;
    std::array<JPH::Float3, std::size_t{3} * batch> corners{};
    JPH::Shape::GetTrianglesContext context;
    shape.GetTrianglesStart(context, box, JPH::RVec3::sZero());
    for (int count = 1; count > 0 && !wire.full();) {
        count = shape.GetTrianglesNext(context, batch, corners.data());
        for (int first = 0; first < 3 * count; first += 3)
            wire.triangle(kind, JPH::Vec3(corners[first]), JPH::Vec3(corners[first + 1]),
                          JPH::Vec3(corners[first + 2]));
    }
}

void draw_body(const Adapter& adapter, const JPH::Body& body, DebugPen& pen) {
    const DebugKind kind = kind_of(adapter, body);
    Wire wire(adapter, body, pen);
    const JPH::AABox box(wire.center(), wire.radius());
    JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
    JPH::TransformedShape(JPH::RVec3::sZero(), JPH::Quat::sIdentity(), body.GetShape(), JPH::BodyID())
        .CollectTransformedShapes(box, leaves);
    for (const JPH::TransformedShape& leaf : leaves.mHits) {
        const JPH::Mat44 placed = leaf.GetCenterOfMassTransform().ToMat44().PreScaled(leaf.GetShapeScale());
        if (leaf.mShape->GetSubType() == JPH::EShapeSubType::ConvexHull)
            draw_hull(kind, static_cast<const JPH::ConvexHullShape&>(*leaf.mShape), placed, wire);
        else if (leaf.mShape->GetSubType() == JPH::EShapeSubType::Box)
            draw_box(kind, leaf.mShape->GetLocalBounds(), placed, wire);
        else
            draw_triangles(kind, leaf, box, wire);
    }
}

} // namespace

void draw_colliders(const Adapter& adapter, std::span<const JPH::Body* const> bodies, DebugPen& pen) {
    const auto draw_bodies = [&](bool static_ones) {
        for (const JPH::Body* body : bodies)
            if (body->IsStatic() == static_ones && !pen.full())
                draw_body(adapter, *body, pen);
    };
    draw_bodies(false);
    draw_ground(adapter, pen);
    draw_bodies(true);
}

} // namespace scree::jolt
