#include "program.h"

#include "io/maps/png_image.h"
#include "support/results.h"

#include <scree/math.h>

#include <map>

namespace scree::test {
namespace {

using nlohmann::json;

constexpr const char* short_drive = "drive flat --cell 8 --headless --from 100,100 --to 112,105";

/// An Esri ASCII grid, read without Scree.
struct Grid {
    std::map<std::string, double> header;
    double volume = 0, lowest = 0;

    explicit Grid(const std::filesystem::path& file) {
        std::ifstream text(file);
        for (std::string key; std::isalpha((text >> std::ws).peek()) != 0 && text >> key;)
            text >> header[key];
        for (double change = 0; text >> change;) {
            volume += change * header.at("cellsize") * header.at("cellsize");
            lowest = std::min(lowest, change);
        }
    }
};

void expect_grid_matches(const Grid& grid, const json& soil) {
    const auto value = [&](const char* key) { return soil.at(key).get<double>(); };
    EXPECT_GT(value("removed_m3"), 0.01);
    EXPECT_NEAR(value("removed_m3") + value("added_m3"),
                value("heaped_m3") + value("compacted_m3") + value("carried_m3"), 1e-9);
    EXPECT_NEAR(grid.volume, value("heaped_m3") - value("removed_m3"), 1e-3 * value("removed_m3"));
    EXPECT_NEAR(-grid.lowest, value("max_depth_m"), 1e-4);
}

DVec2 position(const json& report) {
    return {report.at("position").at("x"), report.at("position").at("z")};
}

/// 65 x 65 level samples, 1 m apart.
std::string level_r16() {
    return std::string(65 * 65 * 2, '\1');
}

TEST_F(Program, DrivesAcrossTheLidarSurveyAndWritesItsRuts) {
    const auto map = data_folder() / "heightmaps/lidar1m_slovenia.tif";
    if (!exists(map))
        GTEST_SKIP() << "SCREE_TEST_DATA has no " << map;
    const json drive = report("drive " + shell_quoted(map) + " --headless --from 190,400 --to 280,440 " +
                              "--screenshot ruts.png --size 320x180 --export-change ruts.asc");
    EXPECT_EQ(drive["arrived"], true);
    EXPECT_EQ(drive["bodies_lost"], 0);
    EXPECT_LT(length(position(drive) - DVec2{280, 440}), 2);
    EXPECT_NEAR(drive["distance_m"].get<double>(), std::hypot(90, 40), 5);
    expect_grid_matches(Grid(folder / "ruts.asc"), drive["soil"]);
    EXPECT_EQ(ok(read_png(folder / "ruts.png")).width, 320);
}

TEST_F(Program, TheExportHoldsTheReportedVolumeWhereTheVehicleDrove) {
    const json drive = report("drive flat --cell 8 --headless --from -20,-40 --to -5,-40 --soil-cell 0.04 "
                              "--export-change 'my ruts é.ASC'");
    const Grid grid(folder / "my ruts é.ASC");
    expect_grid_matches(grid, drive["soil"]);
    EXPECT_EQ(grid.header.at("cellsize"), 0.04);
    EXPECT_NEAR(grid.header.at("xllcorner"), -22, 2);
    EXPECT_NEAR(grid.header.at("yllcorner") + grid.header.at("nrows") * 0.04 / 2, 40, 0.5);
}

TEST_F(Program, TheHashesAreTheSameOnAnyThreadCountAndWithoutSimd) {
    folder.write("two.json", R"({"terrain": {"kind": "hills", "size": 128}, "seconds": 3, "vehicles": [
        {"position": [50, 60], "driver": {"tour": true}}, {"position": [70, 60], "driver": {"tour": true}}]})");
    const json one = report("run two.json --threads 1");
    const json two = report("run two.json --threads 2");
    const json scalar = report("run two.json --threads 1", "SCREE_SIMD=scalar");
    EXPECT_EQ(two["threads"], 2);
    EXPECT_EQ(scalar["simd"], "scalar");
    for (const char* key : {"hash", "physics_hash"}) {
        EXPECT_EQ(two.at(key), one.at(key));
        EXPECT_EQ(scalar.at(key), one.at(key));
        EXPECT_NE(report("run two.json --set mass=3000").at(key), one.at(key));
    }
}

TEST_F(Program, RunReportsEveryKeyAfterExactlyTheTimeAskedFor) {
    const json run = report("run mud --seconds 1.01");
    EXPECT_EQ(run["simulated_s"], 1.01);
    for (const char* key :
         {"/simd", "/threads", "/edits", "/pieces_detached", "/solids/removed_m3", "/solids/retired_m3",
          "/solids/pieces_retired", "/solids/loose", "/solids/hits_waiting", "/step_ms/mean", "/step_ms/p99",
          "/step_ms/max", "/hash", "/physics_hash", "/bodies_lost", "/soil/bytes"})
        EXPECT_TRUE(run.contains(json::json_pointer(key))) << key;
    EXPECT_EQ(run["hash"].get<std::string>().size(), 16U);
}

