#include "jolt/game.h"

#include <Jolt/Physics/Constraints/PointConstraint.h>

namespace scree::test {
namespace {

Pose tilted_frame() {
    return {{60, -20, 45}, axis_angle(normalized(Vec3{1, 2, 3}), 2)};
}

TEST(Frame, MovingAndTurningItChangesNothingInTheWorld) {
    const auto play = [](bool move) {
        Game game;
        jolt::Vehicle truck = game.add_vehicle({20, 20}, radians(150.0));
        const JPH::BodyID sleeper = game.add(box(1, 1, 1), {{10, 0.5, 10}});
        game.drive(truck, {.throttle = 0.5f}, 2);
        const JPH::BodyID thrown = game.add(box(1, 1, 1), {{40, 30, 10}});
        game.bodies().SetLinearVelocity(thrown, {3, 4, 5});
        if (move)
            ok(game.adapter.move_frame(tilted_frame()));
        EXPECT_FALSE(game.bodies().IsActive(sleeper));
        game.bodies().ActivateBody(sleeper);
        return std::array{game.drive(truck, {.throttle = 0.5f, .steer = 0.3f}, 2).pose.position,
                          game.position(sleeper), game.position(thrown)};
    };
    const auto fixed = play(false);
    const auto moved = play(true);
    EXPECT_LT(length(moved[0] - fixed[0]), 0.02);
    EXPECT_LT(length(moved[1] - fixed[1]), 0.001);
    EXPECT_LT(length(moved[2] - fixed[2]), 0.001);
}

TEST(Frame, AnchoredConstraintsStayWhereTheyAreInTheWorld) {
    for (const bool on_ground : {false, true}) {
        Game game;
        const JPH::BodyID bob = game.add(box(0.3f, 0.3f, 0.3f), {{12, 5, 10}});
        JPH::PointConstraintSettings hinge;
        hinge.mPoint1 = hinge.mPoint2 = {10, 5, 10};
        game.physics.system().AddConstraint(game.bodies().CreateConstraint(
            &hinge, on_ground ? game.adapter.ground_body() : JPH::BodyID(), bob));
        ok(game.adapter.move_frame({{100, 7, -30}}));
        if (on_ground)
            ok(game.adapter.move_frame(tilted_frame()));
        else
            EXPECT_TRUE(fails_with(game.adapter.move_frame(tilted_frame()), "sFixedToWorld"));
        game.run(0.6);
        EXPECT_NEAR(length(game.position(bob) - DVec3{10, 5, 10}), 2, 0.02);
        EXPECT_LT(game.position(bob).y, 4);
    }
}

TEST(Frame, ATruckLeavesTheSameRut5000KilometresOut) {
    const auto rut = [](DVec3 origin) {
        Game game({.ground = {.columns = 65, .rows = 65, .origin = origin}}, {origin});
        jolt::Vehicle truck = game.add_vehicle(horizontal(origin) + DVec2{20, 20}, radians(130.0));
        game.drive(truck, {.throttle = 0.5f, .steer = 0.2f}, 3);
        return change_in(game.world, {0, 300, 300, 500, 500});
    };
    const std::vector<float> near = rut({});
    const std::vector<float> far = rut({5e6, 1000, -5e6});
    EXPECT_LT(std::ranges::min(near), -0.08);
    for (std::size_t i = 0; i < near.size(); ++i)
        ASSERT_NEAR(far[i], near[i], 0.002);
}

TEST(Frame, FollowsABodyOnlyOnceItIsFar) {
    Game game;
    const JPH::BodyID crate = game.add(box(1, 1, 1), {{100.25, 0.5, 100}});
    EXPECT_FALSE(ok(game.adapter.follow(crate)));
    EXPECT_TRUE(ok(game.adapter.follow(crate, 50)));
    EXPECT_LT(game.bodies().GetPosition(crate).Length(), 1);
    EXPECT_EQ(game.position(crate), (DVec3{100.25, 0.5, 100}));
    EXPECT_TRUE(fails_with(game.adapter.move_frame({{NAN, 0, 0}}), "NaN"));
}

} // namespace
} // namespace scree::test
