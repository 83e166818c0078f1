#include "render/framing.h"
#include "studio.h"

#include <gtest/gtest.h>

namespace scree::test {
namespace {

constexpr DVec3 middle{128, 0, 128};
enum Channel : std::uint8_t { red, green, blue };

/// The strongest channel at a point of a picture that looks down on `span` m round the middle.
Channel hue(const Image& image, double span, DVec2 offset) {
    const int x = Studio::width / 2 + static_cast<int>(offset.x / span * Studio::height);
    const int y = Studio::height / 2 + static_cast<int>(offset.z / span * Studio::height);
    const auto pixel = std::span(image.rgba).subspan(4 * static_cast<std::size_t>(y * image.width + x), 3);
    return static_cast<Channel>(std::ranges::max_element(pixel) - pixel.begin());
}

/// Half a metre of blue over red.
World layered_world() {
    const Soil soil{.layers = {{{.color = {0.1f, 0.1f, 0.8f}}, 0.5f}, {{.color = {0.8f, 0.1f, 0.1f}}, 20}}};
    return ok(World::create({.soils = {soil}}));
}

TEST(Scenery, ACraterOfAnySizeUncoversTheLayerBeneathAndLeavesTheRest) {
    World world = layered_world();
    Studio studio(world);
    for (const float radius : {2.0f, 25.0f}) {
        world.reset();
        const double span = 5 * radius;
        const Frame frame{.camera = looking_down(middle, span), .sky = {.sun_elevation = 1.2}};
        studio.renderer().notice(ok(world.step(0)));
        const Image before = studio.shoot(frame);
        ok(world.apply(Crater{middle, radius, radius / 2}));
        studio.renderer().notice(ok(world.step(0)));
        const Image after = studio.shoot(frame);
        EXPECT_EQ(hue(before, span, {}), blue);
        EXPECT_EQ(hue(after, span, {}), red);
        EXPECT_EQ(column_difference(before, after, 2), 0);
    }
}

TEST(Scenery, RutsInACraterOverRutsDrawAsAfreshWithNoCrackAndResetAway) {
    World world = layered_world();
    Studio studio(world);
    const Frame frame{.camera = looking_down(middle - DVec3{0, 8, 0}, 12)};
    const Image pristine = studio.shoot(frame);
    roll_south(world, middle - DVec3{2, 0, 5}, 10, &studio.renderer());
    studio.shoot(frame);
    ok(world.apply(Crater{middle, 25, 10}));
    studio.renderer().notice(ok(world.step(0)));
    const Image blasted = studio.shoot(frame);
    roll_south(world, middle + DVec3{2, 0, -5}, 10, &studio.renderer());
    const Image rutted = studio.shoot(frame);
    EXPECT_FALSE(rutted.rgba == blasted.rgba);
    EXPECT_TRUE(rutted.rgba == studio.shoot_afresh(world, frame).rgba);
    EXPECT_EQ(studio.sky_pixels({middle + DVec3{0, -8, 1}, middle + DVec3{0, -9, -1}, radians(30.0f)}), 0);

    world.reset();
    studio.renderer().notice(ok(world.step(0)));
    EXPECT_TRUE(studio.shoot(frame).rgba == pristine.rgba);
}

TEST(Scenery, TheOverlayLiesNorthUpOverColoursByHeightWhichLieAboveTheWater) {
    std::vector<float> heights(std::size_t{257} * 257);
    for (std::size_t i = 0; i < heights.size(); ++i)
        heights[i] = (static_cast<float>(i % 257) - 128) / 10; // Rising to the east.
    const World world = ok(World::create({.ground = {.heights = heights}}));
    const std::vector<ColorStop> stops{{3, {0.8f, 0.1f, 0.1f}}, {4, {0.1f, 0.1f, 0.8f}}};
    Image overlay{16, 16, std::vector<std::uint8_t>(std::size_t{4} * 16 * 16)};
    for (int i = 0; i < 16 * 6; ++i)
        overlay.rgba[4 * i + 1] = overlay.rgba[4 * i + 3] = 255;

    Studio studio(world, Quality::low(), {stops, -3, &overlay});
    const Image image = studio.shoot({.camera = looking_down(middle, 160)});
    EXPECT_EQ(hue(image, 160, {0, 60}), red);
    EXPECT_EQ(hue(image, 160, {80, 60}), blue);
    EXPECT_EQ(hue(image, 160, {0, -60}), green);
    EXPECT_NE(hue(image, 160, {-90, 60}), red);
}

TEST(Framing, ARayThroughAPointOfThePictureMeetsTheGroundDrawnThere) {
    const World world = ok(World::create());
    const auto hit = world.ground().cast_ray(ray_through(looking_down(middle, 16), 0.5, 0.25));
    EXPECT_LT(length(hit.value_or(GroundRayHit{}).surface.position - (middle + DVec3{4, 0, -2})), 1e-3);
}

} // namespace
} // namespace scree::test
