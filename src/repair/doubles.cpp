#include "repair/doubles.h"

#include "repair/groups.h"

namespace scree::mending {
namespace {

template <class Drops>
std::size_t drop_faces(Surface& surface, Edges& edges, Drops drops) {
    Index kept = 0;
    for (Index face = 0; face < surface.faces.size(); ++face)
        if (!drops(face))
            surface.faces[kept++] = surface.faces[face];
    const std::size_t dropped = surface.faces.size() - kept;
    surface.faces.resize(kept);
    if (dropped > 0)
        edges = Edges(surface);
    return dropped;
}

/// `same` are sides on one edge with one apex. What is kept faces the way that most of them do.
void keep_one(Surface& surface, std::span<const Side> same, std::vector<bool>& dropped) {
    int net = 0;
    for (const Side side : same)
        net += surface.faces[side / 3].two_sided ? 0 : sense(surface, side);
    const Side kept = *std::ranges::find_if(same, [&](Side side) { return sense(surface, side) * net >= 0; });
    surface.faces[kept / 3].two_sided = net == 0;
    for (const Side side : same)
        dropped[side / 3] = side != kept;
}

std::size_t drop_doubled_triangles(Surface& surface, Edges& edges) {
    std::vector<bool> dropped(surface.faces.size());
    std::vector<Side> sides;
    const auto apex = [&](Side side) { return surface.apex(side); };
    for (Index edge = 0; edge < edges.count(); ++edge) {
        if (edges[edge].size() == 2 && apex(edges[edge][0]) != apex(edges[edge][1]))
            continue;
        // Each triangle is looked at once, from the edge between its two lowest points.
        sides.clear();
        for (const Side side : edges[edge])
            if (apex(side) > std::max(surface.from(side), surface.to(side)))
                sides.push_back(side);
        std::ranges::sort(sides, {}, [&](Side side) { return std::pair(apex(side), side); });
        for (auto first = sides.begin(); first != sides.end();) {
            const auto last = std::ranges::upper_bound(first, sides.end(), apex(*first), {}, apex);
            if (last - first > 1)
                keep_one(surface, {first, last}, dropped);
            first = last;
        }
    }
    return drop_faces(surface, edges, [&](Index face) { return dropped[face]; });
}

/// Whether the two faces on a diagonal lie nearly flat, and on opposite sides of it.
bool is_flat_quad(const Surface& surface, std::span<const Side> sides) {
    const auto normal = [&](Side side) {
        return unit(surface.area_vector(surface.faces[side / 3])) * sense(surface, side);
    };
    return dot(normal(sides[0]), normal(sides[1])) < -0.9999;
}

std::size_t drop_doubled_quads(Surface& surface, Edges& edges) {
    std::vector<bool> dropped(surface.faces.size());
    for (Index edge = 0; edge < edges.count(); ++edge) {
        const auto first = edges[edge];
        if (first.size() != 2)
            continue;
        const auto second = edges.between(surface.apex(first[0]), surface.apex(first[1]));
        if (second.size() != 2 || second[0] / 3 < first[0] / 3 ||
            edges.between(surface.apex(second[0]), surface.apex(second[1])).data() != first.data() ||
            !is_flat_quad(surface, first) || !is_flat_quad(surface, second))
            continue;
        const Face& other = surface.faces[second[0] / 3];
        for (const Side side : first) {
            Face& face = surface.faces[side / 3];
            const bool opposed = dot(surface.area_vector(face), surface.area_vector(other)) < 0;
            face.two_sided = face.two_sided || other.two_sided ? face.two_sided && other.two_sided : opposed;
        }
        dropped[second[0] / 3] = dropped[second[1] / 3] = true;
    }
    return drop_faces(surface, edges, [&](Index face) { return dropped[face]; });
}

} // namespace

std::size_t drop_degenerate_faces(Surface& surface, Edges& edges) {
    return drop_faces(surface, edges,
                      [&](Index face) { return surface.area_vector(surface.faces[face]) == DVec3{}; });
}

std::size_t drop_doubled_faces(Surface& surface, Edges& edges) {
    const std::size_t triangles = drop_doubled_triangles(surface, edges);
    return triangles + drop_doubled_quads(surface, edges);
}

std::size_t drop_inner_walls(Surface& surface, Edges& edges) {
    if (std::ranges::none_of(surface.faces, &Face::two_sided))
        return 0;
    // A wall ends on a surface that is whole without it. A card has a free edge, and a two-sided part of the
    // outer surface has an edge that needs it.
    const auto two_sided = [&](Side side) { return surface.faces[side / 3].two_sided; };
    Sets walls(surface.faces.size());
    std::vector<Index> ends;
    std::vector<Index> needed;
    for (Index edge = 0; edge < edges.count(); ++edge) {
        const auto sides = edges[edge];
        const auto count = std::ranges::count_if(sides, two_sided);
        if (count == 0)
            continue;
        const Index face = *std::ranges::find_if(sides, two_sided) / 3;
        for (const Side side : sides)
            if (two_sided(side))
                walls.join(face, side / 3);
        const auto others = std::ssize(sides) - count;
        if (sides.size() == 1 || others % 2 == 1)
            needed.push_back(face);
        else if (others > 0 && count % 2 == 1)
            ends.push_back(face);
    }
    std::vector<bool> inner(surface.faces.size());
    for (const Index face : ends)
        inner[walls.find(face)] = true;
    for (const Index face : needed)
        inner[walls.find(face)] = false;
    return drop_faces(surface, edges, [&](Index face) { return inner[walls.find(face)]; });
}

} // namespace scree::mending
