#include "support/random.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

double depth_after(const Roll& roll, const Soil& soil = {}, int passes = 1) {
    World world = flat_world(soil);
    for (int pass = 0; pass < passes; ++pass)
        roll.over(world);
    return roll.mean_depth(world);
}

TEST(Rut, TakesOutWhatTheGraphsSay) {
    World world = flat_world();
    const Roll roll{.load = 3000, .longitudinal_slip = 1, .lateral_slip = 0.5f};
    roll.over(world);
    const Soil soil;
    const double per_second = 0.06 * roll.speed + soil.longitudinal_slip.displacement(1) +
                              soil.lateral_slip.displacement(0.5f) * 0.5;
    EXPECT_NEAR(world.ground().volumes().removed, per_second * 0.5 * roll.wheel.width * 3, 1e-4);
    EXPECT_NEAR(world.ground().volumes().compacted / world.ground().volumes().removed, soil.berm.compaction,
                1e-3);
}

TEST(Rut, HasABermOnEachSideAndIsAsWideAsTheTyre) {
    World world = flat_world();
    Roll().over(world);
    for (const double side : {-1, 1}) {
        EXPECT_LT(height_at(world, 5 + side * 0.1, 8), -0.055);
        EXPECT_GT(height_at(world, 5 + side * 0.28, 8), 0.03);
        EXPECT_EQ(height_at(world, 5 + side * 0.45, 8), 0);
    }
}

TEST(Rut, RemovedEqualsHeapedPlusCompactedExactly) {
    Random random(1);
    for (const float compaction : {0.0f, 0.35f, 1.0f}) {
        // With a cell of 1/16 m every volume is a binary fraction, so doubles hold them without rounding.
        World world = flat_world({.berm = {.compaction = compaction}}, 0.0625);
        for (int i = 0; i < 25; ++i)
            Roll{.from = {random.real(-1, 4), random.real(-1, 4)},
                 .to = {random.real(0, 4), random.real(0, 4)},
                 .speed = random.real(3, 30),
                 .load = random.single(0, 20000),
                 .longitudinal_slip = random.single(-30, 30),
                 .steer = random.real(-2, 2),
                 .camber = random.real(-1.6, 1.6)}
                .over(world);
        const SoilVolumes volumes = world.ground().volumes();
        EXPECT_GT(volumes.removed, 1);
        EXPECT_EQ(volumes.removed, volumes.heaped + volumes.compacted);
        EXPECT_EQ(volume_gained(world), -volumes.compacted);
        EXPECT_GE(volumes.compacted, volumes.removed * compaction * 0.999);
    }
}

TEST(Rut, NoSamplePassesItsFloor) {
    Random random(2);
    std::vector<float> depths(81);
    for (float& depth : depths)
        depth = random.single(0, 0.2);
    // A soil that never hardens leaves only the floor to stop the wheel.
    World world = ok(World::create({.ground = {.columns = 9, .rows = 9, .floor_depths = depths},
                                    .soils = {{.depth_multiplier = {{0, 4}}}}}));
    for (int i = 0; i < 30; ++i)
        Roll{.from = {random.real(2, 6), 2},
             .to = {random.real(2, 6), 6},
             .speed = 6,
             .load = 30000,
             .longitudinal_slip = 20}
            .over(world);
    int on_floor = 0;
    for (int z = 20; z < 140; ++z) {
        for (int x = 20; x < 140; ++x) {
            const Surface surface = world.ground().surface_at({x * 0.05, 0, z * 0.05}).value();
            ASSERT_GE(surface.position.y, surface.floor - 5e-5);
            on_floor += int{surface.position.y < surface.floor + 5e-5};
        }
    }
    EXPECT_GT(on_floor, 500);
}

TEST(Rut, HasNoGapsAt40MetresASecond) {
    for (const double rate : {30, 60}) {
        World world = flat_world();
        const Roll roll{.from = {5, 5}, .to = {30, 45}, .speed = 40, .rate = rate};
        roll.over(world);
        const auto [shallowest, deepest] = std::ranges::minmax(roll.depths(world));
        EXPECT_GT(shallowest, 0.057);
        EXPECT_LT(deepest, 0.066);
    }
}

