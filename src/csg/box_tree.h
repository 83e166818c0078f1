// A bounding volume hierarchy, built along a Morton curve and walked without a stack.
#pragma once

#include "csg/brep.h"

namespace scree::csg {

class BoxTree {
public:
    void build(std::span<const Bounds> boxes);
    void build(std::span<const Face> faces);

    /// Calls `visit` with the index of each box that passes `test`. What holds such a box must pass too.
    template <class Test, class Visit>
    void search(const Test& test, const Visit& visit) const {
        search_from(0, test, visit);
    }

    /// Calls `visit` once for each two boxes that overlap, until soon after it returns false.
    template <class Visit>
    void for_each_pair(const Visit& visit) const {
        bool more = true;
        for (Index i = 0; i < nodes_.size() && more; ++i) {
            const Node& leaf = nodes_[i];
            if (leaf.item != none)
                search_from(
                    i + 1, [&](const Bounds& box) { return box.overlaps(leaf.bounds); },
                    [&](Index other) { more = visit(leaf.item, other); });
        }
    }

private:
    /// In depth-first order.
    struct Node {
        Bounds bounds;
        Index item = none; // Of a leaf.
        Index end = 0;     // One past the last node under it.
    };

    template <class Test, class Visit>
    void search_from(Index i, const Test& test, const Visit& visit) const {
        for (const Index end = size_of(nodes_); i < end;) {
            const Node& node = nodes_[i];
            const bool passes = test(node.bounds);
            if (passes && node.item != none)
                visit(node.item);
            i = passes ? i + 1 : node.end;
        }
    }

    Bounds add_nodes(std::span<const std::uint64_t> codes, std::span<const Bounds> boxes);

    std::vector<Node> nodes_;
    std::vector<std::uint64_t> codes_;
    std::vector<Bounds> boxes_;
};

} // namespace scree::csg
