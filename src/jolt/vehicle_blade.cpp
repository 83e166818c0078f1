#include "jolt/vehicle_blade.h"

#include "ground/atlas.h"
#include "jolt/frame.h"

#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {
namespace {

/// m. Less is the solver's noise, and waits until it adds up. More is the game moving the body.
constexpr double shortest_sweep = 1e-4, longest_sweep = 2;

} // namespace

bool VehicleBlade::lift(float input, float dt) {
    const float before = lift_;
    lift_ = std::clamp(lift_ + input * def_.speed * dt, -def_.max_depth, def_.max_lift);
    return lift_ != before;
}

Pose VehicleBlade::pose(const Pose& chassis) const {
    return {chassis.position + rotate(chassis.rotation, DVec3{0, lift_, def_.position}), chassis.rotation};
}

void VehicleBlade::cut(Adapter& adapter, const JPH::Body& chassis, Drag& drag) {
    drag = {};
    if (!chassis.IsActive())
        return;
    World& world = adapter.world();
    const Blade blade{def_.width, def_.height};
    Pose now = pose(adapter.to_world(chassis.GetPosition(), chassis.GetRotation()));
    now.position = now.position + rotate(now.rotation, DVec3{0, def_.height / 2, 0}); // The plate's middle.
    if (!chart_near(world.ground(), now.position, def_.width + def_.height)) {
        last_ = now;
        return;
    }

    // Both ways are asked about, since a blade that has been stopped is not moving in either.
    const DVec3 nudge = rotate(now.rotation, DVec3{0, 0, 0.01});
    const float gravity = adapter.physics().GetGravity().Length();
    const auto ahead = world.contact({blade, {now.position - nudge, now.rotation}, now}, gravity);
    const auto behind = world.contact({blade, {now.position + nudge, now.rotation}, now}, gravity);
    if (ahead || behind) {
        const DVec3 position = ahead ? ahead->position : behind->position;
        drag.lever = JPH::Vec3(adapter.to_physics(position) - chassis.GetCenterOfMassPosition());
        drag.ahead = ahead ? length(ahead->force) : 0;
        drag.behind = behind ? length(behind->force) : 0;
    }

    const double swept = last_ ? length(now.position - last_->position) : longest_sweep;
    if (swept < shortest_sweep)
        return;
    if (swept < longest_sweep) // It fails only far off the map, where there is nothing to cut.
        static_cast<void>(world.press(BladeImprint{blade, *last_, now}));
    last_ = now;
}

} // namespace scree::jolt
