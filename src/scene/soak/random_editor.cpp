#include "scene/soak/random_editor.h"

#include "core/fail.h"
#include "io/solids_def.h"
#include "scene/stage.h"

namespace scree {
namespace {

constexpr double reach = 35;     // m from the player, along each axis.
constexpr double clearance = 45; // m from the player to a new building.

Stage round_the_player(const Scene& scene) {
    return {scene.world(), lat_lon_of(scene.vehicle(0).pose.position)};
}

} // namespace

RandomEditor::RandomEditor(const Scene& scene, std::uint64_t seed) : random_(seed) {
    for (const SceneSolid& described : solids_of(scene.def()).solids) {
        const SolidId id = scene.solid(described.name);
        if (const SolidState* state = scene.world().solid(id))
            buildings_.push_back({state->solid, described.stress, id});
    }
}

Result<> RandomEditor::edit(Scene& scene) {
    const SolidId id = random_.whole(0, 2) == 0 ? any_solid(scene.world()) : SolidId{};
    return id ? edit_solid(scene.world(), id) : edit_ground(scene);
}

Result<double> RandomEditor::rebuild(Scene& scene) {
    if (buildings_.empty())
        return 0;
    World& world = scene.world();
    Building& building = buildings_[rebuilt_++ % buildings_.size()];
    double gained = building.solid.volume();
    if (const SolidState* ruin = world.solid(building.standing)) {
        gained -= ruin->solid.volume();
        SCREE_TRY(world.remove_solid(building.standing));
    }
    const Stage stage = round_the_player(scene);
    const DVec2 facing = horizontal(rotate(stage.from_world(scene.vehicle(0).pose).rotation, DVec3{0, 0, 1}));
    const DVec2 place = length(facing) > 0.1 ? facing * (clearance / length(facing)) : DVec2{clearance, 0};
    Pose pose = stage.to_world(Pose{{place.x, 0, place.z}, axis_angle({0, 1, 0}, random_.real(0, 7))});
    pose.position = stage.surface_at(place).value_or(Surface{pose.position}).position;
    const auto id = world.add_solid({.solid = building.solid, .pose = pose, .stress = building.stress});
    SCREE_TRY(id);
    building.standing = *id;
    return gained;
}

Result<> RandomEditor::edit_ground(Scene& scene) {
    World& world = scene.world();
    const auto surface =
        round_the_player(scene).surface_at({random_.real(-reach, reach), random_.real(-reach, reach)});
    if (!surface)
        return fail(ErrorCode::not_found, "there is no ground near the player");
    const DVec3 point = surface->position;
    const DVec3 up = world.ground().up(point);
    const Quat turn = axis_angle(to_float(any_direction()), 1);
    const float size = random_.single(0.3, 2);
    switch (random_.whole(0, 5)) {
    case 0: return world.apply(Crater{point, size, size * random_.single(0.1, 0.6), random_.single(0, 1)});
    case 1: return world.apply(Edit{any_shape(size), {point, turn}});
    case 2: return world.apply(Edit{any_shape(size), {point - up * random_.real(1, 4), turn}}); // A cave.
    case 3: return world.apply(Edit{any_shape(size / 2), {point, turn}, Operation::add, surface->material});
    default:
        return world.apply(Blast{.center = point,
                                 .radius = size,
                                 .depth = 0.4f * size,
                                 .direction = to_float(any_direction()),
                                 .kick = random_.single(0, 20),
                                 .seed = static_cast<std::uint32_t>(random_.whole(0, 1 << 30))});
    }
}

Result<> RandomEditor::edit_solid(World& world, SolidId id) {
    const SolidState& state = *world.solid(id);
    const auto [min, max] = state.solid.bounds();
    const DVec3 inside{random_.real(min.x, max.x), random_.real(min.y, max.y), random_.real(min.z, max.z)};
    const DVec3 way = any_direction();
    const auto struck = state.solid.cast_ray({inside - way * length(max - min), to_float(way)});
    const DVec3 point = from_local(state.pose, struck ? struck->position : inside);
    const float size = random_.single(0.15, 1.2);

    constexpr std::array patterns{Pattern::ball, Pattern::punch, Pattern::shatter, Pattern::slice,
                                  Pattern::crack};
    constexpr std::array operations{Operation::remove, Operation::add, Operation::paint};
    if (random_.whole(0, 3) > 0)
        return world.apply(Hit{.position = point,
                               .direction = rotate(state.pose.rotation, to_float(way)),
                               .pattern = patterns[random_.whole(0, patterns.size() - 1)],
                               .radius = size,
                               .seed = static_cast<std::uint32_t>(random_.whole(0, 1 << 30))});
    return world.apply(Edit{.shape = any_shape(size / 2),
                            .pose = {point, axis_angle(to_float(way), 1)},
                            .operation = operations[random_.whole(0, operations.size() - 1)],
                            .material = struck ? struck->facet.material : MaterialId{0},
                            .target = id});
}

/// Mostly a building, and otherwise any piece. Unset if the one that it picks is gone.
SolidId RandomEditor::any_solid(const World& world) {
    const auto pick = [&](const auto& all) {
        return all[random_.whole(0, static_cast<int>(all.size()) - 1)];
    };
    if (buildings_.empty() || world.solids().empty())
        return {};
    const SolidId id = random_.whole(0, 3) > 0 ? pick(buildings_).standing : pick(world.solids());
    return world.solid(id) != nullptr ? id : SolidId{};
}

DVec3 RandomEditor::any_direction() {
    return direction_of({random_.real(-1.5, 1.5), random_.real(0, 7)});
}

Shape RandomEditor::any_shape(double size) {
    const auto side = [&] { return random_.single(size / 2, size); };
    switch (random_.whole(0, 3)) {
    case 0: return Sphere{side()};
    case 1: return Capsule{side(), side()};
    case 2: return Cylinder{side(), side()};
    default: return Cuboid{{side(), side(), side()}};
    }
}

} // namespace scree
