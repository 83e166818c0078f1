// Whoever tells a walker where to go: the player, a script or a route.
#pragma once

#include "core/archive.h"
#include "io/scene_def.h"

namespace scree {

class WalkPlan {
public:
    explicit WalkPlan(WalkerDef def) : def_(std::move(def)) {}

    /// m/s, for a walker that is at `position`.
    DVec2 velocity(DVec2 position, double time, double dt);
    /// What is not finite counts as 0.
    void take_over(DVec2 velocity);
    bool is_followed() const { return !player_ && (!def_.route.empty() || !def_.script.empty()); }

private:
    friend void transfer(auto& io, Is<WalkPlan> auto& plan) { io(plan.player_, plan.points_passed_); }

    DVec2 follow_route(DVec2 position);

    WalkerDef def_;
    std::optional<DVec2> player_;
    std::size_t points_passed_ = 0;
};

} // namespace scree
