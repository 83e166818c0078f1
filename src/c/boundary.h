// Where C meets C++. Within this layer a refusal is thrown, and `guard` makes a status of whatever is.
#pragma once

#include <scree/result.h>
#include <scree/scree.h>

#include <span>
#include <string_view>
#include <type_traits>

namespace scree::c {

/// An error that has changed nothing.
struct Refusal {
    Error error;
};

/// No array that Scree takes is longer. It catches a negative count before anything is read.
inline constexpr std::size_t max_count = 0x7fffffff;

ScreeStatus status_of(ErrorCode code);
/// Makes the exception in flight this thread's last error.
ScreeStatus report_exception(const char* function) noexcept;

/// Throws a refusal such as "def.cell is NaN".
[[noreturn]] void refuse(std::string_view name, std::string_view complaint,
                         ErrorCode code = ErrorCode::invalid_value);

/// Runs the body of an exported function. One that returns false has found nothing.
template <class Body>
ScreeStatus guard(const char* function, const Body& body) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return SCREE_OK;
        } else {
            return body() ? SCREE_OK : SCREE_NOTHING;
        }
    } catch (...) {
        return report_exception(function);
    }
}

template <class T>
T take(Result<T> result) {
    if (!result)
        throw Refusal{std::move(result.error())};
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template <class T>
T& required(T* pointer, const char* name) {
    if (pointer == nullptr)
        refuse(name, "is null");
    return *pointer;
}

/// What is wrong with a pointer and its count, or null.
const char* fault_of_array(const void* data, std::size_t count);

template <class T>
std::span<T> array(T* data, std::size_t count, const char* name) {
    if (const char* fault = fault_of_array(data, count))
        refuse(name, fault);
    return {data, count};
}

inline std::span<const std::byte> bytes_in(const void* data, std::size_t size) {
    if (data == nullptr && size != 0)
        refuse("data", "is null, but its size is not 0");
    if (size > PTRDIFF_MAX)
        refuse("size", "is negative");
    return {static_cast<const std::byte*>(data), size};
}

inline ScreeBytes view_of(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

} // namespace scree::c
