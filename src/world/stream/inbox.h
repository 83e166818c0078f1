// Puts the packets from a sender back in order, and joins them into messages.
#pragma once

#include "world/stream/packet.h"

#include <scree/stream.h>

#include <map>

namespace scree {

struct StreamMessage {
    PacketKind kind = PacketKind::steps;
    std::vector<std::byte> bytes{};
};

class Inbox {
public:
    explicit Inbox(const StreamLimits& limits) : limits_(limits) {}

    /// Drops what it has had before. When it is full it drops the latest, and will ask for them again.
    void add(const OpenedPacket& packet);
    /// The next message, once all of it has come. One that is too large is refused as soon as that shows.
    Result<std::optional<StreamMessage>> take();

    /// The first `most` runs of packets from number `from` on that are known to have been sent, and are not
    /// here.
    std::vector<StreamRequest::Gap> gaps(std::uint64_t from, std::size_t most) const;
    /// One past the last that it has given out.
    std::uint64_t next() const { return next_; }
    /// One past the highest number that it has seen.
    std::uint64_t end() const { return end_; }
    std::size_t size() const { return packets_.size(); }

private:
    struct Held {
        PacketHead head;
        std::vector<std::byte> payload;

        /// With the map's own share.
        std::size_t bytes() const { return 2 * sizeof(Held) + payload.size(); }
    };
    using Packets = std::map<std::uint64_t, Held>;

    Held remove(Packets::iterator packet);

    StreamLimits limits_;
    Packets packets_;
    std::size_t bytes_ = 0;
    std::uint64_t next_ = 0, end_ = 0;
    std::optional<StreamMessage> begun_;
};

} // namespace scree
