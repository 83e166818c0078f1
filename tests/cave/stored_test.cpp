// Caves in snapshots, in their bytes and in their regions.
#include "cave/hill.h"
#include "support/random.h"
#include "world/snapshot/envelope.h"
#include "world/snapshot/snapshot_state.h"

#include <scree/snapshot.h>

#include <map>

namespace scree::test {
namespace {

/// What a renderer holds if it fetches only the blocks that the events name.
class Shown {
public:
    void follow(const Ground& ground, const Events& events) {
        for (const CaveId block : events.caves) {
            if (ground.has_cave(block))
                walls_[block] = walls_of(ground, block);
            else
                walls_.erase(block);
        }
    }
    bool is_current(const Ground& ground) const {
        Shown fresh;
        const std::vector<CaveId> all = ground.caves();
        fresh.follow(ground, {.caves = all});
        return fresh.walls_ == walls_;
    }

private:
    using Walls = std::vector<std::pair<Vec3, Vec3>>;

    static Walls walls_of(const Ground& ground, CaveId block) {
        Mesh mesh;
        ok(ground.cave_mesh(block, 0, mesh));
        Walls walls;
        walls.reserve(mesh.indices.size());
        for (const std::uint32_t index : mesh.indices)
            walls.emplace_back(mesh.vertices[index].position, mesh.vertices[index].normal);
        return walls;
    }

