#include "io/meshes/hits_file.h"
#include "support/files.h"
#include "support/results.h"

namespace scree::test {
namespace {

Result<std::vector<CarveHit>> hits_in(std::string_view text) {
    const TempFolder folder;
    return read_hits(folder.write("hits.csv", text));
}

TEST(HitsFile, ReadsTablesAsSpreadsheetsSaveThem) {
    std::string utf16 = "\xff\xfe";
    for (const char c : std::string_view("x\ty\tz\tradius\r\n1.5\t-2\t3\t0.25\r\n"))
        utf16.append({c, '\0'});
    for (const std::string_view text : std::initializer_list<std::string_view>{
             "x,y,z,radius\nm,m,m,[m]\n1.5,-2,3,0.25", "\xef\xbb\xbfx,y,z,radius\r\n1.5,-2,3,0.25\r\n",
             "sep=;\nx;y;z;radius\n1,5;-2;3;0,25\n", "Radius,Z,note,X (m), Y\n2.5E-1,3,\"a, b\",+1.5, -2\n",
             "Wall hits, 2 May,,\n,,,\nx,y,z,radius,\n\n1.5,-2,3,.25,\n,,,\n# done\n",
             "\"x\",\"y\",\"z\",\"radius\"\r\"1,5\",\"\342\210\2222\",\"3\",\"0,25\"\r", "1.5,-2,3,0.25\n",
             "# x y  z r\n 1.5 -2  3 0.25\n", ",x,y,z,radius\n0,1.5,-2,3,0.25\n,x,y,z,radius\n", utf16}) {
        const auto hits = hits_in(text);
        ASSERT_TRUE(hits) << text << hits.error().message;
        ASSERT_EQ(hits->size(), 1U) << text;
        EXPECT_EQ(hits->front().position, (DVec3{1.5, -2, 3})) << text;
        EXPECT_EQ(hits->front().radius, 0.25) << text;
    }
    EXPECT_TRUE(ok(hits_in("x,y,z,radius\n")).empty());
}

TEST(HitsFile, ReadsThousandsAndNegativesAsSpreadsheetsFormatThem) {
    for (const std::string_view rows :
         {R"("1,200",(2.5),"1,234,567.25",1.125)", "1.200;2,5-;1.234.567,25;1,125",
          "1 200;-2,5;1\xc2\xa0"
          "234\xe2\x80\xaf"
          "567,25;1,125",
          "1'200;-2.5;1'234'567.25;1.125"}) {
        const auto hits = hits_in(rows);
        ASSERT_TRUE(hits) << rows << hits.error().message;
        EXPECT_EQ(hits->at(0).position, (DVec3{1200, -2.5, 1234567.25})) << rows;
        EXPECT_EQ(hits->at(0).radius, 1.125) << rows;
    }
    // With nothing else to go by, the mark that is usual beside the separator is decimal.
    for (const std::string_view rows : {"1.125,2,3,4", "1,125;2;3;4", "1.125;2.000;3.000;4.000"})
        EXPECT_EQ(ok(hits_in(rows)).at(0).position.x, 1.125) << rows;
}

TEST(HitsFile, NamesTheLineAndTheCauseOfAMistake) {
    for (const auto& [text, words] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
             {"", "hits.csv: no row names the columns"},
             {"x,y,z\n1,2,3\n", "line 2: no row above it names"},
             {"x,y,z,x,radius\n", "line 1: the header names a column twice"},
             {"x,y,z,radius\n\n1,2,3\n", "line 3: has no radius"},
             {"x,y,z,radius\n1,nan,3,1\n", R"(line 2: y: "nan" is not a finite number)"},
             {"x,y,z,radius\n#N/A,2,3,1\n", R"(line 2: x: "#N/A" is not)"},
             {"x,y,z,radius\nmm,mm,mm,mm\n", R"(line 2: x: "mm" is not)"},
             {"x,y,z,radius\n1,2,3,0\n", "radius must be above 0"},
             {"x,y,z,radius\n1,5,2,3,0,25\n", "has 6 values for 4 columns"},
             {"x\ty\tz\tradius\n1,200\t2\t3\t1\n", R"(line 2: x: "1,200" is ambiguous)"},
             {"x;y;z;radius\n1;-1.200;3;1\n", R"(line 2: y: "-1.200" is ambiguous)"},
             {"x;y;z;radius\n1,200.5;2,5;3;1\n", R"("2,5" is ambiguous)"},
             {"x;y;z;radius\n1,20,0;2;3;1\n", R"("1,20,0" is not)"},
             {"x,y,z,radius\n+-1,2,3,1\n", R"("+-1" is not)"},
             {"x;y;z;radius\n0,5;1.234;3;1\n", R"("1.234" is ambiguous)"}})
        EXPECT_TRUE(fails_with(hits_in(text), words)) << text;
}

} // namespace
} // namespace scree::test
