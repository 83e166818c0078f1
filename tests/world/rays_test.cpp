// One ray cast for the whole world.
#include "support/executors.h"
#include "support/random.h"
#include "support/results.h"
#include "support/worlds.h"

#include <scree/convex.h>
#include <scree/csg.h>
#include <scree/field.h>
#include <scree/voxel.h>

namespace scree::test {
namespace {

Solid cube_of(Method method, MaterialId material) {
    if (method == Method::implicit)
        return ok(field_solid({Field::shape(Cuboid{}).made_of(material), 0.1f}));
    if (method == Method::voxel)
        return ok(voxel_solid({.source = Shape{Cuboid{}}, .cell = 0.1, .material = material}));
    const Solid convex = ok(convex_solid({.blocks = {{.material = material}}}));
    const Mesh mesh = convex.surface();
    return method == Method::convex ? convex : ok(csg_solid({.mesh = mesh, .material = material}));
}

TEST(WorldRays, ARaySeesEachMethodAndThenTheHoleThatAHitMakes) {
    for (const Method method : {Method::convex, Method::csg, Method::implicit, Method::voxel}) {
        World world = flat_world();
        const MaterialId stone = ok(world.add_material({}));
        const SolidId cube = ok(world.add_solid({.solid = cube_of(method, stone), .pose = {{5, 0.5, 5}}}));
        const Ray down{{5.01, 3, 5.02}};
        const WorldRayHit top = world.cast_ray(down);
        EXPECT_EQ(top.solid, cube);
        EXPECT_EQ(top.material, stone);
        EXPECT_NEAR(top.distance, 2, 0.01);
        EXPECT_NEAR(top.normal.y, 1, 0.01);

        ok(world.apply(Hit{.position = {5, 1, 5}, .pattern = Pattern::punch, .radius = 0.2f, .depth = 2}));
        ok(world.apply(Crater{{5, 0, 5}, 0.3f, 0.1f}));
        ok(world.step(0));
        const WorldRayHit floor = world.cast_ray(down);
        EXPECT_FALSE(floor.solid);
        EXPECT_NEAR(floor.distance, 3.09, 0.02);
        EXPECT_FALSE(world.cast_ray({down.origin, {0, 1, 0}}));
    }
}

TEST(WorldRays, ABatchGivesWhatSingleCastsDoOnAnyThreads) {
    World world = flat_world();
    Random random(1);
    const Solid cube = cube_of(Method::convex, 0);
    for (int i = 0; i < 30; ++i) {
        const Pose pose{{random.real(1, 9), random.real(0, 4), random.real(1, 30)},
                        axis_angle({0.6f, 0.8f, 0}, i)};
        ok(world.add_solid({.solid = cube, .pose = pose}));
    }
    std::vector<Ray> rays(9000);
    for (Ray& ray : rays)
        ray = {{5, 5, random.real(0, 30)},
               {random.single(-1, 1), random.single(-2, 0.2), random.single(-1, 1)},
               9};
    rays[7].direction = {};
    rays[8].origin.x = NAN;

    ShufflingExecutor executor;
    std::vector<WorldRayHit> hits(rays.size());
    ok(world.cast_rays(rays, hits, &executor));
    int on_solids = 0;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const WorldRayHit single = world.cast_ray(rays[i]);
        ASSERT_EQ(static_cast<bool>(hits[i]), static_cast<bool>(single)) << i;
        ASSERT_NEAR(single ? hits[i].distance - single.distance : 0, 0, 1e-4) << i;
        ASSERT_EQ(hits[i].solid, single.solid) << i;
        on_solids += single.solid ? 1 : 0;
    }
    EXPECT_GT(on_solids, 300);
    EXPECT_FALSE(hits[7] || hits[8]);
    EXPECT_TRUE(fails_with(world.cast_rays(rays, std::span(hits).first(3)), "room for 3 hits"));
}

/// Digs craters of every size round a point, and a tunnel. Some of their tiles stay hot.
void scar(World& world, const Pose& frame, Random& random) {
    const auto ground_at = [&](double x, double z) {
        return world.ground().surface_at(from_local(frame, DVec3{x, 0, z})).value().position;
    };
    for (const float radius : {0.3f, 0.6f, 1.f, 2.f, 4.f, 12.f, 0.4f, 1.5f})
        ok(world.apply(Crater{ground_at(random.real(-12, 12), random.real(-12, 12)), radius, radius / 4}));
    ok(world.apply(Edit{.shape = Sphere{1.5f},
                        .pose = {ground_at(4, 4) - world.ground().up(frame.position) * 1.2},
                        .min_roof = 0.1f}));
    ok(world.step(0));
    const auto hub = [&](int step) {
        return Pose{ground_at(1, step * 0.1 - 10) + world.ground().up(frame.position) * 0.4, frame.rotation};
    };
    for (int step = 0; step < 200; ++step) {
        ok(world.press(WheelImprint{{0.4f, 0.3f}, hub(step), hub(step + 1), 8000}));
        ok(world.step(1.0 / 60));
    }
}

/// From over the ground and under it, along the lattice and across it, to near and far.
std::vector<Ray> rays_round(const World& world, const Pose& frame, Random& random) {
    std::vector<Ray> rays(6000);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const DVec3 foot =
            from_local(frame, DVec3{random.whole(-30, 30) * 0.25, 0, random.whole(-30, 30) * 0.25});
        const DVec3 eye = world.ground().surface_at(foot).value_or(Surface{foot}).position +
                          world.ground().up(foot) * random.real(-0.2, 3);
        Vec3 way{random.single(-1, 1), random.single(-0.4, 0.05), random.single(-1, 1)};
        if (i % 7 < 2)
            way.x = i % 7 == 0 ? 0 : -way.z;
        way.z = i % 5 == 0 ? 0 : way.z;
        rays[i] = {eye, rotate(frame.rotation, way), i % 3 == 0 ? 8.0 : 500};
    }
    return rays;
}

