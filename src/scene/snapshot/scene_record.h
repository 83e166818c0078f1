// All that changes in a running scene, but for its world and its bodies.
#pragma once

#include "scene/scene_state.h"
#include "scene/snapshot/solids_memory.h"

namespace scree {

struct SceneRecord {
    struct Vehicle {
        Driver driver;
        std::optional<std::vector<WheelCommand>> wheel_commands;
        VehicleState state;
        FallWatch watch;
        double distance;
        int recoveries;
    };

    std::vector<VehicleDef> vehicle_defs; ///< Without the paths of their models.
    double time;
    std::uint64_t edits;
    int origin_shifts;
    std::vector<Vehicle> vehicles;
    std::vector<GuidedWalker> walkers;
    std::vector<FallWatch> loose_bodies;
    PieceWatch pieces;
    EditScript edit_script;
    SceneSolids::Memory solids;
    std::vector<TimedImpact> impacts;
    std::vector<TimedCrumb> crumbs;
};

SceneRecord record_of(const SceneAccess::State& scene);
std::vector<std::byte> to_bytes(const SceneRecord& record);
/// Refuses a record that this scene could not have come to.
Result<SceneRecord> read_scene_record(std::span<const std::byte> bytes, const SceneAccess::State& scene);
/// All but the vehicles' definitions, once the world and the bodies have been restored.
void recall(SceneRecord record, std::span<const std::filesystem::path> models, SceneAccess::State& scene);

/// In all but the path of their models.
bool same_vehicle(VehicleDef a, VehicleDef b);

} // namespace scree
