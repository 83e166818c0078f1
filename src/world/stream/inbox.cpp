#include "world/stream/inbox.h"

#include "core/fail.h"

namespace scree {

Inbox::Held Inbox::remove(Packets::iterator packet) {
    bytes_ -= packet->second.bytes();
    return std::move(packets_.extract(packet).mapped());
}

void Inbox::add(const OpenedPacket& packet) {
    const std::uint64_t number = packet.head.number;
    if (number < next_ || packets_.contains(number))
        return;
    end_ = std::max(end_, number + 1);
    if (packet.head.kind == PacketKind::snapshot) {
        next_ = number;
        while (!packets_.empty() && packets_.begin()->first < number)
            remove(packets_.begin());
    }
    Held held{packet.head, {packet.payload.begin(), packet.payload.end()}};
    bytes_ += held.bytes();
    packets_.emplace(number, std::move(held));
    // The next one is always kept, or nothing could go on.
    while (bytes_ > limits_.max_waiting && !packets_.empty() && packets_.rbegin()->first != next_)
        remove(std::prev(packets_.end()));
}

Result<std::optional<StreamMessage>> Inbox::take() {
    while (!packets_.empty() && packets_.begin()->first == next_) {
        const auto [head, payload] = remove(packets_.begin());
        ++next_;
        if (head.kind != PacketKind::more)
            begun_ = {head.kind};
        if (!begun_) // It is the rest of one that was refused.
            continue;

        const bool whole_world = begun_->kind == PacketKind::snapshot || begun_->kind == PacketKind::regions;
        const std::size_t most = whole_world ? limits_.max_snapshot : limits_.max_memory;
        if (begun_->bytes.size() + payload.size() > most) {
            begun_.reset();
            return fail(ErrorCode::over_limit, "it is larger than {}, {} bytes",
                        whole_world ? "max_snapshot" : "max_memory", most);
        }
        begun_->bytes.insert(begun_->bytes.end(), payload.begin(), payload.end());
        if (head.last)
            return std::exchange(begun_, std::nullopt);
    }
    return std::nullopt;
}

std::vector<StreamRequest::Gap> Inbox::gaps(std::uint64_t from, std::size_t most) const {
    std::vector<StreamRequest::Gap> gaps;
    from = std::max(from, next_);
    for (auto packet = packets_.lower_bound(from); from < end_ && gaps.size() < most; ++packet) {
        const std::uint64_t held = packet == packets_.end() ? end_ : packet->first;
        if (held > from)
            gaps.push_back({from, held - from});
        if (packet == packets_.end())
            break;
        from = held + 1;
    }
    return gaps;
}

} // namespace scree
