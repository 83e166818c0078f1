#include "soil/press_samples.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "press_samples.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"
#include "soil/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

// How far a sample reaches into the tyre is its overlap. Overlaps are integers, so that their sum is the same
// in any order, and are 64 times as fine as heights.
constexpr int overlap_shift = 6;
constexpr float overlaps_per_metre = static_cast<float>(heights_per_metre) * (1 << overlap_shift);
constexpr std::int32_t no_overlap = -(1 << 30);

struct Overlaps {
    int count = 0; ///< Lanes gathered in the workspace.
    std::int32_t largest = no_overlap;
};

/// Gathers the overlap, at the given pose, of every sample under the tyre.
Overlaps measure_overlaps(const Stroke& stroke, int pose, Workspace& work) {
    using namespace hn;
    const Window& window = work.window;
    const Tread tread = stroke.tread;
    const StrokePlacement at = stroke.placement.relative_to(stroke.pose(pose));
    const int columns = window.rect.columns();
    const RowSpans spans(at, {tread.radius, tread.reach()}, columns);
    const Ints axle = ints(stroke.axle_height);
    // Ground above the whole wheel is a wall beside it or a roof over it, not something it stands on.
    const Ints overhead = ints(static_cast<std::int32_t>(2 * tread.radius * overlaps_per_metre));
    const Height* heights = window.height.data();
    const std::uint8_t* soils = window.soil.data();
    std::int32_t* overlaps = work.values.data();
    std::int32_t* starts = work.starts.data();

    int count = 0;
    Ints largest = ints(no_overlap);
    for (int row = 0, rows = window.rect.rows(); row < rows; ++row) {
        const Planar start = at.row(row);
        const auto [begin, end] = spans(row);
        for (int column = begin; column < end; column += lane_count()) {
            const int i = row * columns + column;
            const Floats under = underside(tread, along_row(start.forward, at.per_column.forward, column),
                                           along_row(start.side, at.per_column.side, column));
            const Ints rise = Min(Max(Sub(load(heights + i), axle), ints(-(1 << 21))), ints(1 << 21));
            const Ints overlap = Sub(ShiftLeft<overlap_shift>(rise),
                                     ConvertTo(IntTag(), Mul(under, floats(overlaps_per_metre))));
            const auto usable = And(Lt(load_soils(soils + i), ints(no_soil)), Lt(overlap, overhead));
            const Ints kept = IfThenElse(usable, overlap, ints(no_overlap));
            largest = Max(largest, kept);
            store(kept, overlaps + count);
            *starts++ = i;
            count += lane_count();
        }
    }
    return {count, GetLane(MaxOfLanes(IntTag(), largest))};
}

/// How far to lower the wheel for the overlaps above zero to add up to `wanted`. Their sum is convex and
/// straight in pieces, so Newton's method lands on it in a few steps.
std::int32_t solve_lowering(const std::int32_t* overlaps, Overlaps all, std::int64_t wanted,
                            std::int32_t most) {
    const std::int64_t least = -all.largest;
    std::int64_t lowering = least + 1 + wanted * 5 / all.count;
    for (int iteration = 0; iteration < 16; ++iteration) {
        const auto trial = static_cast<std::int32_t>(std::min<std::int64_t>(lowering, most));
        std::int64_t sum = 0;
        std::int32_t touching = 0;
        for (int i = 0; i < all.count; ++i) {
            sum += static_cast<std::uint32_t>(std::max(overlaps[i] + trial, 0));
            touching += int{overlaps[i] + trial > 0};
        }
        const std::int64_t excess = sum - wanted;
        // Within a thousandth will do, as will the nearest whole step.
        if (std::abs(excess) <= std::max<std::int64_t>(touching / 2, wanted >> 10) ||
            (trial == most && excess < 0))
            return trial;
        lowering = std::max(trial - (excess + (excess > 0 ? touching : -touching) / 2) / touching, least + 1);
    }
    return static_cast<std::int32_t>(std::min<std::int64_t>(lowering, most));
}

