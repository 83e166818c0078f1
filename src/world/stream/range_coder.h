// A binary arithmetic coder with odds that adapt.
//
// Writing and reading are one class, so that one function describes a format both ways. Each call takes the
// value to write, which a reader ignores, and returns the value that was written or read.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace scree {

/// The chance that a bit is set, learnt quickly at first and then steadily.
struct Odds {
    std::uint16_t set = 1 << 15; ///< Of 65536.
    std::uint16_t seen = 0;
};

/// How long the numbers have been that were expected to be of one length.
struct LengthOdds {
    Odds longer;
    std::array<Odds, 6> up, down;
    std::array<Odds, 3> second_bit;
};

class RangeCoder {
public:
    /// For writing.
    RangeCoder() = default;
    /// For reading. Any bytes decode as something: ask `overrun`.
    explicit RangeCoder(std::span<const std::byte> message);

    bool reading() const { return reading_; }

    bool bit(Odds& odds, bool value);
    /// The lowest `count` bits, each as likely set as not.
    std::uint64_t bits(std::uint64_t value, int count);
    /// Cheapest where its size takes about `length` bits.
    std::int64_t number(Odds& zero, LengthOdds& odds, int length, std::int64_t value);
    /// Bytes that go as they are.
    std::span<const std::byte> block(std::span<const std::byte> bytes);

    /// Ends the message that was being written, and begins another.
    std::vector<std::byte> finish();
    /// Of the message so far.
    std::size_t size() const { return written_.size() + blocks_.size(); }

    /// More has been read than the message holds.
    bool overrun() const { return overrun_ || shifted_ > message_.size(); }
    /// The message ends where its writer would have ended it.
    bool at_end() const { return !overrun() && message_.size() - shifted_ == tail_size(); }

private:
    bool split(std::uint32_t chance, bool value);
    std::uint64_t byte_at(std::size_t index) const;
    std::size_t tail_size() const { return has_blocks_ ? sizeof(low_) : 1; }

    bool reading_ = false, has_blocks_ = false, overrun_ = false;
    std::uint64_t low_ = 0, high_ = ~std::uint64_t{0};

    std::vector<std::byte> written_;
    std::vector<std::byte> blocks_; // Backward: the first block ends the message.

    std::span<const std::byte> message_; // Less the blocks that have been read.
    std::size_t shifted_ = 0;
    std::uint64_t code_ = 0;
};

} // namespace scree
