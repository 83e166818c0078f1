#include "csg/box_tree.h"

namespace scree::csg {
namespace {

constexpr int item_bits = 25, axis_bits = 13;

/// Two zeros after each bit.
std::uint64_t spread(double coordinate) {
    auto x = static_cast<std::uint64_t>(coordinate);
    x = (x | x << 16) & 0x0000ff0000ff;
    x = (x | x << 8) & 0x00f00f00f00f;
    x = (x | x << 4) & 0x0c30c30c30c3;
    return (x | x << 2) & 0x249249249249;
}

} // namespace

void BoxTree::build(std::span<const Bounds> boxes) {
    nodes_.clear();
    if (boxes.empty())
        return;
    Bounds all;
    for (const Bounds& box : boxes)
        all.include(box);
    const double scale = ((1 << axis_bits) - 1) / along(all.size(), longest_axis(all.size()));
    codes_.resize(boxes.size());
    for (Index i = 0; i < boxes.size(); ++i) {
        const DVec3 at = (boxes[i].center() - position_of(all.min)) * scale;
        codes_[i] = (spread(at.x) << 2 | spread(at.y) << 1 | spread(at.z)) << item_bits | i;
    }
    std::ranges::sort(codes_);
    nodes_.reserve(2 * boxes.size());
    add_nodes(codes_, boxes);
}

void BoxTree::build(std::span<const Face> faces) {
    boxes_.resize(faces.size());
    std::ranges::transform(faces, boxes_.begin(), &Face::bounds);
    build(boxes_);
}

// Each level uses up a bit of the codes, so it goes no more than 64 deep.
Bounds BoxTree::add_nodes(std::span<const std::uint64_t> codes, std::span<const Bounds> boxes) {
    const Index index = size_of(nodes_);
    if (codes.size() == 1) {
        const auto item = static_cast<Index>(codes[0] & ((1 << item_bits) - 1));
        nodes_.push_back({boxes[item], item, index + 1});
        return boxes[item];
    }
    nodes_.emplace_back();
    const std::uint64_t bit = std::bit_floor(codes.front() ^ codes.back());
    const auto middle =
        std::ranges::partition_point(codes, [&](std::uint64_t code) { return (code & bit) == 0; });
    Bounds bounds = add_nodes({codes.begin(), middle}, boxes);
    bounds.include(add_nodes({middle, codes.end()}, boxes));
    nodes_[index] = {bounds, none, size_of(nodes_)};
    return bounds;
}

} // namespace scree::csg
