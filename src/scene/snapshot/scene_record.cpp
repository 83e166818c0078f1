#include "scene/snapshot/scene_record.h"

#include "core/fail.h"
#include "io/saves/stored_defs.h"
#include "jolt/snapshot/range_check.h"
#include "jolt/snapshot/stored_motion.h"

namespace scree {

// NOLINTBEGIN(misc-use-anonymous-namespace): these are found by the namespace of their arguments.

static void transfer(auto& io, Is<SceneRecord::Vehicle> auto& v) {
    io(v.driver, v.wheel_commands, v.state, v.watch, v.distance, v.recoveries);
}

static void transfer(auto& io, Is<GuidedWalker> auto& w) {
    io(w.walker, w.plan, w.watch);
}

static void transfer(auto& io, Is<TimedImpact> auto& timed) {
    auto& i = timed.impact;
    io(timed.time, i.solid, i.position, i.direction, i.radius, i.material, i.removed, i.added);
}

static void transfer(auto& io, Is<TimedCrumb> auto& timed) {
    auto& c = timed.crumb;
    io(timed.time, c.position, c.velocity, c.size, c.material, c.tint);
}

/// All but the vehicles' definitions, which have limits of their own.
static void transfer(auto& io, Is<SceneRecord> auto& r) {
    io(r.time, r.edits, r.origin_shifts);
    transfer_each(io, r.vehicles, "it has other vehicles than the scene");
    transfer_each(io, r.walkers, "it has other walkers than the scene");
    transfer_each(io, r.loose_bodies, "it has other props or ragdolls than the scene");
    io(r.pieces, r.edit_script, r.solids, r.impacts, r.crumbs);
}

// NOLINTEND(misc-use-anonymous-namespace)

namespace {

constexpr std::uint32_t format_version = 1;
constexpr double longest_run = 1e9; // s

Result<> check_vehicles(const SceneRecord& record) {
    for (std::size_t i = 0; i < record.vehicles.size(); ++i) {
        const VehicleDef& def = record.vehicle_defs[i];
        if (const Result<> valid = validate(def); !valid)
            return fail(ErrorCode::bad_format, "it is damaged: vehicles[{}]: {}", i, valid.error().message);
        if (record.vehicles[i].state.wheels.size() != 2 * def.axles.size())
            return fail(ErrorCode::bad_format,
                        "it is damaged: vehicles[{}] does not have two wheels to an axle", i);
    }
    return {};
}

} // namespace

SceneRecord record_of(const SceneAccess::State& scene) {
    SceneRecord record{.time = scene.time,
                       .edits = scene.edits,
                       .origin_shifts = scene.origin_shifts,
                       .walkers = scene.walkers,
                       .pieces = scene.pieces,
                       .edit_script = scene.edit_script,
                       .solids = scene.solids->memory(),
                       .impacts = {scene.impacts.events().begin(), scene.impacts.events().end()},
                       .crumbs = {scene.crumbs.events().begin(), scene.crumbs.events().end()}};
    for (const SceneVehicle& vehicle : scene.def.vehicles)
        record.vehicle_defs.emplace_back(vehicle.def).appearance.model.clear();
    for (const DrivenVehicle& v : scene.vehicles)
        record.vehicles.push_back({v.driver, v.wheel_commands, v.state, v.watch, v.distance, v.recoveries});
    for (const LooseBody& loose : scene.loose_bodies)
        record.loose_bodies.push_back(loose.watch);
    return record;
}

std::vector<std::byte> to_bytes(const SceneRecord& record) {
    ByteWriter out;
    out(format_version, record, record.vehicle_defs);
    return out.take();
}

Result<SceneRecord> read_scene_record(std::span<const std::byte> bytes, const SceneAccess::State& scene) {
    ByteReader in(bytes);
    SCREE_TRY(read_version(in, format_version));
    SceneRecord record = record_of(scene);
    record.edit_script = EditScript(scene.def);
    read_in_range(in, record);
    transfer_each(in, record.vehicle_defs, "it has other vehicles than the scene");
    in.require(record.time >= 0 && record.time <= longest_run, "its time is out of range");
    in.require(in.ok() && scene.solids->could_become(record.solids, record.time),
               "the scene's solids cannot have come to this");
    SCREE_TRY(in.finish());
    SCREE_TRY(check_vehicles(record));
    return record;
}

void recall(SceneRecord record, std::span<const std::filesystem::path> models, SceneAccess::State& scene) {
    scene.time = record.time;
    scene.edits = record.edits;
    scene.origin_shifts = record.origin_shifts;
    for (std::size_t i = 0; i < scene.vehicles.size(); ++i) {
        SceneRecord::Vehicle& saved = record.vehicles[i];
        DrivenVehicle& v = scene.vehicles[i];
        v = {std::move(v.vehicle),
             std::move(saved.driver),
             std::move(saved.wheel_commands),
             std::move(saved.state),
             saved.watch,
             saved.distance,
             saved.recoveries};
    }
    scene.walkers = std::move(record.walkers);
    for (std::size_t i = 0; i < scene.loose_bodies.size(); ++i)
        scene.loose_bodies[i].watch = record.loose_bodies[i];
    scene.pieces = std::move(record.pieces);
    scene.edit_script = std::move(record.edit_script);
    scene.solids->recall(record.solids, models);
    scene.impacts.assign(std::move(record.impacts));
    scene.crumbs.assign(std::move(record.crumbs));
    scene.pose_figures();
}

bool same_vehicle(VehicleDef a, VehicleDef b) {
    a.appearance.model.clear();
    b.appearance.model.clear();
    ByteWriter first;
    ByteWriter second;
    first(a);
    second(b);
    return std::ranges::equal(first.bytes(), second.bytes());
}

} // namespace scree
