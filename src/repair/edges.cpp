#include "repair/edges.h"

#include "repair/groups.h"

namespace scree::mending {

Edges::Edges(const Surface& surface) {
    const std::size_t side_count = 3 * surface.faces.size();
    const Buckets by_low_point(surface.points.size(), side_count,
                               [&](Side side) { return std::min(surface.from(side), surface.to(side)); });
    sides_.reserve(side_count);
    std::vector<std::uint64_t> keys;
    for (Index point = 0; point < surface.points.size(); ++point) {
        first_edges_.push_back(count());
        keys.clear();
        for (const Side side : by_low_point[point])
            keys.push_back(std::uint64_t{std::max(surface.from(side), surface.to(side))} << 32 | side);
        std::ranges::sort(keys);
        for (const std::uint64_t key : keys) {
            const auto high = static_cast<Index>(key >> 32);
            if (count() == first_edges_.back() || high != high_points_.back()) {
                high_points_.push_back(high);
                first_sides_.push_back(static_cast<Index>(sides_.size()));
            }
            sides_.push_back(static_cast<Side>(key));
        }
    }
    first_edges_.push_back(count());
    first_sides_.push_back(static_cast<Index>(sides_.size()));
}

std::span<const Side> Edges::between(Index a, Index b) const {
    const auto [low, high] = std::minmax(a, b);
    const auto last = high_points_.begin() + first_edges_[low + 1];
    const auto found = std::lower_bound(high_points_.begin() + first_edges_[low], last, high);
    if (found == last || *found != high)
        return {};
    return (*this)[static_cast<Index>(found - high_points_.begin())];
}

std::vector<Side> Edges::open_sides() const {
    std::vector<Side> open;
    for (Index edge = 0; edge < count(); ++edge)
        if ((*this)[edge].size() == 1)
            open.push_back((*this)[edge][0]);
    return open;
}

} // namespace scree::mending
