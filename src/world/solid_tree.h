// A tree of boxes over a world's solids, built for one batch of rays.
#pragma once

#include "world/solid_table.h"

namespace scree {

class SolidTree {
public:
    explicit SolidTree(const SolidTable& table);

    /// Replaces each of `nearest` where a solid is nearer.
    void cast_rays(std::span<const Ray> rays, std::span<WorldRayHit> nearest) const;

private:
    /// In depth-first order, so a branch's first child follows it.
    struct Node {
        Box bounds;
        std::uint32_t after = 0;            ///< The node that follows all its descendants.
        const PlacedSolid* solid = nullptr; ///< Of a leaf.
    };

    /// Neighbouring rays go down the tree as one thick ray. Their directions have unit length.
    void cast_together(std::span<Ray> rays, std::span<WorldRayHit> nearest) const;
    void grow(std::span<Node> leaves);

    std::vector<Node> nodes_;
};

} // namespace scree
