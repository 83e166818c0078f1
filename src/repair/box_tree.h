// A hierarchy of boxes, split along a Morton curve.
#pragma once

#include "repair/surface.h"

#include <span>

namespace scree::mending {

struct Bounds {
    Vec3 min{}, max{};

    static Bounds at(Vec3 point) { return {point, point}; }
    static Bounds round(Vec3 point, double radius) {
        const Vec3 half = to_float({radius, radius, radius});
        return {point - half, point + half};
    }
    Bounds with(const Bounds& b) const {
        return {{std::min(min.x, b.min.x), std::min(min.y, b.min.y), std::min(min.z, b.min.z)},
                {std::max(max.x, b.max.x), std::max(max.y, b.max.y), std::max(max.z, b.max.z)}};
    }
    bool touches(const Bounds& b) const {
        // Which comparison fails cannot be predicted, so all six are made.
        return (int{min.x <= b.max.x} & int{b.min.x <= max.x} & int{min.y <= b.max.y} &
                int{b.min.y <= max.y} & int{min.z <= b.max.z} & int{b.min.z <= max.z}) != 0;
    }
};

/// What lies within `margin` of the line from `start` to `start + step`, as a test for boxes.
class Path {
public:
    Path(DVec3 start, DVec3 step, double margin);
    bool touches(const Bounds& box) const;

private:
    DVec3 start_, inverse_;
    double margin_;
};

class BoxTree {
public:
    explicit BoxTree(std::span<const Bounds> boxes);

    /// Calls `visit(index)` for each box that `probe.touches`.
    template <class Probe, class Visit>
    void each_touching(const Probe& probe, const Visit& visit, Index from = 0) const {
        if (items_.empty() || !probe.touches(nodes_[from].box))
            return;
        const Node& node = nodes_[from];
        if (node.count == 0) {
            each_touching(probe, visit, from + 1);
            each_touching(probe, visit, node.first);
        }
        for (const Item& item : items_of(node))
            if (probe.touches(item.box))
                visit(item.index);
    }

    /// Calls `visit(a, b)` once for each pair of boxes that touch, until it returns false.
    template <class Visit>
    void each_pair(const Visit& visit) const {
        if (!items_.empty())
            pairs_within(0, visit);
    }

private:
    struct Item {
        Bounds box;
        Index index;
    };
    /// A leaf has `count` items from `first`. A branch has none: its children are the next node and `first`.
    struct Node {
        Bounds box;
        Index first, count;
    };
    using Coded = std::pair<std::uint64_t, Index>;

    Bounds build(std::span<const Coded> sorted, Index first);
    std::span<const Item> items_of(const Node& node) const {
        return {items_.data() + (node.count != 0 ? node.first : 0), node.count};
    }

    template <class Visit>
    static bool pairs_with(const Item& item, std::span<const Item> others, const Visit& visit) {
        return std::ranges::all_of(others, [&](const Item& other) {
            return !item.box.touches(other.box) || visit(item.index, other.index);
        });
    }

    template <class Visit>
    bool pairs_within(Index at, const Visit& visit) const {
        const Node& node = nodes_[at];
        if (node.count == 0)
            return pairs_within(at + 1, visit) && pairs_within(node.first, visit) &&
                   pairs_between(at + 1, node.first, visit);
        const auto items = items_of(node);
        for (std::size_t i = 1; i < items.size(); ++i)
            if (!pairs_with(items[i], items.first(i), visit))
                return false;
        return true;
    }

    template <class Visit>
    bool pairs_between(Index a, Index b, const Visit& visit) const {
        if (!nodes_[a].box.touches(nodes_[b].box))
            return true;
        if (nodes_[a].count != 0)
            std::swap(a, b);
        // Swapping them makes the two descend by turns.
        if (nodes_[a].count == 0)
            return pairs_between(b, a + 1, visit) && pairs_between(b, nodes_[a].first, visit);
        return std::ranges::all_of(items_of(nodes_[a]), [&](const Item& item) {
            return !item.box.touches(nodes_[b].box) || pairs_with(item, items_of(nodes_[b]), visit);
        });
    }

    std::vector<Item> items_;
    std::vector<Node> nodes_;
};

BoxTree tree_of_faces(const Surface& surface);

} // namespace scree::mending
