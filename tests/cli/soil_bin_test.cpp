#include "cli/escape.h"
#include "cli/program.h"

namespace scree::test {
namespace {

using nlohmann::json;

class SoilBin : public Program {
protected:
    const std::string wheel = "soil-bin --radius 0.47 --width 0.3 --load 6000 ";
    const std::string in_sand = wheel + "--soil dry-sand ";
};

TEST_F(SoilBin, ReportsARunForEachSlipInTheOrderGiven) {
    const json runs = report(in_sand + "--classic --slip 0.6,0,0.2")["runs"];
    ASSERT_EQ(runs.size(), 3U);
    EXPECT_EQ(runs[0]["slip"], 0.6);
    EXPECT_GT(runs[0]["drawbar_n"], runs[2]["drawbar_n"]);
    EXPECT_GT(runs[2]["drawbar_n"], runs[1]["drawbar_n"]);
    EXPECT_GT(runs[0]["torque_nm"], 0.47 * runs[0]["drawbar_n"].get<double>());
    EXPECT_NEAR(runs[1]["sinkage_m"], 0.0904, 0.015); // Bekker's integral.
    EXPECT_LT(runs[1]["jitter_m"], 0.005);
    EXPECT_EQ(runs[1]["on_firm_base"], false);
    EXPECT_EQ(report(in_sand + "--classic --slip 0.6,0,0.2 --threads 1")["runs"], runs);
}

TEST_F(SoilBin, EveryFlagReachesTheRig) {
    const auto sinkage = [&](const std::string& flags) {
        return report(in_sand + "--slip 0.3 " + flags)["runs"][0]["sinkage_m"].get<double>();
    };
    const double plain = sinkage("");
    EXPECT_LT(sinkage("--classic"), plain);
    EXPECT_LT(sinkage("--speed 0"), plain);
    EXPECT_GT(sinkage("--passes 3"), plain);
    EXPECT_LT(sinkage("--set soil.bekker.kphi=6e6"), 0.6 * plain);
    EXPECT_NE(sinkage("--rate 240"), plain);
    EXPECT_EQ(report(in_sand + "--soil-cell 0.02 --gravity 1.62")["soil_cell_m"], 0.02);
}

TEST_F(SoilBin, WarnsOfTheFirmBaseAndOfKilonewtons) {
    const Outcome outcome = scree(in_sand + "--set soil.bekker.kphi=1528 --set soil.bekker.kc=0.99");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_NE(outcome.err.find("kN"), std::string::npos) << outcome.err;
    EXPECT_NE(scree(wheel + "--soil snow").err.find("firm base"), std::string::npos);
}

TEST_F(SoilBin, PlotsEachRunInThreePanelsAndKeepsANameAsText) {
    report(in_sand + "--slip 0.5,-0.2,0 --plot bin.svg --set 'soil.name=<b>R&D</b>'");
    const std::string svg = contents(folder / "bin.svg");
    std::size_t dots = 0;
    for (std::size_t at = svg.find("<circle"); at != std::string::npos; at = svg.find("<circle", at + 1))
        ++dots;
    EXPECT_EQ(dots, 9U);
    EXPECT_NE(svg.find("&lt;b&gt;R&amp;D&lt;/b&gt;"), std::string::npos);
    EXPECT_EQ(svg.find("<b>"), std::string::npos);
}

TEST_F(SoilBin, RefusesWhatItCannotRun) {
    folder.write("plain.json", "{}");
    EXPECT_TRUE(refuses(wheel + "--soil plain.json", 1, "bekker"));
    EXPECT_TRUE(refuses(wheel, 2, "--soil"));
    for (const char* slips : {"1", "0,,0.2", "0,", "nan", "20%"})
        EXPECT_TRUE(refuses(in_sand + "--slip " + slips, 2, "--slip must be"));
    EXPECT_TRUE(refuses(in_sand + "--plot bin.png", 1, ".svg"));
    EXPECT_TRUE(refuses(in_sand + "--set soil.bekker.n=-1", 1, "bekker.n"));
}

TEST(Escape, KeepsGoodTextAndMendsTheRest) {
    EXPECT_EQ(json::parse(json_string("\"Lö\\ß\" 月 🌙")), "\"Lö\\ß\" 月 🌙");
    EXPECT_EQ(xml_text("a\x01\xc0\xaf\xed\xa0\x80 \xe6\x9c"), "a?????"
                                                              "? ??");
}

} // namespace
} // namespace scree::test
