// Wheels, and the forces on vehicles, as of the last update.
#include <scree/jolt_debug.h>

#include "core/trig.h"
#include "jolt/debug/layers.h"
#include "jolt/vehicle_motors.h"

namespace scree::jolt {
namespace {

DebugKind kind_of(const Adapter& adapter, const JPH::Wheel& wheel) {
    if (!wheel.HasContact())
        return DebugKind::wheel_in_air;
    return wheel.GetContactBodyID() == adapter.ground_body() ? DebugKind::wheel_on_ground
                                                             : DebugKind::wheel_on_body;
}

/// Both rims, and four bars across the tread, which show its spin.
void draw_outline(DebugKind kind, const JPH::WheelSettings& size, const Pose& hub, DebugPen& pen) {
    constexpr int sides = 24;
    const auto on_rim = [&](double side, int corner) {
        const auto [sin, cos] = sin_cos(2 * std::numbers::pi * corner / sides);
        return from_local(hub, DVec3{side * size.mWidth, cos * size.mRadius, sin * size.mRadius});
    };
    for (int corner = 0; corner < sides; ++corner) {
        for (const double side : {-0.5, 0.5})
            pen.line(kind, on_rim(side, corner), on_rim(side, corner + 1));
        if (corner % (sides / 4) == 0)
            pen.line(kind, on_rim(-0.5, corner), on_rim(0.5, corner));
    }
}

void draw_wheel_forces(const Frame& frame, const JPH::Wheel& wheel, const WheelState& state, DebugPen& pen) {
    const auto along = [&](JPH::Vec3Arg direction, float size) {
        return to_double(frame.vector_to_world(direction) * size);
    };
    const float radius = wheel.GetSettings()->mRadius;
    // Jolt's own point is from before the vehicle moved.
    const DVec3 foot = state.pose.position - along(wheel.GetContactNormal(), radius);
    const float traction = state.torque / radius;
    pen.force(DebugKind::wheel_load, foot, along(wheel.GetContactNormal(), state.load));
    pen.force(DebugKind::grip, foot,
              along(wheel.GetContactLongitudinal(), traction) -
                  along(wheel.GetContactLateral(), state.lateral_force));
    if (const float resistance = state.longitudinal_force - traction;
        std::abs(resistance) > 1e-5f * std::abs(traction))
        pen.force(DebugKind::resistance, state.pose.position,
                  along(wheel.GetContactLongitudinal(), resistance));
}

void draw_weight(const Adapter& adapter, const JPH::Body& chassis, DebugPen& pen) {
    if (!chassis.IsDynamic() || chassis.GetMotionProperties()->GetInverseMass() == 0)
        return;
    const JPH::MotionProperties& motion = *chassis.GetMotionProperties();
    const DVec3 center = center_of_mass_of(adapter, chassis).position;
    DVec3 gravity = to_double(Frame{adapter.frame()}.vector_to_world(adapter.physics().GetGravity()));
    if (adapter.world().planet() != nullptr)
        gravity = adapter.world().ground().up(center) * -length(gravity);
    pen.force(DebugKind::weight, center, gravity * (motion.GetGravityFactor() / motion.GetInverseMass()));
}

void draw_vehicle(const Adapter& adapter, const JPH::VehicleConstraint& vehicle, DebugPen& pen) {
    const JPH::Body& chassis = *vehicle.GetVehicleBody();
    const std::span<const WheelState> states = adapter.wheels(vehicle);
    const Pose pose = adapter.pose_of(chassis.GetID());
    const DebugLayers layers = pen.view().layers;
    if (states.empty() || adapter.frozen(chassis.GetID()) ||
        !pen.sees(pose.position, chassis.GetWorldSpaceBounds().GetSize().Length()))
        return;
    if (layers.forces)
        draw_weight(adapter, chassis, pen);
    for (JPH::uint i = 0; i < states.size(); ++i) {
        const JPH::Wheel& wheel = *vehicle.GetWheel(i);
        const JPH::WheelSettings& settings = *wheel.GetSettings();
        if (layers.forces && wheel.HasContact())
            draw_wheel_forces({adapter.frame()}, wheel, states[i], pen);
        if (!layers.wheels)
            continue;
        const JPH::Vec3 droop =
            settings.mPosition + settings.mSuspensionDirection * settings.mSuspensionMaxLength;
        pen.line(DebugKind::wheel_cast, from_local(pose, to_double(from_jolt(settings.mPosition))),
                 from_local(pose, to_double(from_jolt(droop))));
        draw_outline(kind_of(adapter, wheel), settings, states[i].pose, pen);
    }
}

} // namespace

void draw_vehicles(const Adapter& adapter, DebugPen& pen) {
    if (!pen.view().layers.wheels && !pen.view().layers.forces)
        return;
    for (const JPH::Ref<JPH::Constraint>& constraint : adapter.physics().GetConstraints())
        if (constraint->GetSubType() == JPH::EConstraintSubType::Vehicle)
            draw_vehicle(adapter, static_cast<const JPH::VehicleConstraint&>(*constraint), pen);
}

void add_debug_lines(const Vehicle& vehicle, const DebugView& view, std::vector<DebugLine>& lines) {
    DebugPen pen(view, lines);
    JPH::VehicleConstraint& constraint = vehicle.constraint();
    const JPH::Body& chassis = *constraint.GetVehicleBody();
    const bool tracked =
        JPH::DynamicCast<JPH::WheelSettingsTV>(constraint.GetWheel(0)->GetSettings()) != nullptr;
    const Drag& drag = tracked ? MotorTracks::of(constraint).drag : MotorWheels::of(constraint).drag;
    if (!pen.view().layers.forces || !drag.part.IsActive())
        return;

    // Jolt keeps impulses. Those of the wheels, beside their loads, tell how long the step was.
    VehicleState state;
    vehicle.read_state(state);
    float loads = 0;
    float impulses = 0;
    for (JPH::uint i = 0; i < state.wheels.size(); ++i) {
        loads += state.wheels[i].load;
        impulses += state.wheels[i].load > 0 ? constraint.GetWheel(i)->GetSuspensionLambda() : 0;
    }
    if (impulses <= 0)
        return;
    const JPH::Vec3 point =
        chassis.GetShape()->GetCenterOfMass() + chassis.GetRotation().Conjugated() * drag.lever;
    pen.force(DebugKind::blade, from_local(state.pose, to_double(from_jolt(point))),
              rotate(state.pose.rotation, DVec3{0, 0, -drag.part.GetTotalLambda() * loads / impulses}));
}

} // namespace scree::jolt
