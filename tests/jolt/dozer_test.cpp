#include "jolt/game.h"

#include <scree/descriptions.h>

namespace scree::test {
namespace {

constexpr double south = std::numbers::pi;

WorldDef field_of(const char* soil) {
    return {.ground = {.columns = 65, .rows = 65}, .soils = {ok(read_soil(soil))}};
}

VehicleDef dozer_def() {
    return ok(read_vehicle("dozer"));
}

TEST(Dozer, TurnsOnTheSpot) {
    for (const char* soil : {"grass", "mud", "dry-sand"}) {
        Game game(field_of(soil));
        jolt::Vehicle dozer = game.add_vehicle({20, 20}, south, dozer_def());
        double turned = 0;
        for (int step = 0; step < 360; ++step)
            turned += game.drive(dozer, {.steer = 1}, Game::dt).angular_velocity.y * Game::dt;
        const VehicleState state = game.drive(dozer, {}, 0);
        EXPECT_LT(turned, -std::numbers::pi / 2) << soil;
        EXPECT_LT(length(horizontal(state.pose.position) - DVec2{20, 20}), 0.4) << soil;
        EXPECT_GT(state.track_travel[0], 3) << soil;
        EXPECT_NEAR(state.track_travel[1], -state.track_travel[0], 0.3) << soil;
    }
}

TEST(Dozer, AtFullLockItDrivesNearTheCircleOfAWheeledVehicle) {
    Game game(field_of("grass"));
    const VehicleDef def = dozer_def();
    jolt::Vehicle dozer = game.add_vehicle({20, 20}, south, def);
    const VehicleState state = game.drive(dozer, {.throttle = 0.5f, .steer = -1}, 4);
    const double circle = 2.5 / std::tan(def.axles[0].max_steer);
    EXPECT_NEAR(state.speed / state.angular_velocity.y, circle, 0.3 * circle);
}

TEST(Dozer, LeavesTwoContinuousBands) {
    Game game(field_of("mud"));
    jolt::Vehicle dozer = game.add_vehicle({20, 10}, south, dozer_def());
    EXPECT_GT(game.drive(dozer, {.throttle = 1}, 7).pose.position.z, 21);
    for (int i = 0; i < 200; ++i) {
        const double z = 13 + 0.025 * i;
        for (const double x : {-1.05, -0.9, -0.75, 0.75, 0.9, 1.05})
            ASSERT_LT(height_at(game.world, 20 + x, z), -0.02) << x << ", " << z;
        ASSERT_NEAR(height_at(game.world, 20.9, z), height_at(game.world, 20.9, 15), 0.02) << z;
        ASSERT_GE(height_at(game.world, 20, z), 0) << z;
    }
}

/// Lowers the blade from its top to `depth` under the tracks.
void set_blade(Game& game, jolt::Vehicle& dozer, float depth) {
    const BladeDef blade = dozer_def().blade.value_or(BladeDef{});
    game.drive(dozer, {.blade = -1}, (blade.max_lift + depth) / blade.speed);
}

TEST(Dozer, ALoweredBladeSlowsItAndLeavesATrenchAndAHeap) {
    Game free_game(field_of("dry-sand"));
    jolt::Vehicle free_dozer = free_game.add_vehicle({20, 10}, south, dozer_def());
    const double free_run = free_game.drive(free_dozer, {.throttle = 0.5f}, 6).pose.position.z - 10;

    Game game(field_of("dry-sand"));
    jolt::Vehicle dozer = game.add_vehicle({20, 10}, south, dozer_def());
    set_blade(game, dozer, 0.1f);
    const VehicleState state = game.drive(dozer, {.throttle = 0.5f}, 6);
    const double edge = state.blade.value_or(Pose{}).position.z;
    EXPECT_LT(state.pose.position.z - 10, 0.95 * free_run);
    EXPECT_GT(edge, 13.3);
    EXPECT_LT(height_at(game.world, 20, 13), -0.08);
    EXPECT_GE(height_at(game.world, 20, edge - 0.2), state.blade.value_or(Pose{}).position.y - 0.05);
    EXPECT_GT(height_at(game.world, 20, edge + 0.3), 0.15);

    const SoilVolumes soil = game.world.ground().volumes();
    EXPECT_NEAR(soil.removed, soil.heaped + soil.compacted, 1e-9);
    EXPECT_NEAR(volume_gained(game.world), -soil.compacted, 1e-3);
}

TEST(Dozer, SoilTooStrongForItStallsItAndNeverPushesItBack) {
    Soil clay = ok(read_soil("grass"));
    clay.layers = {{.thickness = 1}};
    clay.bekker = {.cohesion = 2e5};
    clay.model = SoilModel::graphs;
    Game game({.ground = {.columns = 65, .rows = 65}, .soils = {clay}});
    jolt::Vehicle dozer = game.add_vehicle({20, 10}, south, dozer_def());
    set_blade(game, dozer, 0.25f);
    const auto edge = [&](const DriverInput& input, double seconds) {
        return game.drive(dozer, input, seconds).blade.value_or(Pose{}).position.z;
    };
    const double stalled = edge({.throttle = 0.3f}, 1);
    EXPECT_NEAR(edge({.throttle = 0.3f}, 2), stalled, 0.05);
    EXPECT_NEAR(edge({}, 3), stalled, 0.05);
}

TEST(Dozer, WithTheThrottleReleasedItHoldsASlope) {
    const auto heights = heights_of(65, 65, [](double, double z) { return 0.35 * z; });
    Game game({.ground = {.columns = 65, .rows = 65, .heights = heights}, .soils = {ok(read_soil("grass"))}});
    jolt::Vehicle dozer = game.add_vehicle({20, 20}, south, dozer_def());
    EXPECT_GT(game.drive(dozer, {.throttle = 0.5f}, 3).pose.position.z, 22);
    const DVec3 parked = game.drive(dozer, {}, 3).pose.position;
    EXPECT_LT(length(game.drive(dozer, {}, 10).pose.position - parked), 0.005);
}

TEST(Dozer, EachTrackObeysItsFirstWheelsCommand) {
    Game game(field_of("grass"));
    jolt::Vehicle dozer = game.add_vehicle({20, 20}, south, dozer_def());
    const std::array<WheelCommand, 2> tracks{{{.speed = 2}, {.speed = 4}}};
    game.run(2, [&] { dozer.drive(tracks, Game::dt); });
    const VehicleState state = game.drive(dozer, {}, 0);
    EXPECT_NEAR(state.wheels[10].spin, 2, 0.01);
    EXPECT_NEAR(state.wheels[11].spin, 4, 0.01);
    EXPECT_GT(state.angular_velocity.y, 0.1);
}

} // namespace
} // namespace scree::test
