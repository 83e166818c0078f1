// Finding and filling the samples of a map that hold no height. A void is a NaN.
#pragma once

#include <span>

namespace scree {

/// Turns the values that programs commonly write for "no data" into voids, whether or not the file says so.
/// One that has real heights near it, as -9999 has in an ocean trench, is a height like them.
void mark_undeclared_voids(std::span<float> samples);

/// Likewise the largest 16-bit integers, if all other samples could be heights on Earth. Only for surveys:
/// terrain editors use their whole range.
void mark_undeclared_high_voids(std::span<float> samples);

/// Stretches a smooth membrane over each void, in time proportional to the map. Other samples do not change,
/// and no new one lies outside their range. At least one sample must not be a void.
void fill_voids(std::span<float> samples, int columns, int rows);

} // namespace scree
