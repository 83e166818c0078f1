#include "scene/edit_script.h"

#include "core/fail.h"
#include "core/field_checker.h"
#include "io/descriptions/scene_file.h"
#include "solid/hits.h"

#include <bit>

namespace scree {
namespace {

constexpr double crater_depth = 0.4;  // Of its radius.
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

Struck ground_at(const Surface& surface) {
    return {surface.position, surface.material};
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
            .strength = weapon.strength,
            .kick = weapon.kick,
            .seed = static_cast<std::uint32_t>(place.value())};
}

} // namespace

std::optional<Struck> first_struck(const World& world, const Ray& ray) {
    const auto solid = world.cast_ray_at_solids(ray);
    const auto ground = world.ground().cast_ray(
        {ray.origin, ray.direction, solid ? solid->surface.distance : ray.max_distance});
    if (ground)
        return ground_at(ground->surface);
    if (solid)
        return Struck{solid->surface.position, solid->surface.facet.material, solid->solid};
    return std::nullopt;
}

EditScript::EditScript(const SceneDef& scene)
    : weapon_(scene.weapon), shots_(next_last(scene.shots)), hits_(next_last(solids_of(scene).hits)),
      earthworks_(next_last(scene.earthworks)) {}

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
    return {};
}

Result<> EditScript::fire(World& world, const Stage& stage, const ShotDef& shot, double time) {
    const auto target = stage.surface_at(shot.position);
    if (!target)
        return {};
    std::optional<RayHit> sooner;
    if (shot.from) {
        const DVec3 from = stage.to_world(*shot.from).position;
        const DVec3 way = target->position - from;
        sooner = world.ground().cast_ray({from, to_float(way), length(way)});
    }
    return blast(world, ground_at(sooner ? sooner->surface : *target), shot.radius, time);
}

Result<std::optional<DVec3>> EditScript::shoot(World& world, const Ray& ray, double radius, double time) {
    FieldChecker check;
    check.range("a shot's radius", radius, ShotDef::min_radius, ShotDef::max_radius, "m");
    SCREE_TRY(check.result());
    const auto hit = world.ground().cast_ray(ray);
    if (!hit)
        return std::nullopt;
    SCREE_TRY(blast(world, ground_at(hit->surface), radius, time));
    return hit->surface.position;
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
    const Hit hit = hit_by(weapon, struck->position, ray.direction);
    if (struck->solid) {
        SCREE_TRY(queue(world, hit));
    } else {
        const double radius = sized(hit, world.material(struck->material).toughness).radius;
        SCREE_TRY(blast(world, *struck, std::clamp(radius, ShotDef::min_radius, ShotDef::max_radius), time));
    }
    return struck->position;
}

Result<> EditScript::queue(World& world, const Hit& hit) {
    return world.apply(hit).map([&] { queued_.push_back(hit); });
}

Result<> EditScript::blast(World& world, const Struck& at, double radius, double time) {
    SCREE_TRY(world.apply(Crater{.center = at.position,
                                 .radius = static_cast<float>(radius),
                                 .depth = static_cast<float>(crater_depth * radius)}));
    recent_.push_back({time, at.position, radius, at.material});
    return {};
}

} // namespace scree
