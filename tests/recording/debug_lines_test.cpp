// The debugger's lines, against facts that are found without them.
#include "jolt/site.h"
#include "scene/scene_lines.h"
#include "scene/scene_runs.h"
#include "support/earth.h"

#include <scree/descriptions.h>
#include <scree/jolt_debug.h>

#include <Jolt/Physics/Collision/Shape/SphereShape.h>

namespace scree::test {
namespace {

using Lines = std::vector<DebugLine>;

Lines only(Lines lines, DebugKind kind) {
    std::erase_if(lines, [&](const DebugLine& line) { return line.kind != kind; });
    return lines;
}

template <class Subject>
Lines lines_of(const Subject& subject, const DebugView& view) {
    Lines lines;
    add_debug_lines(subject, view, lines);
    return lines;
}

/// In N, at the default scale.
DVec3 sum_of(const Lines& lines) {
    DVec3 sum;
    for (const DebugLine& line : lines)
        sum = sum + (line.to - line.from) * DebugView{}.newtons_per_metre;
    return sum;
}

/// m by which a point lies over the ground that a ray finds.
double over_ground(const Ground& ground, DVec3 point) {
    const DVec3 up = ground.up(point);
    return ground.cast_ray({point + up * 5, to_float(-up)}).value().distance - 5;
}

TEST(DebugLines, TheGroundsLieOnTheSurfaceThatRaysFindAndReachIntoRuts) {
    for (const char* name : {"mud", "earth"}) {
        SceneDef def = ok(read_scene(name));
        def.terrain.planet.roads.clear(); // They take no ruts.
        const Scene scene = run(def, 3);
        const Ground& ground = scene.world().ground();
        const DVec3 center = scene.vehicle(0).pose.position;
        const Lines lines = lines_of(scene, {{.colliders = true}, center, 8});
        double deepest = 0;
        double farthest = 0;
        for (const DebugLine& line : only(lines, DebugKind::ground)) {
            ASSERT_NEAR(over_ground(ground, line.from), 0, 0.003) << name;
            deepest = std::min<double>(deepest, ground.surface_at(line.from).value().change);
            farthest = std::max(farthest, length(line.from - center));
        }
        EXPECT_LT(deepest, -0.005) << name;
        EXPECT_NEAR(farthest, 9, 2) << name;
    }
}

TEST(DebugLines, LevelGroundHasEachEdgeOfItsCellsOnce) {
    Game game;
    const DVec3 center{40.3, 0, 50.4};
    int expected = 0;
    for (int x = 20; x < 60; ++x)
        for (int z = 30; z < 70; ++z)
            for (const DVec3 middle :
                 {DVec3{x + 0.5, 0, z + 0.0}, {x + 0.0, 0, z + 0.5}, {x + 0.5, 0, z + 0.5}})
                expected += length(middle - center) < 12 ? 1 : 0;
    const Lines lines = lines_of(game.adapter, {{.colliders = true}, center, 13});
    const auto within = [&](const DebugLine& line) {
        return length((line.from + line.to) / 2 - center) < 12;
    };
    EXPECT_EQ(std::ranges::count_if(lines, within), expected);
}

TEST(DebugLines, ACavesWallsLieOnTheBallThatWasDugOutOnAMapAndOnAPlanet) {
    for (const char* name : {"mud", "earth"}) {
        Scene scene = ok(Scene::create(ok(read_scene(name))));
        const DVec3 vehicle = scene.vehicle(0).pose.position;
        const DVec3 up = scene.world().ground().up(vehicle);
        const DVec3 center = vehicle - up * 9;
        const DebugView view{{.colliders = true}, center, 5};
        EXPECT_TRUE(lines_of(scene, view).empty()) << name;
        ok(scene.world().apply(Edit{Sphere{3}, {center}}));
        run_for(scene, 0.2);

        const Lines walls = lines_of(scene, view);
        Box reach{};
        for (const DebugLine& line : walls) {
            const DVec3 out = line.from - center;
            ASSERT_EQ(line.kind, DebugKind::cave_wall) << name;
            ASSERT_NEAR(length(out), 3, 0.1) << name;
            reach = merged(reach, {out, out});
        }
        EXPECT_NEAR(length(reach.max - reach.min), 6 * std::sqrt(3.0), 0.2) << name;
    }
}

TEST(DebugLines, ABodyShowsItsOwnShapeAndWhetherItIsAwake) {
    Game game;
    game.add(box(1, 2, 3), {{20, 1, 20}});
    game.add(new JPH::SphereShape(0.5f), {{24, 3, 20}}, JPH::EMotionType::Static);
    const DebugView view{{.colliders = true}, {20, 0, 20}};

    const Lines edges = only(lines_of(game.adapter, view), DebugKind::awake_body);
    ASSERT_EQ(edges.size(), 12);
    double total = 0;
    for (const DebugLine& edge : edges) {
        total += length(edge.to - edge.from);
        EXPECT_NEAR(length(edge.from - DVec3{20, 1, 20}), std::sqrt(14.0) / 2, 1e-4);
    }
    EXPECT_NEAR(total, 4 * (1 + 2 + 3), 1e-4);
    const Lines ball = only(lines_of(game.adapter, view), DebugKind::static_body);
    EXPECT_GT(ball.size(), 20);
    for (const DebugLine& edge : ball)
        EXPECT_NEAR(length(edge.to - DVec3{24, 3, 20}), 0.5, 1e-4);

    game.run(2);
    EXPECT_EQ(only(lines_of(game.adapter, view), DebugKind::sleeping_body).size(), 12);
    EXPECT_TRUE(only(lines_of(game.adapter, view), DebugKind::awake_body).empty());
}

TEST(DebugLines, AFrozenBodyShowsWhereItIsOnThePlanet) {
    const Planet earth = ok(Planet::create());
    Game game({.planet = earth}, earth.frame_of(patch_at({0.1, 0.7, 0.7}, earth.physics_level())));
    const JPH::BodyID id = game.add(box(2, 2, 2), from_local(game.adapter.frame(), Pose{{0, 500, 0}}));
    const DVec3 far_side = normalized(DVec3{-0.3, -0.5, 0.2}) * 6.4e6;
    ok(game.adapter.place(id, {far_side}));
    const Lines lines = lines_of(game.adapter, {.center = far_side});
    ASSERT_EQ(lines.size(), 12);
    for (const DebugLine& line : lines) {
        EXPECT_EQ(line.kind, DebugKind::frozen_body);
        EXPECT_NEAR(length(line.from - far_side), std::sqrt(3.0), 1e-4);
    }
}

TEST(DebugLines, ASolidShowsItsTrianglesWhileItStandsAndItsHullOnceItIsLoose) {
    Site site;
    site.build({block({2, 2, 2}, {0, 1, 0}, site.masonry)}, {{20, 0, 20}});
    site.build({block({1, 1, 1}, {}, site.masonry)}, {{26, 9, 20}});
    const Lines lines = lines_of(site.adapter, {{.colliders = true}, {20, 0, 20}});
    const auto reach = [](DVec3 v) { return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)}); };
    EXPECT_EQ(only(lines, DebugKind::static_body).size(), 12 + 6);
    for (const DebugLine& line : only(lines, DebugKind::static_body))
        EXPECT_NEAR(reach((line.from + line.to) / 2 - DVec3{20, 1, 20}), 1, 1e-3);
    EXPECT_EQ(only(lines, DebugKind::awake_body).size(), 12);
    for (const DebugLine& line : only(lines, DebugKind::awake_body))
        EXPECT_NEAR(reach(line.from - DVec3{26, 9, 20}), 0.5, 1e-3);
}

