#include "scene/autopilot.h"

#include "core/hash.h"
#include "core/trig.h"
#include "scene/placement.h"

namespace scree {
namespace {

constexpr double patience = 3;       // s stalled before it backs off
constexpr double backing_time = 2.5; // s
constexpr double max_slip = 2.5;     // m/s

DVec2 unit(DVec2 v) {
    return length(v) > 1e-9 ? v * (1 / length(v)) : DVec2{0, -1};
}

DVec2 forward_of(const VehicleState& state) {
    return unit(horizontal(rotate(state.pose.rotation, DVec3{0, 0, 1})));
}

double turning_radius(const VehicleDef& vehicle) {
    const SinCos lock = sin_cos(std::max(std::abs(vehicle.axles.front().max_steer), radians(5.0f)));
    return (vehicle.axles.front().position - vehicle.axles.back().position) * lock.cos / lock.sin;
}

} // namespace

Autopilot::Autopilot(const VehicleDef& vehicle, double speed, double gravity)
    : cruise_(speed), turning_radius_(turning_radius(vehicle)), comfort_(0.2 * std::max(gravity, 0.1)) {}

bool Autopilot::reached(const Leg& leg, const VehicleState& state) const {
    const DVec2 left = leg.to - horizontal(state.pose.position);
    if (!leg.stop)
        return length(left) < std::max(turning_radius_, 0.8 * std::abs(state.speed));
    // Drawing level with the end counts too, or a near miss would send it round again.
    return length(left) < 0.15 || (length(left) < 1.5 && dot(left, forward_of(state)) < 0.1);
}

/// Pure pursuit: the arc through a point a little way along the leg.
double Autopilot::steering(const Leg& leg, const VehicleState& state) {
    const DVec2 here = horizontal(state.pose.position);
    const DVec2 along = unit(leg.to - leg.from);
    const double lead = turning_radius_ + 0.9 * std::abs(state.speed);
    const double ahead = std::min(dot(here - leg.from, along) + lead, length(leg.to - leg.from));
    const DVec2 aim = leg.from + along * ahead - here;

    const DVec2 forward = forward_of(state);
    const double rightward = cross(forward, aim);
    const double steer = turning_radius_ * 2 * rightward / std::max(dot(aim, aim), 1.0);
    // No turn reaches an end that lies inside the turning circle, so first drive clear of it.
    clearing_ = length(leg.to - here) < 3 * turning_radius_ && length(aim) > 1.5 &&
                std::abs(steer) > (clearing_ ? 0.6 : 1.05);
    if (clearing_)
        return 0;
    return dot(forward, aim) < 0 ? std::copysign(1.0, rightward) : std::clamp(steer, -1.0, 1.0);
}

DriverInput Autopilot::pedals(double wanted, const VehicleState& state, double dt) {
    double spin = 0;
    for (const WheelState& wheel : state.wheels)
        spin += std::max(wheel.longitudinal_slip, 0.0f) / static_cast<double>(state.wheels.size());
    const double error = std::min((wanted - state.speed) * std::clamp(2 / cruise_, 1.0, 3.0),
                                  2 * (max_slip + 0.1 * state.speed - spin));
    effort_ = std::clamp(effort_ + 0.3 * std::clamp(error, -2.0, 0.7) * dt, -0.5, 1.0);
    const double push = effort_ + 0.25 * error;
    return {.throttle = static_cast<float>(std::clamp(push, 0.0, 1.0)),
            .brake = static_cast<float>(std::clamp(-push, 0.0, 1.0))};
}

void Autopilot::watch_progress(const Leg& leg, const VehicleState& state, double dt) {
    const double left = length(leg.to - horizontal(state.pose.position));
    time_without_progress_ += dt;
    if (leg.to != goal_ || left < nearest_ - std::min(cruise_, 1.0)) {
        goal_ = leg.to;
        nearest_ = left;
        time_without_progress_ = 0;
    }
    time_stalled_ = state.speed < std::min(0.2, cruise_ / 4) && reversing_for_ <= 0 && effort_ > 0.3
                        ? time_stalled_ + dt
                        : 0;
    reversing_for_ = time_stalled_ > patience ? backing_time : reversing_for_ - dt;
}

DriverInput Autopilot::follow(const Leg& leg, const VehicleState& state, double dt) {
    watch_progress(leg, state, dt);
    const double steer = steering(leg, state);
    if (reversing_for_ > 0) {
        effort_ = 0;
        return {.throttle = -0.5f, .steer = steer < 0 ? 0.5f : -0.5f};
    }

    double wanted =
        std::min(cruise_, std::sqrt(1.5 * comfort_ * turning_radius_ / std::max(std::abs(steer), 1e-6)));
    if (leg.stop)
        wanted = std::min(wanted, std::sqrt(comfort_ * length(leg.to - horizontal(state.pose.position))));
    DriverInput input = pedals(wanted, state, dt);
    input.steer = static_cast<float>(steer);
    return input;
}

Leg tour_leg(const Ground& ground, const VehicleState& state, std::uint64_t seed) {
    const DVec2 here = horizontal(state.pose.position);
    const DVec2 forward = forward_of(state);
    const DVec2 size = horizontal(ground.bounds().max - ground.bounds().min);
    const double reach = std::min(std::max(35.0, 4.0 * state.speed), std::min(size.x, size.z) / 3);

    Leg best{here, here};
    double least = std::numeric_limits<double>::max();
    for (int choice = -11; choice <= 12; ++choice) {
        const SinCos turn = sin_cos(radians(15.0 * choice));
        const DVec2 way = forward * turn.cos + DVec2{-forward.z, forward.x} * turn.sin;
        // Look past the end of the leg, so that there is room to turn there.
        double steepest = 0;
        for (int s = 0; s < 1.3 * reach; s += 2) {
            const DVec2 at = here + way * s;
            const double height = height_near(ground, at);
            const DVec2 rise{height_near(ground, at + DVec2{1, 0}) - height,
                             height_near(ground, at + DVec2{0, 1}) - height};
            steepest = std::max(steepest, length(rise));
        }
        const DVec2 end = here + way * reach;
        const double whim = static_cast<double>(Hasher().add(seed).add(choice).value() >> 54) / 1024;
        const double cost = 30 * steepest * steepest + 0.02 * choice * choice + whim +
                            length(end - nearest_on_map(ground, end, reach));
        if (cost < least) {
            least = cost;
            best.to = end;
        }
    }
    return best;
}

} // namespace scree
