// Signed integers of a few 64-bit limbs, in two's complement. Nothing checks for overflow: each caller states
// why its values fit.
#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>

namespace scree::exact {

struct LimbPair {
    std::uint64_t low, high;
};

/// a * b + c + d, which always fits, from 32-bit halves.
constexpr LimbPair portable_multiply_add(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d) {
    constexpr std::uint64_t half = 0xffffffff;
    const std::uint64_t low = (a & half) * (b & half) + (c & half) + (d & half);
    const std::uint64_t left = (a >> 32) * (b & half) + (low >> 32) + (c >> 32);
    const std::uint64_t right = (a & half) * (b >> 32) + (left & half) + (d >> 32);
    return {right << 32 | (low & half), (a >> 32) * (b >> 32) + (left >> 32) + (right >> 32)};
}

constexpr LimbPair multiply_add(std::uint64_t a, std::uint64_t b, std::uint64_t c, std::uint64_t d) {
#if defined(__SIZEOF_INT128__) && !defined(SCREE_NO_INT128)
    const __uint128_t sum = __uint128_t{a} * b + c + d;
    return {static_cast<std::uint64_t>(sum), static_cast<std::uint64_t>(sum >> 64)};
#else
    return portable_multiply_add(a, b, c, d);
#endif
}

template <int Limbs>
struct Int {
    std::array<std::uint64_t, Limbs> limbs{}; ///< The least significant first.

    constexpr Int() = default;
    constexpr Int(std::int64_t value) {
        limbs.fill(static_cast<std::uint64_t>(value >> 63));
        limbs[0] = static_cast<std::uint64_t>(value);
    }
    /// Widens, or drops the top limbs.
    template <int Other>
    constexpr explicit Int(const Int<Other>& other) {
        for (int i = 0; i < Limbs; ++i)
            limbs[i] = i < Other ? other.limbs[i] : other.sign_mask();
    }

    constexpr bool negative() const { return limbs[Limbs - 1] >> 63 != 0; }
    /// All ones if it is negative.
    constexpr std::uint64_t sign_mask() const { return 0 - (limbs[Limbs - 1] >> 63); }
    constexpr int sign() const {
        std::uint64_t any = 0;
        for (const std::uint64_t limb : limbs)
            any |= limb;
        return negative() ? -1 : static_cast<int>(any != 0);
    }

    friend constexpr Int operator+(const Int& a, const Int& b) {
        Int sum;
        std::uint64_t carry = 0;
        for (int i = 0; i < Limbs; ++i) {
            const LimbPair step = multiply_add(a.limbs[i], 1, b.limbs[i], carry);
            sum.limbs[i] = step.low;
            carry = step.high;
        }
        return sum;
    }
    friend constexpr Int operator-(const Int& a, const Int& b) {
        Int difference;
        std::uint64_t carry = 1;
        for (int i = 0; i < Limbs; ++i) {
            const LimbPair step = multiply_add(a.limbs[i], 1, ~b.limbs[i], carry);
            difference.limbs[i] = step.low;
            carry = step.high;
        }
        return difference;
    }
    friend constexpr Int operator-(const Int& a) { return Int{} - a; }
    /// By 0 bits or more.
    friend constexpr Int operator<<(const Int& a, int bits) {
        Int shifted;
        const int whole = bits / 64;
        const int rest = bits % 64;
        for (int i = whole; i < Limbs; ++i) {
            shifted.limbs[i] = a.limbs[i - whole] << rest;
            if (rest != 0 && i > whole)
                shifted.limbs[i] |= a.limbs[i - whole - 1] >> (64 - rest);
        }
        return shifted;
    }

    friend constexpr bool operator==(const Int&, const Int&) = default;
    friend constexpr std::strong_ordering operator<=>(const Int& a, const Int& b) {
        if (a.negative() != b.negative())
            return b.negative() <=> a.negative();
        for (int i = Limbs - 1; i > 0; --i)
            if (a.limbs[i] != b.limbs[i])
                return a.limbs[i] <=> b.limbs[i];
        return a.limbs[0] <=> b.limbs[0];
    }
};

using Int64 = Int<1>;
using Int128 = Int<2>;
using Int192 = Int<3>;
using Int256 = Int<4>;

/// The product, which must fit `Limbs`.
template <int Limbs, int A, int B>
    requires(Limbs <= A + B)
constexpr Int<Limbs> multiply(const Int<A>& a, const Int<B>& b) {
    Int<Limbs> product;
    for (int i = 0; i < std::min(A, Limbs); ++i) {
        std::uint64_t carry = 0;
        for (int j = 0; j < B && i + j < Limbs; ++j) {
            const LimbPair step = multiply_add(a.limbs[i], b.limbs[j], product.limbs[i + j], carry);
            product.limbs[i + j] = step.low;
            carry = step.high;
        }
        if (i + B < Limbs)
            product.limbs[i + B] = carry;
    }
    // Read without its sign, a negative factor is too large by one past its top limb.
    Int<Limbs> excess_of_a;
    Int<Limbs> excess_of_b;
    for (int i = A; i < Limbs; ++i)
        excess_of_a.limbs[i] = b.limbs[i - A] & a.sign_mask();
    for (int i = B; i < Limbs; ++i)
        excess_of_b.limbs[i] = a.limbs[i - B] & b.sign_mask();
    return product - excess_of_a - excess_of_b;
}

constexpr Int128 multiply(std::int64_t a, std::int64_t b) {
    return multiply<2>(Int64{a}, Int64{b});
}

/// Its relative error is at most `Limbs` roundings, of 2^-53 each.
template <int Limbs>
constexpr double to_double(const Int<Limbs>& value) {
    const Int<Limbs> size = value.negative() ? -value : value;
    double sum = 0;
    for (int i = Limbs - 1; i >= 0; --i)
        sum = sum * 0x1p64 + static_cast<double>(size.limbs[i]);
    return value.negative() ? -sum : sum;
}

} // namespace scree::exact
