#include "io/descriptions/scene_file.h"

#include "support/files.h"
#include "support/results.h"

#include <scree/descriptions.h>

#include <numbers>

namespace scree::test {
namespace {

constexpr double pi = std::numbers::pi;

class SceneFile : public testing::Test {
protected:
    Result<SceneDef> scene(std::string_view json) const {
        return read_scene(folder.write("yard.json", json));
    }

    TempFolder folder;
};

TEST_F(SceneFile, EveryKeyReachesItsField) {
    const SceneDef s = ok(scene(R"({
        "terrain": {"kind": "hills", "size": 100, "cell": 2, "relief": 3, "scale": 4, "seed": 4294967295},
        "patches": [{"center": [5, 6], "radius": 7, "flatten": 0.5}],
        "vehicles": [
            {"position": [8, 9], "heading": 90, "driver": {"route": [[10, 11]], "speed": 12}},
            {"driver": {"script": [{"time": 13, "throttle": -1, "steer": 0.5, "brake": 0.25, "handbrake": 1}]}},
            {"driver": {"tour": true}}],
        "props": [{"shape": "capsule", "size": [1, 14, 1], "mass": 15, "friction": 2, "position": [16, 17],
                   "height": 18, "heading": 180, "color": "#0000ff"}],
        "sky": {"sun_heading": 45, "sun_elevation": 30, "visibility": 19},
        "soil_cell": 0.125, "gravity": 20, "rate": 21, "seconds": 22, "memory_cap": 2e6})"));
    using Values = std::vector<double>;
    const auto& [terrain, patch, prop] = std::tie(s.terrain, s.patches.at(0), s.props.at(0));
    const SceneVehicle& first = s.vehicles.at(0);
    const ScriptKey& key = s.vehicles.at(1).driver.script.at(0);
    EXPECT_EQ((Values{terrain.size, terrain.cell, terrain.relief, terrain.scale, patch.center.x,
                      patch.center.z, patch.radius, patch.flatten}),
              (Values{100, 2, 3, 4, 5, 6, 7, 0.5}));
    EXPECT_EQ((Values{first.position->x, *first.heading, first.driver.route.at(0).z, first.driver.speed}),
              (Values{8, pi / 2, 11, 12}));
    EXPECT_EQ((Values{key.time, key.input.throttle, key.input.steer, key.input.brake, key.input.handbrake}),
              (Values{13, -1, 0.5, 0.25, 1}));
    EXPECT_EQ((Values{prop.size.y, prop.mass, prop.friction, prop.position.z, prop.height, prop.heading,
                      prop.color.b}),
              (Values{14, 15, 2, 17, 18, pi, 1}));
    EXPECT_EQ((Values{s.sky.sun_heading, s.sky.visibility, s.soil_cell, s.gravity, s.rate, s.seconds}),
              (Values{pi / 4, 19, 0.125, 20, 21, 22}));
    EXPECT_DOUBLE_EQ(s.sky.sun_elevation, pi / 6);
    EXPECT_EQ(terrain.kind, TerrainKind::hills);
    EXPECT_EQ(terrain.seed, 4294967295U);
    EXPECT_EQ(prop.shape, PropShape::capsule);
    EXPECT_EQ(s.memory_cap, 2'000'000U);
    EXPECT_TRUE(s.vehicles.at(2).driver.tour);
    EXPECT_FALSE(s.vehicles.at(2).position);
}

TEST_F(SceneFile, ATerrainFileLiesBesideTheSceneAndTakesTheHeightMapKeys) {
    const TerrainDef terrain = ok(scene(R"({"terrain": {"cell": 2, "file": "a.raw", "height_scale": 0.5,
        "raw_columns": 3, "raw_rows": 4, "raw_type": "i16be"}})"))
                                   .terrain;
    EXPECT_EQ(terrain.kind, TerrainKind::file);
    EXPECT_EQ(terrain.file, folder / "a.raw");
    EXPECT_EQ(terrain.options.cell, 2);
    EXPECT_EQ(terrain.options.height_scale, 0.5);
    EXPECT_EQ(terrain.options.raw_columns, 3);
    EXPECT_EQ(terrain.options.raw_rows, 4);
    EXPECT_EQ(terrain.options.raw_type, RawType::i16be);
}

TEST_F(SceneFile, SoilsAndVehiclesAreBuiltInFilesOrInline) {
    folder.write("clay.json", R"({"standard_depth": 3})");
    folder.write("van.json", R"({"mass": 7})");
    const SceneDef s = ok(scene(R"({"soils": ["snow", "clay.json", {"name": "peat", "standard_depth": 4}],
        "vehicles": ["lorry", "van.json", {"base": "van.json", "tire_grip": 2}]})"));
    EXPECT_EQ(s.soils.at(0), ok(read_soil("snow")));
    EXPECT_EQ(s.soils.at(1).standard_depth, 3);
    EXPECT_EQ(s.soils.at(2).standard_depth, 4);
    EXPECT_EQ(s.vehicles.at(0).def.name, "lorry");
    EXPECT_EQ(s.vehicles.at(1).def.mass, 7);
    EXPECT_EQ(s.vehicles.at(2).def.mass, 7);
    EXPECT_EQ(s.vehicles.at(2).def.tire_grip, 2);
}

TEST_F(SceneFile, APatchPrefersTheScenesOwnSoilAndAddsAnyOtherOnce) {
    const SceneDef s = ok(scene(R"({"patches": [{"soil": "mud"}, {"soil": "snow"}, {"soil": "snow"}],
        "soils": ["grass", {"base": "mud", "standard_depth": 9}]})"));
    ASSERT_EQ(s.soils.size(), 3U);
    EXPECT_EQ(s.soils[s.patches[0].soil].standard_depth, 9);
    EXPECT_EQ(s.soils[s.patches[2].soil].name, "snow");
}

TEST_F(SceneFile, PatchesOfABaseKeepTheirSoilWhenTheListIsReplaced) {
    folder.write("base.json", R"({"soils": ["grass", "mud"], "patches": [{"soil": "mud"}]})");
    const SceneDef s = ok(scene(R"({"base": "base.json", "soils": ["snow", "dry-sand"]})"));
    EXPECT_EQ(s.soils.at(s.patches.at(0).soil).name, "mud");
}

TEST_F(SceneFile, ErrorsGiveTheWholeWayToTheirPlace) {
    folder.write("van.json", R"({"mas": 7})");
    const auto nested = scene(R"({"vehicles": ["van.json"]})");
    EXPECT_TRUE(fails_with(nested, "yard.json: vehicles[0]: "));
    EXPECT_TRUE(fails_with(nested, "van.json: mas is not"));
    for (const auto& [json, words] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"({"vehicles": [{"mass": -1}]})", "vehicles[0].mass must be from"},
             {R"({"patches": [{"soil": {"standard_depth": 0}}]})", "patches[0].soil.standard_depth must"},
             {R"({"props": [{}, {"mass": -1}]})", "props[1].mass must be from"},
             {R"({"terrain": {"seed": 1.5}})", "terrain.seed must be a whole number"},
             {R"({"terrain": {"size": 1e6}})", "terrain.size must be from"},
             {R"({"terrain": {"kind": "file"}})", "terrain.file must name"},
             {R"({"soils": []})", "soils must be a list of at least 1"},
             {R"({"rate": 0})", "rate must be from 1"},
             {R"({"vehicles": [{"driver": {"script": [{"time": 2}, {"time": 1}]}}]})",
              "vehicles[0].driver.script[1].time must be later"},
             {R"({"vehicles": [{"driver": {"tour": true, "route": [[1, 2]]}}]})", "only one of"}})
        EXPECT_TRUE(fails_with(scene(json), words));
}

