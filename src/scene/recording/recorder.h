// Writes down all that a scene is given, so that `Replay` can give it again. A `Scene` owns one while it is
// being recorded.
//
// A recording is a row of moments. Each is a step with the inputs before it, or else a cut: the scene has
// changed in a way that no input describes, and a whole save takes over.
#pragma once

#include "scene/recording/record_writer.h"
#include "scene/recording/scene_input.h"

namespace scree {

class Recorder {
public:
    Recorder(const Scene& scene, const std::filesystem::path& file, double keyframe_seconds);

    /// The scene has been given this.
    void note(const SceneInput& input);
    /// The next moment is a cut, which takes the place of the inputs since the last.
    void note_cut() { cut_ = true; }
    void before_step(const Scene& scene);
    void after_step(const Scene& scene, double dt);
    Result<> finish(const Scene& scene);

    /// How many moments there have been.
    std::int64_t position() const { return position_; }
    /// A recording that cannot be written is given up, and the scene goes on.
    Result<> status() const { return writer_.status(); }

private:
    void end_moment(const SceneInput& last);
    void flush_block();
    void add_scene(const Scene& scene, std::uint32_t moments);
    void add_keyframe(const Scene& scene);
    bool keyframe_due() const;

    std::filesystem::path file_;
    double keyframe_seconds_;
    recording::RecordWriter writer_;

    ByteWriter moment_; // The inputs since the last.
    std::size_t moment_inputs_ = 0;
    bool cut_ = false;
    ByteWriter block_;
    recording::Head block_head_{recording::Kind::inputs};

    std::int64_t position_ = 0, keyframe_position_ = 0;
    double since_keyframe_ = 0; // s
};

} // namespace scree
