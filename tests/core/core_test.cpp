#include "core/noise.h"
#include "core/trig.h"
#include "support/random.h"
#include "support/results.h"

#include <scree/vehicle.h>

namespace scree::test {
namespace {

TEST(Trig, AgreesWithTheStandardLibrary) {
    Random random(1);
    for (int i = 0; i < 2000; ++i) {
        const double angle = random.real(-50, 50);
        EXPECT_NEAR(sin_cos(angle).sin, std::sin(angle), 1e-14);
        EXPECT_NEAR(sin_cos(angle).cos, std::cos(angle), 1e-14);
        EXPECT_NEAR(exponential(angle) / std::exp(angle), 1, 1e-13);
        EXPECT_NEAR(power(std::exp(angle), 1.46) / std::exp(angle * 1.46), 1, 1e-12);
    }
}

TEST(Quat, TurnsCounterClockwiseAndComposesRightToLeft) {
    const Quat about_y = axis_angle({0, 1, 0}, radians(90.0));
    const Quat about_z = axis_angle({0, 0, 1}, radians(90.0));
    EXPECT_LT(length(rotate(about_y, DVec3{0, 0, 1}) - DVec3{1, 0, 0}), 1e-6);
    EXPECT_LT(length(rotate(about_z * about_y, DVec3{0, 0, 1}) - DVec3{0, 1, 0}), 1e-6);
    EXPECT_LT(length(rotate(inverse(about_y), DVec3{1, 0, 0}) - DVec3{0, 0, 1}), 1e-6);
}

TEST(Graph, IsStraightBetweenPointsAndLevelBeyond) {
    const Graph graph{{1, 10}, {3, 20}, {4, 0}};
    EXPECT_EQ(graph(-5), 10);
    EXPECT_EQ(graph(2), 15);
    EXPECT_EQ(graph(3.5f), 10);
    EXPECT_EQ(graph(9), 0);
    EXPECT_EQ(Graph()(1), 0);
}

TEST(Noise, IsSmoothBoundedAndFollowsItsSeed) {
    Random random(2);
    double difference = 0;
    for (int i = 0; i < 500; ++i) {
        const DVec2 point{random.real(-100, 100), random.real(-100, 100)};
        const double value = fractal_noise(point, 4, 7);
        EXPECT_LT(std::abs(value), 2);
        EXPECT_NEAR(fractal_noise(point + DVec2{1e-4, 1e-4}, 4, 7), value, 2e-3);
        difference += std::abs(fractal_noise(point, 4, 8) - value) / 500;
    }
    EXPECT_GT(difference, 0.1);
}

TEST(VehicleDef, AnImpossibleFieldIsNamed) {
    EXPECT_TRUE(validate(VehicleDef{}));
    EXPECT_TRUE(fails_with(validate({.mass = -5}), "mass must be from 0.1 to 1e+06 kg, not -5"));
    EXPECT_TRUE(fails_with(validate({.mass = NAN}), "mass"));
    EXPECT_TRUE(fails_with(validate({.axles = {{}}}), "axles must have 2 to 8"));
    EXPECT_TRUE(fails_with(validate({.axles = {{.position = -1}, {.position = 1}}}), "axles[1].position"));
    EXPECT_TRUE(fails_with(validate({.axles = {{.position = 2}, {.position = 1}}}), "center_of_mass"));
    EXPECT_TRUE(
        fails_with(validate({.engine = {.torque_curve = {{1, 1}, {0, 1}}}}), "engine.torque_curve[1]"));
}

} // namespace
} // namespace scree::test
