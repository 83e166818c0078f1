#include "scene/scene.h"

#include "core/fail.h"
#include "core/hash.h"
#include "scene/driver.h"
#include "scene/fall_watch.h"
#include "scene/physics.h"
#include "scene/placement.h"
#include "scene/props.h"
#include "scene/terrain.h"

#include <scree/jolt_vehicle.h>

#include <bit>

namespace scree {
namespace {

/// Jolt's vehicles are stable at 30 Hz and up.
constexpr double longest_physics_step = 1.001 / 30;

struct DrivenVehicle {
    jolt::Vehicle vehicle;
    Driver driver;
    VehicleState state{};
    FallWatch watch{};
    double distance = 0;
};

struct Prop {
    JPH::BodyID body;
    FallWatch watch{};
};

DVec2 start_direction(const SceneVehicle& vehicle, DVec2 start) {
    if (!vehicle.heading)
        for (const DVec2 point : vehicle.driver.route)
            if (const double distance = length(point - start); distance > 1e-6)
                return (point - start) * (1 / distance);
    return heading_vector(vehicle.heading.value_or(0));
}

} // namespace

struct Scene::State {
    State(SceneDef scene, const SceneOptions& options)
        : def(std::move(scene)), keep_changes(options.keep_changes),
          // One body for the ground, and one for a vehicle while it is being replaced.
          physics(options.threads, def.vehicles.size() + def.props.size() + 2, def.gravity) {}

    const Ground& ground() const { return world->ground(); }

    Result<> make_world() {
        auto terrain = make_terrain(def.terrain, def.patches);
        SCREE_TRY(terrain);
        map = std::move(terrain->map);
        WorldDef world_def{.ground = map.ground_def(),
                           .soils = def.soils,
                           .executor = physics.executor(),
                           .memory_cap = def.memory_cap};
        world_def.ground.origin = {terrain->origin.x, 0, terrain->origin.z};
        world_def.ground.soils = terrain->soils;
        world_def.ground.soil_cell = def.soil_cell;
        auto made = World::create(world_def);
        SCREE_TRY(made);
        world.emplace(std::move(*made));
        return {};
    }

    Result<> populate() {
        const DVec2 level = level_ground(ground());
        const DVec2 focus =
            def.vehicles.empty() ? level : nearest_on_map(ground(), def.vehicles[0].position.value_or(level));
        const Pose frame{
            {std::floor(focus.x), std::floor(height_near(ground(), focus)), std::floor(focus.z)}};
        auto attached = jolt::Adapter::create(physics.system(), *world,
                                              {.ground_layer = Physics::static_layer, .frame = frame});
        SCREE_TRY(attached);
        adapter.emplace(std::move(*attached));

        for (const SceneVehicle& vehicle : def.vehicles) {
            // Those with no place of their own line up side by side.
            const DVec2 spare =
                nearest_on_map(ground(), level + DVec2{4.0 * static_cast<double>(vehicles.size()), 0});
            SCREE_TRY(add_vehicle(vehicle, vehicle.position.value_or(spare)));
        }
        for (const PropDef& prop : def.props) {
            SCREE_TRY(check_on_map(ground(), prop.position, fmt::format("props[{}]", props.size())));
            const auto body = add_prop(prop, ground(), *adapter);
            SCREE_TRY(body);
            props.push_back({*body});
        }
        physics.system().OptimizeBroadPhase();
        return {};
    }

    Result<> add_vehicle(const SceneVehicle& entry, DVec2 start) {
        SCREE_TRY(validate(entry.def));
        SCREE_TRY(check_on_map(ground(), start, fmt::format("the start of \"{}\"", entry.def.name)));
        for (const DVec2 point : entry.driver.route)
            SCREE_TRY(
                check_on_map(ground(), point, fmt::format("the destination of \"{}\"", entry.def.name)));
        auto vehicle = jolt::Vehicle::create(
            *adapter, entry.def, standing_pose(ground(), entry.def, start, start_direction(entry, start)),
            Physics::moving_layer);
        SCREE_TRY(vehicle);
        vehicles.push_back(
            {std::move(*vehicle), Driver(entry, start, def.gravity, scramble(vehicles.size()))});
        vehicles.back().vehicle.read_state(vehicles.back().state);
        return {};
    }

    Result<> step_physics(double dt) {
        for (DrivenVehicle& v : vehicles)
            v.vehicle.drive(v.driver.input(ground(), v.state, time, dt), static_cast<float>(dt));
        SCREE_TRY(physics.update(static_cast<float>(dt)));
        const auto events = adapter->step(static_cast<float>(dt));
        SCREE_TRY(events);
        keep(*events);
        if (!vehicles.empty())
            SCREE_TRY(adapter->follow(vehicles[0].vehicle.body()));
        watch_bodies();
        time += dt;
        return {};
    }

    void keep(const Events& events) {
        if (!keep_changes)
            return;
        changes.ground.insert(changes.ground.end(), events.ground_changes.begin(),
                              events.ground_changes.end());
        changes.tiles.insert(changes.tiles.end(), events.tiles.begin(), events.tiles.end());
    }

