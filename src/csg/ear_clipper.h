// Triangulates a polygon with holes, taking the best-shaped ear each time. Whatever rounding has done to the
// polygon, each of its edges ends up in one triangle and each diagonal in two, so a surface stays closed.
#pragma once

#include "csg/brep.h"
#include "csg/ear_trees.h"

namespace scree::csg {

/// A point of a face, as seen in the face's plane.
struct Corner {
    DVec2 at{};
    Index point = none;
};

using Loop = std::span<const Corner>;

class EarClipper {
public:
    /// The outline runs counter-clockwise, and the holes clockwise.
    void clip(Loop outline, std::span<const Loop> holes, std::vector<Triangle>& out);

private:
    struct Node {
        DVec2 at;
        Index point, previous, next;
        bool convex = false;
    };

    Index add_ring(Loop loop);
    void bridge_holes(std::span<const Loop> holes);
    Index visible_from(DVec2 from) const;
    bool opens_towards(Index node, DVec2 target) const;
    void rate(Index node);
    bool blocked(Index ear) const;
    Index best_ear(Index start);
    Index least_bad_ear(Index start) const;

    std::vector<Node> nodes_;
    Tournament shapes_;        // For each node: above 0 if it may be an ear, and more for a better one.
    std::vector<Index> dents_; // Those that were not convex at first.
    RunTree dent_tree_;        // Only if there are many.
    std::vector<Index> starts_;
    double flat_ = 0; // A cross product up to this is taken for no turn.
};

} // namespace scree::csg