TEST(DebugLines, ContactsHaveTheirPlacesNormalsAndDepths) {
    Game game;
    game.add(box(4, 1, 4), {{20, 5, 20}}, JPH::EMotionType::Static);
    game.add(box(1, 1, 1), {{20, 5.97, 20}});
    game.add(box(1, 1, 1), {{30, 0.51, 20}});
    const Lines lines = lines_of(game.adapter, {{.contacts = true}, {25, 0, 20}});

    const Lines touching = only(lines, DebugKind::contact);
    ASSERT_EQ(touching.size(), 4);
    for (const DebugLine& line : touching) {
        EXPECT_NEAR(std::abs(line.from.x - 20), 0.5, 0.01);
        EXPECT_NEAR(line.from.y, 5.5, 1e-3);
        EXPECT_NEAR(normalized(line.to - line.from).y, 1, 1e-4);
    }
    ASSERT_EQ(only(lines, DebugKind::penetration).size(), 4);
    for (const DebugLine& line : only(lines, DebugKind::penetration))
        EXPECT_NEAR(line.to.y - line.from.y, -0.03, 1e-3);
    EXPECT_GE(only(lines, DebugKind::near_contact).size(), 3);
    for (const DebugLine& line : only(lines, DebugKind::near_contact))
        EXPECT_LT(length(line.from - DVec3{30, 0, 20}), 0.72);
}

