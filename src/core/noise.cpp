#include "core/noise.h"

#include "core/hash.h"

namespace scree {
namespace {

double gradient_noise(DVec2 point, std::uint64_t seed) {
    const DVec2 cell{std::floor(point.x), std::floor(point.z)};
    const DVec2 within = point - cell;
    const auto corner = [&](int dx, int dz) {
        const std::uint64_t bits =
            scramble(seed + pack_pair(static_cast<int>(cell.x) + dx, static_cast<int>(cell.z) + dz));
        const DVec2 gradient{static_cast<std::int16_t>(bits) / 32768.0,
                             static_cast<std::int16_t>(bits >> 16) / 32768.0};
        return dot(gradient, {within.x - dx, within.z - dz});
    };
    const auto blend = [](double a, double b, double t) {
        return a + (b - a) * (t * t * t * (t * (t * 6 - 15) + 10));
    };
    return blend(blend(corner(0, 0), corner(1, 0), within.x), blend(corner(0, 1), corner(1, 1), within.x),
                 within.z);
}

} // namespace

double fractal_noise(DVec2 point, int octaves, std::uint64_t seed) {
    double sum = 0;
    double amplitude = 1.6;
    for (int octave = 0; octave < octaves; ++octave) {
        sum += amplitude * gradient_noise(point, Hasher().add(seed).add(octave).value());
        amplitude *= 0.45;
        // Turning each octave keeps their lattices from lining up.
        point = {1.6 * point.x - 1.2 * point.z + 0.37, 1.2 * point.x + 1.6 * point.z + 0.71};
    }
    return sum;
}

} // namespace scree
