#include "convex/knife.h"

#include "convex/distances.h"

#include <utility>

namespace scree::convex {

double* Knife::start_measure(PlaneId plane, std::size_t vertices) {
    measured_ = plane;
    distances_.resize(vertices);
    return distances_.data();
}

Sides Knife::measure(const PlaneTable& planes, const Polytope& shape, PlaneId plane) {
    double* distances = start_measure(plane, shape.positions.size());
    const double tolerance = planes.tolerance();
    const DistanceRange range = measure_distances(planes[plane], shape.positions, distances, scalar);
    Sides sides{range.low<-tolerance, range.high> tolerance, range.high};
    if (range.nearest > tolerance)
        return sides;
    for (std::size_t i = 0; i < shape.positions.size(); ++i) {
        if (std::abs(distances[i]) > tolerance)
            continue;
        const int side = planes.exact_side(plane, shape.triple(i));
        distances[i] = side;
        sides.behind |= side < 0;
        sides.in_front |= side > 0;
    }
    return sides;
}

Sides Knife::measure(const PlaneTable& planes, const Polygon& shape, PlaneId plane) {
    double* distances = start_measure(plane, shape.corners.size());
    const RoughPlane rough = planes[plane];
    const double tolerance = planes.tolerance();
    Sides sides;
    for (std::size_t i = 0; i < shape.corners.size(); ++i) {
        double distance = rough.distance(shape.corners[i].position);
        if (std::abs(distance) <= tolerance)
            distance = planes.exact_side(plane, shape.triple(i));
        distances[i] = distance;
        sides.behind |= distance < 0;
        sides.in_front |= distance > 0;
    }
    return sides;
}

void Knife::keep(const PlaneTable& planes, const Polytope& shape, PlaneId plane, Polytope& out) {
    // Which vertices go is all but random, so the loops count instead of branching.
    constexpr Index gone = 0xffff;
    const double sign = plane == measured_ ? 1 : -1;
    const std::size_t vertex_count = shape.positions.size();
    const std::size_t face_count = shape.faces.size();
    indices_.resize(2 * vertex_count + 4 * face_count + 2);
    Index* const new_vertex = indices_.data();
    Index* const kept = new_vertex + vertex_count;
    Index* const new_face = kept + vertex_count;
    Index* const entry = new_face + face_count;     // By face: where its outline comes back from the cut.
    Index* const severed_from = entry + face_count; // For each severed edge, the end that stays...
    Index* const severed_slot = severed_from + face_count + 1; // ...and which of its edges it is.

    Index count = 0;
    for (std::size_t i = 0; i < vertex_count; ++i) {
        const int stays = static_cast<int>(distances_[i] * sign <= 0);
        new_vertex[i] = static_cast<Index>(count | (stays - 1));
        kept[count] = static_cast<Index>(i);
        count = static_cast<Index>(count + stays);
    }

    std::fill_n(new_face, face_count, 0);
    std::size_t severed = 0;
    for (Index i = 0; i < count; ++i) {
        const Polytope::Junction junction = shape.junctions[kept[i]];
        for (Index k = 0; k < 3; ++k) {
            new_face[junction.faces[k]] = 1;
            severed_from[severed] = i;
            severed_slot[severed] = k;
            severed += static_cast<std::size_t>(new_vertex[junction.next[k]] == gone);
        }
    }

    // By Euler's formula, as three faces meet at each vertex.
    out.faces.resize((count + severed) / 2 + 2);
    out.positions.resize(count + severed);
    out.junctions.resize(count + severed);
    Index cap = 0;
    for (std::size_t i = 0; i < face_count; ++i) {
        out.faces[cap] = shape.faces[i];
        cap = static_cast<Index>(cap + std::exchange(new_face[i], cap));
    }
    out.faces[cap] = plane;

    for (Index i = 0; i < count; ++i) {
        const auto [faces, next] = shape.junctions[kept[i]];
        out.positions[i] = shape.positions[kept[i]];
        out.junctions[i] = {{new_face[faces[0]], new_face[faces[1]], new_face[faces[2]]},
                            {new_vertex[next[0]], new_vertex[next[1]], new_vertex[next[2]]}};
    }

    for (std::size_t i = 0; i < severed; ++i) {
        const auto vertex = static_cast<Index>(count + i);
        Polytope::Junction& from = out.junctions[severed_from[i]];
        const Index slot = severed_slot[i];
        const Index left = from.faces[slot];
        const Index right = from.faces[(slot + 2) % 3];
        from.next[slot] = vertex;
        entry[right] = vertex;
        out.junctions[vertex] = {{right, cap, left}, {severed_from[i], gone, gone}};
        out.positions[vertex] = planes.position({plane, out.faces[left], out.faces[right]});
    }
    for (std::size_t vertex = count; vertex < count + severed; ++vertex) {
        const Index next = entry[out.junctions[vertex].faces[2]];
        out.junctions[vertex].next[2] = next;
        out.junctions[next].next[1] = static_cast<Index>(vertex);
    }
}

void Knife::split(const PlaneTable& planes, Polygon& shape, Polygon& front) const {
    // The corners in front are one run.
    std::size_t first = 0;
    while (distances_[first] <= 0 || distances_[shape.before(first)] > 0)
        ++first;
    const std::size_t last_behind = shape.before(first);
    const auto crossing = [&](std::size_t kept, PlaneId edge) {
        return distances_[kept] == 0 ? shape.corners[kept].position
                                     : planes.position({shape.plane, edge, measured_});
    };
    const PlaneId leaving = shape.corners[last_behind].edge;
    const DVec3 exit = crossing(last_behind, leaving);

    front.plane = shape.plane;
    front.corners.clear();
    front.corners.push_back({exit, leaving});
    std::size_t i = first;
    for (; distances_[i] > 0; i = shape.after(i))
        front.corners.push_back(shape.corners[i]);
    const PlaneId returning = front.corners.back().edge;
    const DVec3 entry = crossing(i, returning);
    front.corners.push_back({entry, flipped(measured_)});

    SmallVector<Corner, 12> behind;
    if (distances_[i] != 0)
        behind.push_back({entry, returning});
    for (; i != last_behind; i = shape.after(i))
        behind.push_back(shape.corners[i]);
    if (distances_[i] != 0)
        behind.push_back(shape.corners[i]);
    behind.push_back({exit, measured_});
    shape.corners.resize(behind.size());
    std::ranges::copy(behind, shape.corners.begin());
}

bool Knife::clip(const PlaneTable& planes, Polytope& shape, PlaneId plane) {
    const Sides sides = measure(planes, shape, plane);
    if (sides.crosses()) {
        keep(planes, shape, plane, spare_);
        shape = spare_;
    }
    return sides.behind;
}

bool Knife::clip(const PlaneTable& planes, Polygon& shape, PlaneId plane) {
    const Sides sides = measure(planes, shape, plane);
    if (sides.crosses()) {
        Polygon front;
        split(planes, shape, front);
    }
    return sides.behind || !sides.in_front;
}

} // namespace scree::convex
