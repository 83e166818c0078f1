// The built-in scenes that have buildings.
#include "io/solids_def.h"
#include "scene_runs.h"
#include "support/results.h"

namespace scree::test {
namespace {

SceneDef without_script(const char* name) {
    const std::array<std::string, 2> overrides{"hits=[]", "vehicles=[]"};
    return ok(with_overrides(ok(read_scene(name)), overrides));
}

TEST(BuiltInBuildings, StandIntactAtUnderHalfTheirStrength) {
    for (const char* name : {"demolition", "corridor"}) {
        Scene scene = run(without_script(name), 0.1);
        while (scene.world().solid_totals().settling > 0 && scene.time() < 5)
            run_for(scene, 0.1);
        const SolidTotals totals = scene.world().solid_totals();
        EXPECT_EQ(totals.settling + totals.loose, 0) << name;
        EXPECT_EQ(totals.bonds_broken + totals.pieces_retired, 0) << name;
        for (const SolidId id : scene.world().solids()) {
            const std::span<const float> stress = scene.world().solid(id)->stress;
            ASSERT_FALSE(stress.empty()) << name << id.index;
            EXPECT_LT(std::ranges::max(stress), 0.5) << name << id.index;
        }
    }
}

TEST(Demolition, TheLorryCrossesTheBridgeAndBreaksTheWallAndTheTowerFalls) {
    const SceneDef def = ok(read_scene("demolition"));
    Scene scene = ok(Scene::create(def, {.threads = 2}));
    const World& world = scene.world();
    const double bridge = world.solid(scene.solid("bridge"))->solid.volume();
    const Ray through_the_wall{{2, 1.5, 0}, {-1, 0, 0}, 1};
    const Ray onto_the_spire{{8, 40, -15}, {0, -1, 0}, 25};
    const auto blocked = [&](Ray ray) {
        ray.origin = ray.origin - to_double(ray.direction) * 0.5;
        const auto hit = world.cast_ray_at_solids(ray);
        return hit && !world.solid(hit->solid)->loose;
    };
    EXPECT_TRUE(blocked(through_the_wall) && blocked(onto_the_spire));
    while (scene.time() < def.seconds + 2) {
        run_for(scene, 0.1);
        ASSERT_GT(scene.vehicle(0).pose.position.y, -0.5) << scene.time();
    }
    EXPECT_FALSE(blocked(through_the_wall));
    EXPECT_FALSE(world.cast_ray_at_solids(onto_the_spire));
    EXPECT_LT(scene.vehicle(0).pose.position.x, 0);
    EXPECT_EQ(depth_at(scene, {30, 1}), 0);
    EXPECT_NEAR(world.solid(scene.solid("bridge"))->solid.volume(), bridge, 1e-6);
    EXPECT_GT(world.solid_totals().pieces_detached, 100);
    EXPECT_GE(scene.edits(), std::ssize(solids_of(def).hits));
    EXPECT_EQ(scene.bodies_lost(), 0);
}

TEST(Demolition, GivesTheSameHashesOnOneAndTwoThreads) {
    const SceneDef def = ok(read_scene("demolition"));
    const Scene one = run(def, 3);
    const Scene two = run(def, 3, 2);
    EXPECT_GT(one.world().solid_totals().loose, 12);
    EXPECT_EQ(one.world().hash(), two.world().hash());
    EXPECT_EQ(one.physics_hash(), two.physics_hash());
}

TEST(Corridor, TheWalkerPassesTheWallOnlyOnceItIsShotAndThePillarFalls) {
    const SceneDef def = ok(read_scene("corridor"));
    const Scene shot = run(def, def.seconds);
    const Scene intact = run(without_script("corridor"), def.seconds);
    EXPECT_LT(shot.walker(0).pose.position.z, -11);
    EXPECT_GT(intact.walker(0).pose.position.z, -10);
    const Ray at_the_pillar{{-1.5, 2.5, -6}, {-1, 0, 0}, 1.5};
    EXPECT_TRUE(intact.world().cast_ray_at_solids(at_the_pillar));
    EXPECT_FALSE(shot.world().cast_ray_at_solids(at_the_pillar));
    EXPECT_EQ(shot.world().solid(shot.solid("level"))->solid.method(), Method::csg);
    EXPECT_EQ(shot.bodies_lost(), 0);
}

} // namespace
} // namespace scree::test
