#include "scene/brush.h"
#include "scene/field_expression.h"
#include "scene_runs.h"
#include "solid/matter.h"
#include "support/files.h"
#include "support/random.h"
#include "support/results.h"

#include "core/hull.h"

#include <scree/vox_file.h>

#include <numbers>

namespace scree::test {
namespace {

constexpr double pi = std::numbers::pi;
constexpr std::array all_methods{"convex", "csg", "implicit", "voxel"};

/// Two boxes of 2 x 1 x 1 m, named "wall" and "roof", one on the other, and far from the file's origin.
constexpr std::string_view two_boxes = R"(o wall
v 5 3 0
v 7 3 0
v 5 4 0
v 7 4 0
v 5 3 1
v 7 3 1
v 5 4 1
v 7 4 1
f 1 3 4 2
f 5 6 8 7
f 1 2 6 5
f 3 7 8 4
f 1 5 7 3
f 2 4 8 6
o Roof_1
v 5 4 0
v 7 4 0
v 5 5 0
v 7 5 0
v 5 4 1
v 7 4 1
v 5 5 1
v 7 5 1
f 9 11 12 10
f 13 14 16 15
f 9 10 14 13
f 11 15 16 12
f 9 13 15 11
f 10 12 16 14
)";

class SolidScene : public testing::Test {
protected:
    /// On level ground round the origin, with one solid that is named "it".
    Result<Scene> make(const std::string& solid, const std::string& more = "") const {
        return read_scene(folder.write("yard.json", R"({"terrain": {"size": 64, "origin": [-32, -32]}, )" +
                                                        more + R"("solids": [{"name": "it", )" + solid +
                                                        "}]}"))
            .and_then([](const SceneDef& def) { return Scene::create(def); });
    }

    TempFolder folder;
};

const SolidState& state_of(const Scene& scene, std::string_view name = "it") {
    const SolidState* state = scene.world().solid(scene.solid(name));
    if (!state)
        throw std::runtime_error("the solid is gone");
    return *state;
}

std::string material_struck(const Scene& scene, const Ray& ray) {
    return scene.world().material(scene.world().cast_ray_at_solids(ray).value().surface.facet.material).name;
}

TEST(Brushes, WhatACutLeavesHoldsExactlyThePointsOutsideTheCutter) {
    Random random(3);
    const auto point = [&] { return DVec3{random.real(-1, 1), random.real(-1, 1), random.real(-1, 1)}; };
    const auto depth_in = [](std::span<const DVec3> corners, DVec3 p) {
        std::vector<Vec3> points(corners.size());
        std::ranges::transform(corners, points.begin(), to_float);
        std::vector<HalfSpace> faces;
        if (Hull hull; hull.build(points))
            hull.append_faces(faces);
        double depth = faces.empty() ? -1 : 1;
        for (const HalfSpace& face : faces)
            depth = std::min(depth, face.distance - dot(to_double(face.normal), p));
        return depth;
    };
    for (int trial = 0; trial < 20; ++trial) {
        std::array<DVec3, 10> block;
        std::array<DVec3, 6> cutter;
        std::ranges::generate(block, point);
        std::ranges::generate(cutter, point);
        std::vector<Brush> remains;
        Brush(block).subtract(Brush(cutter), remains);
        for (int probe = 0; probe < 50; ++probe) {
            const DVec3 p = point() * 0.6;
            const double kept = std::min(depth_in(block, p), -depth_in(cutter, p));
            const auto holders =
                std::ranges::count_if(remains, [&](const Brush& b) { return depth_in(b.corners(), p) > 0; });
            EXPECT_TRUE(std::abs(kept) < 1e-3 || holders == (kept > 0 ? 1 : 0)) << trial;
        }
    }
}

TEST_F(SolidScene, BlocksRepeatTurnAndCutAlikeByEveryMethod) {
    // Four walls of 3.5 x 2 x 0.5 m round a yard, each with two windows of 0.5 x 1 m, of which one is filled.
    const std::string blocks = R"("cell": 0.125, "dice": 1, "material": "brick", "blocks": [
        {"repeat": {"count": 4, "turn": 90}, "blocks": [
          {"min": [-2, 0, 1.5], "max": [1.5, 2, 2]},
          {"size": [0.5, 1, 0.5], "position": [-0.75, 1, 1.75], "cut": true, "repeat": {"count": 2, "step": [1.5, 0, 0]}},
          {"size": [1, 0.5, 0.5], "position": [0.75, 1, 1.75], "rotation": [0, 0, 90], "material": "wood"}]}])";
    for (int method = 0; method < 4; ++method) {
        SCOPED_TRACE(all_methods[method]);
        const Scene scene = ok(make(blocks + R"(, "method": ")" + all_methods[method] + '"'));
        const SolidState& state = state_of(scene);
        EXPECT_EQ(state.solid.method(), static_cast<Method>(method));
        EXPECT_NEAR(state.solid.volume(), 4 * (3.5 - 0.25), method == 2 ? 0.5 : 1e-3);
        EXPECT_EQ(state.solid.piece_count(), 1);
        EXPECT_FALSE(state.loose);
        EXPECT_FALSE(scene.world().cast_ray_at_solids({{5, 1.1, 0.8}, {-1, 0, 0}, 4}));
        EXPECT_EQ(material_struck(scene, {{5, 1.1, -0.8}, {-1, 0, 0}}), "wood");
        EXPECT_EQ(material_struck(scene, {{5, 1.1, 0.1}, {-1, 0, 0}}), "brick");
    }
}