TEST(Rut, IsNotSweptAcrossATeleport) {
    World world = flat_world();
    ok(world.press(
        WheelImprint{.from = {{5, 0.4, 5}}, .to = {{5, 0.4, 25}}, .load = 6000, .longitudinal_slip = 5}));
    ok(world.step(1.0 / 60));
    EXPECT_GT(world.ground().changed_region().z * 0.05, 24);
}

TEST(Rut, IsAsDeepAt30And60And240Hz) {
    for (const double speed : {0.5, 2.0, 12.0}) {
        for (const int passes : {1, 4}) {
            const double depth =
                depth_after({.speed = speed, .rate = 60, .longitudinal_slip = 0.5f}, {}, passes);
            for (const double rate : {30, 240})
                EXPECT_NEAR(
                    depth_after({.speed = speed, .rate = rate, .longitudinal_slip = 0.5f}, {}, passes) /
                        depth,
                    1, 0.05);
        }
    }
}

TEST(Rut, IsTheSameFromStepsOf1To250Milliseconds) {
    const double depth = depth_after({.speed = 4});
    for (const double rate : {1000, 100, 10, 4}) {
        World world = flat_world();
        const Roll roll{.speed = 4, .rate = rate};
        roll.over(world);
        for (const double at : roll.depths(world))
            ASSERT_NEAR(at / depth, 1, 0.05) << rate << " Hz";
    }
}

TEST(Rut, DeepensWithLoadSlipAndPasses) {
    const double plain = depth_after({});
    EXPECT_LT(depth_after({.load = 3000}), 0.6 * plain);
    EXPECT_GT(depth_after({.load = 15000}), 1.3 * plain);
    double last = plain;
    for (const float slip : {1.0f, 3.0f, 5.0f}) {
        const double depth = depth_after({.longitudinal_slip = slip});
        EXPECT_GT(depth, 1.05 * last);
        last = depth;
    }
    EXPECT_GT(depth_after({.longitudinal_slip = -1}), 1.1 * plain);
    EXPECT_GT(depth_after({.lateral_slip = 1}), 1.1 * plain);
    EXPECT_GT(depth_after({}, {}, 2), 1.8 * plain);
}

TEST(Rut, TheExposedLayerSetsTheRate) {
    const Soil soil{.layers = {{{.name = "mud"}, 0.05f}, {{.name = "gravel", .softness = 0.1f}, 1}}};
    const double third_pass = depth_after({}, soil, 3) - depth_after({}, soil, 2);
    EXPECT_NEAR(third_pass, 0.1 * depth_after({}), 0.003);

    World world = flat_world(soil);
    Roll().over(world);
    EXPECT_EQ(world.ground().material(world.ground().surface_at({5, 0, 8})->material).name, "gravel");
    EXPECT_EQ(world.ground().material(world.ground().surface_at({6, 0, 8})->material).name, "mud");
}

TEST(Rut, ALookUpTableCanHardenOrSoften) {
    const Soil hardening{.depth_multiplier = {{0.2f, 0.2f}, {0.3f, 0.6f}}};
    const Soil softening{.depth_multiplier = {{0.2f, 1.5f}, {0.3f, 0.6f}}};
    EXPECT_LT(depth_after({}, hardening, 2), 1.9 * depth_after({}, hardening));
    EXPECT_GT(depth_after({}, softening, 2), 2.1 * depth_after({}, softening));
}

TEST(Rut, EachSampleKeepsItsOwnSoil) {
    std::vector<std::uint8_t> soils(65 * 65);
    std::fill(soils.begin() + 9 * 65, soils.end(), 1);
    World world = ok(World::create({.ground = {.columns = 65, .rows = 65, .soil_map = soils},
                                    .soils = {{}, {.layers = {{{.softness = 0}}}}}}));
    Roll().over(world);
    EXPECT_LT(height_at(world, 5, 7.5), -0.05);
    for (int z = 171; z < 220; ++z)
        EXPECT_EQ(height_at(world, 5, z * 0.05), 0);
}

