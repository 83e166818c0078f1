#include <scree/jolt.h>

#include "core/fail.h"
#include "core/field_checker.h"
#include "jolt/adapter_state.h"
#include "jolt/snapshot/recorder.h"
#include "soil/imprint.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

namespace scree::jolt {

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
        JPH::Body& chassis = *rig->vehicle().GetVehicleBody();
        const JPH::RVec3 center = chassis.GetCenterOfMassPosition();
        if (const Result<> pressed = rig->press_wheels(dt); !pressed)
            return fail_in(fmt::format("the vehicle with body {}", chassis.GetID().GetIndex()),
                           pressed.error());
        if (chassis.GetCenterOfMassPosition() != center)
            refresh_bounds(physics(), chassis, state_->scratch);
        rig->press_solids(state_->solids);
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
