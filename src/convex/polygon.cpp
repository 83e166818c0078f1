#include "convex/polygon.h"

#include <utility>

namespace scree::convex {
namespace {

int side(const PlaneTable& planes, PlaneId plane, const Polygon& polygon, std::size_t corner) {
    return planes.side(plane, polygon.triple(corner), polygon.corners[corner].position);
}

/// Whether corner `i` of `a` is corner `j` of `b`.
bool same_corner(const PlaneTable& planes, const Polygon& a, std::size_t i, const Polygon& b, std::size_t j) {
    return side(planes, a.corners[i].edge, b, j) == 0 && side(planes, a.corners[a.before(i)].edge, b, j) == 0;
}

/// Appends the corners from the end of an edge round to its start, but not that.
void append_all_but(const Polygon& from, std::size_t edge, bool straight, Polygon& out) {
    const std::size_t first = from.after(edge);
    for (std::size_t i = straight ? from.after(first) : first; i != edge; i = from.after(i))
        out.corners.push_back(from.corners[i]);
}

} // namespace

void Polygon::flip() {
    plane = flipped(plane);
    std::ranges::reverse(corners);
    const PlaneId first = corners[0].edge;
    for (std::size_t i = 0; i + 1 < corners.size(); ++i)
        corners[i].edge = corners[i + 1].edge;
    corners.back().edge = first;
}

bool Polygon::locate(const PlaneTable& planes) {
    // Each corner turns left, each edge has a length, and the edges' normals go round just once.
    int laps = 0;
    bool past_first = false;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        if (planes.handedness(triple(i)) <= 0)
            return false;
        corners[i].position = corner(planes, i);
        if (!(largest_coordinate(corners[i].position) <= 1.01 * planes.range()) ||
            side(planes, corners[after(i)].edge, *this, i) >= 0)
            return false;
        const bool past = i != 0 && planes.handedness({plane, corners[0].edge, corners[i].edge}) > 0;
        laps += past && !past_first ? 1 : 0;
        past_first = past;
    }
    return laps == 1;
}

Joint Polygon::joint(const PlaneTable& planes) const {
    // About the first corner, so that a small area far from the origin keeps its digits.
    const DVec3 normal = planes[plane].normal;
    const DVec3 origin = corner(planes, 0);
    DVec3 b = corner(planes, 1) - origin;
    double doubled = 0;
    DVec3 first;
    Symmetric second;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        const DVec3 a = std::exchange(b, corner(planes, i) - origin);
        const double weight = std::abs(dot(cross(a, b), normal));
        doubled += weight;
        first = first + (a + b) * weight;
        second = second + (outer(a) + outer(b) + outer(a + b)) * weight;
    }
    // The true area is above zero, however thin.
    doubled = std::max(doubled, 1e-24);
    const DVec3 center = first * (1 / (3 * doubled));
    return {static_cast<float>(doubled / 2), to_float(origin + center), to_float(normal),
            second * (1 / (12 * doubled)) - outer(center)};
}

bool unite(const PlaneTable& planes, const Polygon& a, const Polygon& b, Polygon& out) {
    const auto close = [&](std::size_t i, std::size_t j) {
        return largest_coordinate(a.corners[i].position - b.corners[j].position) <= planes.tolerance();
    };
    for (std::size_t i = 0; i < a.corners.size(); ++i) {
        for (std::size_t j = 0; j < b.corners.size(); ++j) {
            if (!close(i, b.after(j)) || !close(a.after(i), j))
                continue;
            const int turn_into_b = side(planes, a.corners[a.before(i)].edge, b, b.after(b.after(j)));
            const int turn_into_a = side(planes, b.corners[b.before(j)].edge, a, a.after(a.after(i)));
            if (turn_into_a > 0 || turn_into_b > 0 || !same_corner(planes, a, i, b, b.after(j)) ||
                !same_corner(planes, a, a.after(i), b, j))
                continue;
            out.plane = a.plane;
            out.corners.clear();
            append_all_but(a, i, turn_into_a == 0, out);
            append_all_but(b, j, turn_into_b == 0, out);
            return true;
        }
    }
    return false;
}

} // namespace scree::convex
