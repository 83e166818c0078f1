// What restoring costs and tells, and what it and the bytes refuse.
#include "core/archive.h"
#include "ground/tile_coding.h"
#include "snapshot/scenarios.h"
#include "support/random.h"
#include "support/worlds.h"
#include "world/snapshot/envelope.h"
#include "world/snapshot/regions.h"

namespace scree::test {
namespace {

World wide_world() {
    World world = ok(World::create({.ground = {.columns = 129, .rows = 129}}));
    for (const DVec3 place : {DVec3{12, 0, 12}, {64, 0, 12}, {115, 0, 115}})
        ok(world.apply(Crater{place, 1, 0.3f, 0}));
    rest(world);
    return world;
}

Snapshot busy(const Scenario& scenario, int steps) {
    World world = scenario.make();
    scenario.play(world, 0, steps);
    scenario.queue(world, steps, 0);
    return world.snapshot();
}

TEST(Snapshot, RestoringTellsOnlyOfWhatDiffers) {
    World world = wide_world();
    const Snapshot before = ok(Snapshot::from_bytes(world.snapshot().to_bytes()));
    ok(world.restore(before));
    EXPECT_TRUE(ok(world.step(0)).ground_changes.empty());

    ok(world.apply(Crater{{40, 0, 90}, 1, 0.5f}));
    ok(world.step(0));
    ok(world.restore(before));
    const Events events = ok(world.step(0));
    EXPECT_EQ(height_at(world, 40, 90), 0);
    ASSERT_EQ(events.ground_changes.size(), 1);
    EXPECT_TRUE(contains(events.ground_changes[0].bounds, {40, -0.45, 90}));
    EXPECT_TRUE(contains(Box{{34, -1, 84}, {46, 1, 96}}, events.ground_changes[0].bounds.min));
    EXPECT_TRUE(contains(Box{{34, -1, 84}, {46, 1, 96}}, events.ground_changes[0].bounds.max));
    EXPECT_TRUE(ok(world.step(0)).tiles.empty());
}

TEST(Snapshot, OneChangedSquareIsTheOnlyGroundThatDiffers) {
    const World host = wide_world();
    World peer = wide_world();
    fill(peer, {0, 3 * region_cells + 200, region_cells + 200, 3, 3}, -0.1f);
    const std::vector<RegionId> expected{{RegionId::Kind::ground_books},
                                         {RegionId::Kind::ground, 0, 3, 0, 1}};
    std::vector<RegionId> found =
        differing_regions(region_hashes(host.snapshot()), region_hashes(peer.snapshot()));
    // The bounds over it are kept with a tile of the map, which starts in the square before.
    EXPECT_EQ(std::erase(found, RegionId{RegionId::Kind::ground, 0, 2, 0, 1}), 1);
    EXPECT_TRUE(found == expected);
}

TEST(Snapshot, APlanetsPatchesThatAreAtRestGetNoMaps) {
    World world = planet_scenario().make();
    planet_scenario().play(world, 0, 40);
    rest(world);
    rest(world);
    World fresh = planet_scenario().make();
    ok(fresh.restore(ok(Snapshot::from_bytes(world.snapshot().to_bytes()))));
    EXPECT_EQ(fresh.hash(), world.hash());
    EXPECT_EQ(fresh.patch_cache().built, 0);
}

TEST(Snapshot, AWorldThatWasMadeDifferentlyRefusesItAndStaysAsItWas) {
    const Scenario scenario = earthworks_scenario();
    const Snapshot snapshot = busy(scenario, 10);
    const std::vector<float> level(std::size_t{49} * 49, 0.25f);
    const std::vector<std::pair<std::string, std::function<void(WorldDef&)>>> changes{
        {"ground.soil_cell is 0.1, and this world's is 0.05",
         [](WorldDef& def) { def.ground.soil_cell = 0.05; }},
        {"ground.origin", [](WorldDef& def) { def.ground.origin.x = 1; }},
        {"ground.heights", [&](WorldDef& def) { def.ground.heights = level; }},
        {"ground.floor_depths", [&](WorldDef& def) { def.ground.floor_depths = level; }},
        {"number of soils", [](WorldDef& def) { def.soils.emplace_back(); }},
        {"budget.pieces", [](WorldDef& def) { def.budget.pieces = 3; }},
        {"this world is a planet", [](WorldDef& def) { def = planet_scenario().def(); }}};
    for (const auto& [words, change] : changes) {
        WorldDef def = scenario.def();
        change(def);
        World world = ok(World::create(def));
        exercise(world);
        const std::vector<RegionHash> before = region_hashes(world.snapshot());
        EXPECT_TRUE(fails_with(world.restore(snapshot), words));
        EXPECT_TRUE(fails_with(with_regions(world.snapshot(), regions_to_bytes(snapshot, {})), words));
        EXPECT_TRUE(region_hashes(world.snapshot()) == before);
    }
    EXPECT_TRUE(fails_with(scenario.make().restore({}), "no world"));
}

TEST(SnapshotBytes, ThoseThatAreCutShortOrChangedAreRefused) {
    const std::vector<std::byte> bytes = busy(earthworks_scenario(), 3).to_bytes();
    for (std::size_t size = 0; size < bytes.size(); size += 1 + size / 16)
        EXPECT_TRUE(fails_with(Snapshot::from_bytes(std::span(bytes).first(size)), "cut short")) << size;
    for (std::size_t at = 12; at < bytes.size(); at += 1 + at / 16) {
        std::vector<std::byte> changed = bytes;
        changed[at] ^= std::byte{4};
        EXPECT_TRUE(fails_with(Snapshot::from_bytes(changed), "checksum")) << at;
    }
}

TEST(SnapshotBytes, ALaterVersionAnotherKindAndTooMuchMemoryAreRefusedAsSuch) {
    const Snapshot snapshot = busy(earthworks_scenario(), 3);
    std::vector<std::byte> bytes = snapshot.to_bytes();
    EXPECT_TRUE(fails_with(Snapshot::from_bytes(bytes, 100), "the limit is 100"));
    EXPECT_TRUE(fails_with(Snapshot::from_bytes(bytes, 100'000), "more memory"));
    EXPECT_TRUE(
        fails_with(Snapshot::from_bytes(regions_to_bytes(snapshot, {})), "does not start as a snapshot"));
    bytes[8] = std::byte{2};
    EXPECT_TRUE(fails_with(Snapshot::from_bytes(bytes), "a later version of Scree wrote it, in format 2"));
}

TEST(SnapshotBytes, WhatGetsPastTheChecksumIsRefusedOrIsSafeToUse) {
    for (const auto& [scenario, steps] :
         {std::pair(earthworks_scenario(), 7), std::pair(planet_scenario(), 3),
          std::pair(collapse_scenario(), 20)}) {
        const std::vector<std::byte> payload =
            ok(unsealed(Envelope::snapshot, busy(scenario, steps).to_bytes(), 1 << 30));
        World world = scenario.make();
        Random random(steps);
        int used = 0;
        for (int i = 0; i < 60; ++i) {
            std::vector<std::byte> changed = payload;
            // The books come first, and the last solid's anchors and stress come last.
            const int size = static_cast<int>(payload.size());
            const int reach = std::min(size, i % 3 == 0 ? size : 2500);
            const int at = i % 3 == 1 ? size - random.whole(1, reach) : random.whole(0, reach - 1);
            changed[at] ^= static_cast<std::byte>(1 << random.whole(0, 7));
            const Result<Snapshot> loaded =
                Snapshot::from_bytes(sealed(Envelope::snapshot, changed), 1 << 27);
            if (loaded && world.restore(*loaded)) {
                exercise(world);
                ++used;
            }
        }
        EXPECT_GT(used, 5);
        EXPECT_LT(used, 60);
    }
}

TEST(SnapshotBytes, ATileComesBackAsItWasWhateverItHolds) {
    Random random(4);
    for (int i = 0; i < 200; ++i) {
        const double size = std::ldexp(1.0, i % 32);
        const double filled = random.real(0, 1.5);
        TileHeights offsets{};
        for (int k = 0; k < tile_samples; ++k) {
            const double value = i % 3 == 0 ? std::sin(k % tile_cells * 0.1 + k * 0.002) : random.real(-1, 1);
            offsets[k] = random.real(0, 1) < filled ? static_cast<Height>(value * (size - 1)) : 0;
        }
        offsets[i] = i % 7 == 0 ? std::numeric_limits<Height>::min() : offsets[i];
        ByteWriter out;
        write_tile(out, offsets);
        ByteReader in(out.bytes());
        TileHeights found;
        read_tile(in, found);
        ok(in.finish());
        ASSERT_EQ(found, offsets) << i;
    }
}

} // namespace
} // namespace scree::test
