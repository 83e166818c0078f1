// A recording's file, open for reading. It keeps only an index in memory, and reads records as they are
// needed.
#pragma once

#include "scene/recording/records.h"
#include "scene/recording/scene_input.h"
#include "scene/saves/scene_save.h"

#include <istream>

namespace scree {

/// A position counts the moments that have passed, from 0 to `length`.
class Recording {
public:
    struct Record {
        recording::Head head{};
        std::uint64_t offset = 0;  ///< Of its body in the file.
        std::int64_t position = 0; ///< After it.
        double time = 0;           ///< s, after it.

        bool is_scene() const { return head.kind == recording::Kind::scene; }
    };

    /// Checks the whole file, which may come from anyone. Errors name it.
    static Result<Recording> open(const std::filesystem::path& file);
    /// Assets are looked for as if the bytes were in `file`. No record may unpack to more than `max_memory`.
    static Result<Recording> open(std::unique_ptr<std::istream> bytes, const std::filesystem::path& file,
                                  std::size_t max_memory = SaveFile::default_max_memory);

    const std::filesystem::path& file() const { return file_; }
    std::int64_t length() const { return keyframes_.back().position; }
    double seconds() const { return keyframes_.back().time; }
    /// With the scenes among them, in order. One is at 0 and one at the end, and no two are at one position.
    std::span<const Record> keyframes() const { return keyframes_; }
    /// The index of the last that is not after a position.
    std::size_t keyframe_before(std::int64_t position) const;

    /// The first position by which so much time has passed, or the end.
    Result<std::int64_t> position_at(double seconds);
    Result<double> time_at(std::int64_t position);
    /// Those of the moment that follows a position, which must not be a cut.
    Result<std::vector<SceneInput>> inputs_after(std::int64_t position);
    Result<SavedScene> read_scene(const Record& scene);
    Result<SceneSnapshot> read_keyframe(const Record& keyframe);

private:
    struct Moment {
        std::size_t begin; ///< In the block's bytes.
        double time;       ///< s, after it.
    };

    Recording() = default;
    Result<> scan();
    Result<> add_to_index(const Record& record);
    Result<> check_body(const Record& record);
    Result<std::vector<std::byte>> read_body(const Record& record);
    Result<SaveFile> read_chunks(const Record& record);
    Result<> load_block(const Record& block);
    Result<> unpack_block(const Record& block);
    /// Loads the block that holds the moment, and gives that moment.
    Result<Moment> moment_after(std::int64_t position);
    tl::unexpected<Error> fail_at(const Record& record, const Error& error) const;

    std::filesystem::path file_;
    std::unique_ptr<std::istream> in_;
    std::size_t max_memory_ = 0;
    std::vector<Record> keyframes_, blocks_;

    // The block of inputs that was read last.
    std::uint64_t block_offset_ = 0;
    std::vector<std::byte> block_bytes_;
    std::vector<Moment> block_moments_;
};

} // namespace scree
