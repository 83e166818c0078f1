// The edges of colliders, read back from Jolt's shapes and not from what they were made of.
#include "core/hash.h"
#include "jolt/debug/layers.h"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>

#include <unordered_set>

namespace scree::jolt {
namespace {

/// m. The ground gives a small query finer triangles than a large one, as it does a small body.
constexpr float least_cube = 3;

/// Draws one body, in the frame of its centre of mass.
class ShapeTracer {
public:
    ShapeTracer(const Pose& pose, DebugKind kind, DebugPen& pen, std::vector<JPH::Float3>& corners)
        : pose_(pose), kind_(kind), color_(key_of(kind).color), pen_(&pen), corners_(&corners),
          center_(to_jolt(to_float(to_local(pose, pen.view().center)))),
          radius_(static_cast<float>(pen.view().radius)) {}

    void trace(const JPH::Shape& shape) {
        const JPH::AABox box(center_, radius_);
        JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
        whole(shape).CollectTransformedShapes(box, leaves);
        for (const JPH::TransformedShape& leaf : leaves.mHits) {
            const JPH::Mat44 placed =
                leaf.GetCenterOfMassTransform().ToMat44().PreScaled(leaf.GetShapeScale());
            if (leaf.mShape->GetSubType() == JPH::EShapeSubType::ConvexHull)
                trace_hull(static_cast<const JPH::ConvexHullShape&>(*leaf.mShape), placed);
            else if (leaf.mShape->GetSubType() == JPH::EShapeSubType::Box)
                trace_box(leaf.mShape->GetLocalBounds(), placed);
            else
                trace_triangles(leaf, box, [](JPH::Vec3Arg /*middle*/) { return true; });
        }
    }

    /// In cubes that grow with their distance, and lie on a fixed grid so that the lines keep still.
    void trace_ground(const JPH::Shape& shape) {
        float size = least_cube;
        while (size < radius_)
            size *= 2;
        const auto below = [&](float value) { return size * (std::floor(value / size) - 1); };
        const JPH::Vec3 first(below(center_.GetX()), below(center_.GetY()), below(center_.GetZ()));
        std::vector<JPH::AABox> cubes;
        for (const float x : {0.0f, size, 2 * size})
            for (const float y : {0.0f, size, 2 * size})
                for (const float z : {0.0f, size, 2 * size})
                    divide(first + JPH::Vec3(x, y, z), size, cubes);
        std::ranges::stable_sort(cubes, {},
                                 [&](const JPH::AABox& cube) { return cube.GetSqDistanceTo(center_); });
        // A triangle belongs to the cube that holds its middle, if any does.
        for (const JPH::AABox& cube : cubes)
            trace_triangles(whole(shape), cube, [&](JPH::Vec3Arg middle) {
                return cube.Contains(middle) || (middle - center_).Length() > radius_;
            });
    }

private:
    static JPH::TransformedShape whole(const JPH::Shape& shape) {
        return {JPH::RVec3::sZero(), JPH::Quat::sIdentity(), &shape, JPH::BodyID()};
    }

    void divide(JPH::Vec3Arg corner, float size, std::vector<JPH::AABox>& cubes) const {
        const JPH::AABox cube(corner, corner + JPH::Vec3::sReplicate(size));
        const float distance = std::sqrt(cube.GetSqDistanceTo(center_));
        if (distance > radius_)
            return;
        if (size <= least_cube || distance > size) {
            cubes.push_back(cube);
            return;
        }
        for (const float x : {0.0f, size / 2})
            for (const float y : {0.0f, size / 2})
                for (const float z : {0.0f, size / 2})
                    divide(corner + JPH::Vec3(x, y, z), size / 2, cubes);
    }

    void edge(JPH::Vec3Arg from, JPH::Vec3Arg to) const {
        pen_->line(kind_, from_local(pose_, to_double(from_jolt(from))),
                   from_local(pose_, to_double(from_jolt(to))), color_);
    }

