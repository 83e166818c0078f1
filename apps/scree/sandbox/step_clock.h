// Turns the passing of real time into steps of one fixed length.
#pragma once

#include <algorithm>

namespace scree {

class StepClock {
public:
    explicit StepClock(double rate) : step_(1 / rate) {}

    double step() const { return step_; } ///< s

    /// Time beyond a short backlog is forgotten, so a slow machine runs slowly and never falls ever further
    /// behind.
    void add(double seconds) { owed_ = std::min(owed_ + seconds, step_ + max_backlog); }
    /// Whether a step is due. If so, it counts as taken.
    bool take_step() {
        if (owed_ < step_)
            return false;
        owed_ -= step_;
        return true;
    }
    /// How far to blend the last step's poses back toward those before it, from 0 to 1.
    float lag() const { return static_cast<float>(std::max(0.0, 1 - owed_ / step_)); }

private:
    static constexpr double max_backlog = 0.25; // s

    double step_;
    double owed_ = 0;
};

} // namespace scree
