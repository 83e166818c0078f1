#include "support/random.h"
#include "support/worlds.h"

namespace scree::test {
namespace {

constexpr Bekker sand{1.1f, 990, 1528430, 1040, radians(28.0f), 0.02f};
constexpr double sand_sinkage = 0.0904; // Bekker's integral for a wheel of 0.47 x 0.3 m under 6 kN.

Soil soil_of(const Bekker& bekker) {
    return {.layers = {{.thickness = 1}},
            .repose_angle = radians(90.0f),
            .model = SoilModel::bekker,
            .bekker = bekker};
}

/// A wheel under a steady load, which a host moves about and the soil seats.
struct Rig {
    World* world;
    Pose pose;
    Wheel wheel{0.47f, 0.3f};
    float load = 6000;
    Vec3 down{0, -1, 0};
    WheelContact contact{};

    void move(Vec3 velocity, double seconds, float slip = 0, double rate = 60) {
        for (int step = 0; step < seconds * rate; ++step) {
            const Pose last = pose;
            pose.position = pose.position + to_double(velocity) / rate;
            const float forward = dot(velocity, rotate(pose.rotation, Vec3{0, 0, 1}));
            contact = world
                          ->contact({.wheel = wheel,
                                     .pose = pose,
                                     .direction = down,
                                     .load = load,
                                     .velocity = velocity,
                                     .spin = forward / (1 - slip) / wheel.radius,
                                     .dt = static_cast<float>(1 / rate),
                                     .churn = contact.churn})
                          .value();
            pose.position = pose.position + to_double(down * contact.distance);
            ok(world->press({.wheel = wheel,
                             .from = std::abs(contact.distance) > 0.2f * wheel.radius ? pose : last,
                             .to = pose,
                             .load = load,
                             .seated = true}));
            ok(world->step(1 / rate));
        }
    }
};

TEST(Bekker, SinkageIsTheSameAtAnyHeadingSlopeAndLattice) {
    Random random(1);
    for (int i = 0; i < 12; ++i) {
        const DVec2 slope{random.real(-0.25, 0.25), random.real(-0.25, 0.25)};
        const DVec2 row_step = i % 2 == 0 ? DVec2{0, 1} : DVec2{0.5, std::sqrt(0.75)};
        const auto heights = heights_of(
            33, 33, [&](double x, double z) { return dot(slope, DVec2{x - 20, -12} + row_step * z); });
        World world =
            ok(World::create({.ground = {.columns = 33, .rows = 33, .heights = heights, .row_step = row_step},
                              .soils = {soil_of(sand)}}));
        const DVec3 normal = normalized(DVec3{-slope.x, 1, -slope.z});
        const Quat rotation =
            axis_angle(to_float(normalized(cross(DVec3{0, 1, 0}, normal))), std::acos(normal.y)) *
            axis_angle({0, 1, 0}, random.real(0, 7));
        Rig rig{
            .world = &world, .pose = {DVec3{20, 0, 12} + normal * 0.47, rotation}, .down = to_float(-normal)};
        rig.move(rotate(rotation, Vec3{0, 0, 2}), 1.5);
        EXPECT_NEAR(rig.contact.sinkage, sand_sinkage, 0.002);
        EXPECT_NEAR(
            -world.ground()
                    .surface_at(rig.pose.position - rotate(rotation, DVec3{0, 0, 1.5}) - normal * 0.38)
                    ->change *
                normal.y,
            sand_sinkage, 0.003);
    }
}

TEST(Bekker, ARutHoldsTheVolumeThatTheWheelSweptAndNoneIsLost) {
    World world = flat_world(soil_of(sand), 0.0625);
    Rig rig{&world, {{5, 0.47, 5}}};
    rig.move({0, 0, 2}, 1);
    const double before = world.ground().volumes().removed;
    rig.move({0, 0, 2}, 2.5);
    EXPECT_NEAR((world.ground().volumes().removed - before) / (5 * 0.3 * sand_sinkage), 1, 0.03);
    EXPECT_EQ(volume_gained(world), -world.ground().volumes().compacted);
    EXPECT_GT(height_at(world, 5.3, 8), 0.02);
}

TEST(Bekker, AnImprintThatWasNotSeatedSinksByItsLoad) {
    World world = flat_world(soil_of(sand));
    const Roll roll{.from = {5, 5}, .to = {9, 11}, .speed = 10};
    roll.over(world);
    for (const double depth : roll.depths(world))
        ASSERT_NEAR(depth, sand_sinkage, 0.003);
}

TEST(Bekker, ALightSlowWheelIsTheSameAfterStoppingAndReversing) {
    for (const double rate : {60, 1000}) {
        World world = flat_world(soil_of({1.46f, 0, 8e6f, 1000, radians(29.0f), 0.021f}), 0.005);
        Rig rig{.world = &world, .pose = {{5, 0.058, 5}}, .wheel = {0.058f, 0.05f}, .load = 24};
        rig.move({0, 0, 0.01f}, 15, 0.2f, rate);
        const WheelContact steady = rig.contact;
        rig.move({}, 2, 0, rate);
        EXPECT_NEAR(rig.contact.sinkage, steady.sinkage, 0.001);

        rig.move({0, 0, 0.01f}, 5, 0.2f, rate);
        EXPECT_NEAR(rig.contact.sinkage, steady.sinkage, 0.0003);
        // Back along its own rut, and out of the far end onto fresh sand.
        rig.move({0, 0, -0.01f}, 35, 0.2f, rate);
        EXPECT_NEAR(rig.contact.sinkage, steady.sinkage, 0.0003);
        EXPECT_NEAR(rig.contact.traction, -steady.traction, 0.2);
        EXPECT_NEAR(rig.contact.resistance_behind, steady.resistance_ahead, 0.2);
    }
}

TEST(Bekker, ADroppedWheelNeverGainsEnergy) {
    const double mass = 600;
    for (const double rate : {30, 60, 1000}) {
        for (const Bekker& bekker : {sand, Bekker{0.13f, 12700, 1555950, 68950, radians(34.0f), 0.006f}}) {
            World world = flat_world(soil_of(bekker));
            Pose pose{{5.01, 1.47, 5.02}};
            double speed = 0; // Downward.
            const double start = mass * 9.81 * pose.position.y;
            for (int step = 0; step < 3 * rate; ++step) {
                const Pose last = pose;
                // Backward Euler: with no soil it would fall by load / stiffness.
                const double stiffness = mass * rate * rate;
                const double fall = speed / rate + 9.81 / (rate * rate);
                pose.position.y -= fall;
                const auto contact = world.contact({.wheel = {0.47f, 0.3f},
                                                    .pose = pose,
                                                    .stiffness = static_cast<float>(stiffness),
                                                    .velocity = {0, static_cast<float>(-speed), 0}});
                pose.position.y -= contact ? contact->distance : 0;
                speed = (last.position.y - pose.position.y) * rate;
                ok(world.press({.wheel = {0.47f, 0.3f}, .from = last, .to = pose, .seated = true}));
                ok(world.step(1 / rate));
                ASSERT_LE(mass * (9.81 * pose.position.y + speed * speed / 2), start);
                ASSERT_TRUE(step < 0.7 * rate || pose.position.y < 0.5)
                    << "it bounced out at " << rate << " Hz";
            }
            EXPECT_TRUE(rate > 60 || std::abs(speed) < 0.01);
            EXPECT_LT(height_at(world, 5, 5), -0.002);
        }
    }
}

TEST(Bekker, ASlidingWheelIsResistedByShearAndByTheSoilBesideIt) {
    const auto side_force = [](float ploughing, float sideways) {
        Bekker bekker = sand;
        bekker.ploughing = ploughing;
        World world = flat_world(soil_of(bekker));
        Rig rig{&world, {{15, 0.47, 5}}};
        rig.move({sideways, 0, 2}, 1);
        return rig.contact.lateral_force;
    };
    EXPECT_NEAR(side_force(1, 0), 0, 1);
    EXPECT_LT(side_force(0, 0.2f), -500);
    EXPECT_LT(side_force(0, 1), side_force(0, 0.2f));
    EXPECT_GT(side_force(0, 1), -1.2 * 6000 * std::tan(sand.friction_angle));
    EXPECT_LT(side_force(1, 1), side_force(0, 1) - 100);
    EXPECT_NEAR(side_force(1, -1), -side_force(1, 1), 30);
}

TEST(Bekker, TheScalarPathGivesTheSameBits) {
    const auto run = [](bool scalar) {
        World world = ok(World::create({.ground = {.columns = 33, .rows = 33, .soil_cell = 0.03},
                                        .soils = {soil_of(sand)},
                                        .scalar = scalar}));
        Rig rig{&world, {{5, 0.47, 5}, axis_angle({0, 1, 0}, 0.6) * axis_angle({0, 0, 1}, 0.2)}};
        rig.move({1, 0, 2}, 1, 0.4f);
        rig.move({-2, 0, 0}, 0.5);
        return std::tuple(world.hash(), rig.contact.traction, rig.contact.lateral_force,
                          rig.contact.resistance_ahead);
    };
    EXPECT_EQ(run(true), run(false));
}

TEST(Bekker, NoQueryGivesANaN) {
    Random random(3);
    const auto wild = [&](double low, double high) {
        return static_cast<float>(std::pow(10, random.real(low, high))) *
               (random.whole(0, 9) == 0 ? 0.0f : 1.0f);
    };
    int found = 0;
    for (int i = 0; i < 60; ++i) {
        World world = flat_world(soil_of({random.single(0.01, 3), wild(0, 10), wild(0, 11) + 1, wild(0, 7),
                                          random.single(0, 1.2), random.single(1e-4, 1)}),
                                 random.real(0.01, 0.25));
        for (int j = 0; j < 20; ++j) {
            const Wheel wheel{random.single(0.01, 2), random.single(0.01, 2)};
            const auto contact = world.contact({wheel,
                                                {{random.real(-1, 3), random.real(-1, 2) * wheel.radius, 3},
                                                 axis_angle({0.6f, 0, 0.8f}, random.real(0, 2))},
                                                {0, -1, random.single(-1, 1)},
                                                wild(-3, 7.4),
                                                wild(0, 14),
                                                {wild(-6, 3), 0, -wild(-6, 3)},
                                                wild(-6, 6),
                                                wild(-6, 0),
                                                wild(-3, 1)});
            if (!contact)
                continue;
            ++found;
            for (const float value : {contact->distance, contact->load, contact->sinkage, contact->traction,
                                      contact->free_traction, contact->max_traction,
                                      contact->resistance_ahead, contact->resistance_behind,
                                      contact->lateral_force, contact->max_lateral_force, contact->churn})
                ASSERT_TRUE(std::isfinite(value));
        }
    }
    EXPECT_GT(found, 300);
    const World world = flat_world(soil_of(sand));
    EXPECT_FALSE(world.contact(WheelContactQuery{.pose = {{5, 0.4, 5}}, .load = NAN}));
    EXPECT_FALSE(world.contact(WheelContactQuery{.pose = {{5, NAN, 5}}, .load = 10}));
    EXPECT_FALSE(world.contact(WheelContactQuery{.pose = {{5, 9, 5}}, .load = 10}));
    EXPECT_FALSE(flat_world().contact(WheelContactQuery{.pose = {{5, 0.4, 5}}, .load = 10}));
}

TEST(Bekker, ImpossibleValuesAreRefusedAndSlipsOfUnitsWarnedOf) {
    EXPECT_TRUE(fails_with(validate({.model = SoilModel::bekker}), "bekker is missing"));
    EXPECT_TRUE(fails_with(validate(soil_of({.n = -1})), "bekker.n"));
    EXPECT_TRUE(fails_with(validate(soil_of({.kc = 0, .kphi = 0})), "bekker.kphi"));
    EXPECT_TRUE(fails_with(validate(soil_of({.friction_angle = 2})), "bekker.friction_angle"));
    EXPECT_TRUE(warnings(soil_of(sand)).empty());
    const auto found = warnings(soil_of({1.1f, 0.99f, 1528.43f, 1.04f, radians(28.0f), 0.02f}));
    ASSERT_EQ(found.size(), 2);
    EXPECT_NE(found[0].find("kphi is 1528.43 N/m^(n+2), which looks like kN"), std::string::npos);
    EXPECT_NE(found[1].find("cohesion"), std::string::npos);
}

} // namespace
} // namespace scree::test
