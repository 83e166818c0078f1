// Exact geometry on a grid of integers. A plane has integer coefficients, and a point is where three planes
// meet, so cutting never makes a number longer. After Nehring-Wirxel, Trettner and Kobbelt 2021, "Fast Exact
// Booleans for Iterated CSG using Octree-Embedded BSPs".
//
// With normals within 2^55 and offsets within 2^83, a point's w is within 2^168, its x, y and z within 2^196,
// and its value in a plane within 2^253. A plane through three grid points keeps to that.
#pragma once

#include "convex/exact_int.h"

#include <scree/math.h>

namespace scree::exact {

/// A point of the grid, or a normal.
using IVec3 = BasicVec3<std::int64_t>;

/// No coordinate of a grid point is larger than this, either way.
inline constexpr std::int64_t max_coordinate = std::int64_t{1} << 26;

constexpr DVec3 to_double(IVec3 v) {
    return {static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)};
}

/// The points p at which dot(normal, p) + offset is 0. Where it is positive is in front, or outside.
struct Plane {
    IVec3 normal{};
    Int128 offset{};

    friend constexpr Plane operator-(const Plane& plane) { return {-plane.normal, -plane.offset}; }
    /// Compares coefficients. Only planes with `reduced` normals are equal whenever they coincide.
    friend constexpr bool operator==(const Plane&, const Plane&) = default;
};

constexpr Int128 wide_dot(IVec3 a, IVec3 b) {
    return multiply(a.x, b.x) + multiply(a.y, b.y) + multiply(a.z, b.z);
}

/// Divided by the greatest common divisor of its components.
IVec3 reduced(IVec3 normal);

constexpr Plane plane_at(IVec3 point, IVec3 normal) {
    return {normal, -wide_dot(normal, point)};
}
/// The points run counter-clockwise as seen from in front. Its normal is zero if they lie in a line.
constexpr Plane plane_through(IVec3 a, IVec3 b, IVec3 c) {
    return plane_at(a, cross(b - a, c - a));
}
/// A plane that bounds a counter-clockwise polygon with this normal along one edge, and faces away from it.
Plane edge_plane(IVec3 from, IVec3 to, IVec3 normal);

/// The sign of the triple product of three normals.
int handedness(IVec3 a, IVec3 b, IVec3 c);

/// (x, y, z) / w. w is positive, or 0 if there is no such point.
struct Point {
    Int256 x{}, y{}, z{};
    Int192 w{};
};

Point meet(const Plane& p, const Plane& q, const Plane& r);
constexpr Point point_at(IVec3 p) {
    return {p.x, p.y, p.z, 1};
}

// Each `side` is 1 in front of the plane, -1 behind it and 0 on it.

constexpr int side(const Plane& plane, IVec3 point) {
    return (wide_dot(plane.normal, point) + plane.offset).sign();
}
int side(const Plane& plane, const Point& point);

/// The sign of a's coordinate less b's, along axis 0, 1 or 2.
int compare(const Point& a, const Point& b, int axis);

/// Each coordinate is within 8 roundings (of 2^-53, relative) of the truth.
DVec3 approximate(const Point& point);

/// The nearest floats to the point times `unit`, which is a power of two. They depend on the point alone, not
/// on the planes that name it, and never decrease as it moves along an axis.
Vec3 rounded(const Point& point, double unit);

/// A plane in doubles, for the filter.
struct RoughPlane {
    DVec3 normal{};
    double offset = 0;

    RoughPlane() = default;
    explicit RoughPlane(const Plane& plane)
        : normal(to_double(plane.normal)), offset(to_double(plane.offset)) {}
};

/// The side of a point that is a grid point or came from `approximate`, or 0 if doubles cannot tell.
inline int rough_side(const RoughPlane& plane, DVec3 point) {
    // A term has 8 roundings from the point, 1 from the normal, 1 from the product and 3 from the sum. 2^-49
    // is 16, which also covers the rounding of the bound itself.
    const DVec3 term{plane.normal.x * point.x, plane.normal.y * point.y, plane.normal.z * point.z};
    const double value = term.x + term.y + term.z + plane.offset;
    const double bound =
        (std::abs(term.x) + std::abs(term.y) + std::abs(term.z) + std::abs(plane.offset)) * 0x1p-49;
    return static_cast<int>(value > bound) - static_cast<int>(value < -bound);
}

/// Exact, and seldom slower than `rough_side`. `rough` is `approximate(point)`.
inline int side(const Plane& plane, const Point& point, DVec3 rough) {
    const int sure = rough_side(RoughPlane(plane), rough);
    return sure != 0 ? sure : side(plane, point);
}

} // namespace scree::exact