TEST_F(Program, AFlagAndTheOverrideOfItsFieldAgree) {
    const std::string drive = std::string(short_drive) + " --seconds 2 ";
    const json flags =
        report(drive + "--gravity 4 --rate 90 --speed 2 --vehicle buggy --soil snow --model graphs");
    const json overrides = report(
        drive + "--set gravity=4 --set rate=90 --set driver.speed=2 --set vehicle=buggy --set soil=snow");
    EXPECT_EQ(flags["hash"], overrides["hash"]);
    EXPECT_NE(flags["hash"], report(drive)["hash"]);
    EXPECT_EQ(flags["arrived"], false);
}

TEST_F(Program, AHeadingDrivesStraightOnAndStopsBeforeTheEdge) {
    folder.write("level.r16", level_r16());
    const json drive = report("drive level.r16 --headless --from 40,30 --heading 90 --seconds 60");
    EXPECT_NEAR(position(drive).z, 30, 0.5);
    EXPECT_NEAR(position(drive).x, 57, 5);
    EXPECT_LT(drive["simulated_s"], 60);
}

TEST_F(Program, GeneratedTerrainGrowsToHoldAStraightDrive) {
    const json drive = report("drive flat --cell 8 --headless --from 0,0 --heading 0 --set seconds=50");
    EXPECT_EQ(drive["simulated_s"], 50);
    EXPECT_LT(length(position(drive) - DVec2{0, -5 * 50}), 15);
}

TEST_F(Program, AModelsMissingTextureGetsAWarningAndThePictureIsStillMade) {
    const auto model = data_folder() / "meshes/kenney_truck/vehicle-truck-red.glb";
    if (!exists(model))
        GTEST_SKIP() << "SCREE_TEST_DATA has no " << model;
    folder.write("red.glb", contents(model));
    folder.write("red.json", R"({"base": "truck", "appearance": {"model": "red.glb", "model_scale": 1.6}})");
    const Outcome drive =
        scree(std::string(short_drive) + " --vehicle red.json --screenshot a.png --size 64x64 --json");
    EXPECT_EQ(json::parse(drive.out)["arrived"], true);
    EXPECT_NE(drive.err.find("colormap.png: no such file"), std::string::npos);
    EXPECT_TRUE(exists(folder / "a.png"));
}

TEST_F(Program, AStuckVehicleIsReportedAndTheOutputsAreStillWritten) {
    const Outcome stuck = scree(std::string(short_drive) + " --set tire_grip=0 --export-change a.asc --json");
    EXPECT_EQ(stuck.status, 0);
    EXPECT_NE(stuck.err.find("stuck"), std::string::npos);
    EXPECT_EQ(json::parse(stuck.out)["arrived"], false);
    EXPECT_TRUE(exists(folder / "a.asc"));
}

TEST_F(Program, DrivingOffTheMapIsSafe) {
    folder.write("edge.json", R"({"terrain": {"size": 32}, "seconds": 12,
        "vehicles": [{"position": [16, 8], "driver": {"script": [{"throttle": 1}]}}]})");
    const json run = report("run edge.json");
    EXPECT_EQ(run["simulated_s"], 12);
    EXPECT_EQ(run["bodies_lost"], 0);
    EXPECT_GT(run["distance_m"], 8);
}

TEST_F(Program, WithNoArgumentsAndNoDisplayItWritesAPictureAndSaysWhere) {
    const Outcome outcome = scree("");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_NE(outcome.err.find("scree-expedition.png"), std::string::npos);
    EXPECT_NE(outcome.out.find("simulated_s"), std::string::npos);
    EXPECT_EQ(ok(read_png(folder / "scree-expedition.png")).height, 720);
}

TEST_F(Program, InfoDescribesAMapAndWarnsOnStandardError) {
    folder.write("a\xff\".asc", "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 2\nNODATA_value -9999\n"
                                "1 2 3\n4 -9999 5\n");
    const Outcome info = scree("info 'a\xff\".asc' --height-scale 2 --json");
    EXPECT_EQ(json::parse(info.out), json::parse(R"({"width": 3, "height": 2, "cell_x_m": 2, "cell_z_m": 2,
                                                     "min": 2, "max": 10, "mean": 6, "voids": 1})"));
    EXPECT_NE(info.err.find("warning"), std::string::npos);
}

TEST_F(Program, ARawFileThatLooksByteSwappedGetsAWarning) {
    std::string big_endian;
    for (int i = 0; i < 64 * 64; ++i) {
        const int height = 1000 + 37 * (i % 64) + 23 * (i / 64);
        big_endian += {static_cast<char>(height >> 8), static_cast<char>(height)};
    }
    folder.write("slope.raw", big_endian);
    EXPECT_NE(scree("info slope.raw").err.find("u16be"), std::string::npos);
    EXPECT_EQ(scree("info slope.raw --raw-type u16be --height-scale 0.01").err, "");
    EXPECT_EQ(report("info slope.raw --raw-type u16be")["min"], 1000);
}

