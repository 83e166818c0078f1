// Making a scene's world, and putting everything on it.
#include "scene/scene_state.h"

#include "core/fail.h"
#include "core/hash.h"
#include "jolt/anatomy.h"
#include "jolt/frame.h"
#include "scene/overlay.h"
#include "scene/placement.h"
#include "scene/props.h"
#include "scene/scene_planet.h"
#include "scene/terrain.h"

namespace scree {
namespace {

/// m. In space, this is where the ground is put out of the way.
constexpr double far_below = -50'000;

std::size_t bodies_in(const SceneDef& def) {
    // The physics has room of its own for the usual budget of pieces.
    const SolidsDef& solids = solids_of(def);
    std::size_t count = std::max(solids.budget.max_pieces - SolidBudget{}.max_pieces, 0);
    for (const SceneSolid& solid : solids.solids)
        count += 1 + solid.copies.size();
    // One more for the ground, and one for a vehicle while it is being replaced.
    return count + def.vehicles.size() + def.walkers.size() + limb_count * def.ragdolls.size() +
           def.props.size() + 2;
}

DVec2 start_direction(std::optional<double> heading, DVec2 start, std::span<const DVec2> route) {
    if (!heading)
        for (const DVec2 point : route)
            if (const double distance = length(point - start); distance > 1e-6)
                return (point - start) * (1 / distance);
    return heading_vector(heading.value_or(0));
}

template <class Entry>
Result<> check_all_on_map(const Stage& stage, const std::vector<Entry>& entries, std::string_view list) {
    for (std::size_t i = 0; i < entries.size(); ++i)
        SCREE_TRY(check_on_map(stage, entries[i].position, fmt::format("{}[{}]", list, i)));
    return {};
}

/// Where the physics has its origin at first.
DVec2 focus_of(const SceneDef& def, DVec2 level) {
    if (player_of(def) == Player::vehicle)
        return def.vehicles[0].position.value_or(level);
    if (!def.walkers.empty())
        return def.walkers[0].position;
    if (!def.ragdolls.empty())
        return def.ragdolls[0].position;
    if (!def.props.empty())
        return def.props[0].position;
    const std::vector<SceneSolid>& solids = solids_of(def).solids;
    return solids.empty() ? level : solids[0].placement.place.position;
}

} // namespace

Scene::State::State(SceneDef scene, const SceneOptions& options)
    : def(std::move(scene)), keep_changes(options.keep_changes), scalar(options.scalar),
      physics(options.threads, bodies_in(def), def.gravity),
      executor(options.executor ? options.executor : physics.executor()), edit_script(def) {}

Result<> Scene::State::make_world() {
    auto terrain = is_planet(def.terrain) ? Terrain{} : make_terrain(def, executor);
    SCREE_TRY(terrain);
    map = std::move(terrain->map);
    WorldDef world_def{.ground = map.ground_def(),
                       .soils = def.soils,
                       .executor = executor,
                       .memory_cap = def.memory_cap,
                       .scalar = scalar,
                       .gravity = {0, static_cast<float>(-def.gravity), 0},
                       .budget = solids_of(def).budget,
                       .max_patches = 16}; // The player's, its 12 neighbours, and a few that it has left.
    world_def.ground.origin = {terrain->origin.x, def.sky.space ? far_below : 0, terrain->origin.z};
    world_def.ground.soil_map = terrain->soils;
    world_def.ground.soil_cell = def.soil_cell;
    world_def.ground.cave_cell = def.cave_cell;
    if (is_planet(def.terrain)) {
        const auto planet = make_planet(def.terrain, map.warnings);
        SCREE_TRY(planet);
        world_def.planet = *planet;
    }
    auto made = World::create(world_def);
    SCREE_TRY(made);
    solids.emplace(def, world.emplace(std::move(*made)), executor);
    if (world->planet()) {
        preparer.emplace(*world);
        return {};
    }

    auto picture = make_overlay(def.coloring, terrain->origin,
                                {map.cell_x * (map.columns - 1), map.cell_z * (map.rows - 1)});
    SCREE_TRY(picture);
    overlay = std::move(*picture);
    return {};
}

Result<> Scene::State::attach_physics(DVec2 level) {
    const DVec2 focus = nearest_on_map(stage(), focus_of(def, level));
    Pose frame{{std::floor(focus.x), std::floor(height_near(stage(), focus)), std::floor(focus.z)}};
    if (const Planet* planet = world->planet()) {
        const DVec3 point = planet->ground_at(stage().to_world(DVec3{focus.x, 0, focus.z}).position);
        frame = planet->frame_of(patch_at(point, planet->physics_level()));
        preparer->look_ahead(point, {});
    }
    auto attached = jolt::Adapter::create(physics.system(), *world,
                                          {.ground_layer = Physics::static_layer,
                                           .frame = def.sky.space ? Pose{} : frame,
                                           .piece_layer = Physics::moving_layer,
                                           .executor = executor});
    SCREE_TRY(attached);
    physics.forward_contacts(adapter.emplace(std::move(*attached)));
    return {};
}

Result<> Scene::State::populate() {
    SCREE_TRY(check_all_on_map(stage(), def.props, "props"));
    SCREE_TRY(check_all_on_map(stage(), def.walkers, "walkers"));
    SCREE_TRY(check_all_on_map(stage(), def.ragdolls, "ragdolls"));
    SCREE_TRY(check_all_on_map(stage(), def.shots, "shots"));
    SCREE_TRY(check_all_on_map(stage(), def.earthworks, "earthworks"));
    for (std::size_t i = 0; i < def.tunnels.size(); ++i)
        SCREE_TRY(check_all_on_map(stage(), def.tunnels[i].points, fmt::format("tunnels[{}].points", i)));
    const DVec2 level = level_ground(stage());
    SCREE_TRY(attach_physics(level));
    SCREE_TRY(add_solids());

    for (const SceneVehicle& vehicle : def.vehicles) {
        // Those with no place of their own line up side by side.
        const DVec2 spare =
            nearest_on_map(stage(), level + DVec2{4.0 * static_cast<double>(vehicles.size()), 0});
        SCREE_TRY(add_vehicle(vehicle, vehicle.position.value_or(spare)));
    }
    for (const PropDef& prop : def.props) {
        const auto body = add_prop(prop, stage(), *adapter);
        SCREE_TRY(body);
        loose_bodies.push_back({*body});
    }
    for (const RagdollDef& ragdoll : def.ragdolls)
        SCREE_TRY(add_ragdoll(ragdoll));
    for (const WalkerDef& walker : def.walkers)
        SCREE_TRY(add_walker(walker));
    physics.system().OptimizeBroadPhase();
    pose_figures();
    return {};
}

Result<> Scene::State::add_solids() {
    SCREE_TRY(solids->populate());
    if (solids->copies().empty())
        return {};
    SCREE_TRY(step_world(0)); // Finds what is loose, and gives each solid its body.
    const jolt::Frame frame{adapter->frame()};
    for (const SceneSolids::Copy& copy : solids->copies()) {
        const SceneSolid& solid = solids->def_of(copy);
        const SolidState* state = world->solid(copy.id);
        const Quat axes = stage().to_world(stage().from_world(copy.pose.position)).rotation;
        if (const JPH::BodyID body = adapter->body_of(copy.id);
            state != nullptr && state->loose && !body.IsInvalid())
            physics.system().GetBodyInterface().SetLinearAndAngularVelocity(
                body, frame.vector_to_physics(rotate(axes, solid.velocity)),
                frame.vector_to_physics(rotate(axes, solid.spin * radians(1.0f))));
    }
    return {};
}

Result<> Scene::State::add_vehicle(const SceneVehicle& entry, DVec2 start) {
    SCREE_TRY(validate(entry.def));
    SCREE_TRY(check_on_map(stage(), start, fmt::format("the start of \"{}\"", entry.def.name)));
    for (const DVec2 point : entry.driver.route)
        SCREE_TRY(check_on_map(stage(), point, fmt::format("the destination of \"{}\"", entry.def.name)));
    const DriverDef& driver = entry.driver;
    const bool usual_heading = world->planet() != nullptr && !entry.heading && driver.route.empty();
    const DVec2 way =
        start_direction(usual_heading ? def.terrain.planet.heading : entry.heading, start, driver.route);
    auto vehicle = jolt::Vehicle::create(*adapter, entry.def, standing_pose(stage(), entry.def, start, way),
                                         Physics::moving_layer);
    SCREE_TRY(vehicle);
    vehicles.push_back({std::move(*vehicle), Driver(entry, start, def.gravity, scramble(vehicles.size()))});
    vehicles.back().vehicle.read_state(vehicles.back().state);
    if (world->planet() != nullptr && (driver.straight || driver.tour || !driver.route.empty())) {
        const auto at = [&](DVec2 point) { return stage().to_world(DVec3{point.x, 0, point.z}).position; };
        const Berth berth{at(start), at(start + way) - at(start)};
        vehicles.back().driver.hand_course_to(
            {entry, stage(), berth, def.gravity, scramble(vehicles.size())});
    }
    return {};
}

Result<> Scene::State::add_walker(const WalkerDef& entry) {
    for (std::size_t i = 0; i < entry.route.size(); ++i)
        SCREE_TRY(
            check_on_map(stage(), entry.route[i], fmt::format("walkers[{}].route[{}]", walkers.size(), i)));
    const DVec2 forward = start_direction(entry.heading, entry.position, entry.route);
    auto walker = jolt::Walker::create(*adapter, *world,
                                       {entry.position, forward, entry.mass, Physics::moving_layer,
                                        stage().frame_at({entry.position.x, 0, entry.position.z})});
    SCREE_TRY(walker);
    walkers.push_back({*walker, WalkPlan(entry)});
    return {};
}

Result<> Scene::State::add_ragdoll(const RagdollDef& entry) {
    Pose pelvis{{entry.position.x, 0, entry.position.z},
                facing(heading_vector(entry.heading)) * axis_angle({1, 0, 0}, -entry.lean)};
    double lift = -std::numeric_limits<double>::max();
    for (const Limb& limb : jolt::spread_figure(pelvis)) {
        const Vec3 up = rotate(inverse(limb.pose.rotation), Vec3{0, 1, 0});
        const float below = dot(Vec3{std::abs(up.x), std::abs(up.y), std::abs(up.z)}, limb.size) / 2;
        lift = std::max(lift,
                        height_near(stage(), horizontal(limb.pose.position)) + below - limb.pose.position.y);
    }
    pelvis.position.y = lift + entry.height;
    const Vec3 velocity = rotate(stage().to_world(pelvis.position).rotation, entry.velocity);
    auto ragdoll = jolt::Ragdoll::create(*adapter, {jolt::spread_figure(stage().to_world(pelvis)), velocity,
                                                    entry.mass, Physics::moving_layer});
    SCREE_TRY(ragdoll);
    for (const JPH::BodyID body : ragdolls.emplace_back(*ragdoll).bodies())
        loose_bodies.push_back({body});
    return {};
}

} // namespace scree
