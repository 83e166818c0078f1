#include "ground/rough_world.h"

namespace scree::test {
namespace {

TEST(Regions, WhatIsWrittenOnAnyLevelReadsBack) {
    Random random(1);
    World world = rough_world(1);
    for (int round = 0; round < 40; ++round) {
        const Region all = world.ground().extent(random.whole(map_level, 6));
        Region region{all.level, random.whole(0, all.columns - 1), random.whole(0, all.rows - 1)};
        region.columns = random.whole(1, std::min(40, all.columns - region.x));
        region.rows = random.whole(1, std::min(40, all.rows - region.z));
        std::vector<float> heights(region.size());
        for (float& height : heights)
            height = random.single(298, 304);
        ok(world.replace_heights(region, heights, {.shrink_bounds = round % 2 == 0}));

        std::vector<float> read(region.size());
        ok(world.ground().read_heights(region, read));
        for (std::size_t i = 0; i < read.size(); ++i)
            ASSERT_NEAR(read[i], heights[i], 1e-4) << "level " << region.level;

        const Box bounds = world.ground().bounds();
        for (int i = 0; i < 100; ++i) {
            const double height = height_at(world, random.real(0, 20), random.real(0, 16));
            ASSERT_TRUE(height >= bounds.min.y && height <= bounds.max.y);
        }
    }
}

TEST(Regions, ACoarseEditIsCheapAndItsVolumeIsAccounted) {
    World world = flat_world();
    fill(world, {.level = 4, .x = 20, .z = 20, .columns = 30, .rows = 30}, -2);
    const double dug = 30 * 30 * 0.8 * 0.8 * 2;
    EXPECT_NEAR(world.ground().volumes().removed, dug, 1e-9);
    EXPECT_NEAR(world.ground().volumes().carried, dug, 1e-9);
    EXPECT_NEAR(volume_gained(world), -dug, 1e-6);
    EXPECT_LT(world.ground().bytes(), 5000);
}

TEST(Regions, ReplacingClearsFinerDetailBetweenItsSamples) {
    World world = flat_world();
    const Roll roll;
    roll.over(world);
    fill(world, {.x = 3, .z = 6, .columns = 5, .rows = 4}, 1);
    EXPECT_NEAR(height_at(world, 5.05, 7.3), 1, 1e-6);
    EXPECT_LT(height_at(world, 5, 10.5), -0.05);
    const SoilVolumes volumes = world.ground().volumes();
    EXPECT_NEAR(volume_gained(world), volumes.heaped - volumes.removed, 1e-3);
}

TEST(Regions, WheelsLeaveRutsAtTheBottomOfAPit) {
    World world = flat_world();
    fill(world, {.level = 3, .x = 5, .z = 5, .columns = 30, .rows = 30}, -3);
    for (int step = 0; step < 100; ++step) {
        ok(world.press(WheelImprint{
            .from = {{6, -2.6, 5 + step * 0.03}}, .to = {{6, -2.6, 5.03 + step * 0.03}}, .load = 6000}));
        ok(world.step(1.0 / 60));
    }
    EXPECT_NEAR(height_at(world, 6, 6.5), -3.06, 0.005);
}

TEST(Regions, BoundsShrinkOnlyWhenAsked) {
    for (const int level : {map_level, 0, 3}) {
        World world = flat_world();
        const Region region{level, 10, 10, 2, 2};
        fill(world, region, 50);
        fill(world, region, 1);
        EXPECT_GE(world.ground().bounds().max.y, 50);
        ok(world.replace_heights(region, std::vector<float>(4, 1), {.shrink_bounds = true}));
        EXPECT_NEAR(world.ground().bounds().max.y, 1, 1e-4);
    }
}

TEST(Regions, HolesOpenAndClose) {
    World world = flat_world();
    const std::uint64_t whole = world.hash();
    const Region cell{.x = 5, .z = 8, .columns = 1, .rows = 1};
    ok(world.replace_holes(cell, std::vector<std::uint8_t>{1}));
    EXPECT_TRUE(ok(world.step(0)).ground_changes.front().map);
    EXPECT_FALSE(world.ground().cast_ray({{5.5, 1, 8.5}}));
    EXPECT_FALSE(world.ground().cast_wheel({.start = {{5.5, 1, 8.5}}}));
    EXPECT_NE(world.hash(), whole);

    Roll{.from = {5.5, 5}, .to = {5.5, 11}}.over(world);
    for (const float change : change_in(world, {0, 101, 161, 18, 18}))
        ASSERT_EQ(change, 0);
    ok(world.replace_holes(cell, std::vector<std::uint8_t>{0}));
    EXPECT_EQ(height_at(world, 5.5, 8.5), 0);
}

TEST(Regions, ResettingABoxRestoresItAndNothingElse) {
    World world = flat_world();
    Roll().over(world);
    const double outside = height_at(world, 5, 9);
    ok(world.reset_ground({{0, 0, 0}, {20, 0, 8}}));
    for (const float change : change_in(world, {0, 80, 80, 40, 81}))
        ASSERT_EQ(change, 0);
    EXPECT_EQ(height_at(world, 5, 9), outside);
    const SoilVolumes volumes = world.ground().volumes();
    EXPECT_NEAR(volume_gained(world), volumes.heaped - volumes.removed, 1e-12);
}

TEST(Regions, AfterAFullResetTheSameInputsRepeatExactly) {
    World world = flat_world();
    const std::uint64_t fresh = world.hash();
    Roll().over(world);
    const std::uint64_t rolled = world.hash();
    fill(world, {map_level, 4, 6, 3, 3}, 2);
    fill(world, {3, 4, 6, 3, 3}, -2);
    ok(world.replace_holes({map_level, 1, 1, 1, 1}, std::vector<std::uint8_t>{1}));

    world.reset();
    EXPECT_EQ(world.hash(), fresh);
    EXPECT_EQ(world.ground().bytes(), 0);
    EXPECT_EQ(world.ground().volumes().removed, 0);
    Roll().over(world);
    EXPECT_EQ(world.hash(), rolled);
}

TEST(Regions, BadInputIsNamedAndChangesNothing) {
    World world = flat_world();
    const std::uint64_t hash = world.hash();
    std::vector<float> values{1, 1, 1, NAN};
    EXPECT_TRUE(fails_with(world.replace_heights({0, 1, 1, 2, 2}, values), "heights[3]"));
    EXPECT_TRUE(
        fails_with(world.replace_heights({0, 1, 1, 3, 2}, values), "3 x 2 samples, but the array has 4"));
    EXPECT_TRUE(fails_with(world.replace_heights({map_level, 64, 1, 2, 2}, values), "off the map"));
    EXPECT_TRUE(fails_with(world.replace_heights({99, 0, 0, 2, 2}, values), "level"));
    EXPECT_TRUE(fails_with(world.ground().read_heights({0, INT32_MAX, 0, 2, 2}, values), "impossible"));
    EXPECT_TRUE(fails_with(world.replace_holes({0, 1, 1, 1, 1}, std::vector<std::uint8_t>{1}), "map_level"));
    EXPECT_TRUE(fails_with(world.reset_ground({{NAN, 0, 0}, {}}), "NaN"));
    EXPECT_EQ(world.hash(), hash);
    EXPECT_TRUE(ok(world.step(0.01)).ground_changes.empty());
}

} // namespace
} // namespace scree::test
