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
    bool keep_changes = false;    ///< Gather the events for `take_changes`.
    Executor* executor = nullptr; ///< For the world and the colliders, in place of the physics' threads.
    bool scalar = false;          ///< Use no SIMD.
};

/// The events of any number of steps.
struct SceneChanges {
    std::vector<GroundChange> ground;
    std::vector<TileId> tiles;   ///< Sorted, each once.
    std::vector<SolidId> solids; ///< Added, replaced, reshaped or gone. Sorted, each once.
    /// On a planet, these take the place of `tiles`. Sorted, each once.
    std::vector<PatchTile> patch_tiles;
    std::vector<CaveId> caves; ///< Sorted, each once.
};

struct WalkerInput {
    DVec2 velocity{}; ///< m/s, along the scene's x and z. The walker turns to face it.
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

struct TimedImpact {
    double time = 0; ///< s, as `Scene::time`.
    Impact impact{};
};

/// A crumb as it was when it was knocked out.
struct TimedCrumb {
    double time = 0; ///< s, as `Scene::time`.
    Crumb crumb{};
};

class Recorder;
struct SceneInput;

class Scene {
public:
    /// Reads or generates the terrain and puts everything on it. Fails if something is off the map.
    static Result<Scene> create(const SceneDef& def, const SceneOptions& options = {});

    Scene(Scene&& other) noexcept;
    /// A recording of this scene goes on with the other.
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
    /// In the next step, hits the first solid that the ray meets, or blasts a crater if the ground is nearer.
    /// Nothing if it misses.
    Result<std::optional<DVec3>> fire(const Ray& ray, const Weapon& weapon);
    /// Stands a mesh or a .vox file where the ray meets a solid or the ground, or else 20 m along it.
    /// One that is tiny or huge is scaled to the size of a house, with a warning.
    Result<SolidId> drop_model(const std::filesystem::path& file, const Ray& ray);
    /// Builds the solid that the ray meets afresh, by the next method, and gives that method's name. Empty if
    /// the ray meets none.
    Result<std::string> switch_method(const Ray& ray);
    /// Swaps in a new definition where the vehicle is, at the speed it has. On failure the old one stays.
    Result<> replace_vehicle(int vehicle, const VehicleDef& def);
    /// Stands a vehicle on its wheels where it is, or at the nearest place on the map.
    void recover_vehicle(int vehicle);
    /// Stands a vehicle anywhere on a planet, with the heading that it had. If it is the player's, the
    /// physics goes with it, and what is left behind is frozen.
    Result<> teleport(int vehicle, LatLon place);
    /// As `World::set_soil`.
    Result<> set_soil(int index, const Soil& soil);
    /// As `World::reset`, which removes the solids too.
    void reset_ground();

    /// Records all that the calls above and `restore` do from now on, for a `Replay`. What is done to `world`
    /// directly shows only in the keyframes, which are at least `keyframe_seconds` apart.
    Result<> start_recording(const std::filesystem::path& file, double keyframe_seconds = 10);
    /// Only then is the file there. It does nothing if the scene is not being recorded.
    Result<> finish_recording();
    /// The position at which a replay will be as the scene was after its last step. It fails if the scene is
    /// not being recorded, or if the recording could not be written and has been given up.
    Result<std::int64_t> recording_position() const;

    /// Where a point of the scene's file is in the world, and the scene's axes there, with Y up. On a flat
    /// map it is the same point, not turned.
    Pose to_world(DVec3 point) const;
    /// The physics' origin and axes.
    const Pose& physics_frame() const;
    /// On a planet, the patch whose frame that is.
    PatchId focus_patch() const;
    /// How often that frame has moved.
    int origin_shifts() const;

    /// As given, but with replaced vehicles. The world has the current soils.
    const SceneDef& def() const;
    /// The terrain as it was read or generated, with its warnings and georeference. A planet's has no
    /// heights.
    const HeightMap& map() const;
    /// Roads and markings, in sRGB with straight alpha. Its corners are the map's first and last samples,
    /// with north at the top. Empty if the scene has none.
    const Image& overlay() const;
    /// The image that a `Material::texture` names, or null if that is a pattern. It lasts as long as the
    /// scene.
    const Image* image(std::string_view texture) const;
    /// What loading models has had to say since the last call.
    std::vector<std::string> take_warnings();
    World& world();
    const World& world() const;

    const VehicleState& vehicle(int index) const;
    WalkerState walker(int index) const;
    /// The walkers, then the ragdolls.
    std::span<const Figure> figures() const;
    /// Those of the last ten seconds, oldest first.
    std::span<const Shot> recent_shots() const;
    /// Those of the last ten seconds, oldest first, and no more than the latest 1,024.
    std::span<const TimedImpact> recent_impacts() const;
    /// Those of the last five seconds, oldest first, and no more than the latest 16,384.
    std::span<const TimedCrumb> recent_crumbs() const;
    /// The solid that the scene's file gives this name, or what is left standing of it. It may be stale.
    SolidId solid(std::string_view name) const;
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
    /// How often a vehicle's autopilot has had it stood on its wheels again.
    int recoveries(int vehicle) const;
    /// How many shots, hits, digs and dumps there have been.
    int edits() const;
    /// Bodies and pieces that fell through the ground, and not over the map's edge or down a hole.
    int bodies_lost() const;
    std::uint64_t physics_hash() const;

private:
    friend struct SceneAccess;
    struct State;
    explicit Scene(std::unique_ptr<State> state);

    void record(const SceneInput& input);
    /// The scene has changed in a way that no input describes.
    void record_cut();

    std::unique_ptr<State> state_;
    std::unique_ptr<Recorder> recorder_;
};

} // namespace scree
