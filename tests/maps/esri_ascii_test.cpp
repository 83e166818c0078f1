#include "map_checks.h"

#include "io/maps/georeference.h"

namespace scree::test {
namespace {

const std::string header =
    "ncols 3\nnrows 2\nxllcorner 5000\nyllcorner 7000\ncellsize 2.5\nNODATA_value -1\n";
const std::string body = "1.5 2 3\n4 -5.25 6\n";

HeightMap read_with_prj(const std::string& text, const std::string& prj) {
    const TempFolder folder;
    folder.write("map.prj", prj);
    return ok(read_height_map(folder.write("map.asc", text)));
}

std::string with_cells(const std::string& cell, const std::string& samples = body) {
    return "ncols 3\nnrows 2\nxllcenter 10\nyllcenter 60\ncellsize " + cell + "\n" + samples;
}

TEST(EsriAscii, ReadsTheSameHoweverItWasSaved) {
    std::string utf16 = "\xff\xfe";
    for (const char c : header + body)
        utf16 += {c, '\0'};
    const std::vector<std::string> spellings{
        header + body,
        "\xef\xbb\xbf" + header + body,
        utf16,
        "Gully survey, May\r\n\r\n# 2 passes\r\n" + header + "# Heights in m\n" + body,
        header + "1.5\xc2\xa0"
                 "2 3\n4 \xe2\x88\x92"
                 "5.25 6\n",
        header + "1.5 2\n3 4\n\n-5.25 6",
        header + "+15e-1\t2.\t3.000\r\n4\t-5.25\t6\r\n\x1a",
        header + "1,5 2 3\n4 -5,25 6\n",
        header + "1.5,2,3\n4,-5.25,6\n",
        header + "1.5, 2, 3,\n4, -5.25, 6,\n",
        "\r\n  CELLSIZE\t2,5\r\nNROWS 2\r\nYllCenter 7001,25\r\nNCols 3.0\r\nXLLCENTER 5001,25\r\n" + body,
        "ncols;3;\rnrows;2;\rxllcorner;5000;\ryllcorner;7000;\rdx;2,5;\rdy;2,5;\r1,5;2;3\r4;-5,25;6\r",
        "ncols,3,\nnrows,2,\nxllcorner,5000,\nyllcorner,7000,\ncellsize,2.5,\n1.5,2,3\n4,-5.25,6\n"};
    for (const std::string& text : spellings) {
        SCOPED_TRACE(text);
        for (const char* name : {"map.asc", "MAP.ASC", "map.txt", "map.tif"}) {
            const HeightMap map = ok(read_bytes_as(name, text));
            EXPECT_EQ(map.heights, (std::vector<float>{1.5, 2, 3, 4, -5.25, 6}));
            EXPECT_EQ(map.columns, 3);
            EXPECT_EQ(map.cell_z, 2.5);
            EXPECT_EQ(map.georeference->placement.first.east, 5001.25);
            EXPECT_EQ(map.georeference->placement.first.north, 7003.75);
            EXPECT_TRUE(map.warnings.empty());
        }
    }
}

TEST(EsriAscii, CountsEverySpellingOfAVoid) {
    for (const char* mark : {"-1", "-1.000", "nan", "NaN", "-nan(ind)", "-1.#IND", "NA", "inf",
                             "-3.4028235e+38", "-1.79769313486232e+308", "-9999"}) {
        const HeightMap map = ok(read_bytes_as("map.asc", header + mark + " 2 3\n4 5 6\n"));
        EXPECT_EQ(map.voids, 1U) << mark;
        EXPECT_EQ(map.mean, 4) << mark;
        EXPECT_TRUE(warns_of(map, "map.asc: filled 1 void"));
    }
}

TEST(EsriAscii, NamesThePlaceAndTheCauseOfAMistake) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {header + "1 2 3\n4 5",
         "map.asc: is truncated: the header promises 3 x 2 = 6 values, and there are 5"},
        {header + "1 2 3\n4 5 6 7\n", "there are 7; line 8 has 4 and not 3"},
        {header + "1,5 2,5 3,5\n", "there are 3"},
        {header + "1 2 3\n4 5x 6\n", "line 8: \"5x\" is not a number"},
        {header + "1.5 2 3\n4 1,005 6\n", "line 8: \"1,005\" is not a number"},
        {header + "cellsize 3\n" + body, "line 7: cellsize is given twice"},
        {"ncols 3\nnrwos 2\n", "line 2: \"nrwos\" is not a key"},
        {"ncols\nnrows 2\n", "line 1: ncols needs a number"},
        {"ncols 3\nnrows 2\n" + body, "no cellsize"},
        {"ncols 3\nnrows 2\ncellsize 1\nxllcorner 0\n" + body, "no yllcorner"},
        {"ncols -3\nnrows 2\n", "ncols must be a whole number above 0"},
        {with_cells("0"), "cell size must be above 0"},
        {"ncols 2000000000\nnrows 9000000000000\n", "the limit is 300000000"},
        {"ncols 17000\nnrows 17000\ncellsize 1\n1", "is truncated"},
        {header + "-1 -1 -1 -1 -1 -1", "all 6 of its samples are voids"}};
    for (const auto& [text, message] : mistakes)
        EXPECT_TRUE(fails_with(read_bytes_as("map.asc", text), message));
}

