// Making and passing on errors.
#pragma once

#include <scree/result.h>

#include <fmt/format.h>

#include <string_view>
#include <utility>

namespace scree {

template <class... Args>
tl::unexpected<Error> fail(ErrorCode code, fmt::format_string<Args...> format, Args&&... args) {
    return tl::unexpected(Error{code, fmt::format(format, std::forward<Args>(args)...)});
}

/// The same error, with the place where it happened in front.
inline tl::unexpected<Error> fail_in(std::string_view place, const Error& error) {
    return fail(error.code, "{}: {}", place, error.message);
}

} // namespace scree

/// Returns from the enclosing function if a `Result` holds an error.
#define SCREE_TRY(...)                                                                                       \
    do {                                                                                                     \
        if (const auto& scree_tried = (__VA_ARGS__); !scree_tried)                                           \
            return tl::unexpected(scree_tried.error());                                                      \
    } while (false)
