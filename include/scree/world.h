// A deformable world. Queue what presses on it, step it, and read what changed.
#pragma once

#include <scree/body.h>
#include <scree/edit.h>
#include <scree/events.h>
#include <scree/executor.h>
#include <scree/ground.h>
#include <scree/planet.h>
#include <scree/snapshot.h>
#include <scree/soil.h>
#include <scree/solid.h>

#include <memory>
#include <string_view>

namespace scree {

/// Limits on what solids may cost. They count work and never time, so that results repeat.
struct SolidBudget {
    int hits_per_step = 16;        ///< Hits and edits beyond this wait, in order.
    int stress_per_step = 100'000; ///< Bonds that the stress solver visits.
    int max_pieces = 1000;         ///< With more loose pieces than this, the lightest are retired.
    float critical_mass = 2;       ///< kg. A lighter piece crumbles away.
};

struct WorldDef {
    GroundDef ground{};
    std::vector<Soil> soils{Soil{}}; ///< At most `Ground::max_soils`.
    Executor* executor = nullptr;    ///< Must outlive the world. Null: all work is on the calling thread.
    std::size_t memory_cap = 0;      ///< Bytes, at least 1 MiB. Near it, the oldest ruts fade. 0: no cap.
    float teleport_speed = 150;      ///< m/s. A wheel that moves faster has jumped, and is not swept.
    bool scalar = false;             ///< Use no SIMD, as SCREE_SIMD=scalar does. Results are the same.
    Vec3 gravity{0, -9.81f, 0};      ///< m/s², for the stress in solids. On a planet, only its size counts.
    SolidBudget budget{};
    /// In place of a flat map. Of `ground`, only the two cells then count, and there can be no memory cap.
    std::optional<Planet> planet{};
    /// How many of its patches keep their maps, of 7 MB each, while they are not in use.
    int max_patches = 24;
};

/// How a planet's patches have been kept ready. It may differ from run to run, as nothing else does.
struct PatchCache {
    int resident = 0;        ///< Those that have their maps now.
    std::uint64_t built = 0; ///< Maps, in all.
    std::uint64_t waits = 0; ///< How often a query or a change had to wait for one.
};

/// Puts a solid in a world. Whatever part of it no anchor holds is loose, and is the host's to move.
struct SolidDef {
    Solid solid{};
    Pose pose{};
    bool on_ground = true;                ///< It stands wherever it touches the ground or lies in it.
    std::span<const Box> anchors{};       ///< In its own frame. What lies in these is clamped in place.
    std::span<const SolidId> bonded_to{}; ///< Anchored solids that hold it up wherever it touches them.
    bool stress = true;                   ///< Overloaded bonds break, and what is out of balance topples.
    float breakup = 0.8f;                 ///< It breaks up once it has lost this share of its mass. 1: never.
    std::uint64_t user_data = 0;          ///< Its pieces have the same.
};

/// A solid as it is now.
struct SolidState {
    Solid solid{};
    Pose pose{};
    bool loose = false; ///< Nothing anchors it.
    std::uint64_t user_data = 0;
    /// For each lump, the most that a bond of it carries, as a share of its strength. Lumps past the end of
    /// it, and those of loose solids, are not known to carry any.
    std::span<const float> stress{};
};

struct SolidRayHit {
    SolidId solid{};
    SurfaceHit surface{}; ///< In the world's frame.
};

/// What a ray met first: the ground, the wall of a cave or a solid.
struct WorldRayHit {
    double distance = std::numeric_limits<double>::infinity(); ///< m. Infinite if it met nothing.
    DVec3 position{};
    Vec3 normal{};
    MaterialId material = 0;
    SolidId solid{}; ///< Unset for the ground.

    explicit operator bool() const { return std::isfinite(distance); }
};

/// Running totals for solids. Their volume has changed by added - removed - retired, and by the solids that
/// the host has put in and taken out.
struct SolidTotals {
    double removed = 0, added = 0; ///< m³, by hits and edits.
    double retired = 0;            ///< m³ in pieces that were too light, or over the budget.
    std::uint64_t pieces_detached = 0, pieces_retired = 0;
    std::uint64_t bonds_broken = 0; ///< By stress.
    int loose = 0;                  ///< Solids that are loose now.
    int hits_waiting = 0;           ///< Hits and edits in the queue.
    int settling = 0;               ///< Solids whose stress is still being solved.
};

struct ReplaceOptions {
    /// Also tighten `Ground::bounds` and what culls queries. It costs more now and makes queries cheaper.
    bool shrink_bounds = false;
};

/// One thread at a time may change a world, and none may read it meanwhile.
class World {
public:
    static Result<World> create(const WorldDef& def = {});

    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// Queues a wheel for the next step. Imprints that overlap are applied in the order they came.
    Result<> press(const WheelImprint& imprint);
    /// Queues a body. It sinks until the soil carries its load, and no further while that load stays.
    Result<> press(const BodyImprint& imprint);
    /// Queues a blade. It pushes the soil that it cuts into a heap ahead of it.
    Result<> press(const BladeImprint& imprint);

