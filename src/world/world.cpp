#include <scree/world.h>

#include "core/fail.h"
#include "core/field_checker.h"
#include "ground/region_edits.h"
#include "ground/wheel_reach.h"
#include "soil/wheel_contact.h"
#include "world/world_state.h"

#include <cstdlib>

namespace scree {
namespace {

constexpr std::size_t min_memory_cap = 1 << 20;

bool scalar_requested() {
    const char* choice = std::getenv("SCREE_SIMD");
    return choice != nullptr && std::string_view(choice) == "scalar";
}

Result<> check_settings(const WorldDef& def) {
    FieldChecker check;
    check.count("soils", def.soils.size(), 1, Ground::max_soils);
    check.range("ground.cave_cell", def.ground.cave_cell, 0.05, 4, "m");
    check.range("teleport_speed", def.teleport_speed, 0, 1000, "m/s");
    check.require(def.memory_cap == 0 || def.memory_cap >= min_memory_cap, "memory_cap",
                  "must be at least 1048576 bytes, or 0 for no cap");
    check.require(is_finite(def.gravity), "gravity", "must be finite");
    check.range("budget.hits_per_step", def.budget.hits_per_step, 1, 1e9);
    check.range("budget.stress_per_step", def.budget.stress_per_step, 1, 2e9);
    check.range("budget.max_pieces", def.budget.max_pieces, 0, 1e6);
    check.range("budget.critical_mass", def.budget.critical_mass, 0, 1e12, "kg");
    SCREE_TRY(check.result());
    for (std::size_t i = 0; i < def.soils.size(); ++i)
        if (const Result<> valid = validate(def.soils[i]); !valid)
            return fail(valid.error().code, "soils[{}].{}", i, valid.error().message);
    return {};
}

Result<> check_planet(const WorldDef& def) {
    FieldChecker check;
    check.require(def.memory_cap == 0, "memory_cap", "must be 0 on a planet");
    check.range("max_patches", def.max_patches, 1, 100'000);
    const auto last_soil = static_cast<double>(def.soils.size() - 1);
    for (const SoilZone& zone : def.planet->def().zones)
        check.range("the soil of a planet's zone", zone.soil, 0, last_soil);
    for (const Road& road : def.planet->def().roads)
        check.range("the soil of a planet's road", road.soil, 0, last_soil);
    return check.result();
}

/// A planet's world has a map of one hole, which gives `Ground` its materials and nothing to find.
GroundDef no_ground(double soil_cell) {
    static constexpr std::array<std::uint8_t, 4> holes{1, 1, 1, 1};
    return {.columns = 2, .rows = 2, .holes = holes, .soil_cell = soil_cell};
}

Result<> check_patch(const Planet* planet, PatchId patch) {
    if (!planet)
        return fail(ErrorCode::not_found, "a flat world has no patches");
    if (patch.level != planet->physics_level() || patch.index >= patch_count(patch.level))
        return fail(ErrorCode::not_found, "patch {} of level {} is not one of those on the physics level, {}",
                    patch.index, patch.level, planet->physics_level());
    return {};
}

} // namespace

Result<World> World::create(const WorldDef& def) {
    SCREE_TRY(check_settings(def));
    if (def.planet)
        SCREE_TRY(check_planet(def));
    auto field = HeightField::create(def.planet ? no_ground(def.ground.soil_cell) : def.ground,
                                     strata_of(def.soils), def.scalar || scalar_requested());
    SCREE_TRY(field);
    (*field)->levels[0].clock = def.memory_cap == 0 ? 0 : 1;
    return World(std::make_unique<State>(def, TractSettings(def), std::move(*field)));
}

World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

std::optional<BladeContact> World::contact(const BladeImprint& sweep, float gravity) const {
    if (!state_->globe)
        return blade_contact(state_->flat.field(), soils(), sweep, gravity);
    const std::optional<Chart> chart = ground().chart_at(sweep.to.position);
    if (!chart)
        return std::nullopt;
    const Pose& frame = chart->frame;
    std::optional<BladeContact> contact =
        blade_contact(field_of(chart->ground), soils(),
                      {sweep.blade, to_local(frame, sweep.from), to_local(frame, sweep.to)}, gravity);
    if (contact) {
        contact->force = rotate(frame.rotation, contact->force);
        contact->position = from_local(frame, contact->position);
    }
    return contact;
}

std::optional<WheelContact> World::contact(const WheelContactQuery& query) const {
    if (!state_->globe)
        return wheel_contact(state_->flat.field(), soils(), query);
    const std::optional<Chart> chart = ground().chart_at(query.pose.position);
    if (!chart)
        return std::nullopt;
    const Quat rotation = chart->frame.rotation;
    WheelContactQuery local = query;
    local.pose = to_local(chart->frame, query.pose);
    local.direction = rotate(inverse(rotation), query.direction);
    local.velocity = rotate(inverse(rotation), query.velocity);
    std::optional<WheelContact> contact = wheel_contact(field_of(chart->ground), soils(), local);
    if (contact) {
        contact->normal = rotate(rotation, contact->normal);
        contact->rest_normal = rotate(rotation, contact->rest_normal);
    }
    return contact;
}

Result<Events> World::step(double dt) {
    if (!(dt >= 0 && dt <= 1))
        return fail(ErrorCode::invalid_value, "a step must be from 0 to 1 s, not {:g}", dt);
    const Input input = Quantizer::pack_step(dt);
    dt = Quantizer::step(input);
    state_->note([&] { return input; });
    Events events = state_->globe ? state_->globe->step(dt) : state_->flat.step(state_->settings, dt);
    state_->caves.step(events);
    state_->solids.step(events);
    state_->history.add_news(state_->solids.table(), events);
    return events;
}

Result<> World::replace_heights(const Region& region, std::span<const float> heights,
                                const ReplaceOptions& options) {
    SCREE_TRY(state_->check_flat());
    SCREE_TRY(scree::replace_heights(state_->flat.field(), region, heights, options.shrink_bounds));
    state_->note([&] {
        return call::ReplaceHeights{region, {heights.begin(), heights.end()}, options.shrink_bounds};
    });
    return {};
}

Result<> World::replace_holes(const Region& region, std::span<const std::uint8_t> holes) {
    SCREE_TRY(state_->check_flat());
    SCREE_TRY(scree::replace_holes(state_->flat.field(), region, holes));
    state_->note([&] { return call::ReplaceHoles{region, {holes.begin(), holes.end()}}; });
    return {};
}

Result<> World::reset_ground(const Box& box) {
    SCREE_TRY(state_->globe ? state_->globe->reset(box) : reset_area(state_->flat.field(), box));
    state_->caves.reset(box);
    state_->note([&] { return call::ResetBox{box}; });
    return {};
}

void World::reset() {
    if (state_->globe)
        (*state_->globe).reset();
    else
        state_->flat.reset();
    state_->caves.reset();
    state_->solids.reset();
    state_->note([] { return call::Reset{}; });
}

Result<> World::set_soil(int index, const Soil& soil) {
    TractSettings& settings = state_->settings;
    if (index < 0 || std::cmp_greater_equal(index, settings.soils.size()))
        return fail(ErrorCode::not_found, "there is no soil {}: the world has {}", index,
                    settings.soils.size());
    SCREE_TRY(validate(soil));
    HeightField& field = state_->flat.field();
    if (soil.layers != settings.soils[index].layers) {
        replace_strata(field, index, Strata(soil.layers));
        if (state_->globe)
            state_->globe->set_soil(index, soil);
    }
    settings.tables[index] = SoilTable(soil, field.grid.soil_cell());
    settings.soils[index] = soil;
    state_->solids.set_soil(index, soil);
    state_->note([&] { return call::SetSoil{index, soil}; });
    return {};
}

std::span<const Soil> World::soils() const {
    return state_->settings.soils;
}

const Planet* World::planet() const {
    return state_->globe ? &state_->globe->planet() : nullptr;
}

Result<> World::prepare(PatchId patch) const {
    return check_patch(planet(), patch).map([&] { state_->globe->prepare(patch); });
}

Result<Chart> World::chart_of(PatchId patch) const {
    return check_patch(planet(), patch).map([&] { return state_->globe->chart_of(patch); });
}

PatchCache World::patch_cache() const {
    return state_->globe ? state_->globe->cache() : PatchCache{};
}

Result<MaterialId> World::add_material(const Material& material) {
    const Result<MaterialId> id = state_->solids.add_material(material);
    SCREE_TRY(id);
    state_->note([&] { return call::AddMaterial{state_->solids.materials()[*id]}; });
    return *id;
}

const Material& World::material(MaterialId id) const {
    return materials()[id];
}

Materials World::materials() const {
    return state_->solids.materials();
}

Result<SolidId> World::add_solid(const SolidDef& def) {
    const Result<SolidId> id = state_->solids.add(def);
    SCREE_TRY(id);
    state_->note([&] {
        const Supports& supports = state_->solids.table().find(*id)->supports;
        return call::AddSolid{def.solid,       def.pose,   def.on_ground, supports.boxes,
                              supports.solids, def.stress, def.breakup,   def.user_data};
    });
    return *id;
}

Result<> World::remove_solid(SolidId id) {
    SCREE_TRY(state_->solids.remove(id));
    state_->note([&] { return call::RemoveSolid{id}; });
    return {};
}

Result<> World::replace_solid(SolidId id, const Solid& solid) {
    SCREE_TRY(state_->solids.replace(id, solid));
    state_->note([&] { return call::ReplaceSolid{id, solid}; });
    return {};
}

const SolidState* World::solid(SolidId id) const {
    const PlacedSolid* placed = state_->solids.table().find(id);
    return placed ? &placed->state : nullptr;
}

std::span<const SolidId> World::solids() const {
    return state_->solids.table().ids();
}

std::optional<SolidRayHit> World::cast_ray_at_solids(const Ray& ray) const {
    return state_->solids.cast_ray(ray);
}

SolidTotals World::solid_totals() const {
    return state_->solids.totals();
}

bool World::slumping() const {
    return state_->globe ? state_->globe->slumping() : state_->flat.slumping();
}

const Ground& World::ground() const {
    return state_->ground;
}

std::uint64_t World::hash() const {
    return state_->solids.hash(
        state_->caves.hash(state_->globe ? state_->globe->hash() : state_->flat.field().hash()));
}

std::string_view World::simd() const {
    return simd_target(state_->flat.field().scalar);
}

} // namespace scree
