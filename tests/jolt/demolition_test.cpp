#include "jolt/site.h"

#include <scree/descriptions.h>

namespace scree::test {
namespace {

float highest_stress(const World& world, SolidId id) {
    const std::span<const float> stress = world.solid(id)->stress;
    return stress.empty() ? 0 : std::ranges::max(stress);
}

struct Ram {
    double speed_before, speed_after, reached;
};

/// Lets the lorry coast into a wall at z = 30.
Ram ram_wall(const Material& material, float speed) {
    Site site({.world = {.ground = {.columns = 129, .rows = 129},
                         .soils = {{.layers = {{.material = {.softness = 0}}}}}}});
    site.build({block({12, 4, 0.25f}, {0, 2, 0}, ok(site.world.add_material(material)), 1)}, {{20, 0, 30}});
    jolt::Vehicle lorry = site.add_vehicle({20, 21}, radians(180.0), ok(read_vehicle("lorry")));
    const auto forward = [&] { return site.bodies().GetLinearVelocity(lorry.body()).GetZ(); };
    const auto throttle = [&] { lorry.drive({.throttle = 0.3f}, Game::dt); };
    site.run(0.25, [&] {
        throttle();
        site.bodies().SetLinearVelocity(lorry.body(), {0, 0, speed});
    });
    const double before = forward();
    site.run(0.7, throttle);
    const double after = forward();
    site.run(3, [&] { lorry.drive({.throttle = speed > 3 ? 1.0f : 0.0f}, Game::dt); });
    return {before, after, site.position(lorry.body()).z};
}

TEST(Demolition, ALorryBreaksThroughABrickWallAndIsSlowedByIt) {
    const Ram ram = ram_wall(brick, 17);
    EXPECT_GT(ram.reached, 35);
    // It pays at least for a hole of its own outline.
    const double spent = 2.45 * 2.25 * 0.25 * brick.toughness;
    EXPECT_LT(ram.speed_after, std::sqrt(ram.speed_before * ram.speed_before - 2 * spent / 9000));
    EXPECT_GT(ram.speed_after, 4);
}

TEST(Demolition, AToughWallOrASlowApproachStopsTheLorry) {
    EXPECT_LT(ram_wall({.toughness = 1e8f, .strength = {1e9f, 1e9f, 1e9f}}, 14).reached, 27);
    EXPECT_LT(ram_wall(brick, 2).reached, 27);
}

/// A deck 16 m long between two banks 3 m high, along z from 22 to 38, over soft soil.
struct Bridge : Site {
    Bridge() {
        const MaterialId concrete = ok(world.add_material({.strength = {60e6f, 30e6f, 30e6f}}));
        deck = build({block({5, 3, 14}, {0, 1.5, -15}, concrete), block({5, 3, 14}, {0, 1.5, 15}, concrete),
                      block({5, 0.25f, 16}, {0, 2.875, 0}, concrete, 1)},
                     {{20, 0, 30}});
        run(1);
    }

    jolt::Vehicle add_truck(double z) {
        jolt::Vehicle truck = add_vehicle({20, z}, radians(180.0));
        Pose pose = standing_pose(world.ground(), {}, {20, z}, {0, 1});
        pose.position.y += 3;
        ok(truck.place(pose));
        return truck;
    }

