// The adapter on a planet.
#include "jolt/game.h"
#include "support/random.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace scree::test {
namespace {

/// A game whose frame is that of the patch at some place.
struct PlanetGame : Game {
    explicit PlanetGame(DVec3 direction, const Planet& earth = ok(Planet::create()))
        : Game({.planet = earth}, earth.frame_of(patch_at(direction, earth.physics_level()))),
          stage(world, lat_lon_of(direction)) {}

    Pose over_ground(DVec2 point, double height) const {
        return stage.to_world(DVec3{point.x, height_near(stage, point) + height, point.z});
    }
    DVec3 velocity(JPH::BodyID body) {
        const JPH::Vec3 v = bodies().GetLinearVelocity(body);
        return rotate(adapter.frame().rotation, DVec3{v.GetX(), v.GetY(), v.GetZ()});
    }

    Stage stage;
};

TEST(PlanetFrame, AShiftMovesNoBodyByAMillimetreNorChangesItsVelocity) {
    Random random(7);
    const auto any = [&] { return random.single(-1, 1); };
    for (const DVec3 direction : {DVec3{0, -1, 0}, DVec3{0.1, 0.7, 0.7}, DVec3{-0.8, -0.5, 0.1}}) {
        PlanetGame game(direction);
        std::vector<JPH::BodyID> ids;
        for (int i = 0; i < 50; ++i) {
            ids.push_back(game.add(box(1, 1, 1), game.stage.to_world(DVec3{400 * any(), 50, 400 * any()})));
            game.bodies().SetLinearVelocity(ids.back(), 100 * JPH::Vec3{any(), any(), any()});
        }
        for (const DVec3 focus : {DVec3{700, 0, 0}, DVec3{-700, 0, 0}, DVec3{0, 0, 9e6}, DVec3{0, 0, 0}}) {
            std::vector<std::pair<DVec3, DVec3>> before;
            before.reserve(ids.size());
            for (const JPH::BodyID id : ids)
                before.emplace_back(game.adapter.pose_of(id).position, game.velocity(id));
            const Pose start = game.adapter.frame();
            const DVec3 point = game.stage.to_world(focus).position;
            const bool was_frozen = game.adapter.frozen(ids[0]);
            ok(game.adapter.follow(point));

            const DVec3 origin = game.adapter.frame().position;
            const JPH::Vec3 gravity = game.physics.system().GetGravity();
            EXPECT_LT(length(normalized(origin) - normalized(point)) * length(origin), 800);
            EXPECT_TRUE(gravity.IsClose({0, -9.81f, 0}, 1e-9f));
            for (std::size_t i = 0; i < ids.size(); ++i) {
                EXPECT_LT(length(game.adapter.pose_of(ids[i]).position - before[i].first), 1e-3);
                EXPECT_EQ(game.adapter.frozen(ids[i]), focus.z > 0);
                if (!was_frozen && !game.adapter.frozen(ids[i])) {
                    EXPECT_LT(length(game.velocity(ids[i]) - before[i].second), 1e-3);
                }
            }
            EXPECT_TRUE(focus.x > 0 || origin != start.position);
        }
    }
}

TEST(PlanetFrame, StaysWhileTheFocusWeavesOverABorder) {
    const std::array corners = corners_of(patch_at({0.1, 0.7, 0.7}, 13));
    const DVec3 border = normalized(corners[0] + corners[1]) * 6.365e6;
    const DVec3 inward = normalized(corners[2] - normalized(border));
    PlanetGame game(border + inward * 10);
    for (const double inside : {10, -10, 10, -25})
        EXPECT_FALSE(ok(game.adapter.follow(border + inward * inside))) << inside;
    EXPECT_TRUE(ok(game.adapter.follow(border - inward * 80)));
    EXPECT_FALSE(ok(game.adapter.follow(border + inward * 25)));
}

TEST(PlanetFrame, AFrozenBodyIsHeldBuildsNoPatchAndFliesOnWhenTheFocusReturns) {
    PlanetGame game({0.1, 0.7, 0.7});
    const Pose start = game.stage.to_world(DVec3{0, 500, 0});
    const JPH::BodyID id = game.add(box(1, 1, 1), start);
    game.bodies().SetLinearVelocity(id, {30, 0, 0});
    const DVec3 velocity = game.velocity(id);
    for (const DVec3 stop : {DVec3{1, 0, 0}, -start.position, DVec3{-1, 0, 0}}) {
        ok(game.adapter.follow(game.world.planet()->ground_at(stop)));
        game.run(0.2, [&] { game.bodies().ActivateBody(id); });
        EXPECT_LT(length(game.adapter.pose_of(id).position - start.position), 1e-3);
    }
    ok(game.adapter.follow(start.position));
    EXPECT_LT(length(game.position(id) - start.position), 1e-3);
    EXPECT_LT(length(game.velocity(id) - velocity), 1e-3);

    // It flies out of range high over the ground.
    game.bodies().SetGravityFactor(id, 0);
    game.run(10, [&] { game.bodies().SetLinearVelocity(id, {300, 100, 0}); });
    EXPECT_TRUE(game.adapter.frozen(id));
    EXPECT_EQ(game.world.patch_cache().built, 0);
}

TEST(PlanetGround, WheelsAndCollidersAgreeWithinTwoCentimetresRoundAVertex) {
    PlanetGame game(corners_of({0, 7})[0]);
    const Ground& ground = game.world.ground();
    const JPH::Ref<JPH::Shape> pebble = box(0.02f, 0.02f, 0.02f);
    for (int i = 0; i < 100; ++i) {
        const Pose start = game.over_ground(heading_vector(0.7 * i) * (0.05 * i), 1);
        const Vec3 down = to_float(-ground.up(start.position));
        const auto wheel = ground.cast_wheel({{0.1f, 0.1f}, start, down, 2});
        const JPH::RShapeCast cast(pebble, JPH::Vec3::sOne(),
                                   JPH::RMat44::sRotationTranslation(game.adapter.to_physics(start.rotation),
                                                                     game.adapter.to_physics(start.position)),
                                   JPH::Vec3(0, -2, 0));
        JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> hits;
        game.physics.system().GetNarrowPhaseQuery().CastShape(cast, {}, JPH::RVec3::sZero(), hits);
        ASSERT_TRUE(wheel && hits.HadHit()) << i;
        EXPECT_NEAR(wheel->distance + 0.1, 2 * hits.mHit.mFraction + 0.01, 0.02) << i;
    }

    // A crate that lies on all five patches rests, and comes up through soil that is dumped on it.
    const JPH::BodyID crate = game.add(box(2, 0.5f, 2), game.over_ground({}, 0.5));
    const auto clearance = [&] {
        return length(game.position(crate)) - length(ground.surface_at(game.position(crate))->position);
    };
    game.run(2);
    EXPECT_FALSE(game.bodies().IsActive(crate));
    EXPECT_NEAR(clearance(), 0.25, 0.03);
    ok(game.world.apply(
        Edit{.shape = Sphere{3}, .pose = game.over_ground({}, 0), .operation = Operation::add}));
    game.run(0.5);
    EXPECT_GT(clearance(), 0);
}

TEST(PlanetFrame, MustBeNearTheGround) {
    PlanetGame game({0, 1, 0});
    EXPECT_TRUE(fails_with(game.adapter.move_frame({}), "deep inside the planet"));
    EXPECT_TRUE(fails_with(game.adapter.follow(DVec3{std::nan(""), 0, 0}), "NaN"));
    EXPECT_TRUE(fails_with(game.adapter.place({}, game.adapter.frame()), "the game's own"));
}

} // namespace
} // namespace scree::test
