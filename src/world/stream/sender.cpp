#include "core/field_checker.h"
#include "world/stream/outbox.h"
#include "world/stream/step_writer.h"
#include "world/world_state.h"

#include <map>

namespace scree {
namespace {

using Want = StreamRequest::Want;

/// Lists of hashes and sets of regions that one peer is sent between two checks. A large one counts as one
/// more for each `answer_bytes`, which later checks pay off.
constexpr int answers_per_check = 6;
constexpr std::size_t answer_bytes = 1 << 18;
/// Bytes that a request may take once it is read.
constexpr std::size_t max_request_memory = 1 << 16;

struct Peer {
    explicit Peer(const StreamDef& def) : outbox(def) {}

    Outbox outbox;
    bool needs_snapshot = true;    ///< It is sent nothing new until it has had one.
    std::uint64_t may_have_at = 0; ///< The first flush that may send it one.

    std::uint64_t ticket = 0; ///< Wants with no higher a number have been met.
    StreamRequest wanted{};
    int answers_left = answers_per_check;
    std::vector<RegionHash> hashes_sent{};
};

SharedMessage shared(std::vector<std::byte> bytes) {
    return std::make_shared<const std::vector<std::byte>>(std::move(bytes));
}

/// The world at one flush. Whatever several peers need of it is worked out once.
class Moment {
public:
    explicit Moment(const World& world) : world_(&world) {}

    const Snapshot& snapshot() {
        if (!snapshot_)
            snapshot_ = world_->snapshot();
        return snapshot_;
    }
    const SharedMessage& snapshot_message() {
        if (!bytes_)
            bytes_ = shared(snapshot().to_bytes());
        return bytes_;
    }
    const std::vector<RegionHash>& hashes() {
        if (!hashes_)
            hashes_ = region_hashes(snapshot());
        return *hashes_;
    }

private:
    const World* world_;
    Snapshot snapshot_;
    SharedMessage bytes_;
    std::optional<std::vector<RegionHash>> hashes_;
};

void send_check(Peer& peer, Moment& now) {
    peer.outbox.push(PacketKind::check, shared(check_message(now.hashes())));
}

void send_answer(Peer& peer, PacketKind kind, std::vector<std::byte> message) {
    peer.answers_left -= 1 + static_cast<int>(message.size() / answer_bytes);
    peer.outbox.push(kind, shared(std::move(message)));
}

void answer(Peer& peer, Moment& now) {
    if (peer.wanted.want == Want::nothing || peer.answers_left <= 0)
        return;
    StreamRequest request = std::exchange(peer.wanted, {});
    if (request.want == Want::hashes) {
        peer.hashes_sent = now.hashes();
        send_answer(peer, PacketKind::hashes, hashes_message(now.hashes()));
        return;
    }
    const std::vector<RegionHash> sent = std::exchange(peer.hashes_sent, {});
    if (request.widely && !sent.empty())
        std::ranges::copy(differing_regions(sent, now.hashes()), std::back_inserter(request.regions));
    send_answer(peer, PacketKind::regions, regions_to_bytes(now.snapshot(), request.regions));
    send_check(peer, now);
}

Result<> check_settings(const StreamDef& def) {
    FieldChecker check;
    check.range("max_packet", static_cast<double>(def.max_packet), 64, 1 << 30, "bytes");
    check.range("packets_per_flush", def.packets_per_flush, 4, 1e6);
    check.require(def.history >= 1024, "history", "must be at least 1024 bytes");
    check.range("check_interval", def.check_interval, 0, 1e9);
    check.range("snapshot_interval", def.snapshot_interval, 0, 1e9);
    return check.result();
}

} // namespace

struct StreamSender::State {
    void send_steps();
    void send_snapshots(Moment& now);
    void gather_packets();

    World* world;
    StreamDef def;
    std::shared_ptr<StepWriter> writer;
    std::map<PeerId, Peer> peers{};
    std::uint64_t flushes = 0;