    SolidId deck;
};

TEST(Demolition, ATruckCrossesABridgeSmoothlyWithoutRuttingTheSoilBelow) {
    Bridge site;
    jolt::Vehicle truck = site.add_truck(12);
    site.drive(truck, {.throttle = 0.6f}, 2);
    for (int step = 0; step < 600 && site.position(truck.body()).z < 42; ++step) {
        site.drive(truck, {.throttle = 0.4f}, Game::dt);
        ASSERT_LT(std::abs(site.bodies().GetLinearVelocity(truck.body()).GetY()), 0.1f);
    }
    EXPECT_GT(site.position(truck.body()).z, 42);
    EXPECT_EQ(site.world.ground().volumes().removed, 0);
    EXPECT_EQ(site.world.solid_totals().pieces_detached, 0u);
}

TEST(Demolition, AParkedTruckGoesOnLoadingABridgeAtNoCostAndFallsWithIt) {
    Bridge site;
    const float unloaded = highest_stress(site.world, site.deck);
    jolt::Vehicle truck = site.add_truck(30);
    site.drive(truck, {.brake = 1}, 4);
    site.run(1, [&] { ASSERT_EQ(site.world.solid_totals().settling, 0); });
    // The moment at the clamped ends, P L / 8, over the section's modulus.
    const double added = VehicleDef{}.mass * 9.81 * 16 / 8 / (5 * 0.25 * 0.25 / 6) / 30e6;
    EXPECT_NEAR(highest_stress(site.world, site.deck) - unloaded, added, 0.5 * added);

    for (const double z : {23.0, 37.0})
        ok(site.world.apply(
            Edit{.shape = Cuboid{{3, 0.5f, 0.3f}}, .pose = {{20, 3, z}}, .target = site.deck}));
    site.run(3);
    EXPECT_LT(site.position(truck.body()).y, 1.5);
    EXPECT_GT(site.position(truck.body()).y, -0.2);
}

TEST(Demolition, APieceThatChattersInOnePlaceIsPutToSleepButNotOneThatSwings) {
    // Each is driven to and fro, with a period that divides the time between reviews.
    for (const auto& [half_period, sleeps] : {std::pair(10, true), {90, false}}) {
        Site site({.adapter = {.solid_friction = 0, .imprint_pieces = false}});
        const JPH::BodyID body = site.adapter.body_of(
            site.build({block({1, 1, 1}, {0, 0.5, 0}, 0)}, {{30, 0, 30}}, {.on_ground = false}));
        int step = 0;
        for (; step < 600 && site.bodies().IsActive(body); ++step) {
            site.bodies().SetLinearVelocity(body, {step / half_period % 2 == 0 ? 0.5f : -0.5f, 0, 0});
            site.run(1.0 / 60);
        }
        EXPECT_NEAR(step, sleeps ? 360 : 600, 3);
    }
}

TEST(Demolition, ASleepingStackLoadsABridgeWithAllItsWeightUntilItIsTakenAway) {
    const auto stress_under = [](int crates, float height) {
        Bridge site;
        const float unloaded = highest_stress(site.world, site.deck);
        std::vector<JPH::BodyID> stack;
        stack.reserve(crates);
        for (int i = 0; i < crates; ++i)
            stack.push_back(site.add(box(2, height, 2), {{20, 3 + height * (i + 0.5), 30}}));
        site.run(3);
        EXPECT_EQ(site.awake(), 0u);
        EXPECT_EQ(site.world.solid_totals().settling, 0);
        const float added = highest_stress(site.world, site.deck) - unloaded;
        for (const JPH::BodyID crate : stack)
            site.bodies().RemoveBody(crate);
        site.run(2);
        EXPECT_NEAR(highest_stress(site.world, site.deck), unloaded, 0.1 * added);
        return added;
    };
    const float one = stress_under(1, 1.5f);
    EXPECT_GT(one, 0.03f);
    EXPECT_NEAR(stress_under(3, 0.5f), one, 0.25 * one);
}

TEST(Demolition, ATowerWithTwoLegsGoneFallsTowardThem) {
    for (const double side : {-1.0, 1.0}) {
        Site site;
        const DVec3 place{60, 0, 60};
        ok(site.world.add_solid({.solid = frame_building(4, site.masonry), .pose = {place}}));
        site.run(0.5);
        ASSERT_TRUE(site.pieces().empty());
        site.cut_legs(place, side);
        site.run(6);
        DVec3 moment;
        double mass = 0;
        for (const SolidId id : site.pieces()) {
            const double volume = site.world.solid(id)->solid.volume();
            moment = moment + (site.center(id) - place) * volume;
            mass += volume;
        }
        ASSERT_GT(mass, 15);
        EXPECT_GT(side * moment.x / mass, 1.5);
        EXPECT_LT(std::abs(moment.z / mass), 1.5);
        EXPECT_LT(moment.y / mass, 3);
    }
}

TEST(Demolition, ASlabCracksIfItLandsHardAndNotIfItLandsSoftlyOrSlides) {
    const auto pieces_after = [](double height, float speed) {
        Site site;
        const SolidId slab = site.build({block({4, 0.5f, 2}, {}, site.masonry)}, {{20, 0.25 + height, 20}},
                                        {.on_ground = false});
        site.bodies().SetLinearVelocity(site.adapter.body_of(slab), {speed, 0, 0});
        site.run(3);
        return site.pieces().size();
    };
    EXPECT_GT(pieces_after(8, 0), 2u);
    EXPECT_EQ(pieces_after(0.3, 0), 1u);
    EXPECT_EQ(pieces_after(0, 15), 1u);
}

/// Two rows, each of which falls toward the other.
void fell_buildings(Site& site, int count) {
    const Solid building = frame_building(3, site.masonry);
    for (int i = 0; i < count; ++i) {
        const std::div_t place = std::div(i, 2);
        const DVec3 at{56.0 + 8 * place.rem, 0, 40 + 4.5 * place.quot + place.rem};
        ok(site.world.add_solid({.solid = building, .pose = {at}}));
        site.cut_legs(at, 1 - 2 * place.rem);
    }
}

TEST(Demolition, TenBuildingsFallOnEachOtherAndComeToRest) {
    Site site;
    fell_buildings(site, 10);
    site.run(3);
    for (int second = 0; second < 30 && site.awake() > 0; ++second)
        site.run(1);
    EXPECT_EQ(site.awake(), 0u);
    EXPECT_GT(site.pieces().size(), 30u);
    EXPECT_GT(site.lowest_piece(), 0);
    const SolidTotals at_rest = site.world.solid_totals();
    EXPECT_EQ(at_rest.hits_waiting, 0);
    EXPECT_EQ(at_rest.settling, 0);
    EXPECT_EQ(site.adapter.shortage().overflows, 0u);

    const std::uint64_t shapes = site.world.hash();
    site.run(1, [&] {
        for (const SolidId id : site.pieces())
            site.bodies().ActivateBody(site.adapter.body_of(id));
    });
    EXPECT_EQ(site.world.hash(), shapes);
}

TEST(Demolition, ACollapseIsTheSameOnOneThreadAndOnTwo) {
    const auto collapse = [](int threads) {
        Site site({.machine = {.threads = threads}});
        fell_buildings(site, 4);
        site.run(4);
        EXPECT_GT(site.pieces().size(), 12u);
        std::vector<DVec3> places;
        for (const SolidId id : site.pieces())
            places.push_back(site.world.solid(id)->pose.position);
        return std::pair(site.world.hash(), places);
    };
    EXPECT_TRUE(collapse(1) == collapse(2));
}

} // namespace
} // namespace scree::test
