// Planes and points on the grid, each with doubles that settle nearly every question about it.
//
// The grid reaches further than convex/exact.h promises, to 2^29: a normal is within 2^61, a point's w within
// 2^186 and its x within 2^215. A point's value in a plane might overflow, but it is only worked out once the
// doubles have shown the two to be close, and then the wrapped sum is the true one.
#pragma once

#include "convex/exact.h"

#include <span>

namespace scree::csg {

using exact::IVec3;
using Index = std::uint32_t;
inline constexpr Index none = 0xffffffff;

/// No coordinate is larger, either way. Lengths here are in steps of the grid.
inline constexpr std::int32_t reach = 1 << 29;
/// No coordinate of `Point::at` is further than this from the truth.
inline constexpr double slack = 0x1p-12;
/// A distance in doubles that is greater than this has the true sign.
inline constexpr double doubt = 0x1p-10;

template <class T>
constexpr T along(const BasicVec3<T>& v, int axis) {
    if (axis == 0)
        return v.x;
    return axis == 1 ? v.y : v.z;
}

template <class T>
constexpr BasicVec3<T> on_axis(int axis, T size) {
    return {axis == 0 ? size : 0, axis == 1 ? size : 0, axis == 2 ? size : 0};
}

inline int longest_axis(DVec3 v) {
    const DVec3 size{std::abs(v.x), std::abs(v.y), std::abs(v.z)};
    if (size.x >= size.y && size.x >= size.z)
        return 0;
    return size.y >= size.z ? 1 : 2;
}

template <class Container>
Index size_of(const Container& container) {
    return static_cast<Index>(container.size());
}

struct Plane {
    exact::Plane exact{};
    DVec3 normal{}; ///< Of unit length.
    double offset = 0;

    Plane() = default;
    /// The normal is not zero.
    explicit Plane(const exact::Plane& plane);

    double distance(DVec3 point) const { return dot(normal, point) + offset; }
    friend Plane operator-(Plane plane) {
        plane.exact = -plane.exact;
        // A zero keeps its sign, so the doubles are those that the coefficients give.
        plane.normal = DVec3{} - plane.normal;
        plane.offset = 0 - plane.offset;
        return plane;
    }
};

using Planes = std::span<const Plane>;

struct Point {
    DVec3 at{}; ///< It rounds to the same grid point as the truth does.
    /// Those that meet in it. None for a point of the grid.
    std::array<Index, 3> planes{none, none, none};

    bool on_grid() const { return planes[0] == none; }
};

using Key = BasicVec3<std::int32_t>;

/// The nearest point of the grid, with halves rounded up.
inline Key key_of(DVec3 at) {
    // Made positive, so that truncation rounds down.
    const auto nearest = [](double x) {
        return static_cast<std::int32_t>(static_cast<std::int64_t>(x + (0x1p30 + 0.5)) - (1 << 30));
    };
    return {nearest(at.x), nearest(at.y), nearest(at.z)};
}
constexpr IVec3 widened(Key key) {
    return {key.x, key.y, key.z};
}
constexpr DVec3 position_of(Key key) {
    return exact::to_double(widened(key));
}

/// Holds something with room to spare, so that what touches has bounds that overlap.
struct Bounds {
    static constexpr std::int32_t beyond = reach + reach / 2;
    Key min{beyond, beyond, beyond}, max{-beyond, -beyond, -beyond};

    static Bounds around(DVec3 at) {
        const Key key = key_of(at);
        return {key - Key{1, 1, 1}, key + Key{1, 1, 1}};
    }
    bool empty() const { return min.x > max.x; }
    void include(const Bounds& b) {
        min = {std::min(min.x, b.min.x), std::min(min.y, b.min.y), std::min(min.z, b.min.z)};
        max = {std::max(max.x, b.max.x), std::max(max.y, b.max.y), std::max(max.z, b.max.z)};
    }
    Bounds grown(std::int32_t by) const { return {min - Key{by, by, by}, max + Key{by, by, by}}; }
    DVec3 center() const { return (position_of(min) + position_of(max)) * 0.5; }
    DVec3 size() const { return position_of(max) - position_of(min); }
    bool overlaps(const Bounds& b) const {
        // No difference overflows, and the sign bit is set if any is negative.
        return ((b.max.x - min.x) | (b.max.y - min.y) | (b.max.z - min.z) | (max.x - b.min.x) |
                (max.y - b.min.y) | (max.z - b.min.z)) >= 0;
    }
    bool holds(const Bounds& b) const {
        const Bounds shared = within(b);
        return shared.min == b.min && shared.max == b.max;
    }
    Bounds within(const Bounds& b) const {
        return {{std::max(min.x, b.min.x), std::max(min.y, b.min.y), std::max(min.z, b.min.z)},
                {std::min(max.x, b.max.x), std::min(max.y, b.max.y), std::min(max.z, b.max.z)}};
    }
    bool straddles(const Plane& plane) const {
        const DVec3 n = plane.normal;
        return 2 * std::abs(plane.distance(center())) <=
               dot(size(), DVec3{std::abs(n.x), std::abs(n.y), std::abs(n.z)});
    }
};

/// It depends on the planes and their order, but not on the way that all three face. They must have just one
/// point in common, within reach: otherwise it is the grid's origin.
Point meet(Planes planes, Index a, Index b, Index c);

// `planes` are those that a point names.

int exact_side(const Plane& plane, const Point& point, Planes planes);

/// 1 in front of the plane, -1 behind it and 0 on it.
inline int side(const Plane& plane, const Point& point, Planes planes) {
    const double distance = plane.distance(point.at);
    if (std::abs(distance) > doubt)
        return distance > 0 ? 1 : -1;
    return exact_side(plane, point, planes);
}

/// The sign of a's coordinate less b's.
int compare(const Point& a, Planes of_a, const Point& b, Planes of_b, int axis);
bool coincide(const Point& a, const Point& b, Planes planes);

std::array<exact::Int128, 3> exact_cross(IVec3 a, IVec3 b);

/// Along the cross product of the normals, true to within a small angle. Zero just if they are parallel.
DVec3 direction(const Plane& a, const Plane& b);

} // namespace scree::csg
