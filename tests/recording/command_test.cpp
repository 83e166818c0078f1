// --record, --debug and `scree replay`, as a user runs them.
#include "cli/program.h"
#include "io/maps/png_image.h"
#include "support/ok.h"

namespace scree::test {
namespace {

using ReplayCommand = Program;

TEST_F(ReplayCommand, ReportsTheHashOfTheRunAtItsEndOrAtAnyTime) {
    const auto run = report("run craters --seconds 3.01 --record run.rec --threads 1");
    const auto whole = report("replay run.rec --headless --threads 2", "SCREE_SIMD=scalar");
    EXPECT_EQ(whole["hash"], run["hash"]);
    EXPECT_EQ(whole["physics_hash"], run["physics_hash"]);
    EXPECT_EQ(whole["replay"]["steps"], 181);
    EXPECT_EQ(whole["replay"]["differences"], 0);

    const auto part = report("replay run.rec --headless --seconds 1.5");
    EXPECT_EQ(part["hash"], report("run craters --seconds 1.5")["hash"]);
    EXPECT_NE(part["hash"], whole["hash"]);
    EXPECT_EQ(part["replay"]["step"], 90);
}

TEST_F(ReplayCommand, ReplaysARobotsWheelCommands) {
    std::string lines;
    for (int step = 0; step < 60; ++step)
        lines += R"({"wheels": [{"speed": 6}, {"speed": 5}, {"torque": 90}, {"torque": 80}]})"
                 "\n";
    folder.write("lines", lines);
    ASSERT_EQ(scree("drive flat --control - --record run.rec <lines").status, 0);
    const auto replayed = report("replay run.rec --headless");
    EXPECT_GT(replayed["distance_m"], 0.2);
    EXPECT_EQ(replayed["replay"]["differences"], 0);
}

TEST_F(ReplayCommand, MovesWithItsMapAndSaysWhenThatHasChanged) {
    create_directory(folder / "old");
    std::string map = "ncols 40\nnrows 40\nxllcorner 0\nyllcorner 0\ncellsize 1\n";
    for (int sample = 0; sample < 1600; ++sample)
        map += "5 ";
    folder.write("old/map.asc", map);
    const auto run = report("drive old/map.asc --headless --seconds 1 --record old/run.rec");
    EXPECT_TRUE(refuses("drive old/map.asc --headless --record old/map.asc", 1, "would be overwritten"));
    std::filesystem::rename(folder / "old", folder / "new");
    EXPECT_EQ(report("replay new/run.rec --headless")["hash"], run["hash"]);
    map[map.size() - 2] = '6';
    folder.write("new/map.asc", map);
    EXPECT_TRUE(refuses("replay new/run.rec --headless", 1, "map.asc"));
}

TEST_F(ReplayCommand, RefusesWhatItCannotUseAndKeepsTheOldFileWhenTheDiskIsFull) {
    report("drive flat --headless --seconds 0.5 --record run.rec");
    const std::string good = contents(folder / "run.rec");
    folder.write("short.rec", good.substr(0, good.size() - 50));
    EXPECT_TRUE(refuses("replay short.rec --headless", 1, "short.rec: it is truncated"));
    EXPECT_TRUE(refuses("replay none.rec --headless", 1, "none.rec"));
    EXPECT_TRUE(refuses("replay run.rec", 1, "--headless"));
    EXPECT_TRUE(refuses("replay run.rec --headless --debug colliders,bones", 2, "--debug must be"));
    EXPECT_TRUE(refuses("run mud --record nowhere/run.rec", 1, "cannot be written"));
    EXPECT_TRUE(refuses("run mud --record both.scree --save ./both.scree", 1, "and for another output"));
    folder.write("notes", "mine");
    EXPECT_TRUE(refuses("run mud --record notes", 1, "notes: is not a recording, and would be overwritten"));

    const Outcome full =
        scree("drive flat --headless --seconds 2 --record run.rec", R"(sh -c 'ulimit -f 2; exec "$0" "$@"')");
    EXPECT_EQ(full.status, 1);
    EXPECT_NE(full.err.find("run.rec: cannot be written"), std::string::npos) << full.err;
    EXPECT_EQ(contents(folder / "run.rec"), good);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 3);
}

TEST_F(ReplayCommand, AScreenshotHasTheOverlaysThatWereAskedForAndTheirLegend) {
    report("drive flat --headless --seconds 1 --record run.rec");
    // Nothing else in a muddy field is as cyan as a wheel's outline.
    const auto cyan_pixels = [&](const std::string& overlays) {
        report("replay run.rec --headless --size 320x180 --view close --screenshot shot.png --debug " +
               overlays);
        const Image image = ok(read_png(folder / "shot.png"));
        std::array<int, 2> in_legend_and_out{};
        for (int pixel = 0; pixel < 320 * 180; ++pixel) {
            const std::uint8_t* rgb = &image.rgba[4 * pixel];
            if (rgb[0] < 90 && rgb[1] > 170 && std::abs(rgb[1] - rgb[2]) < 20)
                ++in_legend_and_out[pixel % 320 < 45 && pixel / 320 < 50 ? 0 : 1];
        }
        return in_legend_and_out;
    };
    EXPECT_EQ(cyan_pixels("tiles"), (std::array{0, 0}));
    const auto [in_legend, in_picture] = cyan_pixels("tiles,wheels");
    EXPECT_GT(in_legend, 10);
    EXPECT_GT(in_picture, 30);
}

} // namespace
} // namespace scree::test
