// Plays the real program on an X server of its own, with real key presses, and watches its window's title.
#include "child_process.h"
#include "support/files.h"

#include <gtest/gtest.h>

#include <cstdlib>

namespace scree::test {
namespace {

class Desktop : public testing::Test {
protected:
    void SetUp() override {
        for (const char* tool : {"Xvfb", "xdotool"}) {
            if (ChildProcess({tool, "-help"}, folder / "probe").wait() != ChildProcess::not_found)
                continue;
            const char* ci = std::getenv("CI");
            ASSERT_FALSE(ci && std::string_view(ci) == "true") << tool << " is not installed";
            GTEST_SKIP() << tool << " is not installed";
        }
        // The server picks a free display, and prints its number when it is ready.
        server.emplace(std::vector<std::string>{"Xvfb", "-displayfd", "1", "-screen", "0", "640x400x24",
                                                "-nolisten", "tcp", "-noreset"},
                       folder / "server");
        ASSERT_TRUE(eventually(
            [&] { return contents(folder / "server.out").ends_with('\n') || !server->running(); }));
        ASSERT_TRUE(server->running()) << contents(folder / "server.err");
        display = "DISPLAY=:" + std::to_string(std::stoi(contents(folder / "server.out")));
    }

    std::string xdotool(std::vector<std::string> words) const {
        words.insert(words.begin(), {"env", display, "xdotool"});
        ChildProcess(words, folder / "xdotool").wait();
        return contents(folder / "xdotool.out");
    }
    void start(std::vector<std::string> words) {
        words.insert(words.begin(),
                     {"env", "-C", folder.path(), "-u", "WAYLAND_DISPLAY", display, SCREE_PROGRAM});
        program.emplace(words, folder / "scree");
    }
    void play(const std::filesystem::path& scene) { start({"play", scene}); }
    /// From the report of the program that has ended.
    std::string reported(const std::string& key) const {
        const std::string report = contents(folder / "scree.out");
        const std::size_t at = report.find('"' + key + '"');
        return at == std::string::npos ? "" : report.substr(at, report.find_first_of(",}", at) - at);
    }
    std::string title() const { return xdotool({"search", "--name", "^Scree", "getwindowname"}); }
    int metres_driven() const {
        const std::string text = title();
        const std::size_t mass = text.find("kg, ");
        return mass == std::string::npos ? -1 : std::stoi(text.substr(mass + 4));
    }
    testing::AssertionResult soon(const std::function<bool()>& condition) {
        if (eventually([&] { return condition() || !program->running(); }) && program->running())
            return testing::AssertionSuccess();
        return testing::AssertionFailure() << "the title is: " << title() << contents(folder / "scree.err");
    }
    testing::AssertionResult title_gains(std::string_view words) {
        return soon([&] { return title().find(words) != std::string::npos; });
    }

