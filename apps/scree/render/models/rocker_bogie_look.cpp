#include "render/models/rocker_bogie_look.h"

#include "render/models/finishes.h"
#include "render/models/model_builder.h"

namespace scree {
namespace {

// Everything is drawn for the left side. These are shares of a wheel's radius.
constexpr float tube = 0.12f;
constexpr float fork_height = 1.2f; // Above the hub.

/// From a link's pivot to the top of a wheel's fork.
Vec3 fork_top(const AxleDef& axle, const Pivot& pivot, float plane) {
    return {axle.track / 2 - plane, (1.25f + fork_height) * axle.wheel.radius - pivot.height,
            axle.position - pivot.position};
}

void add_hinge(ModelBuilder& model, Vec3 at, float unit) {
    model.cylinder(at - Vec3{0.25f * unit, 0, 0}, at + Vec3{0.2f * unit, 0, 0}, 0.27f * unit,
                   finishes::aluminium, 14);
}

/// From a hinge to the steering motor over a wheel.
void add_arm(ModelBuilder& model, Vec3 hinge, Vec3 top, float unit) {
    model.pipe({hinge, {hinge.x, top.y + 0.1f * unit, std::lerp(hinge.z, top.z, 0.5f)}, top}, tube * unit,
               finishes::black_steel);
    model.cylinder(top - Vec3{0, 0.2f * unit, 0}, top + Vec3{0, 0.3f * unit, 0}, 0.24f * unit,
                   finishes::aluminium, 14);
}

void add_fork(ModelBuilder& model, const Wheel& wheel) {
    const float r = wheel.radius;
    const float x = -wheel.width / 2 - 0.16f * r;
    model.pipe({{0, fork_height * r, 0}, {0.7f * x, fork_height * r, 0}, {x, 0.9f * r, 0}, {x, 0, 0}, {}},
               0.8f * tube * r, finishes::black_steel);
}

} // namespace

RockerBogieLook::RockerBogieLook(const VehicleDef& vehicle) {
    const Pivot& rocker = vehicle.rocker_bogie.rocker;
    const Pivot& bogie = vehicle.rocker_bogie.bogie;
    const AxleDef& front = vehicle.axles.front();
    const AxleDef& rear = vehicle.axles.back();
    const float unit = front.wheel.radius;
    // The hinges lie between the body and the wheels.
    const float hinges = (front.track - front.wheel.width) / 2 - 0.2f * unit;
    const auto on_side = [](std::size_t side, const std::function<void(ModelBuilder&)>& add) {
        ModelBuilder model;
        model.stretched({side == 0 ? 1.0f : -1.0f, 1, 1}, [&] { add(model); });
        return shared(model.finish());
    };

    for (const std::size_t side : {0, 1}) {
        rockers_[side] = on_side(side, [&](ModelBuilder& model) {
            const Vec3 hinge{hinges - front.track / 2, 0, 0};
            add_hinge(model, hinge, 1.3f * unit);
            model.cylinder(hinge, {-front.track / 2, 0, 0}, 1.4f * tube * unit, finishes::black_steel);
            add_arm(model, hinge, fork_top(front, rocker, front.track / 2), unit);
            model.cylinder(hinge,
                           hinge + Vec3{0, bogie.height - rocker.height, bogie.position - rocker.position},
                           tube * unit, finishes::black_steel);
        });
        bogies_[side] = on_side(side, [&](ModelBuilder& model) {
            const Vec3 hinge{hinges - rear.track / 2, 0, 0};
            const AxleDef& middle = vehicle.axles[1];
            add_hinge(model, hinge, unit);
            add_arm(model, hinge, fork_top(rear, bogie, rear.track / 2), unit);
            const Vec3 hub{(middle.track - rear.track) / 2, middle.wheel.radius - bogie.height,
                           middle.position - bogie.position};
            model.pipe(
                {hinge, {hinge.x, hub.y + 0.5f * unit, hub.z - 0.2f * unit}, {hinge.x, hub.y, hub.z}, hub},
                tube * unit, finishes::black_steel);
        });
    }
    for (std::size_t i = 0; i < 2 * vehicle.axles.size(); ++i)
        forks_.push_back(i / 2 == 1 ? nullptr : on_side(i % 2, [&](ModelBuilder& model) {
            add_fork(model, vehicle.axles[i / 2].wheel);
        }));
}

void RockerBogieLook::place(const VehicleState& state, std::vector<Instance>& instances) const {
    for (const std::size_t side : {0, 1}) {
        instances.push_back({rockers_[side], state.rockers[side]});
        instances.push_back({bogies_[side], state.bogies[side]});
    }
    for (std::size_t i = 0; i < std::min(forks_.size(), state.wheels.size()); ++i) {
        const WheelState& wheel = state.wheels[i];
        const Quat link = (i < 2 ? state.rockers : state.bogies)[i % 2].rotation;
        if (forks_[i])
            instances.push_back(
                {forks_[i], {wheel.pose.position, link * axis_angle({0, 1, 0}, wheel.steer_angle)}});
    }
}

} // namespace scree
