// Making an adapter's parts, and waking the bodies that lie on what has changed.
#include "jolt/adapter_state.h"

#include "core/fail.h"

#include <Jolt/Geometry/OrientedBox.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {
namespace {

/// Resting bodies hover or sink by a centimetre or two.
constexpr double wake_margin = 0.03;

class BodyGatherer final : public JPH::CollideShapeBodyCollector {
public:
    BodyGatherer(const JPH::BodyLockInterface& bodies, const JPH::OrientedBox& box,
                 std::vector<JPH::BodyID>& ids)
        : box_(box), bodies_(&bodies), ids_(&ids) {}

    /// The broad phase's own boxes also hold wherever their bodies have lately been.
    void AddHit(const JPH::BodyID& id) override { // NOLINT(readability-identifier-naming)
        if (box_.Overlaps(bodies_->TryGetBody(id)->GetWorldSpaceBounds()))
            ids_->push_back(id);
    }

private:
    JPH::OrientedBox box_;
    const JPH::BodyLockInterface* bodies_;
    std::vector<JPH::BodyID>* ids_;
};

/// m straight up from a point to the surface, or to a cave if that comes first. Negative in the air.
double depth_under_air(const Ground& ground, DVec3 point) {
    constexpr double stride = 0.1; // m
    const DVec3 up = ground.up(point);
    const std::optional<Surface> surface = ground.surface_at(point);
    const double depth = surface ? dot(surface->position - point, up) : 0;
    for (int i = 1; has_caves(field_of(ground)) && i * stride < depth; ++i)
        if (field_of(ground).caves->sample(point + up * (i * stride)).distance < 0)
            return i * stride;
    return depth;
}

} // namespace

Result<> check_frame(const Pose& frame, const Planet* planet) {
    SCREE_TRY(check_pose(frame, "the frame"));
    if (planet != nullptr && length(frame.position) < planet->def().inner_radius / 2)
        return fail(ErrorCode::invalid_value,
                    "the frame is deep inside the planet: use Planet::frame_of the player's patch");
    return {};
}

Adapter::State::State(JPH::PhysicsSystem& system, GroundShape& ground_shape, const GroundLink& link,
                      const AdapterDef& def)
    : physics(&system), shape(&ground_shape), ground(link), imprint_bodies(def.imprint_bodies),
      imprint_pieces(def.imprint_pieces), ids(system), solids(system, *link.world, ground.frame, ids, def),
      damage(system, *link.world, ground.frame, solids, def), loads(system, ground.frame, solids),
      frozen(system, link.body->GetID(), ground.frame, solids,
             link.world->planet() ? std::optional<double>(def.live_radius) : std::nullopt) {
    ground.frozen = &frozen;
    if (link.world->planet())
        aim_gravity(system, ground.frame);
}

Adapter::State::~State() {
    for (WheelRig* rig : rigs)
        rig->detach();
    physics->GetBodyInterface().RemoveBody(ground.body->GetID());
    physics->GetBodyInterface().DestroyBody(ground.body->GetID());
}

void Adapter::State::update_ground_bounds() const {
    physics->GetBodyInterface().NotifyShapeChanged(ground.body->GetID(), JPH::Vec3::sZero(), false,
                                                   JPH::EActivation::DontActivate);
}

void Adapter::State::gather_bodies_over(const Box& box) {
    const JPH::AABox local(shape->to_local(box.min), shape->to_local(box.max));
    // On a planet the world's axes are aslant, and an upright box round this one would wake far more.
    const JPH::Mat44 turn = JPH::Mat44::sRotation(ground.body->GetRotation());
    BodyGatherer gatherer(physics->GetBodyLockInterfaceNoLock(), {turn, local}, disturbed);
    physics->GetBroadPhaseQuery().CollideAABox(local.Transformed(turn), gatherer, {},
                                               physics->GetDefaultLayerFilter(ground.body->GetObjectLayer()));
}

/// The ground pushes a body out only from `solid_depth`, so one that soil has just buried deeper is
/// lifted.
void Adapter::State::unbury(JPH::BodyID id, std::span<const GroundChange> changes) const {
    const JPH::Body& body = *physics->GetBodyLockInterfaceNoLock().TryGetBody(id);
    const DVec3 middle = ground.frame.to_world(body.GetCenterOfMassPosition());
    const DVec3 vertical = ground.world->ground().up(middle);
    double rise = 0;
    for (const GroundChange& change : changes) {
        const double below = dot((change.bounds.min + change.bounds.max) / 2 - middle, vertical);
        // A cave that is filled buries only what is in it.
        if (contains(expanded(change.bounds, 1e-6),
                     middle + vertical * (std::isinf(change.rise) ? 0 : below)))
            rise += change.rise;
    }
    const double depth = rise > 0 ? depth_under_air(ground.world->ground(), middle) : 0;
    if (depth <= shape->solid_depth() / 2 || depth > rise + shape->solid_depth())
        return;
    const JPH::Vec3 up = ground.frame.vector_to_physics(to_float(vertical));
    const float lift = static_cast<float>(depth) + body.GetWorldSpaceBounds().GetExtent().Dot(up.Abs());
    physics->GetBodyInterface().SetPosition(id, body.GetPosition() + up * lift, JPH::EActivation::Activate);
}

/// Jolt reuses a resting body's contacts until it is told that they are stale.
void Adapter::State::disturb_bodies(std::span<const GroundChange> changes) {
    std::vector<Box>& boxes = solids.disturbed();
    for (const GroundChange& change : changes)
        boxes.push_back(change.bounds);
    if (boxes.empty())
        return;
    disturbed.clear();
    for (const Box& box : boxes)
        gather_bodies_over(expanded(box, wake_margin));
    // Wheels are not bodies, and reach beyond their chassis.
    for (const WheelRig* rig : rigs) {
        const JPH::Body& chassis = *rig->vehicle().GetVehicleBody();
        if (!chassis.IsActive() &&
            std::ranges::any_of(boxes, [&](const Box& box) { return rig->has_wheel_over(box); }))
            disturbed.push_back(chassis.GetID());
    }
    boxes.clear();

    // The broad phase finds bodies in no fixed order, and the order of waking shows in the simulation.
    std::ranges::sort(disturbed, std::less());
    disturbed.erase(std::ranges::unique(disturbed).begin(), disturbed.end());
    JPH::BodyInterface& bodies = physics->GetBodyInterface();
    for (const JPH::BodyID id : disturbed) {
        if (bodies.GetMotionType(id) != JPH::EMotionType::Dynamic)
            continue;
        unbury(id, changes);
        solids.stir(id);
        if (!changes.empty()) // A solid's own body says so when its shape changes.
            bodies.InvalidateContactCache(id);
        if (!bodies.IsActive(id))
            bodies.ActivateBody(id);
    }
}

} // namespace scree::jolt
