#pragma once

#include <scree/result.h>

#include <stdexcept>

namespace scree::test {

/// The value of a result that must be good. An error ends the test, or the benchmark, with its message.
template <class T>
T ok(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

} // namespace scree::test
