#include "render/framing.h"
#include "render/viewpoint.h"
#include "support/files.h"
#include "support/results.h"

#include <gtest/gtest.h>

namespace scree::test {
namespace {

SceneDef small_scene(const VehicleDef& vehicle = {}) {
    return {.terrain = {.size = 64}, .vehicles = {{.def = vehicle}}};
}

/// The share of a picture that is strongly red.
double red_share(const Image& image) {
    int red = 0;
    for (std::size_t i = 0; i < image.rgba.size(); i += 4)
        red += image.rgba[i] > 90 && image.rgba[i] > 3 * image.rgba[i + 1] ? 1 : 0;
    return 1.0 * red / (image.width * image.height);
}

TEST(Screenshot, IsAPngOfTheAskedSizeThatShowsTheVehicleInItsColour) {
    const TempFolder folder;
    const Scene scene = ok(Scene::create(small_scene({.appearance = {.color = {0.8f, 0, 0}}})));
    ok(write_screenshot(scene, folder / "red.png", {.width = 160, .height = 100, .view = View::close}));
    const Image image = ok(read_png(folder / "red.png"));
    EXPECT_EQ(image.width, 160);
    EXPECT_EQ(image.height, 100);
    EXPECT_GT(red_share(image), 0.03);
    EXPECT_LT(red_share(image), 0.5);
}

TEST(Screenshot, RefusesAnAbsurdSizeOrAMissingFolderAndWritesNothing) {
    const TempFolder folder;
    const Scene scene = ok(Scene::create(small_scene()));
    EXPECT_TRUE(fails_with(write_screenshot(scene, folder / "a.png", {.width = 100000}), "16 to 8192"));
    EXPECT_TRUE(fails_with(write_screenshot(scene, folder / "missing/a.png"), "missing"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Framing, EveryViewHasTheSubjectInSightFromAboveGroundEvenInAGully) {
    std::vector<float> heights;
    for (int z = 0; z < 257; ++z)
        for (int x = 0; x < 257; ++x)
            heights.push_back(0.9f * static_cast<float>(std::abs(x - 128) + std::abs(z - 128) / 2.0));
    const World world = ok(World::create({.ground = {.heights = heights}}));
    for (const View view : {View::chase, View::close, View::above, View::wide})
        for (int heading = 0; heading < 6; ++heading) {
            const Subject subject{{{128, 0, 128}, axis_angle({0, 1, 0}, heading)}};
            const Camera camera = frame_view(world.ground(), subject, {}, view, 16.0 / 9);
            const DVec3 roof = subject.pose.position + DVec3{0, 1.5, 0};
            const Viewpoint viewpoint(camera, 1600, 900);
            EXPECT_GT(camera.eye.y, world.ground().surface_at(camera.eye)->position.y);
            EXPECT_FALSE(world.ground().cast_ray(
                {camera.eye, to_float(roof - camera.eye), length(roof - camera.eye)}));
            EXPECT_TRUE(viewpoint.sees(viewpoint.relative(roof), {}));
        }
}

TEST(Framing, AVehicleThatFellOffTheMapIsShownByTheEdgeThatItLeft) {
    const World world = ok(World::create());
    const Camera camera = frame_view(world.ground(), {{{400, -900, 100}}}, {}, View::chase, 16.0 / 9);
    EXPECT_LT(length(camera.target - DVec3{256, 0, 100}), 5);
}

} // namespace
} // namespace scree::test
