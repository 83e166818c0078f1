#include "jolt/body_feed.h"

#include "ground/ground_access.h"
#include "ground/height_field.h"

#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <tuple>

namespace scree::jolt {
namespace {

/// m. Resting bodies hover or sink by a centimetre or two.
constexpr double touch_margin = 0.03;
/// Ground whose normal rises by less is a wall, and carries no weight.
constexpr float least_support = 0.2f;
/// A loose solid that lands more gently than either leaves no mark.
constexpr float least_landing_speed = 2, least_landing = 60; // m/s, J
constexpr std::size_t most_landings = 4;                     // In one step.

class PartGatherer final : public JPH::TransformedShapeCollector {
public:
    explicit PartGatherer(std::vector<JPH::TransformedShape>& parts) : parts_(&parts) {}
    void AddHit(const JPH::TransformedShape& part) override { // NOLINT(readability-identifier-naming)
        if (part.mShape->GetType() == JPH::EShapeType::Convex)
            parts_->push_back(part);
    }

private:
    std::vector<JPH::TransformedShape>* parts_;
};

Pose pose_of(const JPH::Body& body, const Frame& frame) {
    return {frame.to_world(body.GetCenterOfMassPosition()), frame.to_world(body.GetRotation())};
}

Pose pose_of(const JPH::TransformedShape& part, const Pose& body) {
    return {Frame{body}.to_world(part.mShapePositionCOM), Frame{body}.to_world(part.mShapeRotation)};
}

Vec3 furthest_point(const JPH::TransformedShape& part, Vec3 direction) {
    JPH::ConvexShape::SupportBuffer buffer;
    const auto* support = static_cast<const JPH::ConvexShape&>(*part.mShape)
                              .GetSupportFunction(JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer,
                                                  part.GetShapeScale());
    return from_jolt(support->GetSupport(to_jolt(direction)));
}

} // namespace

void BodyFeed::note(const JPH::Body& body, const JPH::ContactManifold& manifold, bool first, bool piece,
                    const Frame& frame, const Ground& ground) {
    const Pose pose = pose_of(body, frame);
    const JPH::Vec3 down = frame.vector_to_physics(to_float(-ground.up(pose.position)));
    const JPH::Vec3 into_ground = first ? manifold.mWorldSpaceNormal : -manifold.mWorldSpaceNormal;
    if (!body.IsDynamic() || body.IsSensor() || into_ground.Dot(down) < least_support)
        return;
    // A body lands only if both it and a point of contact are coming down. One that topples or slides does
    // not.
    float closing = 0;
    for (const JPH::Vec3 point : manifold.mRelativeContactPointsOn1)
        closing = std::max(closing, body.GetPointVelocity(manifold.mBaseOffset + point).Dot(into_ground));
    closing = std::min(closing, body.GetLinearVelocity().Dot(down));

    const float inverse_mass = body.GetMotionProperties()->GetInverseMass();
    const float landing = piece && inverse_mass > 0 ? closing * closing / (2 * inverse_mass) : 0;
    if (piece && (closing < least_landing_speed || landing < least_landing))
        return;

    const Touch touch{body.GetID(), first ? manifold.mSubShapeID1 : manifold.mSubShapeID2, closing, pose,
                      landing};
    const std::scoped_lock lock(mutex_);
    touches_.push_back(touch);
}

/// The touches are sorted.
void BodyFeed::keep_hardest_landings() {
    landings_.clear();
    for (const Touch& touch : touches_)
        if (touch.landing > 0 && (landings_.empty() || landings_.back().second != touch.body))
            landings_.emplace_back(-touch.landing, touch.body);
    if (landings_.size() <= most_landings)
        return;
    std::ranges::sort(landings_, std::less());
    landings_.resize(most_landings);
    std::erase_if(touches_, [&](const Touch& touch) {
        return touch.landing > 0 &&
               std::ranges::count(landings_, touch.body, &std::pair<float, JPH::BodyID>::second) == 0;
    });
}

BodyFeed::Footing BodyFeed::find_parts(const JPH::Body& body, const Pose& pose,
                                       std::span<const Touch> touches, const Ground& ground) {
    parts_.clear();
    PartGatherer gatherer(parts_);
    JPH::AABox all = body.GetShape()->GetLocalBounds();
    all.ExpandBy(JPH::Vec3::sOne());
    body.GetShape()->CollectTransformedShapes(all, JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                                              JPH::Vec3::sOne(), {}, gatherer, {});
    const Chart chart = ground.chart_at(pose.position).value_or(Chart{ground});
    const HeightField& field = field_of(chart.ground);
    Footing footing;
    std::erase_if(parts_, [&](const JPH::TransformedShape& part) {
        const Pose at = to_local(chart.frame, pose_of(part, pose));
        const Vec3 lowest = furthest_point(part, rotate(inverse(at.rotation), Vec3{0, -1, 0}));
        const DVec3 point = at.position + rotate(at.rotation, to_double(lowest)) - field.grid.origin();
        if (!is_finite(point))
            return true;
        const Probe under = field.probe(field.grid.to_fine(horizontal(point)));
        const double sinkage = to_metres(under.rest) - point.y;
        const bool touching =
            point.y <= to_metres(under.surface.height) + touch_margin ||
            std::ranges::find(touches, part.mSubShapeIDCreator.GetID(), &Touch::part) != touches.end();
        footing = {footing.parts + int{touching || sinkage > -touch_margin},
                   std::max(footing.sinkage, sinkage)};
        return !touching;
    });
    return footing;
}

Shape BodyFeed::shape_of(const JPH::TransformedShape& part) {
    const JPH::Shape& shape = *part.mShape;
    const JPH::Vec3 scale = part.GetShapeScale();
    const Vec3 half = from_jolt(shape.GetLocalBounds().GetExtent() * scale.Abs());
    points_.clear();
    switch (shape.GetSubType()) {
    case JPH::EShapeSubType::Sphere: return Sphere{half.x};
    case JPH::EShapeSubType::Capsule: return Capsule{half.x, std::max(half.y - half.x, 0.0f)};
    case JPH::EShapeSubType::Box: return Cuboid{half};
    case JPH::EShapeSubType::Cylinder: return Cylinder{half.x, half.y};
    case JPH::EShapeSubType::ConvexHull: {
        const auto& hull = static_cast<const JPH::ConvexHullShape&>(shape);
        for (JPH::uint i = 0; i < hull.GetNumPoints(); ++i)
            points_.push_back(from_jolt(hull.GetPoint(i) * scale));
        break;
    }
    default: // Any other convex shape, by its furthest points toward the faces, edges and corners of a cube.
        for (const float x : {-1.0f, 0.0f, 1.0f})
            for (const float y : {-1.0f, 0.0f, 1.0f})
                for (const float z : {-1.0f, 0.0f, 1.0f})
                    if (const Vec3 direction{x, y, z}; direction != Vec3{})
                        points_.push_back(furthest_point(part, direction));
    }
    return ConvexHull{points_};
}

void BodyFeed::press(const JPH::PhysicsSystem& physics, World& world, const Frame& frame, float dt) {
    // Contacts come in no fixed order. Each body's hardest goes first.
    std::ranges::sort(touches_, {}, [](const Touch& touch) {
        const DVec3 at = touch.start.position;
        return std::tuple(touch.body, -touch.closing_speed, at.x, at.y, at.z);
    });
    keep_hardest_landings();
    const Vec3 up = to_float(world.ground().up(frame.pose.position));
    const float gravity = std::max(-dot(frame.vector_to_world(physics.GetGravity()), up), 0.0f);
    for (auto begin = touches_.begin(), end = begin; begin != touches_.end(); begin = end) {
        end = std::find_if(begin, touches_.end(),
                           [&](const Touch& touch) { return touch.body != begin->body; });
        // To press a body that has just gone to sleep would wake it.
        const JPH::Body* body = physics.GetBodyLockInterfaceNoLock().TryGetBody(begin->body);
        if (!body || !body->IsActive() || !body->IsDynamic() ||
            body->GetMotionProperties()->GetInverseMass() == 0)
            continue;
        const Pose pose = pose_of(*body, frame);
        const auto [count, sinkage] = find_parts(*body, pose, {begin, end}, world.ground());
        const double mass = 1 / body->GetMotionProperties()->GetInverseMass();
        const double pull = std::max(gravity * body->GetMotionProperties()->GetGravityFactor(), 0.0f);

        // The speed that a body gains in this step, or by dropping into its own mark, is no landing.
        const double speed = std::max(begin->closing_speed - 2 * pull * dt, 0.0);
        const double impact = mass * std::max(speed * speed / 2 - pull * sinkage, 0.0);
        for (const JPH::TransformedShape& part : parts_) {
            // A part that is too large or too thin to press leaves no mark, which is no reason to stop.
            std::ignore = world.press(
                BodyImprint{shape_of(part), pose_of(part, begin->start), pose_of(part, pose),
                            static_cast<float>(mass * pull / count), static_cast<float>(impact / count)});
        }
    }
    touches_.clear();
}

} // namespace scree::jolt
