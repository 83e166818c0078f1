// Convex shapes as the planes that bound them, as level editors keep them, so that one can be cut out of
// another before a solid is made.
#pragma once

#include <scree/math.h>

#include <span>
#include <vector>

namespace scree {

class Brush {
public:
    /// The points p with dot(normal, p) <= distance.
    struct Side {
        DVec3 normal;
        double distance;
    };

    /// The convex hull. It is empty if the points are flat.
    explicit Brush(std::span<const DVec3> points);

    bool empty() const { return corners_.empty(); }
    std::span<const DVec3> corners() const { return corners_; }
    Box bounds() const;
    /// Whether it fills its bounds.
    bool is_box() const;

    /// Appends convex shapes that make up what is left of it. If the cutter misses, that is itself.
    void subtract(const Brush& cutter, std::vector<Brush>& out) const;

private:
    Brush() = default;

    Brush clipped(const Side& side) const;
    /// Finds the corners, and drops the sides that do not touch it.
    void find_corners();

    std::vector<Side> sides_;
    std::vector<DVec3> corners_;
};

} // namespace scree