    std::map<CaveId, Walls> walls_;
};

TEST(StoredCaves, ComeBackFromBytesWithWhatWasQueued) {
    for (const bool round : {false, true}) {
        WorldDef def;
        if (round)
            def.planet = ok(Planet::create());
        const Pose site = round ? on_border(*def.planet) : Pose{{30, 0, 30}};
        World world = ok(World::create(def));
        apply_now(world, Edit{Cylinder{1.5f, 6}, from_local(site, Pose{{}, axis_angle({1, 0, 0}, 0.9)})});
        ok(world.apply(Edit{Cuboid{{2, 1, 3}}, from_local(site, Pose{{0, -5, -4}})}));
        const Snapshot snapshot = ok(Snapshot::from_bytes(world.snapshot().to_bytes()));
        EXPECT_EQ(hash_of(snapshot), world.hash());

        World loaded = ok(World::create(def));
        ok(loaded.restore(snapshot));
        EXPECT_EQ(loaded.patch_cache().built, 0);
        EXPECT_EQ(loaded.hash(), world.hash());
        const double moved = ok(world.step(tick)).moved.back().removed;
        const Events events = ok(loaded.step(tick));
        EXPECT_GT(moved, 10);
        EXPECT_EQ(events.moved.back().removed, moved);
        EXPECT_TRUE(std::ranges::equal(events.caves, world.ground().caves()));
        EXPECT_EQ(loaded.hash(), world.hash());
        EXPECT_EQ(loaded.ground().volumes().removed, world.ground().volumes().removed);
        EXPECT_EQ(region_hashes(loaded.snapshot()), region_hashes(world.snapshot()));
    }
}

TEST(StoredCaves, TheEventsKeepARendererCurrentThroughEditsResetsAndRollbacks) {
    World world = slope_world();
    Random random(8);
    Shown shown;
    std::vector<std::pair<Snapshot, std::uint64_t>> past;
    for (int round = 0; round < 40; ++round) {
        const DVec3 at{random.real(29, 33), random.real(0, 3), random.real(24, 29)};
        switch (round % 8) {
        case 1: ok(world.apply(Edit{.shape = Sphere{1.5f}, .pose = {at}, .min_roof = irresistible})); break;
        case 2: ok(world.apply(dump(Sphere{1}, at))); break;
        case 4: ok(world.reset_ground(expanded({at, at}, 1))); break;
        case 6: ok(world.apply(Crater{at})); break;
        case 7: break;
        default: ok(world.apply(Edit{Capsule{1, 2}, {at, axis_angle({1, 0, 0}, 1.5)}}));
        }
        if (round == 29)
            world.reset();
        past.emplace_back(world.snapshot(), world.hash());
        if (round % 3 == 1) {
            const auto& [snapshot, hash] = past[random.whole(std::max(round - 3, 0), round)];
            ok(world.restore(snapshot));
            ASSERT_EQ(world.hash(), hash);
        }
        shown.follow(world.ground(), ok(world.step(tick)));
        ASSERT_TRUE(shown.is_current(world.ground())) << round;
    }
    EXPECT_FALSE(world.ground().caves().empty());
}

TEST(StoredCaves, ARollbackNamesTheTilesOfAMouthOnAPlanet) {
    const Planet earth = ok(Planet::create());
    World world = ok(World::create({.planet = earth}));
    const Pose site = from_local(on_border(earth), Pose{{0, 0, 1}});
    const Pose at{world.ground().surface_at(site.position)->position, site.rotation};
    apply_now(world, Crater{at.position, 0.6f, 0.1f});
    settle(world);
    rest(world);
    const Snapshot before = world.snapshot();
    const Chart chart = *world.ground().chart_at(at.position);
    const std::vector<TileId> tiles = chart.ground.tiles();
    ASSERT_FALSE(tiles.empty());
    const auto names_all = [&](const Events& events) {
        return std::ranges::all_of(tiles, [&](TileId tile) {
            return std::ranges::any_of(events.patch_tiles, [&](const PatchTile& named) {
                return named.patch == chart.patch && named.tile == tile;
            });
        });
    };
    EXPECT_TRUE(names_all(
        apply_now(world, Edit{Cylinder{3, 8}, from_local(at, Pose{{}, axis_angle({1, 0, 0}, 0.9)})})));
    ok(world.restore(before));
    EXPECT_TRUE(names_all(ok(world.step(tick))));
    EXPECT_TRUE(world.ground().caves().empty());
}

TEST(StoredCaves, ARegionThatHasDriftedIsFoundAndMendedAlone) {
    World host = flat_world();
    World peer = flat_world();
    for (World* world : {&host, &peer})
        apply_now(*world, Edit{Cuboid{{20, 1.5f, 2}}, {{32, -8, 24}}});
    apply_now(host, Edit{Sphere{2}, {{24, -8, 26}}});
    apply_now(peer, Edit{Sphere{2}, {{8, -8, 56}}});

    const std::vector<RegionId> drifted =
        differing_regions(region_hashes(host.snapshot()), region_hashes(peer.snapshot()));
    using enum RegionId::Kind;
    EXPECT_EQ(drifted, (std::vector<RegionId>{{world_books}, {caves, 0, 0, -1, 3}, {caves, 0, 1, -1, 1}}));
    const std::vector<std::byte> bytes = regions_to_bytes(host.snapshot(), drifted);
    EXPECT_LT(bytes.size(), host.snapshot().to_bytes().size());
    ok(peer.restore(ok(with_regions(peer.snapshot(), bytes))));
    EXPECT_EQ(peer.hash(), host.hash());
    EXPECT_EQ(region_hashes(peer.snapshot()), region_hashes(host.snapshot()));
    EXPECT_TRUE(peer.ground().contains({8, -8, 56}));
    EXPECT_FALSE(peer.ground().contains({24, -8, 27.5}));
}

TEST(StoredCaves, DamagedBytesAreRefusedOrLeaveASoundWorld) {
    World world = flat_world();
    apply_now(world, Edit{Sphere{1}, {{30, -1.9, 30}}});
    ok(world.apply(Edit{Cuboid{}, {{31, -1.9, 30}}}));
    const std::vector<std::byte> whole =
        ok(unsealed(Envelope::snapshot, world.snapshot().to_bytes(), 1 << 20));
    EXPECT_FALSE(Snapshot::from_bytes(sealed(Envelope::snapshot, whole), whole.size() + 4096));

    Random random(5);
    int refused = 0;
    constexpr int rounds = 300;
    for (int round = 0; round < rounds; ++round) {
        std::vector<std::byte> bytes = whole;
        // The queue is among the books, which come first.
        const int last = round % 2 == 0 ? 800 : static_cast<int>(bytes.size()) - 1;
        bytes[random.whole(0, last)] = static_cast<std::byte>(random.whole(0, 255));
        const Result<Snapshot> snapshot = Snapshot::from_bytes(sealed(Envelope::snapshot, bytes));
        if (!snapshot || !world.restore(*snapshot)) {
            ++refused;
            continue;
        }
        Mesh mesh;
        for (const CaveId block : ok(world.step(0)).caves)
            if (world.ground().cave_mesh(block, round % 4, mesh)) {
                ASSERT_TRUE(std::ranges::all_of(mesh.vertices, [](const Vertex& v) {
                    return is_finite(v.position) && is_finite(v.normal);
                }));
            }
        const auto hit = world.ground().cast_ray({{30, -1.9, 30}, {0.1f, -1, 0.2f}});
        EXPECT_TRUE(!hit || is_finite(hit->surface.normal));
    }
    EXPECT_GT(refused, rounds / 10);
    EXPECT_LT(refused, rounds - rounds / 10);
}

} // namespace
} // namespace scree::test