void expect_batch_like_single_casts(const World& world, std::span<const Ray> rays) {
    std::vector<WorldRayHit> hits(rays.size());
    ok(world.cast_rays(rays, hits));
    int found = 0;
    int on_an_edge = 0;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const WorldRayHit single = world.cast_ray(rays[i]);
        ASSERT_EQ(static_cast<bool>(hits[i]), static_cast<bool>(single)) << i;
        if (!single)
            continue;
        ++found;
        const double off = dot(hits[i].position - single.position, to_double(single.normal));
        ASSERT_LT(std::abs(off), 2e-4) << i;
        ASSERT_NEAR(hits[i].distance, single.distance, 0.02) << i;
        on_an_edge +=
            length(hits[i].normal - single.normal) > 1e-3 || hits[i].material != single.material ? 1 : 0;
    }
    EXPECT_GT(found, 2500);
    EXPECT_LT(on_an_edge, 600); // A third of the rays run along the lattice's lines.
}

World hilly_world(DVec2 row_step, double soil_cell, bool scalar) {
    constexpr int side = 129;
    Random random(2);
    std::vector<float> heights(std::size_t{side} * side);
    std::vector<std::uint8_t> holes(heights.size());
    for (std::size_t i = 0; i < heights.size(); ++i) {
        heights[i] = 900 + static_cast<float>(2 * std::sin(0.1 * static_cast<double>(i % side))) +
                     random.single(0, 0.2);
        holes[i] = i % side == 44 && i / side % 2 == 0 ? 1 : 0;
    }
    const DVec2 middle = (DVec2{0.83, 0} + row_step) * (side / 2.0);
    return ok(World::create({.ground = {.columns = side,
                                        .rows = side,
                                        .heights = heights,
                                        .holes = holes,
                                        .origin = {-middle.x, 0, -middle.z},
                                        .column_step = {0.83, 0},
                                        .row_step = row_step,
                                        .soil_cell = soil_cell},
                             .scalar = scalar}));
}

TEST(WorldRays, ABatchFindsTheGroundWhereSingleCastsDo) {
    Random random(3);
    for (const auto& [row_step, soil_cell] :
         {std::pair{DVec2{0, 1}, 0.05}, {{0.4, 0.7}, 0.1}, {{0, 1}, 0.01}}) {
        SCOPED_TRACE(soil_cell);
        World world = hilly_world(row_step, soil_cell, false);
        scar(world, {{0, 950, 0}}, random);
        expect_batch_like_single_casts(world, rays_round(world, {{0, 950, 0}}, random));
    }
}

TEST(WorldRays, ABatchCrossesAPlanetsPatchBorders) {
    Random random(4);
    World world = ok(World::create({.planet = ok(Planet::create())}));
    const Planet& planet = *world.planet();
    const PatchId patch = patch_at(direction_of({radians(46.5), radians(8.0)}), planet.physics_level());
    Pose frame = planet.frame_of(patch);
    while (patch_at(frame.position, patch.level) == patch)
        frame.position = from_local(frame, DVec3{2, 0, 0});
    frame.position = from_local(frame, DVec3{0, 500, 0});
    scar(world, frame, random);
    expect_batch_like_single_casts(world, rays_round(world, frame, random));
}

TEST(WorldRays, ABatchIsTheSameWithoutSimd) {
    const auto distances = [](bool scalar) {
        Random random(5);
        World world = hilly_world({0, 1}, 0.05, scalar);
        scar(world, {{0, 950, 0}}, random);
        std::vector<WorldRayHit> hits(6000);
        ok(world.cast_rays(rays_round(world, {{0, 950, 0}}, random), hits));
        std::vector<double> all(hits.size());
        std::ranges::transform(hits, all.begin(), &WorldRayHit::distance);
        return all;
    };
    EXPECT_EQ(distances(true), distances(false));
}

} // namespace
} // namespace scree::test
