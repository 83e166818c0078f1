// Saving, and carrying on from a save.
#include "program.h"

namespace scree::test {
namespace {

using nlohmann::json;

constexpr const char* tour = "drive hills --cell 4 --headless --vehicle buggy --soil sandy-loam --gravity 5 "
                             "--set vehicle.mass=1234 --rate 50";

void expect_same_run(const json& resumed, const json& straight) {
    for (const char* key : {"simulated_s", "hash", "physics_hash", "distance_m", "edits"})
        EXPECT_EQ(resumed.at(key), straight.at(key)) << key;
}

TEST_F(Program, ARunThatIsSavedTwiceEndsAsOneThatIsNotWithAllItsFlags) {
    const json first = report(std::string(tour) + " --seconds 2 --save 'my drive é.scree'");
    const json info = report("info 'my drive é.scree'");
    EXPECT_EQ(info["format_version"], 1);
    EXPECT_EQ(info["hash"], first["hash"]);
    expect_same_run(report("run 'my drive é.scree' --seconds 0"), first);

    report("run 'my drive é.scree' --seconds 1 --save 'my drive é.scree'", "SCREE_SIMD=scalar");
    const json straight = report(std::string(tour) + " --seconds 5");
    EXPECT_NE(straight["hash"], first["hash"]);
    expect_same_run(report("run 'my drive é.scree' --seconds 2 --threads 1"), straight);
}

TEST_F(Program, ASaveNeedsNoneOfTheJsonFilesThatItCameFrom) {
    folder.write("mine.json", R"({"base": "truck", "mass": 3000})");
    folder.write("field.json", R"({"terrain": {"size": 100}, "soils": ["mud"], "seconds": 1,
                                   "vehicles": [{"base": "mine.json", "driver": {"tour": true}}]})");
    const json straight = report("run field.json --seconds 2");
    report("run field.json --save no-extension");
    std::filesystem::remove(folder / "mine.json");
    folder.write("field.json", "{}");
    expect_same_run(report("run no-extension"), straight);
}

TEST_F(Program, FlagsChangeASavesVehicleAndSoilButNotItsGround) {
    report(std::string(tour) + " --seconds 1 --save a.scree");
    const json plain = report("run a.scree");
    expect_same_run(report("run a.scree --gravity 5 --set sky.visibility=100"), plain);
    EXPECT_NE(report("run a.scree --set vehicle.mass=2000")["physics_hash"], plain["physics_hash"]);
    EXPECT_NE(report("run a.scree --model graphs")["hash"], plain["hash"]);
    EXPECT_TRUE(refuses("run a.scree --soil-cell 0.1", 1, "a.scree: of a save, flags can change only"));
    EXPECT_TRUE(refuses("run a.scree --set terrain.seed=9", 1, "flags can change only"));
    EXPECT_TRUE(refuses("drive a.scree --headless", 1, "is a save"));
}

TEST_F(Program, ABadSaveIsRefusedWithTheCause) {
    folder.write("map.r16", std::string(65 * 65 * 2, '\1'));
    report("drive map.r16 --headless --seconds 1 --save good.scree");
    const std::string good = contents(folder / "good.scree");
    const auto with_byte = [&](std::size_t at, int byte) {
        return std::string(good).replace(at, 1, 1, static_cast<char>(byte));
    };
    folder.write("short.scree", good.substr(0, good.size() / 2));
    folder.write("flipped.scree", with_byte(good.size() - 9, ~good[good.size() - 9]));
    folder.write("newer.scree", with_byte(8, 2));
    for (const std::string command : {"run ", "info ", "play "}) {
        EXPECT_TRUE(refuses(command + "short.scree", 1, "short.scree: it is cut short"));
        EXPECT_TRUE(refuses(command + "flipped.scree", 1, "fails its checksum"));
        EXPECT_TRUE(refuses(command + "newer.scree", 1, "needs a newer Scree"));
        EXPECT_TRUE(refuses(command + "none.scree", 1, "none.scree: no such file"));
    }

    folder.write("map.r16", std::string(65 * 65 * 2, '\2'));
    EXPECT_TRUE(refuses("run good.scree", 1, "map.r16 has changed"));
    std::filesystem::remove(folder / "map.r16");
    EXPECT_TRUE(refuses("run good.scree", 1, "map.r16 is missing"));
    EXPECT_EQ(report("info good.scree")["format_version"], 1);
}

TEST_F(Program, ASaveThatCannotBeWrittenCostsNothingThatWasThere) {
    const std::string run = std::string(tour) + " --seconds 2 --save ";
    folder.write("notes.txt", "mine");
    EXPECT_TRUE(refuses(run + "notes.txt", 1, "is not a save, and would be overwritten"));
    EXPECT_TRUE(refuses(run + "nowhere/a.scree", 1, "a.scree: cannot be written"));

    report(run + "a.scree");
    const std::string before = contents(folder / "a.scree");
    const Outcome full = scree("run a.scree --save a.scree", R"(sh -c 'ulimit -f 1; exec "$0" "$@"')");
    EXPECT_EQ(full.status, 1);
    EXPECT_NE(full.err.find("a.scree: cannot be written"), std::string::npos) << full.err;
    EXPECT_EQ(contents(folder / "a.scree"), before);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);
}

} // namespace
} // namespace scree::test
