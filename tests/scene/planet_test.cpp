// Scenes on planets.
#include "scene/patch_preparer.h"
#include "scene_runs.h"
#include "support/files.h"

namespace scree::test {
namespace {

constexpr double dt = 1.0 / 60;

Result<SceneDef> earth_with(const std::vector<std::string>& overrides) {
    return with_overrides(ok(with_overrides(ok(read_scene("earth")), std::array<std::string, 1>{"roads=[]"})),
                          overrides);
}

/// The truck on a planet of mud, driving straight on.
SceneDef muddy_drive(LatLon start, double heading) {
    SceneDef def = ok(earth_with(
        {"zones=[]", R"(soils=["mud"])", "vehicle.driver.straight=true", "vehicle.position=[0,0]"}));
    def.terrain.planet.start = start;
    def.terrain.planet.heading = heading;
    return def;
}

double height_over_ground(const Scene& scene, DVec3 point) {
    return length(point) - length(scene.world().ground().surface_at(point).value().position);
}

/// Where the rear left wheel has rolled, at each step.
std::vector<DVec3> drive_for(Scene& scene, double metres) {
    std::vector<DVec3> track;
    for (const double end = scene.distance(0) + metres; scene.distance(0) < end && scene.time() < 200;) {
        ok(scene.step(dt));
        if (const WheelState& wheel = scene.vehicle(0).wheels[2]; wheel.on_ground && scene.distance(0) > 1)
            track.push_back(wheel.pose.position);
    }
    return track;
}

double shallowest_rut(const Scene& scene, const std::vector<DVec3>& track) {
    double least = 1;
    for (const DVec3 point : track)
        least = std::min<double>(least, -scene.world().ground().surface_at(point).value().change);
    return least;
}

TEST(PlanetDrive, LeavesUnbrokenRutsOverThePolesTheDateLineAnEdgeAndAVertex) {
    const std::array corners = corners_of({0, 7});
    const LatLon vertex = lat_lon_of(corners[0]);
    const LatLon edge = lat_lon_of(corners[0] * 0.6 + corners[1] * 0.4);
    for (const LatLon place : {LatLon{radians(90.0), 0}, LatLon{radians(-90.0), 0},
                               LatLon{radians(10.0), radians(180.0)}, edge, vertex}) {
        SCOPED_TRACE(testing::Message() << place.latitude << "," << place.longitude);
        SceneDef def = muddy_drive(place, radians(90.0));
        def.vehicles[0].position = DVec2{-100, 0};
        Scene scene = ok(Scene::create(def));
        const std::vector<DVec3> track = drive_for(scene, 200);

        const DVec3 end = scene.vehicle(0).pose.position;
        EXPECT_LT(length(normalized(end) - normalized(scene.to_world({100, 0, 0}).position)) * length(end),
                  2);
        EXPECT_EQ(scene.bodies_lost() + scene.recoveries(0), 0);
        EXPECT_GT(std::ssize(track), 0.95 * scene.time() / dt - 60);
        EXPECT_GT(shallowest_rut(scene, track), 0.005);
    }
}

TEST(PlanetDrive, GivesTheSameHashesOnOneAndTwoThreadsAcrossShifts) {
    SceneDef def = ok(earth_with({"terrain.radius=1000", "vehicle.driver.straight=true",
                                  R"(props=[{"position": [3, -10], "height": 2}])"}));
    const Scene one = run(def, 25);
    const Scene two = run(def, 25, 2);
    EXPECT_GT(one.origin_shifts(), 0);
    EXPECT_EQ(one.world().hash(), two.world().hash());
    EXPECT_EQ(one.physics_hash(), two.physics_hash());
}

TEST(PlanetDrive, AParkedTruckDriftsUnderAMillimetreInAMinute) {
    for (const char* soil : {R"(soils=["grass"])", R"(soils=["sandy-loam"])"}) {
        Scene scene = run(ok(earth_with({"zones=[]", soil, "vehicle.driver.route=[]"})), 10);
        const DVec3 parked = scene.vehicle(0).pose.position;
        run_for(scene, 60);
        EXPECT_LT(length(scene.vehicle(0).pose.position - parked), 1e-3) << soil;
    }
}

TEST(PlanetDrive, FindsItsRutsAndWhatItLeftAfterATripToTheAntipodes) {
    const LatLon home = ScenePlanet{}.start;
    SceneDef def = muddy_drive(home, 0);
    def.props = {{.position = {8, 0}}};
    def.walkers = {{.position = {-8, 0}}};
    def.vehicles.push_back(
        {.def = def.vehicles[0].def, .position = DVec2{15, 0}, .driver = def.vehicles[0].driver});
    Scene scene = ok(Scene::create(def));
    const std::vector<DVec3> track = drive_for(scene, 30);
    const double rut = shallowest_rut(scene, track);
    const auto left_behind = [&] {
        return std::array{scene.prop_pose(0).position, scene.walker(0).pose.position,
                          scene.vehicle(1).pose.position};
    };
    const std::array before = left_behind();
    const float speed = scene.vehicle(1).speed;

    // Enough patches are built on the way to push those of home out of the cache.
    for (int stop = 1; stop <= 30; ++stop) {
        ok(scene.teleport(0, {-home.latitude, home.longitude + radians(180.0) + 1e-3 * stop}));
        run_for(scene, 0.1);
        ASSERT_LT(std::abs(height_over_ground(scene, scene.vehicle(0).pose.position)), 1);
    }
    EXPECT_EQ(left_behind(), before);

    ok(scene.teleport(0, {home.latitude - 1e-5, home.longitude}));
    run_for(scene, 0.5);
    EXPECT_GT(rut, 0.005);
    EXPECT_EQ(shallowest_rut(scene, track), rut);
    EXPECT_LT(length(left_behind()[0] - before[0]), 1e-3);
    EXPECT_NEAR(scene.vehicle(1).speed, speed, 0.5);
    EXPECT_EQ(scene.bodies_lost(), 0);
}

TEST(PlanetDrive, AnAutopilotArrivesAlongARouteAndIsRescuedWhenItGetsNowhere) {
    Scene scene = ok(Scene::create(ok(read_scene("earth"))));
    while (!scene.arrived(0) && scene.time() < 90)
        ok(scene.step(dt));
    const DVec2 goal = scene.def().vehicles[0].driver.route.back();
    const DVec3 end = scene.vehicle(0).pose.position;
    EXPECT_TRUE(scene.arrived(0));
    EXPECT_LT(length(normalized(end) - normalized(scene.to_world({goal.x, 0, goal.z}).position)) *
                  length(end),
              1.5);

    SceneDef walled = ok(earth_with({"vehicle.driver.straight=true"}));
    walled.props = {{.size = {60, 4, 2}, .mass = 1e6, .position = {0, -6}}};
    const Scene rescued = run(walled, 32);
    EXPECT_EQ(rescued.recoveries(0), 1);
    EXPECT_GT(length(rescued.vehicle(0).pose.position - rescued.to_world({}).position), 40);
}

TEST(PlanetScene, ARoadIsLevelAcrossAndFirm) {
    const Scene scene = run(ok(read_scene("earth")), 1);
    const auto surface = [&](double x) {
        return scene.world().ground().surface_at(scene.to_world({x, 0, 0}).position).value();
    };
    EXPECT_NEAR(length(surface(-2).position), length(surface(2).position), 0.02);
    EXPECT_EQ(scene.world().material(surface(0).material).name, "asphalt");
    EXPECT_NE(scene.world().material(surface(20).material).name, "asphalt");
    EXPECT_EQ(scene.world().ground().deepest_cut(), 0);
}

TEST(PlanetScene, ABuildingStandsAndBreaks) {
    SceneDef def = ok(earth_with(
        {"terrain.at=[-35,140]", "vehicles=[]",
         R"(solids=[{"name": "tower", "position": [20, 5], "material": "brick", "dice": 0.6,
                     "blocks": [{"min": [-0.5, -0.5, -0.5], "max": [0.5, 5, 0.5]}]}])",
         R"(hits=[{"time": 1, "solid": "tower", "position": [0, 1.5, 0], "radius": 1.2, "depth": 2}])"}));
    Scene scene = run(def, 0.9);
    const World& world = scene.world();
    const DVec3 base = world.solid(scene.solid("tower"))->pose.position;
    const Ray downward{base + normalized(base) * 10, to_float(-normalized(base))};
    EXPECT_NEAR(height_over_ground(scene, base), 0, 0.01);
    EXPECT_NEAR(world.cast_ray_at_solids(downward).value().surface.distance, 5, 0.01);
    EXPECT_EQ(world.solid_totals().loose, 0);

    run_for(scene, 5);
    EXPECT_GT(world.solid_totals().loose, 0);
    const auto top = world.cast_ray_at_solids(downward);
    EXPECT_GT(top ? top->surface.distance : 10, 6);
    EXPECT_EQ(scene.bodies_lost(), 0);
}

