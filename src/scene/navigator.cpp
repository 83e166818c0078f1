#include "scene/navigator.h"

#include "core/hash.h"
#include "core/trig.h"

namespace scree {
namespace {

constexpr double replan_after = 10;      // m
constexpr double on_course_within = 3;   // m
constexpr double tour_turns_after = 150; // m
/// Rise over run, beyond which a slope is better driven round.
constexpr double easy_climb = 0.25, easy_descent = 0.4, easy_bank = 0.3;
/// It puts up with slopes that are this much steeper, and keeps its course, until it has had to crawl.
constexpr double boldness = 0.25;
constexpr double crawl_time = 5, wary_distance = 200; // s, m
/// s without getting further, or off its wheels, before it asks to be rescued.
constexpr double patience = 20, patience_overturned = 3;
constexpr int most_rescues_in_a_row = 8;

DVec2 unit(DVec2 v) {
    return length(v) > 1e-9 ? v * (1 / length(v)) : DVec2{0, -1};
}

} // namespace

Navigator::Navigator(const SceneVehicle& vehicle, const Stage& stage, const Berth& start, double gravity,
                     std::uint64_t seed)
    : autopilot_(vehicle.def, vehicle.driver.speed, gravity), stage_(stage), radius_(length(start.position)),
      cruise_(vehicle.driver.speed), tour_(vehicle.driver.tour), seed_(seed) {
    for (const DVec2 point : vehicle.driver.route)
        goals_.push_back(normalized(stage.to_world(DVec3{point.x, 0, point.z}).position));
    std::ranges::reverse(goals_);
    restart(start);
}

void Navigator::restart(const Berth& berth) {
    furthest_ = normalized(berth.position);
    axis_ = normalized(cross(furthest_, berth.forward));
    if (!goals_.empty())
        head_for_goal(furthest_);
    leg_.reset();
    time_idle_ = time_overturned_ = 0;
    rescues_in_a_row_ = 0;
    stopping_ = arrived_ = stuck_ = false;
}

void Navigator::head_for_goal(DVec3 from) {
    furthest_ = from;
    // Every circle leads to a goal that is right here or right opposite.
    const DVec3 axis = cross(from, goals_.back() - from);
    axis_ = normalized(length(axis) > 1e-12 ? axis : axis_ - from * dot(axis_, from));
}

DVec3 Navigator::nearest_on_course(DVec3 point) const {
    return normalized(point - axis_ * dot(point, axis_));
}

/// It stops at the goal.
DVec3 Navigator::along_course(DVec3 from, double distance) const {
    return distance >= left_to_goal(from) ? goals_.back()
                                          : normalized(from + cross(axis_, from) * (distance / radius_));
}

/// m, if that is little. Zero past the goal, and infinite without one.
double Navigator::left_to_goal(DVec3 from) const {
    if (goals_.empty() || dot(from, goals_.back()) < 0)
        return std::numeric_limits<double>::infinity();
    return std::max(dot(goals_.back(), cross(axis_, from)) * radius_, 0.0);
}

DVec2 Navigator::on_plane(DVec3 direction) const {
    return horizontal(stage_.from_world(direction * radius_));
}

/// By how much the steepest slope along a line is too steep. It asks the relief, and so builds no patch.
double Navigator::hazard(DVec2 from, DVec2 way, double reach) const {
    constexpr std::size_t stops = 12;
    constexpr double track = 2; // m
    const double step = reach / (stops - 1);
    std::array<DVec3, 2 * stops> directions;
    for (std::size_t i = 0; i < directions.size(); ++i) {
        const std::size_t stop = i / 2;
        const DVec2 point = from + way * (step * static_cast<double>(stop)) +
                            DVec2{-way.z, way.x} * (track * (i % 2 == 0 ? -0.5 : 0.5));
        directions[i] = normalized(stage_.to_world(DVec3{point.x, 0, point.z}).position);
    }
    std::array<Land, 2 * stops> land;
    stage_.planet()->sample(directions, 0, land);
    double worst = 0;
    for (std::size_t i = 2; i < land.size(); i += 2) {
        const double climb = (land[i].height - land[i - 2].height) / step;
        const double bank = std::abs(land[i + 1].height - land[i].height) / track;
        worst = std::max({worst, climb - easy_climb, -climb - easy_descent, bank - easy_bank});
    }
    return worst;
}

/// Whether the ground as it is now can be followed along a line until it has a roof. The relief knows nothing
/// of tunnels.
bool Navigator::leads_underground(DVec3 from, DVec2 way, double reach) const {
    constexpr double stride = 2;     // m
    constexpr double headroom = 1.5; // m
    const Ground& ground = stage_.ground();
    const DVec3 up = ground.up(from);
    const DVec3 step = rotate(stage_.frame_at({}).rotation, DVec3{way.x, 0, way.z}) * stride;
    for (int i = 0; i * stride < reach; ++i) {
        const DVec3 ahead = from + step + up * headroom;
        const auto floor = ground.surface_at(ahead);
        if (!floor || std::abs(dot(floor->position - from, up)) > stride * (easy_climb + boldness))
            return false;
        if (ground.cast_ray({ahead, to_float(up), TunnelDef::max_size}))
            return true;
        from = floor->position;
    }
    return false;
}

DVec2 Navigator::easiest_way(DVec2 wanted, DVec2 forward, double reach) const {
    DVec2 best = wanted;
    double least = std::numeric_limits<double>::max();
    for (int choice = -5; choice <= 5; ++choice) {
        const SinCos turn = sin_cos(radians(15.0 * choice));
        const DVec2 way = wanted * turn.cos + DVec2{-wanted.z, wanted.x} * turn.sin;
        // Some weight on keeping straight stops it from dithering between two sides of a hill.
        const double cost = 8 * hazard({}, way, reach) - turn.cos - 0.4 * dot(way, forward);
        if (cost < least) {
            least = cost;
            best = way;
        }
    }
    return best;
}

void Navigator::plan_leg(const VehicleState& state) {
    stage_ = stage_.around(state.pose.position);
    const double reach = std::min(std::max(50.0, 5.0 * state.speed), radius_ / 8);
    const DVec3 nearest = nearest_on_course(state.pose.position);
    const DVec2 foot = on_plane(nearest);
    const DVec3 aim = along_course(nearest, std::min(std::max(reach, 2 * length(foot)), radius_ / 4));
    const DVec2 end = on_plane(aim);
    leg_ends_at_goal_ = !goals_.empty() && aim == goals_.back() && length(end) < 1.5 * reach;
    leg_ = {length(foot) < on_course_within && length(end - foot) > 1 ? foot : DVec2{}, end,
            leg_ends_at_goal_ && goals_.size() == 1};
    if (leg_ends_at_goal_ || hazard({}, unit(end), reach) <= (wary_for_ > 0 ? 0 : boldness) ||
        leads_underground(state.pose.position, unit(end), reach))
        return;
    const DVec2 forward = unit(horizontal(rotate(stage_.from_world(state.pose).rotation, DVec3{0, 0, 1})));
    leg_ = {{}, easiest_way(unit(end), forward, reach) * reach};
}

/// The first stretch of the course ahead that is easy, or else the easiest.
Berth Navigator::gentler_ground() {
    constexpr double stride = 10; // m
    constexpr int most_strides = 50;
    DVec3 best = furthest_;
    double least = std::numeric_limits<double>::max();
    DVec3 point = furthest_;
    for (int i = 0; i < most_strides && least > 0; ++i) {
        point = along_course(point, stride);
        stage_ = stage_.around(point);
        const DVec2 way = unit(on_plane(point + cross(axis_, point) * (stride / radius_)));
        if (const double danger = hazard(way * -5, way, 2 * stride); danger < least) {
            least = danger;
            best = point;
        }
    }
    return {best * radius_, cross(axis_, best)};
}

void Navigator::watch_progress(const VehicleState& state, double dt) {
    const DVec3 nearest = nearest_on_course(state.pose.position);
    const double gained = dot(nearest, cross(axis_, furthest_)) * radius_;
    time_idle_ += dt;
    if (gained > 4 * std::min(cruise_, 1.0)) {
        furthest_ = nearest;
        since_turn_ += gained;
        wary_for_ -= gained;
        time_idle_ = 0;
        rescues_in_a_row_ = 0;
    }
    if (time_idle_ > crawl_time)
        wary_for_ = wary_distance;
    const double upright = dot(rotate(state.pose.rotation, DVec3{0, 1, 0}), normalized(state.pose.position));
    time_overturned_ = upright < 0.4 ? time_overturned_ + dt : 0;
    if (time_idle_ < patience && time_overturned_ < patience_overturned)
        return;
    time_idle_ = time_overturned_ = 0;
    stuck_ = !goals_.empty() && ++rescues_in_a_row_ > most_rescues_in_a_row;
    if (stuck_)
        return;
    rescue_ = gentler_ground();
    furthest_ = normalized(rescue_->position);
    leg_.reset();
}

std::optional<DriverInput> Navigator::input(const VehicleState& state, double dt) {
    rescue_.reset();
    arrived_ = arrived_ || (stopping_ && length(state.velocity) < 0.05f);
    if (stopping_ || stuck_)
        return std::nullopt;
    watch_progress(state, dt);
    if (rescue_ || stuck_)
        return std::nullopt;
    if (tour_ && since_turn_ > tour_turns_after) {
        const double whim = static_cast<double>(scramble(++seed_) >> 54) / 512 - 1;
        const DVec3 onward = cross(axis_, furthest_) + axis_ * whim;
        restart({state.pose.position, onward});
        since_turn_ = 0;
    }

    if (!leg_ || length(horizontal(stage_.from_world(state.pose.position))) > replan_after)
        plan_leg(state);
    flat_state_ = state;
    flat_state_.pose = stage_.from_world(state.pose);
    const Leg leg = *leg_;
    if (leg_ends_at_goal_ && autopilot_.reached(leg, flat_state_)) {
        stopping_ = leg.stop;
        if (stopping_)
            return std::nullopt;
        const DVec3 passed = goals_.back();
        goals_.pop_back();
        head_for_goal(passed);
        time_idle_ = 0;
        leg_.reset();
    }
    return autopilot_.follow(leg, flat_state_, dt);
}

} // namespace scree
