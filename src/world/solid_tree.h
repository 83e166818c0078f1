// A tree of boxes over a world's solids, built for one batch of rays.
#pragma once

#include "world/solid_table.h"

namespace scree {

class SolidTree {
public:
    explicit SolidTree(const SolidTable& table);

    /// Replaces `nearest` if a solid is nearer. The direction has unit length.
    void cast_ray(const Ray& ray, WorldRayHit& nearest) const;

private:
    /// In depth-first order, so a branch's first child follows it.
    struct Node {
        Box bounds;
        std::uint32_t after = 0;            ///< The node that follows all its descendants.
        const PlacedSolid* solid = nullptr; ///< Of a leaf.
    };

    void grow(std::span<Node> leaves);

    std::vector<Node> nodes_;
};

} // namespace scree
