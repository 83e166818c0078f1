#include "scene/scene.h"

#include "core/fail.h"
#include "core/hash.h"
#include "scene/recording/recorder.h"
#include "scene/scene_state.h"

#include <bit>

namespace scree {
namespace {

/// Jolt's vehicles are stable at 30 Hz and up.
constexpr double longest_physics_step = 1.001 / 30;
/// s. Forces are impulses over a step's length, and would overflow in one that is far shorter.
constexpr double shortest_physics_step = 1e-9;

template <class Id>
void keep_each_once(std::vector<Id>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

/// NaN counts as 0, as it does for a vehicle, and could not be stored.
float number(float value) {
    return std::isnan(value) ? 0 : value;
}

} // namespace

Result<Scene> Scene::create(const SceneDef& def, const SceneOptions& options) {
    AssetLog log;
    auto state = std::make_unique<State>(def, options);
    SCREE_TRY(state->make_world());
    SCREE_TRY(state->populate());
    state->assets = log.assets();
    return Scene(std::move(state));
}

Scene::Scene(std::unique_ptr<State> state) : state_(std::move(state)) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene::~Scene() = default;

Scene& Scene::operator=(Scene&& other) noexcept {
    state_ = std::move(other.state_);
    record_cut();
    if (!recorder_)
        recorder_ = std::move(other.recorder_);
    return *this;
}

Result<> Scene::step(double dt) {
    if (std::isnan(dt) || dt < 0 || dt > 1)
        return fail(ErrorCode::invalid_value, "a step must be from 0 to 1 s, not {:g}", dt);
    if (recorder_)
        recorder_->before_step(*this);
    const auto steps =
        dt < shortest_physics_step ? 0 : static_cast<int>(std::ceil(dt / longest_physics_step));
    // Changes made to a paused world still have to reach its renderer.
    Result<> stepped = steps == 0 ? state_->step_world(0) : Result<>{};
    for (int i = 0; i < steps && stepped; ++i)
        stepped = state_->step_physics(dt / steps);
    if (recorder_)
        recorder_->after_step(*this, dt);
    return stepped;
}

void Scene::drive(int vehicle, const DriverInput& input) {
    const DriverInput held{number(input.throttle), number(input.steer), number(input.brake),
                           number(input.handbrake), number(input.blade)};
    state_->vehicles[vehicle].driver.take_over(held);
    state_->vehicles[vehicle].wheel_commands.reset();
    if (vehicle == 0 && def().demo)
        state_->edit_script.cancel();
    record({input::Drive{vehicle, held}});
}

void Scene::command_wheels(int vehicle, std::span<const WheelCommand> wheels) {
    wheels = wheels.first(std::min(wheels.size(), std::size_t{2} * VehicleDef::max_axles));
    std::vector<WheelCommand>& held =
        state_->vehicles[vehicle].wheel_commands.emplace(wheels.begin(), wheels.end());
    for (auto& [speed, torque, steer_angle] : held) {
        speed = speed ? std::optional(number(*speed)) : std::nullopt;
        torque = number(torque);
        steer_angle = number(steer_angle);
    }
    record({input::CommandWheels{vehicle, held}});
}

void Scene::walk(int walker, const WalkerInput& input) {
    const DVec2 velocity = std::isfinite(length(input.velocity)) ? input.velocity : DVec2{};
    state_->walkers[walker].plan.take_over(velocity);
    if (walker == 0 && def().demo)
        state_->edit_script.cancel();
    record({input::Walk{walker, velocity}});
}

Result<std::optional<DVec3>> Scene::shoot(const Ray& ray, double radius) {
    auto hit = state_->edit_script.shoot(*state_->world, ray, radius, state_->time);
    if (hit && *hit)
        record({input::Shoot{ray, radius}});
    return hit;
}

Result<std::optional<DVec3>> Scene::fire(const Ray& ray, const Weapon& weapon) {
    auto hit = state_->edit_script.fire(*state_->world, ray, weapon, state_->time);
    if (hit && *hit)
        record({input::Fire{ray, weapon}});
    return hit;
}

Result<SolidId> Scene::drop_model(const std::filesystem::path& file, const Ray& ray) {
    constexpr double in_the_air = 20; // m along the ray
    const double size = length(ray.direction);
    if (!is_finite(ray.origin) || !std::isfinite(size) || size == 0)
        return fail(ErrorCode::invalid_value, "a ray must be finite, and have a direction");
    const std::optional<Struck> struck = first_struck(world(), ray);
    AssetLog log;
    auto dropped = state_->solids->drop_model(
        file, struck ? struck->position : ray.origin + to_double(ray.direction) * (in_the_air / size),
        struck ? struck->solid : SolidId{});
    if (dropped) {
        update_assets(state_->assets, log.assets());
        record_cut();
    }
    return dropped;
}

Result<std::string> Scene::switch_method(const Ray& ray) {
    const std::optional<Struck> struck = first_struck(world(), ray);
    auto method = state_->solids->switch_method(struck ? struck->solid : SolidId{}, time());
    if (!method) { // It may have got some way.
        record_cut();
    } else if (!method->empty()) {
        SCREE_TRY(state_->step_world(0)); // No snapshot could bring back the colliders that it had.
        record({input::SwitchMethod{ray}});
    }
    return method;
}

Result<> Scene::replace_vehicle(int vehicle, const VehicleDef& def) {
    DrivenVehicle& v = state_->vehicles[vehicle];
    auto replacement = jolt::Vehicle::create(*state_->adapter, def, v.state.pose, Physics::moving_layer);
    SCREE_TRY(replacement);
    replacement->match_motion(v.vehicle);
    v.vehicle = std::move(*replacement);
    v.vehicle.read_state(v.state);
    state_->def.vehicles[vehicle].def = def;
    record_cut(); // It may name a model's file, which only a save can vouch for.
    return {};
}

void Scene::recover_vehicle(int vehicle) {
    state_->recover(vehicle);
    record({input::Recover{vehicle}});
}

Result<> Scene::set_soil(int index, const Soil& soil) {
    return world().set_soil(index, soil).map([&] { record({input::SetSoil{index, soil}}); });
}

void Scene::reset_ground() {
    world().reset();
    std::ignore = state_->step_world(0); // As above. With nothing queued, it cannot fail.
    record({input::ResetGround{}});
}

const SceneDef& Scene::def() const {
    return state_->def;
}

const HeightMap& Scene::map() const {
    return state_->map;
}

const Image& Scene::overlay() const {
    return state_->overlay;
}

const Image* Scene::image(std::string_view texture) const {
    return state_->solids->materials().image(texture);
}

std::vector<std::string> Scene::take_warnings() {
    return state_->solids->take_warnings();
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

WalkerState Scene::walker(int index) const {
    const jolt::Walker& walker = state_->walkers[index].walker;
    return {walker.pose(), walker.velocity()};
}

std::span<const Figure> Scene::figures() const {
    return state_->figures;
}

std::span<const Shot> Scene::recent_shots() const {
    return state_->edit_script.recent_shots();
}

std::span<const TimedImpact> Scene::recent_impacts() const {
    return state_->impacts.events();
}

std::span<const TimedCrumb> Scene::recent_crumbs() const {
    return state_->crumbs.events();
}

SolidId Scene::solid(std::string_view name) const {
    const SceneSolids::Copy* copy = state_->solids->find(name);
    return copy ? copy->id : SolidId{};
}

Pose Scene::prop_pose(int index) const {
    return state_->adapter->pose_of(state_->loose_bodies[index].body);
}

SceneChanges Scene::take_changes() {
    SceneChanges changes = std::exchange(state_->changes, {});
    keep_each_once(changes.tiles);
    keep_each_once(changes.caves);
    keep_each_once(changes.solids);
    const auto key = [](const PatchTile& tile) { return std::pair(tile.patch, tile.tile); };
    std::ranges::sort(changes.patch_tiles, {}, key);
    changes.patch_tiles.erase(std::ranges::unique(changes.patch_tiles, {}, key).begin(),
                              changes.patch_tiles.end());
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

int Scene::edits() const {
    return static_cast<int>(state_->edits);
}

int Scene::bodies_lost() const {
    const auto lost = [](const auto& body) { return body.watch.lost(); };
    return static_cast<int>(std::ranges::count_if(state_->vehicles, lost) +
                            std::ranges::count_if(state_->walkers, lost) +
                            std::ranges::count_if(state_->loose_bodies, lost) + state_->pieces.lost());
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
    for (std::size_t i = 0; i < state_->def.props.size(); ++i)
        add(prop_pose(static_cast<int>(i)));
    for (const Figure& figure : state_->figures)
        for (const Limb& limb : figure)
            add(limb.pose);
    for (const SolidId id : world().solids())
        if (const SolidState& solid = *world().solid(id); solid.loose)
            add(solid.pose);
    return hasher.value();
}

} // namespace scree
