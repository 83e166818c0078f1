#include "jolt/game.h"

#include <Jolt/Physics/Vehicle/VehicleCollisionTester.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

namespace scree::test {
namespace {

constexpr double south = std::numbers::pi;

WorldDef field_of(const Material& material) {
    return {.ground = {.columns = 129, .rows = 257}, .soils = {{.layers = {{material}}}}};
}

TEST(Vehicle, StandsAtItsStatedHeightAndCarriesItsWeight) {
    Game game(field_of({.softness = 0}));
    const VehicleDef def{.chassis = {.center_of_mass = {0, 0.6f, 0.29f}}};
    jolt::Vehicle truck = game.add_vehicle({20, 20}, 0, def);
    const VehicleState state = game.drive(truck, {.brake = 1}, 2);
    EXPECT_NEAR(state.pose.position.y, 0, 0.003);
    EXPECT_NEAR(state.wheels[0].load, def.mass * 9.81 * 0.3, 30);
    EXPECT_NEAR(state.wheels[3].load, def.mass * 9.81 * 0.2, 30);
    EXPECT_LT(length(state.wheels[0].pose.position - DVec3{20 - 0.85, 0.43, 20 - 1.45}), 0.003);
}

TEST(Vehicle, ParkedItNeitherShakesNorKeepsSinking) {
    for (const bool may_sleep : {true, false}) {
        Game game;
        jolt::Vehicle truck = game.add_vehicle({20, 20}, south - 0.4);
        game.drive(truck, {.throttle = 0.5f}, 3);
        const DVec3 parked = game.drive(truck, {.brake = 1}, 5).pose.position;
        const std::uint64_t hash = game.world.hash();
        EXPECT_FALSE(game.bodies().IsActive(truck.body()));
        for (int step = 0; step < 3600; ++step) {
            if (!may_sleep)
                game.bodies().ActivateBody(truck.body());
            ASSERT_LT(length(game.drive(truck, {.brake = 1}, Game::dt).pose.position - parked), 0.001);
        }
        EXPECT_EQ(game.world.hash(), hash);
    }
}

TEST(Vehicle, BrakedItHoldsA15DegreeSlopeForAMinute) {
    const auto heights = heights_of(41, 41, [](double x, double) { return x * std::tan(radians(15.0)); });
    for (const double heading : {0.0, 45.0, 90.0, 270.0}) {
        Game game({.ground = {.columns = 41, .rows = 41, .heights = heights},
                   .soils = {{.layers = {{{.grip = 0.45f}}}}}});
        jolt::Vehicle truck = game.add_vehicle({20, 20}, radians(heading));
        const DVec3 start = game.drive(truck, {.brake = 1}, 3).pose.position;
        EXPECT_LT(length(horizontal(start) - DVec2{20, 20}), 0.15);
        game.run(60, [&] { // Kept awake, so that it is the tyres that hold it.
            game.bodies().ActivateBody(truck.body());
            truck.drive({.brake = 1}, Game::dt);
        });
        EXPECT_LT(length(game.drive(truck, {}, 0).pose.position - start), 0.005) << heading;
    }
}

TEST(Vehicle, BrakedItSlidesDownASlopeTooSteepForItsGrip) {
    const auto heights = heights_of(41, 41, [](double x, double) { return x * 0.3; });
    Game game({.ground = {.columns = 41, .rows = 41, .heights = heights},
               .soils = {{.layers = {{{.grip = 0.2f, .softness = 0}}}}}});
    jolt::Vehicle truck = game.add_vehicle({30, 20}, radians(90.0));
    EXPECT_LT(game.drive(truck, {.brake = 1}, 3).pose.position.x, 28);
}

TEST(Vehicle, TheMaterialSetsItsGrip) {
    for (const float grip : {0.2f, 0.6f}) {
        Game game(field_of({.grip = grip, .rolling_resistance = 0, .softness = 0}));
        jolt::Vehicle truck = game.add_vehicle({20, 10}, south, {.chassis = {.drag_area = 0}});
        game.bodies().SetLinearVelocity(truck.body(), {0, 0, 15});
        const float before = game.drive(truck, {.brake = 1}, 0.5).speed;
        EXPECT_NEAR(before - game.drive(truck, {.brake = 1}, 1).speed, grip * 9.81, 0.03 * grip * 9.81);
    }
}

TEST(Vehicle, RollingResistanceStopsItAndNeverTurnsItBack) {
    Game game(field_of({.rolling_resistance = 0.3f}));
    jolt::Vehicle truck = game.add_vehicle({20, 10}, south);
    const double start = game.drive(truck, {.throttle = 0.8f}, 3).pose.position.z;
    double farthest = start;
    for (int step = 0; step < 400; ++step) {
        const double z = game.drive(truck, {}, Game::dt).wheels[0].pose.position.z;
        farthest = std::max(farthest, z);
        ASSERT_GT(z, farthest - 0.02);
    }
    EXPECT_LT(std::abs(game.drive(truck, {}, 0).speed), 0.01f);
}

TEST(Vehicle, SpinningWheelsDigIn) {
    Game game(field_of({.grip = 0.3f}));
    game.add(box(10, 4, 1), {{20, 2, 23}}, JPH::EMotionType::Static);
    jolt::Vehicle truck = game.add_vehicle({20, 20}, south);
    const VehicleState state = game.drive(truck, {.throttle = 1}, 5);
    for (const WheelState& wheel : state.wheels) {
        EXPECT_GT(wheel.longitudinal_slip, 3);
        EXPECT_GT(wheel.sinkage, 0.18);
    }
    EXPECT_LT(state.pose.position.y, -0.15);
}

TEST(Vehicle, FollowsItsOwnRuts) {
    // Entering an old track at a slight angle, hands off the wheel.
    const auto drift = [](bool rutted) {
        Game game(field_of({.grip = 0.5f}));
        for (int pass = 0; pass < 3 && rutted; ++pass)
            for (const double x : {19.15, 20.85})
                Roll{.from = {x, 3}, .to = {x, 70}, .speed = 20, .wheel = {0.43f, 0.32f}}.over(game.world);
        jolt::Vehicle truck = game.add_vehicle({20, 8}, south + radians(1.5));
        VehicleState state;
        do
            state = game.drive(truck, {.throttle = state.speed < 4 ? 0.45f : 0.1f}, 0.1);
        while (state.pose.position.z < 48);
        return std::abs(state.pose.position.x - 20);
    };
    EXPECT_GT(drift(false), 0.7);
    EXPECT_LT(drift(true), 0.1);
}

TEST(Vehicle, DrivesOverABridgeWithoutMarkingTheGroundBelow) {
    Game game;
    game.add(box(6, 0.2f, 60), {{20, 0.05, 35}}, JPH::EMotionType::Static);
    jolt::Vehicle truck = game.add_vehicle({20, 10}, south);
    ok(truck.place({{20, 0.15, 10}}));
    const VehicleState state = game.drive(truck, {.throttle = 0.5f}, 4);
    EXPECT_GT(state.pose.position.z, 20);
    EXPECT_NEAR(state.pose.position.y, 0.15, 0.02);
    EXPECT_FALSE(state.wheels[0].on_ground);
    EXPECT_EQ(game.world.ground().volumes().removed, 0);
}

TEST(Vehicle, ATeleportLeavesNoRut) {
    Game game;
    jolt::Vehicle truck = game.add_vehicle({20, 10}, south);
    const double z = game.drive(truck, {.throttle = 0.5f}, 1).pose.position.z;
    ok(truck.place({{21.7, 0, z + 0.8}})); // Near enough that the world would take it for a fast wheel.
    game.drive(truck, {.brake = 1}, 1);
    EXPECT_EQ(height_at(game.world, 21.7, z + 1.85), 0);
}

TEST(Vehicle, DiggingUnderASleepersWheelWakesIt) {
    Game game;
    jolt::Vehicle truck = game.add_vehicle({20, 20}, south, {.chassis = {.size = {0.5f, 1, 2}}});
    game.drive(truck, {.brake = 1}, 3);
    ASSERT_FALSE(game.bodies().IsActive(truck.body()));
    fill(game.world, {0, 412, 419, 11, 21}, -0.1f);
    EXPECT_LT(game.drive(truck, {.brake = 1}, 2).wheels[0].pose.position.y, 0.43 - 0.09);
}

TEST(Vehicle, ItsChassisCollidesWithTheGround) {
    Game game;
    jolt::Vehicle truck = game.add_vehicle({20, 20}, 0);
    ok(truck.place({{20, 3, 20}, axis_angle({0, 0, 1}, std::numbers::pi)}));
    EXPECT_NEAR(game.drive(truck, {.throttle = 1}, 3).pose.position.y, 0.45 + 1.35, 0.02);
    EXPECT_EQ(game.world.ground().volumes().removed, 0);
}

TEST(Vehicle, AGamesOwnVehicleCanBeAddedAndGivenBack) {
    Game game;
    JPH::Body& chassis = *game.bodies().CreateBody({box(1.8f, 0.4f, 4),
                                                    {20, 0.9f, 10},
                                                    JPH::Quat::sIdentity(),
                                                    JPH::EMotionType::Dynamic,
                                                    Physics::moving_layer});
    game.bodies().AddBody(chassis.GetID(), JPH::EActivation::Activate);
    JPH::VehicleConstraintSettings settings;
    for (const JPH::Vec3 at : {JPH::Vec3(1, -0.2f, 1.4f), JPH::Vec3(-1, -0.2f, 1.4f),
                               JPH::Vec3(1, -0.2f, -1.4f), JPH::Vec3(-1, -0.2f, -1.4f)})
        settings.mWheels.emplace_back(new JPH::WheelSettingsWV)->mPosition = at;
    auto* drivetrain = new JPH::WheeledVehicleControllerSettings;
    drivetrain->mDifferentials.resize(1);
    drivetrain->mDifferentials[0].mLeftWheel = 0;
    drivetrain->mDifferentials[0].mRightWheel = 1;
    settings.mController = drivetrain;
    const JPH::Ref<JPH::VehicleConstraint> car = new JPH::VehicleConstraint(chassis, settings);
    const JPH::Ref<JPH::VehicleCollisionTester> own =
        new JPH::VehicleCollisionTesterRay(Physics::moving_layer);
    car->SetVehicleCollisionTester(own);
    game.physics.system().AddConstraint(car);
    game.physics.system().AddStepListener(car);

    ok(game.adapter.add_vehicle(*car));
    EXPECT_TRUE(fails_with(game.adapter.add_vehicle(*car), "already"));
    static_cast<JPH::WheeledVehicleController*>(car->GetController())->SetDriverInput(0.6f, 0, 0, 0);
    game.run(4);
    EXPECT_GT(game.position(chassis.GetID()).z, 13);
    EXPECT_LT(height_at(game.world, 21, 11), -0.03);

    game.adapter.remove_vehicle(*car);
    EXPECT_EQ(car->GetVehicleCollisionTester(), own.GetPtr());
    const std::uint64_t hash = game.world.hash();
    game.run(1);
    EXPECT_EQ(game.world.hash(), hash);
    EXPECT_GT(game.position(chassis.GetID()).y, 0.5);
}

TEST(Vehicle, BadInputIsNamedAndLeavesNoBody) {
    Game game({.ground = {.soil_cell = 0.001}});
    const auto create = [&](const VehicleDef& def, const Pose& pose) {
        return jolt::Vehicle::create(game.adapter, def, pose, 1);
    };
    EXPECT_TRUE(fails_with(create({.mass = -1}, {}), "mass"));
    EXPECT_TRUE(fails_with(create({}, {{NAN, 0, 0}}), "NaN"));
    EXPECT_TRUE(
        fails_with(create({.axles = {{.position = 1, .wheel = {2, 1}}, {.position = -1}}}, {}), "soil cell"));
    EXPECT_EQ(game.physics.system().GetNumBodies(), 1);

    Game other;
    jolt::Vehicle truck = other.add_vehicle({20, 20}, 0);
    EXPECT_TRUE(is_finite(other.drive(truck, {NAN, NAN, NAN, INFINITY}, 0.5).pose.position));
}

} // namespace
} // namespace scree::test
