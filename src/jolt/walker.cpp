#include "jolt/walker.h"

#include "core/fail.h"
#include "core/trig.h"
#include "ground/outer_surface.h"
#include "jolt/anatomy.h"
#include "jolt/frame.h"

#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {
namespace {

constexpr float step_height = 0.35f, body_height = 1.77f, body_radius = 0.25f; // m
constexpr DVec3 to_middle{0, (step_height + body_height) / 2, 0};
constexpr double acceleration = 6; // m/s². Times the mass, it is how hard the walker can push.
constexpr double turn_rate = 8;    // rad/s
constexpr double steepest = 1;     // Rise over run.

/// A left sole from its middle, round from the heel by way of the big toe. +X is its outer side.
constexpr std::array<DVec2, 11> sole_outline{{{0, -0.14},
                                              {-0.026, -0.128},
                                              {-0.036, -0.1},
                                              {-0.058, 0.06},
                                              {-0.056, 0.115},
                                              {-0.034, 0.142},
                                              {0, 0.132},
                                              {0.036, 0.095},
                                              {0.056, 0.035},
                                              {0.04, -0.1},
                                              {0.028, -0.128}}};

/// The sole, and the same outline again above it.
constexpr auto foot_hull(int side) {
    std::array<Vec3, 2 * sole_outline.size()> points{};
    for (std::size_t i = 0; i < points.size(); ++i) {
        const DVec2 point = sole_outline[i / 2];
        points[i] = to_float({point.x * leftward(side), i % 2 == 0 ? 0 : 0.12, point.z});
    }
    return points;
}
constexpr std::array foot_hulls{foot_hull(0), foot_hull(1)};

class OtherBodies final : public JPH::BodyFilter {
public:
    OtherBodies(JPH::BodyID self, JPH::BodyID ground) : self_(self), ground_(ground) {}
    bool ShouldCollide(const JPH::BodyID& id) const override { return id != self_ && id != ground_; }

private:
    JPH::BodyID self_, ground_;
};

DVec2 no_longer_than(DVec2 vector, double limit) {
    const double size = length(vector);
    return size > limit ? vector * (limit / size) : vector;
}

} // namespace

Result<Walker> Walker::create(Adapter& adapter, World& world, const Def& def) {
    const auto surface =
        world.ground().surface_at(from_local(def.plane, DVec3{def.position.x, 0, def.position.z}));
    if (!surface || !(def.mass > 0))
        return fail(ErrorCode::invalid_value, "a walker must be on the map, and have a mass");
    const Pose middle{surface->position + rotate(def.plane.rotation, to_middle), def.plane.rotation};
    JPH::BodyCreationSettings settings(
        new JPH::CapsuleShape((body_height - step_height) / 2 - body_radius, body_radius),
        adapter.to_physics(middle.position), adapter.to_physics(middle.rotation), JPH::EMotionType::Dynamic,
        def.layer);
    settings.mAllowedDOFs =
        JPH::EAllowedDOFs::TranslationX | JPH::EAllowedDOFs::TranslationY | JPH::EAllowedDOFs::TranslationZ;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = def.mass;
    settings.mFriction = 0;
    settings.mLinearDamping = 0;
    settings.mAllowSleeping = false;
    const JPH::BodyID body =
        adapter.physics().GetBodyInterface().CreateAndAddBody(settings, JPH::EActivation::Activate);
    if (body.IsInvalid())
        return fail(ErrorCode::over_limit, "the physics system has no room for another body");
    SCREE_TRY(adapter.place(body, middle));
    return Walker(adapter, world, def, body, to_local(def.plane, surface->position).y);
}

Walker::Walker(Adapter& adapter, World& world, const Def& def, JPH::BodyID body, double height)
    : adapter_(&adapter), world_(&world), body_(body), layer_(def.layer), mass_(def.mass), plane_(def.plane),
      carriage_{{def.position.x, height, def.position.z}, def.forward}, gait_(standing_gait()) {}

Gait Walker::standing_gait() const {
    return Gait(carriage_, [&](DVec2 point) { return footing(point).value_or(carriage_.position.y); });
}