TEST_F(Program, DrivesEastOverTheDateLineOfAPlanet) {
    const auto moon =
        report("drive moon --headless --at 0,-180.001 --heading 90 --seconds 25 --export-change ruts.asc");
    const double degrees = moon["distance_m"].get<double>() / 1'737'400 / radians(1.0);
    EXPECT_GT(degrees, 0.002);
    EXPECT_NEAR(moon["position"]["longitude"].get<double>(), -180.001 + degrees, 1e-4);
    EXPECT_NEAR(moon["position"]["latitude"].get<double>(), 0, 1e-4);
    EXPECT_TRUE(moon.contains("origin_shifts"));
    EXPECT_TRUE(contents(folder / "ruts.asc").starts_with("ncols"));
}

TEST_F(Program, BadInputExitsWithOneAndLeavesTheOutputsAsTheyWere) {
    ok(write_png(folder / "whole.png", {64, 64, std::vector<std::uint8_t>(64 * 64 * 4, 9)}));
    folder.write("cut.png", contents(folder / "whole.png").substr(0, 60));
    folder.write("notes.xyz", "not a map");
    folder.write("level.r16", level_r16());
    folder.write("huge.asc", "ncols 900000\nnrows 900000\nxllcorner 0\nyllcorner 0\ncellsize 1\n0 0\n");
    folder.write("light.json", R"({"mass": -1})");
    folder.write("typo.json", R"({"engine": {"max_torqe": 1}})");
    folder.write("kept.asc", "precious");
    for (const auto& [arguments, words] : std::initializer_list<std::pair<std::string, const char*>>{
             {"cut.png", "cut.png: "},
             {"notes.xyz", "notes.xyz: "},
             {"none.tif", "none.tif: no such file"},
             {"hils", "flat and hills"},
             {"huge.asc", "limit"},
             {"earth --at 90.1,0", "latitude must be from -90 to 90"},
             {"earth --set terrain.inner_radius=6371000", "less than outer_radius"},
             {"moon --cell 2", "--cell is for flat terrain"},
             {"hills --at 1,2", "earth, moon or a global map"},
             {"whole.png --at 1,2", "give --planet-radius"},
             {"whole.png --planet-radius 1e6", "twice as wide"},
             {"level.r16 --raw-size 100x100", "20000"},
             {"level.r16 --raw-size 100x100", "8450"},
             {"level.r16 --from 10,10 --to 500,10", "64"},
             {"flat --vehicle light.json", "light.json: mass must be"},
             {"flat --vehicle typo.json",
              R"(engine.max_torqe is not a known key; did you mean "max_torque"?)"},
             {"flat --from 0,0 --to 1e7,0", "the limit is 250 km"},
             {"flat --soil lava", "dry-sand"},
             {"flat --set vehicle.mas=1", R"("mass"?)"},
             {"flat --screenshot nowhere/a.png", "nowhere/a.png: cannot be written"},
             {"flat --screenshot a.jpg", "must end in .png"},
             {"whole.png --screenshot ./whole.png", "would be overwritten"}})
        EXPECT_TRUE(refuses("drive --headless --json --export-change kept.asc " + arguments, 1, words))
            << arguments;
    EXPECT_EQ(contents(folder / "kept.asc"), "precious");
    EXPECT_TRUE(refuses("drive flat", 1, "add --headless"));
    EXPECT_TRUE(refuses("play", 1, "no display"));
    EXPECT_TRUE(refuses("run none.json", 1, "none.json: no such file"));
}

TEST_F(Program, WrongUsageExitsWithTwo) {
    for (const auto& [arguments, words] : std::initializer_list<std::pair<const char*, const char*>>{
             {"drve flat", R"(did you mean "drive"?)"},
             {"drive flat --hedless", R"(did you mean "--headless"?)"},
             {"drive", "TERRAIN"},
             {"run", "SCENE"},
             {"drive flat --from nan,3", "--from must be"},
             {"drive flat --to 3", "--to must be"},
             {"drive flat --speed inf", "--speed must be"},
             {"drive flat --model clay", "--model must be"},
             {"run mud --seconds -1", "--seconds must be"},
             {"run mud --rate 0", "--rate must be"},
             {"run mud --threads 1.5", "--threads must be"},
             {"run mud --size 9x9", "--size must be"},
             {"run mud --altitude -1", "--altitude must be"},
             {"run mud --view under", "--view must be"}})
        EXPECT_TRUE(refuses(arguments, 2, words)) << arguments;
}

TEST_F(Program, EveryCommandHasHelpWithAnExample) {
    for (const std::string command : {"play", "run", "drive", "carve", "boolean", "info"}) {
        const Outcome help = scree(command + " --help");
        EXPECT_EQ(help.status, 0);
        EXPECT_NE(help.out.find("Example:\nscree " + command), std::string::npos) << help.out;
    }
    EXPECT_TRUE(scree("--version").out.starts_with("scree "));
}

} // namespace
} // namespace scree::test
