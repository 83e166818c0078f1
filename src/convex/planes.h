// The planes of one solid. Each is stored once, so planes that coincide have the same id.
//
// Every point is named by three planes, and carries a position in doubles for the filter. Let u be 2^-53 and
// R the range. A rough plane's coefficients are within 6 u of a plane with a normal of length 1, and its
// offset is under 2 R. Cramer's rule then has numerators within 96 u R and a determinant w within 22 u, so a
// position is within 128 u R / |w|. Where |w| < 2^-10 it is worked out exactly instead. So each coordinate is
// within 2^-36 R, and a distance from a plane within 2^-35 R: half of `tolerance`.
#pragma once

#include "convex/exact.h"

#include <vector>

namespace scree::convex {

/// The lowest bit says which way the plane faces. The rest changes when a solid is loaded, so no result may
/// depend on the order of ids.
using PlaneId = std::uint32_t;

constexpr PlaneId flipped(PlaneId id) {
    return id ^ 1;
}
constexpr bool coincide(PlaneId a, PlaneId b) {
    return (a ^ b) <= 1;
}

/// In metres, with a normal of length 1.
struct RoughPlane {
    DVec3 normal;
    double offset = 0;

    constexpr double distance(DVec3 point) const { return dot(normal, point) + offset; }
};

constexpr double along(DVec3 v, int axis) {
    if (axis == 0)
        return v.x;
    return axis == 1 ? v.y : v.z;
}
constexpr DVec3 unit_vector(int axis) {
    return {axis == 0 ? 1.0 : 0.0, axis == 1 ? 1.0 : 0.0, axis == 2 ? 1.0 : 0.0};
}
inline double largest_coordinate(DVec3 v) {
    return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}
inline double reach_of(const Box& box) {
    return std::max(largest_coordinate(box.min), largest_coordinate(box.max));
}

/// The three planes that meet at a point.
using Triple = std::array<PlaneId, 3>;

class PlaneTable {
public:
    /// `unit` is the grid's step in metres: a power of two.
    explicit PlaneTable(double unit) : unit_(unit), tolerance_(range() * 0x1p-34) {}

    double unit() const { return unit_; }
    /// m. All matter lies strictly within this of the origin, along each axis.
    double range() const { return unit_ * exact::max_coordinate; }
    /// m. A rough distance larger than this has the right sign.
    double tolerance() const { return tolerance_; }

    /// The coefficients have no common divisor, and are for a grid that is 2^`shift` times as coarse. A plane
    /// that misses the range becomes one of its borders, with the range on the same side.
    PlaneId add(const exact::Plane& plane, int shift = 0);
    /// The plane of the grid that is nearest to one through a point, in metres.
    PlaneId add(DVec3 normal, DVec3 point);
    /// From a table with the same unit.
    PlaneId add(const PlaneTable& other, PlaneId id);
    /// It faces away from the range.
    PlaneId border(int axis, bool high);

    const RoughPlane& operator[](PlaneId id) const { return rough_[id]; }
    exact::Plane exact(PlaneId id) const { return (id & 1) != 0 ? -exact_[id / 2] : exact_[id / 2]; }
    bool is_axial(PlaneId id) const { return largest_coordinate(rough_[id].normal) == 1; }

    exact::Point exact_point(const Triple& at) const;
    DVec3 position(const Triple& at) const {
        const RoughPlane& p = rough_[at[0]];
        const RoughPlane& q = rough_[at[1]];
        const RoughPlane& r = rough_[at[2]];
        const DVec3 qr = cross(q.normal, r.normal);
        const double w = dot(p.normal, qr);
        if (std::abs(w) < 0x1p-10)
            return exact::approximate(exact_point(at)) * unit_;
        return (qr * p.offset + cross(r.normal, p.normal) * q.offset + cross(p.normal, q.normal) * r.offset) *
               (-1 / w);
    }

    /// 1 in front, -1 behind, 0 on it.
    int exact_side(PlaneId plane, const Triple& at) const {
        if (coincide(plane, at[0]) || coincide(plane, at[1]) || coincide(plane, at[2]))
            return 0;
        return exact::side(exact(plane), exact_point(at));
    }
    int side(PlaneId plane, const Triple& at, DVec3 position) const {
        const double distance = rough_[plane].distance(position);
        if (std::abs(distance) > tolerance_)
            return distance > 0 ? 1 : -1;
        return exact_side(plane, at);
    }

    /// The sign of the triple product of their normals.
    int handedness(const Triple& at) const;

    std::size_t size() const { return exact_.size(); }
    void reserve(std::size_t planes);
    std::size_t bytes() const;

private:
    static constexpr std::uint32_t vacant = 0xffffffff;

    /// Where the plane is, or would go.
    std::uint32_t& slot_of(const exact::Plane& plane);
    PlaneId store(const exact::Plane& plane, const RoughPlane* rough);

    double unit_, tolerance_;
    std::uint64_t salt_ = 1;           // Of the hash, so that forged planes cannot be made to collide.
    std::vector<exact::Plane> exact_;  // The first component of each normal that is not zero is positive.
    std::vector<RoughPlane> rough_;    // By id: both ways round.
    std::vector<std::uint32_t> slots_; // A hash table of indices into `exact_`, at most half full.
};

} // namespace scree::convex
