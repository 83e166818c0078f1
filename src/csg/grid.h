// Between metres and the grid.
#pragma once

#include "csg/brep.h"

#include <scree/mesh.h>
#include <scree/result.h>

#include <string_view>

namespace scree::csg {

struct Grid {
    DVec3 origin{};
    double unit = 1; ///< m. A power of two, so that round numbers stay round.

    /// One on which the box reaches up to 2^bits steps from its middle.
    static Grid fitting(const Box& box, int bits);

    DVec3 steps(DVec3 metres) const { return (metres - origin) * (1 / unit); }
    DVec3 metres(DVec3 steps) const { return origin + steps * unit; }
    Box metres(const Bounds& bounds) const {
        return {metres(position_of(bounds.min)), metres(position_of(bounds.max))};
    }
    /// Equal points give equal floats, whichever planes name them.
    Vec3 rounded(const Point& point) const { return to_float(metres(position_of(key_of(point.at)))); }
};

/// That it is closed, and within the limits.
Result<> check_input(const Mesh& mesh, std::string_view name);

/// Of the vertices that its triangles use, moved by `offset` in place of its origin.
Box used_bounds(const Mesh& mesh, DVec3 offset);

/// Its triangles are numbered from `first_source`, and have their facets' materials or else `material`.
Brep soup_of(const Mesh& mesh, DVec3 offset, const Grid& grid, Index first_source = 0,
             MaterialId material = 0);

} // namespace scree::csg
