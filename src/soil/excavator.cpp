#include "soil/excavator.h"

#include "core/trig.h"
#include "soil/share_out.h"

namespace scree {
namespace {

constexpr int samples_across = 96;
/// In radii: where a crater's rim ends.
constexpr double rim_reach = 1.6;
/// A heap is about this many times as wide as the cube that holds its soil.
constexpr double heap_spread = 3;

/// A blast has its whole effect within half a radius of the ground.
double blast_strength(const HeightField& field, const Crater& crater) {
    const Probe under = field.probe(field.grid.to_fine(horizontal(crater.center)));
    const double gap = std::abs(crater.center.y - to_metres(under.surface.height));
    return std::clamp(2 - 2 * gap / crater.radius, 0.0, 1.0);
}

/// From the crater's lip at 0 to the rim's foot at 1: steep inside, and trailing off outside.
float rim_profile(double across) {
    return across > 0 && across < 1 ? static_cast<float>(across * (1 - across) * (1 - across)) : 0;
}

} // namespace

bool Excavator::load(const HeightField& field, const Area& area, int level) {
    removed_.fill(0);
    added_.fill(0);
    const Rect samples = field.grid.samples_around(area, level);
    if (!samples.empty())
        plot_.load(field, level, samples);
    return !samples.empty();
}

Height Excavator::remove(const HeightField& field, int i, double depth) {
    const Height top = plot_.height[i];
    const auto cut = static_cast<Height>(std::min<double>(depth, top - plot_.lowest(i)));
    if (cut <= 0 || plot_.soil[i] == no_soil)
        return 0;
    plot_.raise(i, -cut);

    const Strata& strata = field.strata[plot_.soil[i]];
    Height counted = 0;
    for (int layer = 0; layer < strata.count; ++layer) {
        const Height down_to_bottom = layer == strata.count - 1
                                          ? cut
                                          : std::clamp(top - plot_.floor[i] - strata.bottoms[layer], 0, cut);
        removed_[Ground::material_id(plot_.soil[i], layer)] +=
            down_to_bottom - std::exchange(counted, down_to_bottom);
    }
    return cut;
}

std::int64_t Excavator::lay(std::int64_t volume) {
    std::int64_t laid = 0;
    share_out(volume, weights_, [&](int i, std::int64_t part) {
        const Height room = plot_.soil[i] == no_soil ? 0 : std::max(plot_.highest(i) - plot_.height[i], 0);
        const auto rise = static_cast<Height>(std::min<std::int64_t>(part, room));
        plot_.raise(i, rise);
        laid += rise;
    });
    return laid;
}

void Excavator::dig(HeightField& field, const QuantizedEdit& edit) {
    targets_.resize(plot_.size());
    for (int i = 0; i < plot_.size(); ++i) {
        const double underside = (edit.pose.position.y + columns_.low[i]) * heights_per_metre + 0.5;
        targets_[i] = columns_.low[i] == ShapeColumns::clear
                          ? plot_.highest(i) + 1
                          : static_cast<Height>(std::clamp<double>(std::floor(underside), plot_.lowest(i),
                                                                   plot_.highest(i) + 1));
    }
    plot_.level_for_cut(field, targets_);
    std::int64_t removed = 0;
    for (int i = 0; i < plot_.size(); ++i)
        if (targets_[i] <= plot_.highest(i))
            removed += remove(field, i, plot_.height[i] - targets_[i]);
    field.ledger.move(plot_.level, removed, 0, 0);
}

void Excavator::dump(HeightField& field, const QuantizedEdit& edit, bool all_on_map) {
    weights_.resize(plot_.size());
    double thickness = 0;
    for (int i = 0; i < plot_.size(); ++i) {
        weights_[i] = std::max(columns_.high[i] - columns_.low[i], 0.0f);
        thickness += weights_[i];
    }
    if (all_on_map) {
        // Samples only estimate the volume, and may miss a small shape altogether.
        if (thickness == 0)
            std::ranges::fill(weights_, 1);
        thickness = edit.shape.volume / field.grid.cell_area(plot_.level);
    }
    const std::int64_t laid = lay(std::llround(thickness * heights_per_metre));
    added_[edit.material] = laid;
    field.ledger.move(plot_.level, 0, laid, laid);
}

Excavator::Outcome Excavator::apply(HeightField& field, const QuantizedEdit& edit,
                                    std::span<const HalfSpace> faces) {
    const Grid& grid = field.grid;
    const Box box = edit.shape.bounds(edit.pose);
    const Area area = area_under(grid, box);
    int level = fitting_level(grid, area, samples_across);
    if (edit.operation == Operation::add) {
        const DVec3 middle = (box.min + box.max) / 2;
        const Box heap = expanded({middle, middle}, heap_spread / 2 * power(edit.shape.volume, 1.0 / 3));
        level = std::max(level, fitting_level(grid, area_under(grid, heap), samples_across));
    }
    if (!load(field, area, level))
        return {};
    columns_.trace(edit.shape, faces, edit.pose, grid, level, plot_.rect, field.scalar);
    if (edit.operation == Operation::remove)
        dig(field, edit);
    else
        dump(field, edit, grid.on_map(area.min) && grid.on_map(area.max));
    return {level, plot_.store(field)};
}

Excavator::Outcome Excavator::apply(HeightField& field, const Crater& crater) {
    const Grid& grid = field.grid;
    const Area area = area_under(grid, expanded({crater.center, crater.center}, rim_reach * crater.radius));
    const int level = fitting_level(grid, area, samples_across);
    if (!load(field, area, level))
        return {};

    const double depth = crater.depth * blast_strength(field, crater) * heights_per_metre;
    const Lattice lattice = grid.lattice(level);
    weights_.resize(plot_.size());
    std::int64_t removed = 0;
    for_each(plot_.rect, [&](int x, int z) {
        const int i = plot_.index(x, z);
        const double out =
            length(lattice.column_step * x + lattice.row_step * z - horizontal(crater.center)) /
            crater.radius;
        removed += remove(field, i, depth * std::max(1 - out, 0.0));
        weights_[i] = rim_profile((out - 1) / (rim_reach - 1));
    });
    const std::int64_t heaped = lay(static_cast<std::int64_t>(static_cast<double>(removed) * crater.rim));
    field.ledger.move(level, removed, 0, heaped);
    return {level, plot_.store(field)};
}

void Excavator::report(const Grid& grid, int number, std::vector<MovedVolume>& moved) const {
    const double unit = to_metres(1) * grid.cell_area(plot_.level);
    for (std::size_t material = 0; material < removed_.size(); ++material)
        if (removed_[material] != 0 || added_[material] != 0)
            moved.push_back({number, static_cast<MaterialId>(material),
                             static_cast<double>(removed_[material]) * unit,
                             static_cast<double>(added_[material]) * unit});
}

} // namespace scree