Result<SceneDef> set(const std::vector<std::string>& overrides) {
    return with_overrides(
        {.soils = {{.name = "turf"}, {.name = "wet-clay"}}, .vehicles = {{.driver = {.script = {{}}}}, {}}},
        overrides);
}

TEST(Overrides, ReachSceneVehicleAndSoilFields) {
    const SceneDef s = ok(set({"gravity=1.6", "terrain.seed=3", "vehicle.mass=3000", "soil.berm.width=.25",
                               "vehicles[1].position=[3,4]", "vehicle.axles[0].wheel.radius=0.5",
                               "soils.wet-clay.standard_depth=2", "soils[0].standard_depth = 3"}));
    EXPECT_EQ(s.gravity, 1.6);
    EXPECT_EQ(s.terrain.seed, 3U);
    EXPECT_EQ(s.vehicles[0].def.mass, 3000);
    EXPECT_EQ(s.vehicles[0].def.axles[0].wheel.radius, 0.5f);
    EXPECT_EQ(s.vehicles[1].position, (DVec2{3, 4}));
    EXPECT_EQ(s.soils[0], (Soil{.name = "turf", .standard_depth = 3, .berm = {.width = 0.25f}}));
    EXPECT_EQ(s.soils[1], (Soil{.name = "wet-clay", .standard_depth = 2, .berm = {.width = 0.25f}}));
}

