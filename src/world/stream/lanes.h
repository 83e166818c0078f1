// Writes an input's fields into its lanes one after another, and reads them back in the same order.
#pragma once

#include "world/stream/input.h"

#include <bit>

namespace scree {

/// In a component of a rotation or of a direction.
inline constexpr double turn_units = 0x1p24;
/// Of a float's 23 bits of fraction.
inline constexpr int all_bits = 23;

class LaneWriter {
public:
    explicit LaneWriter(InputKind kind) : input_{.kind = kind} {}

    void integer(std::int64_t value) { input_.lanes[next_++] = value; }
    void id(SolidId solid) {
        integer(solid.index);
        integer(solid.generation);
    }
    /// Keeps some bits of its fraction. The integer rises with the value, and is 0 only for 0.
    void real(float value, int bits = all_bits) {
        const int dropped = all_bits - bits;
        const std::int64_t size = std::bit_cast<std::int32_t>(std::abs(value));
        const std::int64_t rounded = (size + (1 << dropped >> 1)) >> dropped;
        integer(value < 0 ? -rounded : rounded);
    }

    /// Begins a field that is not plain.
    void shift(int shift) { integer(shift_ = shift); }
    void numbers(DVec3 v, double units) {
        for (const double part : {v.x, v.y, v.z})
            number(part * units);
    }
    void rotation(Quat q) {
        for (const float part : {q.x, q.y, q.z, q.w})
            number(part * turn_units);
    }

    const Input& input() const { return input_; }

private:
    void number(double units) {
        const auto finest =
            static_cast<std::int64_t>(std::clamp(units, -0x1p61, 0x1p61) + std::copysign(0.5, units));
        integer((finest + (std::int64_t{1} << shift_ >> 1)) >> shift_ << shift_);
    }

    Input input_;
    int next_ = 0, shift_ = 0;
};

/// The lanes may hold anything, and what is read from them is then NaN or out of range.
class LaneReader {
public:
    explicit LaneReader(const Input& input) : lanes_(&input.lanes) {}

    template <class T = std::int64_t>
    T integer() {
        return static_cast<T>((*lanes_)[next_++]);
    }
    template <class Enum>
    Enum choice() {
        return static_cast<Enum>(integer<std::uint8_t>());
    }
    SolidId id() { return {integer<std::uint32_t>(), integer<std::uint32_t>()}; }
    float real(int bits = all_bits) {
        const auto value = integer<std::int32_t>();
        const auto size = static_cast<std::uint32_t>(std::abs(std::int64_t{value})) << (all_bits - bits);
        return value < 0 ? -std::bit_cast<float>(size) : std::bit_cast<float>(size);
    }
    /// For what may have been rounded up past its limit.
    float real(int bits, float limit) {
        const float value = real(bits);
        return std::abs(value) > limit && std::abs(value) / 2 < limit ? std::copysign(limit, value) : value;
    }

    void skip_shift() { ++next_; }
    DVec3 numbers(double units) {
        return DVec3{integer<double>(), integer<double>(), integer<double>()} * (1 / units);
    }
    Quat rotation() {
        const DVec3 axis = numbers(turn_units);
        const double w = integer<double>() / turn_units;
        const double size = std::sqrt(dot(axis, axis) + w * w);
        const double divisor = std::abs(size - 1) < 1e-7 ? 1 : size;
        const Vec3 unit = to_float(axis / divisor);
        return {unit.x, unit.y, unit.z, static_cast<float>(w / divisor)};
    }

private:
    const Input::Lanes* lanes_;
    int next_ = 0;
};

} // namespace scree
