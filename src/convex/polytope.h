// A convex solid with a volume, bounded by planes.
//
// Exactly three faces meet at each vertex. A cut keeps the vertices that lie on its plane, as if the plane
// stood outside by less than any length. So where more faces meet there are several vertices in one place,
// joined by edges of no length, and a cut has no special cases.
#pragma once

#include "convex/polygon.h"

namespace scree::convex {

struct Polytope {
    using Index = std::uint16_t;

    /// The edge to `next[k]` has `faces[k]` on its left, and `faces[(k + 2) % 3]` on its right.
    struct Junction {
        std::array<Index, 3> faces, next;
    };

    SmallVector<PlaneId, 8>
        faces; ///< They face outward, in the order in which they were cut. Some have no area.
    SmallVector<DVec3, 12> positions;
    SmallVector<Junction, 12> junctions; ///< One for each position.

    /// Becomes the whole range.
    void fill(PlaneTable& planes);

    Triple triple(std::size_t vertex) const {
        const auto& at = junctions[vertex].faces;
        return {faces[at[0]], faces[at[1]], faces[at[2]]};
    }
    /// False if the face has no area.
    bool outline(const PlaneTable& planes, std::size_t face, Polygon& out) const;

    Box bounds() const;
    /// The size is above zero, however thin it is.
    Moments moments() const;
    /// m. The least width across any of its faces.
    double thickness(const PlaneTable& planes) const;
};

} // namespace scree::convex
