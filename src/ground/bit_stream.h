// Numbers in Exp-Golomb codes. Bits fill each byte from its lowest.
//
// A number `n` in the code of order `k` is `n + 2^k`, which has some `k + extra` bits under its highest:
// `extra` zeros, a one, and those bits.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

namespace scree {

/// The longest code has 65 bits.
inline constexpr std::size_t max_code_bytes = 9;
/// Both ends move eight bytes at a time.
inline constexpr std::size_t bit_stream_slack = 8;

/// Small numbers of either sign as small unsigned ones. It wraps, so it takes any difference.
constexpr std::uint32_t folded(std::uint32_t value) {
    return value << 1 ^ (0 - (value >> 31));
}
constexpr std::uint32_t unfolded(std::uint32_t value) {
    return value >> 1 ^ (0 - (value & 1));
}

class BitWriter {
public:
    /// There must be room for all that is put, and `bit_stream_slack` more.
    explicit BitWriter(std::byte* bytes) : first_(bytes), next_(bytes) {}

    /// The order is below 32.
    void put(std::uint32_t number, int order) {
        const std::uint64_t value = number + (std::uint64_t{1} << order);
        const int bits = 63 - std::countl_zero(value);
        const int extra = bits - order;
        const std::uint64_t low = value ^ std::uint64_t{1} << bits;
        if (extra + bits < 56) [[likely]] {
            append((low << 1 | 1) << extra, extra + 1 + bits);
            return;
        }
        append(std::uint64_t{1} << extra, extra + 1);
        append(low, bits);
    }

    std::span<const std::byte> bytes() const { return {first_, next_ + (pending_bits_ > 0 ? 1 : 0)}; }

private:
    void append(std::uint64_t value, int bits) {
        pending_ |= value << pending_bits_;
        pending_bits_ += bits;
        std::memcpy(next_, &pending_, sizeof pending_);
        next_ += pending_bits_ >> 3;
        pending_ >>= pending_bits_ & ~7;
        pending_bits_ &= 7;
    }

    std::byte* first_;
    std::byte* next_;
    std::uint64_t pending_ = 0;
    int pending_bits_ = 0;
};

/// Any bytes give some numbers, and it never reads past their slack.
class BitReader {
public:
    /// `bit_stream_slack` zeros must follow them.
    explicit BitReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

    std::uint32_t get(int order) {
        std::uint64_t next = peek();
        const int extra = std::countr_zero(next | std::uint64_t{1} << (32 - order));
        const int bits = extra + order;
        position_ += extra + 1;
        next >>= extra + 1;
        if (extra + bits >= 56) [[unlikely]]
            next = peek();
        position_ += bits;
        const std::uint64_t top = std::uint64_t{1} << bits;
        return static_cast<std::uint32_t>((top | (next & (top - 1))) - (std::uint64_t{1} << order));
    }

    bool is_at_end() const { return (position_ + 7) / 8 == bytes_.size(); }

private:
    /// At least 57 bits.
    std::uint64_t peek() const {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes_.data() + std::min(position_ / 8, bytes_.size()), sizeof word);
        return word >> position_ % 8;
    }

    std::span<const std::byte> bytes_;
    std::size_t position_ = 0;
};

} // namespace scree
