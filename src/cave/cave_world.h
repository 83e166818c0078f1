// The caves of one world: which edits are theirs, the step that carves those, and what it reports.
#pragma once

#include "cave/cave_state.h"
#include "ground/cave_view.h"
#include "ground/ground_access.h"
#include "soil/shape_columns.h"

#include <scree/body.h>

namespace scree {

/// What a consumer has to fetch again once the caves have changed. It is in no order, and some is there
/// twice.
struct CaveNews {
    std::vector<GroundChange> changes{};
    std::vector<TileId> tiles{};
    std::vector<PatchTile> patch_tiles{};
    std::vector<CaveId> blocks{};
};

class CaveWorld final : public Caves {
public:
    /// It keeps the ground's address.
    CaveWorld(const Ground* ground, double cave_cell)
        : Caves(field_of(*ground).grid.origin(), cave_cell), ground_(ground) {}

    // claims.cpp. Each is true if the work is the caves' and not the surface's. What is not valid is left to
    // the surface to refuse. `number` is the place that an edit has among those of this step.

    Result<bool> claim(const Edit& edit, int number);
    Result<bool> claim(const Crater& crater, int number);
    /// A cave's floor takes no marks, so these are dropped.
    bool claim(const WheelImprint& imprint) const;
    bool claim(const BodyImprint& imprint);
    bool claim(const BladeImprint& imprint) const;

    // cave_events.cpp

    /// Applies the queue once the surface has had its step, and adds to that step's events.
    void step(Events& events);
    /// Call it once the surface is restored, with what that has changed. The next step says nothing of it.
    CaveNews restore(const cave::State& state, std::span<const GroundChange> surface);
    void reset();

    // carving.cpp

    /// Fills in what lies straight above or below a valid box.
    void reset(const Box& box);

    // cave_world.cpp

    std::uint64_t hash(std::uint64_t seed) const { return state_.hash(seed); }
    const cave::State& state() const { return state_; }

    bool has_air(const Box& box) const override;
    CaveSample sample(DVec3 point) const override;
    std::vector<CaveId> blocks() const override { return state_.blocks.ids(); }
    bool has_block(CaveId id) const override { return state_.blocks.find(id) != nullptr; }
    void read(CaveId id, std::span<float> out) const override;
    SoilVolumes volumes() const override;
    std::size_t bytes() const override { return state_.blocks.size() * sizeof(cave::Block); }

    // cave_rays.cpp, walls.cpp and wall_mesh.cpp

    std::optional<WallHit> cast(DVec3 origin, DVec3 direction, double max_distance,
                                FunctionRef<bool(DVec3)> counts) const override;
    void for_each_wall(const Box& box, VisitPolygon visit) const override;
    bool cut(const FlatPolygon& polygon, const Box& box, VisitPolygon keep) const override;
    void mesh(CaveId id, int level, Mesh& mesh) const override;

private:
    double block_size() const { return cave_cells * cell(); }
    cave::Span blocks_in(const Box& box) const {
        const double scale = 1 / block_size();
        return {cave::floor_of((box.min - lattice_origin()) * scale),
                cave::floor_of((box.max - lattice_origin()) * scale)};
    }
    /// The cells of a block that a box touches.
    cave::Span cells_in(const Box& box, CaveId id) const;
    /// From the lattice's origin, of a point that is given in a block's cells.
    DVec3 offset_of(CaveId id, DVec3 cells) const {
        return (cave::to_double(cave::to_index(id)) * cave_cells + cells) * cell();
    }
    /// The same in the world.
    DVec3 position(CaveId id, DVec3 cells) const { return lattice_origin() + offset_of(id, cells); }
    Box in_world(const Box& offsets) const {
        return {lattice_origin() + offsets.min, lattice_origin() + offsets.max};
    }
    CaveSample sample_at_offset(DVec3 offset) const;
    /// From the chart at its middle, which serves for all of it.
    std::optional<CaveView> view_of(CaveId id) const;
    double volume_of(std::int64_t steps) const;

    // claims.cpp
    bool is_hollow(DVec3 point) const;
    bool meets_cave(const cave::Brush& brush) const;
    bool leaves_roof(const QuantizedShape& shape, const Pose& pose, float min_roof);
    bool leaves_roof_on(const Chart& chart, const QuantizedShape& shape, const Pose& pose, float min_roof);
    Result<bool> enqueue(cave::QueuedEdit edit);

    // carving.cpp
    void carve(const cave::QueuedEdit& edit);
    void join_faces(const cave::Brush& brush, CaveId id, const cave::Values& before,
                    cave::Values& after) const;
    void replace(CaveId id, const cave::Values& values);
    void measure(CaveId id, const cave::Values& before, const cave::Values& after);

    // cave_events.cpp
    void note_block(CaveId id, const cave::Span& samples, std::vector<CaveId>& out) const;
    Box walls_ended_by(const GroundChange& change) const;
    void note_surface_change(const GroundChange& change);
    void note_tiles(CaveNews& news) const;

    // cave_world.cpp
    void refit();

    const Ground* ground_;
    cave::State state_;

    std::vector<CaveId> changed_; // Since the last step.

    // The last step's events, with the surface's.
    CaveNews published_;
    std::vector<MovedVolume> moved_;

    // Scratch.
    ShapeStore shapes_;
    ShapeColumns columns_;
    std::vector<CaveId> reached_;
    std::array<std::int64_t, std::size_t{Ground::max_soils} * Ground::max_layers> dug_{}; // Of each material.
};

} // namespace scree
