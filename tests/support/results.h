// Assertions on `Result`.
#pragma once

#include "support/ok.h"

#include <gtest/gtest.h>

#include <string_view>

namespace scree::test {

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
