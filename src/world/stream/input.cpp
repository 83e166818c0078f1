// The layout of every input, and those that come seldom. Sizes and settings are kept exactly, because a cut
// that was meant to be flush must leave no sliver.
#include "world/stream/lanes.h"

namespace scree {
namespace {

constexpr int step_bits = 16, force_bits = 11;
constexpr int hit_shift = 4;        // 1/65536 m
constexpr int direction_shift = 10; // 1/16384
constexpr int load_shift = 8;       // 1/4096 m

void write_place(LaneWriter& out, DVec3 from_origin, int shift) {
    out.shift(shift);
    out.numbers(from_origin, Input::units);
}

DVec3 read_place(LaneReader& in) {
    in.skip_shift();
    return in.numbers(Input::units);
}

/// Scaled by its longest side, so that one along an axis or a diagonal stays exact.
void write_direction(LaneWriter& out, Vec3 v) {
    out.shift(direction_shift);
    out.numbers(to_double(v) / std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}), turn_units);
}

Vec3 read_direction(LaneReader& in) {
    in.skip_shift();
    return to_float(in.numbers(turn_units));
}

} // namespace

std::span<const InputField> fields_of(InputKind kind) {
    using enum InputField::Form;
    static constexpr std::array<std::array<InputField, 5>, input_kinds> fields{{
        {{{plain, 1}}},                                                  // step
        {{{plain, 3}, {swept, 3}, {swept, 3}, {plain, 1}, {scaled, 3}}}, // wheel
        {{{swept, 3}, {swept, 4}, {plain, 2}}},                          // body
        {{{plain, 2}, {swept, 3}, {swept, 4}}},                          // blade
        {{{moving, 3}, {scaled, 4}, {plain, 6}}},                        // edit
        {{{moving, 3}, {plain, 3}}},                                     // crater
        {{{moving, 3}, {scaled, 3}, {plain, 10}}},                       // hit
        {{{moving, 3}, {scaled, 3}, {plain, 7}}},                        // blast
        {{{plain, 2}, {moving, 3}, {moving, 4}}},                        // move
        {{{plain, 2}, {moving, 3}, {plain, 3}}},                         // load
    }};
    const auto& all = fields[static_cast<int>(kind)];
    return {all.begin(), std::ranges::find(all, 0, &InputField::size)};
}

Input Quantizer::pack_step(double dt) {
    LaneWriter out(InputKind::step);
    out.real(static_cast<float>(dt), step_bits);
    return out.input();
}

double Quantizer::step(const Input& input) {
    return LaneReader(input).real(step_bits);
}

Input Quantizer::pack(const Edit& edit) const {
    LaneWriter out(InputKind::edit);
    write_place(out, edit.pose.position - origin_, 0);
    out.shift(0);
    out.rotation(edit.pose.rotation);
    out.integer(static_cast<int>(edit.operation));
    out.integer(edit.material);
    out.real(edit.max_toughness);
    out.id(edit.target);
    out.real(edit.min_roof);
    return {InputKind::edit, out.input().lanes, edit.shape};
}

Edit Quantizer::edit(const Input& input) const {
    LaneReader in(input);
    const DVec3 position = origin_ + read_place(in);
    in.skip_shift();
    return {.shape = input.shape,
            .pose = {position, in.rotation()},
            .operation = in.choice<Operation>(),
            .material = in.integer<MaterialId>(),
            .max_toughness = in.real(),
            .target = in.id(),
            .min_roof = in.real()};
}

Input Quantizer::pack(const Crater& crater) const {
    LaneWriter out(InputKind::crater);
    write_place(out, crater.center - origin_, hit_shift);
    for (const float value : {crater.radius, crater.depth, crater.rim})
        out.real(value);
    return out.input();
}

Crater Quantizer::crater(const Input& input) const {
    LaneReader in(input);
    return {origin_ + read_place(in), in.real(), in.real(), in.real()};
}

Input Quantizer::pack(const Hit& hit) const {
    LaneWriter out(InputKind::hit);
    write_place(out, hit.position - origin_, hit_shift);
    write_direction(out, hit.direction);
    out.integer(static_cast<int>(hit.pattern));
    for (const float value :
         {hit.radius == 0 ? hit.energy : 0, hit.radius, hit.depth, hit.max_toughness, hit.kick})
        out.real(value);
    out.integer(hit.seed);
    out.integer(static_cast<std::int64_t>(hit.source));
    out.id(hit.target);
    return out.input();
}

Hit Quantizer::hit(const Input& input) const {
    LaneReader in(input);
    return {.position = origin_ + read_place(in),
            .direction = read_direction(in),
            .pattern = in.choice<Pattern>(),
            .energy = in.real(),
            .radius = in.real(),
            .depth = in.real(),
            .max_toughness = in.real(),
            .kick = in.real(),
            .seed = in.integer<std::uint32_t>(),
            .source = in.integer<std::uint64_t>(),
            .target = in.id()};
}

Input Quantizer::pack(const Blast& blast) const {
    LaneWriter out(InputKind::blast);
    write_place(out, blast.center - origin_, hit_shift);
    write_direction(out, blast.direction);
    for (const float value : {blast.radius, blast.depth, blast.rim, blast.max_toughness, blast.kick})
        out.real(value);
    out.integer(static_cast<int>(blast.pattern));
    out.integer(blast.seed);
    return out.input();
}

Blast Quantizer::blast(const Input& input) const {
    LaneReader in(input);
    Blast blast{.center = origin_ + read_place(in), .direction = read_direction(in)};
    for (float* value : {&blast.radius, &blast.depth, &blast.rim, &blast.max_toughness, &blast.kick})
        *value = in.real();
    blast.pattern = in.choice<Pattern>();
    blast.seed = in.integer<std::uint32_t>();
    return blast;
}

Input Quantizer::pack(const SolidLoad& load) const {
    LaneWriter out(InputKind::load);
    out.id(load.solid);
    write_place(out, load.point - origin_, load_shift);
    for (const float part : {load.force.x, load.force.y, load.force.z})
        out.real(std::clamp(part, -1e38f, 1e38f), force_bits);
    return out.input();
}

SolidLoad Quantizer::load(const Input& input) const {
    LaneReader in(input);
    return {
        in.id(), origin_ + read_place(in), {in.real(force_bits), in.real(force_bits), in.real(force_bits)}};
}

} // namespace scree
