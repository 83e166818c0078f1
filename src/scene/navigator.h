// Takes an autopilot round a planet. The course is made of great circles, and the autopilot is handed short,
// flat legs of it, or of a way round a slope that is in its path.
#pragma once

#include "io/scene_def.h"
#include "scene/autopilot.h"
#include "scene/stage.h"

namespace scree {

/// Where a vehicle is to be stood, in the world.
struct Berth {
    DVec3 position{};
    DVec3 forward{};
};

void transfer(auto& io, Is<Berth> auto& berth) {
    io(berth.position, berth.forward);
}

class Navigator {
public:
    Navigator(const SceneVehicle& vehicle, const Stage& stage, const Berth& start, double gravity,
              std::uint64_t seed);

    /// Nothing once it is to stay parked.
    std::optional<DriverInput> input(const VehicleState& state, double dt);
    /// The vehicle has been put somewhere else. A route goes on from there, and any other course starts anew.
    void restart(const Berth& berth);

    bool arrived() const { return arrived_; }
    bool stuck() const { return stuck_; }
    /// Set for one step when the vehicle has overturned or is getting nowhere: gentler ground on the course.
    const std::optional<Berth>& rescue() const { return rescue_; }

private:
    /// What changes as it drives. It is read into a copy of itself.
    friend void transfer(auto& io, Is<Navigator> auto& n) {
        io(n.autopilot_, n.stage_, n.radius_, n.seed_, n.goals_, n.axis_, n.furthest_, n.leg_,
           n.leg_ends_at_goal_, n.since_turn_, n.time_idle_, n.time_overturned_, n.wary_for_,
           n.rescues_in_a_row_, n.rescue_, n.stopping_, n.arrived_, n.stuck_);
        io.require(!n.leg_ || !n.leg_ends_at_goal_ || n.goals_.size() > (n.leg_->stop ? 0 : 1),
                   "a route has too few goals");
        io.require(n.radius_ >= 1 && n.radius_ < 1e11 && n.rescues_in_a_row_ < 1000,
                   "a course is impossible");
    }

    DVec3 nearest_on_course(DVec3 point) const;
    DVec3 along_course(DVec3 from, double distance) const;
    double left_to_goal(DVec3 from) const;
    DVec2 on_plane(DVec3 direction) const;
    double hazard(DVec2 from, DVec2 way, double reach) const;
    bool leads_underground(DVec3 from, DVec2 way, double reach) const;

    void head_for_goal(DVec3 from);
    void plan_leg(const VehicleState& state);
    DVec2 easiest_way(DVec2 wanted, DVec2 forward, double reach) const;
    void watch_progress(const VehicleState& state, double dt);
    Berth gentler_ground();

    Autopilot autopilot_;
    Stage stage_; // Round where the leg was planned.
    double radius_, cruise_;
    bool tour_;
    std::uint64_t seed_;

    // These are directions from the planet's centre.
    std::vector<DVec3> goals_; // What is left of a route, the next last.
    DVec3 axis_{};             // The course runs counter-clockwise round it.
    DVec3 furthest_{};         // That it has come along the course.

    std::optional<Leg> leg_;
    bool leg_ends_at_goal_ = false;
    VehicleState flat_state_;
    double since_turn_ = 0;                      // m
    double time_idle_ = 0, time_overturned_ = 0; // s
    double wary_for_ = 0;                        // m
    int rescues_in_a_row_ = 0;
    std::optional<Berth> rescue_;
    bool stopping_ = false, arrived_ = false, stuck_ = false;
};

} // namespace scree
