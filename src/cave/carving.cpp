// Changing the samples, and counting the soil that this moves.
#include "cave/cave_world.h"

namespace scree {

using namespace cave;

namespace {

constexpr Values solid_rock = [] {
    Values values{};
    values.fill(rock);
    return values;
}();

Value to_value(float distance, float scale) {
    // Rounded while it is positive, which needs no `floor` and so vectorises.
    const int value =
        static_cast<int>(std::clamp<float>(distance * scale + (rock + 0.5f), 0, 2 * rock)) - rock;
    return static_cast<Value>(value + int{value == 0});
}

/// The share of the cube round a sample that is both in the air and under the surface. `under` is the share
/// that is under the surface, and `up` is the surface's normal.
std::int64_t hollow_share(const Values& values, int i, double under, DVec3 up) {
    const double air = std::clamp(0.5 - 1.0 * values[i] / values_per_cell, 0.0, 1.0);
    double share = air * under;
    if (share > 0 && air < 1 && under < 1) {
        // The two parts overlap the most where the wall faces as a ceiling does, and the least for a floor.
        const DVec3 gradient = to_double(Index{values[i + 1], values[i + side], values[i + side * side]} -
                                         Index{1, 1, 1} * values[i]);
        const double facing = dot(gradient, up) / std::max(length(gradient), 1.0);
        const double aligned = facing > 0 ? std::min(air, under) : std::max(air + under - 1, 0.0);
        share += (aligned - share) * std::abs(facing);
    }
    return std::llround(share * volume_steps);
}

/// Whether the line through `point` along `up` passes through a box, within `reach` metres.
bool lines_up(DVec3 point, DVec3 up, double reach, const Box& box) {
    double from = -reach;
    double to = reach;
    for (const auto axis : {&DVec3::x, &DVec3::y, &DVec3::z}) {
        if (up.*axis == 0) {
            if (point.*axis < box.min.*axis || point.*axis > box.max.*axis)
                return false;
            continue;
        }
        const double a = (box.min.*axis - point.*axis) / up.*axis;
        const double b = (box.max.*axis - point.*axis) / up.*axis;
        from = std::max(from, std::min(a, b));
        to = std::min(to, std::max(a, b));
    }
    return from <= to;
}

} // namespace

/// Each block counts the samples that are its own: all but the last layer each way.
void CaveWorld::measure(CaveId id, const Values& before, const Values& after) {
    const std::optional<CaveView> view = view_of(id);
    if (!view)
        return;
    const HeightField& field = view->field();
    const Box box = view->from_world(bounds_of(id));
    const Area area = field.grid.area_of(box);
    const Rect leaves = field.leaves_of(area);
    if (leaves.empty())
        return;
    const bool deep = field.grid.on_map(area.min) && field.grid.on_map(area.max) &&
                      !field.map.may_have_holes() &&
                      field.grid.world_box(area, field.bounds.range(leaves)).min.y > box.max.y + cell();
    all_cells.for_each([&](Index at) {
        const int i = index_of(at);
        constexpr int half = values_per_cell / 2;
        if (std::min(before[i], after[i]) >= half || std::max(before[i], after[i]) <= -half)
            return;
        const DVec3 point = view->from_world(position(id, to_double(at)));
        const double depth = deep ? block_size() : view->depth(point);
        double under = depth > 0 ? 1 : 0;
        DVec3 up;
        if (std::abs(depth) < 4 * cell()) {
            const DVec2 fine = field.grid.to_fine(horizontal(point - field.grid.origin()));
            const DVec3 normal = to_double(field.grid.normal(field.probe(fine).surface));
            under = std::clamp(0.5 + depth * normal.y / cell(), 0.0, 1.0);
            up = rotate(field.frame.rotation, normal);
        }
        if (const std::int64_t more = hollow_share(after, i, under, up) - hollow_share(before, i, under, up);
            more != 0)
            dug_[view->material(point)] += more;
    });
}

void CaveWorld::replace(CaveId id, const Values& values) {
    const cave::Block* old = state_.blocks.find(id);
    const Values& before = old != nullptr ? old->values() : solid_rock;
    const bool fills = !std::ranges::equal(values, before, std::less_equal());
    Span changed = no_span;
    for (int row = 0; row < side * side; ++row) {
        int first = 0;
        int last = cave_cells;
        while (first <= last && values[row * side + first] == before[row * side + first])
            ++first;
        while (first <= last && values[row * side + last] == before[row * side + last])
            --last;
        changed = changed | Span{{first, row % side, row / side}, {last, row % side, row / side}};
    }
    if (changed.empty())
        return;
    measure(id, before, values);
    state_.blocks.set(id, cave::Block::make(values));
    note_block(id, changed, changed_);

    const Box box =
        expanded({position(id, to_double(changed.first)), position(id, to_double(changed.last))}, cell());
    GroundChange change{.bounds = box, .rise = fills ? std::numeric_limits<float>::infinity() : 0};
    if (const std::optional<CaveView> view = view_of(id)) {
        const HeightField& field = view->field();
        const Box local = view->from_world(box);
        const Area area = field.grid.area_of(local);
        const Rect leaves = field.leaves_of(area);
        change.map =
            !leaves.empty() && overlaps(local, field.grid.world_box(area, field.bounds.range(leaves)));
    }
    state_.changes.push_back(change);
}

/// Two digs that meet face to face would leave the air between them with the values of a wall, and a ridge
/// round the joint. So where a face has air behind it, a sample takes its value from the rest of the shape.
void CaveWorld::join_faces(const Brush& brush, CaveId id, const Values& before, Values& after) const {
    constexpr int reach = 7 * values_per_cell / 4; // The longest edge of a tetrahedron.
    const auto scale = static_cast<float>(values_per_cell / cell());
    all_samples.for_each([&](Index at) {
        const int i = index_of(at);
        if (after[i] > 1 || after[i] < -reach || std::abs(before[i]) > reach)
            return;
        const DVec3 point = offset_of(id, to_double(at));
        const Vec3 offset = to_float(point - brush.center);
        float rest = -band_cells * static_cast<float>(cell());
        for (const Rod& rod : brush.rods)
            rest = std::max(rest, rod.distance(offset));
        const auto beyond_of = [&](const HalfSpace& face) {
            return dot(face.normal, offset) - face.distance;
        };
        const auto try_face = [&](const HalfSpace& face) {
            const float beyond = beyond_of(face);
            const auto old = [&](double out) {
                return sample_at_offset(point + to_double(face.normal) * (out - beyond)).distance;
            };
            // The samples blunt the crease at the face itself, so the air is sought just behind it.
            if (beyond > rest && (std::abs(beyond) * scale > reach || old(cell() / 2) > 0 || old(cell()) > 0))
                rest = beyond;
        };
        // The nearest face is nearly always a wall, and then no other needs a look.
        try_face(std::ranges::max(brush.faces, {}, beyond_of));
        std::ranges::for_each(brush.faces, try_face);
        after[i] = std::min(after[i], to_value(rest, scale));
    });
}

void CaveWorld::carve(const QueuedEdit& edit) {
    const Span around = edit.brush.blocks_around(cell());
    reached_.clear();
    if (!in_range(to_id(around.first)) || !in_range(to_id(around.last)) ||
        !edit.brush.find_blocks(cell(), edit.blocks, reached_))
        return; // Only a damaged save could have queued it.

    dug_.fill(0);
    const bool removes = edit.operation == Operation::remove;
    const auto scale = static_cast<float>((removes ? values_per_cell : -values_per_cell) / cell());
    std::vector<std::pair<CaveId, Values>> carved; // All are worked out from the caves as they were.
    carved.reserve(reached_.size());
    for (const CaveId id : reached_) {
        const cave::Block* old = state_.blocks.find(id);
        if (old == nullptr && !removes)
            continue;
        Distances distances;
        edit.brush.sample(id, cell(), distances);
        Values values = old != nullptr ? old->values() : solid_rock;
        if (removes)
            for (std::size_t i = 0; i < values.size(); ++i)
                values[i] = std::min(values[i], to_value(distances[i], scale));
        else
            for (std::size_t i = 0; i < values.size(); ++i)
                values[i] = std::max(values[i], to_value(distances[i], scale));
        if (removes && old != nullptr && !edit.brush.faces.empty())
            join_faces(edit.brush, id, old->values(), values);
        carved.emplace_back(id, values);
    }
    for (const auto& [id, values] : carved)
        replace(id, values);

    std::int64_t filled = 0;
    for (std::size_t material = 0; material < dug_.size(); ++material) {
        filled -= dug_[material];
        if (removes && dug_[material] > 0) {
            state_.removed += dug_[material];
            moved_.push_back({edit.number, static_cast<MaterialId>(material), volume_of(dug_[material]), 0});
        }
    }
    if (!removes && filled > 0) {
        state_.added += filled;
        moved_.push_back({edit.number, edit.material, 0, volume_of(filled)});
    }
}

void CaveWorld::reset(const Box& box) {
    const bool round = atlas_of(*ground_) != nullptr;
    const Box column = round ? box : Box{{box.min.x, -1, box.min.z}, {box.max.x, 1, box.max.z}};
    const auto inside = [&](DVec3 point, double margin) {
        return lines_up(point, ground_->up(point), round ? 2000 : 1e13, expanded(column, margin));
    };
    dug_.fill(0);
    for (const CaveId id : blocks()) {
        if (!inside(position(id, DVec3{0.5, 0.5, 0.5} * cave_cells), 2 * block_size()))
            continue;
        Values values = state_.blocks.find(id)->values();
        all_samples.for_each([&](Index at) {
            if (inside(position(id, to_double(at)), 1e-6))
                values[index_of(at)] = rock;
        });
        replace(id, values);
    }
    for (const std::int64_t volume : dug_)
        state_.added += std::max<std::int64_t>(-volume, 0);
    refit();
}

} // namespace scree