TEST(EsriAscii, WarnsOfMarksThatMayMarkThousands) {
    EXPECT_TRUE(
        warns_of(ok(read_bytes_as("map.asc", header + "998 999 1,000\n999 1,000 1,001\n")), "thousands"));
    EXPECT_TRUE(
        warns_of(ok(read_bytes_as("map.asc", header + "998;999;1.000\n999;1.000;1.001\n")), "thousands"));
}

TEST(EsriAscii, WarnsOfATitleThatMayBeAMisspeltKey) {
    EXPECT_TRUE(warns_of(ok(read_bytes_as("map.asc", "no_data 6\n" + header + body)),
                         R"(line 1: "no_data 6" was taken for a title)"));
}

TEST(EsriAscii, TakesItsUnitsFromAPrjOfAnyDialect) {
    const std::vector<std::string> survey_feet{
        R"(PROJCS["NY (ftUS), [a]",GEOGCS["G",DATUM["D",SPHEROID["S",6378137.0,298.257222101]],
           UNIT["Degree",0.0174532925199433]],PROJECTION["P"],UNIT["Foot_US",0.304800609601219]])",
        R"(PROJCRS["NY",BASEGEOGCRS["G",DATUM["D",ELLIPSOID["S",6378137,298.257222101,LENGTHUNIT["metre",1]]]],
           CONVERSION["C",PARAMETER["E",0,LENGTHUNIT["metre",1]]],CS[Cartesian,2],
           AXIS["X",east,LENGTHUNIT["US survey foot",0.304800609601219]]])",
        "Projection    STATEPLANE\r\nFipszone      3104\r\nUnits         FEET\r\nZunits        NO\r\n"};
    for (const std::string& prj : survey_feet) {
        const HeightMap map = read_with_prj(header + body, prj);
        EXPECT_NEAR(map.cell_x, 2.5 * 1200 / 3937, 1e-12) << prj;
        EXPECT_FLOAT_EQ(map.heights[1], 2.0f * 1200 / 3937) << prj;
    }
    const HeightMap compound =
        read_with_prj(header + body, survey_feet[0] + R"(,VERTCS["V",UNIT["Meter",1.0]])");
    EXPECT_EQ(compound.heights[1], 2);

    const HeightMap moon =
        read_with_prj(with_cells("0.5"), R"(GEOGCS["Moon",DATUM["D",SPHEROID["S",1737400.0,0.0]],
                                                               UNIT["Degree",0.0174532925199433]])");
    EXPECT_NEAR(moon.cell_z, radians(0.5) * 1737400, 1e-6);
    EXPECT_TRUE(warns_of(read_with_prj(header + body, "my project ["), "map.prj was ignored"));
}

TEST(EsriAscii, WithNoPrjKnowsDegreesFromFineCellsInMetres) {
    for (const double cell : {1 / 3600.0, 1 / 120.0, 0.01}) {
        const HeightMap map = ok(read_bytes_as("map.asc", with_cells(testing::PrintToString(cell))));
        EXPECT_NEAR(map.cell_x / (cell * degree_on_earth(60).x), 1, 1e-3) << cell;
        EXPECT_TRUE(warns_of(map, "look like degrees"));
    }
    for (const char* cell : {"0.001", "0.01", "0.05"})
        EXPECT_EQ(ok(read_bytes_as("map.asc", with_cells(cell, "0 0.002 0.001 0 0 0.003"))).cell_x,
                  std::stod(cell));
    EXPECT_EQ(ok(read_bytes_as("map.asc", with_cells("1", "0 900 0 900 0 900"))).cell_x, 1);
}

} // namespace
} // namespace scree::test
