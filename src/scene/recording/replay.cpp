#include "scene/recording/replay.h"

#include "core/fail.h"
#include "io/files.h"

namespace scree {
namespace {

constexpr std::int64_t moments_per_waypoint = 30;

} // namespace

Result<Replay> Replay::create(Recording recording, const SceneOptions& options, std::size_t waypoint_memory) {
    Replay replay(std::move(recording), options, waypoint_memory);
    SCREE_TRY(replay.use_scene_of(0));
    return replay;
}

/// Makes the scene that a keyframe belongs to, unless that is the one that is running.
Result<> Replay::use_scene_of(std::size_t keyframe) {
    const std::span<const Recording::Record> keyframes = recording_.keyframes();
    while (!keyframes[keyframe].is_scene())
        --keyframe;
    if (scene_ && keyframe == cut_)
        return {};
    const auto saved = recording_.read_scene(keyframes[keyframe]);
    SCREE_TRY(saved);
    auto scene = resume(*saved, options_);
    if (!scene)
        return fail_in(display(recording_.file()), scene.error());
    renewals_ += int{scene_.has_value()};
    scene_ = std::move(*scene);
    cut_ = keyframe;
    at_cut_ = saved->snapshot;
    position_ = keyframes[keyframe].position;
    time_ = keyframes[keyframe].time;
    adrift_ = false;
    return {};
}

Result<> Replay::go_to(const SceneSnapshot& snapshot, std::int64_t position, bool adrift) {
    const auto time = recording_.time_at(position);
    SCREE_TRY(time);
    if (const Result<> restored = restore(*scene_, snapshot); !restored)
        return fail_in(fmt::format("{}: at {:.2f} s", display(recording_.file()), *time), restored.error());
    position_ = position;
    time_ = *time;
    adrift_ = adrift;
    return {};
}

Result<> Replay::take_up(std::size_t keyframe) {
    const Recording::Record& record = recording_.keyframes()[keyframe];
    SCREE_TRY(use_scene_of(keyframe));
    if (record.is_scene())
        return position_ == record.position ? Result<>{} : go_to(at_cut_, record.position, false);
    auto snapshot = recording_.read_keyframe(record);
    SCREE_TRY(snapshot);
    snapshot->models = at_cut_.models;
    return go_to(*snapshot, record.position, false);
}

void Replay::note_drift(std::size_t next_keyframe, std::string cause) {
    adrift_ = true;
    if (drifts_.contains(next_keyframe))
        return;
    if (!resumes_exactly(at_cut_))
        cause += ", perhaps since it was recorded with another build of Jolt";
    const double until = recording_.keyframes()[next_keyframe].time;
    warnings_.push_back(fmt::format(
        "at {:.2f} s the replay differs from the recording: {}. It takes up the keyframe at {:.2f} s", time_,
        cause, until));
    drifts_.emplace(next_keyframe, Drift{time_, until, std::move(cause)});
}

void Replay::play(std::span<const SceneInput> inputs, std::size_t next_keyframe) {
    std::optional<std::uint64_t> pulse;
    for (const SceneInput& input : inputs) {
        if (const auto* check = std::get_if<input::Check>(&input.what))
            pulse = check->pulse;
        else if (const Result<> given = give(*scene_, input); !given)
            note_drift(next_keyframe, given.error().message);
    }
    if (pulse && *pulse != pulse_of(*scene_))
        note_drift(next_keyframe, "its bodies or its volumes are not the same");
}

Result<> Replay::advance() {
    if (at_end())
        return {};
    const std::size_t next = recording_.keyframe_before(position_) + 1;
    const Recording::Record& keyframe = recording_.keyframes()[next];
    if (keyframe.is_scene() && keyframe.position == position_ + 1)
        return take_up(next);

    const auto inputs = recording_.inputs_after(position_);
    SCREE_TRY(inputs);
    SCREE_TRY(recording_.time_at(position_ + 1).map([&](double time) { time_ = time; }));
    ++position_;
    play(*inputs, next);
    if (position_ == keyframe.position && !adrift_ && scene_->world().hash() != keyframe.head.hash)
        note_drift(next, "its hash is not the same");
    if (position_ == keyframe.position && adrift_)
        SCREE_TRY(take_up(next));
    if (position_ % moments_per_waypoint == 0)
        waypoints_.keep(position_, *scene_, adrift_);
    return {};
}

Result<> Replay::leap_toward(std::int64_t position) {
    position = std::clamp<std::int64_t>(position, 0, recording_.length());
    const std::size_t keyframe = recording_.keyframe_before(position);
    const std::int64_t from_file = recording_.keyframes()[keyframe].position;
    const Waypoints::Entry* waypoint = waypoints_.before(position);
    const bool from_memory = waypoint != nullptr && waypoint->first >= from_file;
    if (position_ <= position && position_ >= (from_memory ? waypoint->first : from_file))
        return {};
    if (!from_memory)
        return take_up(keyframe);
    SCREE_TRY(use_scene_of(keyframe));
    return go_to(waypoint->second.snapshot, waypoint->first, waypoint->second.adrift);
}

Result<> Replay::seek(std::int64_t position) {
    SCREE_TRY(leap_toward(position));
    while (position_ < position && !at_end())
        SCREE_TRY(advance());
    return {};
}

} // namespace scree
