// Nearby points of a planet, in a form that floats can hold, and noise over them.
#pragma once

#include <scree/math.h>

#include <array>
#include <cstdint>

namespace scree::planet {

/// The most points in a block. It is a whole number of vectors.
inline constexpr int block_size = 256;
using Values = std::array<float, block_size>;

struct PointBlock {
    int count = 0;
    DVec3 origin{};             ///< m from the planet's centre.
    alignas(32) Values x, y, z; ///< m from `origin`. Zero from `count` up to a whole vector.
};

/// One octave's lattice: a point's coordinates in it are `start` + the point's offset along each of `axes`.
struct Octave {
    /// Each has its own turn and shift, so that no two line up.
    Octave(double metres, std::uint64_t seed);

    /// Where a block's origin is in the lattice, split so that the rest fits a float.
    struct Start {
        std::array<std::uint32_t, 3> cell;
        std::array<float, 3> within;
    };
    Start start_of(DVec3 origin) const;

    double wavelength; ///< m
    std::array<DVec3, 3> axes;
    DVec3 shift;
    std::uint32_t salt;
};

/// Gradient noise, with a mean of 0 and a standard deviation of about 0.3.
void noise(const PointBlock& points, const Octave& octave, bool scalar, Values& out);

} // namespace scree::planet
