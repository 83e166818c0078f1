#pragma once

#include <scree/math.h>

#include <cstdint>

namespace scree {

/// Seeded gradient noise summed over octaves: smooth, about -1 to 1, with its largest features 1 across.
double fractal_noise(DVec2 point, int octaves, std::uint64_t seed);

} // namespace scree
