#include "convex/lump_tree.h"

#include "convex/planes.h"

#include <utility>

namespace scree::convex {
namespace {

/// A hit meshes whole parts again, and a physics engine wraps them again.
constexpr std::size_t max_part_lumps = 24;

constexpr double huge = std::numeric_limits<double>::max();
constexpr Box nowhere{{huge, huge, huge}, {-huge, -huge, -huge}};

DVec3 center_of(const Box& box) {
    return (box.min + box.max) * 0.5;
}

} // namespace

LumpTree::LumpTree(const Box& region) : nodes_{{.bounds = nowhere, .region = region}} {}

PartId LumpTree::part_below(std::uint32_t node, const Box& bounds) {
    const DVec3 center = center_of(bounds);
    std::uint32_t at = node;
    while (nodes_[at].children != unset)
        at = nodes_[at].children + (along(center, nodes_[at].axis) > nodes_[at].middle ? 1 : 0);
    if (nodes_[at].part == unset) {
        nodes_[at].part = static_cast<PartId>(leaves_.size());
        leaves_.push_back({.node = at});
    }
    return nodes_[at].part;
}

void LumpTree::touch(PartId part) {
    if (!std::exchange(leaves_[part].stale, true))
        stale_.push_back(part);
}

void LumpTree::insert(PartId part, const Entry& entry) {
    Leaf& leaf = leaves_[part];
    leaf.entries.push_back(entry);
    if (leaf.entries.size() > max_part_lumps && !std::exchange(leaf.crowded, true))
        crowded_.push_back(part);
    for (std::uint32_t at = leaf.node; at != unset; at = nodes_[at].parent) {
        Box& bounds = nodes_[at].bounds;
        if (contains(bounds, entry.bounds.min) && contains(bounds, entry.bounds.max))
            break;
        bounds = merged(bounds, entry.bounds);
    }
    touch(part);
}

void LumpTree::remove(PartId part, LumpId lump) {
    std::vector<Entry>& entries = leaves_[part].entries;
    *std::ranges::find(entries, lump, &Entry::lump) = entries.back();
    entries.pop_back();
    touch(part);
}

void LumpTree::redraw(PartId part, LumpId lump) {
    std::ranges::find(leaves_[part].entries, lump, &Entry::lump)->drawing.reset();
    touch(part);
}

std::array<Box, 2> LumpTree::halves_of(const Box& region, int axis) {
    const DVec3 half = unit_vector(axis) * (along(region.max - region.min, axis) / 2);
    return {Box{region.min, region.max - half}, Box{region.min + half, region.max}};
}

std::uint32_t LumpTree::add_children(std::uint32_t at, Box region) {
    const DVec3 size = region.max - region.min;
    int axis = size.y > size.x ? 1 : 0;
    axis = size.z > along(size, axis) ? 2 : axis;
    const auto low = static_cast<std::uint32_t>(nodes_.size());
    for (const Box& half : halves_of(region, axis))
        nodes_.push_back({.bounds = nowhere, .region = half, .parent = at});
    nodes_[at] = {
        nodes_[at].bounds, region, nodes_[at].parent, low, unset, axis, along(center_of(region), axis)};
    return low;
}

void LumpTree::halve(PartId part, FunctionRef<void(LumpId, PartId)> moved) {
    const std::uint32_t at = leaves_[part].node;
    Box centers = nowhere;
    for (const Entry& entry : leaves_[part].entries)
        centers = merged(centers, {center_of(entry.bounds), center_of(entry.bounds)});
    if (largest_coordinate(centers.max - centers.min) < 1e-6)
        return;

    const std::uint32_t low = add_children(at, merged(nodes_[at].region, centers));
    const std::vector<Entry> entries = std::exchange(leaves_[part].entries, {});
    leaves_[part].node = along(centers.min, nodes_[at].axis) > nodes_[at].middle ? low + 1 : low;
    nodes_[leaves_[part].node].part = part;
    for (const Entry& entry : entries) {
        const PartId home = part_below(at, entry.bounds);
        insert(home, {entry.bounds, entry.lump, home == part ? entry.drawing : std::nullopt});
        if (home != part)
            moved(entry.lump, home);
    }
}

void LumpTree::balance(FunctionRef<void(LumpId, PartId)> moved) {
    while (!crowded_.empty()) {
        const PartId part = crowded_.back();
        crowded_.pop_back();
        leaves_[part].crowded = false;
        if (leaves_[part].entries.size() > max_part_lumps)
            halve(part, moved);
    }
}

void LumpTree::fit(Node& node) const {
    node.bounds = nowhere;
    if (node.children != unset)
        node.bounds = merged(nodes_[node.children].bounds, nodes_[node.children + 1].bounds);
    else if (node.part != unset)
        for (const Entry& entry : leaves_[node.part].entries)
            node.bounds = merged(node.bounds, entry.bounds);
}

void LumpTree::refit(PartId part) {
    for (std::uint32_t at = leaves_[part].node; at != unset; at = nodes_[at].parent)
        fit(nodes_[at]);
}

void LumpTree::refresh(FunctionRef<void(PartId)> visit) {
    for (const PartId part : stale_) {
        leaves_[part].stale = false;
        refit(part);
        visit(part);
    }
    stale_.clear();
}

/// Walks by the links to parents, so it needs no stack however deep the tree is.
void LumpTree::find(const Box& box, FunctionRef<void(LumpId)> visit) const {
    for (std::uint32_t at = 0;;) {
        const Node& node = nodes_[at];
        const bool meets = overlaps(node.bounds, box);
        if (meets && node.children != unset) {
            at = node.children;
            continue;
        }
        if (meets && node.part != unset)
            for (const Entry& entry : leaves_[node.part].entries)
                if (overlaps(entry.bounds, box))
                    visit(entry.lump);
        // Low children are odd.
        for (; at % 2 == 0; at = nodes_[at].parent)
            if (at == 0)
                return;
        ++at;
    }
}

std::size_t LumpTree::bytes() const {
    std::size_t sum = nodes_.capacity() * sizeof(Node) + leaves_.capacity() * sizeof(Leaf);
    for (const Leaf& leaf : leaves_)
        sum += leaf.entries.capacity() * sizeof(Entry);
    return sum;
}

} // namespace scree::convex
