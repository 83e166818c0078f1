// A convex polygon with an area, bounded by planes.
#pragma once

#include "convex/planes.h"
#include "convex/small_vector.h"
#include "solid/measures.h"

namespace scree::convex {

struct Corner {
    DVec3 position;   ///< For the filter alone: its last bits depend on how the corner came about.
    PlaneId edge = 0; ///< Bounds the edge that leaves this corner, and faces away from the polygon.
};

struct Polygon {
    PlaneId plane = 0;
    SmallVector<Corner, 5> corners; ///< Counter-clockwise as seen from in front. No three lie in a line.

    std::size_t before(std::size_t i) const { return (i == 0 ? corners.size() : i) - 1; }
    std::size_t after(std::size_t i) const { return i + 1 == corners.size() ? 0 : i + 1; }
    Triple triple(std::size_t i) const { return {plane, corners[before(i)].edge, corners[i].edge}; }
    /// Its position, from its planes alone.
    DVec3 corner(const PlaneTable& planes, std::size_t i) const { return planes.position(triple(i)); }

    /// Works out the positions from the planes. False unless these bound such a polygon.
    bool locate(const PlaneTable& planes);
    /// Turns it to face the other way.
    void flip();
    Joint joint(const PlaneTable& planes) const;
};

/// The union of two polygons that face the same way in one plane, if they share an edge and it is convex.
bool unite(const PlaneTable& planes, const Polygon& a, const Polygon& b, Polygon& out);

} // namespace scree::convex
