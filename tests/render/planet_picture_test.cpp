#include "render/framing.h"
#include "studio.h"

#include <gtest/gtest.h>

namespace scree::test {
namespace {

constexpr LatLon alps{radians(46.5), radians(8.0)};
constexpr int width = Studio::width, height = Studio::height; // NOLINT(readability-isolate-declaration)

World world_on(Landform landform = Landform::earth) {
    return ok(World::create({.planet = ok(Planet::create({.landform = landform}))}));
}

/// Meshes as small as can be, since tests are slow to build them.
Quality coarse(bool streams = false) {
    Quality quality = Quality::low();
    quality.patch_splits = 4;
    quality.tree_range = 0;
    quality.streams = streams;
    return quality;
}

Frame from_above(const World& world, DVec3 at, double altitude) {
    return {.camera = looking_down_on(world, {{at}}, altitude)};
}

std::vector<float> depths() {
    std::vector<float> all(std::size_t{width} * height);
    glReadPixels(0, 0, width, height, GL_DEPTH_COMPONENT, GL_FLOAT, all.data());
    return all;
}

/// The point that a pixel near the eye shows, from the near half of the depth buffer.
DVec3 point_at(const Camera& camera, std::span<const float> depth, int x, int y) {
    const DVec3 ahead = camera.target - camera.eye;
    const double near = std::clamp(0.02 * length(ahead), 0.02, 2.0);
    const Ray ray = ray_through(camera, (2.0 * x + 1 - width) / height, (2.0 * y + 1 - height) / height);
    return camera.eye + to_double(ray.direction) * (near / (1 - 2.0 * depth[y * width + x]));
}

TEST(PlanetPicture, TheDrawnGroundIsWithinTwoCentimetresOfTheWorldsWherePatchesMeet) {
    World world = world_on();
    Quality quality = coarse();
    quality.patch_splits = 6;
    Studio studio(world, quality, {.start = alps});
    const DVec3 corner = world.planet()->ground_at(corners_of(patch_at(direction_of(alps), 13))[0]);
    const Frame frame = from_above(world, corner, 3);
    studio.shoot(frame);
    ok(world.apply(Crater{.center = corner, .radius = 4}));
    studio.renderer().notice(ok(world.step(0)));

    const auto check = [&](const char* when) {
        SCOPED_TRACE(when);
        const std::vector<float> depth = depths();
        double deepest = 0;
        for (int y = 0; y < height; y += 3)
            for (int x = 0; x < width; x += 3) {
                const DVec3 drawn = point_at(frame.camera, depth, x, y);
                const Surface surface = *world.ground().surface_at(drawn);
                ASSERT_LT(std::abs(dot(drawn - surface.position, to_double(surface.normal))), 0.02)
                    << x << ", " << y;
                deepest = std::max<double>(deepest, -surface.change);
            }
        EXPECT_GT(deepest, 0.5);
    };
    studio.shoot(frame);
    check("updated");
    studio.shoot_afresh(world, frame);
    check("afresh");
}

TEST(PlanetPicture, NoSkyShowsThroughTheGroundFromAnyHeightOrOverAPole) {
    const World world = world_on();
    Studio studio(world, coarse(), {.start = alps});
    for (const DVec3 place : {direction_of(alps), DVec3{0, -1, 0}})
        for (const double altitude : {0.1, 30.0, 1e4, 2e6})
            EXPECT_EQ(studio.sky_pixels(from_above(world, world.planet()->ground_at(place), altitude).camera),
                      0)
                << altitude;
}

TEST(PlanetPicture, ACraterShowsFromKilometresAway) {
    World world = world_on();
    Studio studio(world, coarse(), {.start = alps});
    const DVec3 at = world.planet()->ground_at(direction_of(alps));
    Frame frame = from_above(world, at, 3000);
    frame.camera.field_of_view = radians(2.0f);
    const Image before = studio.shoot(frame);
    ok(world.apply(Crater{.center = at, .radius = 12}));
    studio.renderer().notice(ok(world.step(0)));
    const Image after = studio.shoot(frame);
    EXPECT_GT(column_difference(before, after, width / 2), 2);
    EXPECT_LT(column_difference(before, after, 2), 0.1);
}

TEST(PlanetPicture, FromOrbitItIsADiscWithADayAndANightAndOnlyEarthHasABlueSky) {
    for (const Landform landform : {Landform::earth, Landform::moon}) {
        const World world = world_on(landform);
        Studio studio(world, coarse(), {.start = alps});
        const DVec3 at = world.planet()->ground_at(direction_of(alps));
        Frame frame = from_above(world, at, 2 * length(at));
        const double radius =
            std::tan(std::asin(1.0 / 3)) / std::tan(frame.camera.field_of_view / 2) * height / 2;
        EXPECT_NEAR(width * height - static_cast<int>(studio.sky_pixels(frame.camera)),
                    std::numbers::pi * radius * radius, 100);

        frame.sky = {.sun_heading = radians(270.0), .sun_elevation = 0};
        const Image disc = studio.shoot(frame);
        EXPECT_GT(brightness(disc, width / 2 - 35, height / 2),
                  40 + brightness(disc, width / 2 + 35, height / 2));

        const DVec3 eye = at + direction_of(alps) * 2;
        const Image sky = studio.shoot({.camera = {.eye = eye, .target = eye + direction_of(alps)}});
        int blue = 0;
        for (int x = 0; x < width; ++x)
            blue += sky.rgba[4 * x + 2];
        EXPECT_EQ(blue / width > 120, landform == Landform::earth);
        EXPECT_EQ(blue / width < 20, landform == Landform::moon);
    }
}

TEST(PlanetPicture, AStreamedPictureIsWholeAtOnceAndBecomesTheOneThatWaits) {
    const World world = world_on();
    Studio studio(world, coarse(true), {.start = alps});
    // Each jump leaves patches ordered that are no longer wanted.
    for (int jump = 0; jump < 4; ++jump) {
        const DVec3 place = world.planet()->ground_at(direction_of({0.4 * jump, 0.14}));
        EXPECT_EQ(studio.sky_pixels(from_above(world, place, 3e4).camera), 0);
    }
    const Frame frame = from_above(world, world.planet()->ground_at(direction_of(alps)), 50);
    const RenderTarget target = ok(RenderTarget::create(width, height, 0));
    ok(Renderer::create(world, coarse(), {.start = alps})).draw(frame, target);
    target.read();
    const std::vector<float> wanted = depths();
    const auto settled = [&] {
        studio.shoot(frame);
        return std::ranges::equal(depths(), wanted, [](float a, float b) { return std::abs(a - b) < 1e-6f; });
    };
    int pictures = 0;
    while (pictures < 2000 && !settled())
        ++pictures;
    EXPECT_GT(pictures, 0);
    EXPECT_LT(pictures, 2000);
    // It ends while this one's patches are being built.
    studio.shoot(from_above(world, world.planet()->ground_at({0, 1, 0}), 2));
}

TEST(PlanetPicture, TheDebugViewTintsAPatchAndItsNeighboursButNotTheirHoles) {
    const World world = world_on();
    Studio studio(world, coarse(), {.start = alps});
    const PatchId center = patch_at(direction_of(alps), 13);
    Frame frame = from_above(world, world.planet()->frame_of(center).position, 6000);
    const Image plain = studio.shoot(frame);
    frame.fields_round = center;
    const Image tinted = studio.shoot(frame);
    int changed = 0;
    for (std::size_t i = 0; i < plain.rgba.size(); i += 4)
        changed += std::abs(plain.rgba[i] - tinted.rgba[i]) +
                               std::abs(plain.rgba[i + 1] - tinted.rgba[i + 1]) +
                               std::abs(plain.rgba[i + 2] - tinted.rgba[i + 2]) >
                           45
                       ? 1
                       : 0;
    const auto [a, b, c] = corners_of(center);
    const double pixel =
        2 * 6000 * std::tan(frame.camera.field_of_view / 2) / height / world.planet()->radius();
    const double patches = changed * pixel * pixel / (length(cross(b - a, c - a)) / 2);
    // The outlines of the squares add a little.
    EXPECT_GT(patches, 12.5);
    EXPECT_LT(patches, 17);
}

} // namespace
} // namespace scree::test