std::optional<double> Walker::ground_height(DVec2 point) const {
    const Ground& ground = world_->ground();
    const DVec3 feet = carriage_.position;
    const auto surface = ground.surface_at(from_local(plane_, DVec3{point.x, feet.y, point.z}));
    if (!surface)
        return std::nullopt;
    const double height = to_local(plane_, surface->position).y;
    // The side of a cave is a wall to keep off, and not a way up to the top of the hill.
    if (height > feet.y + body_height && length(point - horizontal(feet)) < body_height &&
        over_cave_floor(ground, from_local(plane_, feet + to_middle)))
        return feet.y + 2 * step_height;
    return height;
}

/// One that is low enough to step on.
std::optional<Walker::Foothold> Walker::body_under(DVec2 point) const {
    constexpr float depth = 4 * step_height;
    const double top = carriage_.position.y + step_height;
    const JPH::RRayCast ray(
        adapter_->to_physics(from_local(plane_, DVec3{point.x, top, point.z})),
        Frame{adapter_->frame()}.vector_to_physics(rotate(plane_.rotation, Vec3{0, -depth, 0})));
    const JPH::PhysicsSystem& physics = adapter_->physics();
    JPH::RayCastResult hit;
    const bool found = physics.GetNarrowPhaseQuery().CastRay(
        ray, hit, physics.GetDefaultBroadPhaseLayerFilter(layer_), physics.GetDefaultLayerFilter(layer_),
        OtherBodies(body_, adapter_->ground_body()));
    if (!found || hit.mFraction <= 0)
        return std::nullopt;
    return Foothold{top - hit.mFraction * depth, hit.mBodyID};
}

std::optional<double> Walker::footing(DVec2 point) const {
    const auto on_body = body_under(point);
    return std::max(ground_height(point), on_body ? std::optional(on_body->height) : std::nullopt);
}

void Walker::press_solid(float weight) {
    const DVec3 feet = carriage_.position;
    const auto under = carriage_.airborne ? std::nullopt : body_under(horizontal(feet));
    if (under && under->height >= ground_height(horizontal(feet)))
        load_ = load_.followed({adapter_->solid_of(under->body),
                                from_local(plane_, DVec3{feet.x, under->height, feet.z}),
                                rotate(plane_.rotation, Vec3{0, -weight, 0})});
    else
        load_ = {};
    load_.apply(*world_);
}

/// What is left of a velocity once it slides along edges and cliffs.
DVec2 Walker::passable(DVec2 velocity) const {
    const DVec2 here = horizontal(carriage_.position);
    const auto stopping = [](double speed, double way) {
        return std::copysign(0.5 + speed * speed / acceleration, way);
    };
    if (!ground_height(here + DVec2{stopping(carriage_.velocity.x, velocity.x), 0}))
        velocity.x = 0;
    if (!ground_height(here + DVec2{0, stopping(carriage_.velocity.z, velocity.z)}))
        velocity.z = 0;

    const auto rise = [&](DVec2 way) {
        constexpr double span = 0.4; // m
        const auto ahead = ground_height(here + way * span);
        const auto behind = ground_height(here - way * span);
        return ahead && behind ? (*ahead - *behind) / (2 * span) : 0;
    };
    const DVec2 slope{rise({1, 0}), rise({0, 1})};
    if (length(slope) > steepest && dot(velocity, slope) > 0)
        velocity = velocity - slope * (dot(velocity, slope) / dot(slope, slope));
    return velocity;
}

void Walker::turn_to(DVec2 direction, double dt) {
    DVec2& forward = carriage_.forward;
    const SinCos turn = sin_cos(std::copysign(turn_rate * dt, cross(forward, direction)));
    if (dot(forward, direction) < turn.cos)
        direction = forward * turn.cos + DVec2{-forward.z, forward.x} * turn.sin;
    forward = direction * (1 / length(direction));
}

