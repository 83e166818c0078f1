#include <scree/jolt.h>

#include "core/fail.h"
#include "core/field_checker.h"
#include "jolt/body_feed.h"
#include "jolt/collision_damage.h"
#include "jolt/ground_shape.h"
#include "jolt/planet_frame.h"
#include "jolt/resting_loads.h"
#include "jolt/wheel_rig.h"
#include "soil/imprint.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <unordered_map>

namespace scree::jolt {
namespace {

/// Resting bodies hover or sink by a centimetre or two.
constexpr double wake_margin = 0.03;

class BodyGatherer final : public JPH::CollideShapeBodyCollector {
public:
    explicit BodyGatherer(std::vector<JPH::BodyID>& ids) : ids_(&ids) {}
    void AddHit(const JPH::BodyID& id) override { // NOLINT(readability-identifier-naming)
        ids_->push_back(id);
    }

private:
    std::vector<JPH::BodyID>* ids_;
};

Result<> check_frame(const Pose& frame, const Planet* planet) {
    SCREE_TRY(check_pose(frame, "the frame"));
    if (planet != nullptr && length(frame.position) < planet->def().inner_radius / 2)
        return fail(ErrorCode::invalid_value,
                    "the frame is deep inside the planet: use Planet::frame_of the player's patch");
    return {};
}

} // namespace

struct Adapter::State {
    State(JPH::PhysicsSystem& system, GroundShape& ground_shape, const GroundLink& link,
          const AdapterDef& def)
        : physics(&system), shape(&ground_shape), ground(link), imprint_bodies(def.imprint_bodies),
          imprint_pieces(def.imprint_pieces), solids(system, *link.world, ground.frame, def),
          damage(system, *link.world, ground.frame, solids, def), loads(system, ground.frame, solids),
          frozen(system, link.body->GetID(), ground.frame, solids,
                 link.world->planet() ? std::optional<double>(def.live_radius) : std::nullopt) {
        ground.frozen = &frozen;
        if (link.world->planet())
            aim_gravity(system, ground.frame);
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() {
        for (WheelRig* rig : rigs)
            rig->detach();
        physics->GetBodyInterface().RemoveBody(ground.body->GetID());
        physics->GetBodyInterface().DestroyBody(ground.body->GetID());
    }

    void update_ground_bounds() const {
        physics->GetBodyInterface().NotifyShapeChanged(ground.body->GetID(), JPH::Vec3::sZero(), false,
                                                       JPH::EActivation::DontActivate);
    }

    void gather_bodies_over(const Box& box) {
        const JPH::AABox local(shape->to_local(box.min), shape->to_local(box.max));
        const JPH::ObjectLayer layer = ground.body->GetObjectLayer();
        BodyGatherer gatherer(disturbed);
        physics->GetBroadPhaseQuery().CollideAABox(
            local.Transformed(JPH::Mat44::sRotation(ground.body->GetRotation())), gatherer, {},
            physics->GetDefaultLayerFilter(layer));
    }

    /// The ground pushes a body out only from `solid_depth`, so one that soil has just buried deeper is
    /// lifted.
    void unbury(JPH::BodyID id, std::span<const GroundChange> changes) const {
        const JPH::Body& body = *physics->GetBodyLockInterfaceNoLock().TryGetBody(id);
        const DVec3 middle = ground.frame.to_world(body.GetCenterOfMassPosition());
        const DVec3 vertical = ground.world->ground().up(middle);
        double rise = 0;
        for (const GroundChange& change : changes) {
            const double below = dot((change.bounds.min + change.bounds.max) / 2 - middle, vertical);
            if (contains(expanded(change.bounds, 1e-6), middle + vertical * below))
                rise += change.rise;
        }
        const std::optional<Surface> surface =
            rise > 0 ? ground.world->ground().surface_at(middle) : std::nullopt;
        const double depth = surface ? dot(surface->position - middle, vertical) : 0;
        if (depth <= shape->solid_depth() / 2 || depth > rise + shape->solid_depth())
            return;
        const JPH::Vec3 up = ground.frame.vector_to_physics(to_float(vertical));
        const float lift = static_cast<float>(depth) + body.GetWorldSpaceBounds().GetExtent().Dot(up.Abs());
        physics->GetBodyInterface().SetPosition(id, body.GetPosition() + up * lift,
                                                JPH::EActivation::Activate);
    }

    /// Jolt reuses a resting body's contacts until it is told that they are stale.
    void disturb_bodies(std::span<const GroundChange> changes) {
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
            if (!changes.empty()) // A solid's own body says so when its shape changes.
                bodies.InvalidateContactCache(id);
            if (!bodies.IsActive(id))
                bodies.ActivateBody(id);
        }
    }

