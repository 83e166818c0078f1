#pragma once

#include "core/hash.h"

namespace scree {

/// Seeded numbers, the same with every standard library.
class Random {
public:
    explicit Random(std::uint64_t seed) { hasher_.add(seed); }

    double real(double min, double max) {
        return min + (max - min) * static_cast<double>(hasher_.add(1).value() >> 11) * 0x1p-53;
    }
    float single(double min, double max) { return static_cast<float>(real(min, max)); }
    /// Both ends included.
    int whole(int min, int max) { return min + static_cast<int>(real(0, max - min + 1)); }

private:
    Hasher hasher_;
};

} // namespace scree
