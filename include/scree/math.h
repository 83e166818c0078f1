// Vectors, rotations and boxes. Metres; right-handed; Y is up. World positions are doubles.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <type_traits>

namespace scree {

/// A point or a step on the horizontal plane. On a map, x runs east and z south.
struct DVec2 {
    double x = 0, z = 0;

    friend constexpr DVec2 operator+(DVec2 a, DVec2 b) { return {a.x + b.x, a.z + b.z}; }
    friend constexpr DVec2 operator-(DVec2 a, DVec2 b) { return {a.x - b.x, a.z - b.z}; }
    friend constexpr DVec2 operator*(DVec2 a, double s) { return {a.x * s, a.z * s}; }
    friend constexpr double dot(DVec2 a, DVec2 b) { return a.x * b.x + a.z * b.z; }
    friend constexpr double cross(DVec2 a, DVec2 b) { return a.x * b.z - a.z * b.x; }
    friend double length(DVec2 a) { return std::sqrt(dot(a, a)); }
    friend constexpr bool operator==(DVec2, DVec2) = default;
};

template <class T>
struct BasicVec3 {
private:
    using V = BasicVec3;

public:
    T x = 0, y = 0, z = 0;

    friend constexpr V operator+(V a, V b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr V operator-(V a, V b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr V operator-(V a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr V operator*(V a, T s) { return {a.x * s, a.y * s, a.z * s}; }
    friend constexpr V operator/(V a, T s) { return {a.x / s, a.y / s, a.z / s}; }
    friend constexpr T dot(V a, V b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend constexpr V cross(V a, V b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
    friend T length(V a) { return std::sqrt(dot(a, a)); }
    friend V normalized(V a) { return a / length(a); }
    friend bool is_finite(V a) { return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z); }
    friend constexpr bool operator==(V, V) = default;
};
using Vec3 = BasicVec3<float>;
using DVec3 = BasicVec3<double>;

constexpr DVec3 to_double(Vec3 v) {
    return {v.x, v.y, v.z};
}
constexpr Vec3 to_float(DVec3 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
constexpr DVec2 horizontal(DVec3 v) {
    return {v.x, v.z};
}

template <class T>
    requires std::is_floating_point_v<T>
constexpr T radians(T degrees) {
    return degrees * (std::numbers::pi_v<T> / 180);
}

/// A unit quaternion.
struct Quat {
    float x = 0, y = 0, z = 0, w = 1;

    /// The rotation `b`, then `a`.
    friend constexpr Quat operator*(Quat a, Quat b) {
        return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
    }
    friend constexpr Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }
    friend constexpr bool operator==(Quat, Quat) = default;
};

/// Turns counter-clockwise about a unit `axis`. Gives the same bits on every platform.
Quat axis_angle(Vec3 axis, double angle);

template <class T>
constexpr BasicVec3<T> rotate(Quat q, BasicVec3<T> v) {
    const BasicVec3<T> axis{q.x, q.y, q.z};
    const BasicVec3<T> twice = cross(axis, v) * 2;
    return v + twice * q.w + cross(axis, twice);
}

struct Pose {
    DVec3 position{};
    Quat rotation{};
};

/// A point that is given in the frame of `pose`, as seen from outside that frame.
constexpr DVec3 from_local(const Pose& pose, DVec3 point) {
    return pose.position + rotate(pose.rotation, point);
}
constexpr DVec3 to_local(const Pose& pose, DVec3 point) {
    return rotate(inverse(pose.rotation), point - pose.position);
}
constexpr Pose from_local(const Pose& pose, const Pose& inner) {
    return {from_local(pose, inner.position), pose.rotation * inner.rotation};
}
constexpr Pose to_local(const Pose& pose, const Pose& outer) {
    return {to_local(pose, outer.position), inverse(pose.rotation) * outer.rotation};
}

/// A symmetric 3 x 3 matrix, such as an inertia tensor.
struct Symmetric {
private:
    using S = Symmetric;

public:
    double xx = 0, yy = 0, zz = 0, xy = 0, xz = 0, yz = 0;

    friend constexpr S operator+(const S& a, const S& b) {
        return {a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
    }
    friend constexpr S operator*(const S& a, double s) {
        return {a.xx * s, a.yy * s, a.zz * s, a.xy * s, a.xz * s, a.yz * s};
    }
    friend constexpr S operator-(const S& a, const S& b) { return a + b * -1; }
    friend constexpr DVec3 operator*(const S& a, DVec3 v) {
        return {a.xx * v.x + a.xy * v.y + a.xz * v.z, a.xy * v.x + a.yy * v.y + a.yz * v.z,
                a.xz * v.x + a.yz * v.y + a.zz * v.z};
    }
};

/// A vector times its own transpose.
constexpr Symmetric outer(DVec3 v) {
    return {v.x * v.x, v.y * v.y, v.z * v.z, v.x * v.y, v.x * v.z, v.y * v.z};
}

struct Ray {
    DVec3 origin{};
    Vec3 direction{0, -1, 0}; ///< Any length but zero.
    double max_distance = 1e9;
};

/// An axis-aligned box.
struct Box {
    DVec3 min{}, max{};
};

constexpr bool overlaps(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}
constexpr bool contains(const Box& a, DVec3 point) {
    return overlaps(a, {point, point});
}
constexpr Box merged(const Box& a, const Box& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
}
constexpr Box expanded(const Box& a, double margin) {
    return {a.min - DVec3{margin, margin, margin}, a.max + DVec3{margin, margin, margin}};
}

} // namespace scree
