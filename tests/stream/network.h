// A host and its peers in one process, with a transport that can be made bad.
#pragma once

#include "support/ok.h"
#include "support/random.h"

#include <scree/stream.h>

#include <gtest/gtest.h>

#include <deque>
#include <map>

namespace scree::test {

using Bytes = std::vector<std::byte>;

struct Weather {
    double loss = 0, repeats = 0;
    int delay = 0, jitter = 0; ///< Frames. Jitter reorders.
    std::uint64_t seed = 0;
};

/// One way between two ends.
class Wire {
public:
    explicit Wire(const Weather& given) : weather(given), random_(given.seed) {}

    void send(std::span<const std::byte> packet) {
        bytes_sent += packet.size();
        largest = std::max(largest, packet.size());
        for (int copies = random_.real(0, 1) < weather.repeats ? 2 : 1; copies > 0; --copies)
            if (random_.real(0, 1) >= weather.loss)
                flying_.emplace(frame_ + weather.delay + random_.whole(0, weather.jitter),
                                Bytes(packet.begin(), packet.end()));
    }
    /// What arrives in this frame.
    std::vector<Bytes> deliver() {
        std::vector<Bytes> arrived;
        while (!flying_.empty() && flying_.begin()->first <= frame_)
            arrived.push_back(std::move(flying_.extract(flying_.begin()).mapped()));
        ++frame_;
        return arrived;
    }

    Weather weather;
    std::size_t bytes_sent = 0, largest = 0;

private:
    Random random_;
    int frame_ = 0;
    std::multimap<int, Bytes> flying_;
};

struct RemotePeer {
    RemotePeer(World& its_world, const Weather& weather, const StreamLimits& limits)
        : world(&its_world), receiver(ok(StreamReceiver::create(its_world, limits))), down(weather),
          up({weather.loss, weather.repeats, weather.delay, weather.jitter, ~weather.seed}) {}

    World* world;
    StreamReceiver receiver;
    Wire down, up;
    std::size_t tiles_seen = 0, pieces_seen = 0;
    std::vector<Error> refusals;
};

class Network {
public:
    explicit Network(World& host, const StreamDef& def = {}) : sender(ok(StreamSender::create(host, def))) {}

    RemotePeer& join(World& world, const Weather& weather = {}, const StreamLimits& limits = {}) {
        sender.add_peer(peers.size());
        return peers.emplace_back(world, weather, limits);
    }

    /// One frame of both ends, or several.
    void exchange(int frames = 1) {
        while (frames-- > 0) {
            for (const Packet& packet : sender.flush())
                peers.at(packet.peer).down.send(packet.bytes);
            for (PeerId id = 0; id < peers.size(); ++id)
                serve(id, peers[id]);
        }
    }

    StreamSender sender;
    std::deque<RemotePeer> peers;

private:
    void serve(PeerId id, RemotePeer& peer) {
        for (const Bytes& packet : peer.down.deliver())
            ok(peer.receiver.receive(packet));
        Result<bool> stepped;
        while ((stepped = peer.receiver.step()).value_or(false)) {
            const Events& events = peer.receiver.events();
            peer.tiles_seen += events.tiles.size() + events.patch_tiles.size();
            peer.pieces_seen += events.pieces.size();
        }
        if (!stepped)
            peer.refusals.push_back(stepped.error());
        if (const auto request = peer.receiver.request(); !request.empty())
            peer.up.send(request);
        for (const Bytes& packet : peer.up.deliver())
            ok(sender.receive(id, packet));
    }
};

inline void expect_in_step(const World& host, const World& peer) {
    EXPECT_EQ(peer.hash(), host.hash());
    EXPECT_EQ(peer.ground().caves(), host.ground().caves());
    ASSERT_TRUE(std::ranges::equal(peer.solids(), host.solids()));
    for (const SolidId id : host.solids()) {
        EXPECT_TRUE(peer.solid(id)->pose.position == host.solid(id)->pose.position);
        EXPECT_TRUE(peer.solid(id)->pose.rotation == host.solid(id)->pose.rotation);
    }
}

/// The regions in which a peer last found drift, of those whose names start so.
inline std::vector<std::string> drifted(const RemotePeer& peer, std::string_view start = "") {
    std::vector<std::string> names;
    std::ranges::copy_if(peer.receiver.status().drifted, std::back_inserter(names),
                         [&](const std::string& name) { return name.starts_with(start); });
    return names;
}

} // namespace scree::test
