// Which work is the caves'. That is settled as it is queued, from the ground as the last step left it.
#include "cave/cave_world.h"

#include "core/fail.h"
#include "ground/outer_surface.h"
#include "ground/plot.h"
#include "soil/blade.h"
#include "soil/body_imprint.h"
#include "soil/imprint.h"

namespace scree {

using namespace cave;

namespace {

/// As many as a dig into the surface has.
constexpr int columns_across = 96;
/// m. On a planet, a shape that is larger is judged by the patch at its middle alone.
constexpr double max_surveyed = 1000;

bool is_layer(const Ground& ground, MaterialId material) {
    const std::vector<Strata>& strata = field_of(ground).strata;
    const std::size_t soil = material / Ground::max_layers;
    return soil < strata.size() && material % Ground::max_layers < strata[soil].count;
}

} // namespace

bool CaveWorld::is_hollow(DVec3 point) const {
    const auto view = sample(point).distance < 0 ? cave_view_at(*ground_, point) : std::nullopt;
    return view && view->depth(view->from_world(point)) > 0;
}

bool CaveWorld::meets_cave(const Brush& brush) const {
    const DVec3 middle = (brush.bounds.min + brush.bounds.max) / 2;
    bool met = std::ranges::any_of(state_.queue, [&](const QueuedEdit& queued) {
        return queued.operation == Operation::remove && overlaps(queued.brush.bounds, brush.bounds) &&
               queued.brush.distance(middle) < length(brush.bounds.max - middle);
    });
    const Box reach = expanded(in_world(brush.bounds), cell());
    state_.blocks.for_each(blocks_in(reach), [&](CaveId id, const cave::Block& block) {
        const DVec3 center = offset_of(id, DVec3{0.5, 0.5, 0.5} * cave_cells);
        if (met || !block.has_air(cells_in(reach, id)) || brush.distance(center) > block_size())
            return;
        const std::optional<CaveView> view = view_of(id);
        Distances distances;
        brush.sample(id, cell(), distances);
        met = view && all_samples.any_of([&](Index at) {
            const int i = index_of(at);
            return block.values()[i] < 0 && distances[i] < cell() &&
                   view->depth(view->from_world(position(id, to_double(at)))) > cell() / 2;
        });
    });
    return met;
}

bool CaveWorld::leaves_roof_on(const Chart& chart, const QuantizedShape& shape, const Pose& pose,
                               float min_roof) {
    const HeightField& field = field_of(chart.ground);
    const Grid& grid = field.grid;
    const Pose local = quantized(to_local(chart.frame, pose), grid);
    const Box box = shape.bounds(local);
    const Area area = area_under(grid, box);
    const int level = fitting_level(grid, area, columns_across);
    const Rect samples = grid.samples_around(area, level);
    if (samples.empty() || to_metres(field.bounds.range(field.leaves_of(area)).high) - box.min.y < min_roof)
        return false;

    columns_.trace(shape, shapes_.faces(shape), local, grid, level, samples, field.scalar);
    const scree::Block<float> tops(columns_.high.data(), samples);
    bool roofed = false;
    for_each_tile_part(samples, [&](int, int, Rect part) {
        if (roofed)
            return;
        TileHeights storage;
        const scree::Block<Height> heights(storage.data(), part);
        field.sample_surface(level, heights);
        for_each(part, [&](int x, int z) {
            roofed = roofed || (tops(x, z) != -ShapeColumns::clear &&
                                to_metres(heights(x, z)) - local.position.y - tops(x, z) >= min_roof &&
                                !field.map.hole_at({x * grid.span(level).x, z * grid.span(level).z}));
        });
    });
    // A shape may be thinner than the samples are apart.
    const DVec3 middle = grid.origin() + (box.min + box.max) / 2;
    return roofed || CaveView(field).depth(middle) - (box.max.y - box.min.y) / 2 >=
                         min_roof + length(box.max - box.min);
}

bool CaveWorld::leaves_roof(const QuantizedShape& shape, const Pose& pose, float min_roof) {
    const bool spread =
        atlas_of(*ground_) != nullptr && length(shape.local.max - shape.local.min) < max_surveyed;
    std::array<PatchId, 9> seen{};
    for (int i = 0; i < (spread ? 9 : 1); ++i) {
        // Its middle, and then its corners.
        const DVec3 share = i == 0 ? DVec3{0.5, 0.5, 0.5} : to_double(corner_offset(i - 1));
        const DVec3 size = shape.local.max - shape.local.min;
        const DVec3 point =
            from_local(pose, shape.local.min + DVec3{size.x * share.x, size.y * share.y, size.z * share.z});
        const std::optional<Chart> chart = ground_->chart_at(point);
        // No surface can come down to the heart of a planet.
        if (!chart || length(point) < length(chart->frame.position) / 2)
            return length(point) < 1e11;
        seen[i] = chart->patch;
        if (std::ranges::count(std::span(seen).first(i), chart->patch) == 0 &&
            leaves_roof_on(*chart, shape, pose, min_roof))
            return true;
    }
    return false;
}

Result<bool> CaveWorld::enqueue(QueuedEdit edit) {
    const Span around = edit.brush.blocks_around(cell());
    if (!in_range(to_id(around.first)) || !in_range(to_id(around.last)))
        return fail(ErrorCode::over_limit,
                    "a cave must be within {:g} m of the ground's origin along each axis",
                    max_coordinate * block_size());
    reached_.clear();
    if (!edit.brush.find_blocks(cell(), max_edit_blocks, reached_))
        return fail(
            ErrorCode::over_limit,
            "it would change a cave in over {} blocks of {:g} m: dig it in pieces, raise ground.cave_cell, "
            "or give the edit a min_roof of infinity to bring the surface down",
            max_edit_blocks, block_size());
    edit.blocks = std::max<std::size_t>(reached_.size(), 1);
    state_.queue.push_back(std::move(edit));
    const Result<> fits = state_.check_queue();
    if (!fits)
        state_.queue.pop_back();
    return fits.map([] { return true; });
}

Result<bool> CaveWorld::claim(const Edit& edit, int number) {
    if (!(edit.min_roof >= 0))
        return fail(ErrorCode::invalid_value, "edit.min_roof must be 0 m or more, not {}", edit.min_roof);
    const bool any = !empty() || !state_.queue.empty();
    const bool removes = edit.operation == Operation::remove && std::isfinite(edit.min_roof);
    if (!removes && !(any && edit.operation == Operation::add && is_layer(*ground_, edit.material)))
        return false;
    FieldChecker check;
    check_position(check, "", edit.pose.position);
    check_rotation(check, "", edit.pose.rotation);
    shapes_.clear();
    const Result<QuantizedShape> shape = shapes_.add(edit.shape, "");
    if (!check.result() || !shape)
        return false;

    const Pose pose = quantized(edit.pose, field_of(*ground_).grid);
    const bool roofed =
        removes && leaves_roof(*shape, {lattice_origin() + pose.position, pose.rotation}, edit.min_roof);
    if (!roofed && !any)
        return false;
    Brush brush = Brush::of(*shape, shapes_.faces(*shape), pose);
    const DVec3 middle = lattice_origin() + (brush.bounds.min + brush.bounds.max) / 2;
    // What is dumped on a thin roof stays on it.
    const bool claimed =
        removes ? roofed || is_hollow(middle) || meets_cave(brush)
                : over_cave_floor(*ground_, middle) || (ground_->contains(middle) && meets_cave(brush));
    if (!claimed)
        return false;
    return enqueue({std::move(brush), edit.operation, removes ? MaterialId{} : edit.material, number});
}

Result<bool> CaveWorld::claim(const Crater& crater, int number) {
    const bool valid = length(crater.center) < 1e11 && crater.radius >= 0.001f && crater.radius <= 2000 &&
                       crater.depth > 0 && crater.depth <= max_edit_metres && crater.rim >= 0 &&
                       crater.rim <= 1;
    if (!valid ||
        (state_.queue.empty() && !has_air(expanded({crater.center, crater.center}, crater.radius + cell()))))
        return false;
    const std::optional<CaveView> view = cave_view_at(*ground_, crater.center);
    const std::optional<CaveSounding> nearest =
        view ? view->sound(view->from_world(crater.center)) : std::nullopt;
    if (!nearest)
        return false;
    const DVec3 center = quantized(crater.center - lattice_origin());
    const DVec3 normal = nearest->wall ? sample_at_offset(center).normal
                                       : rotate(view->field().frame.rotation, nearest->normal);
    Brush brush = Brush::of({center, crater.radius, crater.depth}, normal);
    const bool inside = is_hollow(crater.center);
    if (!inside && !meets_cave(brush))
        return false;
    // One that is too large to carve still craters the surface, if that is where it went off.
    Result<bool> queued = enqueue({.brush = std::move(brush), .number = number});
    if (!queued && !inside)
        return false;
    return queued;
}

bool CaveWorld::claim(const WheelImprint& imprint) const {
    return !empty() && over_cave_floor(*ground_, imprint.to.position) &&
           QuantizedImprint::create(imprint, field_of(*ground_).grid);
}

bool CaveWorld::claim(const BodyImprint& imprint) {
    shapes_.clear();
    return !empty() && over_cave_floor(*ground_, imprint.to.position) &&
           QuantizedBody::create(imprint, field_of(*ground_).grid, shapes_);
}

bool CaveWorld::claim(const BladeImprint& imprint) const {
    return !empty() && over_cave_floor(*ground_, imprint.to.position) &&
           quantized(imprint, field_of(*ground_).grid);
}

} // namespace scree
