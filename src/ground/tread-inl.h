// The underside of a `Tread`, a vector of points at a time. Compiled once for each instruction set.
#if defined(SCREE_GROUND_TREAD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_GROUND_TREAD_INL_H
#undef SCREE_GROUND_TREAD_INL_H
#else
#define SCREE_GROUND_TREAD_INL_H
#endif

#include "ground/tread.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, 8>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;

HWY_INLINE Floats floats(float value) {
    return hn::Set(FloatTag(), value);
}
HWY_INLINE Ints ints(std::int32_t value) {
    return hn::Set(IntTag(), value);
}
HWY_INLINE int lane_count() {
    return static_cast<int>(hn::Lanes(FloatTag()));
}

/// Where a line along `up` that misses the tyre is said to meet it, in m.
inline constexpr float missed = 100;

/// The height above the wheel's centre at which the line through (forward, side) enters the tyre.
HWY_INLINE Floats underside(const Tread& tread, Floats forward, Floats side) {
    using namespace hn;
    const Floats per_cos = floats(1 / tread.cos_camber);
    const Floats per_sin = floats(1 / tread.sin_camber);
    const Floats half_width = floats(tread.half_width);

    // At this distance forward, the tyre's section is a rectangle, tilted by the camber.
    const Floats squared = Sub(floats(tread.radius * tread.radius), Mul(forward, forward));
    const Floats half_chord = Sqrt(Max(squared, floats(0)));
    const Floats along_axle = Mul(Sub(side, Mul(half_chord, floats(tread.sin_camber))), per_cos);
    const Floats past_flat = Max(Sub(Min(Abs(along_axle), half_width), floats(tread.flat)), floats(0));
    const Floats rounded = Sub(half_chord, Mul(Mul(past_flat, past_flat), floats(tread.curvature)));

    // The line is in the tyre where it is both within the tread and between the two faces.
    const Floats lean = Mul(side, floats(tread.sin_camber));
    const Floats across = Mul(side, floats(tread.cos_camber));
    const Floats enters = Max(Mul(Sub(lean, rounded), per_cos), Mul(Sub(Neg(half_width), across), per_sin));
    const Floats leaves = Min(Mul(Add(lean, half_chord), per_cos), Mul(Sub(half_width, across), per_sin));
    return IfThenElse(And(Gt(squared, floats(0)), Le(enters, leaves)), enters, floats(missed));
}

} // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
