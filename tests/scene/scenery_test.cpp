// Painting, overlays, shots and the built-in scenes.
#include "scene_runs.h"
#include "support/files.h"

#include <fmt/format.h>

namespace scree::test {
namespace {

int soil_at(const Scene& scene, double x, double z) {
    return scene.world().ground().surface_at({x, 0, z}).value().material / Ground::max_layers;
}

Result<SceneDef> read_text(const TempFolder& folder, std::string_view text) {
    return read_scene(folder.write("scene.json", text));
}

TEST(Painting, LaysSoilsByHeightThenSlopeThenPatches) {
    // A plain at height 0, a ramp of 45 degrees from x = 20 to 40, and a plateau at 20 m.
    const TempFolder folder;
    std::string grid = "ncols 61\nnrows 21\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    for (int i = 0; i < 61 * 21; ++i)
        grid += fmt::format("{} ", std::clamp(i % 61 - 20, 0, 20));
    folder.write("ramp.asc", grid);
    const Scene scene = ok(Scene::create(ok(read_text(folder, R"({
        "terrain": {"file": "ramp.asc"}, "soils": ["grass", "snow", "dry-sand", "mud"],
        "paint": [{"soil": "snow", "min_height": 5}, {"soil": "dry-sand", "min_slope": 40, "max_slope": 50, "max_height": 12}],
        "patches": [{"soil": "mud", "center": [54, 10], "radius": 3}]})"))));
    for (int z = 0; z <= 20; ++z) {
        EXPECT_EQ(soil_at(scene, 16, z), 0);
        EXPECT_EQ(soil_at(scene, 23, z), 2);
        EXPECT_EQ(soil_at(scene, 29, z), 2);
        EXPECT_EQ(soil_at(scene, 36, z), 1);
        EXPECT_EQ(soil_at(scene, 46, z), 1);
    }
    EXPECT_EQ(soil_at(scene, 54, 10), 3);
}

TEST(Painting, AnImageLiesOverTheMapWithNorthAtTheTop) {
    const TempFolder folder;
    Image mask{2, 2, std::vector<std::uint8_t>(16, 20)};
    std::fill_n(mask.rgba.begin() + 4, 4, 240);
    ok(write_png(folder / "mask.png", mask));
    const Scene scene = ok(Scene::create(ok(read_text(folder, R"({
        "terrain": {"size": 40, "origin": [100, -50]}, "paint": [{"soil": "snow", "image": "mask.png"}],
        "coloring": {"overlay": "mask.png"}})"))));
    EXPECT_EQ(soil_at(scene, 121, -31), 1);
    EXPECT_EQ(soil_at(scene, 139, -49), 1);
    EXPECT_EQ(soil_at(scene, 119, -31), 0);
    EXPECT_EQ(soil_at(scene, 121, -29), 0);
    EXPECT_EQ(scene.overlay().rgba[4], 240);

    const SceneDef missing = ok(read_text(folder, R"({"paint": [{}, {"image": "none.png"}]})"));
    EXPECT_TRUE(fails_with(Scene::create(missing), "paint[1].image"));
}

TEST(Painting, RulesKeepTheirSoilsWhenAFileReplacesItsBasesList) {
    const TempFolder folder;
    const SceneDef def = ok(read_text(folder, R"({"base": "beach", "soils": ["snow"]})"));
    EXPECT_EQ(def.soils[0].name, "snow");
    EXPECT_EQ(def.soils[def.paint[0].soil].name, "damp sand");
}

TEST(Overlay, ALineCoversItsLengthTimesItsWidthAndDashesCoverHalf) {
    const auto area = [](DVec2 to, double dash) {
        SceneDef def{.terrain = {.size = 200}};
        def.coloring.lines = {{.points = {{100, 100}, to}, .width = 2, .color = {1, 0, 0}, .dash = dash}};
        const Scene scene = ok(Scene::create(def));
        const Image& image = scene.overlay();
        const DVec2 near_start = (DVec2{100, 100} * 0.95 + to * 0.05) * (image.width / 200.0);
        EXPECT_EQ(
            image.rgba[4 * (static_cast<int>(near_start.z) * image.width + static_cast<int>(near_start.x))],
            255);
        double covered = 0;
        for (std::size_t i = 3; i < image.rgba.size(); i += 4)
            covered += image.rgba[i] / 255.0;
        return covered * 200 * 200 / image.width / image.height;
    };
    for (const DVec2 to : {DVec2{180, 100}, DVec2{20, 100}, DVec2{100, 20}, DVec2{52, 164}}) {
        EXPECT_NEAR(area(to, 0), 80 * 2 + std::numbers::pi, 3);
        EXPECT_NEAR(area(to, 10), 80, 6);
    }
    EXPECT_NEAR(area({100, 200.0 + 60}, 0), 100 * 2, 5);
}

TEST(Shots, ACraterLiesWhereTheRayMeetsTheGround) {
    Scene scene = ok(Scene::create({.terrain = {.size = 64}}));
    const auto hit = ok(scene.shoot({{10, 20, 10}, {1, -1, 2}}, 3));
    ASSERT_TRUE(hit);
    EXPECT_LT(length(*hit - DVec3{30, 0, 50}), 1e-3);
    EXPECT_FALSE(ok(scene.shoot({{10, 20, 10}, {1, 1, 2}}, 3)));
    EXPECT_TRUE(fails_with(scene.shoot({{10, 20, 10}}, NAN), "radius"));
    ok(scene.step(0));
    EXPECT_NEAR(depth_at(scene, {30, 50}), 1.2, 0.05);
    EXPECT_NEAR(depth_at(scene, {31.5, 50}), 0.6, 0.05);
    EXPECT_LT(depth_at(scene, {33.8, 50}), 0);
    EXPECT_EQ(scene.edits(), 1);
    EXPECT_EQ(scene.recent_shots().size(), 1);
    run_for(scene, 11, 10);
    EXPECT_TRUE(scene.recent_shots().empty());
}

TEST(Shots, TheScriptPlaysInOrderOfTimeAndAWallStopsAShot) {
    SceneDef def{.terrain = {.size = 64}};
    def.shots = {{.time = 2, .position = {50, 10}},
                 {.time = 1, .position = {10, 60}, .from = DVec3{10, 2, 5}}};
    def.earthworks = {{.time = 0.5, .position = {30, 10}},
                      {.time = 0.5, .kind = EarthworkKind::dump, .position = {40, 10}}};
    Scene scene = ok(Scene::create(def));
    fill(scene.world(), {map_level, 0, 35, 65, 5}, 6);
    const double wall = scene.world().ground().volumes().added;
    run_for(scene, 0.9);
    EXPECT_EQ(scene.edits(), 2);
    EXPECT_GT(depth_at(scene, {30, 10}), 0.5);
    EXPECT_LT(depth_at(scene, {40, 10}), -0.5);
    EXPECT_NEAR(scene.world().ground().volumes().added - wall, 4 * std::numbers::pi / 3, 0.1);
    run_for(scene, 1.2);
    ASSERT_EQ(scene.recent_shots().size(), 2);
    EXPECT_NEAR(scene.recent_shots()[0].position.z, 34.2, 0.2);
    EXPECT_NEAR(scene.recent_shots()[1].time, 2, 0.001);
    EXPECT_NEAR(depth_at(scene, {10, 60}), 0, 1e-6);
}

TEST(Shots, AFiftyMetreCraterTakesLittleMemory) {
    const Scene scene = run({.terrain = {.size = 200}, .shots = {{.position = {100, 100}, .radius = 25}}}, 1);
    EXPECT_NEAR(depth_at(scene, {100, 100}), 10, 0.5);
    // With its rim, it would be 2 million samples of 5 cm.
    EXPECT_LT(scene.world().ground().bytes(), 2'000'000);
}

TEST(BuiltInScenes, LoseNoBodyAndGiveTheSameHashesOnOneAndTwoThreads) {
    for (const char* name : {"beach", "craters", "dozer"}) {
        const SceneDef def = ok(read_scene(name));
        const Scene one = run(def, def.seconds);
        const Scene two = run(def, def.seconds, 2);
        EXPECT_EQ(one.bodies_lost(), 0) << name;
        EXPECT_GT(one.world().ground().deepest_cut(), 0.05) << name;
        EXPECT_EQ(one.edits(), std::ssize(def.shots) + std::ssize(def.earthworks)) << name;
        EXPECT_EQ(one.world().hash(), two.world().hash()) << name;
        EXPECT_EQ(one.physics_hash(), two.physics_hash()) << name;
    }
}

TEST(SceneValues, ThoseThatAreImpossibleAreNamed) {
    const std::initializer_list<std::pair<const char*, const char*>> cases{
        {"walkers[0].mass=0", "walkers[0].mass"},
        {"walkers[0].script=[{}]", "walkers[0].route must be empty"},
        {R"(walkers=[{"script": [{"time": 1}, {"time": 1}]}])", "walkers[0].script[1].time"},
        {"ragdolls[0].velocity.y=1000", "ragdolls[0].velocity"},
        {"paint[0].min_height=5", "paint[0].max_height"},
        {"paint[1].max_slope=91", "paint[1].max_slope"},
        {"paint[0].soil=custard", "paint[0].soil"},
        {R"(shots=[{"radius": 0}])", "shots[0].radius"},
        {R"(shots=[{"from": [1, 2]}])", "shots[0].from must be [x, y, z]"},
        {R"(earthworks=[{"kind": "digg"}])", "\"dig\""},
        {R"(coloring.by_height=[{"height": 2}, {"height": 1}])", "coloring.by_height[1].height"},
        {R"(coloring.lines=[{"points": [[0, 0]]}])", "coloring.lines[0].points"},
        {R"(camera={"position": [1, 2, 3], "target": [1, 2, 3]})", "camera.target"},
        {"player=vehicle", "player must be"}};
    const SceneDef beach = ok(read_scene("beach"));
    for (const auto& [assignment, words] : cases)
        EXPECT_TRUE(fails_with(with_overrides(beach, std::array{std::string(assignment)}), words))
            << assignment;
}

TEST(SceneValues, WhatIsOffTheMapIsNamed) {
    const TerrainDef small{.size = 16};
    EXPECT_TRUE(fails_with(Scene::create({.terrain = small, .walkers = {{.route = {{1, 99}}}}}),
                           "walkers[0].route[0]"));
    EXPECT_TRUE(
        fails_with(Scene::create({.terrain = small, .ragdolls = {{.position = {-1, 0}}}}), "ragdolls[0]"));
    EXPECT_TRUE(
        fails_with(Scene::create({.terrain = small, .shots = {{}, {.position = {17, 0}}}}), "shots[1]"));
}

} // namespace
} // namespace scree::test
