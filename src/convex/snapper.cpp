#include "convex/snapper.h"

namespace scree::convex {
namespace {

constexpr double max_angle = 4e-6; // radians

} // namespace

// The landmark is nowhere special, so that a regular building's planes have different keys.
Snapper::Snapper(PlaneTable& planes, double reach)
    : planes_(planes), gap_(std::max(reach * 0x1p-20, 2 * planes.unit())),
      window_(gap_ + 4 * reach * max_angle), landmark_(DVec3{0.3183, 0.5772, -0.4142} * reach) {}

void Snapper::offer(PlaneId plane) {
    const double key = std::abs(planes_[plane].distance(landmark_));
    const auto [first, last] = offered_.equal_range(key);
    if (std::none_of(first, last, [&](const auto& entry) { return coincide(entry.second.plane, plane); }))
        offered_.emplace(key, Offer{offered_.size(), plane});
}

std::optional<PlaneId> Snapper::find(DVec3 normal, DVec3 point) const {
    const double key = std::abs(dot(normal, landmark_ - point));
    std::optional<PlaneId> oldest;
    std::size_t earliest = offered_.size();
    for (auto at = offered_.lower_bound(key - window_); at != offered_.end() && at->first <= key + window_;
         ++at) {
        const auto [turn, plane] = at->second;
        const PlaneId id = dot(planes_[plane].normal, normal) < 0 ? flipped(plane) : plane;
        if (turn < earliest && length(planes_[id].normal - normal) <= max_angle &&
            std::abs(planes_[id].distance(point)) <= gap_) {
            earliest = turn;
            oldest = id;
        }
    }
    return oldest;
}

PlaneId Snapper::plane(DVec3 normal, DVec3 point) {
    if (const std::optional<PlaneId> found = find(normal, point))
        return *found;
    const PlaneId made = planes_.add(normal, point);
    offer(made);
    return made;
}

DVec3 Snapper::point(DVec3 point) const {
    for (int axis = 0; axis < 3; ++axis)
        if (const std::optional<PlaneId> found = find(unit_vector(axis), point))
            point = point - unit_vector(axis) * planes_[*found].distance(point);
    return point;
}

} // namespace scree::convex
