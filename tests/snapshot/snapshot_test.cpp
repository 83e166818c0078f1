// What restoring tells of, and which worlds take a snapshot.
#include "snapshot/scenarios.h"
#include "support/worlds.h"
#include "world/snapshot/snapshot_state.h"

namespace scree::test {
namespace {

World wide_world() {
    World world = ok(World::create({.ground = {.columns = 129, .rows = 129}}));
    for (const DVec3 place : {DVec3{12, 0, 12}, {64, 0, 12}, {115, 0, 115}})
        ok(world.apply(Crater{place, 1, 0.3f, 0}));
    rest(world);
    return world;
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

TEST(Snapshot, ACraterIsFetchedAgainWhenTheRutOnItGoes) {
    World world = flat_world();
    ok(world.apply(Crater{{5, 0, 8}, 2, 0.2f, 0}));
    rest(world);
    const std::vector<TileId> crater = world.ground().tiles();
    const Snapshot before = world.snapshot();
    Roll{}.over(world);
    ok(world.restore(before));
    const TileId middle{crater[0].level, (100 >> crater[0].level) / tile_cells,
                        (160 >> crater[0].level) / tile_cells};
    ASSERT_GT(middle.level, 0);
    ASSERT_TRUE(world.ground().has_tile(middle));
    EXPECT_EQ(std::ranges::count(ok(world.step(0)).tiles, middle), 1);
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
    const Snapshot snapshot = scenario.snapshot_after(10);
    const std::vector<float> level(std::size_t{49} * 49, 0.25f);
    const std::vector<std::pair<std::string, std::function<void(WorldDef&)>>> changes{
        {"ground.soil_cell is 0.1, and this world's is 0.05",
         [](WorldDef& def) { def.ground.soil_cell = 0.05; }},
        {"ground.origin", [](WorldDef& def) { def.ground.origin.x = 1; }},
        {"ground.heights", [&](WorldDef& def) { def.ground.heights = level; }},
        {"ground.floor_depths", [&](WorldDef& def) { def.ground.floor_depths = level; }},
        {"number of soils", [](WorldDef& def) { def.soils.emplace_back(); }},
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

TEST(Snapshot, AGameThatHasRetunedItsRulesStillOpensItsSavesAndKeepsTheNewRules) {
    const Scenario scenario = collapse_scenario();
    const Snapshot saved = ok(Snapshot::from_bytes(scenario.snapshot_after(20).to_bytes()));
    WorldDef def = scenario.def();
    def.budget.hits_per_step = 100;
    def.memory_cap = 1 << 20;
    World world = ok(World::create(def));
    ok(world.restore(saved));
    EXPECT_EQ(world.hash(), hash_of(saved));
    EXPECT_GT(world.solid_totals().hits_waiting, 2);
    ok(world.step(scenario_dt));
    EXPECT_EQ(world.solid_totals().hits_waiting, 0);

    // A peer would drift.
    EXPECT_TRUE(fails_with(check_same_rules(saved, world), "memory_cap is 0, and this world's is 1048576"));
    EXPECT_TRUE(fails_with(with_regions(world.snapshot(), regions_to_bytes(saved, {})), "memory_cap"));
    EXPECT_TRUE(check_same_rules(saved, scenario.make()));
}

} // namespace
} // namespace scree::test
