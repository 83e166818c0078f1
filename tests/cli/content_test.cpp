// `list` and `copy`.
#include <scree/descriptions.h>

#include "cli/program.h"
#include "io/descriptions/built_in.h"
#include "support/results.h"

#include <fmt/format.h>

namespace scree::test {
namespace {

using Content = Program;

TEST_F(Content, ListNamesEveryBuiltInWithASentence) {
    const nlohmann::json all = report("list");
    std::size_t count = 0;
    for (const auto& [kinds, items] : all.items())
        for (const nlohmann::json& item : items) {
            ++count;
            EXPECT_NE(find_built_in(kinds.substr(0, kinds.size() - 1), item["name"].get<std::string>()),
                      nullptr);
            EXPECT_TRUE(item["summary"].get<std::string>().ends_with('.')) << item;
        }
    EXPECT_EQ(count, built_ins().size());
    EXPECT_EQ(report("list soils"), (nlohmann::json{{"soils", all["soils"]}}));
    EXPECT_TRUE(scree("list vehicle").out.ends_with("\n  truck  A 2.4 t pick-up with four driven wheels.\n"));
    EXPECT_TRUE(refuses("list boats", 2, "scene, vehicle, soil or material"));
}

TEST_F(Content, ACopyReadsAsItsOriginalAndNamesTheSchemaBesideIt) {
    create_directory(folder / "a \"b\"");
    for (const BuiltIn& built_in : built_ins()) {
        const std::string kind(built_in.kind);
        const auto file = folder / "a \"b\"" / fmt::format("{}-{}.json", kind, built_in.name);
        const auto written = report(fmt::format("copy {} {} -o {}", kind, built_in.name, shell_quoted(file)));
        EXPECT_EQ(written["file"], file.string());

        auto copy = nlohmann::json::parse(contents(file), nullptr, true, true);
        const auto schema = file.parent_path() / copy["$schema"].get<std::string>();
        EXPECT_EQ(nlohmann::json::parse(contents(schema))["title"], "Scree " + kind);
        copy.erase("$schema");
        EXPECT_EQ(copy, nlohmann::json::parse(built_in.json, nullptr, true, true));
    }
    EXPECT_EQ(ok(read_vehicle(folder / "a \"b\"/vehicle-lorry.json")).axles.size(), 3U);
}

TEST_F(Content, CopyReplacesNothing) {
    folder.write("soil.schema.json", "mine");
    const Outcome first = scree("copy soil snow");
    EXPECT_EQ(first.status, 0);
    EXPECT_NE(first.err.find("soil.schema.json: differs"), std::string::npos);
    EXPECT_EQ(contents(folder / "soil.schema.json"), "mine");

    folder.write("snow.json", "edited");
    EXPECT_TRUE(refuses("copy soil snow", 1, "snow.json: exists already"));
    EXPECT_EQ(contents(folder / "snow.json"), "edited");

    EXPECT_TRUE(refuses("copy vehicle truk", 1, R"(did you mean "truck"?)"));
    EXPECT_TRUE(refuses("copy scene mud -o scene.schema.json", 1, "must end in .json"));
    EXPECT_TRUE(refuses("copy scene mud -o nowhere/a.json", 1, "cannot be written"));
    EXPECT_FALSE(exists(folder / "scene.schema.json"));
}

} // namespace
} // namespace scree::test
