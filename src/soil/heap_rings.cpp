#include "soil/heap_rings.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "heap_rings.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"
#include "soil/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

struct Weights {
    int count = 0;            ///< Lanes gathered in the workspace.
    std::int32_t offered = 0; ///< Their sum, had every sample had room.
};

/// Gathers each vector that has a sample in the rings: its distances from the tyre, and what shares of their
/// rings they get. Returns how many lanes that is.
int find_rings(const Stroke& stroke, const SoilTable& soil, Workspace& work) {
    using namespace hn;
    const StrokePlacement at = stroke.placement.relative_to(stroke.patch_center);
    const Planar patch = stroke.patch_reach;
    const int columns = work.window.rect.columns();
    const RowSpans spans(at, patch + Planar{soil.berm_width, soil.berm_width}, columns);
    const Floats thrown_behind = floats(std::max(stroke.throw_back, 0.0f));
    const Floats thrown_ahead = floats(std::max(-stroke.throw_back, 0.0f));
    const Floats width_squared = floats(soil.berm_width * soil.berm_width);
    std::int32_t* starts = work.starts.data();
    float* distances = work.distances.data();
    float* shares = work.shares.data();

    std::ptrdiff_t found = 0;
    for (int row = 0, rows = work.window.rect.rows(); row < rows; ++row) {
        const Planar start = at.row(row);
        const auto [begin, end] = spans(row);
        for (int column = begin; column < end; column += lane_count()) {
            const Floats forward = along_row(start.forward, at.per_column.forward, column);
            const Floats side = along_row(start.side, at.per_column.side, column);
            const Floats past_end = Max(Sub(Abs(forward), floats(patch.forward)), floats(0));
            const Floats past_side = Max(Sub(Abs(side), floats(patch.side)), floats(0));
            const Floats end_squared = Mul(past_end, past_end);
            const Floats side_squared = Mul(past_side, past_side);
            const Floats squared = Add(end_squared, side_squared);

            // A ring has its whole share beside the tyre, and round each end fades to what is thrown there.
            const Floats thrown = IfThenElse(Lt(forward, floats(0)), thrown_behind, thrown_ahead);
            const Floats open_squared = Add(side_squared, Mul(end_squared, thrown));
            const auto in_rings = And(Gt(open_squared, floats(0)), Lt(squared, width_squared));
            StoreU(Sqrt(squared), FloatTag(), distances + found * lane_count());
            StoreU(IfThenElseZero(in_rings, Div(open_squared, Max(squared, floats(1e-20f)))), FloatTag(),
                   shares + found * lane_count());
            starts[found] = row * columns + column;
            found += AllFalse(FloatTag(), in_rings) ? 0 : 1; // A branch here could not be predicted.
        }
    }
    return static_cast<int>(found) * lane_count();
}

/// Gathers each sample's weight, and sums the weights down each column.
Weights weigh_rings(const Stroke& stroke, const SoilTable& soil, Workspace& work) {
    using namespace hn;
    const int count = find_rings(stroke, soil, work);
    const Window& window = work.window;
    const int columns = window.rect.columns();
    const Ints ceiling = ints(soil.berm_height);
    const Floats per_room = floats(2.0f / static_cast<float>(soil.berm_height));
    const Height* heights = window.height.data();
    const Height* rests = window.rest.data();
    const std::uint8_t* soils = window.soil.data();
    const std::int32_t* start = work.starts.data();
    const float* distances = work.distances.data();
    const float* shares = work.shares.data();
    std::int32_t* weights = work.values.data();
    std::int32_t* column_sums = work.column_sums.data();
    std::fill_n(column_sums, columns, 0);

    Ints offered = ints(0);
    for (int lane = 0, row_start = 0; lane < count; lane += lane_count(), ++start) {
        const int i = *start;
        while (i >= row_start + columns)
            row_start += columns;
        const Floats weight =
            IfThenElseZero(RebindMask(FloatTag(), Lt(load_soils(soils + i), ints(no_soil))),
                           Mul(evaluate(soil.berm_profile, LoadU(FloatTag(), distances + lane)),
                               LoadU(FloatTag(), shares + lane)));
        offered = Add(offered, ConvertTo(IntTag(), weight));

        // The upper half of a berm takes less and less, so that passes without end raise no spike.
        const Ints room = Max(Sub(ceiling, Sub(load(heights + i), load(rests + i))), ints(0));
        const Floats share = Min(Mul(ConvertTo(FloatTag(), room), per_room), floats(1));
        const Ints taken = ConvertTo(IntTag(), Mul(weight, share));
        store(taken, weights + lane);
        store(Add(load(column_sums + i - row_start), taken), column_sums + i - row_start);
    }
    return {count, GetLane(SumOfLanes(IntTag(), offered))};
}

void heap(const Stroke& stroke, const SoilTable& soil, Workspace& work, StrokeResult& result) {
    using namespace hn;
    Window& window = work.window;
    const int columns = window.rect.columns();
    const Weights all = weigh_rings(stroke, soil, work);

    // Each sample gets the difference between the rounded running totals before and after it, counting down
    // one column after another. So the parts add up to the whole, however small each is.
    std::int32_t* running = work.column_sums.data();
    std::int32_t taken = 0;
    for (int column = 0; column < columns; ++column)
        taken += std::exchange(running[column], taken);
    if (taken == 0)
        return;
    const double fitting = static_cast<double>(result.removed) * soil.heaped_share * taken / all.offered;
    const auto whole = static_cast<std::int32_t>(std::min(fitting + dither(stroke.seed, -1), 1e9));
    const float rounding = dither(stroke.seed, -2);
    float per_weight = static_cast<float>(whole) / static_cast<float>(taken);
    while (static_cast<std::int32_t>(static_cast<float>(taken) * per_weight + rounding) > whole)
        per_weight *= 0.9999998f;

    const Ints ceiling = ints(soil.berm_height);
    Height* heights = window.height.data();
    const Height* rests = window.rest.data();
    const std::int32_t* start = work.starts.data();
    const std::int32_t* weights = work.values.data();
    Ints heaped = ints(0);
    Ints highest = ints(0);
    for (int lane = 0, row_start = 0; lane < all.count; lane += lane_count(), ++start) {
        const int i = *start;
        while (i >= row_start + columns)
            row_start += columns;
        const Ints before = load(running + i - row_start);
        const Ints after = Add(before, load(weights + lane));
        store(after, running + i - row_start);
        const Ints due = Sub(
            ConvertTo(IntTag(), Add(Mul(ConvertTo(FloatTag(), after), floats(per_weight)), floats(rounding))),
            ConvertTo(IntTag(),
                      Add(Mul(ConvertTo(FloatTag(), before), floats(per_weight)), floats(rounding))));

        const Ints height = load(heights + i);
        const Ints offset = Sub(height, load(rests + i));
        const Ints rise = Min(due, Max(Sub(ceiling, offset), ints(0)));
        store(Add(height, rise), heights + i);
        heaped = Add(heaped, rise);
        highest = Max(highest, Add(offset, rise));
    }
    result.heaped = GetLane(SumOfLanes(IntTag(), heaped));
    result.offsets.include({0, GetLane(MaxOfLanes(IntTag(), highest))});
}

} // namespace
} // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(heap);

void heap_rings(const Stroke& stroke, const SoilTable& soil, Workspace& work, StrokeResult& result,
                bool scalar) {
    SCREE_KERNEL(heap, scalar)(stroke, soil, work, result);
}

} // namespace scree
#endif
