#include "scene/scene.h"

#include "io/descriptions/scene_file.h"
#include "scene/fall_watch.h"
#include "support/worlds.h"

#include <scree/descriptions.h>

namespace scree::test {
namespace {

SceneDef drive_def(DVec2 from, DVec2 to, double speed = 5, const char* vehicle = "truck") {
    return {
        .terrain = {.size = 128},
        .soils = {ok(read_soil("mud"))},
        .vehicles = {
            {.def = ok(read_vehicle(vehicle)), .position = from, .driver = {.route = {to}, .speed = speed}}}};
}

Scene after(const SceneDef& def, double seconds, double rate = 60, int threads = 1) {
    Scene scene = ok(Scene::create(def, {.threads = threads}));
    while (scene.time() < seconds && !scene.arrived(0))
        ok(scene.step(1 / rate));
    return scene;
}

/// The left rut's mean depth over the middle of a drive due south along x = 20.
double rut_depth(const Scene& scene) {
    return Roll{.from = {20.85, 25}, .to = {20.85, 65}}.mean_depth(scene.world());
}

TEST(Scene, EveryVehicleArrivesOverHillsInEverySoil) {
    for (const char* vehicle : {"truck", "buggy", "lorry"}) {
        for (const char* soil : {"mud", "dry-sand", "snow", "grass"}) {
            SceneDef def = drive_def({20, 30}, {70, 60}, 5, vehicle);
            def.terrain = {.kind = TerrainKind::hills, .size = 128, .relief = 3, .scale = 100};
            def.soils = {ok(read_soil(soil))};
            const Scene scene = after(def, 60);
            EXPECT_TRUE(scene.arrived(0)) << vehicle << " in " << soil;
            EXPECT_LT(length(horizontal(scene.vehicle(0).pose.position) - DVec2{70, 60}), 0.5)
                << vehicle << " in " << soil;
            EXPECT_NEAR(scene.distance(0), std::hypot(50, 30), 1);
        }
    }
}

TEST(Scene, TheAutopilotHoldsItsSpeed) {
    for (const double speed : {0.5, 2.0, 10.0})
        EXPECT_NEAR(after(drive_def({5, 5}, {120, 120}, speed), 9).vehicle(0).speed, speed, 0.05 * speed);
}

TEST(Scene, TheAutopilotReachesAPlaceBehindOrBesideIt) {
    for (const DVec2 to : {DVec2{60, 75}, DVec2{63, 60}, DVec2{60, 60}}) {
        SceneDef def = drive_def({60, 60}, to);
        def.vehicles[0].heading = 0;
        const Scene scene = after(def, 60);
        EXPECT_TRUE(scene.arrived(0));
        EXPECT_LT(length(horizontal(scene.vehicle(0).pose.position) - to), 1.6);
    }
}

TEST(Scene, TheAutopilotGivesUpAtACliff) {
    Scene scene = ok(Scene::create(drive_def({20, 20}, {20, 60})));
    fill(scene.world(), {map_level, 0, 35, 129, 5}, 6);
    while (scene.time() < 200 && !scene.stuck(0))
        ok(scene.step(0.1));
    EXPECT_TRUE(scene.stuck(0));
    EXPECT_EQ(scene.bodies_lost(), 0);
}

TEST(Scene, ATourStaysOnTheMapAndKeepsMoving) {
    SceneDef def = drive_def({60, 60}, {});
    def.terrain = {.kind = TerrainKind::hills, .size = 128, .relief = 4, .scale = 80};
    def.vehicles[0].driver = {.tour = true};
    Scene scene = ok(Scene::create(def));
    for (int second = 0; second < 200; ++second) {
        ok(scene.step(1));
        ASSERT_TRUE(scene.world().ground().surface_at(scene.vehicle(0).pose.position));
    }
    EXPECT_GT(scene.distance(0), 700);
}

TEST(Scene, RutDepthAgreesAt30And60And240Hz) {
    for (const double speed : {2.0, 9.0}) {
        const SceneDef def = drive_def({20, 10}, {20, 80}, speed);
        const double depth = rut_depth(after(def, 60));
        EXPECT_GT(depth, 0.08);
        for (const double rate : {30, 240})
            EXPECT_NEAR(rut_depth(after(def, 60, rate)) / depth, 1, 0.05)
                << speed << " m/s at " << rate << " Hz";
    }
}

TEST(Scene, StepsOf1To250MillisecondsStayStable) {
    const SceneDef def = drive_def({20, 10}, {20, 80});
    const double depth = rut_depth(after(def, 60));
    for (const double rate : {1000, 10, 4}) {
        const Scene scene = after(def, 60, rate);
        EXPECT_TRUE(scene.arrived(0));
        EXPECT_NEAR(rut_depth(scene) / depth, 1, 0.1) << rate << " Hz";
    }
}

TEST(Scene, AZeroStepChangesNothing) {
    Scene scene = after(drive_def({20, 10}, {20, 80}), 2);
    const std::pair before(scene.world().hash(), scene.physics_hash());
    ok(scene.step(0));
    EXPECT_EQ(std::pair(scene.world().hash(), scene.physics_hash()), before);
}

TEST(Scene, TwentyTrucksCirclingHashTheSameOnAnyThreadCount) {
    SceneDef def = drive_def({}, {});
    const auto on_circle = [](int index) {
        return DVec2{64, 64} + DVec2{std::sin(index * radians(18.0)), std::cos(index * radians(18.0))} * 24;
    };
    def.vehicles.resize(20, def.vehicles[0]);
    for (int i = 0; i < 20; ++i) {
        def.vehicles[i].position = on_circle(i);
        def.vehicles[i].driver = {.speed = 4};
        for (int ahead = 1; ahead < 30; ++ahead)
            def.vehicles[i].driver.route.push_back(on_circle(i + ahead));
    }
    def.props = {{.position = {64, 88.9}, .height = 3}};
    const Scene one = after(def, 12);
    EXPECT_GT(one.distance(7), 30);
    EXPECT_EQ(one.bodies_lost(), 0);
    EXPECT_NEAR(volume_gained(one.world()), -one.world().ground().volumes().compacted, 1e-9);
    for (const int threads : {2, 4}) {
        const Scene many = after(def, 12, 60, threads);
        EXPECT_EQ(many.world().hash(), one.world().hash());
        EXPECT_EQ(many.physics_hash(), one.physics_hash());
    }
}

TEST(Scene, TheFrameFollowsALongDriveWithoutABump) {
    SceneDef def = drive_def({20, 10}, {20, 1500}, 15);
    def.terrain = {.size = 1600, .cell = 50};
    const Scene scene = after(def, 200);
    const auto [shallowest, deepest] =
        std::ranges::minmax(Roll{.from = {20.85, 0}, .to = {20.85, 1500}}.depths(scene.world()));
    EXPECT_GT(shallowest, 0.9 * deepest);
}

TEST(Scene, DrivingOffTheMapIsSafe) {
    Scene scene = ok(Scene::create(drive_def({20, 10}, {20, 0})));
    scene.drive(0, {.throttle = 1});
    double lowest = 0;
    for (int step = 0; step < 480; ++step) {
        ok(scene.step(1.0 / 60));
        lowest = std::min(lowest, scene.vehicle(0).pose.position.y);
    }
    EXPECT_LT(lowest, -20);
    EXPECT_NEAR(scene.vehicle(0).pose.position.y, 0, 0.3);
    EXPECT_EQ(scene.bodies_lost(), 0);
}

TEST(Scene, ABodyUnderTheGroundCountsAsLostUnlessItWentRoundTheEdge) {
    const World world = flat_world();
    FallWatch through;
    FallWatch round;
    for (const DVec3 at : {DVec3{5, 1, 5}, DVec3{5, -3, 5}})
        through.update(world.ground(), at);
    for (const DVec3 at : {DVec3{1, 1, 5}, DVec3{-1, -1, 5}, DVec3{1, -9, 5}})
        round.update(world.ground(), at);
    EXPECT_TRUE(through.lost());
    EXPECT_FALSE(round.lost());
}

TEST(Scene, AReplacedVehicleCarriesOnAndABadOneIsRefused) {
    Scene scene = after(drive_def({20, 10}, {20, 120}), 5);
    const VehicleState before = scene.vehicle(0);
    EXPECT_TRUE(fails_with(scene.replace_vehicle(0, {.mass = -1}), "mass"));
    ok(scene.replace_vehicle(0, ok(read_vehicle("lorry"))));
    ok(scene.step(0.5));
    EXPECT_EQ(scene.vehicle(0).wheels.size(), 6);
    EXPECT_NEAR(scene.vehicle(0).pose.position.z, before.pose.position.z + 0.5 * before.speed, 0.6);
}

TEST(Scene, ThingsOffTheMapAreRefusedWithItsExtent) {
    EXPECT_TRUE(fails_with(Scene::create(drive_def({-1, 5}, {5, 5})), "x runs from 0 to 128 m"));
    EXPECT_TRUE(fails_with(Scene::create(drive_def({5, 5}, {5, 500})), "destination"));
    EXPECT_TRUE(fails_with(Scene::create({.props = {{.position = {-4, 0}}}}), "props[0]"));
}

TEST(Scene, TheDefaultOneEndsUprightWithRutsAndNothingLost) {
    const SceneDef def = ok(read_scene("mud"));
    const Scene scene = after(def, def.seconds);
    EXPECT_GT(rotate(scene.vehicle(0).pose.rotation, Vec3{0, 1, 0}).y, 0.9f);
    EXPECT_GT(scene.world().ground().deepest_cut(), 0.1);
    EXPECT_EQ(scene.bodies_lost(), 0);
}

} // namespace
} // namespace scree::test
