// The convex hull of a few points, built one point at a time. The points are first rounded to integers, so
// that which side of a face one lies on is decided exactly.
#pragma once

#include <scree/math.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace scree {

/// The points p with dot(normal, p) <= distance.
struct HalfSpace {
    Vec3 normal;
    float distance;
};

/// Keeps its memory from one hull to the next.
class Hull {
public:
    /// False if the points, which must be finite, have no volume between them.
    bool build(std::span<const Vec3> points);

    void append_faces(std::vector<HalfSpace>& out) const;
    /// Three indices into the points for each face, counter-clockwise from outside.
    void append_triangles(std::vector<std::uint32_t>& out) const;
    double volume() const;
    Box bounds() const;

private:
    using Point = BasicVec3<std::int64_t>;

    struct Face {
        std::array<int, 3> corners; ///< Counter-clockwise from outside.
        Point normal;
    };

    Face face(int a, int b, int c) const;
    /// Positive outside the face.
    std::int64_t side(const Face& of, Point point) const;
    bool start();
    void include(int point);

    double unit_ = 0; // m
    std::vector<Point> points_;
    std::vector<Face> faces_;
    std::vector<std::array<int, 2>> edges_;
};

} // namespace scree
