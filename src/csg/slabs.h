// Tighter bounds for the nodes of a BoxTree, for a soup of long thin triangles. Upright boxes round those
// overlap by the thousand. Each node gets a box that is turned to lie along one of its triangles.
#pragma once

#include "csg/box_tree.h"

namespace scree::csg {

/// For each point of a soup, whether it has many faces, and they go just once round it without a fold. No two
/// of those can cross.
std::vector<std::uint8_t> find_hubs(const Brep& soup);

class Slabs {
public:
    void build(const BoxTree& tree, const Brep& soup);
    void clear() { nodes_ = {}; }
    bool empty() const { return nodes_.empty(); }

    /// False only if a triangle of the soup, whose own node is `leaf`, crosses nothing under a node.
    bool may_cross(Index node, Index leaf, const std::array<DVec3, 3>& corners) const;
    /// False only if a line passes nothing under a node by less than a step.
    bool may_meet(Index node, DVec3 point, DVec3 line) const;

private:
    struct Slab {
        DVec3 normal;
        double min = std::numeric_limits<double>::infinity(), max = -min;
    };
    struct Node {
        std::array<Slab, 3> slabs;
        Index hub = none; // That every face under it has. Boxes cannot tell the faces of a fan apart.
    };

    static Node along_face(const Brep& soup, const Face& face);

    std::vector<Node> nodes_;
};

} // namespace scree::csg
