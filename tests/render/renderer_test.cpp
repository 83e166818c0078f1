#include "core/noise.h"
#include "render/land_maps.h"
#include "render/models/vehicle_look.h"
#include "studio.h"

#include <gtest/gtest.h>

namespace scree::test {
namespace {

constexpr DVec3 middle{128, 0, 128}; // Of the default ground.

World rough_world(GroundDef ground, double relief) {
    std::vector<float> heights;
    for (int z = 0; z < ground.rows; ++z)
        for (int x = 0; x < ground.columns; ++x)
            heights.push_back(static_cast<float>(relief * fractal_noise({x / 9.0, z / 9.0}, 4, 1)));
    ground.heights = heights;
    return ok(World::create({.ground = ground}));
}

TEST(Renderer, ARutShowsWhereItIsAndNowhereElseFromNearAndFar) {
    World world = ok(World::create());
    Studio studio(world);
    // At the farthest, a pixel is wider than the rut, which lies between the samples of the coarse levels.
    const DVec3 on_rut = middle + DVec3{0.4, 0, 0};
    const std::vector<double> spans{3, 20, 80};
    std::vector<Image> before;
    before.reserve(spans.size());
    for (const double span : spans)
        before.push_back(studio.shoot({.camera = looking_down(on_rut, span)}));

    roll_south(world, on_rut - DVec3{0, 0, 50}, 100, &studio.renderer());
    for (std::size_t i = 0; i < spans.size(); ++i) {
        const Image after = studio.shoot({.camera = looking_down(on_rut, spans[i])});
        EXPECT_GT(column_difference(before[i], after, Studio::width / 2), 5) << spans[i] << " m";
        EXPECT_LT(column_difference(before[i], after, Studio::width / 8), 0.1) << spans[i] << " m";
    }
}

TEST(Renderer, UpdatingAsTheGroundChangesAndTheCameraMovesEqualsDrawingAfresh) {
    World world = rough_world({}, 1);
    Studio studio(world);
    const auto from_above = [](double z) { return Frame{.camera = {{125, 4, z - 6}, {128, 0, z}}}; };
    for (int z = 60; z < 140; z += 20) {
        roll_south(world, {128, 0, static_cast<double>(z)}, 20, &studio.renderer());
        studio.shoot(from_above(z + 10));
    }
    roll_south(world, {128.6, 0, 120}, 15, &studio.renderer());
    const Frame frame = from_above(128);
    const Image rutted = studio.shoot(frame);
    EXPECT_TRUE(rutted.rgba == studio.shoot_afresh(world, frame).rgba);

    ok(world.reset_ground({{120, -9, 126}, {140, 9, 150}}));
    studio.renderer().notice(ok(world.step(0)));
    const Image partly_reset = studio.shoot(frame);
    EXPECT_FALSE(partly_reset.rgba == rutted.rgba);
    EXPECT_TRUE(partly_reset.rgba == studio.shoot_afresh(world, frame).rgba);

    const Region mound{3, 316, 316, 8, 8};
    ok(world.replace_heights(mound, std::vector<float>(mound.size(), 1)));
    studio.renderer().notice(ok(world.step(0)));
    const Image raised = studio.shoot(frame);
    EXPECT_FALSE(raised.rgba == partly_reset.rgba);
    EXPECT_TRUE(raised.rgba == studio.shoot_afresh(world, frame).rgba);
}

TEST(Renderer, NoSkyShowsThroughRoughGroundOnAnyLattice) {
    const std::vector<GroundDef> grounds{
        {},
        {.soil_cell = 0.001},
        {.columns = 43, .rows = 89, .column_step = {3, 0}, .row_step = {0, 3}, .soil_cell = 0.25},
        {.columns = 33, .rows = 33, .column_step = {2100, 0}, .row_step = {0, 3370}},
        {.origin = {5e6, 800, -5e6}, .row_step = {0.5, 0.866}},
    };
    for (const GroundDef& ground : grounds) {
        const double cell = ground.column_step.x;
        const World world = rough_world(ground, 2 * cell);
        Studio studio(world);
        const Box bounds = world.ground().bounds();
        const DVec3 at = world.ground().surface_at((bounds.min + bounds.max) / 2)->position;
        for (int shot = 0; shot < 8; ++shot) {
            // Wide and steep enough to take in several levels, and no horizon.
            const double height = std::min(0.4 * std::pow(1.7, shot), 8.0) * std::sqrt(cell);
            const DVec3 aside = DVec3{std::cos(shot), 0, std::sin(shot)} * (0.3 * height);
            EXPECT_EQ(studio.sky_pixels({at + DVec3{0, height, 0}, at + aside, radians(60.0f)}), 0)
                << cell << " m cells, shot " << shot;
        }
    }
}

TEST(Renderer, NoSkyShowsThroughTheSeamsBetweenLevelsAcrossABowl) {
    std::vector<float> heights;
    for (int z = 0; z < 257; ++z)
        for (int x = 0; x < 257; ++x)
            heights.push_back(static_cast<float>(std::pow(std::hypot(x - 128, z - 128), 2) / 150 +
                                                 0.5 * fractal_noise({x / 4.0, z / 4.0}, 2, 1)));
    World world = ok(World::create({.ground = {.heights = heights}}));
    roll_south(world, middle - DVec3{0, 0, 30}, 60);
    for (const int reach : {32, 128}) {
        Quality quality = Quality::low();
        quality.mesh_reach = reach;
        quality.rut_texels = 1024;
        Studio studio(world, quality);
        for (int shot = 0; shot < 6; ++shot) {
            const DVec3 eye = middle + DVec3{0.37 * shot, 1.5, 0.21 * shot};
            EXPECT_EQ(studio.sky_pixels({eye, eye + DVec3{std::sin(shot), 0, std::cos(shot)}}), 0) << shot;
        }
    }
}

TEST(Renderer, AHoleAndTheMapsEdgeShowAtTheirTrueSize) {
    World world = ok(World::create());
    Studio studio(world);
    const int pixels_per_metre = Studio::height / 16;
    EXPECT_EQ(studio.sky_pixels(looking_down({0, 0, 128}, 16)), Studio::width / 2 * Studio::height);

    EXPECT_EQ(studio.sky_pixels(looking_down(middle, 16)), 0);
    const Region hole{map_level, 126, 127, 5, 3};
    ok(world.replace_holes(hole, std::vector<std::uint8_t>(hole.size(), 1)));
    studio.renderer().notice(ok(world.step(0)));
    EXPECT_EQ(studio.sky_pixels(looking_down(middle, 16)), 5 * 3 * pixels_per_metre * pixels_per_metre);
}

TEST(Renderer, AVehicleCastsAShadowAsLongAsTheSunMakesItAndNoneTowardTheSun) {
    const World world = ok(World::create());
    Studio studio(world);
    const VehicleDef vehicle;
    std::vector<Instance> instances;
    ok(VehicleLook::create(vehicle)).place({.pose = {middle}}, {}, instances);

    // The sun is in the west, and the roof's shadow ends 4 m east of its edge.
    const double roof = vehicle.chassis.clearance + vehicle.chassis.size.y;
    Frame frame{.camera = looking_down(middle, 16),
                .sky = {.sun_heading = radians(270.0), .sun_elevation = std::atan(roof / 4)}};
    const Image empty = studio.shoot(frame);
    frame.instances = instances;
    const Image shaded = studio.shoot(frame);
    const auto light_left = [&](double east) {
        const int x = Studio::width / 2 + static_cast<int>(east * Studio::height / 16);
        return 1.0 * brightness(shaded, x, Studio::height / 2) / brightness(empty, x, Studio::height / 2);
    };
    EXPECT_LT(light_left(2.5), 0.75);
    EXPECT_LT(light_left(4.3), 0.75);
    EXPECT_EQ(light_left(6), 1);
    EXPECT_EQ(light_left(-2.5), 1);
}

TEST(Renderer, AHillsShadowIsItsHeightOverTheTangentOfTheSunsElevation) {
    std::vector<float> heights(std::size_t{257} * 257);
    for (std::size_t i = 0; i < heights.size(); ++i)
        heights[i] = i / 257 <= 50 ? 20 : 0;
    const World world = ok(World::create({.ground = {.heights = heights}}));
    const auto light = hill_sunlight(LandSamples(world.ground()), {0, 1, -2});
    EXPECT_NEAR(light[30 * 257 + 100], 1, 1e-6);
    EXPECT_NEAR(light[(50 + 35) * 257 + 100], 0, 1e-6);
    EXPECT_NEAR(light[(50 + 45) * 257 + 100], 1, 1e-6);
}

TEST(Renderer, TheSameGroundLooksTheSameFiveThousandKilometresAway) {
    // A whole number of the noise's periods.
    const DVec3 far{4096.0 * 1221, 0, -4096.0 * 1221};
    std::vector<Image> pictures;
    for (const DVec3 origin : {DVec3{}, far}) {
        World world = rough_world({.origin = origin}, 1);
        roll_south(world, origin + middle, 10);
        pictures.push_back(Studio(world).shoot(
            {.camera = {origin + middle + DVec3{2, 3, 0}, origin + middle + DVec3{0, 0, 4}}}));
    }
    for (int x = 0; x < Studio::width; ++x)
        EXPECT_LT(column_difference(pictures[0], pictures[1], x), 0.5);
}

} // namespace
} // namespace scree::test
