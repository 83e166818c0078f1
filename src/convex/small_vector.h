#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <type_traits>

namespace scree::convex {

/// A vector of plain values that holds its first `Few` within itself, so that a cell or a patch is usually
/// one run of memory, and costs no allocation. Values that `resize` adds are not initialised.
template <class T, std::uint32_t Few>
    requires std::is_trivially_copyable_v<T>
class SmallVector {
public:
    SmallVector() : data_(few()) {}
    SmallVector(const SmallVector& other) : SmallVector() { *this = other; }
    SmallVector(SmallVector&& other) noexcept : SmallVector() { *this = std::move(other); }
    ~SmallVector() { release(); }

    SmallVector& operator=(const SmallVector& other) {
        if (this == &other)
            return *this;
        size_ = 0;
        resize(other.size_);
        // A copy of a fixed size needs no call and no loop.
        if (other.is_small())
            std::memcpy(data_, other.few_.data(), sizeof(few_));
        else
            std::memcpy(data_, other.data_, size_ * sizeof(T));
        return *this;
    }
    SmallVector& operator=(SmallVector&& other) noexcept {
        if (other.is_small() || this == &other) {
            *this = other; // It fits, so this cannot throw.
            return *this;
        }
        release();
        data_ = other.data_;
        size_ = other.size_;
        capacity_ = other.capacity_;
        other.data_ = other.few();
        other.size_ = 0;
        other.capacity_ = Few;
        return *this;
    }

    std::size_t size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T* data() { return data_; }
    const T* data() const { return data_; }
    T* begin() { return data_; }
    const T* begin() const { return data_; }
    T* end() { return data_ + size_; }
    const T* end() const { return data_ + size_; }
    T& operator[](std::size_t i) { return data_[i]; }
    const T& operator[](std::size_t i) const { return data_[i]; }
    T& back() { return data_[size_ - 1]; }

    void clear() { size_ = 0; }
    void resize(std::size_t size) {
        if (size > capacity_) [[unlikely]]
            grow(size);
        size_ = static_cast<std::uint32_t>(size);
    }
    void push_back(T value) {
        resize(size_ + 1);
        back() = value;
    }
    /// The value is there, once. The rest keep their order.
    void drop(const T& value) {
        --size_;
        for (T* at = std::ranges::find(*this, value); at != end(); ++at)
            *at = at[1];
    }

    /// What it holds outside itself.
    std::size_t bytes() const { return is_small() ? 0 : capacity_ * sizeof(T); }

private:
    T* few() { return reinterpret_cast<T*>(few_.data()); }
    bool is_small() const { return data_ == reinterpret_cast<const T*>(few_.data()); }
    void release() {
        if (!is_small())
            std::allocator<T>().deallocate(data_, capacity_);
    }
    void grow(std::size_t size) {
        const std::size_t capacity = size + size / 2;
        T* const larger = std::allocator<T>().allocate(capacity);
        std::copy_n(data_, size_, larger);
        release();
        data_ = larger;
        capacity_ = static_cast<std::uint32_t>(capacity);
    }

    T* data_;
    std::uint32_t size_ = 0, capacity_ = Few;
    alignas(T) std::array<std::byte, Few * sizeof(T)> few_;
};

} // namespace scree::convex
