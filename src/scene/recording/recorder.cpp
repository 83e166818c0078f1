#include "scene/recording/recorder.h"

#include "core/compression.h"
#include "core/fail.h"
#include "io/files.h"
#include "scene/saves/scene_save.h"

namespace scree {
namespace {

using recording::Head;
using recording::Kind;

constexpr int moments_per_check = 30;
constexpr std::uint32_t block_moments = 600;
/// A block is closed once it is this large, and a moment that is larger becomes a cut.
constexpr std::size_t block_bytes = recording::max_block_bytes / 4;
/// Keyframes grow with the world, and come more seldom once they would take more than this.
constexpr double keyframe_bytes_per_second = 250e3;

Result<std::vector<std::byte>> packed(const SaveFile& chunks, Head& head) {
    SCREE_TRY(chunks.world_hash().map([&](std::uint64_t hash) { head.hash = hash; }));
    return chunks.to_bytes();
}

} // namespace

Result<> Scene::start_recording(const std::filesystem::path& file, double keyframe_seconds) {
    if (recorder_)
        return fail(ErrorCode::invalid_value, "the scene is being recorded already");
    if (!(keyframe_seconds > 0))
        return fail(ErrorCode::invalid_value, "keyframes must be more than 0 s apart, not {:g}",
                    keyframe_seconds);
    SCREE_TRY(check_writable(file));
    recorder_ = std::make_unique<Recorder>(*this, file, keyframe_seconds);
    return {};
}

Result<> Scene::finish_recording() {
    return recorder_ ? std::exchange(recorder_, nullptr)->finish(*this) : Result<>{};
}

Result<std::int64_t> Scene::recording_position() const {
    if (!recorder_)
        return fail(ErrorCode::not_found, "the scene is not being recorded");
    return recorder_->status().map([&] { return recorder_->position(); });
}

void Scene::record(const SceneInput& input) {
    if (recorder_)
        recorder_->note(input);
}

void Scene::record_cut() {
    if (recorder_)
        recorder_->note_cut();
}

Recorder::Recorder(const Scene& scene, const std::filesystem::path& file, double keyframe_seconds)
    : file_(file), keyframe_seconds_(keyframe_seconds), writer_(file) {
    add_scene(scene, 0);
}

void Recorder::note(const SceneInput& input) {
    if (cut_)
        return;
    moment_(input);
    cut_ = ++moment_inputs_ + 2 > recording::max_moment_inputs || moment_.bytes().size() > block_bytes;
}

void Recorder::before_step(const Scene& scene) {
    if (!std::exchange(cut_, false))
        return;
    moment_ = {};
    moment_inputs_ = 0;
    add_scene(scene, 1);
}

void Recorder::after_step(const Scene& scene, double dt) {
    since_keyframe_ += dt;
    const bool keyframe = keyframe_due();
    if (keyframe || (position_ + 1) % moments_per_check == 0)
        moment_(SceneInput{input::Check{pulse_of(scene)}});
    end_moment({input::Step{dt}});
    if (keyframe)
        add_keyframe(scene);
}

Result<> Recorder::finish(const Scene& scene) {
    before_step(scene);
    if (moment_inputs_ > 0)
        end_moment({input::Rest{}});
    if (keyframe_position_ != position_)
        add_keyframe(scene);
    return writer_.finish();
}

bool Recorder::keyframe_due() const {
    return since_keyframe_ >= keyframe_seconds_ - 1e-6 &&
           since_keyframe_ * keyframe_bytes_per_second >= static_cast<double>(writer_.keyframe_size());
}

void Recorder::end_moment(const SceneInput& last) {
    block_.append(std::exchange(moment_, {}).bytes());
    block_(last);
    moment_inputs_ = 0;
    ++position_;
    ++block_head_.moments;
    block_head_.seconds += last.seconds();
    if (block_head_.moments >= block_moments || block_.bytes().size() >= block_bytes)
        flush_block();
}

void Recorder::flush_block() {
    if (block_head_.moments > 0)
        writer_.add(
            std::exchange(block_head_, {Kind::inputs}),
            [bytes = std::exchange(block_, {}).take()](Head& /*head*/) { return compressed(bytes, 3); });
}

void Recorder::add_scene(const Scene& scene, std::uint32_t moments) {
    flush_block();
    writer_.add({Kind::scene, moments}, [saved = capture(scene), file = file_](Head& head) {
        return to_chunks(saved, file).and_then([&](const SaveFile& chunks) { return packed(chunks, head); });
    });
    position_ += moments;
    keyframe_position_ = position_;
    since_keyframe_ = 0;
}

void Recorder::add_keyframe(const Scene& scene) {
    flush_block();
    writer_.add({Kind::keyframe}, [snapshot = snapshot_of(scene)](Head& head) {
        SaveFile chunks;
        return put_snapshot(chunks, snapshot).and_then([&] { return packed(chunks, head); });
    });
    keyframe_position_ = position_;
    since_keyframe_ = 0;
}

} // namespace scree
