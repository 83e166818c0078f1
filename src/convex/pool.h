#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace scree::convex {

/// Slots with small ids. It grows by pages, so that no hit pays for moving all that came before it. A slot
/// that is given out again is as it was left.
template <class T>
class Pool {
public:
    T& operator[](std::uint32_t id) { return pages_[id / page_size][id % page_size]; }
    const T& operator[](std::uint32_t id) const { return pages_[id / page_size][id % page_size]; }

    /// It may move the others.
    std::uint32_t take() {
        if (!free_.empty()) {
            const std::uint32_t id = free_.back();
            free_.pop_back();
            return id;
        }
        if (end_ / page_size == pages_.size())
            pages_.emplace_back().reserve(end_ == 0 ? 1 : page_size);
        pages_.back().emplace_back();
        return end_++;
    }
    void give_back(std::uint32_t id) { free_.push_back(id); }
    /// A hint for a pool that is new.
    void reserve(std::size_t slots) {
        if (pages_.empty())
            pages_.emplace_back().reserve(std::min<std::size_t>(slots, page_size));
    }

    std::size_t size() const { return end_ - free_.size(); }
    /// One past the largest id that there has been.
    std::uint32_t end() const { return end_; }
    std::size_t bytes() const {
        std::size_t sum = free_.capacity() * sizeof(std::uint32_t);
        for (const std::vector<T>& page : pages_)
            sum += page.capacity() * sizeof(T);
        return sum;
    }

private:
    static constexpr std::uint32_t page_size = 128;

    std::vector<std::vector<T>> pages_;
    std::vector<std::uint32_t> free_;
    std::uint32_t end_ = 0;
};

} // namespace scree::convex