TEST(PlanetScene, FiguresPropsAndShotsKeepToTheGroundOfASmallMoon) {
    SceneDef def =
        ok(earth_with({"terrain.kind=moon", "terrain.radius=1000", "terrain.at=[-60,100]", "vehicles=[]"}));
    EXPECT_EQ(def.gravity, 1.62);
    EXPECT_EQ(def.soils[0].name, "lunar");
    def.walkers = {{.speed = 3, .route = {{30, 0}}}};
    def.props = {{.position = {0, 500}, .height = 1}};
    def.ragdolls = {{.position = {-5, 0}}};
    def.shots = {{.position = {0, -20}, .radius = 2}};
    const Scene scene = run(def, 12);

    const Pose walker = scene.walker(0).pose;
    EXPECT_LT(length(normalized(walker.position) - normalized(scene.to_world({30, 0, 0}).position)) * 1000,
              0.2);
    EXPECT_NEAR(height_over_ground(scene, walker.position), 0, 0.1);
    // It lies 26 degrees round from the physics' origin, and so would slide if all fell one way.
    const DVec3 crate = scene.prop_pose(0).position;
    EXPECT_LT(length(normalized(crate) - normalized(scene.to_world({0, 0, 500}).position)) * 1000, 0.3);
    EXPECT_NEAR(height_over_ground(scene, crate), 0.5, 0.1);
    EXPECT_LT(std::abs(height_over_ground(scene, scene.figures()[1][0].pose.position)), 0.3);
    EXPECT_LT(scene.world().ground().surface_at(scene.to_world({0, 0, -20}).position).value().change, -0.5);
    EXPECT_EQ(scene.bodies_lost(), 0);
}

