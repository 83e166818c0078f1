// The boundary of a polyhedron. A face is a plane and a bag of edges, so it may be concave and have holes,
// and a cut leaves nothing in it but the cut's own outline.
#pragma once

#include "csg/tables.h"

#include <scree/material.h>

namespace scree::csg {

struct Edge {
    Index from = none, to = none;
    std::array<Index, 2> planes{}; ///< It runs along the cross product of their normals.
};

/// An edge as one face runs along it, with the face on its left: twice the edge, plus 1 if backwards.
using Use = Index;
constexpr Index edge_of(Use use) {
    return use >> 1;
}

/// What a face shows.
struct Skin {
    enum class Kind : std::uint8_t {
        original, ///< Some of the triangle `source`.
        made,     ///< By an edit.
        wall,     ///< Nothing: the matter goes on in the next cell, past the side `source` of this one.
    };
    Index source = 0;
    MaterialId material = 0;
    Kind kind = Kind::made;
    bool broken = false;

    friend bool operator==(const Skin&, const Skin&) = default;
};

using Triangle = std::array<Index, 3>;

struct Face {
    Bounds bounds{};
    Index plane = none; ///< Matter lies behind it.
    Skin skin{};
    Index first_use = 0, use_count = 0;
    Index first_triangle = 0, triangle_count = 0;

    /// A face that has triangles is finished: it is also all in one piece, with its edges in order.
    bool finished() const { return triangle_count != 0; }
};

/// Each edge has two uses. Where more faces meet, each wedge of matter has an edge of its own.
struct Brep {
    std::vector<Plane> planes;
    std::vector<Point> points;
    std::vector<Edge> edges;
    std::vector<Use> uses;
    std::vector<Triangle> triangles;
    std::vector<Face> faces;
    Bounds bounds;
    bool inverted = false; ///< What is far away is inside.

    std::span<const Use> uses_of(const Face& face) const {
        return {uses.data() + face.first_use, face.use_count};
    }
    std::span<const Triangle> triangles_of(const Face& face) const {
        return {triangles.data() + face.first_triangle, face.triangle_count};
    }
    Index tail(Use use) const {
        const Edge& edge = edges[edge_of(use)];
        return std::array{edge.from, edge.to}[use & 1];
    }
    Index head(Use use) const { return tail(use ^ 1); }
    int side_of(Index point, Index plane) const { return side(planes[plane], points[point], planes); }
    int order(Index a, Index b, int axis) const {
        return a == b ? 0 : compare(points[a], planes, points[b], planes, axis);
    }
    DVec3 direction_of(const Edge& edge) const {
        return direction(planes[edge.planes[0]], planes[edge.planes[1]]);
    }

    Index add_point(Index a, Index b, Index c) {
        points.push_back(meet(planes, a, b, c));
        return size_of(points) - 1;
    }
    Use add_edge(const Edge& edge) {
        edges.push_back(edge);
        return 2 * (size_of(edges) - 1);
    }
    /// Gives a face the uses from `first` to the last, and leaves it unfinished.
    void close(Face& face, Index first) const;
    /// Makes its bounds follow from its edges alone.
    void fit(Face& face) const;

    void clear();
    void append(const Brep& other);
    /// Swaps the inside and the outside.
    void invert();
    /// Puts the name of each point's set in its place.
    void weld(Sets& same_points);
    std::size_t bytes() const;
};

/// Copies faces, and only what they need.
class Copier {
public:
    Brep copy(const Brep& from, std::span<const Face> faces);

private:
    struct Renumbering {
        std::vector<Index> new_of_old, old_of_new;
        Index count = 0;

        void begin(std::size_t most);
        std::span<const Index> olds() const { return {old_of_new.data(), count}; }
    };

    Renumbering planes_, points_, edges_;
};

struct Winding {
    int number = 0;
    bool sure = true; ///< False if the point or its ray was too near an edge or a face for doubles.
};

/// How many times some closed faces go round a point.
Winding winding_of(const Brep& brep, std::span<const Face> faces, DVec3 point);

/// Twice the face's area, along its normal.
DVec3 area_vector(const Brep& brep, const Face& face);

} // namespace scree::csg
