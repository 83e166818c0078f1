// Solids in a world, with no physics engine: the queue, anchors, collapse, stress and debris.
#include "solid/matter.h"
#include "support/random.h"
#include "support/worlds.h"

#include <scree/convex.h>

#include <map>

namespace scree::test {
namespace {

constexpr double dt = 1.0 / 60;
const Pose site{{30, 0, 30}};

ConvexBlock block(DVec3 min, DVec3 max, float cell = 0, MaterialId material = 0) {
    return {Cuboid{to_float((max - min) / 2)}, {(min + max) / 2}, material, cell};
}

Solid solid_of(std::vector<ConvexBlock> blocks) {
    return ok(convex_solid({std::move(blocks)}));
}

Solid wall() {
    return solid_of({block({0, 0, 0}, {8, 4, 0.4}, 1)});
}

World world_with(const SolidBudget& budget = {}) {
    return ok(World::create({.ground = {.columns = 65, .rows = 65}, .budget = budget}));
}

Edit cut(DVec3 min, DVec3 max, SolidId target) {
    return {.shape = Cuboid{to_float((max - min) / 2)},
            .pose = {site.position + (min + max) / 2},
            .target = target};
}

void settle(World& world) {
    for (int i = 0; i == 0 || world.solid_totals().settling + world.solid_totals().hits_waiting > 0; ++i) {
        ASSERT_LT(i, 500);
        ok(world.step(dt));
    }
}

double volume_in(const World& world) {
    double volume = 0;
    for (const SolidId id : world.solids())
        volume += world.solid(id)->solid.volume();
    return volume;
}

/// What a host knows from the events alone.
struct Mirror {
    void read(const World& world, const Events& events) {
        for (const SolidId id : events.solids_added) {
            solids[id].meshes.clear();
            for (PartId part = 0; part < world.solid(id)->solid.parts().size(); ++part)
                solids[id].meshes[part] = world.solid(id)->solid.parts()[part].mesh;
        }
        for (const Piece& piece : events.pieces)
            solids.at(piece.solid).loose = true;
        for (const auto [id, part] : events.parts)
            solids.at(id).meshes[part] = world.solid(id)->solid.parts()[part].mesh;
        for (const SolidId id : events.solids_removed)
            EXPECT_EQ(solids.erase(id), 1);
    }

    void expect_same_as(const World& world) {
        ASSERT_EQ(solids.size(), world.solids().size());
        for (const SolidId id : world.solids()) {
            const SolidState& state = *world.solid(id);
            EXPECT_EQ(solids.at(id).loose, state.loose);
            for (PartId part = 0; part < state.solid.parts().size(); ++part)
                EXPECT_EQ(solids.at(id).meshes[part], state.solid.parts()[part].mesh);
        }
    }

