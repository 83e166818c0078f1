// Copy-on-write, where the other owners may be reading, or letting go, on other threads.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>

namespace scree {

/// If so, all that former owners did with the object is over, and it may be changed.
template <class T>
bool is_sole_owner(const std::shared_ptr<T>& object) {
    if (object.use_count() != 1)
        return false;
    // Reading the count orders nothing. Lowering it does.
    std::shared_ptr<T>(object).reset();
    return true;
}

/// The object, to be changed: a copy of it if it is shared, or a new one if there is none.
template <class T>
T& own(std::shared_ptr<T>& object) {
    if (!is_sole_owner(object))
        object = object ? std::make_shared<T>(*object) : std::make_shared<T>();
    return *object;
}

/// The hash of something that no longer changes, worked out when it is first wanted. A copy starts afresh.
class HashMemo {
public:
    HashMemo() = default;
    HashMemo(const HashMemo& /*other*/) {}
    HashMemo& operator=(const HashMemo&) = delete;

    template <class Compute>
    std::uint64_t get(const Compute& compute) const {
        if (value_.load(std::memory_order_relaxed) == 0)
            value_.store(compute(), std::memory_order_relaxed);
        return value_.load(std::memory_order_relaxed);
    }

private:
    mutable std::atomic<std::uint64_t> value_ = 0;
};

} // namespace scree
