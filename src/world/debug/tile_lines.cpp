// The borders of the tiles that are being worked on, laid over the ground.
#include "world/debug/pen.h"
#include "world/world_state.h"

namespace scree {
namespace {

class TileTracer {
public:
    TileTracer(const HeightField& field, const Pose& frame, DebugPen& pen)
        : field_(&field), frame_(frame), pen_(&pen) {}

    /// It runs through the outermost samples, so the borders of neighbours lie a cell apart.
    void outline(DebugKind kind, int level, Rect samples) const {
        samples = samples & field_->grid.extent(level);
        if (samples.empty())
            return;
        const auto [low, high] = field_->grid.area_of(samples, level);
        if (!pen_->sees(point_at((low + high) * 0.5), length(point_at(high) - point_at(low))))
            return;
        const std::array corners{low, DVec2{high.x, low.z}, high, DVec2{low.x, high.z}, low};
        for (int side = 0; side < 4; ++side) {
            const DVec2 step = (corners[side + 1] - corners[side]) * (1.0 / pieces);
            DVec3 from = point_at(corners[side]);
            for (int piece = 1; piece <= pieces; ++piece) {
                const DVec3 to = point_at(corners[side] + step * piece);
                pen_->line(kind, std::exchange(from, to), to);
            }
        }
    }

private:
    static constexpr int pieces = 16; // Of each side.

    DVec3 point_at(DVec2 fine) const {
        const DVec2 offset = field_->grid.from_fine(fine);
        const double height = to_metres(field_->probe(fine).surface.height);
        return from_local(frame_, field_->grid.origin() + DVec3{offset.x, height, offset.z});
    }

    const HeightField* field_;
    Pose frame_;
    DebugPen* pen_;
};

void draw_tract(const Tract& tract, const Pose& frame, DebugPen& pen) {
    const HeightField& field = tract.field();
    const TileTracer tracer(field, frame, pen);
    const DVec3 center = to_local(frame, pen.view().center);
    const Area area = field.grid.area_of(expanded({center, center}, pen.view().radius));

    std::vector<Rect> hot;
    field.levels[0].for_each_tile(field.grid.samples_around(area, 0), [&](const Tile& tile) {
        if (tile.hot)
            hot.push_back(tile.samples());
    });
    std::ranges::sort(hot, {}, [](Rect samples) { return std::pair(samples.z0, samples.x0); });
    for (const Rect samples : hot)
        tracer.outline(DebugKind::hot_tile, 0, samples);
    tract.slumper().for_each_awake(
        [&](int level, Rect samples) { tracer.outline(DebugKind::slumping_tile, level, samples); });
}

} // namespace

void draw_active_tiles(const World& world, DebugPen& pen) {
    const WorldAccess::State& state = WorldAccess::state(world);
    if (state.globe)
        state.globe->for_each_active(
            [&](const Tract& tract, const Pose& frame) { draw_tract(tract, frame, pen); });
    else
        draw_tract(state.flat, {}, pen);
}

} // namespace scree