    /// Queues an edit. A step applies wheels, bodies, blades and then edits and craters, each in the order
    /// they came, and then lets loose soil slump. Solids come last, with their edits and hits in one order.
    Result<> apply(const Edit& edit);
    Result<> apply(const Crater& crater);
    /// Queues damage to every solid in reach. It leaves the ground alone.
    Result<> apply(const Hit& hit);
    Result<> apply(const Blast& blast);

    /// It sees the ground and every solid as they are now. Any number of threads may cast at once.
    WorldRayHit cast_ray(const Ray& ray) const;
    /// The same for each of many rays, such as a lidar's, on the calling thread or on an executor's. It is
    /// far quicker for neighbouring rays, and agrees to about 0.1 mm. It needs one hit for each ray.
    Result<> cast_rays(std::span<const Ray> rays, std::span<WorldRayHit> hits,
                       Executor* executor = nullptr) const;

    /// A material for solids. Its id comes after those of the soils' layers.
    Result<MaterialId> add_material(const Material& material);
    /// Of a soil's layer or of a solid.
    const Material& material(MaterialId id) const;
    Materials materials() const;

    /// The solid is there at once, and in the events of the next step, which also finds what is loose.
    Result<SolidId> add_solid(const SolidDef& def);
    Result<> remove_solid(SolidId id);
    /// Gives a solid another shape, and keeps its id, its pose and the rules by which it is anchored.
    Result<> replace_solid(SolidId id, const Solid& solid);
    /// Call it before each step for the solids that have moved.
    Result<> move_solid(SolidId id, const Pose& pose);
    /// Something bears on a solid at a point of its surface, with a force in N, during the next step.
    Result<> press_solid(SolidId id, DVec3 point, Vec3 force);

    /// Null if the solid is gone. The pointer holds until the world next changes.
    const SolidState* solid(SolidId id) const;
    /// Every solid, in order of index.
    std::span<const SolidId> solids() const;
    std::optional<SolidRayHit> cast_ray_at_solids(const Ray& ray) const;
    SolidTotals solid_totals() const;

    /// Where a wheel settles in Bekker soil, and the forces on it. It only reads, so any number of threads
    /// may call it during a physics step. Nothing if the wheel does not reach the ground, if the soil there
    /// uses the graphs (use `Ground::cast_wheel`), or if the query is impossible.
    std::optional<WheelContact> contact(const WheelContactQuery& query) const;
    /// What resists a blade at `to` that has come from `from`, which gives only its direction. It only reads.
    /// Nothing if it meets no soil, is not moving, or is impossible. `gravity` is in m/s².
    std::optional<BladeContact> contact(const BladeImprint& sweep, float gravity = 9.81f) const;

    /// Applies the queue over `dt` seconds, 0 to 1. In no time nothing presses, so a step of 0 drops the
    /// imprints and applies only edits. The events also cover what the calls below have done since the last
    /// step.
    Result<Events> step(double dt);

    /// Sets the surface at the samples of `region`, in m above the origin, and clears finer detail between
    /// them. On `map_level` the layers and the floor move with it. The region must lie on the map, which
    /// must be flat.
    Result<> replace_heights(const Region& region, std::span<const float> heights,
                             const ReplaceOptions& options = {});
    /// Opens (non-zero) or closes (zero) the cells of a region on `map_level`, each named by its first
    /// sample.
    Result<> replace_holes(const Region& region, std::span<const std::uint8_t> holes);
    /// Undoes every change to the samples within `box`, as seen from above.
    Result<> reset_ground(const Box& box);
    /// Undoes every change to the ground, removes every solid, empties the queue and zeroes the totals: the
    /// same inputs then repeat exactly.
    void reset();

    /// The world as it is now, with all that waits in its queues. It shares what it can with the world.
    Snapshot snapshot() const;
    /// Goes back, or on, to a snapshot of this world or of one with the same definition. The same inputs then
    /// give the same results as they did after it. The next step's events tell of all that this has changed.
    Result<> restore(const Snapshot& snapshot);

    /// Retunes a soil. Ruts that are already there stay.
    Result<> set_soil(int index, const Soil& soil);
    std::span<const Soil> soils() const;

    /// Whether loose soil is still slumping anywhere.
    bool slumping() const;

    /// Stays valid when the world is moved.
    const Ground& ground() const;

    /// Null for a flat world.
    const Planet* planet() const;
    /// Builds the map of a patch on the planet's physics level, so that nothing has to wait for it later, or
    /// keeps one that is there. It may be called on any thread at any time, even during a step.
    Result<> prepare(PatchId patch) const;
    /// As `Ground::chart_at`, for a patch on the physics level.
    Result<Chart> chart_of(PatchId patch) const;
    PatchCache patch_cache() const;

    /// Equal for equal ground, wherever its origin is, and equal solids, each in its own frame, on any thread
    /// count or SIMD target. Visits every tile and every solid.
    std::uint64_t hash() const;
    /// The instruction set in use, such as "avx2" or "scalar".
    std::string_view simd() const;

private:
    friend struct WorldAccess;
    struct State;
    explicit World(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace scree
