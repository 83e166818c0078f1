#include "jolt/collision_damage.h"

#include "core/hash.h"
#include "core/trig.h"

#include <Jolt/Physics/Collision/ContactListener.h>
#include <Jolt/Physics/PhysicsSystem.h>

#include <tuple>

namespace scree::jolt {
namespace {

constexpr double pi = std::numbers::pi;

/// Of the collisions in one step, only the hardest do damage: so many with the game's bodies, and so many
/// without. A collapse then costs a bounded amount in each step.
constexpr int most_by_game = 8, most_by_debris = 2;
constexpr double widest_hole = 2.5, widest_crush = 0.8; // m, as radii
/// m from its middle to a corner. A smaller piece stays whole.
constexpr float least_breakable = 0.5f;
/// s. A new piece is spared, as it is still in the collision that made it.
constexpr float grace_time = 0.1f;
/// A piece splits when it takes this share of the energy that would grind all of it up.
constexpr double splitting_share = 0.015;

/// How hard it is to change the velocity of a body's point along a direction, in 1/kg.
float give(const JPH::Body& body, JPH::RVec3Arg point, JPH::Vec3Arg direction) {
    if (!body.IsDynamic())
        return 0;
    const JPH::Vec3 lever = JPH::Vec3(point - body.GetCenterOfMassPosition()).Cross(direction);
    return body.GetMotionProperties()->GetInverseMass() +
           lever.Dot(body.GetInverseInertia().Multiply3x3(lever));
}

struct Matter {
    float toughness;
    double thickness; ///< m
};

/// What lies behind a point of a solid's surface, looking no further than `limit` metres.
Matter sound(const SolidState& state, Materials materials, DVec3 point, Vec3 direction, double limit) {
    constexpr double run_up = 0.3; // m
    constexpr double aside = 0.05; // m
    const DVec3 way = rotate(inverse(state.pose.rotation), to_double(direction));
    const DVec3 start = to_local(state.pose, point) - way * run_up;
    // The point may be on an edge, which a ray can miss.
    for (const DVec3 offset : {DVec3{}, {1, 1, 1}, {1, -1, -1}, {-1, 1, -1}, {-1, -1, 1}}) {
        const auto entry = state.solid.cast_ray({start + offset * aside, to_float(way), 3 * run_up});
        if (!entry)
            continue;
        double thickness = 0.04;
        while (thickness < limit && state.solid.contains(entry->position + way * thickness))
            thickness *= 1.3;
        return {materials[entry->facet.material].toughness, thickness / 1.15};
    }
    for (const Part& part : state.solid.parts())
        if (part.mesh)
            return {materials[part.mesh->facets[0].material].toughness, limit};
    return {irresistible, limit};
}

/// A body's own box, as seen along a direction.
struct Outline {
    DVec3 center;
    double radius = 0;
    Vec3 longest{}; ///< From the centre to the middle of the side that looks furthest from it.
};

Outline outline_of(const JPH::Body& body, const Frame& frame, Vec3 direction) {
    const JPH::AABox box = body.GetShape()->GetLocalBounds();
    const JPH::RMat44 placed = body.GetCenterOfMassTransform();
    Outline outline{frame.to_world(placed * box.GetCenter())};
    float most = 0;
    for (JPH::uint axis = 0; axis < 3; ++axis) {
        const Vec3 half = frame.vector_to_world(placed.GetColumn3(axis) * box.GetExtent()[axis]);
        const Vec3 across = cross(half, direction);
        outline.radius += dot(across, across);
        if (dot(across, across) > most) {
            most = dot(across, across);
            outline.longest = half;
        }
    }
    outline.radius = std::sqrt(outline.radius);
    return outline;
}

double half_ball_radius(double volume) {
    return power(volume * 1.5 / pi, 1.0 / 3);
}

/// Of what a hole of this radius takes out of a slab.
double hole_volume(double radius, double thickness) {
    return pi * radius * radius * std::min(thickness, radius * 2 / 3);
}

} // namespace

CollisionDamage::CollisionDamage(JPH::PhysicsSystem& physics, World& world, const Frame& frame,
                                 const SolidBodies& solids, const AdapterDef& def)
    : physics_(&physics), world_(&world), frame_(&frame), solids_(&solids), least_speed_(def.damage_speed),
      least_energy_(def.damage_energy) {}

void CollisionDamage::note(const JPH::Body& first, const JPH::Body& second,
                           const JPH::ContactManifold& manifold) {
    JPH::Vec3 sum = JPH::Vec3::sZero();
    for (const JPH::Vec3 point : manifold.mRelativeContactPointsOn1)
        sum += point;
    note(first, second,
         manifold.mBaseOffset + sum / static_cast<float>(manifold.mRelativeContactPointsOn1.size()),
         manifold.mWorldSpaceNormal);
}

void CollisionDamage::note_wheel(const JPH::Body& chassis, const JPH::Body& other, JPH::RVec3Arg point,
                                 JPH::Vec3Arg normal) {
    if (solids_->find(other.GetID()))
        note(other, chassis, point, normal);
}

void CollisionDamage::note(const JPH::Body& first, const JPH::Body& second, JPH::RVec3Arg point,
                           JPH::Vec3Arg normal) {
    const float speed = (first.GetPointVelocity(point) - second.GetPointVelocity(point)).Dot(normal);
    if (!(speed > least_speed_))
        return;
    const float reduced_mass = 1 / (give(first, point, normal) + give(second, point, normal));
    const float energy = reduced_mass * (speed * speed - least_speed_ * least_speed_) / 2;
    if (!(energy >= least_energy_) || !std::isfinite(energy))
        return;

    const JPH::Body& mover = first.IsStatic() ? second : first;
    const Collision collision{first.GetID(),
                              second.GetID(),
                              frame_->to_world(point),
                              frame_->vector_to_world(normal),
                              reduced_mass * speed * speed / 2,
                              energy,
                              speed,
                              first.IsStatic() || second.IsStatic() ? mover.GetID() : JPH::BodyID(),
                              frame_->vector_to_world(mover.GetLinearVelocity()),
                              frame_->vector_to_world(mover.GetAngularVelocity())};
    const std::scoped_lock lock(mutex_);
    collisions_.push_back(collision);
}

void CollisionDamage::queue_hits() {
    crashes_.clear();
    if (collisions_.empty())
        return;
    std::ranges::sort(collisions_, {}, [](const Collision& c) {
        return std::tuple(-c.energy, c.first, c.second, c.point.x, c.point.y, c.point.z, c.normal.x,
                          c.normal.y, c.normal.z);
    });
    int by_game = most_by_game;
    int by_debris = world_->solid_totals().hits_waiting > 0 ? 0 : most_by_debris;
    const JPH::BodyLockInterface& locks = physics_->GetBodyLockInterfaceNoLock();
    for (const Collision& collision : collisions_) {
        const std::array bodies{locks.TryGetBody(collision.first), locks.TryGetBody(collision.second)};
        const std::array solids{solids_->find(collision.first), solids_->find(collision.second)};
        const auto repeats = [&](const Crash& crash) {
            return std::minmax(crash.collision.first, crash.collision.second) ==
                   std::minmax(collision.first, collision.second);
        };
        if (bodies[0] == nullptr || bodies[1] == nullptr || std::ranges::any_of(crashes_, repeats))
            continue;
        const auto of_game = [&](int side) { return solids[side] == nullptr && !bodies[side]->IsStatic(); };
        int& allowed = of_game(0) || of_game(1) ? by_game : by_debris;
        if (allowed == 0)
            continue;

        Crash crash{collision, {}, of_game(0) || of_game(1) ? 1 : 0.5f};
        for (const int side : {0, 1}) {
            if (solids[side] == nullptr || world_->solid(solids[side]->id) == nullptr)
                continue;
            const Blow blow{solids[side],
                            bodies[1 - side],
                            collision.point,
                            side == 1 ? collision.normal : -collision.normal,
                            collision.energy * crash.kept,
                            collision.speed};
            crash.breaches[side] = blow.target->loose ? break_up(blow) : break_through(blow);
        }
        if (crash.breaches[0].solid || crash.breaches[1].solid) {
            crashes_.push_back(crash);
            --allowed;
        }
    }
    collisions_.clear();
}

Hit CollisionDamage::hit_for(const Blow& blow) {
    // Shards that are thrown slower than what does damage cannot keep a cascade going.
    return {.position = blow.point,
            .direction = blow.direction,
            .pattern = Pattern::shatter,
            .energy = blow.energy,
            .kick = std::min(blow.speed / 2, least_speed_),
            .seed = ++seed_,
            .source = std::uint64_t{1} << 63 | blow.striker->GetID().GetIndexAndSequenceNumber(),
            .target = blow.target->id};
}

/// Makes a hole that the striker can pass through, or as much of one as its energy pays for.
CollisionDamage::Breach CollisionDamage::break_through(const Blow& blow) {
    const SolidState& state = *world_->solid(blow.target->id);
    const Outline outline = outline_of(*blow.striker, *frame_, blow.direction);
    const double wanted = std::min(1.25 * outline.radius, widest_hole);
    const auto [toughness, thickness] = sound(state, world_->materials(), blow.point, blow.direction, wanted);
    const double paid = blow.energy / toughness;
    const double radius =
        std::min(wanted, std::max(half_ball_radius(paid), std::sqrt(paid / (pi * thickness))));

    // The hole lies in the striker's path, as far as it can and still take in the point of contact.
    const DVec3 way = to_double(blow.direction);
    const DVec3 aside = outline.center - blow.point - way * dot(outline.center - blow.point, way);
    Hit hit = hit_for(blow);
    hit.position = blow.point + aside * std::min(1.0, 0.6 * radius / std::max(length(aside), 1e-9));
    hit.radius = static_cast<float>(radius);
    if (!(radius > 0.02) || !world_->apply(hit))
        return {};
    return {blow.target->id, state.solid.volume(), hole_volume(radius, thickness), toughness};
}

/// Crushes a piece where it was struck, and if the blow is hard for its size, splits it across its length.
CollisionDamage::Breach CollisionDamage::break_up(const Blow& blow) {
    const SolidBody& piece = *blow.target;
    const float size = piece.hulls->GetLocalBounds().GetExtent().Length();
    if (size < least_breakable || piece.age < grace_time)
        return {};
    const auto [toughness, thickness] =
        sound(*world_->solid(piece.id), world_->materials(), blow.point, blow.direction, size);
    const double paid = blow.energy / toughness;
    const double radius = std::min({half_ball_radius(paid), 0.4 * size, std::max(widest_crush, 0.15 * size)});
    Hit hit = hit_for(blow);
    hit.radius = static_cast<float>(radius);
    if (!(radius > 0.02) || !world_->apply(hit))
        return {};

    if (paid > splitting_share * piece.mass.volume) {
        const Outline outline = outline_of(*piece.body, *frame_, blow.direction);
        Hasher random;
        random.add(hit.seed);
        const auto any = [&] { return static_cast<float>(random.add(1).value() >> 40) * 0x1p-23f - 1; };
        const Vec3 shift = outline.longest * (0.3f * any());
        const Vec3 skew{any(), any(), any()};
        std::ignore = world_->apply(Hit{.position = outline.center + to_double(shift),
                                        .direction = normalized(outline.longest) + skew * 0.3f,
                                        .pattern = Pattern::slice,
                                        .radius = 2 * size,
                                        .kick = 0,
                                        .target = piece.id});
    }
    return {piece.id, piece.mass.volume, hole_volume(radius, thickness), toughness};
}

void CollisionDamage::give_back_motion() {
    JPH::BodyInterface& bodies = physics_->GetBodyInterfaceNoLock();
    for (auto crash = crashes_.begin(); crash != crashes_.end(); ++crash) {
        const Collision& collision = crash->collision;
        const auto same_mover = [&](const Crash& other) { return other.collision.mover == collision.mover; };
        if (collision.mover.IsInvalid() || std::any_of(crashes_.begin(), crash, same_mover))
            continue;
        // A solid also loses what falls for want of support, which costs the mover nothing.
        double spent = 0;
        for (const Crash& other : std::span(crash, crashes_.end())) {
            for (const Breach& breach : other.breaches) {
                const SolidState* state = world_->solid(breach.solid);
                if (breach.solid && same_mover(other))
                    spent += breach.toughness *
                             std::clamp(breach.volume_before - (state ? state->solid.volume() : 0), 0.0,
                                        breach.volume);
            }
        }
        const double left = crash->kept - spent / collision.kinetic;
        if (spent < 1e-4 * least_energy_ || left <= 0) // Nothing gave way, or it took all.
            continue;
        const auto share = static_cast<float>(std::sqrt(left));
        const auto restored = [&](JPH::Vec3Arg now, Vec3 before) {
            return now + (frame_->vector_to_physics(before) - now) * share;
        };
        bodies.SetLinearAndAngularVelocity(
            collision.mover, restored(bodies.GetLinearVelocity(collision.mover), collision.linear),
            restored(bodies.GetAngularVelocity(collision.mover), collision.angular));
    }
}

} // namespace scree::jolt