    /// Two triangles share it, so it is known by its middle, to half a millimetre.
    void shared_edge(JPH::Vec3Arg from, JPH::Vec3Arg to) {
        Hasher middle;
        for (const JPH::uint axis : {0, 1, 2})
            middle.add(static_cast<std::uint64_t>(std::llround(1000.0 * (from[axis] + to[axis]))));
        if (drawn_.insert(middle.value()).second)
            edge(from, to);
    }

    void trace_hull(const JPH::ConvexHullShape& hull, JPH::Mat44Arg placed) const {
        std::array<JPH::uint, JPH::ConvexHullShape::cMaxPointsInHull> points{};
        for (JPH::uint face = 0; face < hull.GetNumFaces(); ++face) {
            const JPH::uint count = hull.GetFaceVertices(face, points.size(), points.data());
            for (JPH::uint i = 0; i < count; ++i)
                if (const JPH::uint next = points[(i + 1) % count]; points[i] < next)
                    edge(placed * hull.GetPoint(points[i]), placed * hull.GetPoint(next));
        }
    }

    void trace_box(const JPH::AABox& box, JPH::Mat44Arg placed) const {
        const auto corner = [&](JPH::uint bits) {
            return placed * JPH::Vec3(((bits & 1) != 0 ? box.mMax : box.mMin).GetX(),
                                      ((bits & 2) != 0 ? box.mMax : box.mMin).GetY(),
                                      ((bits & 4) != 0 ? box.mMax : box.mMin).GetZ());
        };
        for (JPH::uint bits = 0; bits < 8; ++bits)
            for (const JPH::uint axis : {1, 2, 4})
                if ((bits & axis) == 0)
                    edge(corner(bits), corner(bits | axis));
    }

    template <class Wanted>
    void trace_triangles(const JPH::TransformedShape& shape, const JPH::AABox& box, const Wanted& wanted) {
        JPH::Shape::GetTrianglesContext context;
        shape.GetTrianglesStart(context, box, JPH::RVec3::sZero());
        while (!pen_->full()) {
            const int count =
                shape.GetTrianglesNext(context, static_cast<int>(corners_->size() / 3), corners_->data());
            if (count == 0)
                break;
            for (int first = 0; first < 3 * count; first += 3) {
                const JPH::Vec3 a((*corners_)[first]);
                const JPH::Vec3 b((*corners_)[first + 1]);
                const JPH::Vec3 c((*corners_)[first + 2]);
                if (!wanted((a + b + c) / 3))
                    continue;
                shared_edge(a, b);
                shared_edge(b, c);
                shared_edge(c, a);
            }
        }
    }

    Pose pose_;
    DebugKind kind_;
    Color color_;
    DebugPen* pen_;
    std::vector<JPH::Float3>* corners_;
    JPH::Vec3 center_;
    float radius_;
    std::unordered_set<std::uint64_t> drawn_;
};

DebugKind kind_of(const Adapter& adapter, const JPH::Body& body) {
    if (adapter.frozen(body.GetID()))
        return DebugKind::frozen_body;
    if (body.IsStatic())
        return DebugKind::static_body;
    return body.IsActive() ? DebugKind::awake_body : DebugKind::sleeping_body;
}

} // namespace

void draw_colliders(const Adapter& adapter, std::span<const JPH::Body* const> bodies, DebugPen& pen) {
    std::vector<JPH::Float3> corners(std::size_t{3} * 16'384);
    const auto trace_bodies = [&](bool static_ones) {
        for (const JPH::Body* body : bodies)
            if (body->IsStatic() == static_ones && !pen.full())
                ShapeTracer(center_of_mass_of(adapter, *body), kind_of(adapter, *body), pen, corners)
                    .trace(*body->GetShape());
    };
    trace_bodies(false);
    const JPH::Body& ground =
        *adapter.physics().GetBodyLockInterfaceNoLock().TryGetBody(adapter.ground_body());
    ShapeTracer(center_of_mass_of(adapter, ground), DebugKind::ground, pen, corners)
        .trace_ground(*ground.GetShape());
    trace_bodies(true);
}

} // namespace scree::jolt