TEST(Rut, ASlowLightWheelDoesNotRoundToNothing) {
    // Each step sinks this wheel by a twentieth of the smallest height that can be stored.
    World world = flat_world({}, 0.005);
    const Roll roll{
        .from = {5, 5}, .to = {5, 5.2}, .speed = 0.005, .rate = 1000, .wheel = {0.06f, 0.05f}, .load = 60};
    roll.over(world);
    EXPECT_NEAR(world.ground().volumes().removed / (0.0006 * 0.05 * 0.2), 1, 0.05);
    EXPECT_GT(std::ranges::min(roll.depths(world)), 0.0005);
    EXPECT_NEAR(world.ground().volumes().heaped / world.ground().volumes().removed, 0.65, 0.02);
}

TEST(Rut, AWheelThatIsStillOrFarFromTheGroundLeavesNone) {
    World world = flat_world();
    for (int step = 0; step < 60; ++step) {
        ok(world.press(WheelImprint{.from = {{5, 0.4, 5}}, .to = {{5, 0.4, 5}}, .load = 6000}));
        for (const double y : {3.0, -3.0}) // On a bridge, and in a tunnel.
            ok(world.press(WheelImprint{
                .from = {{8, y, 5}}, .to = {{8, y, 5.05}}, .load = 6000, .longitudinal_slip = 3}));
        EXPECT_TRUE(ok(world.step(1.0 / 60)).ground_changes.empty());
    }
    EXPECT_EQ(world.hash(), flat_world().hash());
}

TEST(Rut, IsTheSame5000KilometresFromTheOrigin) {
    const auto heights = heights_of(17, 17, [](double x, double z) { return std::sin(x) * 0.2 + z * 0.1; });
    const auto rut = [&](DVec3 origin) {
        World world =
            ok(World::create({.ground = {.columns = 17, .rows = 17, .heights = heights, .origin = origin}}));
        Roll{.from = horizontal(origin) + DVec2{3, 3}, .to = horizontal(origin) + DVec2{9, 12}}.over(world);
        return change_in(world, world.ground().extent(0));
    };
    const std::vector<float> near = rut({});
    const std::vector<float> far = rut({5e6 + 0.3, 6.4e6, -5e6 - 0.7});
    EXPECT_LT(std::ranges::min(near), -0.05);
    for (std::size_t i = 0; i < near.size(); ++i)
        ASSERT_NEAR(far[i], near[i], 1e-4);
}

TEST(Rut, IsAsDeepAndAsLargeOnA60DegreeLattice) {
    for (const DVec2 to : {DVec2{20, 16}, DVec2{26, 10}, DVec2{23, 15.196}, DVec2{24, 12}}) {
        const Roll roll{.from = {20, 10}, .to = to};
        World square = flat_world();
        World skewed =
            ok(World::create({.ground = {.columns = 65, .rows = 65, .row_step = {0.5, std::sqrt(0.75)}}}));
        roll.over(square);
        roll.over(skewed);
        EXPECT_NEAR(roll.mean_depth(skewed) / roll.mean_depth(square), 1, 0.05);
        EXPECT_NEAR(volume_gained(skewed) / volume_gained(square), 1, 0.05);
        EXPECT_NEAR(skewed.ground().volumes().removed / square.ground().volumes().removed, 1, 0.05);
    }
}

TEST(Rut, IsAboutAsDeepAtEveryCellSize) {
    const Roll roll{.from = {5, 5}, .to = {6, 7}, .speed = 4};
    for (const auto& [cell, tolerance] : {std::pair{0.004, 0.08}, {0.02, 0.08}, {0.1, 0.15}, {0.25, 0.45}}) {
        World world = flat_world({}, cell);
        roll.over(world);
        EXPECT_NEAR(roll.mean_depth(world) / 0.06, 1, tolerance) << cell;
    }
}

} // namespace
} // namespace scree::test
