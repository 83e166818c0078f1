// A world that stands on a planet.
#include "support/random.h"
#include "support/results.h"

#include <scree/world.h>

#include <thread>

namespace scree::test {
namespace {

World earth(int max_patches = 24, bool scalar = false) {
    return ok(World::create(
        {.scalar = scalar, .planet = ok(Planet::create({.scalar = scalar})), .max_patches = max_patches}));
}

/// A straight line over the ground, through a place.
struct Line {
    DVec3 at(const World& world, double distance, double aside = 0) const {
        const DVec3 middle = normalized(place) * world.planet()->radius();
        const DVec3 way = heading_at(lat_lon_of(place), heading);
        return world.ground()
            .surface_at(middle + way * distance + cross(way, normalized(place)) * aside)
            .value()
            .position;
    }

    Pose wheel_pose(const World& world, double distance) const {
        const DVec3 point = at(world, distance);
        const Pose frame = world.planet()->frame_of(patch_at(place, 13));
        const DVec3 way = rotate(inverse(frame.rotation), heading_at(lat_lon_of(place), heading));
        return {point + normalized(point) * 0.47,
                frame.rotation * axis_angle({0, 1, 0}, std::atan2(way.x, way.z))};
    }

    /// From 8 m before the place to 8 m past it.
    void roll(World& world) const {
        std::vector<Pose> poses;
        for (int i = -160; i <= 160; ++i)
            poses.push_back(wheel_pose(world, i * 0.05));
        for (std::size_t i = 1; i < poses.size(); ++i) {
            ok(world.press(WheelImprint{{0.47f, 0.3f}, poses[i - 1], poses[i], 6000}));
            ok(world.step(1.0 / 60));
        }
    }

    std::vector<float> depths(const World& world) const {
        std::vector<float> all;
        for (int i = -300; i <= 300; ++i)
            all.push_back(-world.ground().surface_at(at(world, i * 0.02)).value().change);
        return all;
    }

