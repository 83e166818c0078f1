// What crosses the transport. A message goes as one packet or as several in a row.
#pragma once

#include "world/snapshot/regions.h"

namespace scree {

inline constexpr int stream_version = 1;

enum class PacketKind : std::uint8_t {
    steps,
    snapshot, ///< Nothing that was sent before it is needed any more.
    check,    ///< One hash of all the regions.
    hashes,   ///< That of each.
    regions,
    more,    ///< Carries on the packet before it.
    request, ///< From a peer.
};

struct PacketHead {
    /// The most bytes that it and the checksum take.
    static constexpr std::size_t max_size = 15;

    PacketKind kind = PacketKind::steps;
    bool last = true; ///< Of its message.
    /// Counts the packets to one peer. A request's is how many of those had been read when its want arose, so
    /// each want is answered once, and none that a snapshot has overtaken.
    std::uint64_t number = 0;
};

struct OpenedPacket {
    PacketHead head{};
    std::span<const std::byte> payload{};
};

void append_packet(const PacketHead& head, std::span<const std::byte> payload, std::vector<std::byte>& out);
Result<OpenedPacket> open_packet(std::span<const std::byte> bytes);

/// All that a peer still needs, so that a later one does the work of one that was lost.
struct StreamRequest {
    enum class Want : std::uint8_t { nothing, snapshot, hashes, regions };
    struct Gap {
        std::uint64_t first = 0, count = 0;
    };
    static constexpr std::size_t max_gaps = 64, max_regions = 256;

    std::vector<Gap> gaps{}; ///< Of packets.
    Want want = Want::nothing;
    std::vector<RegionId> regions{};
    /// Also all that have changed since the hashes were sent, because the drift is spreading.
    bool widely = false;
};

void transfer(auto& io, Is<StreamRequest::Gap> auto& gap) {
    io(gap.first, gap.count);
}
void transfer(auto& io, Is<StreamRequest> auto& request) {
    io(request.gaps, request.want, request.regions, request.widely);
    io.require(request.gaps.size() <= StreamRequest::max_gaps, "it names too many gaps");
    io.require(request.regions.size() <= StreamRequest::max_regions, "it names too many regions");
    io.require(request.want <= StreamRequest::Want::regions, "it asks for something unknown");
}

/// The messages that find drift.
std::vector<std::byte> check_message(std::span<const RegionHash> hashes);
std::vector<std::byte> hashes_message(std::span<const RegionHash> hashes);
Result<std::vector<RegionHash>> read_hashes(std::span<const std::byte> message, std::size_t max_memory);

} // namespace scree
