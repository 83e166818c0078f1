#include "csg/ear_clipper.h"

namespace scree::csg {
namespace {

constexpr Index most_dents_to_scan = 64;

double turn(DVec2 a, DVec2 b, DVec2 c) {
    return cross(b - a, c - a);
}

bool near(DVec2 a, DVec2 b) {
    return std::abs(a.x - b.x) + std::abs(a.z - b.z) <= doubt;
}

} // namespace

/// Returns its rightmost node.
Index EarClipper::add_ring(Loop loop) {
    const Index first = size_of(nodes_);
    const Index last = first + size_of(loop) - 1;
    Index rightmost = first;
    for (Index i = first; i <= last; ++i) {
        const Corner& corner = loop[i - first];
        nodes_.push_back({corner.at, corner.point, i == first ? last : i - 1, i == last ? first : i + 1});
        flat_ = std::max(flat_, (std::abs(corner.at.x) + std::abs(corner.at.z)) * 0x1p-20);
        if (corner.at.x > nodes_[rightmost].at.x)
            rightmost = i;
    }
    return rightmost;
}

bool EarClipper::opens_towards(Index node, DVec2 target) const {
    const DVec2 a = nodes_[nodes_[node].previous].at;
    const DVec2 b = nodes_[node].at;
    const DVec2 c = nodes_[nodes_[node].next].at;
    const bool left_of_in = turn(a, b, target) >= 0;
    const bool left_of_out = turn(b, c, target) >= 0;
    return turn(a, b, c) > 0 ? left_of_in && left_of_out : left_of_in || left_of_out;
}

/// A node of the outline that a point inside it can see, to its right.
Index EarClipper::visible_from(DVec2 from) const {
    Index best = 0;
    DVec2 struck{std::numeric_limits<double>::infinity(), from.z};
    Index i = 0;
    do {
        const DVec2 a = nodes_[i].at;
        const DVec2 b = nodes_[nodes_[i].next].at;
        if (a.z <= from.z && from.z <= b.z && a.z < b.z) {
            const double x = a.x + (from.z - a.z) / (b.z - a.z) * (b.x - a.x);
            if (x >= from.x - doubt && x < struck.x) {
                struck.x = x;
                best = a.x > b.x ? i : nodes_[i].next;
            }
        }
        i = nodes_[i].next;
    } while (i != 0);

    // What hides that end of the edge lies in this triangle, and the node nearest to the ray is in the clear.
    const DVec2 end = nodes_[best].at;
    const double up = end.z >= from.z ? 1 : -1;
    bool found = false;
    do {
        const DVec2 at = nodes_[i].at;
        const bool inside = at.x >= from.x - doubt && at.x <= end.x + doubt &&
                            up * (at.z - from.z) >= -doubt && up * (at.z - end.z) <= doubt &&
                            up * turn(struck, end, at) >= -flat_ && up * turn(end, from, at) >= -flat_;
        if (inside && opens_towards(i, from)) {
            const double nearer = up * turn(from, at, nodes_[best].at);
            if (!found || nearer > flat_ || (nearer >= -flat_ && at.x < nodes_[best].at.x))
                best = i;
            found = true;
        }
        i = nodes_[i].next;
    } while (i != 0);
    return best;
}

void EarClipper::bridge_holes(std::span<const Loop> holes) {
    starts_.clear();
    for (const Loop hole : holes)
        starts_.push_back(add_ring(hole));
    sort_stably(std::span(starts_), [&](Index a, Index b) { return nodes_[a].at.x > nodes_[b].at.x; });
    for (const Index inner : starts_) {
        const Index outer = visible_from(nodes_[inner].at);
        const Index inner_twin = size_of(nodes_);
        const Index outer_twin = inner_twin + 1;
        nodes_.push_back({nodes_[inner].at, nodes_[inner].point, nodes_[inner].previous, outer_twin});
        nodes_.push_back({nodes_[outer].at, nodes_[outer].point, inner_twin, nodes_[outer].next});
        nodes_[nodes_[inner].previous].next = inner_twin;
        nodes_[nodes_[outer].next].previous = outer_twin;
        nodes_[outer].next = inner;
        nodes_[inner].previous = outer;
    }
}

void EarClipper::rate(Index node) {
    Node& b = nodes_[node];
    const DVec2 in = b.at - nodes_[b.previous].at;
    const DVec2 out = nodes_[b.next].at - b.at;
    const double area = cross(in, out);
    b.convex = area > flat_;
    shapes_.set(node, b.convex ? area / (dot(in, in) + dot(out, out) + dot(in, out)) : 0);
}

bool EarClipper::blocked(Index ear) const {
    const DVec2 a = nodes_[nodes_[ear].previous].at;
    const DVec2 b = nodes_[ear].at;
    const DVec2 c = nodes_[nodes_[ear].next].at;
    const auto opens_inward = [&](Index end) {
        return turn(a, b, nodes_[end].at) > flat_ && turn(b, c, nodes_[end].at) > flat_;
    };
    const DVec2 min{std::min({a.x, b.x, c.x}), std::min({a.z, b.z, c.z})};
    const DVec2 half = (DVec2{std::max({a.x, b.x, c.x}), std::max({a.z, b.z, c.z})} - min) * 0.5;
    const DVec2 middle = min + half;
    const auto blocks = [&](Index dent) {
        const Node& node = nodes_[dent];
        if (std::max(std::abs(node.at.x - middle.x) - half.x, std::abs(node.at.z - middle.z) - half.z) >
            doubt)
            return false;
        if (node.convex || turn(c, a, node.at) < -flat_ || turn(a, b, node.at) < -flat_ ||
            turn(b, c, node.at) < -flat_)
            return false;
        // The outline may come back to the ear's tip, and leave it through the ear.
        if (near(node.at, b))
            return opens_inward(node.previous) || opens_inward(node.next);
        return !near(node.at, a) && !near(node.at, c);
    };
    if (dents_.size() <= most_dents_to_scan)
        return std::ranges::any_of(dents_, blocks);

    const auto reaches_ear = [&](const RunTree::Rectangle& box) {
        const auto reaches_left_of = [&](DVec2 from, DVec2 to) {
            const DVec2 corner{to.z > from.z ? box.min.x : box.max.x, to.x > from.x ? box.max.z : box.min.z};
            return turn(from, to, corner) >= -2 * flat_;
        };
        return box.max.x >= min.x - doubt && box.max.z >= min.z - doubt &&
               box.min.x <= middle.x + half.x + doubt && box.min.z <= middle.z + half.z + doubt &&
               reaches_left_of(c, a) && reaches_left_of(a, b) && reaches_left_of(b, c);
    };
    return dent_tree_.any_run(reaches_ear, [&](Index first) {
        const Index count = std::min(RunTree::run, size_of(dents_) - first);
        return std::ranges::any_of(std::span(dents_).subspan(first, count), blocks);
    });
}

Index EarClipper::least_bad_ear(Index start) const {
    Index best = start;
    double least = std::numeric_limits<double>::infinity();
    Index i = start;
    do {
        const Node& node = nodes_[i];
        const double area = std::abs(turn(nodes_[node.previous].at, node.at, nodes_[node.next].at));
        // The tip of a spike goes before a corner that merely lies on a straight side.
        const bool straight = dot(node.at - nodes_[node.previous].at, nodes_[node.next].at - node.at) > 0;
        const double harm = straight ? area + 2 * flat_ : area;
        if (harm < least) {
            least = harm;
            best = i;
        }
        i = node.next;
    } while (i != start);
    return best;
}

Index EarClipper::best_ear(Index start) {
    for (bool fresh = false;;) {
        const Index best = shapes_.winner();
        if (shapes_[best] > 0) {
            if (!blocked(best))
                return best;
            shapes_.set(best, 0);
            continue;
        }
        if (fresh)
            return least_bad_ear(start);
        fresh = true;
        Index i = start;
        do {
            rate(i);
            i = nodes_[i].next;
        } while (i != start);
    }
}

void EarClipper::clip(Loop outline, std::span<const Loop> holes, std::vector<Triangle>& out) {
    nodes_.clear();
    flat_ = 0;
    add_ring(outline);
    if (!holes.empty())
        bridge_holes(holes);
    shapes_.reset(size_of(nodes_));
    dents_.clear();
    for (Index i = 0; i < nodes_.size(); ++i) {
        rate(i);
        if (!nodes_[i].convex)
            dents_.push_back(i);
    }
    if (dents_.size() > most_dents_to_scan)
        dent_tree_.build(size_of(dents_), [&](Index i) { return nodes_[dents_[i]].at; });
    Index start = 0;
    for (std::size_t left = nodes_.size(); left > 3; --left) {
        const Index best = best_ear(start);
        Node& ear = nodes_[best];
        out.push_back({nodes_[ear.previous].point, ear.point, nodes_[ear.next].point});
        nodes_[ear.previous].next = ear.next;
        nodes_[ear.next].previous = ear.previous;
        ear.convex = true;
        shapes_.set(best, 0);
        rate(ear.previous);
        rate(ear.next);
        start = ear.next;
    }
    const Node& last = nodes_[start];
    out.push_back({nodes_[last.previous].point, last.point, nodes_[last.next].point});
}

} // namespace scree::csg