    /// Nothing falls for ever: a vehicle comes back to the map, and a prop is stopped.
    void watch_bodies() {
        for (std::size_t i = 0; i < vehicles.size(); ++i) {
            DrivenVehicle& v = vehicles[i];
            const DVec3 before = v.state.pose.position;
            v.vehicle.read_state(v.state);
            v.distance += length(horizontal(v.state.pose.position - before));
            if (v.watch.update(ground(), v.state.pose.position) || v.driver.needs_recovery())
                recover(i);
        }
        JPH::BodyInterface& bodies = physics.system().GetBodyInterfaceNoLock();
        for (Prop& prop : props)
            if (bodies.IsActive(prop.body) &&
                prop.watch.update(ground(), adapter->to_world(bodies.GetPosition(prop.body)).position))
                bodies.DeactivateBody(prop.body);
    }

    void recover(std::size_t index) {
        DrivenVehicle& v = vehicles[index];
        const VehicleDef& vehicle = def.vehicles[index].def;
        const DVec2 here = horizontal(v.state.pose.position);
        const DVec2 place = nearest_on_map(ground(), here, 1.5 * vehicle.chassis.size.z);
        // From the edge it faces inward, so that it does not drive straight off again.
        DVec2 way = place != here ? place - here : horizontal(rotate(v.state.pose.rotation, DVec3{0, 0, 1}));
        way = length(way) > 1e-6 ? way * (1 / length(way)) : heading_vector(0);
        if (v.vehicle.place(standing_pose(ground(), vehicle, place, way)))
            v.vehicle.read_state(v.state);
    }

    SceneDef def;
    bool keep_changes;
    HeightMap map;
    // Each depends on those before it, and so is destroyed first.
    Physics physics;
    std::optional<World> world;
    std::optional<jolt::Adapter> adapter;
    std::vector<DrivenVehicle> vehicles;

    std::vector<Prop> props;
    SceneChanges changes;
    double time = 0;
};

Result<Scene> Scene::create(const SceneDef& def, const SceneOptions& options) {
    auto state = std::make_unique<State>(def, options);
    SCREE_TRY(state->make_world());
    SCREE_TRY(state->populate());
    return Scene(std::move(state));
}

Scene::Scene(std::unique_ptr<State> state) : state_(std::move(state)) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Result<> Scene::step(double dt) {
    if (!(dt >= 0 && dt <= 1))
        return fail(ErrorCode::invalid_value, "a step must be from 0 to 1 s, not {:g}", dt);
    const auto steps = static_cast<int>(std::ceil(dt / longest_physics_step));
    for (int i = 0; i < steps; ++i)
        SCREE_TRY(state_->step_physics(dt / steps));
    if (steps == 0) { // Changes made to a paused world still have to reach its renderer.
        const auto events = state_->adapter->step(0);
        SCREE_TRY(events);
        state_->keep(*events);
    }
    return {};
}

void Scene::drive(int vehicle, const DriverInput& input) {
    state_->vehicles[vehicle].driver.take_over(input);
}

Result<> Scene::replace_vehicle(int vehicle, const VehicleDef& def) {
    DrivenVehicle& v = state_->vehicles[vehicle];
    auto replacement = jolt::Vehicle::create(*state_->adapter, def, v.state.pose, Physics::moving_layer);
    SCREE_TRY(replacement);
    replacement->match_motion(v.vehicle);
    v.vehicle = std::move(*replacement);
    v.vehicle.read_state(v.state);
    state_->def.vehicles[vehicle].def = def;
    return {};
}

void Scene::recover_vehicle(int vehicle) {
    state_->recover(vehicle);
}

const SceneDef& Scene::def() const {
    return state_->def;
}

const HeightMap& Scene::map() const {
    return state_->map;
}

World& Scene::world() {
    return *state_->world;
}

const World& Scene::world() const {
    return *state_->world;
}

const VehicleState& Scene::vehicle(int index) const {
    return state_->vehicles[index].state;
}

Pose Scene::prop_pose(int index) const {
    const JPH::BodyInterface& bodies = state_->physics.system().GetBodyInterface();
    const JPH::BodyID body = state_->props[index].body;
    return state_->adapter->to_world(bodies.GetPosition(body), bodies.GetRotation(body));
}

SceneChanges Scene::take_changes() {
    SceneChanges changes = std::exchange(state_->changes, {});
    std::ranges::sort(changes.tiles);
    changes.tiles.erase(std::unique(changes.tiles.begin(), changes.tiles.end()), changes.tiles.end());
    return changes;
}

double Scene::time() const {
    return state_->time;
}

double Scene::distance(int vehicle) const {
    return state_->vehicles[vehicle].distance;
}

bool Scene::arrived(int vehicle) const {
    return state_->vehicles[vehicle].driver.arrived();
}

bool Scene::stuck(int vehicle) const {
    return state_->vehicles[vehicle].driver.stuck();
}

int Scene::bodies_lost() const {
    const auto lost = [](const auto& body) { return body.watch.lost(); };
    return static_cast<int>(std::ranges::count_if(state_->vehicles, lost) +
                            std::ranges::count_if(state_->props, lost));
}

std::uint64_t Scene::physics_hash() const {
    Hasher hasher;
    const auto add = [&](const Pose& pose) {
        const auto [position, q] = pose;
        for (const double value :
             {position.x, position.y, position.z, double{q.x}, double{q.y}, double{q.z}, double{q.w}})
            hasher.add(std::bit_cast<std::uint64_t>(value));
    };
    for (const DrivenVehicle& v : state_->vehicles)
        add({v.state.pose.position + to_double(v.state.velocity), v.state.pose.rotation});
    for (std::size_t i = 0; i < state_->props.size(); ++i)
        add(prop_pose(static_cast<int>(i)));
    return hasher.value();
}

} // namespace scree
