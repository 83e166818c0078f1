#include "convex/polytope.h"

#include <bit>
#include <limits>

namespace scree::convex {
namespace {

using Index = Polytope::Index;

/// 3 if the face does not meet the vertex.
int slot_of(const Polytope::Junction& junction, std::size_t face) {
    return static_cast<int>(std::ranges::find(junction.faces, face) - junction.faces.begin());
}

} // namespace

void Polytope::fill(PlaneTable& planes) {
    faces.clear();
    for (int face = 0; face < 6; ++face)
        faces.push_back(planes.border(face / 2, face % 2 == 1));
    positions.resize(8);
    junctions.resize(8);
    for (unsigned vertex = 0; vertex < 8; ++vertex) {
        const auto high = [&](unsigned axis) { return vertex >> axis & 1; };
        positions[vertex] = DVec3{high(0) - 0.5, high(1) - 0.5, high(2) - 0.5} * (2 * planes.range());
        // The corners alternate between right-handed and left-handed.
        const unsigned turn = std::popcount(vertex) % 2 == 1 ? 1 : 2;
        for (unsigned k = 0; k < 3; ++k) {
            const unsigned axis = k * turn % 3;
            junctions[vertex].faces[k] = static_cast<Index>(2 * axis + high(axis));
            junctions[vertex].next[k] = static_cast<Index>(vertex ^ 1U << (axis + turn) % 3);
        }
    }
}

bool Polytope::outline(const PlaneTable& planes, std::size_t face, Polygon& out) const {
    out.plane = faces[face];
    out.corners.clear();
    // From the end, where the vertices of the latest cut are.
    std::size_t start = junctions.size() - 1;
    while (slot_of(junctions[start], face) == 3)
        --start;

    const auto across = [&](std::size_t vertex, int slot) {
        return faces[junctions[vertex].faces[(slot + 2) % 3]];
    };
    std::size_t vertex = start;
    int slot = slot_of(junctions[start], face);
    do {
        const std::size_t next = junctions[vertex].next[slot];
        const int next_slot = slot_of(junctions[next], face);
        const bool has_length = planes.side(across(next, next_slot), triple(vertex), positions[vertex]) != 0;
        if (has_length)
            out.corners.push_back({positions[vertex], across(vertex, slot)});
        vertex = next;
        slot = next_slot;
    } while (vertex != start);
    return out.corners.size() >= 3;
}

Box Polytope::bounds() const {
    Box box{positions[0], positions[0]};
    for (const DVec3& position : positions)
        box = merged(box, {position, position});
    return box;
}

Moments Polytope::moments() const {
    // Tetrahedra from vertex 0 to a fan over each face. A fan starts at its face's lowest vertex.
    SmallVector<Index, 64> hubs;
    hubs.resize(faces.size());
    std::ranges::fill(hubs, std::numeric_limits<Index>::max());

    const DVec3 origin = positions[0];
    double sixfold = 0;
    DVec3 first;
    Symmetric second;
    for (std::size_t vertex = 0; vertex < junctions.size(); ++vertex) {
        for (int k = 0; k < 3; ++k) {
            Index& hub = hubs[junctions[vertex].faces[k]];
            const Index next = junctions[vertex].next[k];
            hub = std::min(hub, static_cast<Index>(vertex));
            if (hub == 0 || hub == vertex || hub == next)
                continue;
            const DVec3 a = positions[hub] - origin;
            const DVec3 b = positions[vertex] - origin;
            const DVec3 c = positions[next] - origin;
            const double weight = std::abs(dot(a, cross(b, c)));
            sixfold += weight;
            first = first + (a + b + c) * weight;
            second = second + (outer(a) + outer(b) + outer(c) + outer(a + b + c)) * weight;
        }
    }
    return Moments{std::max(sixfold / 6, 1e-36), first * (1.0 / 24), second * (1.0 / 120)}.moved(origin);
}

double Polytope::thickness(const PlaneTable& planes) const {
    double least = std::numeric_limits<double>::max();
    for (const PlaneId face : faces) {
        double width = 0;
        for (const DVec3& position : positions)
            width = std::max(width, -planes[face].distance(position));
        least = std::min(least, width);
    }
    return least;
}

} // namespace scree::convex