/// The exposed layer's softness times the depth multiplier.
HWY_INLINE Floats yield(const SoilTable& soil, Ints above_floor) {
    using namespace hn;
    Floats softness = floats(soil.softness[soil.layers - 1]);
    for (int layer = soil.layers - 2; layer >= 0; --layer)
        softness = IfThenElse(RebindMask(FloatTag(), Gt(above_floor, ints(soil.bottoms[layer]))),
                              floats(soil.softness[layer]), softness);
    return Mul(softness, Max(evaluate(soil.depth_multiplier, ConvertTo(FloatTag(), above_floor)), floats(0)));
}

void push_samples(std::span<const SoilTable> soils, Overlaps all, std::int32_t lowering, float rounding,
                  Workspace& work, StrokeResult& result) {
    using namespace hn;
    Window& window = work.window;
    const std::uint64_t present = window.soils_present;
    Height* heights = window.height.data();
    const Height* floors = window.floor.data();
    const Height* rests = window.rest.data();
    const std::int32_t* start = work.starts.data();
    std::int32_t* values = work.values.data();

    int pushed = 0; // The drops overwrite the overlaps that have been used.
    Ints lowest = ints(0);
    for (int lane = 0; lane < all.count; lane += lane_count(), ++start) {
        const Ints overlap = Max(Add(load(values + lane), ints(lowering)), ints(0));
        if (AllTrue(IntTag(), Eq(overlap, ints(0))))
            continue;
        const int i = *start;
        const Ints height = load(heights + i);
        const Ints above_floor = Max(Sub(height, load(floors + i)), ints(0));

        Floats multiplier = yield(soils[std::countr_zero(present)], above_floor);
        for (std::uint64_t others = present & (present - 1); others != 0; others &= others - 1) {
            const int soil = std::countr_zero(others);
            multiplier = IfThenElse(RebindMask(FloatTag(), Eq(load_soils(&window.soil[i]), ints(soil))),
                                    yield(soils[soil], above_floor), multiplier);
        }
        const Floats wanted =
            Mul(Mul(ConvertTo(FloatTag(), overlap), floats(1.0f / (1 << overlap_shift))), multiplier);
        const Ints drop = Min(ConvertTo(IntTag(), Add(wanted, floats(rounding))), above_floor);

        store(Sub(height, drop), heights + i);
        lowest = Min(lowest, Sub(Sub(height, drop), load(rests + i)));
        store(drop, values + pushed);
        pushed += lane_count();
    }

    std::int64_t removed = 0;
    for (int i = 0; i < pushed; ++i)
        removed += static_cast<std::uint32_t>(values[i]);
    result.removed += removed;
    result.offsets.include({GetLane(MinOfLanes(IntTag(), lowest)), 0});
}

void press(const Stroke& stroke, int pose, std::span<const SoilTable> soils, Workspace& work,
           StrokeResult& result) {
    const Overlaps all = measure_overlaps(stroke, pose, work);
    // A wheel is not lowered to ground more than its radius away, nor by more than half of it into the
    // ground.
    const auto radius = static_cast<std::int32_t>(stroke.tread.radius * overlaps_per_metre);
    if (all.largest <= -radius)
        return;
    const auto wanted =
        static_cast<std::int64_t>(stroke.displacement * overlaps_per_metre + dither(stroke.seed, 2 * pose));
    if (wanted == 0)
        return;
    const std::int32_t lowering = solve_lowering(work.values.data(), all, wanted, radius / 2 - all.largest);
    push_samples(soils, all, lowering, dither(stroke.seed, 2 * pose + 1), work, result);
}

} // namespace
} // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(press);

void press_samples(const Stroke& stroke, int pose, std::span<const SoilTable> soils, Workspace& work,
                   StrokeResult& result, bool scalar) {
    SCREE_KERNEL(press, scalar)(stroke, pose, soils, work, result);
}

} // namespace scree
#endif
