// Plays a recording by simulating it again, and goes to any moment of it.
//
// Where the simulation differs from the recording, as another release's may, it carries on to the next
// keyframe and takes that up. So it always ends as the recording does.
#pragma once

#include "scene/recording/recording.h"
#include "scene/recording/waypoints.h"

namespace scree {

class Replay {
public:
    static constexpr std::size_t default_waypoint_memory = std::size_t{512} << 20;

    /// It is then at position 0. `waypoint_memory` is for going back quickly: with 0, it uses only keyframes.
    static Result<Replay> create(Recording recording, const SceneOptions& options = {},
                                 std::size_t waypoint_memory = default_waypoint_memory);

    /// It stays where it is in memory while the replay does.
    const Scene& scene() const { return *scene_; }
    SceneChanges take_changes() { return scene_->take_changes(); }
    /// How often the scene has been made anew, at a cut. Whatever pointed into it is then stale.
    int renewals() const { return renewals_; }

    Recording& recording() { return recording_; }
    const Recording& recording() const { return recording_; }
    std::int64_t position() const { return position_; }
    double time() const { return time_; } ///< s from the start of the recording.
    bool at_end() const { return position_ == recording_.length(); }

    // These fail only if the file is bad, or an asset is missing.

    /// Plays one moment, unless it is at the end.
    Result<> advance();
    /// Goes as near to a position as it can without simulating, and not past it.
    Result<> leap_toward(std::int64_t position);
    Result<> seek(std::int64_t position);

    /// A stretch in which the simulation was found to differ.
    struct Drift {
        double from = 0, to = 0; ///< s: when that was noticed, and the next keyframe.
        std::string cause{};
    };
    /// Of what has been played so far, by the index of the keyframe that ends each.
    const std::map<std::size_t, Drift>& drifts() const { return drifts_; }
    /// One for each drift that has been found since the last call.
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }
    std::size_t waypoint_bytes() const { return waypoints_.bytes(); }

private:
    Replay(Recording recording, const SceneOptions& options, std::size_t waypoint_memory)
        : recording_(std::move(recording)), options_(options), waypoints_(waypoint_memory) {}

    Result<> use_scene_of(std::size_t keyframe);
    Result<> go_to(const SceneSnapshot& snapshot, std::int64_t position, bool adrift);
    Result<> take_up(std::size_t keyframe);
    void play(std::span<const SceneInput> inputs, std::size_t next_keyframe);
    void note_drift(std::size_t next_keyframe, std::string cause);

    Recording recording_;
    SceneOptions options_;
    std::optional<Scene> scene_;
    std::size_t cut_ = 0; // The keyframe from which the scene was made.
    SceneSnapshot at_cut_;
    int renewals_ = 0;

    std::int64_t position_ = 0;
    double time_ = 0;
    bool adrift_ = false;
    Waypoints waypoints_;
    std::map<std::size_t, Drift> drifts_;
    std::vector<std::string> warnings_;
};

} // namespace scree
