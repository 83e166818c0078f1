#include "repair/box_tree.h"

#include <bit>

namespace scree::mending {
namespace {

constexpr std::size_t leaf_size = 8;

/// Puts two zeros before each of 21 bits.
std::uint64_t spread(double coordinate) {
    auto x = static_cast<std::uint64_t>(coordinate);
    x = (x | x << 32) & 0x001f00000000ffff;
    x = (x | x << 16) & 0x001f0000ff0000ff;
    x = (x | x << 8) & 0x100f00f00f00f00f;
    x = (x | x << 4) & 0x10c30c30c30c30c3;
    return (x | x << 2) & 0x1249249249249249;
}

} // namespace

Path::Path(DVec3 start, DVec3 step, double margin) : start_(start), margin_(margin) {
    const auto inverse = [](double value) { return value == 0 ? 1e200 : 1 / value; };
    inverse_ = {inverse(step.x), inverse(step.y), inverse(step.z)};
}

bool Path::touches(const Bounds& box) const {
    double enter = 0;
    double leave = 1;
    const auto clip = [&](double low, double high, double start, double inverse) {
        const double a = (low - margin_ - start) * inverse;
        const double b = (high + margin_ - start) * inverse;
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
    };
    clip(box.min.x, box.max.x, start_.x, inverse_.x);
    clip(box.min.y, box.max.y, start_.y, inverse_.y);
    clip(box.min.z, box.max.z, start_.z, inverse_.z);
    return enter <= leave;
}

BoxTree::BoxTree(std::span<const Bounds> boxes) {
    if (boxes.empty())
        return;
    Bounds all = boxes[0];
    for (const Bounds& box : boxes)
        all = all.with(box);
    const DVec3 size = to_double(all.max) - to_double(all.min);
    const double scale = 0x1.fffp20 / std::max({size.x, size.y, size.z, 1e-100});
    std::vector<Coded> sorted(boxes.size());
    for (Index i = 0; i < boxes.size(); ++i) {
        const DVec3 p =
            ((to_double(boxes[i].min) + to_double(boxes[i].max)) / 2 - to_double(all.min)) * scale;
        sorted[i] = {spread(p.x) | spread(p.y) << 1 | spread(p.z) << 2, i};
    }
    std::ranges::sort(sorted);
    items_.reserve(boxes.size());
    for (const auto& [code, index] : sorted)
        items_.push_back({boxes[index], index});
    build(sorted, 0);
}

Bounds BoxTree::build(std::span<const Coded> sorted, Index first) {
    const std::size_t at = nodes_.size();
    nodes_.push_back({items_[first].box, first, static_cast<Index>(sorted.size())});
    if (sorted.size() <= leaf_size) {
        for (const Item& item : items_of(nodes_[at]))
            nodes_[at].box = nodes_[at].box.with(item.box);
        return nodes_[at].box;
    }
    const std::uint64_t bit = std::bit_floor(sorted.front().first ^ sorted.back().first);
    const auto below = [&](const Coded& coded) { return (coded.first & bit) == 0; };
    const auto half = static_cast<Index>(
        bit == 0 ? std::ssize(sorted) / 2 : std::ranges::partition_point(sorted, below) - sorted.begin());
    const Bounds low = build(sorted.first(half), first);
    const auto second = static_cast<Index>(nodes_.size());
    const Bounds high = build(sorted.subspan(half), first + half);
    nodes_[at] = {low.with(high), second, 0};
    return nodes_[at].box;
}

BoxTree tree_of_faces(const Surface& surface) {
    std::vector<Bounds> boxes;
    boxes.reserve(surface.faces.size());
    for (const Face& face : surface.faces) {
        const auto corner = [&](int k) { return Bounds::at(surface.points[face.points[k]]); };
        boxes.push_back(corner(0).with(corner(1)).with(corner(2)));
    }
    return BoxTree(boxes);
}

} // namespace scree::mending