    TempFolder folder;
    std::string display;
    std::optional<ChildProcess> server, program;
};

TEST_F(Desktop, KeysDriveTheTruckAndReloadItsFileAndABadReloadKeepsIt) {
    folder.write("mine.json", R"({"base": "truck", "name": "first", "mass": 2400})");
    play(folder.write("field.json",
                      R"({"terrain": {"kind": "flat", "size": 400}, "vehicles": [{"base": "mine.json"}]})"));
    ASSERT_TRUE(title_gains("first, 2400 kg, 0 m driven"));
    xdotool({"search", "--name", "^Scree", "windowfocus", "--sync"});

    xdotool({"keydown", "w"});
    ASSERT_TRUE(soon([&] { return metres_driven() >= 3; }));
    xdotool({"keyup", "w"});

    // The name would crash a program that used it as a format.
    folder.write("mine.json", R"({"base": "truck", "name": "%n%s{}", "mass": 3100})");
    xdotool({"key", "r"});
    ASSERT_TRUE(title_gains("%n%s{}, 3100 kg"));

    folder.write("mine.json", R"({"base": "truck", "name": "third", "mas": 900})");
    xdotool({"key", "r"});
    ASSERT_TRUE(title_gains("reload failed"));
    EXPECT_TRUE(title_gains("%n%s{}, 3100 kg"));
    const std::string complaint = contents(folder / "scree.err");
    EXPECT_NE(complaint.find("mine.json"), std::string::npos) << complaint;
    EXPECT_NE(complaint.find("mass"), std::string::npos) << complaint;

    // Farther than it could coast.
    const int so_far = metres_driven();
    xdotool({"keydown", "Up"});
    ASSERT_TRUE(soon([&] { return metres_driven() >= so_far + 15; }));
    xdotool({"keyup", "Up", "key", "Escape"});
    EXPECT_EQ(program->wait(), 0);
}

TEST_F(Desktop, TheMenuOpensAnotherSceneWithASaveOfItsOwn) {
    play(folder.write("field.json", R"({"terrain": {"size": 100}, "vehicles": ["buggy"], "name": "earth"})"));
    ASSERT_TRUE(title_gains("buggy"));
    xdotool({"search", "--name", "^Scree", "windowfocus", "--sync", "key", "o"});
    ASSERT_TRUE(title_gains("scene menu"));
    xdotool({"key", "Escape"});
    ASSERT_TRUE(soon([&] { return title().ends_with("driven\n"); }));
    xdotool({"key", "o"});
    ASSERT_TRUE(title_gains("scene menu"));

    // The mark starts at the scene's own name, and the scenes are in alphabetical order.
    xdotool({"key", "Up", "Return"});
    ASSERT_TRUE(title_gains("Scree: dozer - dozer"));
    xdotool({"key", "F5", "Escape"});
    EXPECT_EQ(program->wait(), 0);
    EXPECT_TRUE(exists(folder / "dozer.scree"));
    EXPECT_FALSE(exists(folder / "earth.scree"));
}

TEST_F(Desktop, KeysWalkTheWalkerAndAClickShootsWhereADragDoesNot) {
    play(folder.write("field.json", R"({"terrain": {"kind": "flat", "size": 100},
                                        "walkers": [{"position": [50, 50]}]})"));
    ASSERT_TRUE(title_gains("walker at 50, 50"));
    xdotool({"search", "--name", "^Scree", "windowfocus", "--sync"});

    // It starts facing north, with the camera behind it.
    xdotool({"keydown", "w"});
    ASSERT_TRUE(soon([&] {
        const std::string text = title();
        const std::size_t comma = text.rfind(", ");
        return comma != std::string::npos && std::stoi(text.substr(comma + 2)) <= 48;
    }));
    xdotool({"keyup", "w",   "mousemove", "260", "260",     "mousedown", "1",     "sleep", "0.5", "mousemove",
             "300",   "260", "sleep",     "0.5", "mouseup", "1",         "sleep", "0.5",   "key", "p"});
    ASSERT_TRUE(title_gains("paused"));
    EXPECT_EQ(title().find("edit"), std::string::npos);
    xdotool({"key", "p", "click", "1"});
    EXPECT_TRUE(title_gains("1 edit"));
    xdotool({"key", "Escape"});
    EXPECT_EQ(program->wait(), 0);
}

TEST_F(Desktop, AClickMakesAHoleOfTheChosenPatternInASolidAndAKeyStartsAgain) {
    play(folder.write("wall.json", R"({
        "terrain": {"kind": "flat", "size": 100},
        "solids": [{"position": [50, 50], "material": "concrete",
                    "blocks": [{"min": [-3, 0, -0.2], "max": [3, 4, 0.2]}]}],
        "weapon": {"pattern": "ball", "radius": 0.5},
        "camera": {"position": [50, 2, 58], "target": [50, 2, 50]}})"));
    ASSERT_TRUE(title_gains("Scree: "));
    xdotool({"search", "--name", "^Scree", "windowfocus", "--sync"});
    xdotool({"key", "Tab", "2", "v"});
    ASSERT_TRUE(title_gains("cells view"));

    // Two squares of 1 m, one turned by 45 degrees, cover 4 - 2 sqrt(2) m² of a wall that is 0.4 m thick.
    xdotool({"mousemove", "320", "200", "sleep", "0.5", "click", "1"});
    ASSERT_TRUE(title_gains(" 0.47 m"));

    xdotool({"key", "g"});
    EXPECT_TRUE(soon([&] { return title().ends_with("wall - cells view\n"); }));
    xdotool({"key", "Escape"});
    EXPECT_EQ(program->wait(), 0);
}

TEST_F(Desktop, ISaveQuitAndLoadAndItIsAllThere) {
    // The name would lead a careless quick save into another folder.
    folder.write("field.json", R"({"name": "../my field", "terrain": {"kind": "flat", "size": 400},
        "vehicles": [{"base": "truck", "driver": {"script": [{"time": 0, "brake": 1}]}}]})");
    const std::filesystem::path save = folder / "___my field.scree";
    start({"play", "field.json", "--json"});
    ASSERT_TRUE(title_gains("0 m driven"));
    xdotool({"search", "--name", "^Scree", "windowfocus", "--sync", "key", "F9"});
    ASSERT_TRUE(soon([&] { return contents(folder / "scree.err").ends_with("no such file\n"); }));
    xdotool({"mousemove", "260", "300", "sleep", "0.5", "click", "1"});
    ASSERT_TRUE(title_gains("1 edit"));
    xdotool({"keydown", "w"});
    ASSERT_TRUE(soon([&] { return metres_driven() >= 2; }));
    xdotool({"key", "p"});
    ASSERT_TRUE(title_gains("paused"));
    const std::string saved_title = title();
    xdotool({"keyup", "w", "key", "F5", "key", "p", "click", "1"});
    ASSERT_TRUE(title_gains("2 edits"));
    xdotool({"key", "p", "key", "F9"});
    ASSERT_TRUE(soon([&] { return title() == saved_title; }));