TEST(Overrides, LeaveEverythingElseAsItWas) {
    const SceneDef s = ok(set({"vehicle.axles.0.track=2", "vehicle.chassis.size.y=1", "vehicle.mass=9"}));
    const VehicleDef plain;
    const VehicleDef& player = s.vehicles[0].def;
    EXPECT_EQ(player.axles[0].track, 2);
    EXPECT_EQ(player.axles[0].max_steer, plain.axles[0].max_steer);
    EXPECT_EQ(player.axles[1].track, plain.axles[1].track);
    EXPECT_EQ(player.chassis.size, (Vec3{plain.chassis.size.x, 1, plain.chassis.size.z}));
    EXPECT_EQ(s.vehicles[1].def.mass, plain.mass);
}

TEST(Overrides, ABareNameGoesToWhicheverHasIt) {
    const SceneDef s = ok(set({"mass=3000", "normal_speed.displacement[1][1]=0.5", "heading=90"}));
    EXPECT_EQ(s.vehicles[0].def.mass, 3000);
    EXPECT_EQ(s.vehicles[0].heading, pi / 2);
    EXPECT_EQ(s.soils[1].normal_speed.displacement.points[1].y, 0.5f);
    EXPECT_TRUE(fails_with(set({"name=a"}), "could mean scene.name or vehicle.name or soil.name"));
}

TEST(Overrides, AValueIsJsonOrElsePlainText) {
    const SceneDef s = ok(set({"vehicle=lorry", "vehicle.name=007", "scene.name=a=b // c",
                               "terrain.kind=hills", "vehicle.appearance.color=#ff0000",
                               R"(vehicles.1={"mass": 5})", "soils.turf=snow", "driver.tour=true"}));
    EXPECT_EQ(s.vehicles[0].def.axles.size(), 3U);
    EXPECT_EQ(s.vehicles[0].def.name, "007");
    EXPECT_EQ(s.name, "a=b // c");
    EXPECT_EQ(s.terrain.kind, TerrainKind::hills);
    EXPECT_EQ(s.vehicles[0].def.appearance.color, (Color{1, 0, 0}));
    EXPECT_EQ(s.vehicles[1].def.mass, 5);
    EXPECT_EQ(s.soils[0].name, "snow");
    EXPECT_TRUE(s.vehicles[0].driver.tour && s.vehicles[0].driver.script.empty());
}

TEST(Overrides, OnlyTheOutcomeMustBeValid) {
    EXPECT_TRUE(fails_with(set({"engine.max_rpm=3000"}), "gearbox.shift_up_rpm must be"));
    EXPECT_TRUE(set({"engine.max_rpm=3000", "gearbox.shift_up_rpm=2500"}));
}

TEST(Overrides, MistakesAreNamedWithASuggestion) {
    for (const auto& [assignment, words] : std::initializer_list<std::pair<const char*, const char*>>{
             {"gravty=1", R"(--set gravty=1: gravty is not a known key; did you mean "gravity"?)"},
             {"vehicel.mass=1", R"("vehicle"?)"},
             {"max_torque=1", R"("vehicle.engine.max_torque"?)"},
             {"vehicle.axles[1].trak=1",
              R"(vehicle.axles[1].trak is not a known key; did you mean "track"?)"},
             {"soils.truf.name=a", R"("turf"?)"},
             {"vehicle.axles[2].track=1", "vehicle.axles has entries [0] to [1]"},
             {"vehicles[99999999999999999999999].mass=1", "vehicles has entries"},
             {"gravity.x=1", "gravity is a number"},
             {"mass=nan", "mass must be a number"},
             {"mass=2,5", "mass must be a number"},
             {"mass=-1", "mass must be from"},
             {"position=[1,", "column 4"},
             {"mass", "must be path=value"},
             {"=1", "the path must be"},
             {"axles[0=1", "the path must be"},
             {"axles[0]track=1", "the path must be"},
             {"vehicle..mass=1", "the path must be"}})
        EXPECT_TRUE(fails_with(set({assignment}), words)) << assignment;
}

} // namespace
} // namespace scree::test
