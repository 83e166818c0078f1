#include "support/earth.h"

namespace scree::test {
namespace {

void expect_round_cone(DVec2 row_step, double degrees) {
    World world = ok(World::create(
        {.ground = {.columns = 65, .rows = 65, .row_step = row_step}, .soils = {sand(degrees)}}));
    const double volume = apply_now(world, dump(Cylinder{0.5f, 4}, {40, 0, 20})).moved[0].added;
    EXPECT_LT(settle(world), 300);
    const double slope = std::tan(radians(degrees));
    const double radius = std::cbrt(3 * volume / (std::numbers::pi * slope));
    for (int heading = 0; heading < 360; heading += 10) {
        const auto height = [&](double out) {
            return height_at(world, 40 + out * std::cos(radians(1.0 * heading)),
                             20 + out * std::sin(radians(1.0 * heading)));
        };
        const double found = (height(0.25 * radius) - height(0.75 * radius)) / (0.5 * radius);
        ASSERT_NEAR(std::atan(found), radians(degrees), radians(2.0)) << heading;
        ASSERT_NEAR(height(radius / 2), radius * slope / 2, 0.06 * radius * slope) << heading;
        ASSERT_EQ(height(1.1 * radius + 0.1), 0) << heading;
    }
}

TEST(Slump, AColumnFallsToARoundConeAtTheAngleOfRepose) {
    expect_round_cone({0, 1}, 34);
    expect_round_cone({0, 1}, 50);
    expect_round_cone({0.5, std::sqrt(0.75)}, 30);
}

TEST(Slump, AHeapSleepsAndFallsAgainWhenItIsUndercut) {
    World world = flat_world(sand(), exact_cell);
    apply_now(world, dump(Sphere{1}, {20, 0, 20}));
    settle(world);
    EXPECT_TRUE(ok(world.step(tick)).ground_changes.empty());
    apply_now(world, Edit{Cuboid{{2, 1, 3}}, {{22, 1, 20}}});
    settle(world);
    EXPECT_GT(height_at(world, 20.3, 20), 0.1);
    expect_balanced(world);
}

TEST(Slump, SoilDumpedInAPitSpreadsAndThePitsWallsStand) {
    World world = flat_world(sand(), exact_cell);
    apply_now(world, Edit{Cuboid{{2, 3, 2}}, {{20, 0, 20}}});
    apply_now(world, dump(Cuboid{{0.25f, 1, 0.25f}}, {20, 0, 20}));
    settle(world);
    EXPECT_LT(height_at(world, 20, 20), -2.3);
    EXPECT_EQ(height_at(world, 22.125, 20), 0);
}

TEST(Slump, SteepTerrainAndWhatTheHostSetNeverMove) {
    const auto cliff = heights_of(65, 65, [](double x, double) { return 2 * std::clamp(x - 20, 0.0, 3.0); });
    World world =
        ok(World::create({.ground = {.columns = 65, .rows = 65, .heights = cliff, .soil_cell = exact_cell},
                          .soils = {sand()}}));
    fill(world, {1, 150, 155, 4, 10}, 2);
    fill(world, {0, 84, 120, 4, 4}, 0.5f);
    apply_now(world, dump(Sphere{0.6f}, {22, 0, 20}));
    Roll{.from = {4.7, 5}, .to = {4.7, 11}}.over(world);
    rest(world);
    settle(world);
    EXPECT_NEAR(height_at(world, 22, 20), 4, 0.001) << "the soil has run off, and taken none with it";
    EXPECT_GT(height_at(world, 19.8, 20), 0.2);
    EXPECT_NEAR(height_at(world, 151 * 0.125, 20), 2, 1e-4);
    EXPECT_NEAR(height_at(world, 87 * exact_cell, 121 * exact_cell), 0.5, 1e-4);
    expect_balanced(world);
}

TEST(Slump, ABermThatIsTooSteepSpreadsOnceItsWheelHasGoneAndTheRutStays) {
    const auto berm_and_rut = [](double repose) {
        World world = flat_world(sand(repose), exact_cell);
        const Roll roll{.load = 25000};
        roll.over(world);
        rest(world);
        settle(world);
        expect_balanced(world);
        return std::pair(std::ranges::max(change_in(world, {0, 64, 128, 32, 1})), roll.mean_depth(world));
    };
    const auto [held, rut] = berm_and_rut(90);
    const auto [slumped, same_rut] = berm_and_rut(15);
    EXPECT_LT(slumped, 0.8 * held);
    EXPECT_EQ(same_rut, rut);
}

} // namespace
} // namespace scree::test
