#include "render/spray.h"
#include "studio.h"

#include <gtest/gtest.h>

namespace scree::test {
namespace {

constexpr DVec3 spot{128, 0, 128};
constexpr Color clay{0.7f, 0.2f, 0.1f};

World wet_clay() {
    return ok(World::create({.soils = {{.layers = {{.material = {.color = clay, .wetness = 0.8f}}}}}}));
}

/// A wheel that faces south and moves at `speed`, while its tread runs `slip` m/s faster.
std::vector<Particle> thrown_by(const World& world, float speed, float slip, bool on_ground = true) {
    const Wheel wheel;
    Spray spray(world, 9.81, 3);
    spray.add(wheel,
              {.pose = {spot + DVec3{0, wheel.radius, 0}},
               .on_ground = on_ground,
               .spin = (speed + slip) / wheel.radius,
               .longitudinal_slip = slip},
              {0, 0, speed}, 0);
    return spray.particles();
}

TEST(Spray, OnlyAWheelThatSlipsOnTheGroundThrowsAny) {
    const World world = wet_clay();
    EXPECT_TRUE(thrown_by(world, 0, 0).empty());
    EXPECT_TRUE(thrown_by(world, 20, 0).empty());
    EXPECT_TRUE(thrown_by(world, 0, 8, false).empty());
    EXPECT_GT(thrown_by(world, 0, 2).size(), 5);
    EXPECT_GT(thrown_by(world, 0, 8).size(), 3 * thrown_by(world, 0, 2).size());
}

TEST(Spray, ClodsAreOfTheSoilAndFlyAboveTheGroundTheWayThatTheTreadSlides) {
    const World world = wet_clay();
    for (const float slip : {-6.0f, 6.0f})
        for (const Particle& clod : thrown_by(world, 0, slip)) {
            EXPECT_EQ(clod.color, clay);
            EXPECT_LT((clod.position.z - spot.z) * slip, 0);
            EXPECT_GT(clod.position.y, 0);
            // Nothing leaves the wheel faster than its tread moves.
            EXPECT_LT(clod.position.y, Wheel{}.radius + slip * slip / (2 * 9.81));
        }
}

TEST(Spray, AShotShowsInThePictureUntilItsSoilHasLanded) {
    const World world = wet_clay();
    Studio studio(world);
    const auto picture = [&](double age) {
        Spray spray(world, 9.81, age);
        spray.add({.position = spot, .radius = 3});
        return studio.shoot(
            {.camera = {spot + DVec3{0, 2, 20}, spot + DVec3{0, 3, 0}}, .spray = spray.particles()});
    };
    const Image before = picture(-1);
    EXPECT_GT(column_difference(before, picture(0.6), Studio::width / 2), 3);
    EXPECT_TRUE(before.rgba == picture(9).rgba);
}

} // namespace
} // namespace scree::test
