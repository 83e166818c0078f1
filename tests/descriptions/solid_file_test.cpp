#include "io/descriptions/material_file.h"
#include "io/descriptions/scene_file.h"

#include "support/files.h"
#include "support/results.h"

namespace scree::test {
namespace {

using Values = std::vector<double>;

class SolidFile : public testing::Test {
protected:
    Result<SceneDef> scene(std::string_view json) const {
        return read_scene(folder.write("yard.json", json));
    }
    Result<SceneDef> with_solid(const std::string& keys) const {
        return scene(R"({"solids": [{)" + keys + "}]}");
    }

    TempFolder folder;
};

TEST_F(SolidFile, EveryKeyOfASolidReachesItsField) {
    const SceneDef def = ok(scene(R"({"solids": [
        {"name": "a", "blocks": [{}], "position": [1, 2]},
        {"model": "b.glb", "method": "voxel", "material": "wood", "interior": "steel", "cell": 0.5, "dice": 3,
         "scale": 4, "thickness": 5, "materials": [{"name": "roof*", "material": "brick"}],
         "position": [6, 7, 8], "height": 9, "heading": 180, "copies": [{"position": [10, 11]}],
         "on_ground": false, "anchors": [{"min": [0, 0, 0], "max": [1, 12, 1]}], "bonded_to": ["a"],
         "fixed": true, "stress": false, "breakup": 0.25, "velocity": [13, 0, 0], "spin": [0, 14, 0],
         "refresh": 15}],
        "budget": {"max_pieces": 16, "critical_mass": 17, "hits_per_step": 18, "stress_per_step": 1900}})"));
    const SceneSolid& s = solids_of(def).solids.at(1);
    const SolidBudget& budget = solids_of(def).budget;
    EXPECT_EQ((Values{s.source.cell.value(), s.source.dice, s.source.scale.value(), s.source.thickness,
                      s.placement.place.position.x, s.placement.place.y.value(), s.placement.height,
                      s.placement.heading, s.copies.at(0).place.position.z, s.anchors.at(0).max.y, s.breakup,
                      s.velocity.x, s.spin.y, s.refresh, budget.critical_mass}),
              (Values{0.5, 3, 4, 5, 6, 7, 9, std::numbers::pi, 11, 12, 0.25, 13, 14, 15, 17}));
    EXPECT_EQ((std::array{budget.max_pieces, budget.hits_per_step, budget.stress_per_step}),
              (std::array{16, 18, 1900}));
    EXPECT_EQ(s.source.material + s.source.interior + s.source.materials.at(0).material + s.bonded_to.at(0),
              "woodsteelbricka");
    EXPECT_EQ(s.source.model, folder / "b.glb");
    EXPECT_EQ(s.source.method, Method::voxel);
    EXPECT_TRUE(s.fixed && !s.stress && !s.on_ground);
    EXPECT_FALSE(solids_of(def).solids[0].placement.place.y);
}

TEST_F(SolidFile, AHitTakesFromTheWeaponWhatItDoesNotGiveItself) {
    const SceneDef def = ok(scene(R"({"weapon": {"pattern": "punch", "radius": 2, "depth": 3},
        "hits": [{}, {"kick": 5}, {"energy": 1000}]})"));
    const std::vector<HitDef>& hits = solids_of(def).hits;
    EXPECT_FALSE(hits.at(0).weapon);
    const Weapon kicking = hits.at(1).weapon.value();
    const Weapon weak = hits.at(2).weapon.value();
    EXPECT_EQ(kicking.pattern, Pattern::punch);
    EXPECT_EQ((Values{kicking.radius, kicking.depth, kicking.kick, weak.energy, weak.radius}),
              (Values{2, 3, 5, 1000, 0}));
}

TEST_F(SolidFile, OverridesPickByNameAndLeaveOtherCopiesOfTheSceneAlone) {
    const SceneDef before = ok(with_solid(R"("name": "hut", "field": {"radius": 2})"));
    const std::array<std::string, 3> overrides{"solids.hut.field.radius.amplitude=1", "solids[0].method=csg",
                                               "materials.brick.density=1500"};
    const SceneDef after = ok(with_overrides(before, overrides));
    const SolidSource& source = solids_of(after).solids.at(0).source;
    EXPECT_EQ((Values{source.field->radius.mean, source.field->radius.amplitude}), (Values{2, 1}));
    EXPECT_EQ(source.method, Method::csg);
    EXPECT_EQ(solids_of(after).materials.at(0).density, 1500);
    EXPECT_EQ(solids_of(after).materials[0].strength, ok(read_material("brick")).strength);
    EXPECT_FALSE(solids_of(before).solids.at(0).source.method);
    EXPECT_TRUE(
        fails_with(with_overrides(before, std::array<std::string, 1>{"solids.hat.dice=1"}), "\"hut\""));
}

TEST_F(SolidFile, AnImpossibleSolidIsNamedByItsPath) {
    const std::initializer_list<std::pair<const char*, const char*>> cases{
        {"", "solids[0].blocks, model, field or spring must"},
        {R"("blocks": [{}], "model": "a.obj")", "solids[0] cannot have both blocks and model"},
        {R"("blocks": [{}], "method": "cgs")", R"(did you mean "csg")"},
        {R"("blocks": [{"blocks": [{}, {"material": "brik"}]}])", "blocks[0].blocks[1].material cannot be"},
        {R"("blocks": [{"size": [1, 0, 1]}])", "solids[0].blocks[0].size must be from"},
        {R"("blocks": [{"radius": 1}])", R"(blocks[0].radius does not apply to the shape "box")"},
        {R"("blocks": [{"min": [0, 0, 0]}])", "blocks[0] must have both min and max"},
        {R"("blocks": [{"min": [0, 2, 0], "max": [1, 1, 1]}])", "larger than its min"},
        {R"("blocks": [{"repeat": [{"count": 1000}, {"count": 1000}]}])", "the limit is 100000"},
        {R"("blocks": [{}], "scale": 2)", "scale applies only to a model"},
        {R"("blocks": [{}], "name": "a", "bonded_to": ["a"])", "bonded_to[0] cannot be"},
        {R"("blocks": [{}], "position": [1])", "position must be [x, z] or [x, y, z]"},
        {R"("field": {"union": [{}, {"radius": {"mean": 1, "amplitude": 2}}]})",
         "field.union[1].radius must"},
        {R"("field": {"bend": {"keys": [[1, 0], [1, 2]]}})", "field.bend.keys[1]"},
        {R"("field": {"paint": [{}]})", "field.paint[0].material is missing"},
        {R"("field": {"shape": "box", "union": [{}]})", "cannot have both shape and union"}};
    for (const auto& [keys, words] : cases)
        EXPECT_TRUE(fails_with(with_solid(keys), words)) << keys;
}

TEST_F(SolidFile, OtherImpossibleValuesAreNamedByTheirPaths) {
    const std::initializer_list<std::pair<const char*, const char*>> cases{
        {R"({"materials": [{"base": "wood", "density": 0}]})", "materials[0].density"},
        {R"({"materials": ["wood", "wood"]})", "materials[1].name is that of an earlier"},
        {R"({"materials": [{"name": "a", "texture": "brik"}]})", "materials[0].texture"},
        {R"({"hits": [{"solid": "a"}]})", "hits[0].solid"},
        {R"({"hits": [{"direction": [0, 0, 0]}]})", "hits[0].direction"},
        {R"({"weapon": {"radius": -1}})", "weapon.radius"},
        {R"({"terrain": {"grading": [{}]}})", "terrain.grading[0].points"},
        {R"({"sky": {"space": true}, "props": [{}]})", "sky.space"}};
    for (const auto& [json, words] : cases)
        EXPECT_TRUE(fails_with(scene(json), words)) << json;
}

TEST_F(SolidFile, FieldsNestOnlyToTheStatedDepth) {
    std::string field = "{}";
    for (int depth = 1; depth < FieldNode::max_depth; ++depth)
        field.insert(0, R"({"union": [)").append("]}");
    EXPECT_TRUE(with_solid(R"("field": )" + field));
    EXPECT_TRUE(fails_with(with_solid(R"("field": {"union": [)" + field + "]}"), "more than 12 fields deep"));
}

} // namespace
} // namespace scree::test
