// A `BekkerTire` over a vector of samples. Compiled once for each instruction set.
#if defined(SCREE_SOIL_BEKKER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_SOIL_BEKKER_INL_H
#undef SCREE_SOIL_BEKKER_INL_H
#else
#define SCREE_SOIL_BEKKER_INL_H
#endif

#include "soil/bekker_tire.h"
#include "soil/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {

/// A sample that the tyre covers less of than this neither bears nor sinks.
inline constexpr float least_cover = 0.02f;

HWY_INLINE Floats saturated(Floats x) {
    return hn::Min(hn::Max(x, floats(0)), floats(1));
}

/// Where the undisturbed surface is in the wheel's frame, for the samples of one vector.
HWY_INLINE void locate(const SpacePlacement& at, int column, int row, Ints rest, Floats& forward,
                       Floats& side, Floats& up) {
    using namespace hn;
    const Vec3 start = at.first + at.per_row * static_cast<float>(row);
    const Floats rise = ConvertTo(FloatTag(), Sub(rest, ints(at.datum)));
    forward = Add(along_row(start.x, at.per_column.x, column), Mul(rise, floats(at.per_height.x)));
    side = Add(along_row(start.y, at.per_column.y, column), Mul(rise, floats(at.per_height.y)));
    up = Add(along_row(start.z, at.per_column.z, column), Mul(rise, floats(at.per_height.z)));
}

/// How far the tread lies below the undisturbed surface, what share of the cell it covers, and by how much
/// its height changes across the cell.
HWY_INLINE void meet_tread(const BekkerTire& tire, Floats forward, Floats side, Floats up, Floats& depth,
                           Floats& cover, Floats& spread) {
    using namespace hn;
    const Floats per_cos = floats(1 / tire.cos_camber);
    const Floats squared = Sub(floats(tire.radius * tire.radius), Mul(forward, forward));
    const Floats least = floats(0.04f * tire.radius * tire.radius);
    const Floats half_chord = Sqrt(Max(squared, least));
    depth = Sub(up, Mul(Sub(Mul(side, floats(tire.sin_camber)), half_chord), per_cos));
    spread = Div(Mul(Abs(forward), floats(tire.smoothing)), half_chord);

    // The tyre's width, averaged over two cells so that a rut's walls are smooth at any heading.
    const Floats along_axle = Abs(Mul(Sub(side, Mul(half_chord, floats(tire.sin_camber))), per_cos));
    const Floats offset = Sub(floats(0.5f), Mul(along_axle, floats(0.5f / tire.cell)));
    const Floats edge = floats(tire.half_width * 0.5f / tire.cell);
    cover =
        IfThenElseZero(Gt(squared, least), Sub(saturated(Add(offset, edge)), saturated(Sub(offset, edge))));
}

} // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
