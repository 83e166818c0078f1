// Blasts that reach everything, rubble that marks the soil, scripted tunnels, and the scene that has them
// all.
#include "io/solids_def.h"
#include "scene_runs.h"
#include "support/results.h"

#include <scree/descriptions.h>

namespace scree::test {
namespace {

SceneDef described(std::initializer_list<std::string> overrides, SceneDef base = {.terrain = {.size = 96}}) {
    return ok(with_overrides(std::move(base), std::vector(overrides)));
}

/// A ridge 10 m high along z = 48, whose feet are at z = 32 and 64.
SceneDef ridge(std::initializer_list<std::string> overrides) {
    const SceneDef def{.terrain = {.size = 96, .grading = {{{{0, 48}, {96, 48}}, 10, 12, 10}}},
                       .soils = {ok(read_soil("hard-clay"))}};
    return described(overrides, def);
}

/// m from a point of the scene to whatever is in a direction.
double room(const Scene& scene, DVec3 point, Vec3 direction) {
    const Pose pose = scene.to_world(point);
    return scene.world().cast_ray({pose.position, rotate(pose.rotation, direction)}).distance;
}

TEST(Blasts, OneCratersTheGroundAndDamagesASolidOfEachMethod) {
    const auto pillar = [](std::string_view method, int x, int z) {
        return fmt::format(R"({{"name": "{0}", "method": "{0}", "cell": 0.2, "position": [{1}, {2}],
                                "stress": false, "fixed": true, "blocks": [{{"min": [-1, 0, -1], "max": [1, 4, 1]}}]}})",
                           method, x, z);
    };
    Scene scene = ok(Scene::create(
        described({fmt::format("solids=[{}, {}, {}, {}]", pillar("convex", 38, 40), pillar("csg", 42, 40),
                               pillar("implicit", 40, 38), pillar("voxel", 40, 42))})));
    ok(scene.shoot({{40, 20, 40}, {0, -1, 0}}, 2));
    run_for(scene, 1.0 / 60);
    EXPECT_NEAR(depth_at(scene, {40, 40}), 0.8, 0.1);
    for (const char* method : {"convex", "csg", "implicit", "voxel"}) {
        const double left = scene.world().solid(scene.solid(method))->solid.volume();
        EXPECT_LT(left, 15.2) << method; // Of 16 m³.
        EXPECT_GT(left, 8) << method;
    }
}

TEST(Blasts, ABuildingWhoseGroundIsCrateredAwayFalls) {
    Scene scene = ok(Scene::create(described(
        {R"(solids=[{"name": "hut", "position": [40, 40], "blocks": [{"min": [-1, 0, -1], "max": [1, 2, 1]}]}])",
         "materials.concrete.toughness=1e9"})));
    run_for(scene, 0.2);
    ASSERT_EQ(scene.world().solid_totals().loose, 0);
    ok(scene.world().apply(Blast{.center = {40, 0, 40}, .radius = 6, .depth = 2, .max_toughness = 1}));
    run_for(scene, 2);
    ASSERT_EQ(scene.world().solids().size(), 1);
    const SolidState& hut = *scene.world().solid(scene.world().solids()[0]);
    EXPECT_TRUE(hut.loose);
    EXPECT_NEAR(hut.solid.volume(), 8, 1e-3);
    EXPECT_LT(hut.pose.position.y, -1.2);
    EXPECT_EQ(scene.bodies_lost(), 0);
}

