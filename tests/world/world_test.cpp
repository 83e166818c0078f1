#include "world/convoy.h"

#include <thread>

namespace scree::test {
namespace {

/// A thread for each task, started last first.
class Threads final : public Executor {
public:
    explicit Threads(int count) : count_(count) {}
    int thread_count() const override { return count_; }
    void run(int count, Task task, void* context) override {
        ++runs;
        std::vector<std::jthread> threads;
        for (int i = count - 1; i >= 0; --i)
            threads.emplace_back(task, context, i);
    }
    int runs = 0;

private:
    int count_;
};

World after_convoys(std::span<const Convoy> convoys, int steps, Executor* executor, bool scalar = false) {
    World world = ok(World::create({.ground = {.columns = 65, .rows = 65, .soil_cell = 0.0625},
                                    .executor = executor,
                                    .scalar = scalar}));
    for (int step = 0; step < steps; ++step) {
        for (const Convoy& convoy : convoys)
            convoy.press(world, step);
        ok(world.step(1.0 / 60));
    }
    return world;
}

TEST(World, TheHashIsTheSameOnAnyThreadCountAndWithoutSimd) {
    // Far enough apart to run at once, and near enough that their groups keep merging and parting.
    const std::array<Convoy, 3> convoys{{{{15, 15}, 10, 4}, {{33, 15}, 9, 3}, {{30, 40}, 12, 6}}};
    const std::uint64_t hash = after_convoys(convoys, 150, nullptr).hash();
    EXPECT_NE(hash, after_convoys(convoys, 149, nullptr).hash());
    for (const int count : {2, 5}) {
        Threads threads(count);
        EXPECT_EQ(after_convoys(convoys, 150, &threads).hash(), hash);
        EXPECT_EQ(threads.runs, 150);
    }
    const World scalar = after_convoys(convoys, 150, nullptr, true);
    EXPECT_EQ(scalar.simd(), "scalar");
    EXPECT_EQ(scalar.hash(), hash);
}

TEST(World, TwentyVehiclesCirclingOverATileCornerConserveVolumeAndGrowNoSpikes) {
    // Tiles are 2 m here, and the outer wheels pass over the corner at (32, 48).
    const std::array<Convoy, 1> convoy{{{{32, 32}, 15.15, 20}}};
    const World world = after_convoys(convoy, 1000, nullptr);
    const SoilVolumes volumes = world.ground().volumes();
    EXPECT_EQ(volume_gained(world), volumes.heaped - volumes.removed);
    EXPECT_LT(height_at(world, 32, 48), -0.25);

    const Region region = world.ground().changed_region();
    const std::vector<float> change = change_in(world, region);
    EXPECT_LE(std::ranges::max(change), Berm().max_height + 1e-4);
    EXPECT_GE(std::ranges::min(change), -SoilLayer().thickness - 1e-4);
    const std::size_t row = region.columns;
    for (std::size_t i = row + 1; i + row + 1 < change.size(); ++i) {
        const auto [low, high] =
            std::minmax({change[i - 1], change[i + 1], change[i - row], change[i + row], change[i - row - 1],
                         change[i - row + 1], change[i + row - 1], change[i + row + 1]});
        // Where two ruts leave a knife edge between them, its samples differ by up to about a cell.
        ASSERT_LT(std::max(change[i] - high, low - change[i]), 0.08);
    }

    Threads threads(3);
    EXPECT_EQ(after_convoys(convoy, 1000, &threads).hash(), world.hash());
}

TEST(World, AZeroStepChangesNothing) {
    World world = flat_world();
    World untouched = flat_world();
    const Roll roll;
    ok(world.press(roll.imprint(world.ground(), 0)));
    EXPECT_TRUE(ok(world.step(0)).ground_changes.empty());
    EXPECT_EQ(world.hash(), untouched.hash());
    roll.over(world);
    roll.over(untouched);
    EXPECT_EQ(world.hash(), untouched.hash());
}

TEST(World, AMemoryCapFadesTheOldestRutsAndAccountsForThem) {
    const std::size_t cap = 1 << 20;
    World world =
        ok(World::create({.ground = {.columns = 257, .rows = 33, .soil_cell = 0.0625}, .memory_cap = cap}));
    for (int lane = 0; lane < 9; ++lane) {
        const Roll roll{.from = {3, 3.0 + 3 * lane}, .to = {253, 3.0 + 3 * lane}, .speed = 30};
        for (int step = 0; step < roll.steps(); ++step) {
            ok(world.press(roll.imprint(world.ground(), step)));
            ok(world.step(1.0 / 60));
            ASSERT_LE(world.ground().bytes(), cap);
        }
    }
    EXPECT_EQ(height_at(world, 100, 3), 0);
    EXPECT_LT(height_at(world, 100, 27), -0.05);
    const SoilVolumes v = world.ground().volumes();
    EXPECT_GT(v.added, 1);
    EXPECT_EQ(v.removed + v.added, v.heaped + v.compacted + v.carried);
    EXPECT_EQ(volume_gained(world), v.heaped - v.removed);
}

TEST(World, ARetunedSoilTakesEffectAndKeepsOldRuts) {
    World world = flat_world();
    const Roll roll;
    roll.over(world);
    const std::uint64_t hash = world.hash();
    ok(world.set_soil(0, {.layers = {{.thickness = 0.02f}}, .standard_depth = 0.001f}));
    EXPECT_EQ(world.hash(), hash);
    const Roll beside{.from = {5.9, 5}, .to = {5.9, 11}};
    beside.over(world);
    EXPECT_NEAR(beside.mean_depth(world), 0.02, 1e-4);
}

TEST(World, BadInputIsNamedAndChangesNothing) {
    World world = flat_world();
    const WheelImprint good = Roll().imprint(world.ground(), 0);
    const auto spoiled = [&](auto change) {
        WheelImprint imprint = good;
        change(imprint);
        return world.press(imprint);
    };
    EXPECT_TRUE(fails_with(spoiled([](WheelImprint& i) { i.to.position.y = NAN; }), "imprint.to.position"));
    EXPECT_TRUE(
        fails_with(spoiled([](WheelImprint& i) { i.from.rotation.x = NAN; }), "imprint.from.rotation"));
    EXPECT_TRUE(fails_with(spoiled([](WheelImprint& i) { i.load = -1; }), "imprint.load"));
    EXPECT_TRUE(fails_with(spoiled([](WheelImprint& i) { i.lateral_slip = INFINITY; }), "lateral_slip"));
    EXPECT_TRUE(fails_with(spoiled([](WheelImprint& i) { i.wheel.radius = 0; }), "radius"));
    EXPECT_TRUE(fails_with(flat_world({}, 0.001).press({.wheel = {0.6f, 0.3f}}),
                           "needs a soil cell of at least 0.0012 m"));
    for (const double dt : {-0.01, 2.0, double{NAN}})
        EXPECT_TRUE(fails_with(world.step(dt), "from 0 to 1 s"));
    EXPECT_TRUE(fails_with(world.set_soil(1, {}), "no soil 1"));
    EXPECT_TRUE(fails_with(world.set_soil(0, {.berm = {.compaction = 2}}), "berm.compaction"));
    EXPECT_TRUE(fails_with(World::create({.soils = {{.layers = {}}}}), "soils[0].layers"));
    EXPECT_TRUE(fails_with(World::create({.memory_cap = 100}), "memory_cap"));
    ok(world.step(0.1));
    EXPECT_EQ(world.hash(), flat_world().hash());
}

TEST(World, AnyAllowedImprintIsSafeAndKeepsTheInvariants) {
    const std::array<float, 5> speeds{0, 1e-4f, 3, -200, 1e4f};
    const std::array<Wheel, 4> wheels{{{0.001f, 0.001f}, {0.05f, 3}, {3, 0.01f}, {0.5f, 0.4f}}};
    const std::array<double, 5> places{0, 4.03, 8, -1e10, 8.3};
    const auto run = [&](bool scalar) {
        World world =
            ok(World::create({.ground = {.columns = 9, .rows = 9, .soil_cell = 0.0625}, .scalar = scalar}));
        for (std::size_t i = 0; i < 1200; ++i) {
            const Pose from{{places[i % 5], wheels[i % 4].radius * 0.9, places[i / 5 % 5]},
                            axis_angle({0, 0, 1}, radians(45.0) * static_cast<double>(i % 7))};
            const Pose to{from.position + DVec3{0.2, 0, 0.1} * static_cast<double>(i % 3),
                          axis_angle({0.6f, 0.8f, 0}, static_cast<double>(i % 11))};
            ok(world.press({wheels[i % 4], from, to, i % 13 == 0 ? 3e7f : 5000, speeds[i / 3 % 5],
                            speeds[i / 7 % 5], speeds[i / 11 % 5]}));
            ok(world.step(i % 2 == 0 ? 1 : 1e-9));
        }
        EXPECT_EQ(volume_gained(world), -world.ground().volumes().compacted);
        EXPECT_LE(world.ground().deepest_cut(), SoilLayer().thickness + 1e-4);
        return world.hash();
    };
    EXPECT_EQ(run(true), run(false));
}

} // namespace
} // namespace scree::test
