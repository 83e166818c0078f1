// The packets for one peer: those that wait their turn, and those that it may yet ask for again.
#pragma once

#include "world/stream/packet.h"

#include <scree/stream.h>

#include <deque>
#include <set>

namespace scree {

/// Peers share it.
using SharedMessage = std::shared_ptr<const std::vector<std::byte>>;

class Outbox {
public:
    explicit Outbox(const StreamDef& def) : def_(def) {}

    /// A snapshot drops all that came before it.
    void push(PacketKind kind, const SharedMessage& message);
    /// False if a packet that the peer still needs is gone.
    bool send_again(std::span<const StreamRequest::Gap> gaps);
    /// Appends as many packets as one flush may send, and where each ends.
    void send(std::vector<std::byte>& bytes, std::vector<std::size_t>& ends);

    /// More is waiting than the history holds, besides any snapshot.
    bool overflowing() const { return waiting_bytes_ > def_.history; }
    /// How many packets have been numbered.
    std::uint64_t count() const { return first_ + packets_.size(); }

private:
    struct Held {
        PacketHead head;
        SharedMessage message;
        std::span<const std::byte> payload;

        std::size_t bytes() const { return sizeof(Held) + payload.size(); }
    };

    StreamDef def_;
    std::deque<Held> packets_;
    std::uint64_t first_ = 0, next_ = 0; // The numbers of the first that is held, and the first never sent.
    std::uint64_t snapshot_first_ = 0, snapshot_end_ = 0;
    std::set<std::uint64_t> again_;
    std::size_t sent_bytes_ = 0, waiting_bytes_ = 0;
};

} // namespace scree
