#include "world/snapshot/envelope.h"

#include "core/archive.h"
#include "core/compression.h"
#include "core/fail.h"

namespace scree {
namespace {

constexpr std::uint32_t version = 1;

std::span<const std::byte> magic_of(Envelope kind) {
    const std::string_view text = kind == Envelope::snapshot ? "SCREESNP" : "SCREERGN";
    return std::as_bytes(std::span(text));
}

} // namespace

std::vector<std::byte> sealed(Envelope kind, std::span<const std::byte> payload) {
    const std::vector<std::byte> frame = compressed(payload);
    ByteWriter out;
    out.append(magic_of(kind));
    out.raw(std::array{version, crc32_of(frame)});
    out.append(frame);
    return out.take();
}

Result<std::vector<std::byte>> unsealed(Envelope kind, std::span<const std::byte> bytes,
                                        std::size_t max_memory) {
    const std::span<const std::byte> magic = magic_of(kind);
    const std::size_t common = std::min(magic.size(), bytes.size());
    if (!std::ranges::equal(bytes.first(common), magic.first(common)))
        return fail(ErrorCode::bad_format, "it does not start as {} should",
                    kind == Envelope::snapshot ? "a snapshot" : "a snapshot's regions");
    ByteReader in(bytes);
    in.take(magic.size());
    std::array<std::uint32_t, 2> header{};
    in.raw(header);
    if (!in.ok())
        return fail(ErrorCode::bad_format, "it is cut short, at {} bytes", bytes.size());
    const auto [written_version, checksum] = header;
    if (written_version > version)
        return fail(ErrorCode::bad_format,
                    "a later version of Scree wrote it, in format {}: this one reads up to {}",
                    written_version, version);
    const std::span<const std::byte> frame = in.take(in.left());
    if (written_version == 0 || crc32_of(frame) != checksum)
        return fail(ErrorCode::bad_format, "it is cut short or damaged: its checksum does not match");
    return decompressed(frame, max_memory);
}

} // namespace scree