TEST(PlanetScene, PreparesThePatchUnderThePlayerAndThenTheOneAhead) {
    const Planet planet = ok(Planet::create());
    const DVec3 here = planet.ground_at({0.3, 0.5, 0.8});
    const int level = planet.physics_level();
    for (const double heading : {0.0, 2.0, 4.0}) {
        const DVec3 way = heading_at(lat_lon_of(here), heading);
        DVec3 beyond = here;
        while (patch_at(beyond, level) == patch_at(here, level))
            beyond = beyond + way;
        const std::vector<PatchId> patches = patches_ahead(planet, here, to_float(way * 20));
        ASSERT_EQ(patches.size(), 13);
        EXPECT_EQ(patches[0], patch_at(here, level));
        EXPECT_LT(std::ranges::find(patches, patch_at(beyond, level)) - patches.begin(), 3) << heading;
    }
    EXPECT_TRUE(patches_ahead(planet, here * 1.001, {}).empty());
}

TEST(PlanetScene, RefusesWhatIsImpossibleAndWrapsLongitudes) {
    EXPECT_TRUE(fails_with(earth_with({"terrain.at=[90.5,0]"}), "latitude"));
    EXPECT_TRUE(fails_with(earth_with({"terrain.inner_radius=5000", "terrain.outer_radius=5000"}),
                           "less than outer_radius"));
    EXPECT_TRUE(
        fails_with(Scene::create(ok(earth_with({"terrain.inner_radius=7e6"}))), "less than outer_radius"));
    EXPECT_TRUE(fails_with(earth_with({"memory_cap=2000000"}), "only for a flat map"));
    EXPECT_TRUE(
        fails_with(earth_with({"terrain.kind=flat", "vehicle.driver.straight=true"}), "only for a planet"));
    EXPECT_EQ(ok(earth_with({"terrain.at=[0,-712]"})).terrain.planet.start.longitude, radians(8.0));

    const TempFolder folder;
    SceneDef square = ok(earth_with({"terrain.radius=1e6"}));
    square.terrain.file = folder.write("square.r16", std::string(std::size_t{2} * 32 * 32, '\1'));
    EXPECT_TRUE(fails_with(Scene::create(square), "twice as wide"));

    Scene scene = ok(Scene::create(ok(earth_with({}))));
    const std::uint64_t hash = scene.physics_hash();
    EXPECT_TRUE(fails_with(scene.teleport(0, {2, 0}), "latitude"));
    EXPECT_TRUE(fails_with(scene.teleport(1, {}), "no vehicle"));
    EXPECT_EQ(scene.physics_hash(), hash);
    EXPECT_TRUE(fails_with(ok(Scene::create({.terrain = {.size = 8}})).teleport(0, {}), "only a planet"));
}

} // namespace
} // namespace scree::test
