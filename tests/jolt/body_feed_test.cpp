#include "jolt/game.h"
#include "support/earth.h"
#include "support/random.h"

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/TaperedCapsuleShape.h>

namespace scree::test {
namespace {

constexpr float modulus = 200000;

/// A game that forwards its contacts, on soil that presses back in proportion to depth.
struct Mire : Game {
    Mire()
        : Game({.ground = {.columns = 65, .rows = 65},
                .soils = {
                    {.layers = {{.thickness = 0.6f}}, .bekker = Bekker{.n = 1, .kc = 0, .kphi = modulus}}}}) {
        physics.forward_contacts(adapter);
    }
};

TEST(BodyFeed, ACrateSinksByItsWeightStaysUprightAndSleeps) {
    Mire game;
    const JPH::BodyID crate = game.add(box(1, 1, 1), {{10, 0.5, 10}, axis_angle({0, 1, 0}, 0.5)});
    game.run(2);
    const double sinkage = 1000 * 9.81 / modulus;
    EXPECT_NEAR(height_at(game.world, 10, 10), -sinkage, 0.1 * sinkage);
    EXPECT_NEAR(game.position(crate).y, 0.5 - sinkage, 0.025);
    EXPECT_GT(game.bodies().GetRotation(crate).RotateAxisY().GetY(), 0.9999f);
    game.run(6, [&] { ASSERT_FALSE(game.bodies().IsActive(crate)); });
}

TEST(BodyFeed, ADropDigsAsDeepAsItsEnergyPaysFor) {
    Mire game;
    game.add(box(1, 0.5f, 1), {{10, 1.25, 10}});
    game.run(3);
    const double weight = 500 * 9.81;
    const double depth = weight / modulus + std::sqrt(2 * weight * 1 / modulus);
    EXPECT_NEAR(-height_at(game.world, 10, 10), depth, 0.2 * depth);
}

TEST(BodyFeed, EachLegOfATableLeavesItsOwnMark) {
    Mire game;
    JPH::StaticCompoundShapeSettings table;
    table.AddShape({0, 0.55f, 0}, JPH::Quat::sIdentity(), box(1.4f, 0.1f, 1.4f));
    for (const float x : {-0.6f, 0.6f})
        for (const float z : {-0.6f, 0.6f})
            table.AddShape({x, 0.25f, z}, JPH::Quat::sIdentity(), box(0.2f, 0.5f, 0.2f));
    game.add(new JPH::ScaledShape(table.Create().Get(), JPH::Vec3::sReplicate(1.5f)), {{10, 0, 10}});
    game.run(3);
    const double sinkage = 276 * 3.375 * 9.81 / (4 * 0.09) / modulus;
    for (const double x : {9.1, 10.9})
        for (const double z : {9.1, 10.9})
            EXPECT_NEAR(-height_at(game.world, x, z), sinkage, 0.25 * sinkage);
    EXPECT_EQ(height_at(game.world, 10, 10), 0);
}

TEST(BodyFeed, TumblingBodiesOfEveryShapeLeaveMarksAndAllGoToSleep) {
    Mire game;
    const JPH::Array<JPH::Vec3> rock{
        {0.4f, 0, 0}, {-0.3f, 0.1f, 0.3f}, {-0.2f, 0, -0.4f}, {0, 0.4f, 0}, {0, -0.3f, 0}};
    const std::array<JPH::Ref<JPH::Shape>, 6> shapes{
        box(0.6f, 0.4f, 0.8f),
        new JPH::SphereShape(0.3f),
        new JPH::CapsuleShape(0.3f, 0.15f),
        new JPH::CylinderShape(0.3f, 0.25f),
        JPH::ConvexHullShapeSettings(rock).Create().Get(),
        JPH::TaperedCapsuleShapeSettings(0.3f, 0.1f, 0.2f).Create().Get()};
    Random random(1);
    std::vector<JPH::BodyID> bodies;
    for (int i = 0; i < 24; ++i) {
        const auto [row, column] = std::div(i, 6);
        const Vec3 axis = normalized(Vec3{random.single(-1, 1), random.single(-1, 1), random.single(-1, 1)});
        bodies.push_back(game.add(shapes[column], {{20 + 1.3 * column, random.real(0.6, 2), 20 + 1.3 * row},
                                                   axis_angle(axis, random.real(0, 3))}));
    }
    game.run(10);
    for (const JPH::BodyID body : bodies) {
        const DVec3 at = game.position(body);
        EXPECT_FALSE(game.bodies().IsActive(body)) << body.GetIndex();
        EXPECT_LT(height_at(game.world, at.x, at.z), std::min(at.y, -0.005)) << body.GetIndex();
        EXPECT_GT(height_at(game.world, at.x, at.z), -0.55) << body.GetIndex();
    }
}

std::uint64_t hash_after_a_shower_of_crates(int threads, const jolt::AdapterDef& def = {}) {
    Physics physics(threads, 200, 9.81);
    World world = flat_world();
    jolt::Adapter adapter = ok(jolt::Adapter::create(physics.system(), world, def));
    physics.forward_contacts(adapter);
    Random random(2);
    for (int i = 0; i < 40; ++i)
        physics.system().GetBodyInterface().CreateAndAddBody(
            {box(0.4f, 0.4f, 0.4f),
             {random.single(20, 24), 0.5f + 0.1f * static_cast<float>(i), random.single(20, 24)},
             JPH::Quat::sIdentity(),
             JPH::EMotionType::Dynamic,
             Physics::moving_layer},
            JPH::EActivation::Activate);
    for (int step = 0; step < 90; ++step) {
        ok(physics.update(Game::dt));
        ok(adapter.step(Game::dt));
    }
    return world.hash();
}

TEST(BodyFeed, MarksAreTheSameOnAnyThreadCountAndCanBeTurnedOff) {
    const std::uint64_t hash = hash_after_a_shower_of_crates(1);
    EXPECT_NE(hash, flat_world().hash());
    EXPECT_EQ(hash_after_a_shower_of_crates(4), hash);
    EXPECT_EQ(hash_after_a_shower_of_crates(1, {.imprint_bodies = false}), flat_world().hash());
}

TEST(BodyFeed, ABodyOnABermFlattensIt) {
    Mire game;
    Roll{.load = 25000}.over(game.world);
    const Region across{0, 85, 160, 30, 1};
    ASSERT_GT(std::ranges::max(change_in(game.world, across)), 0.05);
    game.add(box(2, 0.3f, 2), {{5, 0.35, 8}});
    game.run(2);
    EXPECT_LT(std::ranges::max(change_in(game.world, across)), 0);
}

TEST(BodyFeed, SoilDumpedOnASleeperDoesNotLoseIt) {
    for (const float thickness : {0.3f, 1.0f, 2.0f, 8.0f}) {
        Mire game;
        const JPH::BodyID crate = game.add(box(0.5f, 0.5f, 0.5f), {{20, 0.25, 20}});
        game.run(2);
        ASSERT_FALSE(game.bodies().IsActive(crate));
        ok(game.world.apply(dump(Cuboid{{2, thickness / 2, 2}}, {20, 9, 20})));
        game.run(8);
        const DVec3 at = game.position(crate);
        EXPECT_NEAR(at.y - height_at(game.world, at.x, at.z), 0.35, 0.2) << thickness;
    }
}

} // namespace
} // namespace scree::test
