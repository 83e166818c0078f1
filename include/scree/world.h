// A deformable world. Queue what presses on it, step it, and read what changed.
#pragma once

#include <scree/body.h>
#include <scree/edit.h>
#include <scree/events.h>
#include <scree/executor.h>
#include <scree/ground.h>
#include <scree/soil.h>

#include <memory>
#include <string_view>

namespace scree {

struct WorldDef {
    GroundDef ground{};
    std::vector<Soil> soils{Soil{}}; ///< At most `Ground::max_soils`.
    Executor* executor = nullptr;    ///< Must outlive the world. Null: all work is on the calling thread.
    std::size_t memory_cap = 0;      ///< Bytes, at least 1 MiB. Near it, the oldest ruts fade. 0: no cap.
    float teleport_speed = 150;      ///< m/s. A wheel that moves faster has jumped, and is not swept.
    bool scalar = false;             ///< Use no SIMD, as SCREE_SIMD=scalar does. Results are the same.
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
    /// they came, and then lets loose soil slump.
    Result<> apply(const Edit& edit);
    Result<> apply(const Crater& crater);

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
    /// them. On `map_level` the layers and the floor move with it. The region must lie on the map.
    Result<> replace_heights(const Region& region, std::span<const float> heights,
                             const ReplaceOptions& options = {});
    /// Opens (non-zero) or closes (zero) the cells of a region on `map_level`, each named by its first
    /// sample.
    Result<> replace_holes(const Region& region, std::span<const std::uint8_t> holes);
    /// Undoes every change to the samples within `box`, as seen from above.
    Result<> reset(const Box& box);
    /// Undoes every change, empties the queue and zeroes the totals: the same inputs then repeat exactly.
    void reset();

    /// Retunes a soil. Ruts that are already there stay.
    Result<> set_soil(int index, const Soil& soil);
    std::span<const Soil> soils() const;

    /// Whether loose soil is still slumping anywhere.
    bool slumping() const;

    /// Stays valid when the world is moved.
    const Ground& ground() const;

    /// Equal for equal ground, wherever its origin is, on any thread count or SIMD target. Visits every tile.
    std::uint64_t hash() const;
    /// The instruction set in use, such as "avx2" or "scalar".
    std::string_view simd() const;

private:
    struct State;
    explicit World(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace scree
