// Cuts polytopes and polygons with planes, exactly.
#pragma once

#include "convex/polytope.h"

namespace scree::convex {

/// Where something lies. A vertex on the plane counts for neither side.
struct Sides {
    bool behind = false, in_front = false;
    double height = 0; ///< m that a polytope stands out in front.

    bool crosses() const { return behind && in_front; }
};

/// Keeps its memory from one cut to the next.
class Knife {
public:
    bool scalar = false;

    Sides measure(const PlaneTable& planes, const Polytope& shape, PlaneId plane);
    Sides measure(const PlaneTable& planes, const Polygon& shape, PlaneId plane);

    /// What of the shape is behind the plane. The last `measure` was of this shape and this plane, either way
    /// round, and found that it crosses. The plane becomes a polytope's last face.
    void keep(const PlaneTable& planes, const Polytope& shape, PlaneId plane, Polytope& out);
    /// The last `measure` was of this shape, and found that the plane crosses it. It keeps what is behind.
    void split(const PlaneTable& planes, Polygon& shape, Polygon& front) const;

    /// Keeps what is behind the plane. False, with the shape as it was, if that is nothing.
    bool clip(const PlaneTable& planes, Polytope& shape, PlaneId plane);
    bool clip(const PlaneTable& planes, Polygon& shape, PlaneId plane);

private:
    using Index = Polytope::Index;

    double* start_measure(PlaneId plane, std::size_t vertices);

    PlaneId measured_ = 0;
    SmallVector<double, 16> distances_; // By vertex. Their signs are exact.
    SmallVector<Index, 64> indices_;
    Polytope spare_;
};

} // namespace scree::convex
