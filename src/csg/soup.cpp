#include "csg/soup.h"

namespace scree::csg {
namespace {

/// Two faces that are flatter to each other than this sine would name their edge too vaguely for doubles.
constexpr double least_bend = 0.0015;

IVec3 corner_of(const Brep& soup, Index point) {
    const DVec3 at = soup.points[point].at;
    return {static_cast<std::int64_t>(at.x), static_cast<std::int64_t>(at.y),
            static_cast<std::int64_t>(at.z)};
}

/// Equal planes that face along an axis get equal coefficients, which spares most exact tests between them.
Plane plane_at(IVec3 point, IVec3 normal) {
    const auto sign = [](std::int64_t x) { return x > 0 ? 1 : -static_cast<std::int64_t>(x < 0); };
    const IVec3 signs{sign(normal.x), sign(normal.y), sign(normal.z)};
    return Plane(exact::plane_at(point, dot(signs, signs) == 1 ? signs : normal));
}

std::vector<Index> weld_corners(Brep& soup, std::span<const Key> corners) {
    std::vector<Index> point_of(corners.size());
    IndexTable table;
    table.reset(corners.size());
    soup.points.reserve(corners.size());
    for (Index i = 0; i < corners.size(); ++i) {
        Index& first =
            table.find(hash_of(corners[i]), [&](Index other) { return corners[other] == corners[i]; });
        if (first == none) {
            first = i;
            point_of[i] = size_of(soup.points);
            soup.points.push_back({position_of(corners[i])});
        }
        point_of[i] = point_of[first];
    }
    return point_of;
}

/// Until `name_lines`, an edge's planes are those of the faces that use it.
Use use_between(Brep& soup, IndexTable& table, Index from, Index to, Index plane) {
    const std::uint64_t hash = scramble(std::uint64_t{std::min(from, to)} << 32 | std::max(from, to));
    Index& found = table.find(hash, [&](Index index) {
        return std::minmax(soup.edges[index].from, soup.edges[index].to) == std::minmax(from, to);
    });
    if (found != none && soup.edges[found].from == to && soup.edges[found].planes[1] == none) {
        soup.edges[found].planes[1] = plane;
        return 2 * found + 1;
    }
    found = size_of(soup.edges);
    return soup.add_edge({from, to, {plane, none}});
}

void name_lines(Brep& soup) {
    for (Edge& edge : soup.edges) {
        const Plane& left = soup.planes[edge.planes[0]];
        const DVec3 bend =
            edge.planes[1] == none ? DVec3{} : cross(left.normal, soup.planes[edge.planes[1]].normal);
        if (dot(bend, bend) < least_bend * least_bend) {
            const IVec3 from = corner_of(soup, edge.from);
            edge.planes[1] = size_of(soup.planes);
            soup.planes.push_back(
                plane_at(from, exact::edge_plane(from, corner_of(soup, edge.to), left.exact.normal).normal));
        } else if (dot(bend, soup.points[edge.to].at - soup.points[edge.from].at) < 0) {
            std::swap(edge.planes[0], edge.planes[1]);
        }
    }
}

/// A triangle as seen along an axis.
struct Shadow {
    std::array<std::int64_t, 3> u{}, v{};

    Shadow(const Brep& soup, const Triangle& triangle, int axis) {
        for (int i = 0; i < 3; ++i) {
            const DVec3 at = soup.points[triangle[i]].at;
            u[i] = static_cast<std::int64_t>(along(at, axis == 0 ? 1 : 0));
            v[i] = static_cast<std::int64_t>(along(at, axis == 2 ? 1 : 2));
        }
    }

    /// The side of edge i on which a corner of a shadow lies.
    std::int64_t turn(int i, const Shadow& other, int corner) const {
        const int j = i == 2 ? 0 : i + 1;
        return (u[j] - u[i]) * (other.v[corner] - v[i]) - (v[j] - v[i]) * (other.u[corner] - u[i]);
    }

