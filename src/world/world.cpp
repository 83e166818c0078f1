#include <scree/world.h>

#include "core/fail.h"
#include "core/field_checker.h"
#include "ground/memory_cap.h"
#include "ground/region_edits.h"
#include "ground/wheel_reach.h"
#include "soil/wheel_contact.h"
#include "world/earthworks.h"
#include "world/solid_world.h"
#include "world/stroke_runner.h"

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
    check.range("teleport_speed", def.teleport_speed, 0, 1000, "m/s");
    check.require(def.memory_cap == 0 || def.memory_cap >= min_memory_cap, "memory_cap",
                  "must be at least 1048576 bytes, or 0 for no cap");
    check.require(is_finite(def.gravity), "gravity", "must be finite");
    check.range("budget.hits_per_step", def.budget.hits_per_step, 1, 1e9);
    check.range("budget.stress_per_step", def.budget.stress_per_step, 1, 2e9);
    check.range("budget.pieces", def.budget.pieces, 0, 1e6);
    check.range("budget.critical_mass", def.budget.critical_mass, 0, 1e12, "kg");
    SCREE_TRY(check.result());
    for (std::size_t i = 0; i < def.soils.size(); ++i)
        if (const Result<> valid = validate(def.soils[i]); !valid)
            return fail(valid.error().code, "soils[{}].{}", i, valid.error().message);
    return {};
}

} // namespace

struct World::State {
    State(const WorldDef& def, std::unique_ptr<HeightField> height_field)
        : field(std::move(height_field)), ground(*field), soils(def.soils), executor(def.executor),
          memory_cap(def.memory_cap), teleport_speed(def.teleport_speed), earthworks(*field),
          solids(def, ground, field->scalar) {
        for (const Soil& soil : soils)
            tables.emplace_back(soil, def.ground.soil_cell);
    }

    void apply_imprints(double dt) {
        strokes.clear();
        for (const QuantizedImprint& imprint : queue)
            plan_strokes(imprint, *field, {soils, tables, dt, teleport_speed, imprints_applied++}, strokes);
        runner.run(strokes, tables, *field, executor);
    }

    std::unique_ptr<HeightField> field;
    Ground ground;
    std::vector<Soil> soils;
    std::vector<SoilTable> tables;
    Executor* executor;
    std::size_t memory_cap;
    float teleport_speed;

    std::vector<QuantizedImprint> queue;
    std::uint64_t imprints_applied = 0;
    std::vector<Stroke> strokes;
    StrokeRunner runner;
    Earthworks earthworks;
    SolidWorld solids;
};

Result<World> World::create(const WorldDef& def) {
    SCREE_TRY(check_settings(def));
    std::vector<Strata> strata;
    strata.reserve(def.soils.size());
    for (const Soil& soil : def.soils)
        strata.emplace_back(soil.layers);
    auto field = HeightField::create(def.ground, std::move(strata), def.scalar || scalar_requested());
    SCREE_TRY(field);
    return World(std::make_unique<State>(def, std::move(*field)));
}

World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

Result<> World::press(const WheelImprint& imprint) {
    const auto quantized = QuantizedImprint::create(imprint, state_->field->grid);
    SCREE_TRY(quantized);
    state_->queue.push_back(*quantized);
    return {};
}

Result<> World::press(const BodyImprint& imprint) {
    return state_->earthworks.add(imprint);
}

Result<> World::press(const BladeImprint& imprint) {
    return state_->earthworks.add(imprint);
}

Result<> World::apply(const Edit& edit) {
    const bool on_ground = !edit.target && edit.operation != Operation::paint;
    const bool on_solids = edit.target || edit.operation != Operation::add;
    if (on_solids)
        SCREE_TRY(state_->solids.check(edit));
    if (on_ground)
        SCREE_TRY(state_->earthworks.add(edit));
    else
        state_->earthworks.skip_edit();
    if (on_solids)
        state_->solids.push(edit);
    return {};
}

Result<> World::apply(const Hit& hit) {
    return state_->solids.push(hit);
}

Result<> World::apply(const Crater& crater) {
    return state_->earthworks.add(crater);
}

std::optional<BladeContact> World::contact(const BladeImprint& sweep, float gravity) const {
    return blade_contact(*state_->field, state_->soils, sweep, gravity);
}

std::optional<WheelContact> World::contact(const WheelContactQuery& query) const {
    return wheel_contact(*state_->field, state_->soils, query);
}

Result<Events> World::step(double dt) {
    if (!(dt >= 0 && dt <= 1))
        return fail(ErrorCode::invalid_value, "a step must be from 0 to 1 s, not {:g}", dt);
    HeightField& field = *state_->field;
    if (dt > 0) {
        field.hot_tiles.begin_step();
        state_->apply_imprints(dt);
    }
    state_->queue.clear();
    state_->earthworks.step({state_->soils, state_->tables}, dt, state_->teleport_speed * dt);
    if (dt > 0 && state_->memory_cap != 0)
        keep_within(field, state_->memory_cap);

    Events events = field.changes.publish();
    events.moved = state_->earthworks.moved();
    events.edit_count = state_->earthworks.edit_count();
    state_->solids.step(events);
    return events;
}

Result<> World::replace_heights(const Region& region, std::span<const float> heights,
                                const ReplaceOptions& options) {
    return scree::replace_heights(*state_->field, region, heights, options.shrink_bounds);
}

Result<> World::replace_holes(const Region& region, std::span<const std::uint8_t> holes) {
    return scree::replace_holes(*state_->field, region, holes);
}

Result<> World::reset(const Box& box) {
    return reset_area(*state_->field, box);
}

void World::reset() {
    reset_everything(*state_->field);
    state_->queue.clear();
    state_->imprints_applied = 0;
    state_->earthworks.reset();
    state_->solids.reset();
}

Result<> World::set_soil(int index, const Soil& soil) {
    if (index < 0 || std::cmp_greater_equal(index, state_->soils.size()))
        return fail(ErrorCode::not_found, "there is no soil {}: the world has {}", index,
                    state_->soils.size());
    SCREE_TRY(validate(soil));
    if (soil.layers != state_->soils[index].layers)
        replace_strata(*state_->field, index, Strata(soil.layers));
    state_->tables[index] = SoilTable(soil, state_->field->grid.soil_cell());
    state_->soils[index] = soil;
    state_->solids.set_soil(index, soil);
    return {};
}

std::span<const Soil> World::soils() const {
    return state_->soils;
}

Result<MaterialId> World::add_material(const Material& material) {
    return state_->solids.add_material(material);
}

const Material& World::material(MaterialId id) const {
    return materials()[id];
}

Materials World::materials() const {
    return state_->solids.materials();
}

Result<SolidId> World::add_solid(const SolidDef& def) {
    return state_->solids.add(def);
}

Result<> World::remove_solid(SolidId id) {
    return state_->solids.remove(id);
}

Result<> World::replace_solid(SolidId id, const Solid& solid) {
    return state_->solids.replace(id, solid);
}

Result<> World::move_solid(SolidId id, const Pose& pose) {
    return state_->solids.move(id, pose);
}

Result<> World::load_solid(SolidId id, DVec3 point, Vec3 force) {
    return state_->solids.load(id, point, force);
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
    return state_->earthworks.slumping();
}

const Ground& World::ground() const {
    return state_->ground;
}

std::uint64_t World::hash() const {
    return state_->solids.hash(state_->field->hash());
}

std::string_view World::simd() const {
    return simd_target(state_->field->scalar);
}

} // namespace scree
