#include "soil/reference_ground.h"
#include "support/random.h"
#include "support/worlds.h"
#include "world/stream/input.h"

namespace scree::test {
namespace {

/// The library and the reference on the same sloping 8 x 8 m.
class Twins {
public:
    Twins(const Soil& soil, double cell, DVec2 slope)
        : world_(make_world(soil, cell, slope)), region_(world_.ground().extent(0)),
          reference_(region_.columns, region_.rows, cell, fine_heights(), soil) {}

    const Ground& ground() const { return world_.ground(); }

    void press(const WheelImprint& imprint, double dt) {
        ok(world_.press(imprint));
        ok(world_.step(dt));
        // Both take the same rounded input, so that only the kernels differ.
        const Quantizer quantizer({}, length(ground().lattice(0).column_step));
        reference_.press(quantizer.wheel(quantizer.pack(imprint)), dt);
    }
    void roll(const Roll& roll) {
        for (int step = 0; step < roll.steps(); ++step)
            press(roll.imprint(ground(), step), 1 / roll.rate);
    }

    void expect_agreement(double tolerance) const {
        const std::vector<float> change = change_in(world_, region_);
        double worst = 0;
        for (int z = 0; z < region_.rows; ++z)
            for (int x = 0; x < region_.columns; ++x)
                worst = std::max(worst, std::abs(change[z * region_.columns + x] - reference_.change(x, z)));
        EXPECT_LT(worst, tolerance);
        EXPECT_GT(ground().deepest_cut(), 0.01);
        EXPECT_NEAR(ground().volumes().removed / reference_.removed(), 1, 0.003);
        EXPECT_NEAR(ground().volumes().heaped / reference_.heaped(), 1, 0.01);
    }

private:
    static World make_world(const Soil& soil, double cell, DVec2 slope) {
        const auto heights = heights_of(9, 9, [&](double x, double z) { return dot(slope, {x, z}); });
        return ok(World::create(
            {.ground = {.columns = 9, .rows = 9, .heights = heights, .soil_cell = cell}, .soils = {soil}}));
    }
    std::vector<float> fine_heights() const {
        std::vector<float> heights(region_.size());
        ok(ground().read_heights(region_, heights));
        return heights;
    }

    World world_;
    Region region_;
    ReferenceGround reference_;
};

TEST(Reference, AgreesAtAnySteerCamberSlopeSlipAndLoad) {
    Random random(1);
    for (int i = 0; i < 30; ++i) {
        SCOPED_TRACE(i);
        Twins twins({}, i % 5 == 0 ? 0.02 : 0.05, {random.real(-0.3, 0.3), random.real(-0.3, 0.3)});
        const double heading = random.real(0, 7);
        const DVec2 half{1.5 * std::sin(heading), 1.5 * std::cos(heading)};
        twins.roll({.from = DVec2{4, 4} - half,
                    .to = DVec2{4, 4} + half,
                    .speed = random.real(1, 3),
                    .wheel = {random.single(0.35, 0.6), random.single(0.2, 0.45)},
                    .load = random.single(3000, 7000),
                    .longitudinal_slip = random.single(-1, 1),
                    .lateral_slip = random.single(-0.5, 0.5),
                    .steer = random.real(-0.4, 0.4),
                    .camber = random.real(-0.5, 0.5)});
        twins.expect_agreement(0.0005);
    }
}

TEST(Reference, AgreesThroughLayersAndALookUpTableDownToTheFloor) {
    const Soil soil{.layers = {{{.softness = 1}, 0.08f}, {{.softness = 0.5f}, 0.06f}},
                    .depth_multiplier = {{0, 0.6f}, {0.05f, 1.3f}, {0.1f, 0.4f}, {0.14f, 1}},
                    .berm = {.profile = {1, 0, 3}, .width = 0.3f, .max_height = 0.05f, .compaction = 0.1f}};
    Twins twins(soil, 0.05, {});
    for (int pass = 0; pass < 6; ++pass)
        twins.roll({.from = {2, 2}, .to = {5, 6}});
    // A sample that meets a layer's edge a rounding sooner in one takes that push at the other's rate.
    twins.expect_agreement(0.01);
    EXPECT_NEAR(twins.ground().deepest_cut(), 0.14, 1e-4);
}

TEST(Reference, AgreesForAWheelThatLandsAndSpinsOnTheSpot) {
    Twins twins({}, 0.05, {});
    const Pose pose{{4.01, 0.4, 4.02}, axis_angle({0, 1, 0}, 0.3)};
    for (int step = 0; step < 40; ++step)
        twins.press({.from = pose,
                     .to = pose,
                     .load = 6000,
                     .normal_speed = step < 5 ? 2.0f : 0,
                     .longitudinal_slip = 6},
                    1.0 / 60);
    twins.expect_agreement(0.0005);
}

TEST(Reference, AgreesForAFastSweep) {
    Twins twins({}, 0.05, {0.1, 0});
    twins.roll({.from = {1, 1.5}, .to = {7, 6.5}, .speed = 40});
    // The library raises one berm for three poses, which differs a little at each end of the rut.
    twins.expect_agreement(0.008);
}

} // namespace
} // namespace scree::test
