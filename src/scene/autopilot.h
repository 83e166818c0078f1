// Drives a vehicle along straight legs, as a careful person would: steady speed, little wheelspin, and a run
// backward when it gets nowhere.
#pragma once

#include "core/archive.h"

#include <scree/ground.h>
#include <scree/vehicle.h>

namespace scree {

struct Leg {
    DVec2 from, to;
    bool stop = false; ///< Come to rest at the end.
};

void transfer(auto& io, Is<Leg> auto& leg) {
    io(leg.from, leg.to, leg.stop);
}

class Autopilot {
public:
    Autopilot(const VehicleDef& vehicle, double speed, double gravity);

    DriverInput follow(const Leg& leg, const VehicleState& state, double dt);
    /// Whether the vehicle is as near the end of the leg as it needs to get.
    bool reached(const Leg& leg, const VehicleState& state) const;
    /// s since the vehicle last came nearer to the end of a leg.
    double time_without_progress() const { return time_without_progress_; }

private:
    friend void transfer(auto& io, Is<Autopilot> auto& a) {
        io(a.cruise_, a.turning_radius_, a.comfort_, a.effort_, a.clearing_, a.time_stalled_,
           a.reversing_for_, a.goal_, a.nearest_, a.time_without_progress_);
    }

    double steering(const Leg& leg, const VehicleState& state);
    DriverInput pedals(double wanted, const VehicleState& state, double dt);
    void watch_progress(const Leg& leg, const VehicleState& state, double dt);

    double cruise_;
    double turning_radius_;
    double comfort_; // m/s² of braking or cornering.

    double effort_ = 0; // The throttle that has lately held the speed.
    bool clearing_ = false;
    double time_stalled_ = 0;
    double reversing_for_ = 0;
    DVec2 goal_{};
    double nearest_ = 0;
    double time_without_progress_ = 0;
};

/// The next leg of an endless tour: roughly onward, away from cliffs and the map's edge.
Leg tour_leg(const Ground& ground, const VehicleState& state, std::uint64_t seed);

} // namespace scree
