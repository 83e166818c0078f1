#include "jolt/game.h"

#include <scree/descriptions.h>

#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace scree::test {
namespace {

constexpr double south = std::numbers::pi;
constexpr float lunar_gravity = 1.62f;

WorldDef bedrock(std::span<const float> heights = {}) {
    return {.ground = {.columns = 65, .rows = 65, .heights = heights},
            .soils = {{.layers = {{{.grip = 0.8f, .rolling_resistance = 0, .softness = 0}}}}}};
}

class Rover : public testing::Test {
protected:
    void start(const WorldDef& world, float gravity = 9.81f, double heading = south) {
        rover_.reset();
        game_ = std::make_unique<Game>(world);
        game_->physics.system().SetGravity({0, -gravity, 0});
        rover_ = std::make_unique<jolt::Vehicle>(game_->add_vehicle({20, 20}, heading, def));
        command({.speed = 0}, 3);
    }
    VehicleState command(std::span<const WheelCommand> wheels, double seconds) {
        game_->run(seconds, [&] { rover_->drive(wheels, Game::dt); });
        return drive({}, 0);
    }
    VehicleState command(const WheelCommand& every_wheel, double seconds) {
        return command(std::vector(6, every_wheel), seconds);
    }
    VehicleState drive(const DriverInput& input, double seconds) {
        return game_->drive(*rover_, input, seconds);
    }
    Game& game() { return *game_; }

    /// Drives the left wheels over what lies at z = 22. Returns the least load, as a share of the usual.
    double least_load_crossing(double height) {
        double least = 1;
        std::array<double, 6> highest{};
        double most_roll = 0;
        drive({.throttle = 0.2f}, 1);
        for (int step = 0; step < 60 * 16; ++step) {
            const VehicleState state = drive({.throttle = 0.2f}, Game::dt);
            for (std::size_t i = 0; i < 6; ++i) {
                least = std::min<double>(least, state.wheels[i].load / (def.mass * lunar_gravity / 6));
                highest[i] = std::max(highest[i], state.wheels[i].pose.position.y - radius);
            }
            most_roll = std::max(most_roll, std::abs(rotate(state.pose.rotation, DVec3{1, 0, 0}).y));
        }
        for (std::size_t i = 0; i < 6; ++i)
            EXPECT_NEAR(highest[i], i % 2 == 0 ? height : 0, 0.03) << "wheel " << i;
        EXPECT_GT(drive({}, 0).pose.position.z, 23.3);
        EXPECT_LT(most_roll, 0.5 * height / def.axles[0].track); // The linkage averages the wheels' heights.
        return least;
    }

