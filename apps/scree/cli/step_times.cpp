#include "cli/step_times.h"

#include <algorithm>
#include <cmath>

namespace scree {

void StepTimes::add(double ms) {
    const double bucket = std::ceil(std::log(std::max(ms / shortest, 1.0)) / std::log(growth));
    ++buckets_[std::min(static_cast<std::size_t>(bucket), buckets_.size() - 1)];
    ++count_;
    total_ += ms;
    max_ = std::max(max_, ms);
}

double StepTimes::p99() const {
    std::uint64_t seen = 0;
    for (std::size_t i = 0; i + 1 < buckets_.size(); ++i) {
        seen += buckets_[i];
        if (100 * seen >= 99 * count_)
            return std::min(shortest * std::pow(growth, static_cast<double>(i)), max_);
    }
    return max_;
}

} // namespace scree