    const std::string good = contents(save);
    folder.write(save, good.substr(0, good.size() / 2));
    xdotool({"key", "F9"});
    ASSERT_TRUE(soon([&] { return contents(folder / "scree.err").find("cut short") != std::string::npos; }));
    xdotool({"key", "F5", "key", "Escape"});
    ASSERT_EQ(program->wait(), 0);
    const std::string hashes = reported("hash") + reported("physics_hash");
    start({"run", save, "--seconds", "0", "--json"});
    ASSERT_EQ(program->wait(), 0);
    EXPECT_EQ(reported("hash") + reported("physics_hash"), hashes);

    // It was saved at full throttle, which a run keeps. In a window the keys decide, and none is down.
    const auto distance_after = [&](const char* command) {
        start({command, save, "--seconds", "1", "--json"});
        EXPECT_EQ(program->wait(), 0);
        const std::string distance = reported("distance_m");
        return std::stod(distance.substr(distance.find(':') + 1));
    };
    EXPECT_LT(distance_after("play"), distance_after("run") - 0.2);
}

TEST_F(Desktop, WhatAPlayerDoesIsRecordedAndReplaysToTheSameHash) {
    const auto scene =
        folder.write("field.json", R"({"terrain": {"kind": "flat", "size": 200}, "vehicles": ["truck"]})");
    start({"play", scene, "--record", folder / "run.rec", "--debug", "wheels", "--json"});
    ASSERT_TRUE(title_gains("showing wheels - recording"));
    xdotool({"search", "--name", "^Scree", "windowfocus", "--sync", "key", "k", "keydown", "w"});
    ASSERT_TRUE(soon([&] { return metres_driven() >= 2; }));
    EXPECT_EQ(title().find("showing"), std::string::npos);
    xdotool({"key", "r", "key", "t", "mousemove", "200", "300", "sleep", "0.5", "click", "1"});
    ASSERT_TRUE(title_gains("1 edit"));
    // Save, dig, load, dig and reset the ground.
    xdotool({"key", "F5", "6", "click", "1"});
    ASSERT_TRUE(title_gains("2 edits"));
    xdotool({"key", "F9"});
    ASSERT_TRUE(title_gains("1 edit"));
    xdotool({"click", "1"});
    ASSERT_TRUE(title_gains("2 edits"));
    xdotool({"keyup", "w", "key", "g", "sleep", "0.5", "key", "Escape"});
    ASSERT_EQ(program->wait(), 0);
    const std::string hashes = reported("hash") + reported("physics_hash");

    start({"replay", folder / "run.rec", "--headless", "--json"});
    ASSERT_EQ(program->wait(), 0);
    EXPECT_EQ(reported("hash") + reported("physics_hash"), hashes);
    EXPECT_TRUE(reported("differences").ends_with('0')) << contents(folder / "scree.err");
}

TEST_F(Desktop, AReplayPlaysPausesStepsAndScrubs) {
    const auto scene = folder.write("field.json", R"({"terrain": {"kind": "flat", "size": 200},
        "vehicles": [{"base": "truck", "driver": {"script": [{"time": 0, "throttle": 0.5}]}}]})");
    start({"run", scene, "--seconds", "1.5", "--json"});
    ASSERT_EQ(program->wait(), 0);
    const std::string halfway = reported("hash") + reported("physics_hash");
    start({"run", scene, "--seconds", "3", "--record", folder / "run.rec"});
    ASSERT_EQ(program->wait(), 0);

    start({"replay", folder / "run.rec", "--seconds", "1", "--json"});
    ASSERT_TRUE(title_gains("step 60 of 180 - paused"));
    xdotool({"search", "--name", "^Scree", "windowfocus", "--sync", "key", "Right"});
    ASSERT_TRUE(title_gains("step 61 of"));
    xdotool({"key", "Up", "3", "space"});
    ASSERT_TRUE(title_gains("step 180 of 180 - speed 2 - showing wheels - paused"));
    xdotool({"key", "Left"});
    ASSERT_TRUE(title_gains("step 179 of"));
    xdotool({"key", "Home"});
    ASSERT_TRUE(title_gains("step 0 of"));

    // The timeline is at the bottom, and as wide as the window.
    xdotool({"mousemove", "320", "370", "sleep", "0.5", "click", "1"});
    ASSERT_TRUE(title_gains("step 90 of"));
    xdotool({"key", "Escape"});
    ASSERT_EQ(program->wait(), 0);
    EXPECT_EQ(reported("hash") + reported("physics_hash"), halfway);
}

} // namespace
} // namespace scree::test
