#include "c/boundary.h"

#include <fmt/format.h>

#include <array>
#include <new>

namespace scree::c {
namespace {

/// Of a fixed size, as it must also tell of memory that has run out.
thread_local std::array<char, 1024> last_error{};

ScreeStatus report(ScreeStatus status, const char* function, std::string_view cause) {
    std::size_t size = 0;
    for (const std::string_view part : std::array<std::string_view, 3>{function, ": ", cause})
        size += part.copy(&last_error[size], last_error.size() - size);
    if (size == last_error.size()) {
        // Cuts it between two characters of UTF-8.
        do
            --size;
        while ((last_error[size] & 0xc0) == 0x80);
    }
    last_error[size] = '\0';
    return status;
}

} // namespace

ScreeStatus status_of(ErrorCode code) {
    switch (code) {
    case ErrorCode::invalid_value: return SCREE_INVALID_VALUE;
    case ErrorCode::over_limit: return SCREE_OVER_LIMIT;
    case ErrorCode::not_found: return SCREE_NOT_FOUND;
    case ErrorCode::bad_format: return SCREE_BAD_FORMAT;
    case ErrorCode::system: return SCREE_SYSTEM;
    }
    return SCREE_INTERNAL;
}

ScreeStatus report_exception(const char* function) noexcept {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return report(status_of(refusal.error.code), function, refusal.error.message);
    } catch (const std::bad_alloc&) {
        return report(SCREE_OUT_OF_MEMORY, function, "there is not enough memory");
    } catch (const std::exception& exception) {
        return report(SCREE_INTERNAL, function, exception.what());
    } catch (...) {
        return report(SCREE_INTERNAL, function, "a callback threw an exception of an unknown kind");
    }
}

void refuse(std::string_view name, std::string_view complaint, ErrorCode code) {
    throw Refusal{{code, fmt::format("{} {}", name, complaint)}};
}

const char* fault_of_array(const void* data, std::size_t count) {
    if (count > max_count)
        return "has a count that is negative, or over 2147483647";
    return data == nullptr && count != 0 ? "is null, but its count is not 0" : nullptr;
}

} // namespace scree::c

int32_t scree_api_version() {
    return SCREE_API_VERSION;
}

const char* scree_last_error() {
    return scree::c::last_error.data();
}