    std::vector<std::byte> bytes{};
    std::vector<std::size_t> ends{};
    std::vector<Packet> packets{};
};

void StreamSender::State::send_steps() {
    for (std::vector<std::byte>& each : writer->take()) {
        const SharedMessage message = shared(std::move(each));
        for (auto& [id, peer] : peers)
            if (!peer.needs_snapshot)
                peer.outbox.push(PacketKind::steps, message);
    }
    for (auto& [id, peer] : peers) {
        // No peer is to blame for a break in the journal, so none waits for its snapshot.
        if (writer->stopped() && !peer.needs_snapshot)
            peer.may_have_at = 0;
        peer.needs_snapshot |= writer->stopped() || peer.outbox.overflowing();
    }
}

void StreamSender::State::send_snapshots(Moment& now) {
    bool any = false;
    for (auto& [id, peer] : peers) {
        if (!peer.needs_snapshot || flushes < peer.may_have_at)
            continue;
        peer.ticket = peer.outbox.count();
        peer.outbox.push(PacketKind::snapshot, now.snapshot_message());
        peer.needs_snapshot = false;
        peer.may_have_at = flushes + def.snapshot_interval;
        peer.wanted = {};
        any = true;
    }
    // All peers are sent the same steps, so all start afresh with the one that knows no earlier ones.
    if (any)
        writer->start();
    else if (peers.empty())
        writer->stop();
}

void StreamSender::State::gather_packets() {
    bytes.clear();
    ends.clear();
    packets.clear();
    for (auto& [id, peer] : peers) {
        peer.outbox.send(bytes, ends);
        packets.resize(ends.size(), {.peer = id});
    }
    for (std::size_t i = 0, start = 0; i < packets.size(); start = ends[i++])
        packets[i].bytes = std::span(bytes).subspan(start, ends[i] - start);
}

Result<StreamSender> StreamSender::create(World& world, const StreamDef& def) {
    SCREE_TRY(check_settings(def));
    std::weak_ptr<Journal>& journal = WorldAccess::state(world).journal;
    if (!journal.expired())
        return fail(ErrorCode::invalid_value, "the world has a sender already: add the peer to that one");
    auto state = std::make_unique<State>(State{&world, def, std::make_shared<StepWriter>(def.history)});
    journal = state->writer;
    return StreamSender(std::move(state));
}

StreamSender::StreamSender(std::unique_ptr<State> state) : state_(std::move(state)) {}
StreamSender::StreamSender(StreamSender&& other) noexcept = default;
StreamSender& StreamSender::operator=(StreamSender&& other) noexcept = default;
StreamSender::~StreamSender() = default;

void StreamSender::add_peer(PeerId peer) {
    // Its packets go on being numbered, so that none that is still on its way is taken for a new one.
    Peer& known = state_->peers.try_emplace(peer, state_->def).first->second;
    Peer fresh(state_->def);
    fresh.outbox = std::move(known.outbox);
    known = std::move(fresh);
}

void StreamSender::remove_peer(PeerId peer) {
    state_->peers.erase(peer);
}

Result<> StreamSender::receive(PeerId peer, std::span<const std::byte> packet) {
    const auto found = state_->peers.find(peer);
    if (found == state_->peers.end())
        return fail(ErrorCode::not_found, "there is no peer {}", peer);
    Peer& from = found->second;
    const Result<OpenedPacket> opened = open_packet(packet);
    SCREE_TRY(opened);
    if (opened->head.kind != PacketKind::request)
        return fail(ErrorCode::bad_format, "a peer may send only requests");

    ByteReader in(opened->payload, max_request_memory);
    auto request = in.read<StreamRequest>();
    for (const StreamRequest::Gap& gap : request.gaps)
        in.require(gap.first < from.outbox.count(), "it asks for a packet that was never sent");
    in.require(opened->head.number <= from.outbox.count(), "it answers a packet that was never sent");
    if (const Result<> read = in.finish(); !read)
        return fail_in("a request", read.error());

    from.needs_snapshot |= !from.outbox.send_again(request.gaps);
    if (opened->head.number > from.ticket) {
        from.ticket = opened->head.number;
        if (request.want == Want::snapshot)
            from.needs_snapshot = true;
        else
            from.wanted = std::move(request);
    }
    return {};
}

std::span<const Packet> StreamSender::flush() {
    State& state = *state_;
    ++state.flushes;
    const bool checking = state.def.check_interval != 0 && state.flushes % state.def.check_interval == 0;
    Moment now(*state.world);
    state.send_steps();
    state.send_snapshots(now);
    for (auto& [id, peer] : state.peers) {
        if (peer.needs_snapshot)
            continue;
        if (checking) {
            peer.answers_left = std::min(peer.answers_left, 0) + answers_per_check;
            send_check(peer, now);
        }
        answer(peer, now);
    }
    state.gather_packets();
    return state.packets;
}

} // namespace scree