TEST_F(SolidScene, AModelStandsOnTheGroundAndTakesMaterialsByName) {
    folder.write("hut.obj", two_boxes);
    for (const std::string method : all_methods) {
        SCOPED_TRACE(method);
        const Scene scene = ok(make(R"("model": "hut.obj", "scale": 2, "position": [10, 0], "cell": 0.125,
            "material": "brick", "materials": [{"name": "roof*", "material": "wood"}], "method": ")" +
                                    method + '"'));
        EXPECT_NEAR(state_of(scene).solid.volume(), 32, 0.5);
        EXPECT_FALSE(state_of(scene).loose);
        EXPECT_NEAR(scene.world().cast_ray_at_solids({{11.7, 10, 0.7}}).value().surface.position.y, 4, 0.01);
        if (method != "implicit") {
            EXPECT_EQ(material_struck(scene, {{10.1, 1.1, 5}, {0, 0, -1}}), "brick");
            EXPECT_EQ(material_struck(scene, {{10.1, 3.1, 5}, {0, 0, -1}}), "wood");
        }
    }
}

TEST_F(SolidScene, AVoxFileHasVoxelsOfItsScale) {
    ok(write_vox(folder / "box.vox", ok(voxel_solid({.source = Cuboid{{2, 3, 1}}, .cell = 1}))));
    for (const std::string method : {"voxel", "csg"}) {
        const Scene scene = ok(make(R"("model": "box.vox", "scale": 0.5, "method": ")" + method + '"'));
        EXPECT_NEAR(state_of(scene).solid.volume(), 2 * 3 * 1, 1e-4) << method;
        EXPECT_FALSE(state_of(scene).loose) << method;
    }
}

TEST_F(SolidScene, FieldsHaveTheVolumesOfTheirFormulas) {
    const std::initializer_list<std::pair<const char*, double>> cases{
        {R"({"radius": 0.5, "inflate": 0.5, "scale": [1, 2, 1]})", 8 * pi / 3},
        {R"({"shape": "torus", "radius": 1, "tube_radius": 0.5})", pi * pi / 2},
        {R"({"shape": "capsule", "radius": 1, "height": 1})", 7 * pi / 3},
        {R"({"shape": "box", "size": [1, 3, 2], "twist": 30})", 6},
        {R"({"shape": "box", "size": [1, 3, 2], "bend": 20})", 6},
        {R"({"blobs": [{"radius": 1}, {"radius": 1, "position": [3, 0, 0]}]})", 8 * pi / 3},
        {R"({"points": [[0, 0, 0], [3, 0, 0], [0, 3, 0], [0, 0, 3]]})", 4.5},
        {R"({"intersection": [{"radius": 1}, {"shape": "half_space", "rotation": [0, 0, 40]}]})", 2 * pi / 3},
        {R"({"difference": [{"shape": "box", "size": [2, 2, 2]}, {"shape": "cylinder", "height": 3}]})",
         8 - pi / 2}};
    for (const auto& [field, volume] : cases) {
        const Scene scene = ok(make(std::string(R"("fixed": true, "cell": 0.0625, "field": )") + field));
        EXPECT_NEAR(state_of(scene).solid.volume(), volume, 0.02 * volume) << field;
    }
    EXPECT_TRUE(fails_with(make(R"("field": {"shape": "half_space"})"), "solids[0]: its field has no end"));
}

TEST_F(SolidScene, AShotBaresAFieldsLayersAndPaint) {
    Scene scene = ok(make(R"("position": [0, 3, 0], "fixed": true, "cell": 0.1, "field": {"radius": 2,
        "material": "rock", "layers": [{"material": "earth", "thickness": 0.5}],
        "paint": [{"position": [2, 0, 0], "material": "ice"}]})"));
    const Ray from_above{{0, 10, 0}};
    EXPECT_EQ(material_struck(scene, from_above), "earth");
    EXPECT_EQ(material_struck(scene, {{5, 3, 0}, {-1, 0, 0}}), "ice");
    ok(scene.fire(from_above, {.radius = 1}));
    run_for(scene, 0.05);
    EXPECT_EQ(material_struck(scene, from_above), "rock");
}

TEST(AnimatedNumbers, AreTheSumOfAConstantKeysAndAWave) {
    const Animated keyed{.mean = 10, .keys = {{1, 2}, {3, 6}}};
    EXPECT_EQ((std::array{value_at(keyed, 0), value_at(keyed, 2), value_at(keyed, 9)}),
              (std::array{12.0, 14.0, 16.0}));
    EXPECT_EQ(value_at({.keys = keyed.keys, .loop = true}, 8), 4);
    EXPECT_NEAR(value_at({.mean = 1, .amplitude = 2, .period = 4, .phase = 0.5}, 7),
                1 + 2 * std::sin(3.5 * pi + 0.5), 1e-9);
}

TEST_F(SolidScene, AnAnimatedFieldKeepsItsIdAndDropsNothing) {
    Scene scene = ok(make(R"("position": [0, 5, 0], "cell": 0.1, "field": {"blobs": [
        {"radius": {"keys": [[0, 0.5], [0.5, 1]]}}, {"position": [{"keys": [[0, 0], [0.5, 3]]}, 0, 0]}]})"));
    const SolidId id = scene.solid("it");
    run_for(scene, 0.5);
    EXPECT_EQ(scene.solid("it"), id);
    EXPECT_NEAR(state_of(scene).solid.volume(), 4 * pi / 3 * (1 + 0.125), 0.1);
    EXPECT_EQ(scene.world().solids().size(), 1);
}

