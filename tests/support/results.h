// Assertions on `Result`.
#pragma once

#include <scree/result.h>

#include <gtest/gtest.h>

#include <stdexcept>
#include <string_view>

namespace scree::test {

/// The value of a result that must be good. An error ends the test with its message.
template <class T>
T ok(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// For EXPECT_TRUE: the result is an error whose message holds `words`.
template <class T>
testing::AssertionResult fails_with(const Result<T>& result, std::string_view words) {
    if (result)
        return testing::AssertionFailure() << "it succeeded";
    if (result.error().message.find(words) == std::string::npos)
        return testing::AssertionFailure() << "the message is: " << result.error().message;
    return testing::AssertionSuccess();
}

} // namespace scree::test