TEST(DebugLines, TheForcesOnAVehicleThatRestsOnASlopeSumToItsWeight) {
    const auto heights = heights_of(65, 65, [](double x, double z) { return 0.12 * x + 0.08 * z; });
    Game game(
        {.ground = {.columns = 65, .rows = 65, .heights = heights}, .soils = {ok(read_soil("asphalt"))}});
    jolt::Vehicle truck = game.add_vehicle({30, 30}, 0.4);
    const VehicleState state = game.drive(truck, {.brake = 1}, 4);
    const Lines lines = lines_of(game.adapter, {{.forces = true}, state.pose.position});
    const double weight = VehicleDef{}.mass * 9.81;
    EXPECT_NEAR(sum_of(only(lines, DebugKind::weight)).y, -weight, 1);
    EXPECT_EQ(only(lines, DebugKind::wheel_load).size(), 4);
    EXPECT_GT(length(sum_of(only(lines, DebugKind::grip))), 0.12 * weight);
    EXPECT_LT(length(sum_of(lines)), 0.01 * weight);
}

TEST(DebugLines, TheForcesOnADozerAtWorkGiveItsAcceleration) {
    Game game({.ground = {.columns = 65, .rows = 65}, .soils = {ok(read_soil("sandy-loam"))}});
    const VehicleDef def = ok(read_vehicle("dozer"));
    jolt::Vehicle dozer = game.add_vehicle({20, 10}, std::numbers::pi, def);
    game.drive(dozer, {.blade = -1}, (def.blade->max_lift + 0.1) / def.blade->speed);
    const VehicleState before = game.drive(dozer, {.throttle = 0.5f}, 3);

    constexpr int steps = 60;
    DVec3 all;
    DVec3 on_blade;
    VehicleState now;
    for (int step = 0; step < steps; ++step) {
        now = game.drive(dozer, {.throttle = 0.5f}, Game::dt);
        const DebugView view{{.forces = true}, now.pose.position};
        on_blade = on_blade + sum_of(lines_of(dozer, view)) / steps;
        all = all + sum_of(lines_of(game.adapter, view)) / steps;
    }
    const DVec3 expected = to_double(now.velocity - before.velocity) * def.mass;
    EXPECT_LT(on_blade.z, -2000);
    EXPECT_NEAR(all.z + on_blade.z, expected.z, 0.1 * -on_blade.z);
}

TEST(DebugLines, AWheelShowsWhatItStandsOnAndLiesOnItsCast) {
    Game game({.ground = {.columns = 65, .rows = 65}, .soils = {ok(read_soil("asphalt"))}});
    game.add(box(0.6f, 0.1f, 0.6f), {{30.85, 0.05, 31.45}}, JPH::EMotionType::Static);
    jolt::Vehicle truck = game.add_vehicle({30, 30}, std::numbers::pi);
    const VehicleState state = game.drive(truck, {.brake = 1}, 2);
    const DebugView view{{.wheels = true}, {30, 0, 30}};
    const Lines lines = lines_of(game.adapter, view);
    const auto lowest = [&](DebugKind kind) {
        double y = 1e9;
        for (const DebugLine& line : only(lines, kind))
            y = std::min(y, line.from.y);
        return y;
    };
    EXPECT_NEAR(lowest(DebugKind::wheel_on_ground), 0, 0.015);
    EXPECT_NEAR(lowest(DebugKind::wheel_on_body), 0.1, 0.015);
    const Lines casts = only(lines, DebugKind::wheel_cast);
    ASSERT_EQ(casts.size(), 4);
    // A cast starts half a radius above the highest that the hub goes.
    const double reach = VehicleDef{}.axles[0].wheel.radius / 2 + SuspensionDef{}.travel;
    for (std::size_t i = 0; i < 4; ++i) {
        const DVec3 hub = state.wheels[i].pose.position;
        EXPECT_NEAR(length(hub - casts[i].from) + length(casts[i].to - hub), reach, 1e-3);
    }

    ok(truck.place({{30, 9, 30}}));
    game.run(0.1);
    EXPECT_EQ(only(lines_of(game.adapter, view), DebugKind::wheel_in_air).size(), lines.size() - 4);
}

