#include "jolt/anatomy.h"
#include "scene_runs.h"

namespace scree::test {
namespace {

constexpr float sand = 1.5e6f, mud = 5e4f;

const Limb& limb_of(const Scene& scene, LimbRole role, int side = 0) {
    return scene.figures()[0][limb_index(role, side)];
}

SceneDef walker_def(const WalkerDef& walker) {
    SceneDef def = soft_field(sand);
    def.walkers = {walker};
    return def;
}

/// The middles of the prints along a line of constant x, from z = 8 to 16.
std::vector<double> prints_along(const Scene& scene, double x) {
    std::vector<double> middles;
    std::optional<double> start;
    for (int i = 0; i < 900; ++i) {
        const double z = 7 + i * 0.01;
        const bool sunk = depth_at(scene, {x, z}) > 0.005;
        if (sunk && !start)
            start = z;
        if (!sunk && start) {
            if (*start > 8) {
                // A mark reaches a cell past each end of the sole.
                EXPECT_NEAR(z - *start, 0.27 + 2 * 0.02, 0.03)
                    << "a foot that slid would leave a longer print";
                middles.push_back((*start + z) / 2);
            }
            start.reset();
        }
    }
    return middles;
}

TEST(Walker, PrintsAlternateLeftAndRightAtAHumanStride) {
    for (const double rate : {30.0, 60.0, 144.0}) {
        Scene scene = ok(Scene::create(walker_def({.position = {10, 4}, .route = {{10, 18}}})));
        run_for(scene, 11, rate);
        const std::vector<double> left = prints_along(scene, 10.11);
        const std::vector<double> right = prints_along(scene, 9.89);
        ASSERT_GE(left.size(), 5);
        ASSERT_GE(right.size(), 5);
        for (std::size_t i = 0; i < 4; ++i) {
            // People step about 0.41 of their height, at this speed.
            EXPECT_NEAR(std::abs(left[i] - right[i]), 0.72, 0.06) << rate;
            EXPECT_NEAR(left[i + 1] - left[i], 2 * 0.72, 0.1) << rate;
        }
        EXPECT_TRUE(prints_along(scene, 10).empty());
        EXPECT_LT(length(horizontal(scene.walker(0).pose.position) - DVec2{10, 18}), 0.15);
    }
}

TEST(Walker, LeftAndRightPrintsAreMirrorImages) {
    const Scene scene = run(walker_def({.position = {10, 10}, .heading = 0}), 1);
    double lopsided = 0;
    for (int i = 0; i < 200; ++i) {
        const int row = i / 10;
        const double out = 0.02 + 0.02 * (i % 10);
        const double z = 9.8 + 0.02 * row;
        EXPECT_NEAR(depth_at(scene, {10 - out, z}), depth_at(scene, {10 + out, z}), 0.004);
        lopsided += std::abs(depth_at(scene, {10 + out, z}) - depth_at(scene, {10.22 - out, z}));
    }
    EXPECT_GT(lopsided, 0.1);
}

TEST(Walker, ALoadedFootSinksByItsPressureAndTheFigureStaysUprightAndStill) {
    constexpr double sole_area = 0.0245; // m²
    for (const float mass : {80.0f, 240.0f}) {
        Scene scene = run(walker_def({.position = {10, 10}, .mass = mass}), 2);
        const double expected = mass * 9.81 / 2 / sole_area / sand;
        const Limb foot = limb_of(scene, LimbRole::foot);
        EXPECT_NEAR(depth_at(scene, horizontal(foot.pose.position)), expected, 0.25 * expected);
        EXPECT_NEAR(foot.pose.position.y - foot.size.y / 2, -expected, 0.25 * expected);

        const DVec3 head = limb_of(scene, LimbRole::head).pose.position;
        EXPECT_LT(length(horizontal(head) - DVec2{10, 10}), 0.02);
        EXPECT_NEAR(head.y, 1.64 - expected, 0.02);
        for (int i = 0; i < 20; ++i) {
            run_for(scene, 0.25);
            EXPECT_LT(length(limb_of(scene, LimbRole::head).pose.position - head), 0.0005);
        }
    }
}

TEST(Walker, FollowsHillsAtAnyPaceWithItsFeetAboveGround) {
    for (const double speed : {0.4, 1.4, 5.0}) {
        SceneDef def = walker_def({.position = {4, 4}, .speed = speed, .route = {{28, 10}, {6, 28}}});
        def.terrain = {.kind = TerrainKind::hills, .size = 32, .relief = 2, .scale = 20};
        Scene scene = ok(Scene::create(def));
        for (int step = 0; step < 480; ++step) {
            ok(scene.step(1.0 / 60));
            const auto above_ground = [&](DVec3 p) { return p.y - height_at(scene.world(), p.x, p.z); };
            ASSERT_NEAR(above_ground(limb_of(scene, LimbRole::head).pose.position), 1.55, 0.25) << speed;
            ASSERT_GT(above_ground(limb_of(scene, LimbRole::foot).pose.position), -0.04) << speed;
        }
        EXPECT_NEAR(length(horizontal(to_double(scene.walker(0).velocity))), speed, 0.05 * speed);
    }
}

TEST(Walker, PushesALightCrateAndIsStoppedByAHeavyOne) {
    const auto reached = [](float mass) {
        SceneDef def = walker_def({.position = {10, 4}, .script = {{.heading = radians(180.0)}}});
        def.props = {{.size = {2, 0.8f, 1}, .mass = mass, .position = {10, 6}}};
        return run(def, 4).walker(0).pose.position.z;
    };
    EXPECT_GT(reached(15), 7);
    EXPECT_NEAR(reached(1000), 5.25, 0.1);
}

TEST(Walker, StaysOnTheMapWhateverItIsTold) {
    Scene scene = ok(Scene::create(walker_def({.position = {16, 16}})));
    for (const DVec2 velocity : {DVec2{1e6, 0}, DVec2{NAN, 0}, DVec2{-3, -8}}) {
        scene.walk(0, {velocity});
        run_for(scene, 6);
        const auto surface = scene.world().ground().surface_at(scene.walker(0).pose.position);
        ASSERT_TRUE(surface);
        EXPECT_NEAR(scene.walker(0).pose.position.y, 0, 0.1);
    }
    EXPECT_LT(scene.walker(0).pose.position.z, 1);
}

TEST(Walker, WalksOnAsTheFrameMovesAndLeavesARagdollWhereItLies) {
    SceneDef def = walker_def({.position = {10, 10}, .speed = 8, .route = {{590, 10}}});
    def.terrain = {.size = 600, .cell = 10};
    def.soil_cell = 0.05;
    def.ragdolls = {{.position = {10, 20}}};
    const Scene scene = run(def, 80);
    EXPECT_LT(length(scene.walker(0).pose.position - DVec3{590, 0, 10}), 0.3);
    EXPECT_LT(length(scene.figures()[1][0].pose.position - DVec3{10, 0, 20}), 0.5);
}

TEST(Ragdoll, LeavesItsShapeInMudAndSleeps) {
    SceneDef def = soft_field(mud);
    def.ragdolls = {{.position = {10, 10}, .height = 1.5, .lean = radians(88.0)}};
    Scene scene = run(def, 6);
    for (const Limb& limb : scene.figures()[0]) {
        EXPECT_GT(depth_at(scene, horizontal(limb.pose.position)), 0.005) << static_cast<int>(limb.role);
        EXPECT_LT(limb.pose.position.y, 0.15);
    }
    for (int i = 0; i < 3600; ++i) {
        const int row = i / 60;
        const DVec2 point{8.5 + 0.05 * (i % 60), 8.5 + 0.05 * row};
        const bool near_a_limb = std::ranges::any_of(scene.figures()[0], [&](const Limb& limb) {
            return length(horizontal(limb.pose.position) - point) < 0.4;
        });
        ASSERT_TRUE(near_a_limb || depth_at(scene, point) < 0.001);
    }

    const auto before = std::pair(scene.physics_hash(), scene.world().hash());
    run_for(scene, 1);
    EXPECT_EQ(std::pair(scene.physics_hash(), scene.world().hash()), before);
    EXPECT_EQ(scene.bodies_lost(), 0);
}

TEST(Ragdoll, HoldsTogetherHoweverItLands) {
    for (const double lean : {0.0, 40.0, -90.0, 180.0}) {
        SceneDef def = soft_field(sand);
        def.soil_cell = 0.05;
        def.ragdolls = {{.position = {10, 10}, .height = 5, .lean = radians(lean), .velocity = {3, 0, 1}}};
        const Scene scene = run(def, 5);
        const Figure& figure = scene.figures()[0];
        for (int i = 1; i < limb_count; ++i) {
            const auto joint_on = [&](int limb) {
                const Pose& pose = figure[limb].pose;
                return pose.position + to_double(rotate(pose.rotation, bone(i).joint - bone(limb).center));
            };
            EXPECT_LT(length(joint_on(i) - joint_on(bone(i).parent)), 0.01) << lean;
        }
        EXPECT_EQ(scene.bodies_lost(), 0);
    }
}

TEST(Props, ADroppedCrateSettlesDeeperThanOneThatIsSetDown) {
    SceneDef def = soft_field(mud);
    def.props = {{.size = {0.6f, 0.6f, 0.6f}, .mass = 40, .position = {10, 10}},
                 {.size = {0.6f, 0.6f, 0.6f}, .mass = 40, .position = {14, 10}, .height = 2}};
    Scene scene = run(def, 5);
    const double at_rest = 40 * 9.81 / 0.36 / mud;
    EXPECT_GT(depth_at(scene, {10, 10}), 0.8 * at_rest);
    EXPECT_LT(depth_at(scene, {10, 10}), 2.5 * at_rest);
    EXPECT_GT(depth_at(scene, {14, 10}), 1.5 * depth_at(scene, {10, 10}));
    for (const int crate : {0, 1}) {
        const DVec3 at = scene.prop_pose(crate).position;
        EXPECT_NEAR(at.y, 0.3 - depth_at(scene, horizontal(at)), 0.015);
    }
    const std::uint64_t before = scene.physics_hash();
    run_for(scene, 1);
    EXPECT_EQ(scene.physics_hash(), before);
}

} // namespace
} // namespace scree::test