TEST(Rubble, DentsTheSoilAsDeepAsItsEnergyPaysForAndThenLiesStill) {
    constexpr float modulus = 4e6f;
    const auto dropped_from = [&](double height) {
        return run(described({fmt::format(R"(solids=[{{"position": [16, {}, 16], "on_ground": false,
                                                     "blocks": [{{"size": [0.6, 0.3, 0.6]}}]}}])",
                                          height + 0.15),
                              "materials.concrete.toughness=1e9"},
                             soft_field(modulus)),
                   3);
    };
    Scene scene = dropped_from(2);
    const double weight = 0.6 * 0.3 * 0.6 * 2350 * 9.81;
    const double stiffness = modulus * 0.36;
    const double depth = weight / stiffness + std::sqrt(2 * weight * 2 / stiffness);
    EXPECT_NEAR(depth_at(scene, {16, 16}), depth, 0.25 * depth);
    const auto settled = std::pair(scene.world().hash(), scene.physics_hash());
    run_for(scene, 0.5);
    EXPECT_EQ(std::pair(scene.world().hash(), scene.physics_hash()), settled);
    EXPECT_EQ(depth_at(dropped_from(0.05), {16, 16}), 0);
}

TEST(Tunnels, AreDugAtTheirSpeedAndHaveTheirSizeAndAnEvenFloor) {
    Scene scene = ok(Scene::create(ridge(
        {R"(tunnels=[{"time": 0.5, "points": [[40, 0, 28], [40, 48], [40, 2, 68]], "width": 6, "height": 4, "speed": 40}])"})));
    run_for(scene, 0.4);
    EXPECT_TRUE(scene.world().ground().caves().empty());
    run_for(scene, 0.6);
    EXPECT_NEAR(room(scene, {40, 2.5, 40}, {0, 0, 1}), 8, 2);
    run_for(scene, 0.6);
    EXPECT_NEAR(room(scene, {40, 2, 48}, {0, -1, 0}), 1, 0.03);
    EXPECT_NEAR(room(scene, {40, 2, 48}, {0, 1, 0}), 3, 0.06);
    EXPECT_NEAR(room(scene, {40, 2, 48}, {1, 0, 0}), 3, 0.03);
    EXPECT_TRUE(std::isinf(room(scene, {40, 3, 20}, {0, 0, 1})));
}

TEST(Tunnels, ThePlayerBoresOneThatATruckCanDriveThrough) {
    Scene scene = ok(Scene::create(ridge(
        {R"(vehicles=[{"base": "truck", "position": [40, 10], "driver": {"route": [[40, 75]], "speed": 7}}])"})));
    int shots = 0;
    while (ok(scene.fire({{40, 2.5, 20}, {0, 0, 1}}, {.digs = true})) && ++shots < 12)
        run_for(scene, 0.1);
    EXPECT_LT(shots, 9);
    while (!scene.arrived(0) && scene.time() < 20) {
        run_for(scene, 0.1);
        ASSERT_LT(std::abs(scene.vehicle(0).pose.position.y), 0.6) << scene.time();
    }
    EXPECT_TRUE(scene.arrived(0));
    EXPECT_FALSE(scene.world().ground().contains({40, 2, 48}));
    EXPECT_TRUE(scene.world().ground().contains({40, 7, 48}));
    EXPECT_EQ(scene.bodies_lost(), 0);
}

/// Runs until the first vehicle arrives, and returns the places at which it had a roof.
std::vector<DVec3> roofed_places(Scene& scene, double most_seconds) {
    const Ground& ground = scene.world().ground();
    std::vector<DVec3> places;
    while (!scene.arrived(0) && scene.time() < most_seconds) {
        run_for(scene, 0.1);
        const DVec3 at = scene.vehicle(0).pose.position;
        if (ground.contains(at + ground.up(at) * 7) && !ground.contains(at + ground.up(at) * 1))
            places.push_back(at);
    }
    EXPECT_TRUE(scene.arrived(0));
    EXPECT_EQ(scene.recoveries(0), 0);
    EXPECT_EQ(scene.bodies_lost(), 0);
    return places;
}

TEST(Tunnels, AScriptedTruckDrivesThroughOneOnAFlatMap) {
    Scene scene = ok(Scene::create(ridge(
        {R"(tunnels=[{"points": [[40, 30], [40, 66]], "speed": 20}])",
         R"(vehicles=[{"base": "truck", "position": [40, 14], "driver": {"route": [[40, 75]], "speed": 7}}])"})));
    const std::vector<DVec3> roofed = roofed_places(scene, 20);
    ASSERT_FALSE(roofed.empty());
    EXPECT_LT(roofed.front().z, 42); // The ridge's top is from 42 to 54.
    EXPECT_GT(roofed.back().z, 54);
}