TEST(DebugLines, TilesShowWhereAWheelHasJustBeenAndWhereAHeapSlides) {
    World world = flat_world(sand());
    const DebugView view{{.tiles = true}, {10, 0, 10}};
    Roll{.from = {5.6, 5}, .to = {5.6, 9}}.over(world);
    ok(world.apply(dump(Sphere{1}, {15, 0, 15})));
    ok(world.step(tick));
    const Lines lines = lines_of(world, view);

    // Tiles are 1.6 m, so the track lies in one column of them.
    ASSERT_FALSE(only(lines, DebugKind::hot_tile).empty());
    for (const DebugLine& line : only(lines, DebugKind::hot_tile)) {
        EXPECT_TRUE(contains({{4.79, -1, 3.19}, {6.41, 1, 11.21}}, line.from));
        EXPECT_NEAR(over_ground(world.ground(), line.from), 0, 0.002);
    }
    ASSERT_FALSE(only(lines, DebugKind::slumping_tile).empty());
    for (const DebugLine& line : only(lines, DebugKind::slumping_tile))
        EXPECT_LT(length(line.from - DVec3{15, 0, 15}), 5);
    rest(world);
    settle(world);
    EXPECT_TRUE(lines_of(world, view).empty());
}

TEST(DebugLines, BondsShowTheShareOfItsStrengthThatEachCarries) {
    // Five cubes of 1 m, so weak that the lowest joint, under four of them, is at 9/16 of its strength.
    World world = flat_world();
    const MaterialId weak =
        ok(world.add_material({.density = 1000, .strength = {4 * 9810 * 16.0f / 9, 1e6, 1e6}}));
    const Solid column = ok(convex_solid({{block({1, 5, 1}, {0, 2.5, 0}, weak, 1)}}));
    ok(world.add_solid({.solid = column, .pose = {{10, 0, 10}}}));
    rest(world);
    const Lines lines = lines_of(world, {{.bonds = true}, {10, 0, 10}});

    ASSERT_EQ(only(lines, DebugKind::anchor).size(), 1);
    EXPECT_LT(length(only(lines, DebugKind::anchor)[0].to - DVec3{10, 0, 10}), 0.01);
    const Lines bonds = only(lines, DebugKind::bond);
    ASSERT_EQ(bonds.size(), 8);
    const auto color_at = [&](double height) {
        return std::ranges::min(bonds, {},
                                [&](const DebugLine& line) { return std::abs(line.to.y - height); })
            .color;
    };
    // The roots of 9/16, and of 9/64 under the top cube, are three and one and a half steps up the scale.
    EXPECT_NEAR(color_at(1).r, stress_colors[3].r, 0.02);
    EXPECT_NEAR(color_at(1).g, stress_colors[3].g, 0.02);
    EXPECT_NEAR(color_at(4).b, (stress_colors[1].b + stress_colors[2].b) / 2, 0.02);
}

TEST(DebugLines, AFullListOrAViewThatIsImpossibleGetsNoMore) {
    const Scene scene = run(ok(read_scene("mud")), 0.5);
    const DVec3 center = scene.vehicle(0).pose.position;
    const Lines some = lines_of(scene, {.center = center, .max_lines = 300});
    EXPECT_EQ(some.size(), 300);
    EXPECT_EQ(only(some, DebugKind::wheel_cast).size(), 4);
    const double nan = std::numeric_limits<double>::quiet_NaN();
    EXPECT_TRUE(lines_of(scene, {.center = {nan, 0, 0}}).empty());
    EXPECT_TRUE(lines_of(scene, {.center = center, .radius = nan}).empty());
    EXPECT_TRUE(lines_of(scene, {.center = {1e300, 0, -1e300}}).empty());
    EXPECT_TRUE(lines_of(scene, {{.forces = true}, center, 10, 0}).empty());
    EXPECT_EQ(lines_of(scene, {.center = center, .radius = 1e300, .max_lines = 9000}).size(), 9000);
}

TEST(DebugLines, LookingDoesNotChangeTheRun) {
    for (const auto& [name, seconds] : {std::pair("demolition", 3), {"earth", 1}}) {
        const Scene plain = run(ok(read_scene(name)), seconds);
        Scene watched = ok(Scene::create(plain.def()));
        for (int look = 0; look < 6 * seconds; ++look) {
            run_for(watched, 1.0 / 6);
            const auto solids = watched.world().solids();
            const DVec3 center =
                (solids.empty() ? watched.vehicle(0).pose : watched.world().solid(solids.back())->pose)
                    .position;
            ASSERT_FALSE(lines_of(watched, {.center = center}).empty());
        }
        EXPECT_EQ(watched.world().hash(), plain.world().hash()) << name;
        EXPECT_EQ(watched.physics_hash(), plain.physics_hash()) << name;
    }
}

} // namespace
} // namespace scree::test
