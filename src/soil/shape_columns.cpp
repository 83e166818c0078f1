#include "soil/shape_columns.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shape_columns.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"
#include "soil/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

struct Interval {
    Floats low, high;
};

HWY_INLINE Floats height_of(const ShapeColumns::Ramp& ramp, Floats x, Floats z) {
    using namespace hn;
    return Add(floats(ramp.middle), Add(Mul(x, floats(ramp.per_x)), Mul(z, floats(ramp.per_z))));
}

/// `middle`, give or take the root of `squared`, all times `scale`.
HWY_INLINE Interval chord(Floats middle, Floats squared, float scale) {
    using namespace hn;
    const auto hits = Gt(squared, floats(0));
    const Floats half = Sqrt(Max(squared, floats(0)));
    return {IfThenElse(hits, Mul(Sub(middle, half), floats(scale)), floats(ShapeColumns::clear)),
            IfThenElse(hits, Mul(Add(middle, half), floats(scale)), floats(-ShapeColumns::clear))};
}

HWY_INLINE Interval through_ball(Vec3 center, float radius, Floats x, Floats z) {
    using namespace hn;
    const Floats east = Sub(x, floats(center.x));
    const Floats south = Sub(z, floats(center.z));
    return chord(floats(center.y), Sub(floats(radius * radius), Add(Mul(east, east), Mul(south, south))), 1);
}

HWY_INLINE Interval through_tube(const ShapeColumns::Job& job, Floats x, Floats z) {
    using namespace hn;
    const Floats along = Add(Mul(x, floats(job.heading.x)), Mul(z, floats(job.heading.z)));
    const Floats aside = Sub(Mul(x, floats(job.heading.z)), Mul(z, floats(job.heading.x)));
    return chord(Mul(along, floats(job.axis_rise)), Sub(floats(job.radius * job.radius), Mul(aside, aside)),
                 1 / job.axis_run);
}

HWY_INLINE Interval through_shape(const ShapeColumns::Job& job, Floats x, Floats z) {
    using namespace hn;
    const Floats clear = floats(ShapeColumns::clear);
    Interval inside = job.radius > 0 ? through_tube(job, x, z) : Interval{Neg(clear), clear};
    for (const ShapeColumns::Ramp& ramp : job.floors)
        inside.low = Max(inside.low, height_of(ramp, x, z));
    for (const ShapeColumns::Ramp& ramp : job.roofs)
        inside.high = Min(inside.high, height_of(ramp, x, z));
    const auto hits = Lt(inside.low, inside.high);
    inside = {IfThenElse(hits, inside.low, clear), IfThenElse(hits, inside.high, Neg(clear))};
    for (const Vec3 center : job.balls) {
        const Interval ball = through_ball(center, job.radius, x, z);
        inside = {Min(inside.low, ball.low), Max(inside.high, ball.high)};
    }
    return inside;
}

/// A row's last vector runs over into the next row, which is written after it.
void trace_rows(const ShapeColumns::Job& job, Rect samples, float* low, float* high) {
    for (int row = 0; row < samples.rows(); ++row) {
        const Vec3 start = job.first + job.per_row * static_cast<float>(row);
        for (int column = 0; column < samples.columns(); column += lane_count()) {
            const Interval inside = through_shape(job, along_row(start.x, job.per_column.x, column),
                                                  along_row(start.z, job.per_column.z, column));
            const int i = row * samples.columns() + column;
            hn::StoreU(inside.low, FloatTag(), low + i);
            hn::StoreU(inside.high, FloatTag(), high + i);
        }
    }
}

} // namespace
} // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(trace_rows);

void ShapeColumns::trace(const QuantizedShape& shape, std::span<const HalfSpace> faces, const Pose& pose,
                         const Grid& grid, int level, Rect samples, bool scalar) {
    // What stands upright is given a lean too slight to matter.
    constexpr float least_lean = 1e-9f;
    floors_.clear();
    roofs_.clear();
    for (const HalfSpace& face : faces) {
        const Vec3 normal = rotate(pose.rotation, face.normal);
        const float up = std::abs(normal.y) < least_lean ? least_lean : normal.y;
        (up < 0 ? floors_ : roofs_).push_back({face.distance / up, -normal.x / up, -normal.z / up});
    }

    const Vec3 axis = rotate(pose.rotation, Vec3{0, 1, 0});
    const float run = length(Vec3{axis.x, 0, axis.z});
    const Vec3 end = axis * faces.front().distance;
    const std::array ends{end, -end};
    const auto level_vector = [](DVec2 v) { return to_float({v.x, 0, v.z}); };
    const Lattice lattice = grid.lattice(level);
    // Off the samples by a hair, so that of two opposite faces that lie on samples, just one takes them in.
    const DVec2 first = lattice.column_step * (samples.x0 + 0.002) + lattice.row_step * (samples.z0 + 0.003);
    const Job job{.floors = floors_,
                  .roofs = roofs_,
                  .balls = std::span(ends).first(shape.round_ends ? 2 : 0),
                  .radius = shape.radius,
                  .heading = run < least_lean ? Vec3{1, 0, 0} : axis / run,
                  .axis_run = std::max(run, least_lean),
                  .axis_rise = axis.y,
                  .first = level_vector(first - horizontal(pose.position)),
                  .per_column = level_vector(lattice.column_step),
                  .per_row = level_vector(lattice.row_step)};
    low.resize(samples.size() + Window::lanes);
    high.resize(low.size());
    SCREE_KERNEL(trace_rows, scalar)(job, samples, low.data(), high.data());
}

} // namespace scree
#endif
