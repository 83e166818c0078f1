#include "repair/seams.h"

#include "repair/box_tree.h"

#include <numeric>

namespace scree::mending {
namespace {

double reach_beside(const Surface& surface, Tolerance tolerance, double edge_length) {
    return std::max(std::min(tolerance.width, tolerance.edge_share * edge_length), 2 * surface.rounding);
}

/// The points at the ends of some sides.
class Ends {
public:
    Ends(const Surface& surface, std::span<const Side> sides) {
        std::vector<bool> seen(surface.points.size());
        std::vector<Bounds> boxes;
        for (const Side side : sides)
            for (const Index point : {surface.from(side), surface.to(side)})
                if (!seen[point]) {
                    seen[point] = true;
                    points_.push_back(point);
                    boxes.push_back(Bounds::at(surface.points[point]));
                }
        tree_ = BoxTree(boxes);
    }

    std::span<const Index> all() const { return points_; }
    template <class Probe, class Visit>
    void each_in(const Probe& probe, const Visit& visit) const {
        tree_.each_touching(probe, [&](Index i) { visit(points_[i]); });
    }

private:
    std::vector<Index> points_;
    BoxTree tree_{std::span<const Bounds>()};
};

std::vector<double> shortest_edges(const Surface& surface, const Edges& edges) {
    std::vector<double> shortest(surface.points.size(), surface.size);
    for (Index edge = 0; edge < edges.count(); ++edge) {
        const Side side = edges[edge][0];
        const double span = surface.side_length(side);
        for (const Index point : {surface.from(side), surface.to(side)})
            shortest[point] = std::min(shortest[point], span);
    }
    return shortest;
}

struct Junction {
    Side side;
    double along; ///< From 0 at the side's start to 1 at its end.
    Index point;

    friend auto operator<=>(const Junction&, const Junction&) = default;
};

std::vector<Junction> find_junctions(const Surface& surface, const Edges& edges, Tolerance tolerance) {
    const std::vector<Side> open = edges.open_sides();
    const Ends candidates(surface, open);
    std::vector<Junction> junctions;
    for (const Side side : open) {
        const DVec3 start = surface.at(surface.from(side));
        const DVec3 step = surface.at(surface.to(side)) - start;
        const double reach = reach_beside(surface, tolerance, length(step));
        candidates.each_in(Path(start, step, reach), [&](Index point) {
            const DVec3 offset = surface.at(point) - start;
            const double along = dot(offset, step) / dot(step, step);
            const double aside = length(offset - step * along);
            // A point that is as far to the side as it is from an end marks a corner, and not a seam.
            if (aside <= reach && std::min(along, 1 - along) * length(step) > 2 * aside &&
                point != surface.apex(side))
                junctions.push_back({side, along, point});
        });
    }
    std::ranges::sort(junctions);
    return junctions;
}

/// Cuts a face into a fan from the corner opposite each side that has junctions.
void split_face(Surface& surface, std::span<const Junction> junctions) {
    const Index face = junctions[0].side / 3;
    const Triple given = surface.faces[face].vertices;
    Triple holders{face, face, face}; // Which piece has what is left of each side.
    for (const Junction& junction : junctions) {
        const Index start = junction.side % 3;
        const Index end = next_corner(start);
        const Index vertex =
            surface.vertex_between(given[start], given[end], static_cast<float>(junction.along));
        Face rest = surface.faces[holders[start]];
        Face& head = surface.faces[holders[start]];
        head.points[end] = rest.points[start] = junction.point;
        head.vertices[end] = rest.vertices[start] = vertex;
        const auto added = static_cast<Index>(surface.faces.size());
        if (holders[end] == holders[start])
            holders[end] = added;
        holders[start] = added;
        surface.faces.push_back(rest);
    }
}

template <class Reach>
std::size_t weld(Surface& surface, Edges& edges, const Ends& candidates, Reach reach) {
    // A point that draws others stays where it is, so that welds do not chain.
    std::vector<Index> targets(surface.points.size(), none);
    std::size_t moved = 0;
    for (const Index point : candidates.all()) {
        if (targets[point] != none)
            continue;
        targets[point] = point;
        candidates.each_in(Bounds::round(surface.points[point], reach(point)), [&](Index other) {
            if (targets[other] == none &&
                length(surface.at(other) - surface.at(point)) <= std::min(reach(point), reach(other))) {
                targets[other] = point;
                ++moved;
            }
        });
    }
    if (moved == 0)
        return 0;
    for (Face& face : surface.faces)
        for (Index& point : face.points)
            point = targets[point] == none ? point : targets[point];
    edges = Edges(surface);
    return moved;
}

} // namespace

std::size_t weld_rounding(Surface& surface, Edges& edges) {
    std::vector<Side> all(3 * surface.faces.size());
    std::iota(all.begin(), all.end(), 0U);
    return weld(surface, edges, Ends(surface, all), [&](Index) { return 2 * surface.rounding; });
}

std::size_t weld_cracks(Surface& surface, Edges& edges, Tolerance tolerance) {
    const std::vector<Side> open = edges.open_sides();
    if (open.empty())
        return 0;
    const std::vector<double> shortest = shortest_edges(surface, edges);
    return weld(surface, edges, Ends(surface, open),
                [&](Index point) { return reach_beside(surface, tolerance, shortest[point]); });
}

std::size_t mend_t_junctions(Surface& surface, Edges& edges, Tolerance tolerance) {
    const std::vector<Junction> junctions = find_junctions(surface, edges, tolerance);
    const auto face_of = [](const Junction& junction) { return junction.side / 3; };
    for (auto first = junctions.begin(); first != junctions.end();) {
        const auto last = std::ranges::upper_bound(first, junctions.end(), face_of(*first), {}, face_of);
        split_face(surface, {first, last});
        first = last;
    }
    if (!junctions.empty())
        edges = Edges(surface);
    return junctions.size();
}

} // namespace scree::mending