    struct Known {
        std::map<PartId, std::shared_ptr<const Mesh>> meshes;
        bool loose = false;
    };
    std::map<SolidId, Known> solids;
};

TEST(Solids, UnderRandomHitsNothingFloatsNothingVanishesAndTheEventsTellAll) {
    World world = world_with({.hits_per_step = 3, .max_pieces = 25});
    const SolidId id = ok(world.add_solid({.solid = wall(), .pose = site}));
    Mirror mirror;
    Random random(1);
    for (int step = 0; step < 120; ++step) {
        for (int i = random.whole(0, 2); i > 0; --i)
            ok(world.apply(Hit{.position = site.position + DVec3{random.real(0, 8), random.real(0, 4), 0},
                               .direction = {random.single(-0.5, 0.5), random.single(-0.5, 0.5), 1},
                               .pattern = static_cast<Pattern>(random.whole(0, 4)),
                               .radius = random.single(0.2, 0.6),
                               .seed = static_cast<std::uint32_t>(step)}));
        mirror.read(world, ok(world.step(dt)));
        mirror.expect_same_as(world);
        const SolidTotals totals = world.solid_totals();
        ASSERT_NEAR(volume_in(world) + totals.removed + totals.retired, 8 * 4 * 0.4, 1e-5);
        ASSERT_LE(totals.loose, 25);
        for (const SolidId each : world.solids()) {
            Solid rest = world.solid(each)->solid;
            std::vector<Solid> pieces = rest.split();
            pieces.push_back(rest);
            for (const Solid& piece : pieces)
                ASSERT_TRUE(world.solid(each)->loose ? pieces.size() == 1
                                                     : each == id && piece.bounds().min.y <= 0.021);
        }
    }
    EXPECT_GT(world.solid_totals().pieces_detached, 40);
    EXPECT_GT(world.solid_totals().pieces_retired, 10);
}

TEST(Solids, HitsOverTheBudgetWaitInOrderAndLandOnWhatHasMovedOrComeLoose) {
    World world = world_with({.hits_per_step = 1});
    const SolidId id = ok(world.add_solid({.solid = wall(), .pose = site, .stress = false}));
    ok(world.apply(cut({-1, 2, -1}, {9, 2.5, 1}, id)));
    ok(world.apply(cut({1, 3, -1}, {1.5, 3.5, 1}, id)));
    ok(world.apply(cut({1, 1, -1}, {1.25, 1.25, 1}, id)));
    const Piece top = ok(world.step(dt)).pieces.front();
    EXPECT_EQ(top.parent, id);
    EXPECT_EQ(world.solid_totals().hits_waiting, 2);
    ok(world.move_solid(top.solid, {{0, 100, 0}}));
    const Impact impact = ok(world.step(dt)).impacts.front();
    EXPECT_EQ(impact.solid, top.solid);
    EXPECT_NEAR(impact.removed, 0.1, 1e-6);
    EXPECT_NEAR(impact.position.y, 103.25, 1e-6);
    EXPECT_NEAR(ok(world.step(dt)).impacts.front().removed, 0.025, 1e-6);
}

TEST(Solids, OneSourceDamagesASolidOnceInAStepWithItsStrongestHit) {
    World world = world_with();
    ok(world.add_solid({.solid = wall(), .pose = site}));
    for (const float radius : {0.1f, 0.3f, 0.2f})
        ok(world.apply(
            Hit{.position = site.position + DVec3{10 * radius, 2, 0}, .radius = radius, .source = 7}));
    ok(world.apply(Hit{.position = site.position + DVec3{6, 2, 0}, .radius = 0.15f, .source = 8}));
    const Events events = ok(world.step(dt));
    ASSERT_EQ(events.impacts.size(), 2);
    EXPECT_EQ(events.impacts[0].radius, 0.3f);
    ok(world.apply(Hit{.position = site.position + DVec3{7, 2, 0}, .radius = 0.1f, .source = 7}));
    EXPECT_EQ(ok(world.step(dt)).impacts.size(), 1);
}

TEST(Solids, AHolesVolumeFollowsTheEnergyAndTheToughness) {
    for (const auto [energy, toughness] : {std::pair{2e3f, 2e5f}, {8e3f, 2e5f}, {8e3f, 1e6f}}) {
        World world = world_with();
        const MaterialId stuff = ok(world.add_material({.toughness = toughness}));
        ok(world.add_solid({.solid = solid_of({block({0, 0, 0}, {2, 2, 2}, 0, stuff)}), .pose = site}));
        ok(world.apply(Hit{.position = site.position + DVec3{1, 2, 1}, .energy = energy}));
        // A ball of 80 faces holds 87% of a true one.
        EXPECT_NEAR(ok(world.step(dt)).impacts.front().removed * toughness / energy, 0.87, 0.02);
    }
}

TEST(Solids, ACantileverBreaksAtTheLengthThatBeamTheoryGives) {
    const Material concrete;
    const double limit = std::sqrt(concrete.strength.tension * 0.3 / (3 * concrete.density * 9.81));
    for (const double share : {0.93, 1.07}) {
        World world = world_with();
        const std::array clamp{Box{{-2, -1, -1}, {0, 1, 1}}};
        ok(world.add_solid({.solid = solid_of({block({-0.3, 0, 0}, {0, 0.3, 0.3}),
                                               block({0, 0, 0}, {limit * share, 0.3, 0.3}, 0.3f)}),
                            .pose = {{30, 5, 30}},
                            .anchors = clamp,
                            .breakup = 1}));
        settle(world);
        EXPECT_EQ(world.solid_totals().pieces_detached > 0, share > 1);
    }
}

TEST(Solids, AnIntactBuildingStandsWithNoEventsAndSharesItsMatter) {
    World world = world_with();
    const Solid asset = wall();
    const SolidId first = ok(world.add_solid({.solid = asset, .pose = site}));
    const SolidId second = ok(world.add_solid({.solid = asset, .pose = {{10, 0, 10}}}));
    settle(world);
    const Material concrete;
    EXPECT_NEAR(std::ranges::max(world.solid(first)->stress),
                concrete.density * 9.81 * 4 / concrete.strength.compression, 1e-4);
    for (int i = 0; i < 100; ++i) {
        const Events events = ok(world.step(dt));
        EXPECT_EQ(events.parts.size() + events.pieces.size() + world.solid_totals().settling, 0);
    }
    ok(world.apply(Hit{.position = site.position + DVec3{1, 1, 0}}));
    settle(world);
    EXPECT_NE(matter_of(world.solid(first)->solid), matter_of(asset));
    EXPECT_EQ(matter_of(world.solid(second)->solid), matter_of(asset));
}

TEST(Solids, ATableStandsOnThreeOfFourLegsButNotOnTwo) {
    World world = world_with();
    const MaterialId steel = ok(world.add_material({.strength = {1e9f, 1e9f, 1e9f}}));
    std::vector blocks{block({0, 2, 0}, {3, 2.3, 3}, 0, steel)};
    for (const double x : {0.0, 2.6})
        for (const double z : {0.0, 2.6})
            blocks.push_back(block({x, 0, z}, {x + 0.4, 2, z + 0.4}, 0, steel));
    const SolidId id = ok(world.add_solid({.solid = solid_of(blocks), .pose = site, .breakup = 1}));
    ok(world.apply(cut({-1, 0.5, -1}, {1, 1, 1}, id)));
    settle(world);
    EXPECT_EQ(world.solid_totals().loose, 0);
    ok(world.apply(cut({-1, 0.5, 2}, {1, 1, 4}, id)));
    settle(world);
    EXPECT_EQ(world.solid_totals().loose, 1);
}

TEST(Solids, ALoadBreaksABridgeThatCarriesItself) {
    World world = world_with();
    const SolidId id =
        ok(world.add_solid({.solid = solid_of({block({0, 0, 0}, {1, 1, 1}), block({5, 0, 0}, {6, 1, 1}),
                                               block({0, 1, 0}, {6, 1.25, 1}, 0.5f)}),
                            .pose = site}));
    for (const float force : {0.0f, 1e4f, 1e5f}) {
        for (int i = 0; i < 20 && world.solid(id) != nullptr; ++i) {
            ok(world.press_solid(id, site.position + DVec3{3.1, 1.25, 0.4}, {0, -force, 0}));
            ok(world.step(dt));
        }
        EXPECT_EQ(world.solid_totals().pieces_detached > 0, force > 5e4f);
    }
}

TEST(Solids, WhatIsBondedToASolidLoadsItAndFallsWithIt) {
    World world = world_with();
    const std::array post{
        ok(world.add_solid({.solid = solid_of({block({0, 0, 0}, {1, 2, 1})}), .pose = site}))};
    const SolidId top = ok(
        world.add_solid({.solid = solid_of({block({0, 2, 0}, {1, 5, 1})}), .pose = site, .bonded_to = post}));
    settle(world);
    settle(world);
    EXPECT_FALSE(world.solid(top)->loose);
    EXPECT_NEAR(world.solid(post[0])->stress[0], 2300 * 9.81 * 5 / 20e6, 2e-4);
    ok(world.apply(cut({-1, 0.5, -1}, {2, 1, 2}, post[0])));
    ok(world.step(dt));
    EXPECT_TRUE(world.solid(top)->loose);
}

TEST(Solids, WhatBreaksOffDeepInTheGroundIsRetired) {
    const auto lowest_piece = [](const World& world) {
        double lowest = 9;
        for (const SolidId id : world.solids())
            if (const SolidState& state = *world.solid(id); state.loose)
                lowest = std::min(lowest, from_local(state.pose, state.solid.mass_properties().center).y);
        return lowest;
    };
    // A pile that is shattered from its top to its foot, and then one that is wholly under the ground.
    for (const double top : {2.0, -2.0}) {
        World world = ok(World::create());
        const Solid pile = solid_of({block({0, -6, 0}, {1, top, 1}, 1)});
        ok(world.add_solid({.solid = pile, .pose = {{9, 0, 9}}}));
        ok(world.step(0));
        ok(world.apply(
            Hit{.position = {9.5, top, 9.5}, .pattern = Pattern::shatter, .radius = 2, .depth = 8}));
        ok(world.step(0));
        EXPECT_GT(lowest_piece(world), -1);
        EXPECT_EQ(world.solids().empty(), top < 0);
        double left = 0;
        for (const SolidId id : world.solids())
            left += world.solid(id)->solid.volume();
        EXPECT_NEAR(left + world.solid_totals().retired, pile.volume(), 1e-6);
    }
}

TEST(Solids, OneWhoseGroundIsDugAwayComesLoose) {
    World world = world_with();
    const SolidId id = ok(world.add_solid({.solid = solid_of({block({0, 0, 0}, {1, 1, 1})}), .pose = site}));
    settle(world);
    EXPECT_FALSE(world.solid(id)->loose);
    ok(world.apply(Crater{site.position, 6, 1}));
    EXPECT_EQ(ok(world.step(dt)).pieces.front().solid, id);
}

TEST(Solids, OneBreaksUpAtItsShareOfLostMassAndALightPieceCrumbles) {
    World world = world_with({.critical_mass = 5});
    const SolidId id = ok(world.add_solid({.solid = wall(), .pose = site, .stress = false, .breakup = 0.4f}));
    ok(world.apply(cut({0.05, 3, -1}, {9, 5, 1}, id)));
    ok(world.apply(cut({-1, 3, -1}, {1, 3.95, 1}, id)));
    EXPECT_EQ(ok(world.step(dt)).crumbs.size(), 1);
    EXPECT_NEAR(world.solid_totals().retired, 0.05 * 0.05 * 0.4, 1e-7);
    EXPECT_EQ(world.solid_totals().loose, 0);
    ok(world.apply(cut({-1, 2.2, -1}, {9, 5, 1}, id)));
    ok(world.step(dt));
    EXPECT_EQ(world.solid_totals().loose, world.solids().size());
    EXPECT_GT(world.solids().size(), 8);
}

TEST(Solids, OverTheBudgetTheLightestDebrisIsRetired) {
    World world = world_with({.max_pieces = 2});
    std::vector blocks{block({0, 0, 0}, {9, 1, 1})};
    for (const int i : {2, 4, 1, 3})
        blocks.push_back(block({i * 2.0 - 1, 1, 0}, {i * 2.0, 2.0 + i, 1}));
    const SolidId id = ok(world.add_solid({.solid = solid_of(blocks), .pose = site, .breakup = 1}));
    ok(world.apply(cut({-1, 1, -1}, {10, 2, 2}, id)));
    EXPECT_EQ(ok(world.step(dt)).pieces.size(), 2);
    EXPECT_EQ(world.solid_totals().pieces_retired, 2);
    EXPECT_NEAR(world.solid_totals().retired, 1 + 2, 1e-5);
}

TEST(Solids, ARayFindsTheNearestAtItsPose) {
    World world = world_with();
    ok(world.add_solid({.solid = wall(), .pose = site}));
    const SolidId turned =
        ok(world.add_solid({.solid = wall(), .pose = {{32, 0, 20}, axis_angle({0, 1, 0}, radians(45.0))}}));
    const SolidRayHit hit = world.cast_ray_at_solids({{34, 1, 0}, {0, 0, 5}}).value();
    EXPECT_EQ(hit.solid, turned);
    EXPECT_NEAR(hit.surface.distance, 18, 1e-5);
    EXPECT_LT(length(hit.surface.normal - normalized(Vec3{-1, 0, -1})), 1e-5);
    EXPECT_FALSE(world.cast_ray_at_solids({{34, 1, 0}, {0, 0, 1}, 17}));
}

TEST(Solids, BadInputIsRefusedByNameAndChangesNothing) {
    World world = world_with();
    const SolidId stale = ok(world.add_solid({.solid = wall(), .pose = site}));
    ok(world.remove_solid(stale));
    ok(world.step(dt));
    const SolidId id = ok(world.add_solid({.solid = wall(), .pose = site}));
    EXPECT_EQ(id.index, stale.index);
    settle(world);
    const std::uint64_t hash = world.hash();
    const DVec3 at = site.position;
    const std::array flat{Vec3{0, 0, 0}, Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{1, 1, 0}};

    EXPECT_TRUE(fails_with(world.apply(Hit{.position = {std::nan(""), 0, 0}}), "hit.position"));
    EXPECT_TRUE(fails_with(world.apply(Hit{.position = at, .direction = {}}), "hit.direction"));
    EXPECT_TRUE(fails_with(world.apply(Hit{.position = at, .radius = -1}), "hit.radius"));
    EXPECT_TRUE(fails_with(world.apply(Hit{.position = at, .energy = 0}), "hit.energy"));
    EXPECT_TRUE(fails_with(world.apply(Hit{.position = at, .target = stale}), "stale"));
    EXPECT_TRUE(fails_with(world.apply(Edit{.shape = Sphere{0}, .pose = site, .target = id}), "radius"));
    EXPECT_TRUE(
        fails_with(world.apply(Edit{.shape = ConvexHull{flat}, .pose = site, .target = id}), "one plane"));
    EXPECT_TRUE(fails_with(world.apply(Edit{.pose = site, .operation = Operation::paint, .material = 999}),
                           "material"));
    EXPECT_TRUE(fails_with(world.move_solid(stale, site), "stale"));
    EXPECT_TRUE(fails_with(world.move_solid(id, {{}, {0, 0, 0, 0}}), "rotation"));
    EXPECT_TRUE(fails_with(world.add_solid({}), "empty"));
    EXPECT_TRUE(fails_with(world.add_material({.density = -1}), "density"));
    EXPECT_EQ(world.solid(stale), nullptr);

    ok(world.apply(Hit{.position = {0, 50, 0}}));
    ok(world.apply(Edit{.pose = {{1e6, 0, 0}}, .operation = Operation::add, .target = id}));
    const Events events = ok(world.step(dt));
    EXPECT_TRUE(events.impacts.empty());
    EXPECT_EQ(events.refusals.size(), 1);
    EXPECT_EQ(world.hash(), hash);
}

} // namespace
} // namespace scree::test
