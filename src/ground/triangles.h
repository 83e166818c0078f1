// The ground as triangles, made on demand for a physics engine's narrow phase. There is no collider to keep
// up to date, so none can be stale or have a seam.
#pragma once

#include "core/function_ref.h"

#include <scree/math.h>

#include <array>
#include <cstdint>

namespace scree {

class HeightField;

struct TriangleQuery {
    DVec3 origin; ///< In the world. Everything else, and every triangle, is relative to it.
    /// An oriented box: the points whose dot product with each axis is from `low` to `high`.
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vec3 low, high;
    double min_cell = 0; ///< m. Finer detail is skipped, which bounds the work for a large body.
};

struct GroundTriangle {
    static constexpr int id_bits = 30;

    std::array<Vec3, 3> corners; ///< Counter-clockwise from above.
    std::uint8_t ridges;         ///< Bit i: the ground falls away past the edge from corner i to the next.
    std::uint32_t id;            ///< The same from one query to the next, and unlike any nearby.
    bool of_cave = false;        ///< It is of a wall, and may face any way, or is what a mouth has left.
};

/// Holds the query's box, in the world.
Box bounds_of(const TriangleQuery& query);

/// A bit for each face of the query's box that a point is beyond.
inline unsigned sides_passed(const TriangleQuery& query, Vec3 p) {
    const Vec3 local{dot(p, query.axes[0]), dot(p, query.axes[1]), dot(p, query.axes[2])};
    return unsigned{local.x < query.low.x} | unsigned{local.x > query.high.x} << 1 |
           unsigned{local.y < query.low.y} << 2 | unsigned{local.y > query.high.y} << 3 |
           unsigned{local.z < query.low.z} << 4 | unsigned{local.z > query.high.z} << 5;
}

/// Visits at least the triangles that touch the box, until `visit` returns false. Deformed ground that is
/// flat to a millimetre comes as larger triangles.
void for_each_triangle(const HeightField& field, const TriangleQuery& query,
                       FunctionRef<bool(const GroundTriangle&)> visit);
/// The same, as if no cave had been dug.
void for_each_outer_triangle(const HeightField& field, const TriangleQuery& query,
                             FunctionRef<bool(const GroundTriangle&)> visit);

} // namespace scree
