#include "world/stream/outbox.h"

namespace scree {

void Outbox::push(PacketKind kind, const SharedMessage& message) {
    const bool is_snapshot = kind == PacketKind::snapshot;
    if (is_snapshot) {
        snapshot_first_ = next_ = first_ = count();
        packets_.clear();
        again_.clear();
        sent_bytes_ = waiting_bytes_ = 0;
    }
    std::span<const std::byte> rest = *message;
    for (bool last = false; !last; kind = PacketKind::more) {
        const auto payload = rest.first(std::min(rest.size(), def_.max_packet - PacketHead::max_size));
        rest = rest.subspan(payload.size());
        last = rest.empty();
        packets_.push_back({{kind, last, count()}, message, payload});
        waiting_bytes_ += is_snapshot ? 0 : packets_.back().bytes();
    }
    if (is_snapshot)
        snapshot_end_ = count();
}

bool Outbox::send_again(std::span<const StreamRequest::Gap> gaps) {
    for (const auto [first, count] : gaps) {
        // A peer that asks for what came before a snapshot has missed the start of that.
        const std::uint64_t from = std::max(first, snapshot_first_);
        if (from < first_)
            return false;
        const std::uint64_t end = std::min(next_, std::max(first + std::min(count, next_), from + 1));
        for (std::uint64_t number = from;
             number < end && std::cmp_less(again_.size(), def_.packets_per_flush); ++number)
            again_.insert(number);
    }
    return true;
}

void Outbox::send(std::vector<std::byte>& bytes, std::vector<std::size_t>& ends) {
    const auto append = [&](const Held& packet) {
        append_packet(packet.head, packet.payload, bytes);
        ends.push_back(bytes.size());
    };
    for (const std::uint64_t number : again_)
        append(packets_[number - first_]);
    for (auto sent = std::ssize(again_); sent < def_.packets_per_flush && next_ < count(); ++sent, ++next_) {
        const Held& packet = packets_[next_ - first_];
        append(packet);
        sent_bytes_ += packet.bytes();
        waiting_bytes_ -= next_ < snapshot_end_ ? 0 : packet.bytes();
    }
    again_.clear();

    for (; sent_bytes_ > def_.history; ++first_) {
        sent_bytes_ -= packets_.front().bytes();
        packets_.pop_front();
    }
}

} // namespace scree