TEST(Tunnels, AScriptedTruckDrivesThroughOneAcrossAPatchsBorder) {
    constexpr int level = 13;
    const std::array corners = corners_of(patch_at(direction_of({radians(46.5), radians(8.0)}), level));
    const LatLon border = lat_lon_of(corners[0] + corners[1]);
    Scene scene = ok(Scene::create(described(
        {fmt::format("terrain.at=[{}, {}]", border.latitude / radians(1.0), border.longitude / radians(1.0)),
         R"(landmarks=[{"radius": 80, "flatten": 1}, {"radius": 10, "bank": 20, "rise": 12}])",
         R"(tunnels=[{"points": [[12, 30], [-12, -30]], "speed": 30}])",
         R"(vehicles=[{"base": "truck", "position": [18, 45], "driver": {"route": [[0, 0], [-18, -45]], "speed": 8}}])"},
        ok(with_overrides(ok(read_scene("earth")), std::array<std::string, 1>{"roads=[]"})))));
    ASSERT_EQ(scene.world().planet()->physics_level(), level);
    const std::vector<DVec3> roofed = roofed_places(scene, 25);
    ASSERT_FALSE(roofed.empty());
    EXPECT_NE(patch_at(roofed.front(), level), patch_at(roofed.back(), level));
    EXPECT_GT(length(roofed.back() - roofed.front()), 20);
}

TEST(Tunnels, TheAutopilotKeepsToOneOnAPlanetThoughTheHillIsTooSteep) {
    Scene scene = ok(Scene::create(described(
        {"solids=[]", "shots=[]", "hits=[]", "props=[]", "tunnels[0].time=0", "tunnels[0].speed=200",
         "vehicle.position=[0,-25]", "vehicle.driver.route=[[0,-400]]", "vehicle.driver.speed=9"},
        ok(read_scene("expedition")))));
    const auto place = [&] { return to_local(scene.to_world({}), scene.vehicle(0).pose.position); };
    while (place().z > -104 && scene.time() < 16)
        run_for(scene, 0.1);
    EXPECT_NEAR(place().x, 0, 2); // Under the hill's top.
    run_for(scene, 16 - scene.time());
    EXPECT_LT(place().z, -130);
    EXPECT_EQ(scene.recoveries(0) + scene.bodies_lost(), 0);
}

TEST(Tunnels, ValuesThatAreImpossibleAreNamed) {
    const SceneDef def = ok(read_scene("expedition"));
    for (const auto& [assignment, words] : std::initializer_list<std::pair<const char*, const char*>>{
             {"tunnels[0].points=[[0,0]]", "tunnels[0].points"},
             {"tunnels[0].points=[[0,0],[0,5,0]]", "at least 0.1 m"},
             {"tunnels[0].points=[[0,0],[0,9000]]", "past 5000 m"},
             {"tunnels[0].width=0", "tunnels[0].width"},
             {"cave_cell=0", "cave_cell"},
             {"hints[1].radius=0", "hints[1].radius"},
             {"shots[0].height=-1", "shots[0].height"}})
        EXPECT_TRUE(fails_with(with_overrides(def, std::array{std::string(assignment)}), words))
            << assignment;
    EXPECT_TRUE(fails_with(Scene::create(described({"landmarks[2].bank=1"}, def)), "landmarks[2].bank"));
    EXPECT_TRUE(fails_with(Scene::create(ridge({R"(tunnels=[{"points": [[1, 1], [1, 200]]}])"})),
                           "tunnels[0].points[1]"));
}