    VehicleDef def = ok(read_vehicle("rover"));
    float radius = def.axles[0].wheel.radius;

private:
    std::unique_ptr<Game> game_;
    std::unique_ptr<jolt::Vehicle> rover_;
};

TEST_F(Rover, KeepsEveryWheelLoadedOverABoulderOnTheMoon) {
    start(bedrock(), lunar_gravity);
    game().add(new JPH::SphereShape(0.6f), {{20.75, 0.25 - 0.6, 22}}, JPH::EMotionType::Static);
    EXPECT_GT(least_load_crossing(0.25), 0.15);
}

TEST_F(Rover, KeepsEveryWheelLoadedOverARockInTheGround) {
    start(bedrock(), lunar_gravity);
    const Region region{.level = 0, .x = 400, .z = 425, .columns = 31, .rows = 31};
    std::vector<float> heights;
    for (int z = -15; z <= 15; ++z)
        for (int x = -15; x <= 15; ++x)
            heights.push_back(std::max(0.2f - 0.0025f * static_cast<float>(x * x + z * z), 0.0f));
    ok(game().world.replace_heights(region, heights));
    EXPECT_GT(least_load_crossing(0.2), 0.15);
}

TEST_F(Rover, SharesItsWeightAsItsLeversSay) {
    def.chassis.center_of_mass.z = 0.15f;
    def.rocker_bogie.bogie.position = -0.3f;
    start(bedrock());
    const VehicleState state = drive({}, 0);
    const double side = def.mass * 9.81 / 2;
    const double front = side * (0.15 + 0.3) / (0.9 + 0.3);
    EXPECT_NEAR(state.wheels[0].load, front, 0.03 * side);
    EXPECT_NEAR(state.wheels[3].load, (side - front) * 2 / 3, 0.03 * side);
    EXPECT_NEAR(state.wheels[4].load, (side - front) / 3, 0.03 * side);
}

TEST_F(Rover, ItsDifferentialTurnsTheRockersOppositeWays) {
    start(bedrock());
    game().add(box(0.5f, 0.1f, 0.5f), {{20.75, 0.05, 21.6}}, JPH::EMotionType::Static);
    command({.speed = 1}, 2.9);
    const VehicleState state = command({.speed = 0}, 2);
    const auto pitch = [&](const Pose& link) {
        return rotate(inverse(state.pose.rotation) * link.rotation, DVec3{0, 0, 1}).y;
    };
    EXPECT_NEAR(pitch(state.rockers[0]), 0.1 / 1.35 / 2, 0.005);
    EXPECT_NEAR(pitch(state.rockers[1]), -pitch(state.rockers[0]), 1e-4);
}

TEST_F(Rover, HoldsAWheelSpeedUphillAndStandsStillThere) {
    const auto heights = heights_of(65, 65, [](double, double z) { return 0.3 * z; });
    start(bedrock(heights));
    for (const float speed : {2.0f, 0.05f, -1.0f}) {
        const VehicleState state = command({.speed = speed}, 2);
        for (const WheelState& wheel : state.wheels)
            EXPECT_NEAR(wheel.spin, speed, 1e-3);
        EXPECT_NEAR(state.speed, speed * radius, 0.005);
    }
    const DVec3 parked = command({.speed = 0}, 2).pose.position;
    EXPECT_LT(length(command({.speed = 0}, 20).pose.position - parked), 0.002);
}

TEST_F(Rover, ATorqueAcceleratesItByNewtonsLawAndIsLimited) {
    def.motor.max_torque = 5;
    const double mass = def.mass + 6 * 0.7 * def.axles[0].wheel_mass;
    for (const auto& [wheel, torque] : {std::pair(WheelCommand{.torque = 3}, 3.0),
                                        {{.torque = -100}, -5.0},
                                        {{.speed = 5}, 5.0},
                                        {{.torque = std::nanf("")}, 0.0}}) {
        start(bedrock());
        EXPECT_NEAR(command(wheel, 1).speed, 6 * torque / radius / mass, 0.015);
    }
}

TEST_F(Rover, SteersRoundOneCentreWithoutScrubbing) {
    start(bedrock());
    const VehicleState state = drive({.throttle = 0.3f, .steer = 0.5f}, 4);
    EXPECT_LT(state.pose.position.x, 19.9); // Heading south, the right is west.
    const double full_lock = 0.75 + 0.9 / std::tan(radians(55.0));
    EXPECT_NEAR(state.speed / -state.angular_velocity.y, 2 * full_lock, 0.05);
    for (const WheelState& wheel : state.wheels) {
        EXPECT_NEAR(wheel.lateral_slip, 0, 0.005);
        EXPECT_NEAR(wheel.longitudinal_slip, 0, 0.005);
    }
}

TEST_F(Rover, TurnsOnTheSpotWithItsCornersToedIn) {
    start(bedrock());
    const float toe = std::atan2(0.9f, 0.75f);
    const float rate = 0.3f; // rad/s, to the left.
    const float corner = rate * std::hypot(0.9f, 0.75f) / radius;
    const float middle = rate * 0.75f / radius;
    const std::array<WheelCommand, 6> wheels{
        {{-corner, 0, -toe}, {corner, 0, toe}, {-middle}, {middle}, {-corner, 0, toe}, {corner, 0, -toe}}};
    const VehicleState state = command(wheels, 6);
    EXPECT_NEAR(state.angular_velocity.y, rate, 0.005);
    EXPECT_NEAR(state.wheels[1].steer_angle, toe, 1e-5);
    EXPECT_LT(length(horizontal(state.pose.position) - DVec2{20, 20}), 0.05);
}

TEST(WheelCommands, DriveATruckAndThenHandItBackToItsDriver) {
    Game game(bedrock());
    jolt::Vehicle truck = game.add_vehicle({20, 10}, south);
    const std::vector<WheelCommand> wheels(4, {.speed = 5});
    game.run(4, [&] { truck.drive(wheels, Game::dt); });
    EXPECT_NEAR(game.drive(truck, {}, 0).speed, 5 * 0.43, 0.01);
    EXPECT_GT(game.drive(truck, {.throttle = 1}, 2).speed, 5);
}

} // namespace
} // namespace scree::test
