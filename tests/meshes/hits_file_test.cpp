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
             {"x;y;z;radius\n0,5;1.234;3;1\n", R"("1.234" is ambiguous)"}})
        EXPECT_TRUE(fails_with(hits_in(text), words)) << text;
}

} // namespace
} // namespace scree::test
