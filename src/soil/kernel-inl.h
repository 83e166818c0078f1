// What the soil kernels share. Compiled once for each instruction set.
#if defined(SCREE_SOIL_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_SOIL_KERNEL_INL_H
#undef SCREE_SOIL_KERNEL_INL_H
#else
#define SCREE_SOIL_KERNEL_INL_H
#endif

#include "ground/tread-inl.h"
#include "ground/window.h"
#include "soil/soil_table.h"
#include "soil/stroke.h"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

HWY_INLINE Floats evaluate(const Ramps& ramps, Floats x) {
    using namespace hn;
    Floats y = floats(ramps.first);
    for (int i = 0; i < ramps.count; ++i) {
        const Ramps::Segment& segment = ramps.segments[i];
        const Floats along = Min(Max(Sub(x, floats(segment.from)), floats(0)), floats(segment.length));
        y = Add(y, Mul(along, floats(segment.slope)));
    }
    return y;
}

/// 2^x to about 1 part in 10^5, for x of at most 127. Highway's own maths fuses on some targets.
HWY_INLINE Floats power_of_two(Floats x) {
    using namespace hn;
    const Floats shifted = Add(Max(x, floats(-120)), floats(127.5f));
    const Ints exponent = ConvertTo(IntTag(), shifted);
    const Floats f = Sub(Max(x, floats(-120)), ConvertTo(FloatTag(), Sub(exponent, ints(127))));
    Floats sum = floats(0.0096181f);
    for (const float coefficient : {0.0559216f, 0.2402390f, 0.6931211f, 1.0f})
        sum = Add(Mul(sum, f), floats(coefficient));
    return Mul(sum, BitCast(FloatTag(), ShiftLeft<23>(exponent)));
}

/// x^exponent for positive x, to about 1 part in 10^4.
HWY_INLINE Floats raised(Floats x, float exponent) {
    using namespace hn;
    // Split x into a power of two and a factor from 0.707 to 1.414.
    const Ints doublings = ShiftRight<23>(Sub(BitCast(IntTag(), x), ints(0x3f3504f3)));
    const Floats factor = BitCast(FloatTag(), Sub(BitCast(IntTag(), x), Mul(doublings, ints(1 << 23))));
    const Floats t = Div(Sub(factor, floats(1)), Add(factor, floats(1)));
    const Floats log2 = Add(ConvertTo(FloatTag(), doublings),
                            Mul(t, Add(floats(2.8852286f), Mul(Mul(t, t), floats(0.9835345f)))));
    return power_of_two(Mul(log2, floats(exponent)));
}

HWY_INLINE Ints load(const std::int32_t* values) {
    return hn::LoadU(IntTag(), values);
}
HWY_INLINE void store(Ints vector, std::int32_t* values) {
    hn::StoreU(vector, IntTag(), values);
}
HWY_INLINE Ints load_soils(const std::uint8_t* soils) {
    return hn::PromoteTo(IntTag(), hn::LoadU(hn::Rebind<std::uint8_t, IntTag>(), soils));
}

/// start + step * column, for the columns of one vector.
HWY_INLINE Floats along_row(float start, float step, int column) {
    const Floats index = hn::Add(hn::Iota(FloatTag(), 0), floats(static_cast<float>(column)));
    return hn::Add(floats(start), hn::Mul(index, floats(step)));
}

/// Finds the columns of each row that lie within `reach` of a placement's point, so that a wheel at an angle
/// does not pay for the corners of its window.
class RowSpans {
public:
    struct Span {
        int begin, end;
    };

    RowSpans(const StrokePlacement& placement, Planar reach, int columns)
        : forward_(placement.first.forward, placement.per_column.forward, placement.per_row.forward,
                   reach.forward),
          side_(placement.first.side, placement.per_column.side, placement.per_row.side, reach.side),
          columns_(static_cast<float>(columns)) {}

    /// In whole groups of `Window::lanes`, whatever the vectors' width.
    Span operator()(int row) const {
        const float a = forward_.middle + forward_.drift * static_cast<float>(row);
        const float b = side_.middle + side_.drift * static_cast<float>(row);
        const float begin = std::min(std::max({a - forward_.half, b - side_.half, 0.0f}), columns_);
        const float end = std::min({a + forward_.half + 1, b + side_.half + 1, columns_});
        if (end <= begin)
            return {0, 0};
        return {static_cast<int>(begin) & -Window::lanes,
                (static_cast<int>(end) + Window::lanes - 1) & -Window::lanes};
    }

private:
    /// The columns of a row within `reach` along one axis are middle + drift * row, give or take half.
    struct Band {
        Band(float first, float per_column, float per_row, float reach) {
            // A band that runs along the rows is given a lean too slight to matter.
            const float least = 1e-4f * std::abs(per_row);
            const float step = std::abs(per_column) < least ? least : per_column;
            middle = -first / step;
            drift = -per_row / step;
            half = (reach + 0.2f * std::abs(per_row)) / std::abs(step);
        }
        float middle, drift, half;
    };

    Band forward_, side_;
    float columns_;
};

} // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
