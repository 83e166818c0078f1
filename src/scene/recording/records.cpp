#include "scene/recording/records.h"

#include "core/archive.h"
#include "core/compression.h"
#include "core/fail.h"

#include <fstream>

namespace scree::recording {
namespace {

/// In as many bytes as their types have.
void fixed(auto& io, auto&... numbers) {
    (io.raw(std::span(&numbers, 1)), ...);
}

} // namespace

std::array<std::byte, Head::size> HeadChain::write(const Head& head) {
    const auto kind = static_cast<std::uint32_t>(head.kind);
    ByteWriter out;
    fixed(out, kind, head.moments, head.seconds, head.hash, head.body_size, head.body_crc);
    crc_ = crc32_of(out.bytes(), crc_);
    fixed(out, crc_);
    std::array<std::byte, Head::size> bytes{};
    std::ranges::copy(out.bytes(), bytes.begin());
    return bytes;
}

Result<Head> HeadChain::read(std::span<const std::byte, Head::size> bytes) {
    Head head;
    std::uint32_t kind = 0;
    std::uint32_t crc = 0;
    ByteReader in(bytes);
    fixed(in, kind, head.moments, head.seconds, head.hash, head.body_size, head.body_crc, crc);
    crc_ = crc32_of(bytes.first(Head::size - sizeof(crc)), crc_);
    if (crc != crc_)
        return fail(ErrorCode::bad_format, "its head has the wrong checksum");
    if (kind < static_cast<std::uint32_t>(Kind::scene) || kind > static_cast<std::uint32_t>(Kind::end))
        return fail(ErrorCode::bad_format, "it is of the unknown kind {}", kind);
    head.kind = static_cast<Kind>(kind);
    return head;
}

std::vector<std::byte> header() {
    ByteWriter out;
    out.raw(magic);
    fixed(out, format_version);
    return out.take();
}

Result<> check_header(std::span<const std::byte> bytes) {
    const auto expected = std::as_bytes(std::span(magic));
    const std::size_t known = std::min(bytes.size(), expected.size());
    if (!std::ranges::equal(bytes.first(known), expected.first(known)))
        return fail(ErrorCode::bad_format, "it is not a recording; --record makes one");
    if (bytes.size() < header_size)
        return fail(ErrorCode::bad_format, "it is truncated: it has only {} bytes", bytes.size());
    std::uint32_t version = 0;
    ByteReader in(bytes.subspan(magic.size()));
    fixed(in, version);
    if (version == 0)
        return fail(ErrorCode::bad_format, "it is damaged: its format version is 0");
    if (version > format_version)
        return fail(
            ErrorCode::bad_format,
            "it is from a newer version of Scree: its format version is {}, and this one reads up to {}",
            version, format_version);
    return {};
}

bool starts_as_one(const std::filesystem::path& file) {
    std::string start(magic.size(), '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start == magic;
}

} // namespace scree::recording
