#include "jolt/game.h"
#include "support/random.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace scree::test {
namespace {

TEST(Bodies, ABallRestsInARutAndNotOnTheOldSurface) {
    Game game;
    const Roll roll{.load = 15000};
    roll.over(game.world);
    rest(game.world);
    const JPH::BodyID ball = game.add(new JPH::SphereShape(0.08f), {{5, 0.5, 8}});
    game.run(2);
    EXPECT_NEAR(game.position(ball).y, 0.08 - roll.mean_depth(game.world), 0.008);
}

TEST(Bodies, DiggingUnderASleeperWakesItAndNoOther) {
    Game game;
    const JPH::BodyID undermined = game.add(box(0.5f, 0.5f, 0.5f), {{10, 0.25, 10}});
    const JPH::BodyID neighbour = game.add(box(0.5f, 0.5f, 0.5f), {{11, 0.25, 10}});
    game.run(2);
    ASSERT_FALSE(game.bodies().IsActive(undermined) || game.bodies().IsActive(neighbour));

    fill(game.world, {.level = 0, .x = 190, .z = 190, .columns = 21, .rows = 21}, -0.4f);
    game.run(Game::dt);
    EXPECT_TRUE(game.bodies().IsActive(undermined));
    EXPECT_FALSE(game.bodies().IsActive(neighbour));
    game.run(2);
    EXPECT_NEAR(game.position(undermined).y, -0.15, 0.01);
}

void drop_planks(std::uint64_t seed) {
    Random random(seed);
    const auto heights =
        heights_of(65, 65, [&](double x, double) { return 0.15 * x + random.real(-0.1, 0.1); });
    Game game({.ground = {.columns = 65, .rows = 65, .heights = heights}});
    std::vector<JPH::BodyID> planks;
    for (int i = 0; i < 36; ++i) {
        const std::div_t cell = std::div(i, 6);
        const DVec2 at{10.0 + 8 * cell.rem, 10.0 + 8 * cell.quot};
        Roll{.from = at - DVec2{1, 2}, .to = at + DVec2{0.5, 2}, .speed = 10, .load = 20000}.over(game.world);
        const Vec3 axis = normalized(Vec3{random.single(-1, 1), random.single(-1, 1), random.single(-1, 1)});
        planks.push_back(
            game.add(box(0.25f, 0.03f, 2.4f), {{at.x, height_at(game.world, at.x, at.z) + 2, at.z},
                                               axis_angle(axis, i % 2 == 0 ? 0 : random.real(0, 3))}));
        game.bodies().SetLinearVelocity(planks.back(), {0, -random.single(0, 45), 0});
    }
    game.run(6);
    for (const JPH::BodyID plank : planks) {
        for (const float along : {-1.15f, 0.0f, 1.15f}) {
            const DVec3 point =
                game.adapter.to_world(game.bodies().GetWorldTransform(plank) * JPH::Vec3(0, 0, along))
                    .position;
            EXPECT_GT(point.y, height_at(game.world, point.x, point.z) - 0.01);
        }
        EXPECT_LT(game.bodies().GetLinearVelocity(plank).Length(), 0.05f);
    }
}

TEST(Bodies, ADroppedPlankNeverEndsUpUnderground) {
    for (int seed = 1; seed <= 6; ++seed)
        drop_planks(seed);
}

TEST(Bodies, SoilHeapedOverASleeperLiftsIt) {
    Game game;
    const JPH::BodyID plank = game.add(box(0.25f, 0.03f, 2.4f), {{10, 0.02, 10}});
    game.run(2);
    fill(game.world, {map_level, 6, 6, 9, 9}, 0.8f);
    game.run(2);
    EXPECT_NEAR(game.position(plank).y, 0.815, 0.01);
}

TEST(Bodies, AFrictionlessCapsuleSlidesOverEverySeamWithoutAKick) {
    for (const Vec3 axis : {Vec3{0, 0, 1}, Vec3{1, 0, 0}}) { // Lying along its path, and across it.
        Game game;
        // Marks beside its path, so that it passes from the map's triangles to tiles of two levels and back.
        fill(game.world, {0, 200, 194, 60, 1}, 0.001f);
        fill(game.world, {2, 100, 60, 5, 1}, 0.05f);

        const JPH::BodyID capsule =
            game.add(new JPH::CapsuleShape(0.4f, 0.3f), {{3, 0.3, 10.4}, axis_angle(axis, radians(90.0))});
        game.bodies().SetFriction(capsule, 0);
        game.bodies().SetLinearVelocity(capsule, {6, 0, 0});
        JPH::Vec3 last(6, 0, 0);
        game.run(6, [&] {
            const JPH::Vec3 velocity = game.bodies().GetLinearVelocity(capsule);
            ASSERT_LT((velocity - std::exchange(last, velocity)).Length(), 0.02f)
                << "at x = " << game.position(capsule).x;
        });
        EXPECT_GT(game.position(capsule).x, 30);
        EXPECT_NEAR(game.position(capsule).y, 0.3, 0.01);
    }
}

TEST(Bodies, OneSpawnedOnTheFirstStepFarFromTheFrameLands) {
    const auto heights = heights_of(101, 101, [](double x, double z) { return x + z; });
    Game game(
        {.ground = {
             .columns = 101, .rows = 101, .heights = heights, .column_step = {90, 0}, .row_step = {0, 90}}});
    const JPH::BodyID crate = game.add(box(1, 1, 1), {{8100, 185, 8100}});
    game.run(4);
    const DVec3 at = game.position(crate);
    EXPECT_NEAR(at.y - height_at(game.world, at.x, at.z), 0.5, 0.02);
}

TEST(Bodies, FallThroughAHoleAndOffTheEdge) {
    Game game;
    ok(game.world.replace_holes({map_level, 10, 10, 2, 2}, std::vector<std::uint8_t>(4, 1)));
    const JPH::BodyID in_hole = game.add(box(0.5f, 0.5f, 0.5f), {{11, 1, 11}});
    const JPH::BodyID outside = game.add(box(0.5f, 0.5f, 0.5f), {{-1, 1, 11}});
    const JPH::BodyID beside = game.add(box(0.5f, 0.5f, 0.5f), {{12.3, 1, 11}});
    game.run(2);
    EXPECT_LT(game.position(in_hole).y, -10);
    EXPECT_LT(game.position(outside).y, -10);
    EXPECT_NEAR(game.position(beside).y, 0.25, 0.01);
}

TEST(Bodies, JoltsOwnQueriesSeeTheDeformedGround) {
    Game game;
    fill(game.world, {2, 40, 40, 20, 20}, -1);
    game.run(Game::dt);
    const JPH::NarrowPhaseQuery& query = game.physics.system().GetNarrowPhaseQuery();

    JPH::RayCastResult ray;
    ASSERT_TRUE(query.CastRay({{10, 1, 10}, {0, -4, 0}}, ray));
    EXPECT_NEAR(ray.mFraction, 0.5, 1e-5);
    EXPECT_EQ(ray.mBodyID, game.adapter.ground_body());

    const JPH::Ref<JPH::Shape> ball = new JPH::SphereShape(0.25f);
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> sweep;
    query.CastShape({ball, JPH::Vec3::sOne(), JPH::RMat44::sTranslation({10, 9.25f, 9}), {0, -20, 2}}, {},
                    JPH::RVec3::sZero(), sweep);
    ASSERT_TRUE(sweep.HadHit());
    EXPECT_NEAR(sweep.mHit.mFraction, 0.5, 1e-4);

    for (const float y : {-0.5f, -1.2f}) {
        JPH::AnyHitCollisionCollector<JPH::CollidePointCollector> point;
        query.CollidePoint({10, y, 10}, point);
        EXPECT_EQ(point.HadHit(), y < -1);
    }

    const JPH::TransformedShape shape = game.bodies().GetTransformedShape(game.adapter.ground_body());
    JPH::Shape::GetTrianglesContext context;
    shape.GetTrianglesStart(context, {JPH::Vec3(7, -5, 7), JPH::Vec3(13, 5, 13)}, JPH::RVec3::sZero());
    std::array<JPH::Float3, 96> corners{};
    double volume = 0;
    while (const int count = shape.GetTrianglesNext(context, 32, corners.data())) {
        for (int i = 0; i < 3 * count; i += 3) {
            const JPH::Vec3 a(corners[i]);
            const JPH::Vec3 b(corners[i + 1]);
            const JPH::Vec3 c(corners[i + 2]);
            volume += (b - a).Cross(c - a).GetY() / 2 * (a + b + c).GetY() / 3;
        }
    }
    EXPECT_NEAR(volume, -16, 1e-3);
}

} // namespace
} // namespace scree::test
