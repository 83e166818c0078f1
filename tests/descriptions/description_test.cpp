// Soil and vehicle files, and the rules that all descriptions share.
#include <scree/descriptions.h>

#include "io/descriptions/built_in.h"
#include "io/descriptions/material_file.h"
#include "io/descriptions/scene_file.h"
#include "support/files.h"
#include "support/results.h"

#include <fmt/format.h>

#include <set>

namespace scree::test {
namespace {

class Description : public testing::Test {
protected:
    Result<Soil> soil(std::string_view json) const { return read_soil(folder.write("clay.json", json)); }
    Result<VehicleDef> vehicle(std::string_view json) const {
        return read_vehicle(folder.write("van.json", json));
    }

    TempFolder folder;
};

TEST_F(Description, EveryBuiltInLoadsUnderItsOwnName) {
    std::set<std::string> loaded;
    for (const BuiltIn& built_in : built_ins()) {
        if (built_in.kind == "soil")
            loaded.insert("soil " + ok(read_soil(built_in.name)).name);
        else if (built_in.kind == "vehicle")
            loaded.insert("vehicle " + ok(read_vehicle(built_in.name)).name);
        else if (built_in.kind == "material")
            loaded.insert("material " + ok(read_material(built_in.name)).name);
        else
            loaded.insert("scene " + ok(read_scene(built_in.name)).name);
    }
    for (const char* name : {"soil mud", "soil dry-sand", "soil snow", "soil grass", "vehicle truck",
                             "vehicle buggy", "vehicle lorry", "material brick", "scene mud"})
        EXPECT_TRUE(loaded.contains(name)) << name;
    EXPECT_EQ(ok(read_vehicle("lorry")).axles.size(), 3U);
}

TEST_F(Description, EverySoilKeyReachesItsField) {
    const Soil expected{.name = "peat",
                        .layers = {{{"top", {1, 0.2f, 0}, 0.1f, 0.2f, 0.3f, 0.4f}, 0.5f}},
                        .normal_speed = {{{0, 0.1f}}, {{1, 2}}},
                        .longitudinal_slip = {{{0, 0.2f}}, {{3, 4}}},
                        .lateral_slip = {{{0, 0.3f}}, {{5, 6}, {7, 8}}},
                        .standard_depth = 0.6f,
                        .depth_multiplier = {{0, 0.7f}},
                        .berm = {{1, 2}, 0.8f, 0.9f, 1}};
    EXPECT_EQ(expected, ok(soil(R"({"$schema": "soil.schema.json", "version": 1, "name": "peat",
        "layers": [{"name": "top", "color": "#FF3300", "wetness": 0.1, "grip": 0.2,
                    "rolling_resistance": 0.3, "softness": 0.4, "thickness": 0.5}],
        "normal_speed": {"displacement": [[0, 0.1]], "load_multiplier": [[1, 2]]},
        "longitudinal_slip": {"displacement": [[0, 0.2]], "load_multiplier": [[3, 4]]},
        "lateral_slip": {"displacement": [[0, 0.3]], "load_multiplier": [[5, 6], [7, 8]]},
        "depth_multiplier": [[0, 0.7]], "standard_depth": 0.6,
        "berm": {"profile": [1, 2], "width": 0.8, "max_height": 0.9, "compaction": 1}})")));
}

TEST_F(Description, EveryVehicleKeyReachesItsField) {
    const VehicleDef v = ok(vehicle(R"({"mass": 1, "tire_grip": 2, "steer_time": 3,
        "chassis": {"size": [4, 5, 6], "clearance": 7, "center_of_mass": [0, 8, 0], "drag_area": 9},
        "engine": {"max_torque": 10, "min_rpm": 11, "max_rpm": 120, "inertia": 13, "torque_curve": [[0, 1]]},
        "gearbox": {"ratios": [14], "reverse_ratio": 15, "final_ratio": 16, "shift_up_rpm": 18,
                    "shift_down_rpm": 17, "shift_time": 4, "clutch_strength": 19, "limited_slip": 20},
        "axles": [{"position": 21, "track": 5, "wheel": {"radius": 2, "width": 3}, "wheel_mass": 22,
                   "max_steer": -23, "brake_torque": 24, "handbrake_torque": 25, "drive_share": 26,
                   "limited_slip": 27,
                   "suspension": {"travel": 1, "frequency": 6, "damping": 4, "anti_roll": 28}}, {}],
        "appearance": {"style": "lorry", "color": [0, 0.5, 1], "model_scale": 29}})"));
    using Values = std::vector<float>;
    const auto& [chassis, engine, box, axle] = std::tie(v.chassis, v.engine, v.gearbox, v.axles[0]);
    EXPECT_EQ((Values{v.mass, v.tire_grip, v.steer_time, chassis.size.x, chassis.size.y, chassis.size.z,
                      chassis.clearance, chassis.center_of_mass.y, chassis.drag_area}),
              (Values{1, 2, 3, 4, 5, 6, 7, 8, 9}));
    EXPECT_EQ(
        (Values{engine.max_torque, engine.min_rpm, engine.max_rpm, engine.inertia, engine.torque_curve(0)}),
        (Values{10, 11, 120, 13, 1}));
    EXPECT_EQ((Values{box.ratios.at(0), box.reverse_ratio, box.final_ratio, box.shift_up_rpm,
                      box.shift_down_rpm, box.shift_time, box.clutch_strength, box.limited_slip}),
              (Values{14, 15, 16, 18, 17, 4, 19, 20}));
    EXPECT_EQ((Values{axle.position, axle.track, axle.wheel.radius, axle.wheel.width, axle.wheel_mass,
                      axle.brake_torque, axle.handbrake_torque, axle.drive_share, axle.limited_slip}),
              (Values{21, 5, 2, 3, 22, 24, 25, 26, 27}));
    EXPECT_EQ((Values{axle.suspension.travel, axle.suspension.frequency, axle.suspension.damping,
                      axle.suspension.anti_roll, v.appearance.color.g, v.appearance.model_scale}),
              (Values{1, 6, 4, 28, 0.5f, 29}));
    EXPECT_NEAR(axle.max_steer, -0.401426, 1e-6);
    EXPECT_EQ(v.appearance.style, BodyStyle::lorry);
}

TEST_F(Description, OmittedKeysKeepTheirDefaultsAndTheNameIsTheFiles) {
    EXPECT_EQ(ok(soil("{}")), Soil{.name = "clay"});
}

TEST_F(Description, ABaseIsChangedWhereverTheKeyStands) {
    Soil expected = ok(read_soil("snow"));
    expected.name = "clay";
    expected.berm.width = 0.77f;
    EXPECT_EQ(ok(soil(R"({"berm": {"width": 0.77}, "base": "snow"})")), expected);
}

TEST_F(Description, ABaseFileIsFoundBesideTheFileThatNamesIt) {
    std::filesystem::create_directory(folder / "more vans");
    folder.write("more vans/a.json", R"({"base": "b.json", "mass": 1000})");
    folder.write("more vans/b.json", R"({"mass": 5, "tire_grip": 2})");
    for (const char* json : {R"({"base": "more vans/a.json"})", R"({"base": "more vans\\a.json"})"}) {
        const VehicleDef van = ok(vehicle(json));
        EXPECT_EQ(van.mass, 1000);
        EXPECT_EQ(van.tire_grip, 2);
    }
}

TEST_F(Description, AxlesStartFromTheBasesAndAFurtherOneFromItsLast) {
    folder.write("base.json", R"({"axles": [{"track": 1}, {"track": 2}]})");
    const VehicleDef van = ok(vehicle(R"({"base": "base.json", "axles": [{}, {}, {"position": -2}]})"));
    ASSERT_EQ(van.axles.size(), 3U);
    EXPECT_EQ(van.axles[0].track, 1);
    EXPECT_EQ(van.axles[2].track, 2);
}

TEST_F(Description, AStandardDepthTakesOverFromTheBasesTable) {
    folder.write("base.json", R"({"depth_multiplier": [[0, 1]]})");
    EXPECT_TRUE(ok(soil(R"({"base": "base.json", "standard_depth": 1})")).depth_multiplier.points.empty());
}

TEST_F(Description, CyclesAndEndlessChainsOfBasesAreRefused) {
    folder.write("other.json", R"({"base": "./van.json"})");
    EXPECT_TRUE(fails_with(vehicle(R"({"base": "other.json"})"), "van.json: is based on itself"));
    for (int i = 0; i < 20; ++i)
        folder.write(fmt::format("{}.json", i), fmt::format(R"({{"base": "{}.json"}})", i + 1));
    EXPECT_TRUE(fails_with(read_soil(folder / "0.json"), "more than 16 files"));
}

TEST_F(Description, AMisspeltKeyIsNamedByItsPathWithTheRightOne) {
    EXPECT_TRUE(fails_with(vehicle(R"({"axles": [{}, {"wheel": {"raduis": 1}}]})"),
                           R"(van.json: axles[1].wheel.raduis is not a known key; did you mean "radius"?)"));
    EXPECT_TRUE(fails_with(vehicle(R"({"tyreGrip": 1})"), R"("tire_grip"?)"));
    EXPECT_TRUE(fails_with(vehicle(R"({"max_torque": 1})"), R"("engine.max_torque"?)"));
    EXPECT_TRUE(fails_with(soil(R"({"layers": [{"colour": 1}]})"), R"("color"?)"));
    EXPECT_TRUE(fails_with(soil(R"({"berm": {"zzz": 1}})"), "profile, width, max_height, compaction"));
    EXPECT_TRUE(fails_with(vehicle(R"({"appearance": {"style": "lory"}})"), R"("lorry"?)"));
}

TEST_F(Description, AWrongTypeOrValueIsNamedByItsPath) {
    EXPECT_TRUE(fails_with(vehicle(R"({"mass": -5})"), "van.json: mass must be from"));
    EXPECT_TRUE(fails_with(vehicle(R"({"mass": "2400"})"), R"(mass must be a number, not the text "2400")"));
    EXPECT_TRUE(fails_with(vehicle(R"({"mass": null})"), "mass must be a number, not null"));
    EXPECT_TRUE(fails_with(vehicle(R"({"mass": 1e300})"), "mass is too large"));
    EXPECT_TRUE(fails_with(vehicle(R"({"chassis": {"size": [1, 2]}})"), "chassis.size must be [x, y, z]"));
    EXPECT_TRUE(fails_with(vehicle("[]"), "van.json: must be an object"));
    EXPECT_TRUE(fails_with(soil(R"({"layers": [{"color": "#12345g"}]})"), "layers[0].color must be \"#rr"));
    EXPECT_TRUE(fails_with(soil(R"({"layers": [{"color": [255, 0, 0]}]})"), "color must be from 0 to 1"));
    EXPECT_TRUE(fails_with(soil(R"({"depth_multiplier": [[0, true]]})"), "depth_multiplier[0][1] must be"));
}

TEST_F(Description, ANewerVersionIsRefusedBeforeItsUnknownKeys) {
    EXPECT_TRUE(fails_with(soil(R"({"cohesion": 1, "version": 2})"), "needs a newer Scree"));
}

TEST_F(Description, AnUnknownNameListsTheBuiltInOnes) {
    EXPECT_TRUE(fails_with(read_soil("sand"), "dry-sand"));
    EXPECT_TRUE(fails_with(vehicle(R"({"base": "truk"})"), "truck"));
    EXPECT_TRUE(fails_with(read_soil(folder / "none.json"), "none.json: no such file"));
}

TEST_F(Description, AFileSavedOnWindowsReadsLikeACleanOne) {
    const std::string text = "{\r\n\t\"standard_depth\": 0.5,\r\n}\r\n";
    std::string utf16 = "\xff\xfe";
    for (const char c : text)
        utf16 += {c, '\0'};
    EXPECT_EQ(ok(soil("\xef\xbb\xbf" + text)).standard_depth, 0.5f);
    EXPECT_EQ(ok(soil(utf16)).standard_depth, 0.5f);
}

TEST_F(Description, AFilePastTheSizeLimitIsRefused) {
    EXPECT_EQ(soil("{}" + std::string(4 << 20, ' ')).error().code, ErrorCode::over_limit);
}

} // namespace
} // namespace scree::test
