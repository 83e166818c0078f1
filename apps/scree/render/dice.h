#pragma once

#include "core/hash.h"

#include <cmath>

namespace scree {

/// Values from 0 to 1 that depend only on two keys.
class Dice {
public:
    Dice(std::uint64_t a, std::uint64_t b) : state_(scramble(scramble(a + 1) + b)) {}

    double roll() { return static_cast<double>((state_ = scramble(state_ + 1)) >> 40) / (1 << 24); }
    double between(double low, double high) { return std::lerp(low, high, roll()); }

private:
    std::uint64_t state_;
};

} // namespace scree
