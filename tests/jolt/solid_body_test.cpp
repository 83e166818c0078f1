#include "jolt/frame.h"
#include "jolt/site.h"
#include "jolt/walker.h"

#include <scree/field.h>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CompoundShape.h>

namespace scree::test {
namespace {

const SiteDef space{.world = {.ground = {.columns = 2, .rows = 2}, .gravity = {}}};

double distance(JPH::Vec3Arg a, Vec3 b) {
    return length(jolt::from_jolt(a) - b);
}

const JPH::Body& body_of(Site& site, SolidId id) {
    return *site.physics.system().GetBodyLockInterfaceNoLock().TryGetBody(site.adapter.body_of(id));
}

/// 24 m long, 4 m wide and 0.25 m thick, in cells of 1 m, clamped 2 m above the ground.
SolidId add_deck(Site& site) {
    const Box all{{-20, -1, -20}, {20, 1, 20}};
    return site.build({block({4, 0.25f, 24}, {0, -0.125, 0}, site.masonry, 1)}, {{20, 2, 20}},
                      {.anchors = {&all, 1}});
}

TEST(SolidBodies, APieceHasTheMassCentreAndInertiaOfItsMatter) {
    Site site(space);
    const MaterialId lead = ok(site.world.add_material({.density = 3 * brick.density}));
    const SolidId id = site.build(
        {block({1, 2, 3}, {-0.5, 0, 0}, site.masonry), block({1, 2, 3}, {0.5, 0, 0}, lead)}, {{0, 50, 0}});
    const JPH::Body& body = body_of(site, id);
    const double light = 6 * brick.density;
    EXPECT_EQ(site.adapter.solid_of(body.GetID()), id);
    EXPECT_FALSE(site.adapter.solid_of(site.adapter.ground_body()));
    EXPECT_NEAR(1 / body.GetMotionProperties()->GetInverseMass(), 4 * light, 1);
    EXPECT_NEAR(length(site.center(id) - DVec3{0.25, 50, 0}), 0, 1e-4);
    const double apart = light * 0.75 * 0.75 + 3 * light * 0.25 * 0.25;
    EXPECT_NEAR(body.GetInverseInertia()(0, 0) * (4 * light * 13 / 12), 1, 1e-4);
    EXPECT_NEAR(body.GetInverseInertia()(1, 1) * (4 * light * 10 / 12 + apart), 1, 1e-4);
    EXPECT_NEAR(body.GetInverseInertia()(2, 2) * (4 * light * 5 / 12 + apart), 1, 1e-4);
}

TEST(SolidBodies, BothHalvesOfASpinningBeamKeepTheVelocityOfTheirOwnCentres) {
    Site site(space);
    const SolidId beam = site.build({block({8, 1, 1}, {}, site.masonry)}, {{0, 50, 0}});
    site.bodies().SetLinearAndAngularVelocity(site.adapter.body_of(beam), {1, 0, 0}, {0, 0, 2});
    ok(site.world.apply(Edit{.shape = Cuboid{{0.5f, 1, 1}}, .pose = {{1.5, 50, 0}}}));
    const Events events = ok(site.adapter.step(0));
    ASSERT_EQ(events.pieces.size(), 1u);
    EXPECT_LT(distance(body_of(site, beam).GetLinearVelocity(), {1, 2 * -1.5f, 0}), 1e-3);
    EXPECT_LT(distance(body_of(site, events.pieces[0].solid).GetLinearVelocity(), {1, 2 * 3, 0}), 1e-3);
    EXPECT_LT(distance(body_of(site, events.pieces[0].solid).GetAngularVelocity(), {0, 0, 2}), 1e-3);

    site.run(1);
    EXPECT_NEAR(length(from_local(site.world.solid(beam)->pose, DVec3{-1.5, 0, 0}) - DVec3{-0.5, 47, 0}), 0,
                0.01);
}

TEST(SolidBodies, TheHullsOfAConcavePieceFollowItsSurface) {
    Site site(space);
    const Field arch = Field::shape(Cuboid{{1.5f, 1.2f, 0.4f}})
                           .minus(Field::shape(Cuboid{{0.5f, 1, 1}}, {{0.2, -0.6, 0}}))
                           .minus(Field::shape(Sphere{0.7f}, {{-1.5, 1.2, 0}}));
    const Solid solid = ok(field_solid({.field = arch, .cell = 0.1f}));
    const SolidId id = ok(site.world.add_solid({.solid = solid, .pose = {{0, 50, 0}}}));
    ok(site.adapter.step(0));
    ASSERT_TRUE(site.world.solid(id)->loose);

    int wrong = 0;
    int through = 0;
    for (int i = 0; i < 30 * 24; ++i) {
        const std::div_t place = std::div(i, 30);
        const Vec3 from = to_float({-1.47 + 0.1 * place.rem, -1.16 + 0.1 * place.quot, -1});
        const auto exact = solid.cast_ray({to_double(from), {0, 0, 1}});
        JPH::RayCastResult hit;
        const bool found = site.physics.system().GetNarrowPhaseQuery().CastRay(
            {JPH::RVec3(from.x, from.y + 50, from.z), {0, 0, 2}}, hit);
        through += exact ? 0 : 1;
        wrong += found != exact.has_value() || (found && std::abs(2 * hit.mFraction - exact->distance) > 0.06)
                     ? 1
                     : 0;
    }
    EXPECT_GT(through, 150);
    EXPECT_LT(wrong, 30);
}

TEST(SolidBodies, APlanetThatIsCutInTwoDriftsApartInEmptySpace) {
    Site site(space);
    const SolidId planet =
        ok(site.world.add_solid({.solid = ok(field_solid({.field = Field::shape(Sphere{4}), .cell = 0.25f})),
                                 .pose = {{100, 50, 0}}}));
    site.run(1);
    ok(site.world.apply(Hit{.position = {100.3, 50, 0},
                            .direction = {1, 0.2f, 0},
                            .pattern = Pattern::slice,
                            .radius = 5,
                            .kick = 5}));
    const Events events = ok(site.adapter.step(0));
    ASSERT_EQ(events.pieces.size(), 1u);
    const Piece half = events.pieces[0];
    const double before = length(site.center(half.solid) - site.center(planet));
    site.run(4);
    EXPECT_NEAR(length(site.center(half.solid) - site.center(planet)), before + 4 * length(half.kick), 0.1);
    EXPECT_GT(length(half.kick), 0.1);
}

TEST(SolidBodies, CopiesShareTheirCollidersAndAHitRebuildsOnlyWhatItChanges) {
    Site site;
    const Solid wall = ok(convex_solid({{block({24, 4, 0.25f}, {0, 2, 0}, site.masonry, 0.5f)}}));
    const SolidId first = ok(site.world.add_solid({.solid = wall, .pose = {{20, 0, 10}}, .stress = false}));
    const SolidId second = ok(site.world.add_solid({.solid = wall, .pose = {{20, 0, 20}}, .stress = false}));
    ok(site.adapter.step(0));
    ok(site.world.apply(Hit{.position = {12, 2, 10}, .radius = 0.3f}));
    const std::size_t changed = ok(site.adapter.step(0)).parts.size();

    const auto parts = [&](SolidId id) {
        return static_cast<const JPH::CompoundShape*>(body_of(site, id).GetShape());
    };
    std::size_t shared = 0;
    for (JPH::uint i = 0; i < wall.parts().size(); ++i)
        shared += parts(first)->GetSubShape(i).mShape == parts(second)->GetSubShape(i).mShape ? 1 : 0;
    EXPECT_GT(shared, 0u);
    EXPECT_LT(shared, wall.parts().size());
    EXPECT_GE(shared + changed, wall.parts().size());
}

TEST(SolidBodies, ACrateSlidesOverSeamsWithoutAKick) {
    Site site;
    add_deck(site);
    const JPH::BodyID crate = site.add(box(0.6f, 0.3f, 0.6f), {{20.3, 2.15, 9}});
    site.bodies().SetFriction(crate, 0);
    site.run(0.3);
    site.bodies().SetLinearVelocity(crate, {0, 0, 8});
    site.run(2, [&] { ASSERT_LT(std::abs(site.bodies().GetLinearVelocity(crate).GetY()), 0.02f); });
    EXPECT_GT(site.position(crate).z, 24);
}

TEST(SolidBodies, ASleepingCrateFallsWhenTheFloorUnderItIsCutOrRemoved) {
    Site site;
    const SolidId deck = add_deck(site);
    const JPH::BodyID first = site.add(box(0.5f, 0.5f, 0.5f), {{20, 2.25, 12}});
    const JPH::BodyID second = site.add(box(0.5f, 0.5f, 0.5f), {{20, 2.25, 28}});
    site.run(1);
    ASSERT_EQ(site.awake(), 0u);
    ok(site.world.apply(Edit{.shape = Cuboid{{0.6f, 0.5f, 0.6f}}, .pose = {{20, 2, 12}}, .target = deck}));
    site.run(1);
    EXPECT_LT(site.position(first).y, 0.5);
    EXPECT_GT(site.position(second).y, 2.2);
    ok(site.world.remove_solid(deck));
    site.run(1);
    EXPECT_LT(site.position(second).y, 0.5);
    EXPECT_TRUE(site.adapter.body_of(deck).IsInvalid());
}

TEST(SolidBodies, ThinFastPiecesStopAtAFloorAndAtTheGround) {
    // They must not dent the soil, so that it stays at y = 0.
    Site site({.adapter = {.damage_speed = irresistible, .imprint_pieces = false}});
    add_deck(site);
    std::vector<SolidId> tiles;
    for (int i = 0; i < 24; ++i) {
        const Pose pose{{i % 2 == 0 ? 20.0 : 40.0, 5 + 0.13 * i, 14 + 0.5 * i},
                        axis_angle({0.6f, 0, 0.8f}, 0.3 * i)};
        tiles.push_back(site.build({block({0.4f, 0.02f, 0.4f}, {}, site.masonry)}, pose));
        site.bodies().SetLinearVelocity(site.adapter.body_of(tiles.back()),
                                        {0, -20.0f - 8.0f * static_cast<float>(i), 0});
    }
    site.run(0.3, [&] {
        for (const SolidId tile : tiles) {
            const DVec3 at = site.center(tile);
            ASSERT_GT(at.y, std::abs(at.x - 20) < 1.9 && std::abs(at.z - 20) < 11.9 ? 1.99 : -0.01);
        }
    });
}

TEST(SolidBodies, ShardsLeaveTheirHoleNoFasterThanTheyWereThrown) {
    Site site;
    site.build({block({6, 4, 0.25f}, {0, 2, 0}, site.masonry)}, {{20, 0, 20}}, {.stress = false});
    ok(site.world.apply(Hit{.position = {20, 2.5, 19.875},
                            .direction = {0, 0, 1},
                            .pattern = Pattern::shatter,
                            .radius = 0.8f,
                            .kick = 4}));
    site.run(0.3, [&] {
        for (const SolidId id : site.pieces())
            ASSERT_LT(body_of(site, id).GetLinearVelocity().Length(), 10);
    });
    site.run(6);
    const std::vector<SolidId> shards = site.pieces();
    ASSERT_GT(shards.size(), 8u);
    const auto fallen = std::ranges::count_if(shards, [&](SolidId id) { return site.center(id).y < 0.6; });
    EXPECT_GE(static_cast<double>(fallen), 0.9 * static_cast<double>(shards.size()));
    EXPECT_GT(site.lowest_piece(), 0);
    EXPECT_EQ(site.awake(), 0u);
}

TEST(SolidBodies, SolidsFromBeforeTheAdapterStayPutWhileTheFrameMoves) {
    Physics physics(1, 8, 9.81);
    World world = ok(World::create());
    ok(world.add_solid(
        {.solid = ok(convex_solid({{block({2, 2, 2}, {0, 1, 0}, 0)}})), .pose = {{20, 0, 20}}}));
    const SolidId stone = ok(world.add_solid({.solid = ok(convex_solid({{{}}})), .pose = {{20, 3, 20}}}));
    auto adapter = ok(jolt::Adapter::create(physics.system(), world));
    EXPECT_FALSE(adapter.body_of(stone).IsInvalid());
    for (int step = 0; step < 120; ++step) {
        if (step % 20 == 10)
            ok(adapter.move_frame({{3.0 * step, -5, 40}, axis_angle({0, 0.6f, 0.8f}, 0.01 * step)}));
        ok(physics.update(Game::dt));
        ok(adapter.step(Game::dt));
    }
    EXPECT_NEAR(length(world.solid(stone)->pose.position - DVec3{20, 2.5, 20}), 0, 0.02);

    ok(world.move_solid(stone, {{30, 0.5, 20}}));
    ok(adapter.step(0));
    const JPH::RVec3 moved = physics.system().GetBodyInterface().GetPosition(adapter.body_of(stone));
    EXPECT_NEAR(length(adapter.to_world(moved).position - DVec3{30, 0.5, 20}), 0, 1e-3);
}

TEST(SolidBodies, AWalkerCrossesAFloorWithoutMarkingTheSoilUnderIt) {
    Site site;
    site.build({block({4, 0.0625f, 12}, {0, 0.03125, 0}, site.masonry, 1)}, {{20, 0, 20}});
    auto walker = ok(jolt::Walker::create(site.adapter, site.world,
                                          {.position = {20, 15}, .layer = Physics::moving_layer}));
    site.run(4, [&] {
        ok(walker.tread(Game::dt));
        walker.walk({0, 2}, Game::dt);
    });
    EXPECT_GT(walker.carriage().position.z, 22);
    EXPECT_NEAR(walker.carriage().position.y, 0.0625, 0.002);
    EXPECT_EQ(site.world.ground().volumes().removed, 0);
}

TEST(SolidBodies, WithTooFewBodiesTheLightestPiecesGoAndAreCounted) {
    Site site({.adapter = {.damage_speed = irresistible}, .machine = {.room = {6, 1024, 1024}}});
    std::vector<SolidId> blocks;
    blocks.reserve(8);
    for (int i = 0; i < 8; ++i)
        blocks.push_back(site.build({block({1, 1, static_cast<float>(1 + i * 3 % 8)}, {}, site.masonry)},
                                    {{10.0 + 2 * i, 1, 50}}));
    const SolidId deck = add_deck(site);
    site.run(1);
    EXPECT_FALSE(site.adapter.body_of(deck).IsInvalid());
    for (int i = 0; i < 8; ++i)
        EXPECT_EQ(site.world.solid(blocks[i]) != nullptr, i * 3 % 8 >= 4) << i;
    EXPECT_EQ(site.adapter.shortage().pieces_removed, 4u);
    EXPECT_NEAR(site.adapter.shortage().volume_removed, 1 + 2 + 3 + 4, 1e-3);
}

TEST(SolidBodies, AnAnchoredSolidWithNoRoomWaitsForABody) {
    Site site({.machine = {.room = {2, 1024, 1024}}});
    const JPH::BodyID crate = site.add(box(1, 1, 1), {{50, 0.5, 50}});
    const SolidId deck = add_deck(site);
    EXPECT_EQ(site.adapter.shortage().solids_waiting, 1);
    site.bodies().RemoveBody(crate);
    site.bodies().DestroyBody(crate);
    ok(site.adapter.step(0));
    EXPECT_EQ(site.adapter.shortage().solids_waiting, 0);
    EXPECT_FALSE(site.adapter.body_of(deck).IsInvalid());
}

TEST(SolidBodies, RunningOutOfContactsOrPairsIsReportedAndDropsNothingThroughTheFloor) {
    for (const Physics::Room room : {Physics::Room{256, 4096, 40}, Physics::Room{256, 4, 100}}) {
        Site site({.machine = {.room = room}});
        add_deck(site);
        for (int i = 0; i < 120; ++i) {
            const std::div_t place = std::div(i, 3);
            site.build({block({0.4f, 0.1f, 0.4f}, {}, site.masonry)},
                       {{19.0 + place.rem, 3, 10 + 0.5 * place.quot}});
        }
        site.run(2, [&] { ASSERT_GT(site.lowest_piece(), 1.99); });
        const jolt::Shortage shortage = site.adapter.shortage();
        EXPECT_GT(shortage.overflows, 0u);
        EXPECT_EQ(site.pieces().size() + shortage.pieces_removed, 120u);
        EXPECT_GT(site.pieces().size(), 10u);
        EXPECT_EQ(site.awake(), 0u);
    }
}

TEST(SolidBodies, ImpossibleSettingsAreNamed) {
    Physics physics(1, 8, 9.81);
    World world = ok(World::create());
    for (const auto& [def, name] : {std::pair{jolt::AdapterDef{.solid_friction = -1}, "solid_friction"},
                                    {{.damage_speed = std::nanf("")}, "damage_speed"},
                                    {{.damage_energy = 0}, "damage_energy"}}) {
        const auto adapter = jolt::Adapter::create(physics.system(), world, def);
        ASSERT_FALSE(adapter);
        EXPECT_NE(adapter.error().message.find(name), std::string::npos);
    }
}

} // namespace
} // namespace scree::test