/// Once a planet has curved away from the plane, it takes a new one where it stands.
void Walker::keep_upright() {
    constexpr double most_tilt = 0.02; // rad
    const DVec3 feet = pose().position;
    const DVec3 own_up = rotate(plane_.rotation, DVec3{0, 1, 0});
    const DVec3 up = world_->ground().up(feet);
    if (length(up - own_up) < most_tilt)
        return;
    const JPH::Quat tilt = JPH::Quat::sFromTo(to_jolt(to_float(own_up)), to_jolt(to_float(up)));
    plane_ = {feet, from_jolt((tilt * to_jolt(plane_.rotation)).Normalized())};
    carriage_.position = {};
    gait_ = standing_gait();
    adapter_->physics().GetBodyInterface().SetPositionAndRotation(
        body_, adapter_->to_physics(from_local(plane_, to_middle)), adapter_->to_physics(plane_.rotation),
        JPH::EActivation::Activate);
}

Figure Walker::figure() const {
    Figure figure = gait_.figure();
    for (Limb& limb : figure)
        limb.pose = from_local(plane_, limb.pose);
    return figure;
}

Vec3 Walker::velocity() const {
    return Frame{adapter_->frame()}.vector_to_world(
        adapter_->physics().GetBodyInterface().GetLinearVelocity(body_));
}

void Walker::walk(DVec2 velocity, float dt) {
    if (adapter_->frozen(body_))
        return;
    keep_upright();
    velocity = std::isfinite(length(velocity)) ? no_longer_than(velocity, top_speed) : DVec2{};
    if (const double speed = length(velocity); speed > 0.01)
        turn_to(velocity * (1 / speed), dt);

    DVec3 motion = to_double(rotate(inverse(plane_.rotation), this->velocity()));
    const auto floor = footing(horizontal(carriage_.position + motion * dt));
    // On its feet it keeps to ground that falls away by up to a step.
    const double margin = carriage_.airborne ? std::max(-motion.y * dt, 0.0) : step_height;
    carriage_.airborne = !floor || carriage_.position.y - *floor > margin;
    if (!carriage_.airborne) {
        const DVec2 push = no_longer_than(passable(velocity) - horizontal(motion), acceleration * dt);
        const double climb = (*floor - carriage_.position.y) * std::min(20.0f, 1 / dt);
        motion = {motion.x + push.x, std::min(climb, top_speed), motion.z + push.z};
    }
    JPH::BodyInterface& bodies = adapter_->physics().GetBodyInterface();
    bodies.SetGravityFactor(body_, carriage_.airborne ? 1 : 0);
    bodies.SetLinearVelocity(
        body_, Frame{adapter_->frame()}.vector_to_physics(rotate(plane_.rotation, to_float(motion))));
}

Result<> Walker::tread(float dt) {
    if (adapter_->frozen(body_))
        return {};
    const JPH::PhysicsSystem& physics = adapter_->physics();
    carriage_.position = to_local(plane_, adapter_->pose_of(body_).position) - to_middle;
    carriage_.velocity = horizontal(to_double(rotate(inverse(plane_.rotation), velocity())));
    gait_.advance(carriage_, [&](DVec2 point) { return footing(point).value_or(carriage_.position.y); }, dt);

    const float weight = mass_ * physics.GetGravity().Length();
    press_solid(weight);
    if (load_.solid)
        return {};
    const auto load = static_cast<float>(weight * gait_.share_of_weight());
    for (const int side : {0, 1}) {
        const Pose sole = from_local(plane_, gait_.foot(side).sole);
        if (gait_.foot(side).planted)
            SCREE_TRY(world_->press(BodyImprint{ConvexHull{foot_hulls[side]}, sole, sole, load}));
    }
    return {};
}

void Walker::place(DVec2 position) {
    carriage_ = {{position.x, ground_height(position).value_or(0), position.z}, carriage_.forward};
    JPH::BodyInterface& bodies = adapter_->physics().GetBodyInterface();
    bodies.SetPosition(body_, adapter_->to_physics(from_local(plane_, carriage_.position + to_middle)),
                       JPH::EActivation::Activate);
    bodies.SetLinearVelocity(body_, JPH::Vec3::sZero());
    gait_ = standing_gait();
}

} // namespace scree::jolt
