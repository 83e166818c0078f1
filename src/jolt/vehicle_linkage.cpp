#include "jolt/vehicle_linkage.h"

#include "jolt/frame.h"
#include "jolt/vehicle_drive.h"

namespace scree::jolt {
namespace {

constexpr std::array<float, 3> stops{radians(25.0f), radians(40.0f), radians(40.0f)};
/// 1/s at which friction slows a joint that nothing drives.
constexpr float joint_damping = 8;

JPH::Vec3 place_of(const Pivot& pivot, float x) {
    return {x, pivot.height, pivot.position};
}

JPH::Quat pitch(float angle) {
    return JPH::Quat::sRotation(JPH::Vec3::sAxisX(), angle);
}

/// Solves matrix x speeds = moment, but for the joints whose speeds are given.
JPH::Vec3 solve_holding(JPH::Mat44 matrix, JPH::Vec3 moment,
                        const std::array<std::optional<float>, 3>& held) {
    for (JPH::uint joint = 0; joint < 3; ++joint) {
        if (const std::optional<float> speed = held[joint]) {
            for (JPH::uint column = 0; column < 3; ++column)
                matrix(joint, column) = column == joint ? 1 : 0;
            moment.SetComponent(joint, *speed);
        }
    }
    return matrix.Inversed3x3().Multiply3x3(moment);
}

} // namespace

Linkage::Linkage(const VehicleDef& def, MotorWheels& wheels) : def_(&def), wheels_(&wheels) {
    for (std::size_t i = 0; i < wheel_count; ++i) {
        mount_heights_[i] = wheels.wheel(i).settings().mPosition.GetY() - hub(i).GetY();
        for (const JPH::Vec3 way : {JPH::Vec3::sAxisY(), JPH::Vec3::sAxisZ()}) {
            const JPH::Vec3 lever = moments(i, hub(i), way);
            inertia_ += def.axles[i / 2].wheel_mass * lever * lever;
        }
    }
    move_mounts(); // So that even their rounding follows from the joints alone.
}

Linkage::Link Linkage::rocker(std::size_t side) const {
    return {place_of(def_->rocker_bogie.rocker, side_of(side) * def_->axles[0].track / 2),
            pitch(side_of(side) * angles_[0])};
}

Linkage::Link Linkage::bogie(std::size_t side) const {
    const Link parent = rocker(side);
    const JPH::Vec3 level = place_of(def_->rocker_bogie.bogie, side_of(side) * def_->axles[2].track / 2);
    return {parent.pivot + parent.rotation * (level - parent.pivot),
            parent.rotation * pitch(angles_[static_cast<JPH::uint>(1 + side)])};
}

JPH::Vec3 Linkage::hub(std::size_t wheel) const {
    const AxleDef& axle = def_->axles[wheel / 2];
    const Link link = wheel < 2 ? rocker(wheel) : bogie(wheel % 2);
    const Pivot& pivot = wheel < 2 ? def_->rocker_bogie.rocker : def_->rocker_bogie.bogie;
    const JPH::Vec3 level(side_of(wheel) * axle.track / 2, axle.wheel.radius, axle.position);
    return link.pivot + link.rotation * (level - place_of(pivot, link.pivot.GetX()));
}

/// Of a force on a wheel, about each joint. All in the chassis's frame.
JPH::Vec3 Linkage::moments(std::size_t wheel, JPH::Vec3Arg point, JPH::Vec3Arg force) const {
    const std::size_t side = wheel % 2;
    const float on_rocker = (point - rocker(side).pivot).Cross(force).GetX();
    const float on_bogie = wheel < 2 ? 0 : (point - bogie(side).pivot).Cross(force).GetX();
    return {side_of(side) * on_rocker, side == 0 ? on_bogie : 0, side == 1 ? on_bogie : 0};
}

/// The joints' speeds. A wheel that would pull on the ground lets go, a joint that would pass its stop is
/// held there, and the rest are solved again.
JPH::Vec3 Linkage::solve(std::array<Bearing, wheel_count> bearings, JPH::Vec3Arg traction, float dt) const {
    std::array<std::optional<float>, 3> held{};
    while (true) {
        JPH::Mat44 matrix = JPH::Mat44::sScale(inertia_ * (1 / dt + joint_damping));
        JPH::Vec3 moment = inertia_ * speeds_ / dt + traction;
        for (const Bearing& bearing : bearings) {
            matrix += JPH::Mat44::sOuterProduct(bearing.lever * bearing.damping, bearing.lever);
            moment += bearing.lever * bearing.force;
        }
        const JPH::Vec3 speeds = solve_holding(matrix, moment, held);

        bool settled = true;
        for (Bearing& bearing : bearings) {
            if (bearing.force < bearing.damping * bearing.lever.Dot(speeds)) {
                bearing = {};
                settled = false;
            }
        }
        for (JPH::uint joint = 0; joint < 3 && settled; ++joint) {
            const float angle = angles_[joint] + speeds[joint] * dt;
            if (!held[joint] && std::abs(angle) > stops[joint]) {
                held[joint] = (std::copysign(stops[joint], angle) - angles_[joint]) / dt;
                settled = false;
            }
        }
        if (settled)
            return speeds;
    }
}

void Linkage::step(float dt) {
    const JPH::Body& chassis = *wheels_->GetConstraint().GetVehicleBody();
    const JPH::Quat to_local = chassis.GetRotation().Conjugated();
    std::array<Bearing, wheel_count> bearings{};
    JPH::Vec3 traction = JPH::Vec3::sZero();
    JPH::Vec3 pull_levers = JPH::Vec3::sZero();
    float total_pull = 0;
    float total_load = 0;
    for (std::size_t i = 0; i < wheel_count; ++i) {
        const MotorWheel& wheel = wheels_->wheel(i);
        if (!wheel.HasContact())
            continue;
        const JPH::Vec3 normal = to_local * wheel.GetContactNormal();
        const JPH::Vec3 last_grip = to_local *
                                    (wheel.GetContactLongitudinal() * wheel.GetLongitudinalLambda() +
                                     wheel.GetContactLateral() * wheel.GetLateralLambda()) /
                                    dt;
        const JPH::Vec3 upward = moments(i, hub(i), JPH::Vec3::sAxisY());
        const float load = wheel.GetSuspensionLambda() / dt;
        traction += upward * last_grip.GetY();
        total_pull += last_grip.GetZ() + normal.GetZ() * load;
        total_load += load;
        const JPH::Vec3 foot = hub(i) - JPH::Vec3(0, wheel.GetSettings()->mRadius, 0);
        pull_levers += load * moments(i, foot, JPH::Vec3::sAxisZ());

        // The spring and damper, as Jolt is about to solve them.
        const JPH::WheelSettings& settings = *wheel.GetSettings();
        const JPH::SpringSettings& spring = settings.mSuspensionSpring;
        const float upright = std::max(normal.GetY(), 0.1f);
        const float squeeze =
            settings.mSuspensionMaxLength + settings.mSuspensionPreloadLength - wheel.GetSuspensionLength();
        const float closing = wheel.GetContactNormal().Dot(
            wheel.GetContactPointVelocity() - chassis.GetPointVelocity(wheel.GetContactPosition()));
        const float damping = (spring.mDamping + spring.mStiffness * dt) / upright;
        bearings[i] = {upward * normal.GetY(), spring.mStiffness * squeeze / upright + damping * closing,
                       damping};
    }
    // How wheels that fight each other share the pull is not determinate on a rigid chassis, so only their
    // sum counts, shared by load.
    if (total_load > 0)
        traction += pull_levers * (total_pull / total_load);

    speeds_ = solve(bearings, traction, dt);
    angles_ += speeds_ * dt;
    for (std::size_t i = 0; i < wheel_count; ++i)
        wheels_->wheel(i).set_lift_speed(bearings[i].lever.Dot(speeds_));
    move_mounts();
}

void Linkage::set_joints(JPH::Vec3Arg angles, JPH::Vec3Arg speeds) {
    angles_ = angles;
    speeds_ = speeds;
    move_mounts();
}

void Linkage::move_mounts() const {
    for (std::size_t i = 0; i < wheel_count; ++i)
        wheels_->wheel(i).settings().mPosition = hub(i) + JPH::Vec3(0, mount_heights_[i], 0);
}

void Linkage::read_state(VehicleState& state) const {
    const auto in_world = [&](const Link& link) {
        return Pose{state.pose.position + rotate(state.pose.rotation, to_double(from_jolt(link.pivot))),
                    state.pose.rotation * from_jolt(link.rotation)};
    };
    for (std::size_t side = 0; side < 2; ++side) {
        state.rockers[side] = in_world(rocker(side));
        state.bogies[side] = in_world(bogie(side));
    }
}

} // namespace scree::jolt
