#pragma once

#include <array>
#include <cstdint>

namespace scree {

/// Statistics of any number of steps, in constant memory. All are 0 before the first.
class StepTimes {
public:
    void add(double ms);

    double mean() const { return count_ > 0 ? total_ / static_cast<double>(count_) : 0; }
    double max() const { return max_; }
    /// The time that 99% of steps kept within, at most 1% too high.
    double p99() const;

private:
    // Each bucket is 1% wider than the last, from 100 ns to over a minute.
    static constexpr double shortest = 1e-4;
    static constexpr double growth = 1.01;
    std::array<std::uint64_t, 2048> buckets_{};

    std::uint64_t count_ = 0;
    double total_ = 0;
    double max_ = 0;
};

} // namespace scree
