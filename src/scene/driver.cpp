#include "scene/driver.h"

namespace scree {
namespace {

constexpr DriverInput parked{.brake = 1, .handbrake = 1};
// s without coming nearer
constexpr double give_up_after = 60, change_course_after = 15;

} // namespace

Driver::Driver(const SceneVehicle& vehicle, DVec2 start, double gravity, std::uint64_t seed)
    : def_(vehicle.driver), autopilot_(vehicle.def, def_.speed, gravity), leg_{start, start}, seed_(seed) {}

DriverInput Driver::input(const Ground& ground, const VehicleState& state, double time, double dt) {
    needs_recovery_ = false;
    if (player_)
        return *player_;
    if (navigator_) {
        const std::optional<DriverInput> input = navigator_->input(state, dt);
        needs_recovery_ = navigator_->rescue().has_value();
        return input.value_or(parked);
    }
    if (!def_.route.empty())
        return follow_route(state, dt);
    if (def_.tour)
        return tour(ground, state, dt);
    // Half a step keeps a key from starting a step late for a rounding in the time.
    const auto next = std::ranges::upper_bound(def_.script, time + dt / 2, {}, &ScriptKey::time);
    return next == def_.script.begin() ? parked : std::prev(next)->input;
}

void Driver::restart(const Berth& berth) {
    if (navigator_)
        navigator_->restart(berth);
}

DriverInput Driver::follow_route(const VehicleState& state, double dt) {
    while (legs_begun_ < def_.route.size() && autopilot_.reached(leg_, state)) {
        leg_ = {leg_.to, def_.route[legs_begun_], legs_begun_ + 1 == def_.route.size()};
        ++legs_begun_;
    }
    stopping_ = stopping_ || (leg_.stop && autopilot_.reached(leg_, state));
    arrived_ = arrived_ || (stopping_ && length(state.velocity) < 0.05f);
    stuck_ = !stopping_ && autopilot_.time_without_progress() > give_up_after;
    return stopping_ || stuck_ ? parked : autopilot_.follow(leg_, state, dt);
}

DriverInput Driver::tour(const Ground& ground, const VehicleState& state, double dt) {
    const bool blocked = autopilot_.time_without_progress() > change_course_after;
    if (blocked || autopilot_.reached(leg_, state))
        leg_ = tour_leg(ground, state, seed_ + legs_begun_++);
    needs_recovery_ = blocked && length(state.velocity) < 0.5f;
    return autopilot_.follow(leg_, state, dt);
}

} // namespace scree
