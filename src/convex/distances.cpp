#include "convex/distances.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "distances.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"

HWY_BEFORE_NAMESPACE();
namespace scree::convex::HWY_NAMESPACE {
namespace {

DistanceRange distances_from(const RoughPlane& plane, std::span<const DVec3> points, double* distances) {
    using namespace hwy::HWY_NAMESPACE;
    const CappedTag<double, 4> tag;
    const auto a = Set(tag, plane.normal.x);
    const auto b = Set(tag, plane.normal.y);
    const auto c = Set(tag, plane.normal.z);
    const auto offset = Set(tag, plane.offset);

    auto low = Set(tag, std::numeric_limits<double>::max());
    auto high = Neg(low);
    auto nearest = low;
    for (std::size_t next = 0; next < points.size(); next += Lanes(tag)) {
        // The last vector overlaps the one before it.
        const std::size_t i = std::min(next, points.size() - Lanes(tag));
        auto x = Zero(tag);
        auto y = x;
        auto z = x;
        LoadInterleaved3(tag, &points[i].x, x, y, z);
        const auto distance = Add(Add(Add(Mul(a, x), Mul(b, y)), Mul(c, z)), offset);
        StoreU(distance, tag, distances + i);
        low = Min(low, distance);
        high = Max(high, distance);
        nearest = Min(nearest, Abs(distance));
    }
    return {GetLane(MinOfLanes(tag, low)), GetLane(MaxOfLanes(tag, high)), GetLane(MinOfLanes(tag, nearest))};
}

} // namespace
} // namespace scree::convex::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::convex {

HWY_EXPORT(distances_from);

DistanceRange measure_distances(const RoughPlane& plane, std::span<const DVec3> points, double* distances,
                                bool scalar) {
    return SCREE_KERNEL(distances_from, scalar)(plane, points, distances);
}

} // namespace scree::convex
#endif
