#include "ground/rough_world.h"

namespace scree::test {
namespace {

/// The first crossing from above to below, by creeping along the ray.
std::optional<double> creep(const Ground& ground, const Ray& ray, double pace) {
    const DVec3 direction = normalized(to_double(ray.direction));
    bool above = false;
    for (int i = 0; i * pace < ray.max_distance; ++i) {
        const DVec3 point = ray.origin + direction * (i * pace);
        const auto surface = ground.surface_at(point);
        if (surface && above && point.y <= surface->position.y)
            return i * pace;
        above = surface && point.y > surface->position.y;
    }
    return std::nullopt;
}

TEST(RayCast, HitsTheSurfaceNoLaterThanCreepingAlongTheRayDoes) {
    Random random(1);
    int hits = 0;
    for (const DVec2 row_step : {DVec2{0, 1}, DVec2{0.5, 0.866}}) {
        const World world = rough_world(2, row_step);
        const Ground& ground = world.ground();
        for (int i = 0; i < 400; ++i) {
            const DVec3 origin{random.real(2, 20), random.real(301, 303), random.real(-1, 15)};
            const Ray ray{
                origin,
                to_float(DVec3{random.real(6, 14), random.real(300.3, 301.3), random.real(4, 10)} - origin),
                20};
            const auto hit = ground.cast_ray(ray);
            const auto crept = creep(ground, ray, 0.004);
            ASSERT_TRUE(hit || !crept);
            if (!hit)
                continue;
            ++hits;
            const DVec3 point = origin + normalized(to_double(ray.direction)) * hit->distance;
            EXPECT_NEAR(point.y, height_at(world, point.x, point.z), 1e-6);
            EXPECT_LT(length(point - hit->surface.position), 1e-6);
            EXPECT_LE(hit->distance, crept.value_or(20));
            const Surface surface = ground.surface_at(point).value();
            EXPECT_LT(length(hit->surface.normal - surface.normal), 1e-5);
            EXPECT_NEAR(hit->surface.change, surface.change, 1e-5);
            EXPECT_NEAR(hit->surface.floor, surface.floor, 1e-4);
        }
    }
    EXPECT_GT(hits, 500);
}

TEST(RayCast, NeverSlipsThroughAtSamplesOrEdges) {
    const World world = rough_world(5);
    for (int z = 0; z <= 64; ++z) {
        for (int x = 0; x <= 80; ++x) {
            const DVec3 target{x * 0.25, height_at(world, x * 0.25, z * 0.25), z * 0.25};
            EXPECT_NEAR(world.ground().cast_ray({target + DVec3{0, 5, 0}}).value().distance, 5, 1e-6);
        }
    }
    for (int line = 1; line < 16; ++line) // Along rows of the map, and along its diagonals.
        for (const Vec3 direction : {Vec3{1, -0.4f, 0}, Vec3{1, -4, -1}})
            EXPECT_TRUE(world.ground().cast_ray({{0, 302, 1.0 * line}, direction}));
}

TEST(RayCast, FindsNothingForBadRaysOrBeyondItsReach) {
    const World world = flat_world();
    const Ground& ground = world.ground();
    EXPECT_FALSE(ground.cast_ray({{5, 2, 5}, {0, -1, 0}, 1.99}));
    EXPECT_FALSE(ground.cast_ray({{5, -2, 5}, {0, 1, 0}}));
    EXPECT_FALSE(ground.cast_ray({{5, 2, 5}, {0, 0, 0}}));
    EXPECT_FALSE(ground.cast_ray({{NAN, 2, 5}}));
    EXPECT_FALSE(ground.cast_ray({{5, 2, 5}, {1, 0, 0}, INFINITY}));
    EXPECT_NEAR(ground.cast_ray({{5, 4e7, 5}}).value().distance, 4e7, 1e-6);
}

TEST(WheelCast, RestsOneRadiusFromAPlaneAtAnySlopeHeadingAndCell) {
    Random random(1);
    for (int i = 0; i < 60; ++i) {
        const DVec2 slope{random.real(-0.5, 0.5), random.real(-0.5, 0.5)};
        const auto heights = heights_of(9, 9, [&](double x, double z) { return dot(slope, {x - 4, z - 4}); });
        const double cell = std::array{0.02, 0.05, 0.25}[i % 3];
        const World world =
            ok(World::create({.ground = {.columns = 9, .rows = 9, .heights = heights, .soil_cell = cell}}));

        const DVec3 normal = normalized(DVec3{-slope.x, 1, -slope.z});
        const Quat upright =
            axis_angle(to_float(normalized(cross(DVec3{0, 1, 0}, normal))), std::acos(normal.y));
        const Pose start{DVec3{4, 0, 4} + normal * 1.5, upright * axis_angle({0, 1, 0}, random.real(0, 7))};
        const WheelHit hit = world.ground().cast_wheel({{0.4f, 0.3f}, start, to_float(-normal), 2}).value();
        EXPECT_NEAR(hit.distance, 1.1, 0.002);
        EXPECT_LT(length(to_double(hit.normal) - normal), 1e-3);
        EXPECT_LT(length(hit.position - DVec3{4, 0, 4}), 0.003);
    }
}

TEST(WheelCast, BridgesANarrowTrenchAsACircleDoes) {
    World world = flat_world();
    fill(world, {.level = 0, .x = 80, .z = 96, .columns = 40, .rows = 9},
         -1); // Its rims are at z = 4.75 and 5.25.
    const WheelHit hit = world.ground().cast_wheel({{0.4f, 0.3f}, {{5, 1, 5}}}).value();
    EXPECT_NEAR(1 - hit.distance, std::sqrt(0.4 * 0.4 - 0.25 * 0.25), 1e-4);
    EXPECT_NEAR(hit.sinkage, 1, 1e-4);
}

TEST(WheelCast, AWheelLyingFlatRestsOnItsFace) {
    const Pose lying{{5, 1, 5}, axis_angle({0, 0, 1}, radians(90.0))};
    EXPECT_NEAR(flat_world().ground().cast_wheel({{0.4f, 0.3f}, lying}).value().distance, 0.85, 1e-3);
}

TEST(WheelCast, ALongLevelCastStopsAtAWall) {
    World world = flat_world();
    fill(world, {.level = 0, .x = 60, .z = 800, .columns = 80, .rows = 4}, 0.6f);
    const WheelCast cast{{0.4f, 0.3f}, {{5, 0.6, 2}}, {0, 0, 1}, 100};
    EXPECT_NEAR(world.ground().cast_wheel(cast).value().distance, 38 - 0.4, 1e-3);
}

TEST(WheelCast, SitsInItsOwnRutAndFeelsTheWallOfAnother) {
    World world = flat_world();
    const Roll roll;
    roll.over(world);
    for (int cold = 0; cold < 2; ++cold, rest(world)) {
        const WheelHit inside = world.ground().cast_wheel({roll.wheel, {{5, 1, 8}}}).value();
        EXPECT_NEAR(1 - inside.distance - roll.wheel.radius, -roll.mean_depth(world), 0.002);
        const WheelHit astride = world.ground().cast_wheel({roll.wheel, {{5.08, 1, 8}}}).value();
        EXPECT_LT(astride.normal.x, -0.1); // Back toward the rut.
        EXPECT_EQ(astride.rest_normal, (Vec3{0, 1, 0}));
    }
}

TEST(WheelCast, FindsNothingOffTheMapOrForBadInput) {
    const World world = flat_world();
    EXPECT_FALSE(world.ground().cast_wheel({.start = {{-0.5, 1, 5}}}));
    EXPECT_FALSE(world.ground().cast_wheel({.start = {{5, 2, 5}}}));
    EXPECT_FALSE(world.ground().cast_wheel({.start = {{5, NAN, 5}}}));
    EXPECT_FALSE(world.ground().cast_wheel({.wheel = {-1, 1}, .start = {{5, 1, 5}}}));
    EXPECT_FALSE(
        world.ground().cast_wheel({.start = {{5, 1, 5}}, .direction = {0, 1, 0}, .max_distance = INFINITY}));
}

} // namespace
} // namespace scree::test
