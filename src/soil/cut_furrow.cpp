#include "soil/cut_furrow.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cut_furrow.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"
#include "soil/bekker-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

/// Takes samples to where the wheel was as its lowest point passed them. For those that it had passed before
/// this stroke, that is its first pose. Gives back which it has passed at all.
HWY_INLINE auto rewind(const Furrow& furrow, Floats& forward, Floats& side, Floats& up) {
    using namespace hn;
    const BekkerTire& tire = furrow.tire;
    const float travel = std::abs(furrow.back.x);
    const Floats behind = Sub(Mul(forward, floats(-tire.direction)), floats(tire.cell / 2));
    const Floats ago = saturated(Mul(behind, floats(1 / travel)));
    forward = IfThenElseZero(Gt(behind, floats(travel)), Sub(forward, floats(furrow.back.x)));
    side = Sub(side, Mul(ago, floats(furrow.back.y)));
    up = Sub(up, Mul(ago, floats(furrow.back.z)));
    return Ge(behind, floats(0));
}

void cut(const Furrow& stroke, Workspace& work, StrokeResult& result) {
    using namespace hn;
    const Furrow furrow = stroke;
    const BekkerTire& tire = furrow.tire;
    Window& window = work.window;
    const int columns = window.rect.columns();
    const RowSpans spans(furrow.over_ground, furrow.reach, columns);
    const Floats heights_per_depth = floats(1 / furrow.placement.per_height.z);
    Height* heights = window.height.data();
    const Height* rests = window.rest.data();
    const Height* floors = window.floor.data();
    const std::uint8_t* soils = window.soil.data();
    std::int32_t* drops = work.values.data();

    int count = 0;
    Ints lowest = ints(0);
    for (int row = 0, rows = window.rect.rows(); row < rows; ++row) {
        const auto [begin, end] = spans(row);
        for (int column = begin; column < end; column += lane_count()) {
            const int i = row * columns + column;
            const Ints rest = load(rests + i);
            Floats forward;
            Floats side;
            Floats up;
            locate(furrow.placement, column, row, rest, forward, side, up);
            auto pressed = RebindMask(FloatTag(), Lt(load_soils(soils + i), ints(no_soil)));
            if (tire.direction != 0)
                pressed = And(pressed, rewind(furrow, forward, side, up));
            Floats depth;
            Floats cover;
            Floats spread;
            meet_tread(tire, forward, side, up, depth, cover, spread);
            pressed =
                And(pressed, And(Gt(cover, floats(least_cover)), Lt(Abs(depth), floats(3 * tire.radius))));

            // A little more than the overlap at which a sample bears in full stays, so it goes on bearing.
            const Floats kept = Mul(Add(Mul(spread, floats(0.5f)), floats(tire.elastic)), floats(1.1f));
            const Floats yielded = Sub(depth, kept);
            const Floats sunk =
                IfThenElse(Gt(yielded, floats(0)), Mul(yielded, cover), Min(depth, floats(0)));
            const Ints target =
                Max(Sub(rest, ConvertTo(IntTag(), IfThenElseZero(pressed, Mul(sunk, heights_per_depth)))),
                    Min(Add(load(floors + i), ints(furrow.base)), rest));
            const Ints height = load(heights + i);
            const Ints drop =
                IfThenElseZero(RebindMask(IntTag(), pressed), Max(Sub(height, target), ints(0)));
            store(Sub(height, drop), heights + i);
            lowest = Min(lowest, Sub(Sub(height, drop), rest));
            store(drop, drops + count);
            count += lane_count();
        }
    }

    std::int64_t removed = 0;
    for (int i = 0; i < count; ++i)
        removed += static_cast<std::uint32_t>(drops[i]);
    result.removed += removed;
    result.offsets.include({GetLane(MinOfLanes(IntTag(), lowest)), 0});
}

} // namespace
} // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(cut);

void cut_furrow(const Furrow& furrow, Workspace& work, StrokeResult& result, bool scalar) {
    SCREE_KERNEL(cut, scalar)(furrow, work, result);
}

} // namespace scree
#endif
