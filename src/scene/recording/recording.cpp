#include "scene/recording/recording.h"

#include "core/compression.h"
#include "core/fail.h"
#include "io/files.h"

#include <fstream>

namespace scree {
namespace {

using recording::Head;
using recording::Kind;

/// s. Less than any step, and more than their sum is ever rounded by.
constexpr double time_slack = 1e-6;
constexpr std::size_t max_block_memory = 16 * recording::max_block_bytes;

/// Gives the part of `out` that there were bytes for.
std::span<std::byte> read_into(std::istream& in, std::span<std::byte> out) {
    in.read(reinterpret_cast<char*>(out.data()), static_cast<std::streamsize>(out.size()));
    return out.first(static_cast<std::size_t>(in.gcount()));
}

Result<> require(bool holds, std::string_view otherwise) {
    if (!holds)
        return fail(ErrorCode::bad_format, "{}", otherwise);
    return {};
}

} // namespace

Result<Recording> Recording::open(const std::filesystem::path& file) {
    SCREE_TRY(readable_size(file));
    return open(std::make_unique<std::ifstream>(file, std::ios::binary), file);
}

Result<Recording> Recording::open(std::unique_ptr<std::istream> bytes, const std::filesystem::path& file,
                                  std::size_t max_memory) {
    Recording recording;
    recording.file_ = file;
    recording.in_ = std::move(bytes);
    recording.max_memory_ = max_memory;
    if (const Result<> scanned = recording.scan(); !scanned)
        return fail_in(display(file), scanned.error());
    return recording;
}

Result<> Recording::scan() {
    const auto size =
        static_cast<std::uint64_t>(std::max<std::streamoff>(in_->seekg(0, std::ios::end).tellg(), 0));
    in_->seekg(0);
    std::array<std::byte, Head::size> bytes{};
    SCREE_TRY(recording::check_header(read_into(*in_, std::span(bytes).first(recording::header_size))));

    recording::HeadChain chain;
    Record last{.offset = recording::header_size};
    for (std::size_t count = 0; count < recording::max_records; ++count) {
        const std::uint64_t start = last.offset + last.head.body_size;
        const auto truncated = [&] {
            return fail(ErrorCode::bad_format, "it is truncated: it stops at byte {}, after {:.2f} s", size,
                        last.time);
        };
        const auto damaged = [&](const Error& error) {
            return fail_in(fmt::format("it is damaged: the record at byte {}", start), error);
        };
        if (read_into(*in_, bytes).size() < bytes.size())
            return truncated();
        const auto head = chain.read(bytes);
        if (!head)
            return damaged(head.error());
        if (start + Head::size > size || head->body_size > size - start - Head::size)
            return truncated();
        last = {*head, start + Head::size, last.position + head->moments, last.time + head->seconds};
        if (const Result<> sound = add_to_index(last).and_then([&] { return check_body(last); }); !sound)
            return damaged(sound.error());
        if (head->kind == Kind::end)
            return require(last.offset == size, "it is damaged: bytes follow its end");
    }
    return fail(ErrorCode::over_limit, "it has more than {} records", recording::max_records);
}

Result<> Recording::add_to_index(const Record& record) {
    const Head& head = record.head;
    SCREE_TRY(require(!keyframes_.empty() || record.is_scene(), "no scene comes before it"));
    if (head.kind == Kind::inputs) {
        SCREE_TRY(require(head.moments > 0 && head.moments <= recording::max_block_moments &&
                              head.seconds >= 0 && head.seconds <= head.moments &&
                              head.body_size <= recording::max_block_bytes,
                          "it is empty, or too long"));
        blocks_.push_back(record);
        return {};
    }
    const bool cut = record.is_scene() && !keyframes_.empty();
    SCREE_TRY(require(head.moments == (cut ? 1U : 0U) && head.seconds == 0, "it has the wrong length"));
    if (head.kind == Kind::end)
        return require(record.position == length(), "no keyframe comes before the end");
    SCREE_TRY(require(keyframes_.empty() || record.position > length(), "it repeats a keyframe"));
    keyframes_.push_back(record);
    return {};
}

/// The stream is at the body, and is left after it.
Result<> Recording::check_body(const Record& record) {
    std::vector<std::byte> piece(std::min<std::uint64_t>(record.head.body_size, 1 << 20));
    std::uint32_t crc = 0;
    for (std::uint64_t left = record.head.body_size; left > 0; left -= piece.size()) {
        piece.resize(std::min<std::uint64_t>(left, piece.size()));
        crc = crc32_of(read_into(*in_, piece), crc);
    }
    return require(crc == record.head.body_crc, "its body has the wrong checksum");
}

Result<std::vector<std::byte>> Recording::read_body(const Record& record) {
    if (record.head.body_size > max_memory_)
        return fail(ErrorCode::over_limit, "it has more than {} bytes", max_memory_);
    std::vector<std::byte> body(record.head.body_size);
    in_->clear();
    in_->seekg(static_cast<std::streamoff>(record.offset));
    SCREE_TRY(require(crc32_of(read_into(*in_, body)) == record.head.body_crc,
                      "it has changed since the file was opened"));
    return body;
}

tl::unexpected<Error> Recording::fail_at(const Record& record, const Error& error) const {
    return fail_in(fmt::format("{}: the record at byte {}", display(file_), record.offset - Head::size),
                   error);
}

Result<SaveFile> Recording::read_chunks(const Record& record) {
    auto chunks = read_body(record).and_then(
        [&](const std::vector<std::byte>& body) { return SaveFile::from_bytes(body, max_memory_); });
    if (!chunks)
        return fail_at(record, chunks.error());
    return chunks;
}

Result<SavedScene> Recording::read_scene(const Record& scene) {
    return read_chunks(scene).and_then([&](const SaveFile& chunks) { return from_chunks(chunks, file_); });
}

Result<SceneSnapshot> Recording::read_keyframe(const Record& keyframe) {
    const auto chunks = read_chunks(keyframe);
    SCREE_TRY(chunks);
    auto snapshot = snapshot_in(*chunks);
    if (!snapshot)
        return fail_at(keyframe, snapshot.error());
    return snapshot;
}

Result<> Recording::unpack_block(const Record& block) {
    auto bytes = read_body(block).and_then(
        [](const std::vector<std::byte>& body) { return decompressed(body, recording::max_block_bytes); });
    SCREE_TRY(bytes);
    block_bytes_ = std::move(*bytes);
    block_moments_.clear();

    ByteReader in(block_bytes_, max_block_memory);
    double time = block.time - block.head.seconds;
    while (in.ok() && block_moments_.size() < block.head.moments) {
        const std::size_t begin = block_bytes_.size() - in.left();
        SceneInput input;
        std::size_t count = 0;
        do
            in(input);
        while (in.require(++count <= recording::max_moment_inputs, "a moment has too many inputs") &&
               !input.ends_moment());
        time += input.seconds();
        block_moments_.push_back({begin, time});
    }
    in.require(std::abs(time - block.time) <= time_slack * (1 + 1e-6 * time),
               "its steps do not add up to its time");
    block_moments_.back().time = block.time;
    return in.finish();
}

Result<> Recording::load_block(const Record& block) {
    if (block_offset_ == block.offset)
        return {};
    block_offset_ = 0;
    if (const Result<> unpacked = unpack_block(block); !unpacked)
        return fail_at(block, unpacked.error());
    block_offset_ = block.offset;
    return {};
}

Result<Recording::Moment> Recording::moment_after(std::int64_t position) {
    const auto block = std::ranges::upper_bound(blocks_, position, {}, &Record::position);
    if (block == blocks_.end() || position < block->position - block->head.moments)
        return fail(ErrorCode::invalid_value, "{}: no step follows position {}", display(file_), position);
    SCREE_TRY(load_block(*block));
    return block_moments_[block->head.moments - (block->position - position)];
}

Result<std::vector<SceneInput>> Recording::inputs_after(std::int64_t position) {
    return moment_after(position).map([&](const Moment& moment) {
        ByteReader in(std::span<const std::byte>{block_bytes_}.subspan(moment.begin), max_block_memory);
        std::vector<SceneInput> inputs;
        while (inputs.empty() || !inputs.back().ends_moment())
            in(inputs.emplace_back());
        return inputs;
    });
}

std::size_t Recording::keyframe_before(std::int64_t position) const {
    const auto after = std::ranges::upper_bound(keyframes_, position, {}, &Record::position);
    return std::max<std::ptrdiff_t>(after - keyframes_.begin() - 1, 0);
}

Result<double> Recording::time_at(std::int64_t position) {
    if (const Record& keyframe = keyframes_[keyframe_before(position)]; keyframe.position == position)
        return keyframe.time;
    return moment_after(position - 1).map([](const Moment& moment) { return moment.time; });
}

Result<std::int64_t> Recording::position_at(double seconds) {
    const double wanted = seconds - time_slack;
    if (!(wanted > 0))
        return 0;
    const auto block = std::ranges::lower_bound(blocks_, wanted, {}, &Record::time);
    if (block == blocks_.end())
        return length();
    SCREE_TRY(load_block(*block));
    const auto moment = std::ranges::lower_bound(block_moments_, wanted, {}, &Moment::time);
    return block->position - (block_moments_.end() - moment - 1);
}

} // namespace scree
