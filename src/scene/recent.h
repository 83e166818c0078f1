// The latest of some timed events, for a renderer to animate.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace scree {

template <class Timed>
class Recent {
public:
    Recent(double seconds, std::size_t limit) : seconds_(seconds), limit_(limit) {}

    /// Adds the events of the step that starts at `time`, and forgets those that are too old or too many.
    template <class Event>
    void add(std::span<const Event> events, double time) {
        for (const Event& event : events)
            all_.push_back({time, event});
        while (first_ < all_.size() && (all_.size() - first_ > limit_ || all_[first_].time < time - seconds_))
            ++first_;
        if (first_ > all_.size() / 2) {
            all_.erase(all_.begin(), all_.begin() + static_cast<std::ptrdiff_t>(first_));
            first_ = 0;
        }
    }

    std::span<const Timed> events() const { return std::span(all_).subspan(first_); }

    void assign(std::vector<Timed> events) {
        all_ = std::move(events);
        first_ = 0;
    }

private:
    double seconds_;
    std::size_t limit_;
    std::vector<Timed> all_;
    std::size_t first_ = 0; // Those before it are forgotten, and erased in bulk.
};

} // namespace scree