    JPH::PhysicsSystem* physics;
    JPH::Ref<GroundShape> shape;
    GroundLink ground;
    bool imprint_bodies, imprint_pieces;
    SolidBodies solids;
    CollisionDamage damage;
    RestingLoads loads;
    FrozenBodies frozen;
    FramePicker frames;
    bool gravity_bent = false; // The awake bodies have their forces from `bend_gravity`.
    BodyFeed feed;
    std::vector<JPH::Ref<WheelRig>> rigs; // In the order they were added, which is the order they press in.
    std::unordered_map<const JPH::VehicleConstraint*, WheelRig*> rig_of;
    std::vector<JPH::BodyID> disturbed;
};

Result<Adapter> Adapter::create(JPH::PhysicsSystem& physics, World& world, const AdapterDef& def) {
    if (!JPH::VerifyJoltVersionID())
        return fail(
            ErrorCode::system,
            "Scree was compiled for another version or configuration of Jolt than the one that is linked");
    FieldChecker check;
    check.range("friction", def.friction, 0, 100);
    check.range("solid_depth", def.solid_depth, 0, 1000, "m");
    check.range("solid_friction", def.solid_friction, 0, 100);
    check.range("damage_speed", def.damage_speed, 0.5, irresistible, "m/s");
    check.range("damage_energy", def.damage_energy, 1, irresistible, "J");
    check.range("live_radius", def.live_radius, 1000, 10'000, "m");
    check.require(def.shape_type >= JPH::EShapeSubType::User1 && def.shape_type <= JPH::EShapeSubType::User8,
                  "shape_type", "must be one of User1 to User8");
    SCREE_TRY(check.result());
    SCREE_TRY(check_frame(def.frame, world.planet()));

    GroundShape::register_collisions(def.shape_type);
    const Frame frame{def.frame};
    const JPH::Ref<GroundShape> shape =
        new GroundShape(world.ground(), def.frame.position, def.solid_depth, def.live_radius, def.shape_type);
    JPH::BodyCreationSettings settings(shape, JPH::RVec3::sZero(), frame.to_physics(Quat{}),
                                       JPH::EMotionType::Static, def.ground_layer);
    settings.mFriction = def.friction;
    JPH::Body* body = physics.GetBodyInterface().CreateBody(settings);
    if (!body)
        return fail(ErrorCode::over_limit, "the physics system has no room for the ground's body");
    physics.GetBodyInterface().AddBody(body->GetID(), JPH::EActivation::DontActivate);
    return Adapter(std::make_unique<State>(physics, *shape, GroundLink{&world, body, frame}, def));
}

Adapter::Adapter(std::unique_ptr<State> state) : state_(std::move(state)) {}
Adapter::Adapter(Adapter&& other) noexcept = default;
Adapter& Adapter::operator=(Adapter&& other) noexcept = default;
Adapter::~Adapter() = default;

Result<> Adapter::add_vehicle(JPH::VehicleConstraint& vehicle) {
    if (state_->rig_of.contains(&vehicle))
        return fail(ErrorCode::invalid_value, "the vehicle has been added already");
    const double soil_cell = length(state_->ground.world->ground().lattice(0).column_step);
    for (const JPH::Wheel* wheel : vehicle.GetWheels())
        SCREE_TRY(check_wheel({wheel->GetSettings()->mRadius, wheel->GetSettings()->mWidth}, soil_cell));
    state_->rig_of.emplace(
        &vehicle, state_->rigs.emplace_back(new WheelRig(vehicle, state_->ground, state_->damage)).GetPtr());
    return {};
}

void Adapter::remove_vehicle(JPH::VehicleConstraint& vehicle) {
    if (auto entry = state_->rig_of.extract(&vehicle)) {
        entry.mapped()->detach();
        std::erase_if(state_->rigs, [&](const WheelRig* rig) { return rig == entry.mapped(); });
    }
}

std::span<const WheelState> Adapter::wheels(const JPH::VehicleConstraint& vehicle) const {
    const auto found = state_->rig_of.find(&vehicle);
    return found == state_->rig_of.end() ? std::span<const WheelState>() : found->second->wheels();
}

void Adapter::on_contact(const JPH::Body& first, const JPH::Body& second,
                         const JPH::ContactManifold& manifold) {
    const JPH::Body* ground = state_->ground.body;
    if (first.IsSensor() || second.IsSensor() || manifold.mRelativeContactPointsOn1.empty() ||
        frozen(first.GetID()) || frozen(second.GetID()))
        return;
    const bool solid = solid_of(first.GetID()) || solid_of(second.GetID());
    if ((solid ? state_->imprint_pieces : state_->imprint_bodies) && (&first == ground || &second == ground))
        state_->feed.note(&first == ground ? second : first, manifold, &second == ground, solid,
                          state_->ground.frame, world().ground());
    if (solid)
        state_->damage.note(first, second, manifold);
    state_->loads.note(first, second, manifold);
}

JPH::BodyID Adapter::body_of(SolidId solid) const {
    const SolidBody* found = state_->solids.find(solid);
    return found ? found->body->GetID() : JPH::BodyID();
}

SolidId Adapter::solid_of(JPH::BodyID body) const {
    const SolidBody* found = state_->solids.find(body);
    return found ? found->id : SolidId{};
}

Result<> Adapter::check_update(JPH::EPhysicsUpdateError errors) {
    if (errors == JPH::EPhysicsUpdateError::None || state_->solids.shed_pieces())
        return {};
    return fail(
        ErrorCode::over_limit,
        "more bodies are touching than the physics has room for: spread them out, or raise its limits");
}

Shortage Adapter::shortage() const {
    return state_->solids.shortage();
}

Result<Events> Adapter::step(float dt) {
    if (!(dt >= 0 && dt <= 1))
        return fail(ErrorCode::invalid_value, "a step must be from 0 to 1 s, not {:g}", dt);
    state_->frozen.hold();
    for (WheelRig* rig : state_->rigs) {
        if (const Result<> pressed = rig->press_wheels(dt); !pressed)
            return fail_in(
                fmt::format("the vehicle with body {}", rig->vehicle().GetVehicleBody()->GetID().GetIndex()),
                pressed.error());
        rig->load_solids(state_->solids);
    }
    state_->feed.press(*state_->physics, *state_->ground.world, state_->ground.frame, dt);
    state_->solids.move_solids(dt);
    state_->loads.apply(*state_->ground.world, dt);
    state_->damage.queue_hits();

    Result<Events> events = state_->ground.world->step(dt);
    SCREE_TRY(events);

    state_->damage.give_back_motion();
    state_->solids.follow(*events);
    if (!events->ground_changes.empty() && state_->shape->cover_ground())
        state_->update_ground_bounds();
    state_->disturb_bodies(events->ground_changes);
    state_->frozen.catch_strays();
    if (world().planet() != nullptr && dt > 0) {
        bend_gravity(physics(), state_->ground.frame);
        state_->gravity_bent = true;
    }
    return events;
}

const Pose& Adapter::frame() const {
    return state_->ground.frame.pose;
}

Pose Adapter::to_world(JPH::RVec3Arg position, JPH::QuatArg rotation) const {
    return {state_->ground.frame.to_world(position), state_->ground.frame.to_world(rotation)};
}

JPH::RVec3 Adapter::to_physics(DVec3 position) const {
    return state_->ground.frame.to_physics(position);
}

JPH::Quat Adapter::to_physics(Quat rotation) const {
    return state_->ground.frame.to_physics(rotation);
}

Result<> Adapter::move_frame(const Pose& frame) {
    SCREE_TRY(check_frame(frame, world().planet()));
    SCREE_TRY(check_constraints(physics(), frame.rotation != this->frame().rotation));
    state_->frozen.note_leavers(frame.position);
    if (state_->gravity_bent)
        bend_gravity(physics(), state_->ground.frame, -1);
    change_frame(physics(), ground_body(), state_->ground.frame, {frame});
    state_->ground.frame = {frame};
    state_->shape->set_anchor(frame.position);
    state_->update_ground_bounds();
    state_->solids.place_resting();
    state_->frozen.follow_frame();
    if (world().planet())
        aim_gravity(physics(), state_->ground.frame);
    if (state_->gravity_bent)
        bend_gravity(physics(), state_->ground.frame);
    return {};
}

Result<bool> Adapter::follow(JPH::BodyID focus, float radius) {
    return follow(pose_of(focus).position, radius);
}

Result<bool> Adapter::follow(DVec3 focus, float radius) {
    SCREE_TRY(check_pose({focus}, "the focus"));
    if (const Planet* planet = world().planet()) {
        const auto next = length(focus) > 1 ? state_->frames.next(*planet, frame(), focus) : std::nullopt;
        if (next)
            SCREE_TRY(move_frame(*next));
        return next.has_value();
    }
    const JPH::RVec3 position = to_physics(focus);
    if (position.Length() <= radius)
        return false;
    // A move by whole metres rounds nothing near the focus.
    const auto whole = [](JPH::Real value) { return std::floor(value + JPH::Real{0.5}); };
    const JPH::RVec3 target(whole(position.GetX()), whole(position.GetY()), whole(position.GetZ()));
    SCREE_TRY(move_frame({to_world(target).position, frame().rotation}));
    return true;
}

bool Adapter::frozen(JPH::BodyID body) const {
    return state_->frozen.find(body) != nullptr;
}

Pose Adapter::pose_of(JPH::BodyID body) const {
    if (const FrozenBodies::Record* record = state_->frozen.find(body))
        return record->pose;
    const JPH::BodyInterface& bodies = physics().GetBodyInterface();
    return to_world(bodies.GetPosition(body), bodies.GetRotation(body));
}

Result<> Adapter::place(JPH::BodyID body, const Pose& pose) {
    SCREE_TRY(check_pose(pose, "a body's pose"));
    if (physics().GetBodyLockInterfaceNoLock().TryGetBody(body) == nullptr || body == ground_body() ||
        solid_of(body))
        return fail(ErrorCode::invalid_value,
                    "the body to place must be one of the game's own; for a solid, use World::move_solid");
    state_->frozen.place(body, pose);
    for (WheelRig* rig : state_->rigs)
        if (rig->vehicle().GetVehicleBody()->GetID() == body)
            SCREE_TRY(rig->press_wheels(0)); // It only reads where the wheels are now.
    return {};
}

JPH::BodyID Adapter::ground_body() const {
    return state_->ground.body->GetID();
}

World& Adapter::world() const {
    return *state_->ground.world;
}

JPH::PhysicsSystem& Adapter::physics() const {
    return *state_->physics;
}

} // namespace scree::jolt
