// A bounding volume hierarchy, built along a Morton curve and walked without a stack.
#pragma once

#include "csg/brep.h"

namespace scree::csg {

class BoxTree {
public:
    /// In depth-first order.
    struct Node {
        Bounds bounds;
        Index item = none; ///< Of a leaf.
        Index end = 0;     ///< One past the last node under it.
    };

    void build(std::span<const Bounds> boxes);
    void build(std::span<const Face> faces);

    /// Calls `visit` with the index of each box that passes `test`. What holds such a box must pass too.
    template <class Test, class Visit>
    void search(const Test& test, const Visit& visit) const {
        search_from(0, [&](Index node) { return test(nodes_[node].bounds); }, visit);
    }

    /// The same among the nodes from `i` on, with a `test` that takes a node's index.
    template <class Test, class Visit>
    void search_from(Index i, const Test& test, const Visit& visit) const {
        for (const Index end = size_of(nodes_); i < end;) {
            const Node& node = nodes_[i];
            const bool passes = test(i);
            if (passes && node.item != none)
                visit(node.item);
            i = passes ? i + 1 : node.end;
        }
    }

    std::span<const Node> nodes() const { return nodes_; }

private:
    Bounds add_nodes(std::span<const std::uint64_t> codes, std::span<const Bounds> boxes);

    std::vector<Node> nodes_;
    std::vector<std::uint64_t> codes_;
    std::vector<Bounds> boxes_;
};

} // namespace scree::csg
