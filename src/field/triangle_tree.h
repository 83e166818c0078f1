// A closed mesh in a tree of boxes, for the distance to it and for whether a point is inside.
#pragma once

#include <scree/mesh.h>

#include <array>
#include <span>

namespace scree::field {

class TriangleTree {
public:
    struct Side {
        Vec3 from, along;
        Vec3 inward;      ///< In the triangle's plane. Zero if it has no area.
        float per_square; ///< 1 over the square of its length.
    };
    struct Triangle {
        std::array<Side, 3> sides;
        Vec3 normal; ///< Of unit length, or zero.
    };
    struct Branch {
        Vec3 min, max;
        std::uint32_t first; ///< Of its triangles or, if it has none, of its two branches.
        std::uint32_t count;
    };

    /// Each branch is halved, so no path is longer than this.
    static constexpr int max_depth = 32;

    explicit TriangleTree(const Mesh& mesh);

    /// The first is the root.
    std::span<const Branch> branches() const { return branches_; }
    std::span<const Triangle> triangles_of(const Branch& leaf) const {
        return std::span(triangles_).subspan(leaf.first, leaf.count);
    }

private:
    struct Entry;

    void grow(std::uint32_t branch, std::span<Entry> entries);

    std::vector<Branch> branches_;
    std::vector<Triangle> triangles_;
};

} // namespace scree::field
