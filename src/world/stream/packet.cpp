#include "world/stream/packet.h"

#include "core/compression.h"
#include "core/fail.h"
#include "core/hash.h"

namespace scree {
namespace {

constexpr std::size_t checksum_size = sizeof(std::uint32_t);
constexpr unsigned last_flag = 8;
/// No stream gets this far, and numbers that are added to it cannot wrap.
constexpr std::uint64_t max_number = std::uint64_t{1} << 62;

} // namespace

void append_packet(const PacketHead& head, std::span<const std::byte> payload, std::vector<std::byte>& out) {
    const std::size_t start = out.size();
    out.push_back(static_cast<std::byte>(stream_version << 4 | (head.last ? last_flag : 0) |
                                         static_cast<unsigned>(head.kind)));
    std::uint64_t number = head.number;
    for (; number >= 0x80; number >>= 7)
        out.push_back(static_cast<std::byte>(number | 0x80));
    out.push_back(static_cast<std::byte>(number));
    out.insert(out.end(), payload.begin(), payload.end());
    const std::uint32_t checksum = crc32_of(std::span(out).subspan(start));
    for (std::size_t i = 0; i < checksum_size; ++i)
        out.push_back(static_cast<std::byte>(checksum >> 8 * i));
}

Result<OpenedPacket> open_packet(std::span<const std::byte> bytes) {
    if (bytes.size() < 2 + checksum_size)
        return fail(ErrorCode::bad_format, "a packet of {} bytes is truncated", bytes.size());
    const auto body = bytes.first(bytes.size() - checksum_size);
    std::uint32_t checksum = 0;
    std::memcpy(&checksum, bytes.last(checksum_size).data(), checksum_size);
    if (checksum != crc32_of(body))
        return fail(ErrorCode::bad_format, "a packet is truncated or corrupted: its checksum is wrong");

    const auto first = std::to_integer<unsigned>(body.front());
    if (first >> 4 != stream_version)
        return fail(ErrorCode::bad_format,
                    "a packet is of version {}, and this release reads only version {}", first >> 4,
                    stream_version);
    ByteReader in(body.subspan(1));
    const PacketHead head{static_cast<PacketKind>(first % last_flag), (first & last_flag) != 0, in.varint()};
    in.require(head.kind <= PacketKind::request, "it is of an unknown kind");
    if (!in.require(head.number < max_number, "its number is out of range"))
        return fail_in("a packet", in.result().error());
    return OpenedPacket{head, in.take(in.left())};
}

std::vector<std::byte> check_message(std::span<const RegionHash> hashes) {
    Hasher all;
    for (const auto& [id, hash] : hashes)
        all.add(pack_pair(static_cast<int>(id.kind), id.x))
            .add(pack_pair(id.y, id.z))
            .add(id.index)
            .add(hash);
    ByteWriter out;
    out.raw(std::array{all.value()});
    return out.take();
}

std::vector<std::byte> hashes_message(std::span<const RegionHash> hashes) {
    ByteWriter out;
    out.varint(hashes.size());
    for (const auto& [id, hash] : hashes) {
        out(id);
        out.raw(std::span(&hash, 1));
    }
    return out.take();
}

Result<std::vector<RegionHash>> read_hashes(std::span<const std::byte> message, std::size_t max_memory) {
    ByteReader in(message, max_memory);
    std::vector<RegionHash> hashes(in.count(sizeof(RegionHash)));
    for (auto& [id, hash] : hashes) {
        in(id);
        in.raw(std::span(&hash, 1));
    }
    in.require(std::ranges::adjacent_find(hashes, std::greater_equal(), &RegionHash::id) == hashes.end(),
               "its regions are out of order");
    SCREE_TRY(in.finish());
    return hashes;
}

} // namespace scree
