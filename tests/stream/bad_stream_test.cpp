// Packets that are damaged, newer or greedy, in both directions.
#include "core/compression.h"
#include "stream/busy_world.h"
#include "stream/network.h"
#include "support/results.h"
#include "world/stream/packet.h"
#include "world/stream/step_writer.h"

#include <scree/planet.h>
#include <scree/voxel.h>

#include <functional>

namespace scree::test {
namespace {

constexpr double dt = 1.0 / 60;

Bytes sealed(const PacketHead& head, std::span<const std::byte> payload) {
    Bytes packet;
    append_packet(head, payload, packet);
    return packet;
}

std::vector<Bytes> flushed(StreamSender& sender) {
    std::vector<Bytes> packets;
    for (const Packet& packet : sender.flush())
        packets.emplace_back(packet.bytes.begin(), packet.bytes.end());
    return packets;
}

void mutate(Bytes& bytes, Random& random) {
    const auto at = static_cast<std::size_t>(random.whole(0, static_cast<int>(bytes.size()) - 1));
    if (const int way = random.whole(0, 5); way == 0)
        bytes.resize(at);
    else if (way == 1)
        bytes.push_back(static_cast<std::byte>(random.whole(0, 255)));
    else
        bytes[at] ^= static_cast<std::byte>(random.whole(1, 255));
}

/// All that a world holds, its queues too.
std::vector<RegionHash> state_of(const World& world) {
    return region_hashes(world.snapshot());
}

TEST(BadStream, EveryTruncationAndFlippedBitOfAPacketIsRefused) {
    World host = small_world();
    World copy = small_world();
    Network network(host);
    StreamReceiver& receiver = network.join(copy).receiver;
    Play play(host);
    play.frame();
    network.exchange();
    play.frame();
    const Bytes good = flushed(network.sender).at(0);
    for (std::size_t size = 0; size < good.size(); ++size)
        EXPECT_TRUE(fails_with(receiver.receive(std::span(good).first(size)), "truncated"));
    for (std::size_t bit = 0; bit < 8 * good.size(); ++bit) {
        Bytes bad = good;
        bad[bit / 8] ^= static_cast<std::byte>(1 << bit % 8);
        EXPECT_TRUE(fails_with(receiver.receive(bad), "checksum"));
    }
    EXPECT_FALSE(ok(receiver.step()));
    ok(receiver.receive(good));
    EXPECT_TRUE(ok(receiver.step()));
    EXPECT_EQ(copy.hash(), host.hash());
}

TEST(BadStream, ANewerVersionAndAPacketThatGoesTheWrongWayAreRefused) {
    World host = small_world();
    World copy = small_world();
    Network network(host);
    StreamReceiver& receiver = network.join(copy).receiver;
    Bytes newer{std::byte{0x28}, std::byte{0}};
    for (std::uint32_t checksum = crc32_of(newer); newer.size() < 6; checksum >>= 8)
        newer.push_back(static_cast<std::byte>(checksum));
    EXPECT_TRUE(fails_with(receiver.receive(newer), "version 2"));
    EXPECT_TRUE(fails_with(network.sender.receive(0, newer), "version 2"));
    EXPECT_TRUE(fails_with(receiver.receive(sealed({PacketKind::request}, {})), "for the sender"));
    EXPECT_TRUE(fails_with(network.sender.receive(0, sealed({PacketKind::steps}, {})), "only requests"));
    EXPECT_TRUE(fails_with(network.sender.receive(9, newer), "no peer 9"));
}

TEST(BadStream, AMessageWithOneImpossibleInputIsRefusedWhole) {
    World host = small_world();
    World copy = small_world();
    Network network(host);
    StreamReceiver& receiver = network.join(copy).receiver;
    network.exchange();
    const auto before = state_of(copy);

    const Quantizer quantizer({}, 0.05);
    StepWriter writer(1 << 20);
    writer.start();
    writer.note(quantizer.pack(Crater{{9, 0, 9}}));
    writer.note(Quantizer::pack_step(dt));
    writer.note(quantizer.pack(Crater{{9, 0, 9}, 1, 1, 7}));
    ok(receiver.receive(sealed({PacketKind::steps, true, 1}, writer.take().at(0))));
    EXPECT_TRUE(fails_with(receiver.step(), "crater.rim"));
    EXPECT_FALSE(receiver.status().following);
    EXPECT_TRUE(state_of(copy) == before);
}

TEST(BadStream, WhatIsOverALimitIsRefusedAndASnapshotThenBringsIt) {
    struct Case {
        const char* limit;
        StreamLimits limits;
        std::function<void(World&)> ask;
    };
    const auto craters = [](World& world) {
        for (int i = 0; i < 5; ++i)
            ok(world.apply(Crater{{9.0 + i, 0, 9}, 0.5f, 0.1f}));
    };
    const auto in_two_steps = [&](World& world) {
        craters(world);
        ok(world.step(dt));
        craters(world);
    };
    const auto cave = [](World& world) { ok(world.apply(Edit{Sphere{6}, {{30, -9, 30}}})); };
    const auto hits_on_a_crowd = [](World& world) {
        const Solid block = ok(convex_solid({{ConvexBlock{}}}));
        for (int i = 0; i < 40; ++i)
            ok(world.add_solid({.solid = block, .pose = {{9, 0.5, 9}}}));
        for (std::uint64_t source = 1; source <= 100; ++source)
            ok(world.apply(Hit{.position = {9, 1, 9}, .pattern = Pattern::crack, .source = source}));
    };
    const auto fine_voxels = [](World& world) {
        const SolidId id = ok(world.add_solid({ok(voxel_solid({.source = Sphere{0.1f}, .cell = 0.02}))}));
        ok(world.apply(Edit{.shape = Sphere{0.6f}, .operation = Operation::add, .target = id}));
    };
    const std::array<Case, 9> cases{{
        {"max_inputs", {.max_inputs = 7}, in_two_steps},
        {"max_work", {.max_work = 3e5}, cave},
        {"max_work", {.max_work = 6e6}, hits_on_a_crowd},
        {"max_work", {.max_work = 2e5}, fine_voxels},
        {"max_inputs", {.max_inputs = 4}, craters},
        {"max_work", {.max_work = 1e5}, craters},
        {"max_memory", {.max_memory = 600}, craters},
        {"max_reach", {.max_reach = 0.4}, craters},
        {"max_reach",
         {.max_reach = 1},
         [](World& world) { ok(world.apply(Edit{Sphere{2}, {{9, 1.9, 9}}})); }},
    }};
    for (const Case& each : cases) {
        World host = small_world();
        World copy = small_world();
        Network network(host, {.snapshot_interval = 5});
        const RemotePeer& peer = network.join(copy, {}, each.limits);
        network.exchange();
        const auto before = state_of(copy);
        each.ask(host);
        ok(host.step(dt));
        network.exchange();
        ASSERT_EQ(peer.refusals.size(), 1) << each.limit;
        EXPECT_EQ(peer.refusals[0].code, ErrorCode::over_limit);
        EXPECT_NE(peer.refusals[0].message.find(each.limit), std::string::npos) << peer.refusals[0].message;
        EXPECT_TRUE(state_of(copy) == before);
        network.exchange(10);
        EXPECT_EQ(copy.hash(), host.hash());
    }
}

TEST(BadStream, InputsCannotPassALimitByComingInManyMessagesWithoutAStep) {
    World host = small_world();
    World copy = small_world();
    Network network(host);
    const RemotePeer& peer = network.join(copy, {}, {.max_inputs = 3});
    for (int i = 0; i < 5; ++i) {
        EXPECT_TRUE(peer.refusals.empty());
        ok(host.apply(Crater{{9, 0, 9}}));
        network.exchange();
    }
    EXPECT_EQ(peer.refusals.size(), 1);
}

TEST(BadStream, AStepOnTooManyPatchesBuildsNone) {
    const WorldDef def{.planet = ok(Planet::create({}))};
    World host = ok(World::create(def));
    World copy = ok(World::create(def));
    Network network(host);
    StreamReceiver& receiver = network.join(copy).receiver;
    network.exchange();

    const Quantizer quantizer({}, 0.05);
    StepWriter writer(1 << 20);
    writer.start();
    for (int i = 0; i < 100; ++i)
        writer.note(quantizer.pack(Crater{normalized(DVec3{1, 0.1 * i, 0.3}) * host.planet()->radius()}));
    ok(receiver.receive(sealed({PacketKind::steps, true, 1}, writer.take().at(0))));
    EXPECT_TRUE(fails_with(receiver.step(), "max_patches"));
    EXPECT_EQ(copy.patch_cache().built, 0);
}

TEST(BadStream, ASnapshotThatIsTooLargeOrOfAnotherWorldIsRefused) {
    World host = small_world();
    Play(host).frame();
    World same = small_world();
    World other = ok(World::create({.ground = {.columns = 9, .rows = 9}}));
    Network network(host);
    const RemotePeer& small = network.join(same, {}, {.max_snapshot = 200});
    const RemotePeer& stranger = network.join(other);
    network.exchange(5);
    ASSERT_EQ(small.refusals.size(), 1);
    EXPECT_NE(small.refusals[0].message.find("max_snapshot"), std::string::npos);
    EXPECT_EQ(stranger.refusals.size(), 1);
    EXPECT_TRUE(same.solids().empty() && other.solids().empty());
}

TEST(BadStream, APeerCannotMakeTheHostTakeASnapshotEveryFrame) {
    World host = small_world();
    StreamSender sender = ok(StreamSender::create(host, {.snapshot_interval = 50}));
    sender.add_peer(1);
    int snapshots = 0;
    std::uint64_t seen = 0;
    for (int i = 0; i < 200; ++i) {
        ByteWriter out;
        out(StreamRequest{.want = StreamRequest::Want::snapshot});
        ok(sender.receive(1, sealed({PacketKind::request, true, seen}, out.bytes())));
        for (const Bytes& packet : flushed(sender)) {
            snapshots += int{ok(open_packet(packet)).head.kind == PacketKind::snapshot};
            ++seen;
        }
    }
    EXPECT_EQ(snapshots, 4);
}

TEST(BadStream, APeerThatKeepsAskingForRegionsGetsOnlyItsShare) {
    World host = small_world();
    StreamSender sender = ok(StreamSender::create(host, {.check_interval = 50}));
    sender.add_peer(1);
    std::uint64_t seen = flushed(sender).size();
    const auto ask = [&](std::size_t regions, std::uint64_t number) {
        ByteWriter out;
        out(StreamRequest{.want = StreamRequest::Want::regions, .regions = std::vector<RegionId>(regions)});
        return sender.receive(1, sealed({PacketKind::request, true, number}, out.bytes()));
    };
    EXPECT_TRUE(fails_with(ask(257, seen), "too many regions"));
    EXPECT_TRUE(fails_with(ask(1, seen + 1), "never sent"));
    int answers = 0;
    for (int i = 0; i < 90; ++i) {
        ok(ask(256, seen));
        for (const Bytes& packet : flushed(sender)) {
            answers += int{ok(open_packet(packet)).head.kind == PacketKind::regions};
            ++seen;
        }
    }
    EXPECT_EQ(answers, 2 * 6);
}

TEST(BadStream, MutatedMessagesBehindAGoodChecksumAreAppliedOrChangeNothing) {
    World host = small_world();
    StreamSender sender = ok(StreamSender::create(host, {.max_packet = 1 << 20}));
    sender.add_peer(1);
    const Bytes snapshot = flushed(sender).at(0);
    Play play(host);
    for (int i = 0; i < 6; ++i)
        play.frame();
    const Bytes good = flushed(sender).at(0);
    const OpenedPacket opened = ok(open_packet(good));

    World copy = small_world();
    Random random(1);
    int refused = 0;
    for (int i = 0; i < 300; ++i) {
        StreamReceiver receiver = ok(StreamReceiver::create(copy, {.max_work = 1e7, .max_reach = 5}));
        ok(receiver.receive(snapshot));
        ok(receiver.step());
        const auto before = state_of(copy);
        Bytes payload(opened.payload.begin(), opened.payload.end());
        // Most of it is a solid, so half the time only the coded inputs before that are changed.
        Bytes inputs(payload.begin(), payload.begin() + 200);
        mutate(i % 2 == 0 ? payload : inputs, random);
        if (i % 2 != 0)
            std::ranges::copy(inputs, payload.begin());
        ok(receiver.receive(sealed(opened.head, payload)));
        if (!receiver.step()) {
            ++refused;
            ASSERT_TRUE(state_of(copy) == before) << i;
        }
        while (ok(receiver.step()))
            std::ignore = copy.cast_ray({{20, 5, 20}});
    }
    EXPECT_GT(refused, 150);
}

TEST(BadStream, MutatedRequestsDoNotDisturbOtherPeers) {
    World host = small_world();
    World honest = small_world();
    World unused = small_world();
    Network network(host, {.check_interval = 5, .snapshot_interval = 20});
    network.join(honest);
    network.join(unused, {.loss = 1});
    Play play(host);
    Random random(2);
    int refused = 0;
    for (std::uint64_t i = 0; i < 600; ++i) {
        ByteWriter out;
        out(StreamRequest{{{i / 40, 3}, {i / 20, ~i}},
                          static_cast<StreamRequest::Want>(i % 4),
                          {{RegionId::Kind::solid, i}, {RegionId::Kind::ground, 0, -9, 0, 1 << 30}},
                          true});
        Bytes payload = out.take();
        mutate(payload, random);
        refused += int{!network.sender.receive(1, sealed({PacketKind::request, true, i / 20}, payload))};
        if (i % 15 == 0) {
            play.frame();
            network.exchange();
        }
    }
    EXPECT_GT(refused, 100);
    EXPECT_LT(refused, 600);
    EXPECT_EQ(honest.hash(), host.hash());
}

} // namespace
} // namespace scree::test
