// A small hash over integers, the same on every platform. Not cryptographic.
#pragma once

#include <cstdint>

namespace scree {

/// The finalizer of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

/// Two 32-bit values as one key.
constexpr std::uint64_t pack_pair(std::int32_t a, std::int32_t b) {
    return std::uint64_t{static_cast<std::uint32_t>(a)} << 32 | static_cast<std::uint32_t>(b);
}

class Hasher {
public:
    constexpr Hasher& add(std::uint64_t value) {
        state_ = scramble(state_ + value + 0x9e3779b97f4a7c15);
        return *this;
    }
    constexpr std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0;
};

} // namespace scree
