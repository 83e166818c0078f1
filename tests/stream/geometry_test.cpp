// Caves, planets and every kind of solid reach a peer. Rays judge that, as well as hashes.
#include "cave/hill.h"
#include "stream/busy_world.h"
#include "stream/network.h"

#include <scree/csg.h>
#include <scree/field.h>
#include <scree/voxel.h>

#include <set>

namespace scree::test {
namespace {

constexpr Weather storm{.loss = 0.15, .repeats = 0.15, .delay = 1, .jitter = 4, .seed = 3};

/// Casts rays every way from a point, and returns how many met anything.
int expect_same_rays(const World& host, const World& peer, DVec3 from) {
    Random random(5);
    int met = 0;
    int differing = 0;
    for (int i = 0; i < 200; ++i) {
        const Ray ray{from, {random.single(-1, 1), random.single(-1, 1), random.single(-1, 1)}, 40};
        const WorldRayHit wanted = host.cast_ray(ray);
        const WorldRayHit seen = peer.cast_ray(ray);
        differing += int{seen.distance != wanted.distance || seen.material != wanted.material};
        met += int{static_cast<bool>(seen)};
    }
    EXPECT_EQ(differing, 0);
    return met;
}

/// A tunnel 6 m under `site`, along its Z, with a wheel rolling above, and blasts in it and over it.
void work_at(const Pose& site, World& world, Network& network, int first, int last) {
    const auto at = [&](double y, double z) { return Pose{from_local(site, DVec3{0, y, z}), site.rotation}; };
    for (int frame = first; frame < last; ++frame) {
        const double z = frame * 0.2 - 4;
        ok(world.press(WheelImprint{.from = at(0.35, z), .to = at(0.35, z + 0.2), .load = 6000}));
        if (frame % 5 == 0)
            ok(world.apply(Edit{Cuboid{{1.5f, 1.2f, 0.8f}}, at(-6, z)}));
        if (frame % 8 == 7)
            ok(world.apply(Blast{.center = at(frame % 16 == 7 ? -7 : 0, z - 1).position, .radius = 1}));
        ok(world.step(tick));
        network.exchange();
    }
}

WorldDef ground_def(bool on_planet) {
    if (on_planet)
        return {.planet = ok(Planet::create({}))};
    return {.ground = {.columns = 65, .rows = 65}};
}

class StreamGround : public testing::TestWithParam<bool> {
protected:
    const WorldDef def = ground_def(GetParam());
    const Pose site = GetParam() ? on_border(*def.planet) : Pose{{30, 0, 30}};
    const DVec3 inside = from_local(site, DVec3{0, -6, -2});
    World host = ok(World::create(def)), copy = ok(World::create(def));
};

TEST_P(StreamGround, TunnelsRutsAndBlastsReachAnEarlyPeerAndALateOne) {
    World late = ok(World::create(def));
    Network network(host, {.check_interval = 5});
    network.join(copy, storm);
    network.exchange();
    work_at(site, host, network, 0, 18);
    network.join(late, storm);
    work_at(site, host, network, 18, 40);
    network.exchange(150);
    for (const RemotePeer& peer : network.peers) {
        expect_in_step(host, *peer.world);
        EXPECT_EQ(expect_same_rays(host, *peer.world, inside), 200);
        EXPECT_GT(peer.world->cast_ray({inside, rotate(site.rotation, Vec3{0, 0, 1})}).distance, 5);
        expect_same_rays(host, *peer.world, from_local(site, DVec3{0, 1, 0}));
        EXPECT_EQ(peer.receiver.status().snapshots, 1);
        EXPECT_TRUE(drifted(peer).empty());
    }
}

TEST_P(StreamGround, DriftInACaveIsNamedAndMended) {
    Network network(host, {.check_interval = 10});
    const RemotePeer& peer = network.join(copy, {.delay = 2});
    work_at(site, host, network, 0, 16);
    network.exchange(4);
    ok(copy.apply(Edit{Sphere{0.6f}, {from_local(site, DVec3{1.5, -6, -2})}}));
    work_at(site, host, network, 16, 17);
    network.exchange(3);
    ASSERT_NE(copy.hash(), host.hash());
    network.exchange(30);
    expect_in_step(host, copy);
    expect_same_rays(host, copy, inside);
    EXPECT_FALSE(drifted(peer, "caves").empty());
    EXPECT_TRUE(drifted(peer, "ground").empty());
    EXPECT_EQ(peer.receiver.status().repairs, 1);
    EXPECT_EQ(peer.receiver.status().snapshots, 1);
}

TEST_P(StreamGround, ACraterThatOnlyThePeerHasIsFoundAndFilled) {
    Network network(host, {.check_interval = 10});
    const RemotePeer& peer = network.join(copy);
    network.exchange();
    ok(copy.apply(Crater{site.position, 1, 0.3f}));
    ok(host.step(tick));
    network.exchange();
    ASSERT_NE(copy.hash(), host.hash());
    network.exchange(20);
    expect_in_step(host, copy);
    expect_same_rays(host, copy, from_local(site, DVec3{0, 1, 0}));
    EXPECT_FALSE(drifted(peer, "ground").empty());
    EXPECT_EQ(peer.receiver.status().repairs, 1);
    EXPECT_EQ(peer.receiver.status().snapshots, 1);
    EXPECT_EQ(peer.receiver.status().checks_passed, 2);
}

INSTANTIATE_TEST_SUITE_P(On, StreamGround, testing::Bool(), [](const testing::TestParamInfo<bool>& each) {
    return each.param ? "planet" : "flat";
});

TEST(StreamSolids, OneBlastBreaksEveryKindAlikeOnAPeer) {
    World host = small_world();
    World copy = small_world();
    Network network(host, {.check_interval = 3});
    const RemotePeer& peer = network.join(copy, storm);
    network.exchange();
    const Cuboid pillar{{0.3f, 1.5f, 0.3f}};
    const Solid convex = ok(convex_solid({{{.shape = pillar, .cell = 0.6f}}}));
    const std::array solids{convex, ok(csg_solid({.mesh = convex.surface()})),
                            ok(field_solid({.field = Field::shape(pillar)})),
                            ok(voxel_solid({.source = pillar}))};
    for (int i = 0; i < 4; ++i)
        ok(host.add_solid({.solid = solids[i], .pose = {{20.0 + i % 2, 1.4, i < 2 ? 20.0 : 21.0}}}));
    ok(host.step(tick));
    ok(host.apply(Blast{.center = {20.5, 0.9, 20.5}, .radius = 1.3f, .seed = 4}));
    for (int i = 0; i < 10; ++i) {
        ok(host.step(tick));
        network.exchange();
    }
    network.exchange(100);

    expect_in_step(host, copy);
    expect_same_rays(host, copy, {20.5, 2.5, 20.5});
    std::set<std::optional<Method>> loosened;
    for (const SolidId id : copy.solids())
        if (copy.solid(id)->loose)
            loosened.insert(copy.solid(id)->solid.method());
    EXPECT_EQ(loosened.size(), 4);
    EXPECT_EQ(peer.receiver.status().snapshots, 1);
    EXPECT_TRUE(drifted(peer).empty());
}

} // namespace
} // namespace scree::test
