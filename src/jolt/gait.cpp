#include "jolt/gait.h"

#include "jolt/anatomy.h"
#include "jolt/frame.h"

namespace scree {
namespace {

constexpr Vec3 left_axis{1, 0, 0}, up{0, 1, 0};
constexpr double stance_width = 0.11;  // m from the middle to each foot.
constexpr double longest_stance = 0.8; // m that the body travels over a planted foot.
constexpr double toe_out = radians(7.0);
constexpr double deepest_crouch = 0.25; // m

/// Pairs of steps a second: a step is 0.7 m at an easy 1.4 m/s.
double cadence(double speed) {
    return 0.7 + 0.21 * speed;
}

/// The share of the time that a foot is down. Below a half, the figure is running.
double duty(double speed) {
    return std::min(0.58, longest_stance * cadence(speed) / std::max(speed, 0.1));
}

Quat arc(Vec3 from, Vec3 to) {
    return jolt::from_jolt(JPH::Quat::sFromTo(jolt::to_jolt(from), jolt::to_jolt(to)));
}

Quat blend(Quat from, Quat to, double share) {
    const JPH::Quat a = jolt::to_jolt(from);
    const JPH::Quat b = jolt::to_jolt(to);
    return jolt::from_jolt(a.LERP(a.Dot(b) < 0 ? -b : b, static_cast<float>(share)).Normalized());
}

double bone_length(LimbRole role) {
    return length(bone(limb_index(role) + 1).joint - bone(limb_index(role)).joint);
}

/// From the pelvis's middle, as it faces +Z.
Vec3 hip_offset(int side) {
    return bone(limb_index(LimbRole::thigh, side)).joint - bone(0).center;
}

/// The directions of a thigh and a shin that reach for `target` from the origin, with the knee to the front.
std::array<Vec3, 2> reach(DVec3 target, DVec3 front) {
    const double thigh = bone_length(LimbRole::thigh);
    const double shin = bone_length(LimbRole::shin);
    target.y = std::min(target.y, -0.1);
    const double distance = std::min(length(target), thigh + shin);
    const DVec3 along = normalized(target);
    const DVec3 out = normalized(front - along * dot(front, along));
    const double to_knee = (thigh * thigh - shin * shin + distance * distance) / (2 * distance);
    const DVec3 knee = along * to_knee + out * std::sqrt(std::max(thigh * thigh - to_knee * to_knee, 0.0));
    return {to_float(knee), to_float(along * distance - knee)};
}

} // namespace

Quat Carriage::rotation() const {
    const Vec3 to = to_float({forward.x, 0, forward.z});
    return forward.z >= 0 ? arc({0, 0, 1}, to) : arc({0, 0, -1}, to) * Quat{0, 1, 0, 0};
}

Gait::Gait(const Carriage& carriage, Footing footing) : carriage_(carriage) {
    for (const int side : {0, 1})
        legs_[side].foot.sole = footfall(side, 0, footing);
    pelvis_height_ = highest_pelvis();
}

/// Flat on the ground, beside where the figure will be.
Pose Gait::footfall(int side, double seconds_ahead, Footing footing) const {
    const DVec2 left{carriage_.forward.z, -carriage_.forward.x};
    const DVec2 at = horizontal(carriage_.position) + carriage_.velocity * seconds_ahead +
                     left * (stance_width * leftward(side));
    const Quat turned = carriage_.rotation() * axis_angle(up, toe_out * leftward(side));
    if (carriage_.airborne)
        return {{at.x, carriage_.position.y, at.z}, turned};
    const auto rise = [&](DVec2 way) {
        constexpr double span = 0.2; // m: wider than a footprint, so that an old one does not tip the foot.
        return way *
               std::clamp((footing(at + way * span) - footing(at - way * span)) / (2 * span), -0.8, 0.8);
    };
    const DVec2 slope = rise(carriage_.forward) + rise(left);
    return {{at.x, footing(at), at.z}, arc(up, to_float({-slope.x, 1, -slope.z})) * turned};
}

bool Gait::at_rest() const {
    const auto settled = [&](int side) {
        const Foot& foot = legs_[side].foot;
        const DVec3 offset = rotate(inverse(carriage_.rotation()), foot.sole.position - carriage_.position);
        return foot.planted && length(horizontal(offset) - DVec2{stance_width * leftward(side), 0}) < 0.07;
    };
    return length(carriage_.velocity) < 0.05 && settled(0) && settled(1);
}

void Gait::advance(const Carriage& carriage, Footing footing, double dt) {
    carriage_ = carriage;
    const double speed = length(carriage.velocity);
    double phase_step = cadence(speed) * dt;
    if (carriage.airborne || at_rest()) {
        // It waits at the end of a stance, and so sets off without delay.
        phase_ = duty(0) - (phase_ < 0.5 ? 0.5 : 0) - 1e-3;
        phase_step = 0;
    }
    phase_ += phase_step;
    phase_ -= std::floor(phase_);
    for (const int side : {0, 1}) {
        if (carriage.airborne)
            legs_[side] = {{footfall(side, 0, footing), false}};
        else
            move_leg(side, phase_step, footing);
    }
    pelvis_height_ += (highest_pelvis() - pelvis_height_) * std::min(40 * dt, 1.0);
}

void Gait::move_leg(int side, double phase_step, Footing footing) {
    Leg& leg = legs_[side];
    Pose& sole = leg.foot.sole;
    const double speed = length(carriage_.velocity);
    const double phase = std::fmod(phase_ + 0.5 * side, 1.0);
    const double half_stance = duty(speed) / 2;

    const bool fell = leg.lifted_at == 0;
    if (!leg.foot.planted && (fell || phase < leg.lifted_at))
        leg.foot = {footfall(side, fell ? 0 : (half_stance - phase) / cadence(speed), footing), true};
    else if (leg.foot.planted && phase_step > 0 && phase >= duty(speed))
        leg = {{sole, false}, sole, phase, leg.heel_lift, leg.heel_lift};

    if (leg.foot.planted) {
        // It goes down with its print.
        const DVec3 to_ball = rotate(sole.rotation, DVec3{0, 0, 0.06});
        sole.position.y =
            (footing(horizontal(sole.position + to_ball)) + footing(horizontal(sole.position - to_ball))) / 2;
        const double behind = dot(horizontal(carriage_.position - sole.position), carriage_.forward);
        leg.heel_lift = std::clamp(2.6 * (behind - 0.14), 0.0, 0.9);
        return;
    }
    const double t = (phase - leg.lifted_at) / (1 - leg.lifted_at);
    const double eased = t * t * (3 - 2 * t);
    const Pose target = footfall(side, (1 - phase + half_stance) / cadence(speed), footing);
    sole = {leg.lifted_from.position + (target.position - leg.lifted_from.position) * eased,
            blend(leg.lifted_from.rotation, target.rotation, eased)};
    sole.position.y += 4 * t * (1 - t) * std::min(0.05 + 0.012 * speed * speed, 0.3);
    leg.heel_lift = leg.heel_lift_then * (1 - eased);
}

double Gait::share_of_weight() const {
    if (legs_[0].foot.planted && legs_[1].foot.planted)
        return 0.5;
    return std::max(1.0, 0.5 / duty(length(carriage_.velocity)));
}

/// With the foot's rotation.
Pose Gait::ankle(int side) const {
    const Bone& foot = bone(limb_index(LimbRole::foot));
    const Pose& sole = legs_[side].foot.sole;
    const Vec3 toes{0, 0, foot.size.z / 2};
    const Vec3 from_toes = foot.joint - foot.center + Vec3{0, foot.size.y / 2, 0} - toes;
    const Quat rotation = sole.rotation * axis_angle(left_axis, legs_[side].heel_lift);
    return {sole.position + to_double(rotate(sole.rotation, toes) + rotate(rotation, from_toes)), rotation};
}

/// As high above the carriage as both legs allow, so that the figure bobs, and sinks with its feet.
double Gait::highest_pelvis() const {
    const double leg = 0.99 * (bone_length(LimbRole::thigh) + bone_length(LimbRole::shin));
    const double standing = bone(0).center.y;
    double height = standing - 0.015 * std::min(length(carriage_.velocity), 4.0);
    for (const int side : {0, 1}) {
        const DVec3 span = ankle(side).position - carriage_.position -
                           to_double(rotate(carriage_.rotation(), hip_offset(side)));
        height = std::min(height,
                          span.y + std::sqrt(std::max(leg * leg - span.x * span.x - span.z * span.z, 0.0)));
    }
    return std::max(height, standing - deepest_crouch);
}

Figure Gait::figure() const {
    using enum LimbRole;
    const Quat facing = carriage_.rotation();
    const double speed = std::min(length(carriage_.velocity), 5.0);
    const DVec3 middle = carriage_.position + DVec3{0, pelvis_height_, 0};
    const double left_lead = std::clamp(
        dot(horizontal(legs_[0].foot.sole.position - legs_[1].foot.sole.position), carriage_.forward), -1.0,
        1.0);

    std::array<Quat, limb_count> rotations;
    rotations[limb_index(pelvis)] = facing;
    rotations[limb_index(torso)] =
        facing * axis_angle(left_axis, 0.04 * speed) * axis_angle(up, 0.15 * left_lead);
    rotations[limb_index(head)] = facing;
    for (const int side : {0, 1}) {
        // Each arm swings against its own side's leg.
        const Quat arm = facing * axis_angle(left_axis, 0.6 * left_lead * leftward(side)) *
                         axis_angle({0, 0, 1}, 0.07 * leftward(side));
        rotations[limb_index(upper_arm, side)] = arm;
        rotations[limb_index(lower_arm, side)] = arm * axis_angle(left_axis, -0.15 - 0.26 * speed);

        const Pose target = ankle(side);
        const DVec3 hip = middle + to_double(rotate(facing, hip_offset(side)));
        const auto [upper, lower] =
            reach(target.position - hip, {carriage_.forward.x, 0, carriage_.forward.z});
        rotations[limb_index(thigh, side)] = arc(-up, upper) * facing;
        rotations[limb_index(shin, side)] = arc(-up, lower) * facing;
        rotations[limb_index(LimbRole::foot, side)] = target.rotation;
    }
    return assemble(middle, rotations);
}

} // namespace scree
