#include "scene/walk_plan.h"

#include "scene/placement.h"

namespace scree {

DVec2 WalkPlan::velocity(DVec2 position, double time, double dt) {
    if (player_)
        return *player_;
    if (!def_.route.empty())
        return follow_route(position);
    const auto next = std::ranges::upper_bound(def_.script, time + dt / 2, {}, &WalkKey::time);
    if (next == def_.script.begin())
        return {};
    return heading_vector(std::prev(next)->heading) * (std::prev(next)->pace * def_.speed);
}

void WalkPlan::take_over(DVec2 velocity) {
    constexpr double fastest = 1000; // m/s, which is far more than a walker will do.
    const double speed = length(velocity);
    player_ = std::isfinite(speed) ? velocity * (fastest / std::max(speed, fastest)) : DVec2{};
}

DVec2 WalkPlan::follow_route(DVec2 position) {
    constexpr double braking = 2; // m/s²
    for (; points_passed_ < def_.route.size(); ++points_passed_) {
        const DVec2 way = def_.route[points_passed_] - position;
        const double distance = length(way);
        const bool last = points_passed_ + 1 == def_.route.size();
        // It cuts corners by as much as it needs to turn at its speed.
        if (distance > (last ? 0.05 : 0.3 + 0.1 * def_.speed * def_.speed))
            return way *
                   (std::min(def_.speed, last ? std::sqrt(2 * braking * distance) : def_.speed) / distance);
    }
    return {};
}

} // namespace scree
