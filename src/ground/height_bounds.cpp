#include "ground/height_bounds.h"

#include <utility>

namespace scree {

HeightBounds::HeightBounds(Rect map_samples) {
    Rect extent = Rect{0, 0, map_samples.x1 - 1, map_samples.z1 - 1}.blocks(leaf_shift);
    leaves_.resize(extent.size());
    for (;; extent = extent.blocks(1)) {
        layers_.push_back({extent, std::vector<HeightRange>(extent.size())});
        if (extent.size() == 1)
            break;
    }
}

Rect HeightBounds::leaves_of(Rect map_samples) const {
    if (map_samples.empty())
        return {};
    // A single row or column of samples still needs a cell.
    const Rect all = nodes(0);
    const Rect cells{map_samples.x0, map_samples.z0, std::max(map_samples.x1 - 1, map_samples.x0 + 1),
                     std::max(map_samples.z1 - 1, map_samples.z0 + 1)};
    const Rect leaves = cells.blocks(leaf_shift);
    return Rect{std::min(leaves.x0, all.x1 - 1), std::min(leaves.z0, all.z1 - 1), leaves.x1, leaves.z1} & all;
}

HeightRange HeightBounds::range(Rect leaves) const {
    int depth = 0;
    for (; leaves.size() > 16; ++depth)
        leaves = leaves.blocks(1);
    HeightRange range;
    for_each(leaves, [&](int x, int z) { range.include(node(depth, x, z)); });
    return range;
}

void HeightBounds::set_leaf(int x, int z, const Leaf& leaf) {
    const Leaf former = std::exchange(leaves_[index(0, x, z)], leaf);
    const bool first_fit = former.map == HeightRange{};
    if (former != leaf && !first_fit)
        journal.note(x >> leaves_shift, z >> leaves_shift);
}

void HeightBounds::refit(Rect leaves) {
    for_each(leaves, [&](int x, int z) {
        layers_[0].ranges[index(0, x, z)] = leaf(x, z).map + leaf(x, z).offsets();
    });
    for (int depth = 1; depth <= root_depth(); ++depth) {
        for_each(leaves.blocks(depth), [&](int x, int z) {
            HeightRange range;
            for_each(Rect::of_block(x, z, 1) & nodes(depth - 1),
                     [&](int child_x, int child_z) { range.include(node(depth - 1, child_x, child_z)); });
            layers_[depth].ranges[index(depth, x, z)] = range;
        });
    }
}

void HeightBounds::grow_fine(Rect leaves, HeightRange offsets) {
    bool grew = false;
    for_each(leaves, [&](int x, int z) {
        HeightRange& fine = leaves_[index(0, x, z)].fine;
        if (offsets.low >= fine.low && offsets.high <= fine.high)
            return;
        fine.include(offsets);
        journal.note(x >> leaves_shift, z >> leaves_shift);
        grew = true;
    });
    if (grew)
        refit(leaves);
}

} // namespace scree
