#include "io/descriptions/json.h"

#include "support/results.h"

#include <fmt/format.h>

#include <random>

namespace scree::test {
namespace {

TEST(Json, AcceptsCommentsAndTrailingCommas) {
    const Json json = ok(parse_json("// a\r\n{/* b */ \"k\": [1, 2, /* c */ ], // d\r\"m\": true,\n}// e"));
    ASSERT_EQ(json.keys, (std::vector<std::string>{"k", "m"}));
    ASSERT_EQ(json.items[0].items.size(), 2U);
    EXPECT_EQ(json.items[0].items[1].number, 2);
}

TEST(Json, LeavesWhatLooksLikeACommentOrATrailingCommaInTextAlone) {
    const Json json = ok(parse_json(R"(["a//b", "/* c */", "d\",]", "e\\"])"));
    ASSERT_EQ(json.items.size(), 4U);
    EXPECT_EQ(json.items[0].text, "a//b");
    EXPECT_EQ(json.items[1].text, "/* c */");
    EXPECT_EQ(json.items[2].text, "d\",]");
    EXPECT_EQ(json.items[3].text, "e\\");
}

TEST(Json, GivesTheLineAndColumnOfASyntaxError) {
    EXPECT_TRUE(fails_with(parse_json("{\r\n/* é\n é */ \"a\" 1}"), "line 3, column 11: "));
    EXPECT_TRUE(fails_with(parse_json("{\"a\": [1,\n"), "line 2, column 1: unexpected end of input"));
    EXPECT_TRUE(fails_with(parse_json("{}\n /* "), "line 2, column 2: this comment never ends"));
}

TEST(Json, RefusesWhatItCouldOnlyMisread) {
    for (const char* text : {"[,]", "[1,,]", "{,}", "[NaN]", "[Infinity]", "[1 2]", "{} {}", "{'a': 1}"})
        EXPECT_TRUE(fails_with(parse_json(text), "line 1")) << text;
    EXPECT_TRUE(fails_with(parse_json("[1e999]"), "too large"));
    EXPECT_TRUE(fails_with(parse_json(std::string("{}\0{}", 5)), "zero byte"));
    EXPECT_TRUE(fails_with(parse_json("[\"caf\xe9\"]"), "save the file as UTF-8"));
    EXPECT_TRUE(fails_with(parse_json(R"(["C:\models"])"), "backslash"));
    EXPECT_TRUE(fails_with(parse_json(" // nothing\n"), "is empty"));
}

TEST(Json, NamesTheWayToARepeatedKey) {
    EXPECT_TRUE(fails_with(parse_json(R"({"a": [0, {"b": 1, "c": 2, "b": 3}]})"), "a[1].b is given twice"));
}

TEST(Json, RefusesNestingAndObjectsPastTheLimits) {
    EXPECT_TRUE(parse_json(std::string(Json::max_depth, '[') + std::string(Json::max_depth, ']')));
    EXPECT_TRUE(fails_with(parse_json(std::string(1'000'000, '[')), "nested more than 32 deep"));
    std::string wide = "{";
    for (int i = 0; i <= Json::max_keys; ++i)
        wide += fmt::format(R"("{}": 0,)", i);
    EXPECT_TRUE(fails_with(parse_json(wide + "}"), "at most 256 keys"));
}

TEST(Json, CommentsBetweenAnyTokensChangeNothing) {
    const std::vector<std::string> tokens{"{", "\"a\"", ":", "[", "1.5", ",", "\"/\"", ",", "]", ",", "}"};
    const std::vector<std::string> fillers{"", " ", "\r\n", "/**/", "/* \" , */", "// ] \"\n", "/*/ */"};
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the test must repeat
    for (int trial = 0; trial < 300; ++trial) {
        std::string text;
        for (const std::string& token : tokens)
            text += fillers[random() % fillers.size()] + token;
        const Json list = ok(parse_json(text)).items.at(0);
        ASSERT_EQ(list.items.size(), 2U) << text;
        EXPECT_EQ(list.items[0].number, 1.5);
        EXPECT_EQ(list.items[1].text, "/");
    }
}

} // namespace
} // namespace scree::test
