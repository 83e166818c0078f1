// Goes through the same lists of fields as a `ByteWriter`, to find numbers that are so large that sums and
// squares of them would overflow. No run comes near them.
#pragma once

#include "core/fail.h"
#include "core/stored_types.h"

#include <scree/vehicle.h>

namespace scree {

class RangeCheck {
public:
    static constexpr bool reading = false;

    template <class... T>
    void operator()(const T&... values) {
        (check(values), ...);
    }

    /// The reader has seen to these.
    static bool require(bool /*holds*/, std::string_view /*otherwise*/) { return true; }
    bool ok() const { return ok_; }

private:
    static constexpr double largest = 1e12;

    template <class T>
    void check(const T& value) {
        if constexpr (std::floating_point<T>)
            ok_ = ok_ && std::abs(value) <= largest;
        else if constexpr (std::signed_integral<T>)
            ok_ = ok_ && value >= std::numeric_limits<T>::min() / 2 &&
                  value <= std::numeric_limits<T>::max() / 2;
        else if constexpr (std::ranges::range<T>)
            std::ranges::for_each(value, [&](const auto& item) { check(item); });
        else if constexpr (!std::is_enum_v<T> && !std::unsigned_integral<T>)
            transfer(*this, value);
    }
    template <class A, class B>
    void check(const std::pair<A, B>& pair) {
        (*this)(pair.first, pair.second);
    }
    template <class T>
    void check(const std::optional<T>& value) {
        if (value)
            check(*value);
    }
    /// Its energy and its `max_toughness` may be infinite, and whatever it lands on checks it.
    void check(const Hit& hit) { check(hit.position); }
    // A vehicle clamps these.
    static void check(const DriverInput& /*input*/) {}
    static void check(const WheelCommand& /*command*/) {}

    bool ok_ = true;
};

/// That of a block, with which it starts.
inline Result<> read_version(ByteReader& in, std::uint32_t newest) {
    const auto version = in.read<std::uint32_t>();
    if (version > newest)
        return fail(ErrorCode::bad_format,
                    "it is in format {}, from a later version of Scree: this one reads up to {}", version,
                    newest);
    in.require(version > 0, "it has no version");
    return in.result();
}

/// Reads a record, and refuses one that has such numbers.
void read_in_range(ByteReader& in, auto& record) {
    in(record);
    if (!in.ok())
        return;
    RangeCheck check;
    check(record);
    in.require(check.ok(), "a number is far too large");
}

} // namespace scree
