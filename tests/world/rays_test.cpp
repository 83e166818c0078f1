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
    return method == Method::convex ? convex
                                    : ok(csg_solid({.mesh = mesh, .material = material}));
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
    std::vector<Ray> rays(5000);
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
        ASSERT_EQ(hits[i].distance, single.distance) << i;
        ASSERT_EQ(hits[i].solid, single.solid) << i;
        on_solids += single.solid ? 1 : 0;
    }
    EXPECT_GT(on_solids, 300);
    EXPECT_FALSE(hits[7] || hits[8]);
    EXPECT_TRUE(fails_with(world.cast_rays(rays, std::span(hits).first(3)), "room for 3 hits"));
}

} // namespace
} // namespace scree::test
