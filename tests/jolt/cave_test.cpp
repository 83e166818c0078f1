// Vehicles, bodies, pieces and walkers in caves.
#include "cave/hill.h"
#include "jolt/site.h"
#include "jolt/walker.h"
#include "support/random.h"

#include <scree/descriptions.h>

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

namespace scree::test {
namespace {

struct HillDef {
    bool round = false;
    const char* soil = "grass";
    double cave_cell = 0.25;
    int threads = 1;
};

/// A ridge 9 m high across local Z, with a tunnel 6 m wide and 4.5 m high through it. On a planet, the border
/// of a patch runs along its top.
struct Hill : Site {
    static constexpr double half_width = 3, height = 4.5, foot = 18;

    static std::unique_ptr<Hill> make(const HillDef& hill = {}) {
        SiteDef def{.world = {.ground = {.cave_cell = hill.cave_cell}, .soils = {ok(read_soil(hill.soil))}},
                    .machine = {hill.threads}};
        if (hill.round) {
            static const Planet planet = hilly_planet();
            def.world.planet = planet;
            Pose middle = on_border(planet);
            def.adapter.frame = planet.frame_of(patch_at(middle.position, planet.physics_level()));
            middle.position =
                normalized(middle.position) * length(planet.ground_at(from_local(middle, DVec3{0, 0, -30})));
            return std::make_unique<Hill>(def, middle);
        }
        static const std::vector<float> heights = heights_of(65, 97, [](double /*x*/, double z) {
            return std::clamp(0.75 * (foot - std::abs(z - 48)), 0.0, 9.0);
        });
        def.world.ground = {.columns = 65, .rows = 97, .heights = heights, .cave_cell = hill.cave_cell};
        return std::make_unique<Hill>(def, Pose{{32.1, 0, 48}});
    }

    static Planet hilly_planet() {
        const LatLon place = lat_lon_of(on_border(ok(Planet::create())).position);
        return ok(Planet::create({.landmarks = {{.place = place, .radius = 90, .flatten = 1},
                                                {.place = place, .radius = 5, .bank = 10, .rise = 9}}}));
    }

    Hill(const SiteDef& def, const Pose& origin) : Site(def), middle(origin) {
        // Its floor is a little above the level ground.
        ok(world.apply(Edit{Cuboid{{half_width, height / 2, foot + 2}}, at({0, height / 2 + 0.03, 0})}));
        ok(adapter.step(0));
    }

    Pose at(DVec3 local, Quat rotation = {}) const { return from_local(middle, Pose{local, rotation}); }
    DVec3 place_of(JPH::BodyID body) const { return to_local(middle, adapter.pose_of(body).position); }
    void set_velocity(JPH::BodyID body, Vec3 velocity) {
        const Vec3 v = rotate(inverse(adapter.frame().rotation) * middle.rotation, velocity);
        bodies().SetLinearVelocity(body, {v.x, v.y, v.z});
    }

