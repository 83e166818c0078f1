// A mesh under repair. Faces meet at shared points, and each corner has attributes of its own.
#pragma once

#include <scree/mesh.h>
#include <scree/result.h>

#include <array>

namespace scree::mending {

using Index = std::uint32_t;
using Triple = std::array<Index, 3>;
inline constexpr Index none = 0xffffffff;

struct Face {
    Triple points{};
    Triple vertices{};
    Facet facet{};
    Index patch = none; ///< Faces that are joined by edges with two faces each. None for one that was added.
    Index shell = 0;    ///< Patches that are closed and turned as one.
    bool two_sided = false;
    bool flipped = false; ///< It faces away from the way that it was given.

    void flip() {
        std::swap(points[1], points[2]);
        std::swap(vertices[1], vertices[2]);
        flipped = !flipped;
    }
};

/// One face's use of an edge: 3 × the face + the corner that it starts from.
using Side = Index;

constexpr Index next_corner(Index corner) {
    return corner == 2 ? 0 : corner + 1;
}

struct Surface {
    std::vector<Vec3> points{};
    std::vector<Vertex> vertices{}; ///< Their positions are not used.
    std::vector<Tint> tints{};
    std::vector<Face> faces{};
    double size = 0;     ///< m, the diagonal of its box.
    double rounding = 0; ///< m, a few steps of a float at its largest coordinate.

    DVec3 at(Index point) const { return to_double(points[point]); }
    std::array<DVec3, 3> corners(const Face& face) const {
        return {at(face.points[0]), at(face.points[1]), at(face.points[2])};
    }
    /// The normal, as long as twice the area.
    DVec3 area_vector(const Face& face) const {
        const auto [a, b, c] = corners(face);
        return cross(b - a, c - a);
    }
    double area(const Face& face) const { return length(area_vector(face)) / 2; }

    Index from(Side side) const { return faces[side / 3].points[side % 3]; }
    Index to(Side side) const { return faces[side / 3].points[next_corner(side % 3)]; }
    Index apex(Side side) const { return faces[side / 3].points[(side + 2) % 3]; }
    double side_length(Side side) const { return length(at(to(side)) - at(from(side))); }

    /// Adds a vertex with the UVs and the tint of another, and no normal.
    Index vertex_like(Index vertex);
    Index vertex_between(Index a, Index b, float share_of_b);
};

/// Zero stays zero.
inline DVec3 unit(DVec3 v) {
    const double size = length(v);
    return size > 0 ? v / size : DVec3{};
}

/// Welds equal positions. Refuses a mesh that is malformed or over the limit.
Result<Surface> surface_of(const Mesh& mesh);
/// Shares the vertices that are equal, and works out the normals that are missing.
Mesh mesh_of(const Surface& surface);

} // namespace scree::mending
