// Files as people really save them: each variation must give the clean file's result, or name its cause.
#include "cli/program.h"

#include <regex>

namespace scree::test {
namespace {

std::string swapped(const std::string& text, const char* pattern, const char* replacement) {
    return std::regex_replace(text, std::regex(pattern), replacement);
}

std::string utf16(std::string_view ascii, bool big_endian) {
    std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
    for (const char c : ascii)
        bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
    return bytes;
}

const std::string wall =
    "v 0 0 -1\nv 2.5 0 -1\nv 2.5 2 -1\nv 0 2 -1\nv 0 0 0.25\nv 2.5 0 0.25\nv 2.5 2 0.25\n"
    "v 0 2 0.25\nf 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 3 4 8 7\nf 2 3 7 6\nf 1 5 8 4\n";

class Variations : public Program {
protected:
    nlohmann::json result(const std::string& command, const std::string& name,
                          const std::string& text) const {
        const std::filesystem::path file = std::u8string(name.begin(), name.end());
        create_directories(folder / file.parent_path());
        nlohmann::json all = report(command + shell_quoted(folder.write(file, text)));
        all.erase("step_ms");
        all.erase("hit_ms");
        return all;
    }

    /// Tries `texts`, and the ways in which any text may be stored and named. The file ends the command.
    void expect_same(const std::string& command, const std::string& extension, const std::string& clean,
                     std::vector<std::string> texts) const {
        const nlohmann::json expected = result(command, "clean" + extension, clean);
        texts.insert(texts.end(), {"\xef\xbb\xbf" + clean, swapped(clean, "\n", "\r"),
                                   swapped("\n" + clean, "\n", " \r\n\r\n"), utf16(clean, true),
                                   utf16(swapped(clean, "\n", "\r\n"), false)});
        for (const std::string& text : texts)
            EXPECT_EQ(result(command, "other" + extension, text), expected) << text;
        std::string upper = extension;
        std::ranges::transform(upper, upper.begin(), [](char c) { return std::toupper(c); });
        EXPECT_EQ(result(command, "Données d'été/my 地形 (2)" + upper, clean), expected);
    }

    void expect_same_json(const std::string& command, const std::string& clean) const {
        expect_same(command + " ", ".json", clean,
                    {"// A note\n" + swapped(clean, ",\n", ", /* \"why\" */ // Here\n"),
                     swapped(clean, "(\\s*[\\]}])", ",$1"), swapped(clean, ": ", ":\xc2\xa0"),
                     R"({"$schema": "./any.schema.json",)" + clean.substr(1)});
    }

    const std::string drive = "drive --headless --seconds 0.2 --set terrain.size=64 --threads 1 flat";
};

TEST_F(Variations, OfAScene) {
    expect_same_json("run --threads 1", R"({"terrain": {"kind": "hills", "size": 32, "relief": 0.5},
        "vehicles": [{"base": "buggy", "position": [15.5, 16]}],
        "seconds": 0.2})");
}

TEST_F(Variations, OfAVehicle) {
    expect_same_json(drive + " --vehicle", R"({"base": "truck",
        "mass": 3200.5, "axles": [{"track": 1.9}, {"max_steer": -12}]})");
}

TEST_F(Variations, OfASoil) {
    expect_same_json(drive + " --soil", R"({"base": "mud",
        "model": "bekker", "bekker": {"kphi": 1.5e6, "n": 0.9}})");
}

TEST_F(Variations, OfAHitsFile) {
    folder.write("wall.obj", wall);
    const std::string clean = "x,y,z,radius\n0.5,0.5,-1,0.25\n1.25,1.5,-1,0.375\n";
    expect_same("carve wall.obj --method convex -o out.obj --hits ", ".csv", clean,
                {swapped(swapped(clean, ",", ";"), "\\.", ","), "Hits of 2 May,,,\n,,,\n" + clean + ",,,\n",
                 "Radius\tZ\tY\tX\n0.25\t-1\t0.5\t0.5\n0.375\t-1\t1.5\t1.25\n"});
}

TEST_F(Variations, OfAGrid) {
    const std::string clean = "ncols 3\nnrows 2\ncellsize 2.5\nnodata_value -1\n1.5 2 -1\n4 -5.25 6\n";
    expect_same("info ", ".asc", clean,
                {swapped(swapped(clean, " ", ";"), "\\.", ","), "The gully;;\n\n" + clean,
                 "NODATA_VALUE -1\nCellSize 2.5\nNROWS 2\nNCOLS 3\n1.5 2 -1\n4 -5.25 6"});
}

TEST_F(Variations, OfAnObj) {
    expect_same("info ", ".obj", wall,
                {swapped(wall, "\\.", ","), swapped(swapped(wall, " ", ";"), "\\.", ","),
                 swapped(wall, " ", ","), "The garden wall, v 2\n\n" + wall, swapped(wall, "f 1", "F 1"),
                 swapped(wall, "v 0", "V\t0"),
                 swapped(wall, "f 2 3",
                         "f\xc2\xa0"
                         "2 3"),
                 swapped(wall, "f 5",
                         "\xef\xbb\xbf"
                         "f 5"),
                 swapped(wall, "\n", " # A note\n")});
}

TEST_F(Variations, ThatJsonCannotTakeAreNamed) {
    for (const auto& [text, words] : std::initializer_list<std::pair<const char*, const char*>>{
             {R"({"gravity": 9,81})", "a number takes a decimal point"},
             {"{“gravity”: 9}", "line 1, column 2: text goes in straight double quotes"},
             {"{\"name\": 'a'}", "line 1, column 10: text goes in straight double quotes"},
             {"{\"name\": \"C\xf4te\"}", "save the file as UTF-8"},
             {R"({"Gravity": 9})", R"(did you mean "gravity"?)"}}) {
        folder.write("a.json", text);
        EXPECT_TRUE(refuses("run a.json", 1, words));
    }
}

} // namespace
} // namespace scree::test
