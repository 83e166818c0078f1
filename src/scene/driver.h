// Whoever has a vehicle's controls: the player, a script, or the autopilot on a route or a tour.
#pragma once

#include "io/scene_def.h"
#include "scene/navigator.h"

namespace scree {

class Driver {
public:
    Driver(const SceneVehicle& vehicle, DVec2 start, double gravity, std::uint64_t seed);

    DriverInput input(const Ground& ground, const VehicleState& state, double time, double dt);
    void take_over(const DriverInput& input) { player_ = input; }
    /// On a planet, a navigator has any route, tour or straight course.
    void hand_course_to(Navigator navigator) { navigator_ = std::move(navigator); }
    /// The vehicle has been put somewhere else on a planet.
    void restart(const Berth& berth);

    bool follows_plan() const {
        return !player_ && (def_.tour || !def_.route.empty() || !def_.script.empty());
    }
    bool arrived() const { return navigator_ ? navigator_->arrived() : arrived_; }
    bool stuck() const { return navigator_ ? navigator_->stuck() : stuck_; }
    /// Where a navigator that needs recovery wants the vehicle.
    std::optional<Berth> rescue() const {
        return needs_recovery_ && navigator_ ? navigator_->rescue() : std::nullopt;
    }
    /// A tour never ends, so one that cannot go on asks to be put back on its wheels.
    bool needs_recovery() const { return needs_recovery_; }

private:
    /// What changes as it drives. It is read into a copy of itself.
    friend void transfer(auto& io, Is<Driver> auto& d) {
        io(d.player_, d.autopilot_, d.leg_, d.legs_begun_, d.stopping_, d.arrived_, d.stuck_,
           d.needs_recovery_);
        if (d.navigator_)
            io(*d.navigator_);
    }

    DriverInput follow_route(const VehicleState& state, double dt);
    DriverInput tour(const Ground& ground, const VehicleState& state, double dt);

    DriverDef def_;
    std::optional<DriverInput> player_;
    Autopilot autopilot_;
    std::optional<Navigator> navigator_;
    Leg leg_;
    std::size_t legs_begun_ = 0;
    std::uint64_t seed_;
    bool stopping_ = false, arrived_ = false, stuck_ = false, needs_recovery_ = false;
};

} // namespace scree