TEST_F(SolidScene, CopiesShareASolidUntilOneIsHit) {
    Scene scene = ok(make(R"("position": [10, 0], "heading": 90, "copies": [{"position": [20, 0]}],
        "blocks": [{"min": [-2, 0, -0.25], "max": [2, 3, 0.25]}])",
                          R"("hits": [{"time": 0.1, "solid": "it", "from": [1, 1, 5], "position": [1, 1, 0],
                                       "radius": 0.5}],)"));
    const SolidId copy = scene.world().solids()[1];
    EXPECT_EQ(matter_of(state_of(scene).solid), matter_of(scene.world().solid(copy)->solid));
    run_for(scene, 0.2);
    EXPECT_LT(state_of(scene).solid.volume(), 5.8);
    EXPECT_NEAR(scene.world().solid(copy)->solid.volume(), 6, 1e-6);
    // Turned clockwise, its +x points south and its +z west.
    ASSERT_EQ(scene.recent_impacts().size(), 1);
    EXPECT_LT(length(scene.recent_impacts()[0].impact.position - DVec3{9.75, 1, 1}), 1e-3);
    EXPECT_NEAR(scene.recent_impacts()[0].time, 0.1, 1e-6);
    EXPECT_EQ(scene.edits(), 1);
}

TEST_F(SolidScene, AShotStrikesTheNearerOfASolidAndTheGround) {
    Scene scene = ok(make(R"("blocks": [{"size": [4, 4, 4]}])"));
    EXPECT_NEAR(ok(scene.fire({{10, 5, 0}, {-10, -4, 0}}, {.radius = 0.5})).value().x, 2, 1e-4);
    EXPECT_NEAR(ok(scene.fire({{10, 3, 0}, {-2, -1, 0}}, {.radius = 0.5})).value().x, 4, 1e-2);
    EXPECT_FALSE(ok(scene.fire({{10, 3, 0}, {0, 1, 0}}, {})));
    EXPECT_TRUE(fails_with(scene.fire({{10, 3, 0}}, {.energy = NAN}), "weapon.energy"));
    run_for(scene, 0.05);
    EXPECT_EQ(scene.recent_impacts().size(), 1);
    EXPECT_GT(depth_at(scene, {4, 0}), 0.1);
}

