// How Scree reports bad input. A call that returns an error has changed nothing.
#pragma once

#include <tl/expected.hpp>

#include <cstdint>
#include <string>

namespace scree {

enum class ErrorCode : std::uint8_t {
    invalid_value, ///< Not finite, out of range, or at odds with another value.
    over_limit,    ///< Larger than a documented limit.
    not_found,     ///< No such file, name or object.
    bad_format,    ///< A file that is truncated, malformed or of an unknown kind.
    system,        ///< The operating system or a driver refused.
};

struct Error {
    ErrorCode code = ErrorCode::invalid_value;
    std::string message{}; ///< Names the place and the cause. For people: the wording may change.
};

/// A value or an `Error`, with the interface of `std::expected`.
template <class T = void>
using Result = tl::expected<T, Error>;

} // namespace scree
