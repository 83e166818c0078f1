#include "jolt/game.h"

#include <scree/descriptions.h>

namespace scree::test {
namespace {

constexpr double south = std::numbers::pi;

Soil deep(const char* name) {
    Soil soil = ok(read_soil(name));
    soil.model = SoilModel::bekker;
    soil.layers[0].thickness = 1.5f;
    return soil;
}

WorldDef field_of(const char* soil, std::span<const float> heights = {}) {
    return {.ground = {.columns = 65, .rows = 257, .heights = heights}, .soils = {deep(soil)}};
}

TEST(BekkerVehicle, FlooringItBogsDownWhereGentleThrottleGetsThrough) {
    const auto reached = [](float throttle) {
        Game game(field_of("mud"));
        jolt::Vehicle truck = game.add_vehicle({20, 10}, south);
        game.drive(truck, {.brake = 1}, 1);
        return game.drive(truck, {.throttle = throttle}, 12);
    };
    EXPECT_GT(reached(0.5f).pose.position.z, 30);
    const VehicleState floored = reached(1);
    EXPECT_LT(floored.pose.position.z, 14);
    EXPECT_LT(std::abs(floored.speed), 0.05f);
    EXPECT_GT(floored.wheels[2].sinkage, 0.2f);
}

TEST(BekkerVehicle, ParkedItIsStillAndHoldsASlope) {
    for (const double slope : {0.0, std::tan(radians(15.0))}) {
        const auto heights = heights_of(65, 257, [&](double x, double) { return x * slope; });
        for (const double heading : {0.0, 60.0}) {
            Game game(field_of("sandy-loam", heights));
            jolt::Vehicle truck = game.add_vehicle({20, 20}, radians(heading));
            const DVec3 parked = game.drive(truck, {.brake = 1}, 5).pose.position;
            EXPECT_FALSE(game.bodies().IsActive(truck.body()));
            game.run(20, [&] {
                game.bodies().ActivateBody(truck.body());
                truck.drive({.brake = 1}, Game::dt);
            });
            EXPECT_LT(length(game.drive(truck, {}, 0).pose.position - parked), 0.005)
                << slope << " " << heading;
        }
    }
}

TEST(BekkerVehicle, AtASteadySpeedTheWheelsForcesBalanceAndAgreeWithTheSoils) {
    Game game(field_of("sandy-loam"));
    jolt::Vehicle truck = game.add_vehicle({20, 10}, south, {.chassis = {.drag_area = 0}});
    VehicleState state;
    float throttle = 0.4f;
    for (int step = 0; step < 900; ++step) {
        throttle = std::clamp(throttle + 0.002f * (4 - state.speed), 0.0f, 1.0f);
        state = game.drive(truck, {.throttle = throttle + 0.2f * (4 - state.speed)}, Game::dt);
    }
    float pull = 0;
    for (const WheelState& wheel : state.wheels)
        pull += wheel.longitudinal_force;
    EXPECT_NEAR(pull, 0, 100);

    // The same wheel, alone on fresh soil, at the load and slip that the truck's front one has.
    const WheelState& front = state.wheels[0];
    const WheelContact alone = game.world
                                   .contact({.wheel = AxleDef().wheel,
                                             .pose = {{40, 0.43, 40}},
                                             .load = front.load,
                                             .velocity = {0, 0, state.speed},
                                             .spin = front.spin,
                                             .dt = 1})
                                   .value();
    EXPECT_GT(front.longitudinal_slip, 0);
    EXPECT_NEAR(front.sinkage, alone.sinkage, 0.002);
    EXPECT_NEAR(front.torque / 0.43, alone.traction, 0.02 * front.load);
    EXPECT_LT(state.wheels[2].sinkage, 1.6 * front.sinkage);
}

TEST(BekkerVehicle, ItTurnsAndSinksAlikeAt30And240Hz) {
    const auto drive = [](float dt) {
        Game game(field_of("sandy-loam"));
        jolt::Vehicle truck = game.add_vehicle({30, 10}, south);
        for (int step = 0; step < std::lround(6 / dt); ++step) {
            truck.drive({.throttle = 0.45f, .steer = 0.3f}, dt);
            ok(game.physics.update(dt));
            ok(game.adapter.step(dt));
        }
        return game.drive(truck, {}, 0);
    };
    const VehicleState slow = drive(1.0f / 30);
    const VehicleState fast = drive(1.0f / 240);
    EXPECT_LT(fast.pose.position.x, 27);
    EXPECT_LT(length(slow.pose.position - fast.pose.position),
              0.1 * length(fast.pose.position - DVec3{30, 0, 10}));
    EXPECT_NEAR(slow.wheels[0].sinkage, fast.wheels[0].sinkage, 0.003);
}

TEST(BekkerVehicle, InDeepSnowItRidesOnTheFirmBaseAndSaysSo) {
    Soil snow = ok(read_soil("snow"));
    snow.model = SoilModel::bekker;
    Game game({.ground = {.columns = 65, .rows = 65}, .soils = {snow}});
    jolt::Vehicle truck = game.add_vehicle({20, 10}, south);
    const VehicleState state = game.drive(truck, {.throttle = 0.5f}, 5);
    EXPECT_GT(state.pose.position.z, 15);
    EXPECT_TRUE(state.wheels[0].on_firm_base);
    EXPECT_NEAR(state.wheels[0].sinkage, 0.24, 0.002);
}

} // namespace
} // namespace scree::test
