// Peers with no physics follow a host: through every kind of call, a bad network, a late start and drift.
#include "stream/busy_world.h"
#include "stream/network.h"
#include "support/results.h"

namespace scree::test {
namespace {

constexpr double dt = 1.0 / 60;

class Stream : public testing::Test {
protected:
    void run(Network& network, int frames) {
        for (int i = 0; i < frames; ++i) {
            play.frame();
            network.exchange();
        }
    }

    World host = small_world(), copy = small_world();
    Play play{host};
};

TEST_F(Stream, APeerHasTheHostsWorldAndEventsAfterEveryStep) {
    Network network(host, {.check_interval = 10});
    const RemotePeer& peer = network.join(copy);
    network.exchange();
    std::size_t tiles = 0;
    std::size_t pieces = 0;
    for (int i = 0; i < 100; ++i) {
        const Events events = play.frame();
        tiles += events.tiles.size();
        pieces += events.pieces.size();
        network.exchange();
        ASSERT_EQ(copy.hash(), host.hash()) << i;
    }
    expect_in_step(host, copy);
    EXPECT_GT(host.solid_totals().pieces_retired, 0);
    EXPECT_EQ(copy.solid_totals().pieces_retired, host.solid_totals().pieces_retired);
    EXPECT_EQ(peer.tiles_seen, tiles);
    EXPECT_EQ(peer.pieces_seen, pieces);
    EXPECT_EQ(peer.receiver.status().checks_passed, 10);
    EXPECT_EQ(peer.receiver.status().snapshots, 1);
    EXPECT_EQ(peer.up.bytes_sent, 0);
}

TEST_F(Stream, SendingChangesNothingOnTheHost) {
    World alone = small_world();
    Play same(alone);
    Network network(host, {.check_interval = 7});
    network.join(copy);
    run(network, 40);
    for (int i = 0; i < 40; ++i)
        same.frame();
    expect_in_step(host, alone);
}

TEST_F(Stream, CarriesEveryCallThatChangesAWorld) {
    Network network(host, {.check_interval = 1});
    const RemotePeer& peer = network.join(copy);
    run(network, 10);
    const auto sent = [&] {
        ok(host.step(dt));
        network.exchange();
        expect_in_step(host, copy);
    };
    const MaterialId glass = ok(host.add_material({.name = "glass", .toughness = 900}));
    const std::array anchors{Box{{-2, -2, -1}, {-1, 2, 1}}};
    const SolidId first = ok(host.add_solid({small_wall(), {{60, 9, 60}}, false, anchors, {}, false, 1, 42}));
    const std::array below{first};
    const SolidId second =
        ok(host.add_solid({.solid = small_wall(), .pose = {{60, 12, 60}}, .bonded_to = below}));
    sent();
    EXPECT_EQ(copy.material(glass).name, "glass");
    EXPECT_EQ(copy.solid(first)->user_data, 42);

    const Mesh cutter = small_wall().surface();
    ok(host.apply(
        Edit{MeshShape{&cutter, 0.2f}, {{60, 9, 60.2}}, Operation::paint, glass, irresistible, first}));
    ok(host.apply(Edit{Cylinder{}, {{70, 0.5, 70}}, Operation::add}));
    ok(host.apply(Edit{Capsule{}, {{75, 0, 70}, axis_angle({1, 0, 0}, 1)}}));
    ok(host.replace_solid(second, ok(convex_solid({{ConvexBlock{}}}))));
    sent();
    ok(host.remove_solid(second));
    ok(host.set_soil(0, {.layers = {{.thickness = 0.1f}, {.thickness = 0.4f}}}));
    ok(host.replace_heights({map_level, 80, 80, 20, 20}, std::vector(400, 0.5f), {.shrink_bounds = true}));
    ok(host.replace_holes({map_level, 100, 100, 2, 1}, std::vector<std::uint8_t>{1, 0}));
    sent();
    EXPECT_EQ(copy.soils()[0], host.soils()[0]);
    ok(host.reset_ground({{0, -9, 0}, {6, 9, 30}}));
    sent();
    host.reset();
    sent();
    EXPECT_EQ(peer.receiver.status().snapshots, 1);
    EXPECT_EQ(peer.receiver.status().repairs, 0);
    EXPECT_EQ(peer.receiver.status().checks_passed, 15);
}

TEST_F(Stream, PeersFollowAHostThatRollsBack) {
    Network network(host);
    const RemotePeer& peer = network.join(copy);
    run(network, 10);
    const Snapshot earlier = host.snapshot();
    run(network, 10);
    ok(host.restore(earlier));
    run(network, 10);
    expect_in_step(host, copy);
    EXPECT_EQ(peer.receiver.status().snapshots, 2);
}

TEST_F(Stream, StepsShareMessagesAndTheirEventsComeOneStepAtATime) {
    Network network(host);
    RemotePeer& peer = network.join(copy);
    network.exchange();
    std::vector<std::uint64_t> hashes;
    for (int i = 0; i < 40; ++i) {
        play.frame();
        hashes.push_back(host.hash());
    }
    for (const Packet& packet : network.sender.flush())
        ok(peer.receiver.receive(packet.bytes));
    for (const std::uint64_t hash : hashes) {
        ASSERT_TRUE(ok(peer.receiver.step()));
        ASSERT_EQ(copy.hash(), hash);
    }
    EXPECT_FALSE(ok(peer.receiver.step()));
}

TEST_F(Stream, ASolidThatRepeatsIsSentOnce) {
    Network network(host);
    const RemotePeer& peer = network.join(copy);
    const auto bytes_to_add = [&](double x) {
        const std::size_t before = peer.down.bytes_sent;
        ok(host.add_solid({.solid = small_wall(), .pose = {{x, 1.5, 9}}}));
        network.exchange();
        return peer.down.bytes_sent - before;
    };
    network.exchange();
    EXPECT_GT(bytes_to_add(10), 300);
    EXPECT_LT(bytes_to_add(20), 100);
    expect_in_step(host, copy);
}

TEST_F(Stream, SurvivesLostRepeatedAndReorderedPacketsWithoutASecondSnapshot) {
    Network network(host, {.max_packet = 100});
    std::deque<World> worlds;
    for (std::uint64_t seed = 0; seed < 4; ++seed)
        network.join(
            worlds.emplace_back(small_world()),
            {.loss = 0.1 * static_cast<double>(seed), .repeats = 0.2, .delay = 2, .jitter = 5, .seed = seed},
            {.max_request = 100});
    run(network, 80);
    network.exchange(300);
    for (const RemotePeer& peer : network.peers) {
        expect_in_step(host, *peer.world);
        EXPECT_EQ(peer.receiver.status().steps, 79);
        EXPECT_EQ(peer.receiver.status().snapshots, 1);
        EXPECT_LE(std::max(peer.down.largest, peer.up.largest), 100);
    }
}

TEST_F(Stream, APeerThatIsFurtherBehindThanTheHistoryTakesASnapshot) {
    Network network(host, {.history = 3000, .snapshot_interval = 10});
    RemotePeer& peer = network.join(copy);
    run(network, 3);
    peer.down.weather.loss = 1;
    run(network, 60);
    peer.down.weather.loss = 0;
    network.exchange(20);
    expect_in_step(host, copy);
    EXPECT_EQ(peer.receiver.status().snapshots, 2);
}

TEST_F(Stream, MoreThanTheHistoryInOneFlushGoesAsASnapshot) {
    Network network(host, {.history = 1024});
    const RemotePeer& peer = network.join(copy);
    network.exchange();
    for (int i = 0; i < 50; ++i)
        play.frame();
    network.exchange(5);
    expect_in_step(host, copy);
    EXPECT_EQ(peer.receiver.status().snapshots, 2);
    EXPECT_EQ(peer.receiver.status().steps, 0);
}

TEST_F(Stream, AFullReceiverDropsPacketsAndAsksForThemAgain) {
    Network network(host);
    RemotePeer& peer = network.join(copy, {}, {.max_waiting = 2000});
    run(network, 1);
    for (int i = 0; i < 35; ++i) {
        play.frame();
        for (const Packet& packet : network.sender.flush())
            ok(peer.receiver.receive(packet.bytes));
    }
    EXPECT_LT(peer.receiver.status().packets_waiting, 25);
    network.exchange(200);
    expect_in_step(host, copy);
    EXPECT_EQ(peer.receiver.status().snapshots, 1);
}

TEST_F(Stream, PeersJoinAtEveryStepOfACollapse) {
    const WorldDef slow{.ground = {.columns = 65, .rows = 65},
                        .budget = {.hits_per_step = 1, .stress_per_step = 200}};
    World falling = ok(World::create(slow));
    ok(falling.add_solid({.solid = small_wall(), .pose = wall_pose}));
    ok(falling.step(dt));
    for (const double x : {-1.6, -0.8, 0.0, 0.8})
        ok(falling.apply(Hit{wall_pose.position + DVec3{x, -1.2, 0}, {0, 0, 1}, Pattern::punch, 0, 0.5f}));

    Network network(falling, {.check_interval = 1});
    std::deque<World> worlds;
    bool unsettled = false;
    for (int i = 0; i < 40; ++i) {
        if (i < 10)
            network.join(worlds.emplace_back(ok(World::create(slow))));
        unsettled |= i < 10 && falling.solid_totals().hits_waiting > 0 && falling.solid_totals().settling > 0;
        network.exchange();
        ok(falling.step(dt));
    }
    network.exchange();
    EXPECT_TRUE(unsettled);
    EXPECT_GT(falling.solid_totals().pieces_detached, 0);
    for (const RemotePeer& peer : network.peers) {
        expect_in_step(falling, *peer.world);
        EXPECT_EQ(peer.receiver.status().snapshots, 1);
        EXPECT_TRUE(drifted(peer).empty());
    }
}

TEST_F(Stream, DriftInTheGroundIsNamedAndOnlyThatRegionIsSentAgain) {
    // Craters in many regions make a snapshot far larger than one of them.
    for (int i = 0; i < 25; ++i)
        ok(host.apply(Crater{{12.0 + 25.6 * (i % 5), 0, 12.0 + 25.6 * (i - i % 5) / 5},
                             1 + 0.05f * static_cast<float>(i),
                             0.3f}));
    // Slumping shares one budget, so drift would spread to any that had not settled.
    ok(host.step(dt));
    while (host.slumping())
        ok(host.step(dt));
    Network network(host, {.check_interval = 20});
    const RemotePeer& peer = network.join(copy, {.delay = 3});
    run(network, 10);
    ok(copy.apply(Crater{{70, 0, 70}, 0.5f, 0.1f}));
    run(network, 10);
    const std::size_t before = peer.down.bytes_sent;
    for (int i = 0; i < 40; ++i) {
        ok(host.step(dt));
        network.exchange();
    }
    network.exchange(4);
    expect_in_step(host, copy);
    // A region is 512 cells of 5 cm.
    EXPECT_EQ(drifted(peer, "ground"), std::vector<std::string>{"ground (2, 2)"});
    EXPECT_EQ(peer.receiver.status().snapshots, 1);
    EXPECT_EQ(peer.receiver.status().repairs, 1);
    EXPECT_LT(peer.down.bytes_sent - before, host.snapshot().to_bytes().size() / 4);
}

TEST_F(Stream, DriftInASolidIsNamedAndMendedWhilePlayGoesOn) {
    const SolidId far = ok(host.add_solid({.solid = small_wall(), .pose = {{90, 1.5, 90}}}));
    Network network(host, {.check_interval = 20});
    const RemotePeer& peer = network.join(copy, {.loss = 0.1, .delay = 2, .jitter = 2});
    run(network, 15);
    ok(copy.apply(Hit{.position = {90, 2, 90}, .radius = 0.3f}));
    run(network, 85);
    network.exchange(60);
    expect_in_step(host, copy);
    EXPECT_EQ(std::ranges::count(drifted(peer), "solid " + std::to_string(far.index)), 1);
    EXPECT_EQ(peer.receiver.status().snapshots, 1);
}

TEST_F(Stream, APeerThatHasLostASolidThatIsBeingBrokenRecovers) {
    Network network(host, {.check_interval = 10, .snapshot_interval = 10});
    const RemotePeer& peer = network.join(copy, {.delay = 4});
    run(network, 12);
    ok(copy.remove_solid(copy.solids().front()));
    run(network, 100);
    network.exchange(100);
    expect_in_step(host, copy);
    EXPECT_GT(peer.receiver.status().repairs, 0);
}

/// One of the ways in which a game could change a peer's world by mistake.
void tamper(World& world, int way) {
    const SolidId id = world.solids().back();
    const Pose wheel{{5, 0.3, 6}};
    switch (way) {
    case 0: ok(world.press(WheelImprint{.from = wheel, .to = {{5, 0.3, 7}}, .load = 9000})); break;
    case 1: ok(world.apply(Blast{.center = wall_pose.position})); break;
    case 2: ok(world.apply(Edit{Sphere{1}, {{20, -2, 20}}})); break;
    case 3: ok(world.move_solid(world.solids().front(), {{40, 9, 40}})); break;
    case 4: ok(world.remove_solid(id)); break;
    case 5: std::ignore = ok(world.add_solid({.solid = small_wall(), .pose = wheel})); break;
    case 6: ok(world.set_soil(0, {.layers = {{.thickness = 0.02f}}})); break;
    case 7: ok(world.replace_heights({map_level, 4, 5, 3, 3}, std::vector(9, 0.1f))); break;
    case 8: std::ignore = ok(world.step(dt)); break;
    default: world.reset();
    }
}

TEST_F(Stream, AnyDriftIsMendedDuringPlayOnABadNetwork) {
    Network network(host, {.check_interval = 10, .snapshot_interval = 20});
    std::deque<World> worlds;
    for (std::uint64_t seed = 0; seed < 10; ++seed)
        network.join(worlds.emplace_back(small_world()),
                     {.loss = 0.1, .repeats = 0.1, .delay = 1, .jitter = 3, .seed = seed});
    run(network, 35);
    for (int way = 0; way < 10; ++way) {
        ASSERT_FALSE(worlds[way].solids().empty());
        tamper(worlds[way], way);
    }
    run(network, 60);
    network.exchange(200);
    for (const RemotePeer& peer : network.peers) {
        expect_in_step(host, *peer.world);
        EXPECT_GT(peer.receiver.status().repairs, 0);
        EXPECT_TRUE(peer.refusals.empty()) << peer.refusals.front().message;
    }
}

TEST_F(Stream, APeerThatIsAddedAgainStartsOver) {
    Network network(host);
    RemotePeer& peer = network.join(copy);
    run(network, 10);
    copy = small_world();
    peer.receiver = ok(StreamReceiver::create(copy));
    network.sender.add_peer(0);
    run(network, 10);
    expect_in_step(host, copy);
}

TEST_F(Stream, ALateRequestFromAnEarlierReceiverDoesNotSilenceTheNewOne) {
    Network network(host, {.check_interval = 5});
    RemotePeer& peer = network.join(copy);
    const auto drift = [&] {
        ok(copy.apply(Crater{{110, 0, 60}, 0.5f, 0.1f}));
        run(network, 15);
    };
    run(network, 1);
    drift();
    peer.up.weather.delay = 25;
    drift();

    peer.up.weather.delay = 0;
    peer.receiver = ok(StreamReceiver::create(copy));
    network.sender.add_peer(0);
    network.exchange(30);
    drift();
    expect_in_step(host, copy);
    EXPECT_EQ(peer.receiver.status().snapshots, 1);
    EXPECT_EQ(peer.receiver.status().repairs, 1);
}

TEST_F(Stream, AWorldHasOneSenderAtATime) {
    {
        const StreamSender first = ok(StreamSender::create(host));
        EXPECT_TRUE(fails_with(StreamSender::create(host), "already"));
    }
    play.frame();
    EXPECT_TRUE(fails_with(StreamSender::create(host, {.max_packet = 10}), "max_packet"));
    EXPECT_TRUE(StreamSender::create(host));
    EXPECT_TRUE(fails_with(StreamReceiver::create(copy, {.max_inputs = 0}), "max_inputs"));
}

} // namespace
} // namespace scree::test
