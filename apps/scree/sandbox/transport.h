// Which moment of a replay is to be shown: it plays, pauses, steps and seeks as real time passes.
#pragma once

#include "scene/recording/replay.h"

namespace scree {

class Transport {
public:
    static constexpr std::array speeds{1.0 / 16, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0};

    /// The replay must outlive it.
    explicit Transport(Replay& replay) : replay_(&replay) {}

    /// At the end, it plays again from the start.
    void toggle();
    /// Pauses.
    void step_by(std::int64_t moments);
    void go_to(std::int64_t position);
    /// To the nearest moment.
    void go_to_time(double seconds);
    void skip(double seconds) { go_to_time(goal_time() + seconds); }
    void change_speed(int notches);
    /// While it is held, as by a hand on the timeline, time does not pass.
    void hold(bool held) { held_ = held; }

    /// Lets `seconds` of real time pass. Once `has_time` says no, it leaves what remains for the next call.
    /// `advance` must advance the replay.
    Result<> update(double seconds, const std::function<bool()>& has_time,
                    const std::function<Result<>()>& advance);

    bool playing() const { return playing_; }
    bool seeking() const { return goal_.has_value(); }
    double speed() const { return speeds[notch_]; }
    /// s. Where it is, or is on its way to.
    double goal_time() const;
    /// How far to blend the last step's poses back toward those before it, from 0 to 1.
    float lag() const;

private:
    Replay* replay_;
    bool playing_ = true, held_ = false;
    int notch_ = 4;
    std::optional<std::int64_t> goal_;
    double shown_ = 0;     // s. While it plays, this lies within the last step.
    double last_step_ = 0; // s
    Result<> status_;
};

} // namespace scree