TEST_F(SolidScene, AnchorsAndBondsHoldASolidUpAndWithoutThemItFalls) {
    Scene scene =
        ok(make(R"("height": 3, "blocks": [{}], "anchors": [{"min": [-1, -1, -1], "max": [0, 1, 1]}]},
        {"name": "bonded", "position": [1, 3, 0], "blocks": [{}], "bonded_to": ["it"]},
        {"name": "free", "position": [5, 3, 0], "blocks": [{}]},
        {"name": "off the map", "position": [50, 3, 0], "blocks": [{}])"));
    run_for(scene, 3.5);
    EXPECT_FALSE(state_of(scene).loose || state_of(scene, "bonded").loose);
    EXPECT_LT(state_of(scene, "free").pose.position.y, 0.6);
    EXPECT_EQ(scene.world().solid(scene.solid("off the map")), nullptr);
    EXPECT_EQ(scene.bodies_lost(), 0);
}

TEST_F(SolidScene, InSpaceALooseSolidDriftsAndNoShotMeetsTheGround) {
    Scene scene = ok(make(R"("position": [0, -50, 0], "velocity": [0, -2, 0], "blocks": [{}])",
                          R"("sky": {"space": true}, "gravity": 0,)"));
    run_for(scene, 1);
    EXPECT_NEAR(state_of(scene).pose.position.y, -52, 0.1);
    EXPECT_FALSE(ok(scene.fire({{5, 10, 5}}, {})));
}

TEST_F(SolidScene, SwitchingGoesThroughEveryMethodAndMendsTheSolid) {
    Scene scene = ok(make(R"("cell": 0.125, "blocks": [{"size": [2, 2, 2], "position": [0, 1, 0]}])"));
    const Ray ray{{0.3, 10, 0.3}};
    for (const char* method : {"csg", "implicit", "voxel", "convex"}) {
        ok(scene.fire(ray, {.radius = 0.8f}));
        run_for(scene, 0.05);
        EXPECT_LT(state_of(scene).solid.volume(), 7.5);
        EXPECT_EQ(ok(scene.switch_method(ray)), method);
        EXPECT_NEAR(state_of(scene).solid.volume(), 8, 0.2);
    }
    EXPECT_EQ(ok(scene.switch_method({{9, 10, 9}})), "");
}

TEST_F(SolidScene, ADroppedModelStandsWhereItIsAimedAndABadOneChangesNothing) {
    Scene scene = ok(make(R"("blocks": [{"size": [4, 4, 4]}])"));
    const std::filesystem::path hut = folder.write("hut.obj", two_boxes);
    for (const auto& [x, top] : {std::pair{0.0, 4.0}, std::pair{10.0, 2.0}}) {
        const Ray ray{{x + 0.1, 20, 0.1}};
        const SolidId id = ok(scene.drop_model(hut, ray));
        run_for(scene, 0.1);
        EXPECT_FALSE(scene.world().solid(id)->loose);
        EXPECT_NEAR(scene.world().cast_ray_at_solids(ray).value().surface.position.y, top, 1e-3);
    }
    EXPECT_TRUE(fails_with(scene.drop_model(folder.write("bad.obj", "f 1 2 3\n"), {}), "bad.obj"));
    EXPECT_EQ(scene.world().solids().size(), 3);
}

TEST_F(SolidScene, GradingLevelsAStripAndEasesOffOverItsBank) {
    const Scene scene = run({.terrain = {.size = 64, .grading = {{{{20, 30}, {40, 30}}, -2, 6, 4}}}}, 0);
    for (const auto& [z, height] : {std::pair{33.0, -2.0}, std::pair{35.0, -1.0}, std::pair{37.0, 0.0}})
        EXPECT_NEAR(scene.world().ground().surface_at({30, 0, z}).value().position.y, height, 1e-3);
}

} // namespace
} // namespace scree::test
