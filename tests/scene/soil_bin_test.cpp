#include "scene/soil_bin.h"

#include "support/results.h"

#include <scree/descriptions.h>

namespace scree::test {
namespace {

constexpr Wheel truck_wheel{0.47f, 0.3f};
constexpr std::array bearing_soils{"dry-sand", "sandy-loam", "clayey", "hard-clay",
                                   "wet-clay", "lunar",      "mars"};

struct Integral {
    double load = 0, drawbar = 0, torque = 0, arc_area = 0;
};

/// Wong and Reece's rigid wheel, with the peak stress at the lowest point and an exit angle of zero.
Integral wong_reece(const Bekker& soil, Wheel wheel, double sinkage, double slip, bool with_lift) {
    const double r = wheel.radius;
    const double entry = std::acos(1 - sinkage / r);
    const int slices = 200;
    Integral sum;
    for (int i = 0; i < slices; ++i) {
        const double angle = entry * (i + 0.5) / slices;
        const double pressure =
            (soil.kc / wheel.width + soil.kphi) * std::pow(r * (std::cos(angle) - std::cos(entry)), soil.n);
        const double slid = r * (entry - angle - (1 - slip) * (std::sin(entry) - std::sin(angle)));
        const double shear = (soil.cohesion + pressure * std::tan(soil.friction_angle)) *
                             (1 - std::exp(-slid / soil.shear_modulus));
        const double area = wheel.width * r * entry / slices;
        sum.load += area * (pressure * std::cos(angle) + (with_lift ? shear * std::sin(angle) : 0));
        sum.drawbar += area * (shear * std::cos(angle) - pressure * std::sin(angle));
        sum.torque += area * shear * r;
        sum.arc_area += area;
    }
    return sum;
}

double sinkage_under(const Bekker& soil, Wheel wheel, double load, double slip = 0, bool with_lift = false) {
    double low = 0;
    double high = wheel.radius;
    for (int i = 0; i < 24; ++i)
        (wong_reece(soil, wheel, (low + high) / 2, slip, with_lift).load < load ? low : high) =
            (low + high) / 2;
    return low;
}

/// Every tolerance on sinkage has a floor of 2 mm.
double within(double share, double sinkage) {
    return std::max(share * sinkage, 0.002);
}

SoilBinDef classic(const char* soil) {
    return {.soil = ok(read_soil(soil)), .wheel = truck_wheel, .classic = true};
}

TEST(SoilBin, SinkageIsBekkersIntegralForAnySoilWheelAndLoad) {
    const std::array<std::pair<Wheel, double>, 4> wheels{
        {{truck_wheel, 6000}, {{0.25f, 0.4f}, 300}, {{0.9f, 0.62f}, 30000}, {{0.33f, 0.11f}, 900}}};
    for (const char* soil : bearing_soils) {
        for (const auto& [wheel, load] : wheels) {
            SoilBinDef def = classic(soil);
            def.wheel = wheel;
            def.load = load;
            const double expected = sinkage_under(*def.soil.bekker, wheel, load);
            EXPECT_NEAR(ok(run_soil_bin(def)).sinkage, expected, within(0.03, expected))
                << soil << ", " << load << " N";
        }
    }
}

TEST(SoilBin, SinkageDoesNotDependOnTheRateOrTheCell) {
    for (const char* soil : bearing_soils) {
        SoilBinDef def = classic(soil);
        const double sinkage = ok(run_soil_bin(def)).sinkage;
        for (const auto& [rate, cell] : {std::pair{30, 0.05}, {240, 0.05}, {60, 0.02}}) {
            def.rate = rate;
            def.soil_cell = cell;
            EXPECT_NEAR(ok(run_soil_bin(def)).sinkage, sinkage, within(0.02, sinkage)) << soil;
        }
    }
}

TEST(SoilBin, DrawbarPullRisesWithSlipAsWongAndReeceSayAndStaysUnderTheLimit) {
    for (const char* soil : bearing_soils) {
        SoilBinDef def = classic(soil);
        const Bekker& bekker = *def.soil.bekker;
        double last = -def.load;
        for (const double slip : {0.0, 0.1, 0.2, 0.4, 0.6, 0.9}) {
            SCOPED_TRACE(testing::Message() << soil << " at " << slip);
            def.slip = slip;
            const SoilBinRun run = ok(run_soil_bin(def));
            EXPECT_GE(run.drawbar, std::exchange(last, run.drawbar));
            for (const bool with_lift : {false, true}) {
                const Integral expected =
                    wong_reece(bekker, def.wheel, sinkage_under(bekker, def.wheel, def.load, slip, with_lift),
                               slip, with_lift);
                EXPECT_NEAR(run.drawbar, expected.drawbar, 0.1 * def.load) << "lift " << with_lift;
                if (with_lift)
                    continue;
                EXPECT_NEAR(run.torque, expected.torque, 0.1 * def.load * def.wheel.radius);
                EXPECT_LT(run.drawbar,
                          bekker.cohesion * expected.arc_area + def.load * std::tan(bekker.friction_angle));
            }
        }
    }
}

TEST(SoilBin, MatchesAMeasuredWheelAtAnyRate) {
    // Carnegie Mellon's Robomechanics Lab: slip, pull in N and sinkage in m, and their fit for the sand.
    const std::array<std::array<double, 3>, 4> measured{
        {{0, -1.3, 0.0144}, {0.2, 0.7, 0.0179}, {0.5, 1.0, 0.0227}, {0.9, 1.5, 0.0257}}};
    SoilBinDef def{.soil = {.bekker = Bekker{1.46f, 0, 8e6f, 1000, radians(29.0f), 0.021f}},
                   .wheel = {0.058f, 0.05f},
                   .load = 24,
                   .speed = 0.01};
    SoilBinRun last;
    for (const auto& [slip, pull, sinkage] : measured) {
        def.slip = slip;
        const SoilBinRun run = ok(run_soil_bin(def));
        EXPECT_NEAR(run.sinkage, sinkage, 0.3 * sinkage);
        EXPECT_NEAR(run.drawbar, pull, 0.2 * def.load);
        EXPECT_GT(run.sinkage, std::exchange(last, run).sinkage);
    }
    def.rate = 1000;
    const SoilBinRun fast = ok(run_soil_bin(def));
    EXPECT_NEAR(fast.sinkage, last.sinkage, 0.0002);
    EXPECT_NEAR(fast.drawbar, last.drawbar, 0.1);
}

TEST(SoilBin, AParkedWheelBearsOnBothSidesAndIsStill) {
    for (const char* soil : bearing_soils) {
        SoilBinDef def = classic(soil);
        def.speed = 0;
        const double expected = sinkage_under(*def.soil.bekker, def.wheel, def.load / 2);
        for (const bool plain : {true, false}) {
            def.classic = plain;
            const SoilBinRun run = ok(run_soil_bin(def));
            EXPECT_NEAR(run.sinkage, expected, within(0.05, expected)) << soil;
            EXPECT_LT(run.jitter, 0.00005) << soil;
        }
    }
}

TEST(SoilBin, ASecondPassRunsOnFirmerGround) {
    SoilBinDef def = classic("sandy-loam");
    def.slip = 0.2;
    std::array<SoilBinRun, 3> runs;
    for (def.passes = 1; def.passes <= 3; ++def.passes)
        runs[def.passes - 1] = ok(run_soil_bin(def));
    EXPECT_LT(runs[1].sinkage - runs[0].sinkage, runs[0].sinkage / 2);
    EXPECT_LT(runs[2].sinkage - runs[1].sinkage, runs[1].sinkage - runs[0].sinkage);
    EXPECT_GT(runs[2].sinkage, runs[1].sinkage);
}

TEST(SoilBin, ALoadThatSnowCannotCarryRestsOnTheFirmBase) {
    const SoilBinDef def = classic("snow");
    const SoilBinRun run = ok(run_soil_bin(def));
    EXPECT_TRUE(run.on_firm_base);
    EXPECT_NEAR(run.sinkage, def.soil.layers[0].thickness + def.soil.layers[1].thickness, 0.001);
    EXPECT_FALSE(ok(run_soil_bin(classic("mars"))).on_firm_base);
}

TEST(SoilBin, BadInputIsNamed) {
    const Soil sand = ok(read_soil("dry-sand"));
    EXPECT_TRUE(fails_with(run_soil_bin({}), "bekker is missing"));
    EXPECT_TRUE(fails_with(run_soil_bin({.soil = sand, .slip = 1}), "slip"));
    EXPECT_TRUE(fails_with(run_soil_bin({.soil = sand, .load = NAN}), "load"));
    EXPECT_TRUE(fails_with(run_soil_bin({.soil = sand, .speed = 0.001, .rate = 10000}), "steps"));
}

} // namespace
} // namespace scree::test
