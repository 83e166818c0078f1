// A short soak, and that its audit finds faults which are planted.
#include "scene/soak/soak.h"
#include "scene_runs.h"
#include "support/results.h"

#include <scree/convex.h>

namespace scree::test {
namespace {

Scene expedition(int threads = 1) {
    Scene scene = ok(Scene::create(ok(read_scene("expedition")), {.threads = threads}));
    ok(scene.step(1.0 / 60));
    return scene;
}

TEST(Soak, RandomPlayKeepsEveryInvariantOnOneThreadAndTwo) {
    std::vector<std::uint64_t> hashes;
    for (const int threads : {1, 2}) {
        Scene scene = expedition(threads);
        Soak soak(scene, {.seconds = 6, .edits = 150});
        while (!soak.done()) {
            ok(soak.step());
            ok(soak.check());
        }
        EXPECT_EQ(soak.edits(), 150);
        EXPECT_GT(scene.distance(0), 3);
        EXPECT_GT(scene.world().solid_totals().pieces_detached, 0U);
        EXPECT_FALSE(scene.world().ground().caves().empty());
        hashes.push_back(scene.world().hash() ^ scene.physics_hash());
    }
    EXPECT_EQ(hashes[0], hashes[1]);
}

TEST(Soak, TheAuditFindsASolidThatVanishesOrHasNoBody) {
    Scene scene = expedition();
    Audit audit(scene);
    ok(audit.check_books());

    const SolidState tower = *scene.world().solid(scene.solid("tower"));
    ok(scene.world().remove_solid(scene.solid("tower")));
    EXPECT_TRUE(fails_with(audit.check_books(), "accounted for"));
    ok(scene.world().add_solid({.solid = tower.solid, .pose = tower.pose}));
    EXPECT_TRUE(fails_with(audit.check_books(), "has no body"));
    ok(scene.step(0));
    ok(audit.check_books());

    audit.account_for(0.01);
    EXPECT_TRUE(fails_with(audit.check_books(), "accounted for"));
}

TEST(Soak, TheAuditFindsAPieceUnderTheGround) {
    Scene scene = expedition();
    const Audit audit(scene);
    const Solid cube = ok(convex_solid({{{}}}));
    ok(scene.world().add_solid({.solid = cube, .pose = scene.to_world({0, -20, 0}), .on_ground = false}));
    ok(audit.check_bodies());
    for (int step = 0; step < 20; ++step)
        ok(scene.step(1.0 / 60));
    EXPECT_TRUE(fails_with(audit.check_bodies(), "fallen through"));
}

} // namespace
} // namespace scree::test
