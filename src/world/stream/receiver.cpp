#include "core/fail.h"
#include "core/field_checker.h"
#include "world/stream/drift_watch.h"
#include "world/stream/inbox.h"
#include "world/stream/step_reader.h"

namespace scree {
namespace {

/// Calls to `request` after which it asks again for what has not come.
constexpr int patience = 8;
/// Messages without a step that one call to `step` takes before it gives the frame back.
constexpr int max_idle = 16;

Result<> check_settings(const StreamLimits& limits) {
    FieldChecker check;
    check.range("max_inputs", limits.max_inputs, 1, 1e9);
    check.require(limits.max_work > 0, "max_work", "must be above 0");
    check.require(limits.max_reach > 0, "max_reach", "must be above 0");
    check.range("max_patches", limits.max_patches, 1, 1e5);
    check.require(limits.max_request >= 64, "max_request", "must be at least 64 bytes");
    return check.result();
}

} // namespace

struct StreamReceiver::State {
    State(World& peers_world, const StreamLimits& given)
        : world(&peers_world), limits(given), inbox(given), reader(peers_world, given),
          watch(peers_world, given) {}

    Result<> take(const StreamMessage& message);
    bool apply_until_step();
    tl::unexpected<Error> refuse(const Error& error);

    World* world;
    StreamLimits limits;
    Inbox inbox;
    StepReader reader;
    DriftWatch watch;

    bool following = false;
    std::span<const StepEntry> entries; // Checked, and not yet applied.
    Events events;
    std::uint64_t steps = 0;

    // What has been asked for.
    std::uint64_t ticket = 0, gaps_end = 0;
    int calls_waited = 0;
    std::vector<std::byte> request;
};

Result<> StreamReceiver::State::take(const StreamMessage& message) {
    if (message.kind == PacketKind::snapshot) {
        SCREE_TRY(watch.take_snapshot(message.bytes));
        reader.restart();
        following = true;
        return {};
    }
    if (!following)
        return {};
    switch (message.kind) {
    case PacketKind::check: return watch.take_check(message.bytes);
    case PacketKind::hashes: return watch.take_hashes(message.bytes);
    case PacketKind::regions: return watch.take_regions(message.bytes);
    default: return reader.read(message.bytes).map([&](std::span<const StepEntry> read) { entries = read; });
    }
}

/// The world refuses a call that has been checked only if it differs from the host's, as by lacking a solid.
/// That changes nothing, and the next check finds the difference.
bool StreamReceiver::State::apply_until_step() {
    while (!entries.empty()) {
        const StepEntry& entry = entries.front();
        entries = entries.subspan(1);
        const Input* input = std::get_if<Input>(&entry);
        if (!input) {
            std::ignore = call::repeat(*std::get<1>(entry), *world);
        } else if (input->kind != InputKind::step) {
            std::ignore = submit(*world, *input);
        } else {
            events = world->step(Quantizer::step(*input)).value_or(Events{});
            ++steps;
            return true;
        }
    }
    return false;
}

tl::unexpected<Error> StreamReceiver::State::refuse(const Error& error) {
    following = false;
    watch.ask_for_snapshot();
    return fail_in("a message", error);
}

Result<StreamReceiver> StreamReceiver::create(World& world, const StreamLimits& limits) {
    SCREE_TRY(check_settings(limits));
    return StreamReceiver(std::make_unique<State>(world, limits));
}

StreamReceiver::StreamReceiver(std::unique_ptr<State> state) : state_(std::move(state)) {}
StreamReceiver::StreamReceiver(StreamReceiver&& other) noexcept = default;
StreamReceiver& StreamReceiver::operator=(StreamReceiver&& other) noexcept = default;
StreamReceiver::~StreamReceiver() = default;

Result<> StreamReceiver::receive(std::span<const std::byte> packet) {
    if (packet.size() > state_->limits.max_waiting)
        return fail(ErrorCode::over_limit, "a packet of {} bytes is larger than max_waiting", packet.size());
    const Result<OpenedPacket> opened = open_packet(packet);
    SCREE_TRY(opened);
    if (opened->head.kind == PacketKind::request)
        return fail(ErrorCode::bad_format, "a request is for the sender, not for a receiver");
    state_->inbox.add(*opened);
    return {};
}

Result<bool> StreamReceiver::step() {
    State& state = *state_;
    state.events = {};
    for (int idle = 0; !state.apply_until_step();) {
        if (idle == max_idle)
            return false;
        const Result<std::optional<StreamMessage>> next = state.inbox.take();
        if (!next)
            return state.refuse(next.error());
        const std::optional<StreamMessage>& message = *next;
        if (!message)
            return false;
        if (const Result<> taken = state.take(*message); !taken)
            return state.refuse(taken.error());
        idle += int{state.following};
    }
    return true;
}

const Events& StreamReceiver::events() const {
    return state_->events;
}

std::span<const std::byte> StreamReceiver::request() {
    State& state = *state_;
    state.request.clear();
    const bool again = ++state.calls_waited >= patience;
    if (again)
        state.calls_waited = 0;

    StreamRequest request = state.watch.request();
    request.gaps = state.inbox.gaps(again ? 0 : state.gaps_end, StreamRequest::max_gaps);
    state.gaps_end = state.inbox.end();
    const bool is_new = state.watch.take_new_want();
    if (is_new)
        state.ticket = state.inbox.next();
    if (request.gaps.empty() && (request.want == StreamRequest::Want::nothing || !(is_new || again)))
        return {};

    for (;; request.gaps.pop_back()) {
        ByteWriter out;
        out(request);
        if (out.bytes().size() + PacketHead::max_size <= state.limits.max_request || request.gaps.empty()) {
            append_packet({PacketKind::request, true, state.ticket}, out.bytes(), state.request);
            return state.request;
        }
    }
}

StreamStatus StreamReceiver::status() const {
    StreamStatus status = state_->watch.status();
    status.following = state_->following;
    status.packets_waiting = static_cast<int>(state_->inbox.size());
    status.steps = state_->steps;
    return status;
}

} // namespace scree
