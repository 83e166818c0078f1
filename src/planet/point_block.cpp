#include "planet/point_block.h"

#include "core/hash.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "point_block.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"

HWY_BEFORE_NAMESPACE();
namespace scree::planet::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using FloatTag = hn::CappedTag<float, 8>;
using IntTag = hn::RebindToSigned<FloatTag>;
using BitsTag = hn::RebindToUnsigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Bits = hn::Vec<BitsTag>;

HWY_INLINE Floats floats(float value) {
    return hn::Set(FloatTag(), value);
}

HWY_INLINE Floats mix(Floats a, Floats b, Floats t) {
    return hn::Add(a, hn::Mul(hn::Sub(b, a), t));
}

/// Splits a coordinate into the keys of the lattice planes on either side, and the distance from the first.
HWY_INLINE void split(Floats coordinate, std::uint32_t first_cell, std::uint32_t prime, Bits& low, Bits& high,
                      Floats& within) {
    const Floats floor = hn::Floor(coordinate);
    const Bits cell = hn::BitCast(BitsTag(), hn::ConvertTo(IntTag(), floor));
    within = hn::Sub(coordinate, floor);
    low = hn::Mul(hn::Add(cell, hn::Set(BitsTag(), first_cell)), hn::Set(BitsTag(), prime));
    high = hn::Add(low, hn::Set(BitsTag(), prime));
}

/// A corner's gradient, whose parts are three stretches of its hash, times the offset from that corner.
HWY_INLINE Floats slope_from(Bits key, Floats x, Floats y, Floats z) {
    const Bits hash = hn::Mul(hn::Xor(key, hn::ShiftRight<15>(key)), hn::Set(BitsTag(), 0x2c1b3c6d));
    const auto part = [](Bits bits)
                          HWY_ATTR { return hn::ConvertTo(FloatTag(), hn::BitCast(IntTag(), bits)); };
    return hn::Add(hn::Add(hn::Mul(part(hash), x), hn::Mul(part(hn::ShiftLeft<8>(hash)), y)),
                   hn::Mul(part(hn::ShiftLeft<16>(hash)), z));
}

/// 6t⁵ - 15t⁴ + 10t³, so that even the curvature is smooth from cell to cell.
HWY_INLINE Floats eased(Floats t) {
    const Floats inner = hn::Add(hn::Mul(t, hn::Sub(hn::Mul(t, floats(6)), floats(15))), floats(10));
    return hn::Mul(hn::Mul(hn::Mul(t, t), t), inner);
}

void noise_kernel(const PointBlock& points, const Octave& octave, float* out) {
    const Octave::Start start = octave.start_of(points.origin);
    const std::array axes{to_float(octave.axes[0]), to_float(octave.axes[1]), to_float(octave.axes[2])};
    for (int i = 0; i < points.count; i += static_cast<int>(hn::Lanes(FloatTag()))) {
        const auto along = [&](int axis) HWY_ATTR {
            const Floats x = hn::Mul(hn::LoadU(FloatTag(), &points.x[i]), floats(axes[axis].x));
            const Floats y = hn::Mul(hn::LoadU(FloatTag(), &points.y[i]), floats(axes[axis].y));
            const Floats z = hn::Mul(hn::LoadU(FloatTag(), &points.z[i]), floats(axes[axis].z));
            return hn::Add(hn::Add(hn::Add(x, y), z), floats(start.within[axis]));
        };
        // NOLINTBEGIN(readability-isolate-declaration): vectors may have no size, so cannot be in a struct.
        Bits x0, x1, y0, y1, z0, z1;
        Floats x, y, z;
        // NOLINTEND(readability-isolate-declaration)
        split(along(0), start.cell[0] + octave.salt, 0x8da6b343, x0, x1, x);
        split(along(1), start.cell[1], 0xd8163841, y0, y1, y);
        split(along(2), start.cell[2], 0xcb1ab31f, z0, z1, z);

        const Floats one = floats(1);
        const Floats ease_x = eased(x);
        const Floats ease_y = eased(y);
        const auto edge = [&](Bits key, Floats from_y, Floats from_z) HWY_ATTR {
            return mix(slope_from(hn::Add(key, x0), x, from_y, from_z),
                       slope_from(hn::Add(key, x1), hn::Sub(x, one), from_y, from_z), ease_x);
        };
        const auto face = [&](Bits key, Floats from_z) HWY_ATTR {
            return mix(edge(hn::Add(key, y0), y, from_z), edge(hn::Add(key, y1), hn::Sub(y, one), from_z),
                       ease_y);
        };
        const Floats value = mix(face(z0, z), face(z1, hn::Sub(z, one)), eased(z));
        hn::StoreU(hn::Mul(value, floats(1.6f * 0x1p-31f)), FloatTag(), out + i);
    }
}

} // namespace
} // namespace scree::planet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::planet {

HWY_EXPORT(noise_kernel);

void noise(const PointBlock& points, const Octave& octave, bool scalar, Values& out) {
    SCREE_KERNEL(noise_kernel, scalar)(points, octave, out.data());
}

Octave::Octave(double metres, std::uint64_t seed) : wavelength(metres) {
    Hasher random;
    random.add(seed);
    const auto next = [&] { return static_cast<double>(random.add(1).value() >> 11) * 0x1p-52 - 1; };
    const auto next_vector = [&] { return DVec3{next(), next(), next()}; };
    const DVec3 first = normalized(next_vector());
    const DVec3 second = normalized(cross(first, next_vector()));
    axes = {first / wavelength, second / wavelength, cross(first, second) / wavelength};
    shift = next_vector();
    salt = static_cast<std::uint32_t>(random.add(1).value());
}

Octave::Start Octave::start_of(DVec3 origin) const {
    const std::array at{dot(origin, axes[0]) + shift.x, dot(origin, axes[1]) + shift.y,
                        dot(origin, axes[2]) + shift.z};
    Start start{};
    for (int axis = 0; axis < 3; ++axis) {
        const double floor = std::floor(at[axis]);
        start.cell[axis] = static_cast<std::uint32_t>(static_cast<std::int64_t>(floor));
        start.within[axis] = static_cast<float>(at[axis] - floor);
    }
    return start;
}

} // namespace scree::planet
#endif
