// Integrals over volumes and areas. All are sums, so a whole is measured by adding up its bits.
#pragma once

#include <scree/solid.h>

namespace scree {

/// The integrals of 1, p and p pᵀ over a volume or an area, about the solid's origin.
struct Moments {
    double size = 0; ///< m³ or m²
    DVec3 first{};
    Symmetric second{};

    /// The size is negative if `b`, `c` and `d` run clockwise as seen from the side away from `a`.
    static Moments tetrahedron(DVec3 a, DVec3 b, DVec3 c, DVec3 d);
    static Moments box(const Box& box);
    static Moments triangle(DVec3 a, DVec3 b, DVec3 c);
    /// `u` and `v` go from the centre to the middles of two sides.
    static Moments rectangle(DVec3 center, DVec3 u, DVec3 v);

    DVec3 centroid() const { return first / size; }
    /// The mean of p pᵀ about the centroid.
    Symmetric spread() const { return second * (1 / size) - outer(centroid()); }
    /// Those of the same thing, moved by `offset`.
    Moments moved(DVec3 offset) const;

    Moments& operator+=(const Moments& other) {
        size += other.size;
        first = first + other.first;
        second = second + other.second;
        return *this;
    }
    friend Moments operator*(const Moments& a, double s) { return {a.size * s, a.first * s, a.second * s}; }
};

/// A patch of area over which two things are joined.
struct Joint {
    float area = 0; ///< m²
    Vec3 center{};
    Vec3 normal{};      ///< Of unit length, from the first to the second.
    Symmetric spread{}; ///< As `Moments::spread`. It gives the strength in bending.

    static Joint of(const Moments& area, Vec3 normal) {
        return {static_cast<float>(area.size), to_float(area.centroid()), normal, area.spread()};
    }
};

/// `mass` is the sum of volumes' moments, each times its density.
MassProperties mass_properties_of(const Moments& mass, double volume);

} // namespace scree
