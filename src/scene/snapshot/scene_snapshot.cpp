#include "scene/snapshot/scene_snapshot.h"

#include "core/fail.h"
#include "jolt/snapshot/exact_state.h"
#include "scene/snapshot/scene_record.h"

#include <scree/jolt_snapshot.h>

namespace scree {
namespace {

using State = SceneAccess::State;
using Bytes = std::vector<std::byte>;

SceneSnapshot::Block block_of(Bytes bytes) {
    return bytes.empty() ? nullptr : std::make_shared<const Bytes>(std::move(bytes));
}

/// Those that the adapter does not know of.
std::vector<JPH::BodyID> own_bodies(const State& scene) {
    std::vector<JPH::BodyID> bodies;
    bodies.reserve(scene.walkers.size() + scene.loose_bodies.size());
    for (const GuidedWalker& w : scene.walkers)
        bodies.push_back(w.walker.body());
    for (const LooseBody& loose : scene.loose_bodies)
        bodies.push_back(loose.body);
    return bodies;
}

/// It fails only for a body that is soft or not in the physics, and a scene has none.
jolt::AdapterSnapshot physics_of(const State& scene) {
    return jolt::snapshot_of(*scene.adapter, own_bodies(scene)).value();
}

Result<> replace_vehicles(State& scene, std::span<const VehicleDef> defs) {
    for (std::size_t i = 0; i < defs.size(); ++i) {
        VehicleDef& current = scene.def.vehicles[i].def;
        if (same_vehicle(current, defs[i]))
            continue;
        DrivenVehicle& v = scene.vehicles[i];
        auto replacement =
            jolt::Vehicle::create(*scene.adapter, defs[i], v.state.pose, Physics::moving_layer);
        SCREE_TRY(replacement);
        replacement->match_motion(v.vehicle);
        v.vehicle = std::move(*replacement);
        std::filesystem::path model = std::move(current.appearance.model);
        current = defs[i];
        current.appearance.model = std::move(model);
    }
    return {};
}

/// The adapter can check a snapshot only against the vehicles that it is of. So where those must be replaced
/// first, there is a way back.
Result<jolt::Restored> restore_physics(State& scene, const jolt::AdapterSnapshot& physics,
                                       std::span<const VehicleDef> defs) {
    const auto attempt = [&](const jolt::AdapterSnapshot& snapshot, std::span<const VehicleDef> vehicles) {
        return replace_vehicles(scene, vehicles).and_then([&] {
            return jolt::restore(*scene.adapter, snapshot, own_bodies(scene));
        });
    };
    if (std::ranges::equal(scene.def.vehicles, defs, same_vehicle, &SceneVehicle::def))
        return attempt(physics, defs);

    const jolt::AdapterSnapshot before = physics_of(scene);
    const std::vector<VehicleDef> defs_before = record_of(scene).vehicle_defs;
    auto restored = attempt(physics, defs);
    if (!restored)
        if (const auto back = attempt(before, defs_before))
            scene.keep(back->changes);
    return restored;
}

} // namespace

SceneSnapshot snapshot_of(const Scene& scene) {
    const State& state = SceneAccess::state(scene);
    jolt::AdapterSnapshot physics = physics_of(state);
    return {.world = std::move(physics.world),
            .scene = block_of(to_bytes(record_of(state))),
            .bodies = block_of(std::move(physics.bodies)),
            .exact = block_of(std::move(physics.exact)),
            .models = state.solids->models()};
}

Result<> restore(Scene& scene, const SceneSnapshot& snapshot) {
    if (!snapshot.world || !snapshot.scene || !snapshot.bodies)
        return fail(ErrorCode::invalid_value,
                    "a scene's snapshot must have a world, the scene's own state and its bodies");
    State& state = SceneAccess::state(scene);
    auto record = read_scene_record(*snapshot.scene, state);
    if (!record)
        return fail_in("the snapshot of the scene", record.error());
    if (record->solids.dropped.size() != snapshot.models.size())
        return fail(ErrorCode::bad_format,
                    "the snapshot of the scene has {} dropped models, but names {} files",
                    record->solids.dropped.size(), snapshot.models.size());

    SceneAccess::record_cut(scene);
    const auto restored =
        restore_physics(state, {snapshot.world, *snapshot.bodies, snapshot.exact ? *snapshot.exact : Bytes()},
                        record->vehicle_defs);
    SCREE_TRY(restored);
    state.keep(restored->changes);
    recall(std::move(*record), snapshot.models, state);
    if (snapshot.exact && !restored->exact)
        state.solids->warn(
            resumes_exactly(snapshot)
                ? "Jolt's own state could not be used, so the scene will not go on exactly as it would have"
                : "it was saved under another build of Jolt, so the scene will not go on exactly as it would "
                  "have");
    return {};
}

bool resumes_exactly(const SceneSnapshot& snapshot) {
    return snapshot.exact && jolt::is_from_this_build(*snapshot.exact);
}

} // namespace scree
