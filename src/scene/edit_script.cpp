#include "scene/edit_script.h"

#include "core/fail.h"
#include "core/field_checker.h"
#include "io/descriptions/scene_file.h"
#include "solid/hits.h"

#include <bit>

namespace scree {
namespace {

constexpr float crater_depth = 0.4f;  // Of its radius.
constexpr double remembered_for = 10; // s

template <class Event>
std::vector<Event> next_last(std::vector<Event> events) {
    std::ranges::stable_sort(events, {}, &Event::time);
    std::ranges::reverse(events);
    return events;
}

Result<> move_earth(World& world, const Stage& stage, const EarthworkDef& work) {
    const auto surface = stage.surface_at(work.position);
    if (!surface)
        return {};
    return world.apply(Edit{.shape = Sphere{static_cast<float>(work.radius)},
                            .pose = {surface->position},
                            .operation = work.kind == EarthworkKind::dig ? Operation::remove : Operation::add,
                            .material = surface->material});
}

Weapon shell_of(double radius) {
    return {.pattern = Pattern::shatter, .radius = static_cast<float>(radius), .kick = Blast{}.kick};
}

bool reaches_ground(const Ground& ground, const Hit& hit) {
    const auto below = ground.surface_at(hit.position);
    return below && length(below->position - hit.position) < hit.radius;
}

/// The place picks the shards, so that no two holes look alike.
Hit hit_by(const Weapon& weapon, DVec3 position, Vec3 direction) {
    Hasher place;
    for (const double coordinate : {position.x, position.y, position.z})
        place.add(std::bit_cast<std::uint64_t>(coordinate));
    return {.position = position,
            .direction = direction,
            .pattern = weapon.pattern,
            .energy = weapon.energy,
            .radius = weapon.radius,
            .depth = weapon.depth,
            .max_toughness = weapon.max_toughness,
            .kick = weapon.kick,
            .seed = static_cast<std::uint32_t>(place.value())};
}

} // namespace

std::optional<Struck> first_struck(const World& world, const Ray& ray) {
    const WorldRayHit hit = world.cast_ray(ray);
    return hit ? std::optional(Struck{hit.position, hit.material, hit.solid}) : std::nullopt;
}

EditScript::EditScript(const SceneDef& scene)
    : weapon_(scene.weapon), tunnels_(scene.tunnels), shots_(next_last(scene.shots)),
      hits_(next_last(solids_of(scene).hits)), earthworks_(next_last(scene.earthworks)),
      bites_(next_last(bites_of(tunnels_))) {}

Result<> EditScript::play(World& world, const SceneSolids& solids, double time, double dt) {
    std::erase_if(recent_, [&](const Shot& shot) { return shot.time < time - remembered_for; });
    // Half a step keeps one from coming a step late for a rounding in the time.
    const auto due = [&](const auto& events) {
        return !events.empty() && events.back().time <= time + dt / 2;
    };
    const auto take = [](auto& events) {
        auto next = events.back();
        events.pop_back();
        return next;
    };
    while (due(shots_))
        SCREE_TRY(fire(world, solids.stage(), take(shots_), time));
    while (due(hits_)) {
        const HitDef hit = take(hits_);
        const SceneSolids::Copy* copy = solids.find(hit.solid);
        SCREE_TRY(strike(world, hit, copy ? copy->pose : solids.stage().frame_at(hit.position), time));
    }
    while (due(earthworks_))
        SCREE_TRY(move_earth(world, solids.stage(), take(earthworks_)));
    while (due(bites_)) {
        const TunnelBite bite = take(bites_);
        SCREE_TRY(dig(world, solids.stage(), tunnels_[bite.tunnel], bite));
    }
    return {};
}

void EditScript::cancel() {
    shots_.clear();
    hits_.clear();
    earthworks_.clear();
    bites_.clear();
}

Result<> EditScript::fire(World& world, const Stage& stage, const ShotDef& shot, double time) {
    const auto target = stage.surface_at(shot.position);
    if (!target)
        return {};
    Struck struck{target->position + world.ground().up(target->position) * shot.height, target->material};
    DVec3 way = -world.ground().up(struck.position);
    if (const DVec3 from = shot.from ? stage.to_world(*shot.from).position : struck.position;
        from != struck.position) {
        way = struck.position - from;
        struck = first_struck(world, {from, to_float(way), length(way)}).value_or(struck);
    }
    return blast(world, struck, hit_by(shell_of(shot.radius), struck.position, to_float(way)), time);
}

Result<std::optional<DVec3>> EditScript::shoot(World& world, const Ray& ray, double radius, double time) {
    FieldChecker check;
    check.range("a shot's radius", radius, ShotDef::min_radius, ShotDef::max_radius, "m");
    SCREE_TRY(check.result());
    const std::optional<Struck> struck = first_struck(world, ray);
    if (!struck)
        return std::nullopt;
    SCREE_TRY(blast(world, *struck, hit_by(shell_of(radius), struck->position, ray.direction), time));
    return struck->position;
}

Result<> EditScript::strike(World& world, const HitDef& hit, const Pose& frame, double time) {
    const Weapon weapon = hit.weapon.value_or(weapon_);
    if (!hit.from)
        return queue(world,
                     hit_by(weapon, from_local(frame, hit.position), rotate(frame.rotation, hit.direction)));
    const Vec3 way = to_float(rotate(frame.rotation, normalized(hit.position - *hit.from)));
    SCREE_TRY(fire(world, {from_local(frame, *hit.from), way}, weapon, time));
    return {};
}

Result<std::optional<DVec3>> EditScript::fire(World& world, const Ray& ray, const Weapon& weapon,
                                              double time) {
    FieldChecker check;
    check.set_prefix("weapon.");
    check_weapon(check, weapon);
    SCREE_TRY(check.result());
    const std::optional<Struck> struck = first_struck(world, ray);
    if (!struck)
        return std::nullopt;
    if (weapon.digs) {
        SCREE_TRY(dig(world, struck->position, ray.direction, weapon));
        return struck->position;
    }
    const Hit hit = hit_by(weapon, struck->position, ray.direction);
    Hit burst = sized(hit, world.material(struck->material).toughness);
    const bool explodes = hit.depth == 0 && (hit.pattern == Pattern::ball || hit.pattern == Pattern::shatter);
    if (struck->solid && !(explodes && reaches_ground(world.ground(), burst))) {
        SCREE_TRY(queue(world, hit));
        return struck->position;
    }
    burst.radius =
        static_cast<float>(std::clamp<double>(burst.radius, ShotDef::min_radius, ShotDef::max_radius));
    burst.pattern = explodes ? hit.pattern : Pattern::shatter;
    SCREE_TRY(blast(world, *struck, burst, time));
    return struck->position;
}

Result<> EditScript::queue(World& world, const Hit& hit) {
    return world.apply(hit).map([&] { queued_.push_back(hit); });
}

Result<> EditScript::blast(World& world, const Struck& at, const Hit& hit, double time) {
    const float depth = crater_depth * hit.radius;
    // A world with no solids is spared a hit that could do nothing.
    SCREE_TRY(world.solids().empty() ? world.apply(Crater{at.position, hit.radius, depth})
                                     : world.apply(Blast{.center = at.position,
                                                         .radius = hit.radius,
                                                         .depth = depth,
                                                         .direction = hit.direction,
                                                         .pattern = hit.pattern,
                                                         .max_toughness = hit.max_toughness,
                                                         .kick = hit.kick,
                                                         .seed = hit.seed}));
    if (const auto below = world.ground().surface_at(at.position);
        below && reaches_ground(world.ground(), hit))
        recent_.push_back({time, at.solid ? below->position : at.position, hit.radius, below->material});
    return {};
}

} // namespace scree
