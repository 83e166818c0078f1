// Which faces meet at each edge.
#pragma once

#include "repair/surface.h"

#include <span>

namespace scree::mending {

/// Stale once the surface's faces change.
class Edges {
public:
    explicit Edges(const Surface& surface);

    Index count() const { return static_cast<Index>(high_points_.size()); }
    /// In rising order.
    std::span<const Side> operator[](Index edge) const {
        return {sides_.data() + first_sides_[edge], sides_.data() + first_sides_[edge + 1]};
    }
    /// Empty if no edge joins the two points.
    std::span<const Side> between(Index a, Index b) const;
    /// The sides that have an edge to themselves.
    std::vector<Side> open_sides() const;

private:
    std::vector<Index> first_edges_; ///< By their lower point.
    std::vector<Index> high_points_, first_sides_;
    std::vector<Side> sides_;
};

/// 1 if a side runs from its edge's lower point to the higher, and otherwise -1.
inline int sense(const Surface& surface, Side side) {
    return surface.from(side) < surface.to(side) ? 1 : -1;
}

} // namespace scree::mending