    /// Whether one edge has beyond it each corner of the other but the `shared`, which are bits. One corner
    /// may also be on its line, on the far side of a shared one.
    bool fences_off(const Shadow& other, unsigned shared) const {
        const std::int64_t area = turn(0, *this, 2);
        for (int i = 0; i < 3 && area != 0; ++i) {
            int beyond = 0;
            for (int corner = 0; corner < 3; ++corner) {
                const std::int64_t inward = area > 0 ? turn(i, other, corner) : -turn(i, other, corner);
                const bool is_shared = (shared >> corner & 1) != 0;
                if (is_shared ? inward == 0 : inward < 0)
                    ++beyond;
                else if (inward == 0 && std::has_single_bit(shared) && behind(i, other, corner, shared))
                    beyond += 4;
            }
            if (beyond == 3 || beyond == 6)
                return true;
        }
        return false;
    }

    bool behind(int i, const Shadow& other, int corner, unsigned shared) const {
        const int j = i == 2 ? 0 : i + 1;
        const int pivot = std::countr_zero(shared);
        const std::int64_t ahead_u = u[i] + u[j] - 2 * other.u[pivot];
        const std::int64_t ahead_v = v[i] + v[j] - 2 * other.v[pivot];
        return ahead_u * (other.u[corner] - other.u[pivot]) + ahead_v * (other.v[corner] - other.v[pivot]) <
               0;
    }
};

/// The side of a plane on which each corner lies. Those that are `shared` with its face are on it.
std::array<int, 3> sides_of(const Brep& soup, const Triangle& triangle, unsigned shared, Index plane) {
    std::array<int, 3> sides{};
    for (int i = 0; i < 3; ++i)
        if ((shared >> i & 1) == 0)
            sides[i] = soup.side_of(triangle[i], plane);
    return sides;
}

/// Which way the edge that is opposite the one shared corner goes through the plane. 0 if it lies in it.
int climb(const std::array<int, 3>& sides, unsigned shared) {
    const int pivot = std::countr_zero(shared);
    return sides[(pivot + 2) % 3] - sides[(pivot + 1) % 3];
}

/// If a triangle only touches a plane, the corner or the edge that does so. Otherwise all of it.
Triangle touching_part(Triangle triangle, const std::array<int, 3>& sides) {
    if (std::ranges::count(sides, 1) != 0 && std::ranges::count(sides, -1) != 0)
        return triangle;
    const Index touching = triangle[std::ranges::find(sides, 0) - sides.begin()];
    for (int i = 0; i < 3; ++i)
        triangle[i] = sides[i] == 0 ? triangle[i] : touching;
    return triangle;
}

unsigned corners_in(const Triangle& triangle, const Triangle& other) {
    unsigned bits = 0;
    for (int i = 0; i < 3; ++i)
        if (triangle[i] == other[0] || triangle[i] == other[1] || triangle[i] == other[2])
            bits |= 1U << i;
    return bits;
}

bool are_joined(const Brep& soup, const Face& a, const Face& b) {
    return std::ranges::any_of(soup.uses_of(a),
                               [&](Use use) { return std::ranges::count(soup.uses_of(b), use ^ 1) != 0; });
}

} // namespace

Brep soup_of(std::span<const Key> corners, std::span<const std::uint32_t> indices) {
    Brep soup;
    const std::vector<Index> point_of = weld_corners(soup, corners);
    const Index count = size_of(indices) / 3;
    soup.planes.reserve(count + count / 4);
    soup.edges.reserve(indices.size() / 2);
    soup.uses.reserve(indices.size());
    soup.triangles.reserve(count);
    soup.faces.reserve(count);
    IndexTable table;
    table.reset(indices.size());
    for (Index i = 0; i < count; ++i) {
        const Triangle ids{indices[3 * i], indices[3 * i + 1], indices[3 * i + 2]};
        const IVec3 a = widened(corners[ids[0]]);
        const IVec3 normal = cross(widened(corners[ids[1]]) - a, widened(corners[ids[2]]) - a);
        if (normal == IVec3{})
            continue;
        const Triangle triangle{point_of[ids[0]], point_of[ids[1]], point_of[ids[2]]};
        const Index index = size_of(soup.faces);
        Bounds bounds;
        for (int k = 0; k < 3; ++k) {
            soup.uses.push_back(use_between(soup, table, triangle[k], triangle[k == 2 ? 0 : k + 1], index));
            bounds.include({corners[ids[k]], corners[ids[k]]});
        }
        soup.planes.push_back(plane_at(a, normal));
        soup.triangles.push_back(triangle);
        soup.faces.push_back(
            {bounds.grown(1), index, {.source = i, .kind = Skin::Kind::original}, 3 * index, 3, index, 1});
        soup.bounds.include(soup.faces.back().bounds);
    }
    name_lines(soup);
    return soup;
}

Brep box_brep(const Bounds& box) {
    constexpr std::array<std::uint32_t, 36> indices{0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                                    2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};
    std::array<Key, 8> corners;
    for (int i = 0; i < 8; ++i)
        corners[i] = {(i & 1) != 0 ? box.max.x : box.min.x, (i & 2) != 0 ? box.max.y : box.min.y,
                      (i & 4) != 0 ? box.max.z : box.min.z};
    Brep brep = soup_of(corners, indices);
    for (Face& face : brep.faces)
        face.skin = {};
    return brep;
}

bool is_star_shaped(const Brep& soup) {
    if (soup.faces.empty() || soup.uses.size() != 2 * soup.edges.size())
        return false;
    DVec3 middle;
    for (const Point& point : soup.points)
        middle = middle + point.at;
    middle = middle / static_cast<double>(soup.points.size());
    if (!std::ranges::all_of(
            soup.faces, [&](const Face& face) { return soup.planes[face.plane].distance(middle) < -doubt; }))
        return false;
    const Winding winding = winding_of(soup, soup.faces, middle);
    return winding.sure && winding.number == 1;
}

bool may_cross(const Brep& soup, const Face& a, const Face& b) {
    const Triangle& of_a = soup.triangles[a.first_triangle];
    const Triangle& of_b = soup.triangles[b.first_triangle];
    const unsigned shared_of_a = corners_in(of_a, of_b);
    const unsigned shared_of_b = corners_in(of_b, of_a);
    const int shared = std::popcount(shared_of_a);
    if (shared == 3 || (shared == 2 && !are_joined(soup, a, b)))
        return true;
    const auto clear = [&](const std::array<int, 3>& sides) {
        return std::abs(sides[0] + sides[1] + sides[2]) == 3 - shared;
    };
    const std::array<int, 3> sides_of_b = sides_of(soup, of_b, shared_of_b, a.plane);
    if (clear(sides_of_b))
        return false;
    const auto apart_along = [&](const Face& face, const Triangle& some_of_a, const Triangle& some_of_b) {
        const int axis = longest_axis(soup.planes[face.plane].normal);
        const Shadow shadow_of_a(soup, some_of_a, axis);
        const Shadow shadow_of_b(soup, some_of_b, axis);
        return shadow_of_a.fences_off(shadow_of_b, shared_of_b) ||
               shadow_of_b.fences_off(shadow_of_a, shared_of_a);
    };
    if (sides_of_b == std::array{0, 0, 0})
        return !apart_along(a, of_a, of_b);
    const std::array<int, 3> sides_of_a = sides_of(soup, of_a, shared_of_a, b.plane);
    if (clear(sides_of_a))
        return false;
    // Each meets the planes' line on one side of the shared corner, and its climb tells which.
    if (shared == 1)
        return climb(sides_of_a, shared_of_a) * climb(sides_of_b, shared_of_b) < 0;
    return !apart_along(a, of_a, touching_part(of_b, sides_of_b)) &&
           !apart_along(b, touching_part(of_a, sides_of_a), of_b);
}

} // namespace scree::csg
