#include "render/framing.h"
#include "studio.h"

#include <gtest/gtest.h>

namespace scree::test {
namespace {

constexpr LatLon alps{radians(46.5), radians(8.0)};
constexpr int width = Studio::width, height = Studio::height; // NOLINT(readability-isolate-declaration)

/// A hill 12 m high. Its points are given from the ground that it stands on, under its top.
struct Hill {
    explicit Hill(bool on_planet) : world(on_planet ? planet() : map()) {
        if (const Planet* planet = world.planet())
            frame = {ok(Planet::create()).ground_at(direction_of(alps)),
                     planet->frame_of(patch_at(direction_of(alps), 13)).rotation};
    }

    static World planet() {
        return ok(World::create(
            {.planet =
                 ok(Planet::create({.landmarks = {{.place = alps, .radius = 90, .flatten = 1},
                                                  {.place = alps, .radius = 8, .bank = 20, .rise = 12}}}))}));
    }
    static World map() {
        constexpr int side = 257;
        std::vector<float> heights;
        heights.reserve(std::size_t{side} * side);
        for (int z = -128; z <= 128; ++z)
            for (int x = -128; x <= 128; ++x)
                heights.push_back(static_cast<float>(std::clamp(24 - std::hypot(x, z), 0.0, 12.0)));
        return ok(World::create({.ground = {.heights = heights, .origin = {-128, 0, -128}}}));
    }

    /// From the south, as far as the middle.
    Events bore() {
        ok(world.apply(
            Edit{.shape = Cuboid{{2.5f, 2, 16}}, .pose = from_local(frame, Pose{{0.1, 2.6, 16}})}));
        return ok(world.step(0));
    }
    Camera camera(DVec3 eye, DVec3 target, float degrees = 40) const {
        return {from_local(frame, eye), from_local(frame, target), radians(degrees),
                world.ground().up(frame.position)};
    }

    World world;
    Pose frame{};
};

class CavePicture : public testing::TestWithParam<bool> {
protected:
    static Quality quality() {
        Quality low = Quality::low();
        low.tree_range = 0;
        return low;
    }

    Hill hill_{GetParam()};
    Studio studio_{hill_.world, quality(), {.start = alps}};
};

int middle_of(const Image& image) {
    return brightness(image, width / 2, height / 2);
}

TEST_P(CavePicture, ShowsADarkMouthOnceItIsDugAndNoSkyThroughItsRim) {
    const Frame frame{.camera = hill_.camera({0, 4, 40}, {0, 2.6, 10})};
    const int before = middle_of(studio_.shoot(frame));
    studio_.renderer().notice(hill_.bore());
    const Image after = studio_.shoot(frame);
    EXPECT_LT(middle_of(after), 0.6 * before);
    EXPECT_LT(column_difference(after, studio_.shoot_afresh(hill_.world, frame), width / 2), 1);

    // Each of these looks only at the ground and into the mouth.
    const DVec3 mouth{0, 2, 21};
    for (const DVec3 from : {DVec3{0, 5, 6}, DVec3{5, 6, 5}, DVec3{-7, 5, 3}, DVec3{0, 12, 1}})
        for (const double range : {1.0, 3.0, 9.0})
            EXPECT_EQ(
                studio_.sky_pixels(hill_.camera(mouth + from * range, mouth, static_cast<float>(50 / range))),
                0)
                << from.x << ", " << from.y << " times " << range;
}

TEST_P(CavePicture, IsDarkerFurtherInUntilHeadlightsShine) {
    hill_.bore();
    const auto wall_at = [&](double z) { return hill_.camera({-1, 2, z}, {2.6, 2, z}); };
    EXPECT_LT(middle_of(studio_.shoot({.camera = wall_at(3)})),
              middle_of(studio_.shoot({.camera = wall_at(19)})));

    const Camera at_the_end = hill_.camera({0, 2.5, 10}, {0, 2.5, 0});
    EXPECT_EQ(studio_.sky_pixels(at_the_end), 0);
    const std::array lamp{Instance{.model = std::make_shared<Model>(),
                                   .pose = from_local(hill_.frame, Pose{{0, 0.6, 9}, {0, 1, 0, 0}}),
                                   .headlights = Vec3{0, 1, 0}}};
    EXPECT_GT(middle_of(studio_.shoot({.camera = at_the_end, .instances = lamp})),
              1.5 * middle_of(studio_.shoot({.camera = at_the_end})));
}

TEST_P(CavePicture, ShowsNoCrackWhereItsLevelsMeet) {
    // From under the ground, a crack would show the sky. The levels change at 48, 96 and 192 m.
    const Quat lying = axis_angle({1, 0, 0}, radians(90.0));
    ok(hill_.world.apply(
        Edit{.shape = Capsule{1.7f, 110}, .pose = from_local(hill_.frame, Pose{{0, -30, 0}, lying})}));
    ok(hill_.world.step(0));
    for (const float degrees : {60.0f, 6.0f, 3.0f, 1.5f})
        EXPECT_EQ(studio_.sky_pixels(hill_.camera({0.5, -29.5, 108}, {0.49, -29.51, 104}, degrees)), 0)
            << degrees;
}

TEST_P(CavePicture, TheCameraFollowsASubjectIn) {
    hill_.bore();
    const Subject subject{from_local(hill_.frame, Pose{{0, 0.6, 5}, {0, 1, 0, 0}})};
    const Camera camera = frame_view(hill_.world.ground(), subject, {}, View::chase, 1.5);
    const DVec3 sight = camera.target - camera.eye;
    EXPECT_FALSE(hill_.world.cast_ray({camera.eye, to_float(sight), length(sight)}));
    EXPECT_FALSE(hill_.world.ground().contains(camera.eye));
    EXPECT_GT(length(sight), subject.size);
}

INSTANTIATE_TEST_SUITE_P(Grounds, CavePicture, testing::Bool(),
                         [](const auto& ground) { return ground.param ? "Planet" : "Map"; });

} // namespace
} // namespace scree::test
