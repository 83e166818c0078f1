// Both ends of the stream.
#include "c/mirrors.h"

using namespace scree;
using namespace scree::c;

namespace {

/// Runs `work` on a sender or a receiver. If it fails halfway, so has a change to their world.
template <class End, class Work>
ScreeStatus with_end(const char* function, End* handle, const char* name, const Work& work) {
    return guard(function, [&] {
        auto& end = use(handle, name);
        return end.world->change([&](World&) { return work(end); });
    });
}

} // namespace

ScreeStatus scree_stream_def_init(ScreeStreamDef* def, size_t size) {
    return init<StreamDef>(__func__, def, size);
}

ScreeStatus scree_sender_create(ScreeWorld* world, const ScreeStreamDef* def, ScreeSender** sender) {
    return create(__func__, sender, [&] {
        const std::shared_ptr<HostedWorld>& hosted = use(world, "world");
        const auto given = Reader().get<StreamDef>("def", def);
        return Sender{
            hosted, take(hosted->change([&](World& source) { return StreamSender::create(source, given); }))};
    });
}

void scree_sender_destroy(ScreeSender* sender) {
    destroy(__func__, sender);
}

ScreeStatus scree_sender_add_peer(ScreeSender* sender, uint64_t peer) {
    return with_end(__func__, sender, "sender", [&](Sender& end) { end.stream.add_peer(peer); });
}

ScreeStatus scree_sender_remove_peer(ScreeSender* sender, uint64_t peer) {
    return with_end(__func__, sender, "sender", [&](Sender& end) { end.stream.remove_peer(peer); });
}

ScreeStatus scree_sender_receive(ScreeSender* sender, uint64_t peer, const void* data, size_t size) {
    return with_end(__func__, sender, "sender",
                    [&](Sender& end) { take(end.stream.receive(peer, bytes_in(data, size))); });
}

ScreeStatus scree_sender_flush(ScreeSender* sender, const ScreePacket** packets, size_t* count) {
    return with_end(__func__, sender, "sender", [&](Sender& end) {
        // Checked first, as packets that have been flushed are not given again.
        const ScreePacket*& data = required(packets, "packets");
        size_t& size = required(count, "count");
        write_list(end.stream.flush(), end.packets, data, size);
    });
}

ScreeStatus scree_stream_limits_init(ScreeStreamLimits* limits, size_t size) {
    return init<StreamLimits>(__func__, limits, size);
}

ScreeStatus scree_receiver_create(ScreeWorld* world, const ScreeStreamLimits* limits,
                                  ScreeReceiver** receiver) {
    return create(__func__, receiver, [&] {
        const std::shared_ptr<HostedWorld>& hosted = use(world, "world");
        const auto given = Reader().get<StreamLimits>("limits", limits);
        return Receiver{hosted, take(hosted->change(
                                    [&](World& target) { return StreamReceiver::create(target, given); }))};
    });
}

void scree_receiver_destroy(ScreeReceiver* receiver) {
    destroy(__func__, receiver);
}

ScreeStatus scree_receiver_receive(ScreeReceiver* receiver, const void* data, size_t size) {
    return with_end(__func__, receiver, "receiver",
                    [&](Receiver& end) { take(end.stream.receive(bytes_in(data, size))); });
}

ScreeStatus scree_receiver_step(ScreeReceiver* receiver, const ScreeEvents** events) {
    return with_end(__func__, receiver, "receiver", [&](Receiver& end) {
        const bool stepped = take(end.stream.step());
        if (stepped && events != nullptr)
            *events = end.world->events.assign(end.stream.events());
        return stepped;
    });
}

ScreeStatus scree_receiver_request(ScreeReceiver* receiver, ScreeBytes* packet) {
    return with_end(__func__, receiver, "receiver", [&](Receiver& end) {
        ScreeBytes& out = required(packet, "packet");
        const std::span<const std::byte> bytes = end.stream.request();
        return write_if_any(out, bytes.empty() ? std::nullopt : std::optional(bytes));
    });
}

ScreeStatus scree_receiver_status(const ScreeReceiver* receiver, ScreeStreamStatus* status) {
    return guard(__func__,
                 [&] { write(required(status, "status"), use(receiver, "receiver").stream.status()); });
}