    Pose middle;
};

/// Holds a speed along the tunnel's axis, from one side of the hill to the other.
void drive_through(Hill& hill, const char* name, double speed) {
    const VehicleDef def = ok(read_vehicle(name));
    jolt::Vehicle vehicle =
        ok(jolt::Vehicle::create(hill.adapter, def, hill.at({0, 0.05, -26}), Physics::moving_layer));
    VehicleState state = hill.drive(vehicle, {}, 0.5);
    double lowest = 1e9;
    double highest = -1e9;
    for (int step = 0; step < 60 * 100 / speed && hill.place_of(vehicle.body()).z < 24; ++step) {
        const Pose pose = to_local(hill.middle, state.pose);
        const double off_line = pose.position.x + 6 * rotate(pose.rotation, DVec3{0, 0, 1}).x;
        state = hill.drive(vehicle,
                           {.throttle = static_cast<float>(std::clamp(speed - state.speed, 0.0, 1.0)),
                            .steer = static_cast<float>(0.3 * off_line)},
                           Game::dt);
        ok(hill.adapter.follow(vehicle.body()));
        ASSERT_LT(std::abs(pose.position.y), 0.35) << pose.position.z;
        ASSERT_LT(std::abs(pose.position.x), 0.5) << pose.position.z;
        if (std::abs(pose.position.z) > 5)
            continue;
        lowest = std::min(lowest, pose.position.y);
        highest = std::max(highest, pose.position.y);
        ASSERT_TRUE(std::ranges::all_of(state.wheels, &WheelState::on_ground)) << pose.position.z;
    }
    EXPECT_GE(hill.place_of(vehicle.body()).z, 24);
    EXPECT_LT(highest - lowest, 0.03);
    // It has left no track on the roof.
    for (int i = -20; i <= 20; ++i)
        ASSERT_EQ(hill.world.ground().surface_at(hill.at({0.1 * i, 20, 2}).position)->change, 0);
}

TEST(Caves, WheelsAndTracksGoThroughATunnelOnAMapAndAcrossAPlanetsBorder) {
    for (const bool round : {false, true}) {
        for (const auto& [name, soil, speed] :
             {std::tuple("truck", "grass", 8.0), {"truck", "sandy-loam", 6.0}, {"dozer", "grass", 2.5}}) {
            SCOPED_TRACE(fmt::format("{} on {}, {}", name, soil, round ? "round" : "flat"));
            const auto hill = Hill::make({round, soil});
            ASSERT_TRUE(hill->world.ground().contains(hill->at({0, 7, 0}).position));
            if (const Planet* planet = hill->world.planet()) {
                ASSERT_NE(patch_at(hill->at({0, 0, -1}).position, planet->physics_level()),
                          patch_at(hill->at({0, 0, 1}).position, planet->physics_level()));
            }
            drive_through(*hill, name, speed);
        }
    }
}

/// Throws bodies and stones every way inside, and returns where they are after three seconds.
std::vector<DVec3> throw_things(Hill& hill, float speed) {
    Random random(9);
    const std::array<JPH::Ref<JPH::Shape>, 4> shapes{box(0.5f, 0.5f, 0.5f), box(0.9f, 0.04f, 0.6f),
                                                     new JPH::SphereShape(0.1f),
                                                     new JPH::CapsuleShape(0.4f, 0.15f)};
    std::vector<JPH::BodyID> ids;
    ids.reserve(40);
    for (int i = 0; i < 40; ++i) {
        const Pose pose =
            hill.at({1.1 * (i % 4) - 1.65, 2.2, 1.1 * (i - i % 4) / 4 - 5}, axis_angle({0.6f, 0, 0.8f}, i));
        if (i % 5 < 4) {
            ids.push_back(hill.add(shapes[i % 5], pose));
        } else {
            const SolidId stone = hill.build({block({0.4f, 0.2f, 0.3f}, {}, hill.masonry)}, pose);
            ids.push_back(hill.adapter.body_of(stone));
        }
        hill.set_velocity(ids.back(),
                          normalized(Vec3{random.single(-1, 1), random.single(-1, 1), 0}) * speed);
    }
    hill.run(3);
    std::vector<DVec3> places(ids.size());
    std::ranges::transform(ids, places.begin(), [&](JPH::BodyID id) { return hill.place_of(id); });
    return places;
}

TEST(Caves, WhatIsThrownAtTheWallsStaysInTheAir) {
    for (const auto& [def, speed] : {std::pair(HillDef{}, 3.0f),
                                     {{}, 60.0f},
                                     {{.round = true}, 20.0f},
                                     {{.round = true}, 60.0f},
                                     {{.cave_cell = 0.1}, 60.0f},
                                     {{.cave_cell = 1}, 60.0f}}) {
        SCOPED_TRACE(
            fmt::format("{} m/s, cells of {} m, {}", speed, def.cave_cell, def.round ? "round" : "flat"));
        const auto hill = Hill::make(def);
        int on_floor = 0;
        for (const DVec3 place : throw_things(*hill, speed)) {
            EXPECT_FALSE(hill->world.ground().contains(hill->at(place + DVec3{0, 0.05, 0}).position));
            if (std::abs(place.z) > 8)
                continue;
            EXPECT_LT(std::abs(place.x), Hill::half_width);
            EXPECT_LT(place.y, Hill::height);
            on_floor += int{place.y < 0.7};
        }
        EXPECT_GT(on_floor, 20);
    }
}

TEST(Caves, ATruckThatSteersIntoTheWallStaysInside) {
    for (const bool round : {false, true}) {
        const auto hill = Hill::make({round});
        jolt::Vehicle truck =
            ok(jolt::Vehicle::create(hill->adapter, {}, hill->at({0, 0.05, -9}), Physics::moving_layer));
        hill->set_velocity(truck.body(), {0, 0, 14});
        double furthest = 0;
        for (int step = 0; step < 180; ++step) {
            const DVec3 place = to_local(
                hill->middle, hill->drive(truck, {.throttle = 1, .steer = 1}, Game::dt).pose.position);
            furthest = std::max(furthest, std::abs(place.x));
            if (std::abs(place.z) > 10)
                break;
            ASSERT_LT(std::abs(place.x), Hill::half_width - 0.5) << round;
            ASSERT_NEAR(place.y, 0.1, 0.5) << round;
        }
        EXPECT_GT(furthest, 1) << round;
    }
}

TEST(Caves, AThinRoofCarriesATruckAsSolidGroundDoes) {
    const auto run = [](bool hollow, const char* soil) {
        Site site({.world = {.ground = {.columns = 65, .rows = 65}, .soils = {ok(read_soil(soil))}}});
        if (hollow)
            ok(site.world.apply(Edit{.shape = Cuboid{{4, 1, 3}}, .pose = {{30, -1.5, 20}}, .min_roof = 0}));
        jolt::Vehicle truck = site.add_vehicle({30, 10}, std::numbers::pi);
        const DVec3 end = site.drive(truck, {.throttle = 0.6f}, 5).pose.position;
        EXPECT_EQ(site.world.ground().caves().empty(), !hollow);
        EXPECT_GT(end.z, 21);
        return end;
    };
    for (const char* soil : {"grass", "sandy-loam"})
        EXPECT_LT(length(run(true, soil) - run(false, soil)), 0.01) << soil;
}

TEST(Caves, BodiesMoveAlikeOnOneThreadAndTwo) {
    EXPECT_EQ(throw_things(*Hill::make(), 10), throw_things(*Hill::make({.threads = 2}), 10));
}

TEST(Caves, ABoxSlidesOverTheRimAndAlongTheFloorWithoutAKick) {
    for (const bool round : {false, true}) {
        const auto hill = Hill::make({round});
        const JPH::BodyID id = hill->add(box(1, 0.5f, 1), hill->at({0.3, 0.28, 5}));
        hill->bodies().SetFriction(id, 0);
        hill->set_velocity(id, {0, 0, -8});
        // By then it is past the rim, and on the planet it has yet to land on the lower ground there.
        const double end = round ? -17.6 : -18.7;
        for (int step = 1; hill->place_of(id).z > end; ++step) {
            hill->run(Game::dt);
            const DVec3 place = hill->place_of(id);
            // Jolt's damping takes 5% a second.
            ASSERT_GT(hill->bodies().GetLinearVelocity(id).Length(), 7.9 * std::exp(-0.05 * step / 60))
                << round << " " << place.z;
            ASSERT_LT(place.y, 0.29) << round << " " << place.z;
            ASSERT_GT(place.y, place.z > -15 ? 0.25 : 0) << round << " " << place.z;
        }
        EXPECT_NEAR(hill->place_of(id).x, 0.3, 0.2) << round;
    }
}

TEST(Caves, ABodyAsleepOnTheRoofFallsInWhenThatIsDugAway) {
    for (const bool round : {false, true}) {
        const auto hill = Hill::make({round});
        const JPH::BodyID id = hill->add(box(0.5f, 0.5f, 0.5f), hill->at({0, 9.4, 0}));
        hill->run(2);
        ASSERT_EQ(hill->awake(), 0);
        ok(hill->world.apply(Edit{Cylinder{1.5f, 4}, hill->at({0, 7, 0})}));
        hill->run(3);
        EXPECT_NEAR(hill->place_of(id).y, 0.28, 0.025) << round;
        EXPECT_EQ(hill->awake(), 0);
    }
}

TEST(Caves, ABodyThatAFillBuriesIsLiftedToTheAirAboveIt) {
    for (const auto& [fill, top] : {std::pair(0.6f, 0.6), {2.5f, 2.5}, {6.0f, 9.0}}) {
        const auto hill = Hill::make();
        const JPH::BodyID id = hill->add(box(0.5f, 0.5f, 0.5f), hill->at({0, 0.28, 0}));
        hill->run(1);
        ok(hill->world.apply(
            Edit{Cuboid{{4, fill / 2 + 0.2f, 4}}, hill->at({0, fill / 2 - 0.2, 0}), Operation::add}));
        hill->run(2);
        EXPECT_NEAR(hill->place_of(id).y, top + 0.25, 0.04) << fill;
    }
}

TEST(Caves, ASweptShapeStopsAtTheWallsAndPassesTheMouth) {
    const auto hill = Hill::make();
    const JPH::Ref<JPH::Shape> ball = new JPH::SphereShape(0.5f);
    const auto travel = [&](DVec3 from, JPH::Vec3 way) {
        JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> hits;
        const JPH::RVec3 start = hill->adapter.to_physics(hill->at(from).position);
        hill->physics.system().GetNarrowPhaseQuery().CastShape(
            {ball, JPH::Vec3::sOne(), JPH::RMat44::sTranslation(start), way * 50}, {}, start, hits);
        return hits.HadHit() ? 50.0 * hits.mHit.mFraction : -1;
    };
    EXPECT_NEAR(travel({0, 2, 0}, {1, 0, 0}), 2.5, 0.01);
    EXPECT_NEAR(travel({0, 2, 0}, {0, 1, 0}), 2.03, 0.01);
    EXPECT_NEAR(travel({0, 12, 16}, {0, -1, 0}), 11.47, 0.01);
    EXPECT_EQ(travel({0, 2, -25}, {0, 0, 1}), -1);
}

TEST(Caves, AWalkerKeepsToTheFloorThoughItPushesAtTheWall) {
    for (const bool round : {false, true}) {
        const auto hill = Hill::make({round});
        jolt::Walker walker = ok(jolt::Walker::create(
            hill->adapter, hill->world,
            {.position = {0, -22}, .layer = Physics::moving_layer, .plane = hill->middle}));
        for (int step = 0; step < 1200 && walker.carriage().position.z < 22; ++step) {
            walker.walk({std::abs(walker.carriage().position.z) < 9 ? 2 : -walker.carriage().position.x, 4},
                        Game::dt);
            ok(hill->physics.update(Game::dt));
            ok(walker.tread(Game::dt));
            ok(hill->adapter.step(Game::dt));
            const DVec3 feet = walker.carriage().position;
            ASSERT_NEAR(feet.y, 0.03, std::abs(feet.z) < 12 ? 0.04 : 0.3) << round << " " << feet.z;
            ASSERT_LT(feet.x, Hill::half_width - 0.2) << round << " " << feet.z;
        }
        EXPECT_GE(walker.carriage().position.z, 22) << round;
    }
}

TEST(Caves, AWallThatIsBlastedInsideFallsOnTheFloor) {
    for (const bool round : {false, true}) {
        const auto hill = Hill::make({round});
        hill->build({block({5, 3, 0.3f}, {0, 1.5, 0}, hill->masonry, 0.6f)}, hill->at({0, 0.02, 0}));
        hill->run(0.1);
        ASSERT_TRUE(hill->pieces().empty());
        ok(hill->world.apply(
            Blast{.center = hill->at({0, 0.2, -0.5}).position, .radius = 2, .depth = 0.4f, .kick = 12}));
        hill->run(3);
        EXPECT_FALSE(hill->world.ground().contains(hill->at({0, -0.1, -0.5}).position));
        EXPECT_GT(hill->pieces().size(), 10);
        for (const SolidId id : hill->pieces()) {
            const DVec3 center = hill->center(id);
            EXPECT_FALSE(hill->world.ground().contains(center + hill->world.ground().up(center) * 0.02));
            EXPECT_LT(to_local(hill->middle, center).y, 3);
        }
    }
}

} // namespace
} // namespace scree::test
