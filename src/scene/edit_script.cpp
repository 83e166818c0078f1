#include "scene/edit_script.h"

#include "core/fail.h"
#include "core/field_checker.h"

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

Result<> move_earth(World& world, const EarthworkDef& work) {
    const auto surface = world.ground().surface_at({work.position.x, 0, work.position.z});
    if (!surface)
        return {};
    return world.apply(Edit{.shape = Sphere{static_cast<float>(work.radius)},
                            .pose = {surface->position},
                            .operation = work.kind == EarthworkKind::dig ? Operation::remove : Operation::add,
                            .material = surface->material});
}

} // namespace

EditScript::EditScript(const SceneDef& scene)
    : shots_(next_last(scene.shots)), earthworks_(next_last(scene.earthworks)) {}

Result<> EditScript::play(World& world, double time, double dt) {
    std::erase_if(recent_, [&](const Shot& shot) { return shot.time < time - remembered_for; });
    // Half a step keeps one from coming a step late for a rounding in the time.
    const auto due = [&](const auto& events) {
        return !events.empty() && events.back().time <= time + dt / 2;
    };
    const auto take = [](auto& events) {
        const auto next = events.back();
        events.pop_back();
        return next;
    };
    while (due(shots_))
        SCREE_TRY(fire(world, take(shots_), time));
    while (due(earthworks_))
        SCREE_TRY(move_earth(world, take(earthworks_)));
    return {};
}

Result<> EditScript::fire(World& world, const ShotDef& shot, double time) {
    const auto target = world.ground().surface_at({shot.position.x, 0, shot.position.z});
    if (!target)
        return {};
    std::optional<RayHit> sooner;
    if (shot.from) {
        const DVec3 way = target->position - *shot.from;
        sooner = world.ground().cast_ray({*shot.from, to_float(way), length(way)});
    }
    return blast(world, sooner ? sooner->surface : *target, shot.radius, time);
}

Result<std::optional<DVec3>> EditScript::shoot(World& world, const Ray& ray, double radius, double time) {
    FieldChecker check;
    check.range("a shot's radius", radius, ShotDef::min_radius, ShotDef::max_radius, "m");
    SCREE_TRY(check.result());
    const auto hit = world.ground().cast_ray(ray);
    if (!hit)
        return std::nullopt;
    SCREE_TRY(blast(world, hit->surface, radius, time));
    return hit->surface.position;
}

Result<> EditScript::blast(World& world, const Surface& at, double radius, double time) {
    SCREE_TRY(world.apply(Crater{.center = at.position,
                                 .radius = static_cast<float>(radius),
                                 .depth = static_cast<float>(crater_depth * radius)}));
    recent_.push_back({time, at.position, radius, at.material});
    return {};
}

} // namespace scree