TEST(Landmarks, RaiseLevelAndWetTheLandWithinTheirReachAlone) {
    const LatLon place{radians(46.5), radians(8.0)};
    const Planet bare = ok(Planet::create());
    const Planet marked = ok(Planet::create(
        {.landmarks = {{.place = place, .radius = 40, .bank = 20, .flatten = 1, .moisture = 0.5f},
                       {.place = place, .radius = 8, .bank = 12, .rise = 10}}}));
    const auto at = [&](const Planet& planet, double metres) {
        return planet.land_at(direction_of(place) * planet.radius() + heading_at(place, 1) * metres);
    };
    EXPECT_NEAR(at(marked, 0).height - at(bare, 0).height, 10, 1.7);
    EXPECT_NEAR(at(marked, 30).height, at(bare, 0).height, 1e-3);
    EXPECT_NEAR(at(marked, 30).moisture - at(bare, 30).moisture, 0.5, 1e-5);
    EXPECT_EQ(at(marked, 75).height, at(bare, 75).height);
    EXPECT_NE(marked.hash(), bare.hash());
}

TEST(Expedition, TheTruckCrossesTheMudTheBreachAndTheTunnel) {
    const SceneDef def = ok(read_scene("expedition"));
    Scene scene = ok(Scene::create(def, {.threads = 2}));
    const World& world = scene.world();
    std::vector<Method> methods;
    for (const SolidId id : world.solids())
        methods.push_back(*world.solid(id)->solid.method());
    for (const Method method : {Method::convex, Method::csg, Method::implicit, Method::voxel})
        EXPECT_GT(std::ranges::count(methods, method), 0);
    run_for(scene, def.shots[0].time - 0.5);
    EXPECT_EQ(world.solid_totals().loose, 0);
    EXPECT_EQ(world.material(scene.vehicle(0).wheels[0].material).name, "mud");

    EXPECT_GT(roofed_places(scene, def.seconds).size(), 20);
    EXPECT_GT(world.solid_totals().loose, 20);
}

TEST(Expedition, APlayerWhoTakesOverBlastsTheWallAndDigsThroughTheHill) {
    Scene scene = ok(Scene::create(ok(read_scene("expedition")), {.threads = 2}));
    const Pose site = scene.to_world({});
    const auto place = [&] { return to_local(site, scene.vehicle(0).pose.position); };
    const auto drive_to = [&](double z) {
        while (place().z > z && scene.time() < 70) {
            const VehicleState& truck = scene.vehicle(0);
            const DVec3 goal = to_local(truck.pose, from_local(site, place() + DVec3{-place().x, 0, -10}));
            scene.drive(
                0, {.throttle = truck.speed < 6 ? 1.0f : 0.0f, .steer = static_cast<float>(-goal.x / 4)});
            run_for(scene, 0.1);
        }
    };
    // From about where the chase camera is.
    const auto fire = [&](DVec3 target, const Weapon& weapon) {
        const DVec3 eye = from_local(site, place() + DVec3{0, 3, 7});
        return ok(scene.fire({eye, to_float(from_local(site, target) - eye)}, weapon)).has_value();
    };

    drive_to(-30);
    ASSERT_GT(scene.time(), solids_of(scene.def()).hits[0].time);
    EXPECT_EQ(scene.world().solid_totals().loose, 0); // The demonstration has stopped.
    ASSERT_TRUE(fire({0, place().y + 1.5, -42}, scene.def().weapon));
    drive_to(-68);
    EXPECT_TRUE(scene.world().ground().caves().empty());
    int roofed = 0;
    for (int z = -72; z > -140; z -= 4) {
        if (z > -124)
            fire({0, place().y + 2.2, z - 25.0}, {.digs = true});
        drive_to(z);
        roofed += int{scene.world().ground().contains(from_local(site, place() + DVec3{0, 7, 0}))};
    }
    EXPECT_GE(roofed, 5);
    EXPECT_LT(place().z, -135) << scene.time();
    EXPECT_EQ(scene.recoveries(0) + scene.bodies_lost(), 0);
}

} // namespace
} // namespace scree::test
