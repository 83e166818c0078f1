// Imprints and moves, which come every step, as coarsely as the soil and the eye allow.
#include "soil/input_checks.h"
#include "solid/shapes.h"
#include "world/stream/lanes.h"

namespace scree {
namespace {

constexpr int load_bits = 9;
/// A wheel that sinks by its pose, and a blade, cut exactly where they are put, so their steps are finer.
constexpr int cutting_bits = 2;
/// A sweep is this many bits long at the least, so that a slow one keeps its speed and its direction.
constexpr int travel_bits = 6;
constexpr int speed_bits = 8;
constexpr int coarsest_speed = 13; // 1/128 m/s
constexpr int coarsest_turn = 15;  // 1/512
constexpr int coarsest_move = 8;   // 1/4096 m

/// How many bits a size takes, in `Input::units`.
int bits_in(double size) {
    return std::bit_width(static_cast<std::uint64_t>(std::min(size * Input::units, 0x1p60)));
}

double largest(DVec3 v) {
    return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

/// The shift of turns that move a point at `radius` by about one step of `length_shift`.
int turn_shift(int length_shift, double radius) {
    return std::clamp(length_shift + 24 - bits_in(radius), 0, coarsest_turn);
}

int sweep_shift(int travel, int coarsest) {
    return travel == 0 ? coarsest : std::clamp(travel - travel_bits, 0, coarsest);
}

DVec3 axle_of(Quat rotation) {
    return rotate(rotation, DVec3{1, 0, 0});
}

/// A wheel is round, so any rotation that gives its axle will do.
Quat rotation_with(DVec3 axle) {
    const DVec3 a = normalized(axle);
    const bool reversed = a.x < 0;
    const DVec3 q = normalized(DVec3{1 + std::abs(a.x), a.y, a.z});
    const auto [near, y, z] = to_float(q);
    return reversed ? Quat{y, near, 0, -z} : Quat{0, -z, y, near};
}

double radius_of(const Shape& shape) {
    if (const auto* mesh = std::get_if<MeshShape>(&shape); mesh != nullptr && mesh->mesh == nullptr)
        return 0;
    const Box box = bounds_of(shape, {});
    const double radius = std::max(largest(box.min), largest(box.max));
    return radius > 0 ? radius : 0; // The shape has not been checked yet.
}

void write_places(LaneWriter& out, const Pose& from, const Pose& to, DVec3 origin, int shift) {
    out.shift(shift);
    out.numbers(from.position - origin, Input::units);
    out.numbers(to.position - origin, Input::units);
}

void write_turns(LaneWriter& out, const Pose& from, const Pose& to, int shift) {
    out.shift(shift);
    out.rotation(from.rotation);
    out.rotation(to.rotation);
}

void read_places(LaneReader& in, Pose& from, Pose& to, DVec3 origin) {
    in.skip_shift();
    from.position = origin + in.numbers(Input::units);
    to.position = origin + in.numbers(Input::units);
}

void read_turns(LaneReader& in, Pose& from, Pose& to) {
    in.skip_shift();
    from.rotation = in.rotation();
    to.rotation = in.rotation();
}

int move_shift(const Box& bounds) {
    return std::clamp(bits_in(largest(bounds.max - bounds.min)) - 10, 0, coarsest_move);
}

/// A whole number of steps, so that a solid that is not turned lands on one too.
DVec3 middle_of(const Box& bounds) {
    const double step = (1 << coarsest_move) / Input::units;
    const DVec3 steps = (bounds.min + bounds.max) / (2 * step);
    return DVec3{std::floor(steps.x), std::floor(steps.y), std::floor(steps.z)} * step;
}

} // namespace

Quantizer::Quantizer(DVec3 origin, double soil_cell)
    : origin_(origin), soil_shift_(std::clamp(bits_in(soil_cell) - 7, cutting_bits, 10)) {}

Input Quantizer::pack(const WheelImprint& imprint) const {
    const int travel = bits_in(largest(imprint.to.position - imprint.from.position));
    const int coarsest = soil_shift_ - (imprint.seated ? cutting_bits : 0);
    LaneWriter out(InputKind::wheel);
    out.real(imprint.wheel.radius);
    out.real(imprint.wheel.width);
    out.integer(imprint.seated ? 1 : 0);
    write_places(out, imprint.from, imprint.to, origin_, sweep_shift(travel, coarsest));
    out.shift(turn_shift(coarsest, imprint.wheel.radius));
    out.numbers(axle_of(imprint.from.rotation), turn_units);
    out.numbers(axle_of(imprint.to.rotation), turn_units);
    out.real(imprint.load, load_bits);

    // What the speeds dig is added to what rolling digs, so they need be no finer than the largest of all.
    const DVec3 speeds{imprint.normal_speed, imprint.longitudinal_slip, imprint.lateral_slip};
    out.shift(std::max({bits_in(largest(speeds)) - speed_bits, std::min(travel - 3, coarsest_speed), 0}));
    out.numbers(speeds, Input::units);
    return out.input();
}

WheelImprint Quantizer::wheel(const Input& input) const {
    LaneReader in(input);
    WheelImprint imprint{.wheel = {in.real(), in.real()}, .seated = in.integer<bool>()};
    read_places(in, imprint.from, imprint.to, origin_);
    in.skip_shift();
    imprint.from.rotation = rotation_with(in.numbers(turn_units));
    imprint.to.rotation = rotation_with(in.numbers(turn_units));
    imprint.load = in.real(load_bits, max_wheel_load);
    in.skip_shift();
    const Vec3 speeds = to_float(in.numbers(Input::units));
    imprint.normal_speed = speeds.x;
    imprint.longitudinal_slip = speeds.y;
    imprint.lateral_slip = speeds.z;
    return imprint;
}

Input Quantizer::pack(const BodyImprint& imprint) const {
    LaneWriter out(InputKind::body);
    write_places(out, imprint.from, imprint.to, origin_, soil_shift_);
    write_turns(out, imprint.from, imprint.to, turn_shift(soil_shift_, 2 * radius_of(imprint.shape)));
    out.real(imprint.load, load_bits);
    out.real(imprint.impact, load_bits);
    return {InputKind::body, out.input().lanes, imprint.shape};
}

BodyImprint Quantizer::body(const Input& input) const {
    LaneReader in(input);
    BodyImprint imprint{.shape = input.shape};
    read_places(in, imprint.from, imprint.to, origin_);
    read_turns(in, imprint.from, imprint.to);
    imprint.load = in.real(load_bits, max_body_load);
    imprint.impact = in.real(load_bits, max_body_impact);
    return imprint;
}

Input Quantizer::pack(const BladeImprint& imprint) const {
    const int travel = bits_in(largest(imprint.to.position - imprint.from.position));
    const int coarsest = soil_shift_ - cutting_bits;
    LaneWriter out(InputKind::blade);
    out.real(imprint.blade.width);
    out.real(imprint.blade.height);
    write_places(out, imprint.from, imprint.to, origin_, sweep_shift(travel, coarsest));
    write_turns(out, imprint.from, imprint.to,
                turn_shift(coarsest, std::max(imprint.blade.width, imprint.blade.height)));
    return out.input();
}

BladeImprint Quantizer::blade(const Input& input) const {
    LaneReader in(input);
    BladeImprint imprint{.blade = {in.real(), in.real()}};
    read_places(in, imprint.from, imprint.to, origin_);
    read_turns(in, imprint.from, imprint.to);
    return imprint;
}

Input Quantizer::pack(SolidId solid, const Pose& pose, const Box& bounds) const {
    const auto [x, y, z, w] = pose.rotation;
    const float size = std::sqrt(x * x + y * y + z * z + w * w);
    const Quat rotation{x / size, y / size, z / size, w / size};
    const int shift = move_shift(bounds);
    LaneWriter out(InputKind::move);
    out.id(solid);
    out.shift(shift);
    out.numbers(from_local({pose.position - origin_, rotation}, middle_of(bounds)), Input::units);
    out.shift(turn_shift(shift, largest(bounds.max - bounds.min)));
    out.rotation(rotation);
    return out.input();
}

SolidMove Quantizer::move(const Input& input) const {
    LaneReader in(input);
    SolidMove move{.solid = in.id()};
    in.skip_shift();
    move.middle.position = origin_ + in.numbers(Input::units);
    in.skip_shift();
    move.middle.rotation = in.rotation();
    return move;
}

Pose Quantizer::pose_of(const SolidMove& move, const Box& bounds) {
    return {from_local(move.middle, -middle_of(bounds)), move.middle.rotation};
}

} // namespace scree