    DVec3 place;
    double heading = 0.3;
};

void rest(World& world) {
    for (int i = 0; i < 400; ++i)
        ok(world.step(1.0 / 60));
}

TEST(Globe, ARutIsUnbrokenAcrossBordersEdgesVerticesAndPoles) {
    const auto [a, b, c] = corners_of({0, 7});
    const auto [p, q, r] = corners_of(patch_at({1, 2, 3}, 13));
    World world = earth();
    for (const DVec3 place :
         {p + q, a * 0.3 + b * 0.7, c, DVec3{0, 1, 0}, DVec3{0, -1, 0}, DVec3{0, 0, -1}}) {
        const Line line{place};
        EXPECT_NE(patch_at(line.at(world, -5), 13), patch_at(line.at(world, 5), 13));
        line.roll(world);
        const auto [shallowest, deepest] = std::ranges::minmax(line.depths(world));
        EXPECT_GT(shallowest, 0.01);
        EXPECT_GT(shallowest, 0.7 * deepest);
    }
    const SoilVolumes soil = world.ground().volumes();
    EXPECT_GT(soil.removed, 0.1);
    EXPECT_NEAR(soil.removed, soil.heaped + soil.compacted, 1e-9);
}

TEST(Globe, RutsSurviveATripToTheOtherSideOfTheWorld) {
    World world = earth(2);
    const Line line{corners_of(patch_at({1, 2, 3}, 13))[0]};
    line.roll(world);
    rest(world);
    const std::vector<float> depths = line.depths(world);
    const std::uint64_t hash = world.hash();
    const DVec3 floor = line.at(world, 3);
    rest(world);
    for (const DVec3 place : {DVec3{-1, -2, -3}, DVec3{-3, -2, -1}})
        ok(world.prepare(patch_at(place, 13)));
    rest(world);
    EXPECT_EQ(world.patch_cache().resident, 2);
    EXPECT_EQ(world.hash(), hash);

    const std::uint64_t built = world.patch_cache().built;
    EXPECT_EQ(line.depths(world), depths);
    EXPECT_GT(world.patch_cache().built, built);
    EXPECT_NEAR(world.ground().cast_ray({floor + normalized(floor) * 5, to_float(-floor)}).value().distance,
                5, 0.002);

    world.reset();
    EXPECT_EQ(world.hash(), earth().hash());
    EXPECT_EQ(std::ranges::max(line.depths(world)), 0);
}

TEST(Globe, TheHashIsTheSameWithoutSimdAndWhateverAnotherThreadPrepares) {
    const Line line{corners_of({0, 3})[1]};
    World plain = earth(24, true);
    line.roll(plain);

    World world = earth(3);
    std::thread ahead([&] {
        for (const PatchId patch : neighbors_of(patch_at(line.place, 13)))
            ok(world.prepare(patch));
    });
    line.roll(world);
    ahead.join();
    EXPECT_EQ(world.hash(), plain.hash());
    EXPECT_NE(world.hash(), earth().hash());
}

TEST(Globe, ACraterOnABorderHasNoStepAndIsReportedOnce) {
    World world = earth();
    const auto [a, b, c] = corners_of(patch_at({3, 2, 1}, 13));
    const DVec3 center = world.ground().surface_at(a * 1e6 + b * 1e6).value().position;
    ok(world.apply(Crater{center, 6, 0.3f}));
    const Events events = ok(world.step(1.0 / 60));
    double removed = 0;
    for (const MovedVolume& moved : events.moved)
        removed += moved.removed;
    EXPECT_NEAR(removed, std::numbers::pi * 36 * 0.3 / 3, 0.1);
    EXPECT_NE(events.patch_tiles.front().patch, events.patch_tiles.back().patch);
    rest(world);
    const DVec3 across = normalized(cross(a, b)) * 0.001;
    for (int i = -100; i <= 100; ++i) {
        const DVec3 point = center + normalized(b - a) * (i * 0.1);
        EXPECT_NEAR(length(world.ground().surface_at(point + across).value().position),
                    length(world.ground().surface_at(point - across).value().position), 0.02);
    }
}

TEST(Globe, RaysAlongBordersAllHitAndSoDoThoseFromOrbit) {
    const World world = earth();
    const Planet& planet = *world.planet();
    Random random(1);
    for (const PatchId patch :
         {patch_at(corners_of({})[0], 13), patch_at(direction_of({0.8126, 0.1414}), 13)}) {
        const std::array corners = corners_of(patch);
        for (int i = 0; i < 300; ++i) {
            const double t = i < 3 ? 0 : random.real(0, 1);
            const DVec3 target = planet.ground_at(corners[i % 3] * (1 - t) + corners[(i + 1) % 3] * t);
            const DVec3 tilt{random.real(-0.4, 0.4), random.real(-0.4, 0.4), random.real(-0.4, 0.4)};
            const DVec3 back = normalized(normalized(target) + tilt * (i % 2));
            const double distance = i % 25 == 0 ? 4e5 : 30;
            const std::optional<GroundRayHit> hit =
                world.ground().cast_ray({target + back * distance, to_float(-back)});
            ASSERT_TRUE(hit);
            EXPECT_NEAR(hit->distance, distance, 0.06);
        }
    }
    EXPECT_FALSE(world.ground().cast_ray({{0, 7e6, 0}, {1, 0, 0}}));
}

TEST(Globe, WhatCannotBeDoneOnAPlanetIsRefusedWithTheReason) {
    World world = earth();
    const DVec3 ground = world.planet()->ground_at({1, 0, 0});
    EXPECT_TRUE(fails_with(world.apply(Crater{{std::nan(""), 0, 0}}), "crater.center"));
    EXPECT_TRUE(fails_with(world.apply(Crater{ground, 900}), "limit"));
    EXPECT_TRUE(fails_with(world.apply(Crater{ground, -1}), "radius"));
    EXPECT_TRUE(fails_with(world.replace_holes({}, {}), "planet"));
    EXPECT_TRUE(fails_with(world.prepare({12, 0}), "physics level"));
    EXPECT_TRUE(fails_with(World::create({.planet = ok(Planet::create({.zones = {{.soil = 1}}}))}), "zone"));
    EXPECT_FALSE(world.ground().surface_at({}));
    EXPECT_EQ(ok(world.step(0.1)).edit_count, 0);
}

} // namespace
} // namespace scree::test
