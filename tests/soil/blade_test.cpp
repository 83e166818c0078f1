#include "support/earth.h"

namespace scree::test {
namespace {

TEST(Blade, CutsToItsEdgePushesAHeapSpillsWindrowsAndLosesNothing) {
    World world = flat_world(sand(), exact_cell);
    Push().over(world, 400);
    EXPECT_EQ(stored_volume(world), 0);
    for (int i = 1; i < 20; ++i)
        EXPECT_NEAR(height_at(world, 20, 20 + i * 0.5), -0.1, 0.001);
    EXPECT_GT(height_at(world, 20, 30.25), 0.4);
    EXPECT_GT(height_at(world, 18.3, 28), 0.1);
    EXPECT_GT(height_at(world, 21.7, 28), 0.1);
    EXPECT_NEAR(world.ground().volumes().removed, 3 * 10 * 0.1, 0.15);

    settle(world);
    EXPECT_GT(height_at(world, 20, 29.8), 0) << "with the blade gone, the heap falls back";
    EXPECT_EQ(stored_volume(world), 0);
    expect_balanced(world);
}

TEST(Blade, LosesNothingAtAnAngleOverRutsOrTurningOnTheSpot) {
    World world = flat_world(sand(), exact_cell);
    Roll{.from = {17, 21}, .to = {23, 24}, .load = 15000}.over(world);
    const double before = stored_volume(world);
    Push{.yaw = 0.4}.over(world, 200);
    for (int step = 0; step < 60; ++step) {
        const auto pose = [](int at) { return Pose{{40, 0.4, 40}, axis_angle({0, 1, 0}, at * 0.02)}; };
        ok(world.press(BladeImprint{{}, pose(step), pose(step + 1)}));
        ok(world.step(tick));
    }
    settle(world);
    EXPECT_NEAR(height_at(world, 41, 39.75), -0.1, 0.001);
    EXPECT_EQ(stored_volume(world), before);
    expect_balanced(world);
}

TEST(Blade, MeetsRankinesPassiveForceAndMoreAsItsHeapGrows) {
    Soil soil = sand();
    soil.bekker = {.cohesion = 1000, .friction_angle = radians(30.0f), .density = 1500};
    World world = flat_world(soil);
    const Push push{.depth = 0.2};
    const double passive = 3; // tan²(45° + 15°)
    const double rankine = 3 * (1500 * 9.81 * 0.04 / 2 * passive + 2 * 1000 * 0.2 * std::numbers::sqrt3);
    const BladeContact fresh = world.contact(push.imprint(0)).value();
    EXPECT_NEAR(fresh.force.z, -rankine, 1);
    EXPECT_NEAR(fresh.cut_depth, 0.2, 1e-4);
    EXPECT_NEAR(fresh.position.y, -0.2 * 2 / 3, 1e-3);
    EXPECT_NEAR(world.contact(BladeImprint{{}, push.pose(1), push.pose(0)})->force.z, rankine, 1);

    push.over(world, 60);
    const BladeContact loaded = world.contact(push.imprint(60)).value();
    EXPECT_NEAR(loaded.heap, 3 * 1.5 * 0.2, 0.15);
    EXPECT_LT(loaded.force.z, -rankine - loaded.heap * 1500 * 9.81 * std::tan(radians(30.0)));

    EXPECT_FALSE(world.contact(Push{.start = {40, 40}, .depth = -0.01}.imprint(0)));
    EXPECT_FALSE(world.contact(BladeImprint{{}, push.pose(60), push.pose(60)}));
}

TEST(Blade, ScrapesDownToARigidLayerAndNoFurther) {
    World world = flat_world({.layers = {{.thickness = 0.05f}, {.material = {.softness = 0}}}});
    Push{.depth = 0.2}.over(world, 80);
    EXPECT_NEAR(height_at(world, 20, 21), -0.05, 1e-4);
}

} // namespace
} // namespace scree::test
