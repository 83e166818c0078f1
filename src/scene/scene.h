// A described scene, running: the world, Jolt, the vehicles, the figures and the scripts. The program, the
// tests and the benchmarks all step this.
#pragma once

#include "io/maps/png_image.h"
#include "io/scene_def.h"
#include "jolt/limb.h"

#include <scree/world.h>

#include <memory>
#include <span>

namespace scree {

struct SceneOptions {
    int threads = 1;
    bool keep_changes = false; ///< Gather the events for `take_changes`.
};

/// The events of any number of steps.
struct SceneChanges {
    std::vector<GroundChange> ground;
    std::vector<TileId> tiles; ///< Sorted, each once.
};

struct WalkerInput {
    DVec2 velocity{}; ///< m/s, in the world. The walker turns to face it.
};

struct WalkerState {
    Pose pose{};     ///< Upright, on the ground between its feet, with +Z forward.
    Vec3 velocity{}; ///< m/s
};

/// A shot that hit.
struct Shot {
    double time = 0; ///< s, as `Scene::time`.
    DVec3 position{};
    double radius = 0;       ///< m
    MaterialId material = 0; ///< What lay on top there.
};

class Scene {
public:
    /// Reads or generates the terrain and puts everything on it. Fails if something is off the map.
    static Result<Scene> create(const SceneDef& def, const SceneOptions& options = {});

    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    /// Advances by `dt` seconds, 0 to 1, in as many physics steps as stability needs.
    Result<> step(double dt);

    /// Takes a vehicle away from its script or autopilot. The input holds until the next call.
    void drive(int vehicle, const DriverInput& input);
    /// The same, wheel by wheel.
    void command_wheels(int vehicle, std::span<const WheelCommand> wheels);
    /// Takes a walker away from its script or route. The input holds until the next call.
    void walk(int walker, const WalkerInput& input);
    /// Blasts a crater in the next step, where the ray meets the ground. Nothing if it misses.
    Result<std::optional<DVec3>> shoot(const Ray& ray, double radius);
    /// Swaps in a new definition where the vehicle is, at the speed it has. On failure the old one stays.
    Result<> replace_vehicle(int vehicle, const VehicleDef& def);
    /// Stands a vehicle on its wheels where it is, or at the nearest place on the map.
    void recover_vehicle(int vehicle);

    /// As given, but with replaced vehicles. The world has the current soils.
    const SceneDef& def() const;
    /// The terrain as it was read or generated, with its warnings and georeference.
    const HeightMap& map() const;
    /// Roads and markings, in sRGB with straight alpha. Its corners are the map's first and last samples,
    /// with north at the top. Empty if the scene has none.
    const Image& overlay() const;
    World& world();
    const World& world() const;

    const VehicleState& vehicle(int index) const;
    WalkerState walker(int index) const;
    /// The walkers, then the ragdolls.
    std::span<const Figure> figures() const;
    /// Those of the last ten seconds, oldest first.
    std::span<const Shot> recent_shots() const;
    Pose prop_pose(int index) const;
    /// Everything that changed since the last call.
    SceneChanges take_changes();

    double time() const; ///< s
    /// m that a vehicle has covered, as seen from above.
    double distance(int vehicle) const;
    /// Whether a vehicle has come to rest at the end of its route.
    bool arrived(int vehicle) const;
    /// Whether a vehicle's autopilot has given up, after a long time without progress.
    bool stuck(int vehicle) const;
    /// How many shots, digs and dumps there have been.
    int edits() const;
    /// Bodies that fell through the ground. Those that leave by the map's edge or a hole do not count.
    int bodies_lost() const;
    std::uint64_t physics_hash() const;

private:
    struct State;
    explicit Scene(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace scree
