// What a running scene is made of. scene_setup.cpp builds it, and scene_step.cpp steps it.
#pragma once

#include "io/assets.h"
#include "jolt/ragdoll.h"
#include "jolt/walker.h"
#include "scene/driver.h"
#include "scene/edit_script.h"
#include "scene/fall_watch.h"
#include "scene/patch_preparer.h"
#include "scene/physics.h"
#include "scene/piece_watch.h"
#include "scene/recent.h"
#include "scene/scene_solids.h"
#include "scene/walk_plan.h"

#include <scree/jolt_vehicle.h>

namespace scree {

struct DrivenVehicle {
    jolt::Vehicle vehicle;
    Driver driver;
    std::optional<std::vector<WheelCommand>> wheel_commands{}; ///< In place of the driver.
    VehicleState state{};
    FallWatch watch{};
    double distance = 0;
    int recoveries = 0;
};

struct GuidedWalker {
    jolt::Walker walker;
    WalkPlan plan;
    FallWatch watch{};
};

/// A prop, or a ragdoll's limb.
struct LooseBody {
    JPH::BodyID body;
    FallWatch watch{};
};

/// What changes as it runs belongs in snapshot/scene_record.h too.
struct Scene::State {
    State(SceneDef scene, const SceneOptions& options);

    const Ground& ground() const { return world->ground(); }
    const Stage& stage() const { return solids->stage(); }

    Result<> make_world();
    Result<> attach_physics(DVec2 level);
    Result<> populate();
    Result<> add_solids();
    Result<> add_vehicle(const SceneVehicle& entry, DVec2 start);
    Result<> add_walker(const WalkerDef& entry);
    Result<> add_ragdoll(const RagdollDef& entry);

    Result<> step_physics(double dt);
    Result<> step_world(double dt);
    void keep(const Events& events);
    void watch_bodies();
    void recover(std::size_t vehicle);
    void pose_figures();

    // scene_travel.cpp
    Result<> follow(DVec3 position, Vec3 velocity);
    Result<> follow_player();
    Result<> stand(std::size_t vehicle, const Berth& berth);

    SceneDef def;
    bool keep_changes, scalar;
    HeightMap map;
    Image overlay;
    std::vector<Asset> assets; ///< The files that it has read, as they were then.
    // Each depends on those before it, and so is destroyed first.
    Physics physics;
    Executor* executor; // For the world and the colliders.
    std::optional<World> world;
    std::optional<PatchPreparer> preparer;
    std::optional<SceneSolids> solids;
    std::optional<jolt::Adapter> adapter;
    std::vector<DrivenVehicle> vehicles;
    std::vector<GuidedWalker> walkers;
    std::vector<jolt::Ragdoll> ragdolls;

    std::vector<LooseBody> loose_bodies; // The props come first.
    std::vector<Figure> figures;
    PieceWatch pieces;
    EditScript edit_script;
    Recent<TimedImpact> impacts{10, 1024};
    Recent<TimedCrumb> crumbs{5, 16384};
    SceneChanges changes;
    std::uint64_t edits = 0;
    int origin_shifts = 0;
    double time = 0;
};

/// For the files that save, record and inspect a scene.
struct SceneAccess {
    using State = Scene::State;
    static State& state(const Scene& scene) { return *scene.state_; }
    static void record_cut(Scene& scene) { scene.record_cut(); }
};

} // namespace scree
