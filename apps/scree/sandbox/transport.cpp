#include "sandbox/transport.h"

#include "core/fail.h"

namespace scree {

void Transport::toggle() {
    playing_ = !playing_;
    if (playing_ && goal_.value_or(replay_->position()) == replay_->recording().length())
        go_to(0);
}

void Transport::step_by(std::int64_t moments) {
    playing_ = false;
    go_to(goal_.value_or(replay_->position()) + moments);
}

void Transport::go_to(std::int64_t position) {
    goal_ = std::clamp<std::int64_t>(position, 0, replay_->recording().length());
}

void Transport::go_to_time(double seconds) {
    Recording& recording = replay_->recording();
    const auto off_by = [&](std::int64_t position) {
        return std::abs(recording.time_at(position).value_or(0) - seconds);
    };
    status_ = recording.position_at(seconds).map([&](std::int64_t after) {
        go_to(after > 0 && off_by(after - 1) < off_by(after) ? after - 1 : after);
    });
}

void Transport::change_speed(int notches) {
    notch_ = std::clamp(notch_ + notches, 0, static_cast<int>(speeds.size()) - 1);
}

double Transport::goal_time() const {
    return goal_ ? replay_->recording().time_at(*goal_).value_or(0) : replay_->time();
}

float Transport::lag() const {
    return last_step_ > 0 ? static_cast<float>(std::clamp((replay_->time() - shown_) / last_step_, 0.0, 1.0))
                          : 0;
}

Result<> Transport::update(double seconds, const std::function<bool()>& has_time,
                           const std::function<Result<>()>& advance) {
    SCREE_TRY(status_);
    if (goal_) {
        SCREE_TRY(replay_->leap_toward(*goal_));
        for (bool first = true; replay_->position() < *goal_ && (first || has_time()); first = false)
            SCREE_TRY(advance());
        if (replay_->position() == *goal_)
            goal_.reset();
    } else if (playing_ && !held_) {
        shown_ += seconds * speed();
        while (replay_->time() < shown_ && !replay_->at_end() && has_time()) {
            const double before = replay_->time();
            SCREE_TRY(advance());
            last_step_ = replay_->time() - before;
        }
        // A slow machine plays slowly, and never falls ever further behind.
        shown_ = std::min(shown_, replay_->time());
        playing_ = !replay_->at_end();
        if (replay_->time() < replay_->recording().seconds())
            return {};
        go_to(replay_->recording().length()); // The last moments may take no time.
    }
    shown_ = replay_->time();
    return {};
}

} // namespace scree
