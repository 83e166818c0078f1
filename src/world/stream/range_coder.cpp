#include "world/stream/range_coder.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace scree {
namespace {

constexpr int certain = 1 << 16, least_chance = 16;
/// Odds follow about this many of the latest bits.
constexpr int memory = 96;

template <std::size_t N>
Odds& nth(std::array<Odds, N>& odds, int index) {
    return odds[std::min<std::size_t>(index, N - 1)];
}

} // namespace

RangeCoder::RangeCoder(std::span<const std::byte> message) : reading_(true), message_(message) {
    for (std::size_t i = 0; i < sizeof(code_); ++i)
        code_ = code_ << 8 | byte_at(i);
}

std::uint64_t RangeCoder::byte_at(std::size_t index) const {
    return index < message_.size() ? std::to_integer<std::uint64_t>(message_[index]) : 0;
}

bool RangeCoder::split(std::uint32_t chance, bool value) {
    const std::uint64_t middle = low_ + ((high_ - low_) >> 16) * chance;
    if (reading_)
        value = code_ <= middle;
    if (value)
        high_ = middle;
    else
        low_ = middle + 1;
    while ((low_ ^ high_) >> 56 == 0) {
        if (reading_)
            code_ = code_ << 8 | byte_at(sizeof(code_) + shifted_++);
        else
            written_.push_back(static_cast<std::byte>(low_ >> 56));
        low_ <<= 8;
        high_ = high_ << 8 | 0xff;
    }
    return value;
}

bool RangeCoder::bit(Odds& odds, bool value) {
    value = split(odds.set, value);
    const int target = value ? certain - least_chance : least_chance;
    odds.set = static_cast<std::uint16_t>(odds.set + (target - odds.set) / (odds.seen + 2));
    odds.seen = static_cast<std::uint16_t>(std::min(odds.seen + 1, memory));
    return value;
}

std::uint64_t RangeCoder::bits(std::uint64_t value, int count) {
    std::uint64_t result = 0;
    while (count-- > 0)
        result = result << 1 | std::uint64_t{split(certain / 2, (value >> count & 1) != 0)};
    return result;
}

std::int64_t RangeCoder::number(Odds& zero, LengthOdds& odds, int length, std::int64_t value) {
    if (bit(zero, value == 0))
        return 0;
    const bool negative = split(certain / 2, value < 0);
    std::uint64_t size = value < 0 ? 0 - static_cast<std::uint64_t>(value) : value;

    // The length is counted off from the one expected.
    const int wanted = std::bit_width(size);
    const int expected = length = std::clamp(length, 1, 63);
    const bool longer = bit(odds.longer, wanted > expected);
    if (longer) {
        ++length;
        while (length < 64 && bit(nth(odds.up, length - expected - 1), wanted > length))
            ++length;
    } else {
        while (length > 1 && bit(nth(odds.down, expected - length), wanted < length))
            --length;
    }

    if (length > 1) {
        const int rest = length - 2;
        const bool second =
            bit(odds.second_bit[int{longer} + int{length >= expected}], (size >> rest & 1) != 0);
        size = std::uint64_t{second ? 3u : 2u} << rest | bits(size, rest);
    } else {
        size = 1;
    }
    return static_cast<std::int64_t>(negative ? 0 - size : size);
}

std::span<const std::byte> RangeCoder::block(std::span<const std::byte> bytes) {
    has_blocks_ = true;
    const std::uint64_t size = bits(bytes.size(), static_cast<int>(bits(std::bit_width(bytes.size()), 6)));
    if (!reading_) {
        blocks_.insert(blocks_.end(), bytes.rbegin(), bytes.rend());
        return bytes;
    }
    if (size > message_.size()) {
        overrun_ = true;
        return {};
    }
    bytes = message_.last(size);
    message_ = message_.first(message_.size() - size);
    return bytes;
}

std::vector<std::byte> RangeCoder::finish() {
    // A reader takes zeros past the end, so one byte names a point of the range, unless blocks follow it.
    const std::uint64_t point = has_blocks_ ? low_ : low_ + (std::uint64_t{1} << 56);
    for (std::size_t i = 0; i < tail_size(); ++i)
        written_.push_back(static_cast<std::byte>(point >> (56 - 8 * i)));
    written_.insert(written_.end(), blocks_.rbegin(), blocks_.rend());
    return std::exchange(*this, {}).written_;
}

} // namespace scree
