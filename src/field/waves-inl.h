// Angles and noise from plain arithmetic, the same on every instruction set, and compiled once for each.
#if defined(SCREE_FIELD_WAVES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_FIELD_WAVES_INL_H
#undef SCREE_FIELD_WAVES_INL_H
#else
#define SCREE_FIELD_WAVES_INL_H
#endif

#include "field/lanes-inl.h"

#include <scree/field.h>

#include <initializer_list>

HWY_BEFORE_NAMESPACE();
namespace scree::field::HWY_NAMESPACE {

/// The coefficients run from the highest power down.
HWY_INLINE Floats polynomial(Floats x, std::initializer_list<float> coefficients) {
    Floats sum = floats(0);
    for (const float coefficient : coefficients)
        sum = hn::Add(hn::Mul(sum, x), floats(coefficient));
    return sum;
}

/// Of an angle in whole turns.
HWY_INLINE Floats sine(Floats turns) {
    using namespace hn;
    const Floats within = Sub(turns, Floor(Add(turns, floats(0.5f))));
    const Floats folded = CopySign(Min(Abs(within), Sub(floats(0.5f), Abs(within))), within);
    const Floats x = Mul(folded, floats(2 * std::numbers::pi_v<float>));
    return Mul(
        x, polynomial(Mul(x, x), {-1 / 39916800.0f, 1 / 362880.0f, -1 / 5040.0f, 1 / 120.0f, -1 / 6.0f, 1}));
}

/// The angle of (x, y), which is `radius` from the origin. It is halved twice, so that a short series serves.
HWY_INLINE Floats angle_of(Floats x, Floats y, Floats radius) {
    using namespace hn;
    const Floats half = Div(Abs(y), Max(Add(radius, Abs(x)), floats(1e-30f)));
    const Floats t = Div(half, Add(floats(1), Sqrt(squared(half, floats(1)))));
    const Floats acute =
        Mul(Mul(t, floats(4)),
            polynomial(Mul(t, t), {1 / 13.0f, -1 / 11.0f, 1 / 9.0f, -1 / 7.0f, 1 / 5.0f, -1 / 3.0f, 1}));
    const Floats angle = IfThenElse(Lt(x, floats(0)), Sub(floats(std::numbers::pi_v<float>), acute), acute);
    return IfThenElse(Lt(y, floats(0)), Neg(angle), angle);
}

/// The slope that a corner's key picks, along the offset from that corner. It is scaled by 2^31.
HWY_INLINE Floats corner_slope(Words key, Floats x, Floats y, Floats z) {
    using namespace hn;
    const Ints hash = BitCast(IntTag(), Mul(Xor(key, ShiftRight<15>(key)), words(0x2c1b3c6d)));
    return Add(Add(Mul(ConvertTo(FloatTag(), hash), x), Mul(ConvertTo(FloatTag(), ShiftLeft<7>(hash)), y)),
               Mul(ConvertTo(FloatTag(), ShiftLeft<14>(hash)), z));
}

/// Gradient noise, with features 1 across.
HWY_INLINE Floats gradient_noise(Triple p, std::uint32_t seed) {
    using namespace hn;
    constexpr std::uint32_t step_x = 0x8da6b343;
    constexpr std::uint32_t step_y = 0xd8163841;
    constexpr std::uint32_t step_z = 0xcb1ab31f;
    Words key = words(seed);
    const auto split = [&](Floats at, std::uint32_t step) HWY_ATTR {
        const Floats whole = Floor(at);
        key = Add(key, Mul(BitCast(WordTag(), ConvertTo(IntTag(), whole)), words(step)));
        return Sub(at, whole);
    };
    const auto eased = [](Floats t) HWY_ATTR {
        return Mul(Mul(Mul(t, t), t), Add(Mul(t, Sub(Mul(t, floats(6)), floats(15))), floats(10)));
    };
    const Floats x = split(x_of(p), step_x);
    const Floats y = split(y_of(p), step_y);
    const Floats z = split(z_of(p), step_z);
    const auto along_x = [&](std::uint32_t step, Floats dy, Floats dz) HWY_ATTR {
        return mix(corner_slope(Add(key, words(step)), x, dy, dz),
                   corner_slope(Add(key, words(step + step_x)), Sub(x, floats(1)), dy, dz), eased(x));
    };
    const Floats y1 = Sub(y, floats(1));
    const Floats z1 = Sub(z, floats(1));
    return Mul(mix(mix(along_x(0, y, z), along_x(step_y, y1, z), eased(y)),
                   mix(along_x(step_z, y, z1), along_x(step_y + step_z, y1, z1), eased(y)), eased(z)),
               floats(0x1p-31f));
}

/// Within the amplitude.
HWY_INLINE Floats fractal(const FieldNoise& noise, Triple p) {
    using namespace hn;
    Floats sum = floats(0);
    float frequency = 1 / noise.wavelength;
    float height = 1.4f; // With which the sum all but fills its range.
    for (int octave = 0; octave < noise.octaves; ++octave) {
        // The shift keeps the octaves' lattices, on which each is zero, from coinciding.
        const Floats shift = floats(0.37f * static_cast<float>(octave + 1));
        const Floats f = floats(frequency);
        const Triple q =
            triple(Add(Mul(x_of(p), f), shift), Sub(Mul(y_of(p), f), shift), Add(Mul(z_of(p), f), shift));
        sum = Add(sum, Mul(gradient_noise(q, (noise.seed * 16 + octave) * 0x9e3779b9), floats(height)));
        frequency *= 2;
        height /= 2;
    }
    return Mul(clamped(sum, -1, 1), floats(noise.amplitude));
}

} // namespace scree::field::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
