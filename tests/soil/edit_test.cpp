#include "support/earth.h"
#include "support/random.h"

namespace scree::test {
namespace {

constexpr double pi = std::numbers::pi;
/// An octahedron, with points inside it, on a face and repeated.
constexpr std::array<Vec3, 9> diamond{{{0, 0, 0},
                                       {1, 0, 0},
                                       {-1, 0, 0},
                                       {0, 1, 0},
                                       {0.5f, 0.5f, 0},
                                       {0, -1, 0},
                                       {0, 0, 1},
                                       {0, 0, -1},
                                       {1, 0, 0}}};

struct Tool {
    Shape shape;
    double volume;
};
std::vector<Tool> tools() {
    return {{Sphere{1}, pi * 4 / 3},
            {Capsule{0.5f, 1}, pi / 2 + pi / 6},
            {Cuboid{{1, 0.5f, 0.75f}}, 3},
            {Cylinder{0.75f, 1}, pi * 1.125},
            {ConvexHull{diamond}, 4.0 / 3}};
}

TEST(Dig, TakesHalfOfAnyShapeThatIsSunkToItsMiddleAndSitsUnderNoOverhang) {
    // Each of these is its own mirror image in the ground, when it is upright or on its side.
    for (const Tool& tool : tools()) {
        for (const double tilt : {0.0, 90.0}) {
            World world = flat_world({}, 0.025);
            const Quat rotation = axis_angle({0, 1, 0}, 0.4) * axis_angle({1, 0, 0}, radians(tilt));
            const Events events = apply_now(world, Edit{tool.shape, {{20.01, 0, 20.02}, rotation}});
            ASSERT_EQ(events.moved.size(), 1);
            EXPECT_NEAR(events.moved[0].removed, tool.volume / 2, tool.volume * 0.01);
            EXPECT_NEAR(volume_gained(world), -events.moved[0].removed, 1e-3);
        }
    }
}

TEST(Dig, ReportsEachLayerAndCarriesOnBelowTheLast) {
    World world =
        flat_world({.layers = {{.thickness = 0.25f}, {.thickness = 0.5f}, {.thickness = 0.25f}}}, exact_cell);
    ok(world.apply(Edit{Sphere{}, {{40, 5, 40}}}));
    const Events events = apply_now(world, Edit{Cuboid{{1, 2, 1}}, {{20, 0, 20}}});
    EXPECT_EQ(events.edit_count, 2);
    ASSERT_EQ(events.moved.size(), 3);
    const std::array thickness{0.25, 0.5, 1.25};
    for (int layer = 0; layer < 3; ++layer) {
        EXPECT_EQ(events.moved[layer].edit, 1);
        EXPECT_EQ(events.moved[layer].material, Ground::material_id(0, layer));
        EXPECT_EQ(events.moved[layer].removed, 4 * thickness[layer]);
    }
    EXPECT_EQ(world.ground().surface_at({20, 0, 20})->material, Ground::material_id(0, 2));
    EXPECT_EQ(height_at(world, 20, 20), -2);
    EXPECT_TRUE(ok(world.step(tick)).moved.empty());
    expect_balanced(world);
}

TEST(Dig, LeavesAFlatFloorThroughRutsAndBerms) {
    World world = flat_world({}, exact_cell);
    Roll{.load = 15000}.over(world);
    const double before = stored_volume(world);
    const double removed = apply_now(world, Edit{Cuboid{{1, 0.5f, 1}}, {{5, 0, 8}}}).moved[0].removed;
    EXPECT_EQ(stored_volume(world), before - removed);
    for (int i = -12; i <= 12; ++i)
        EXPECT_NEAR(height_at(world, 5 + i * exact_cell, 8), -0.5, 1e-4);
}

TEST(Dump, LaysTheVolumeOfAnyShapeAtAnyAngle) {
    std::vector<Tool> all = tools();
    all.push_back({Cuboid{{0.01f, 0.01f, 0.01f}}, 8e-6});
    for (const Tool& tool : all) {
        World world = flat_world(sand(), exact_cell);
        const Pose pose{{20.06, 7, 20.06}, axis_angle(normalized(Vec3{1, 2, 3}), 1)};
        const double added = apply_now(world, Edit{tool.shape, pose, Operation::add}).moved[0].added;
        EXPECT_NEAR(added, tool.volume, 2e-7 + tool.volume * 1e-5);
        settle(world);
        EXPECT_EQ(stored_volume(world), added);
        expect_balanced(world);
    }
}

TEST(Dump, LosesWhatFallsOffTheMap) {
    World world = flat_world();
    EXPECT_NEAR(apply_now(world, dump(Cuboid{{1, 1, 1}}, {0, 0, 20})).moved[0].added, 4, 0.01);
    EXPECT_TRUE(apply_now(world, dump(Sphere{}, {-1e9, 0, 20})).moved.empty());
}

TEST(Crater, IsAConeWithARimOfItsOwnSoil) {
    World world = flat_world({.layers = {{.thickness = 0.2f}, {}}}, exact_cell);
    const Events events = apply_now(world, Crater{{30, 0, 30}, 4, 1.5f, 0.5f});
    const double cone = pi * 16 * 1.5 / 3;
    EXPECT_NEAR(events.moved[0].removed + events.moved[1].removed, cone, cone * 0.005);
    EXPECT_NEAR(events.moved[1].removed, cone * std::pow(1.3 / 1.5, 3), cone * 0.005);
    for (const double out : {0.0, 1.0, 2.0, 3.5})
        EXPECT_NEAR(height_at(world, 30 + out * 0.6, 30 - out * 0.8), -1.5 * (1 - out / 4), 0.01);
    EXPECT_GT(height_at(world, 34.8, 30), 0.2);
    EXPECT_EQ(height_at(world, 37, 30), 0);
    EXPECT_EQ(world.ground().surface_at({31, 0, 30})->material, Ground::material_id(0, 1));
    EXPECT_NEAR(volume_gained(world), -cone / 2, cone * 0.005);
    EXPECT_TRUE(apply_now(world, Crater{{10, 4, 10}, 4}).moved.empty()) << "too high to reach the ground";
    expect_balanced(world);
}

TEST(Crater, ASmallOneWorksOnACoarseMap) {
    World world = ok(World::create({.ground = {.column_step = {90, 0}, .row_step = {0, 90}}}));
    apply_now(world, Crater{{5000, 0, 5000}, 1, 0.5f});
    EXPECT_NEAR(world.ground().cast_ray({{5000, 10, 5000}})->distance, 10.5, 0.001);
}

TEST(Crater, Of50MetresIsAFewTilesWipesOutColdRutsAndTakesNewOnes) {
    World world = ok(World::create({.ground = {.soil_cell = exact_cell}}));
    World clean = ok(World::create({.ground = {.soil_cell = exact_cell}}));
    const Roll old{.from = {50, 100}, .to = {150, 100}, .speed = 20, .load = 15000};
    old.over(world);
    rest(world);
    const double rut = -height_at(world, 55, 100);
    for (World* each : {&world, &clean}) {
        apply_now(*each, Crater{{100, 0, 100}, 25, 8});
        settle(*each);
    }
    EXPECT_LE(clean.ground().tiles().size(), 16);
    EXPECT_LT(clean.ground().bytes(), 40'000);

    // Along the rut, from outside to the centre: it fades without a step, and leaves no ghost.
    double last = -rut;
    for (int i = 0; i < 900; ++i) {
        const double x = 55 + i * 0.05;
        const double mark = height_at(world, x, 100) - height_at(clean, x, 100);
        ASSERT_NEAR(mark, std::exchange(last, mark), 0.025) << x;
        ASSERT_TRUE(x < 77 || std::abs(mark) < rut / 5) << x;
    }

    for (int step = 0; step < 120; ++step) {
        const auto pose = [&](int at) {
            return Pose{{110, height_at(clean, 110, 97 + at * 0.05) + 0.4, 97 + at * 0.05}};
        };
        ok(world.press(WheelImprint{.from = pose(step), .to = pose(step + 1), .load = 6000}));
        ok(world.step(tick));
    }
    EXPECT_LT(height_at(world, 110, 102) - height_at(clean, 110, 102), -0.02);
    expect_balanced(world);
}

TEST(Crater, AThousandOnOneSpotStopAtTheLimitInTheSameTiles) {
    World world = flat_world(sand(), exact_cell);
    for (int blast = 0; blast < 1000; ++blast) {
        ok(world.apply(Crater{{32, height_at(world, 32, 32), 32}, 3, 2, 0.1f}));
        ok(world.step(blast % 10 == 0 ? tick : 0));
    }
    ok(world.apply(Crater{{32, height_at(world, 32, 32), 32}, 3, 500, 0}));
    ok(world.step(0));
    EXPECT_EQ(height_at(world, 32, 32), -500);
    EXPECT_NEAR(world.ground().cast_ray({{32, 100, 32}})->distance, 600, 1e-3);
    EXPECT_LE(world.ground().tiles().size(), 40);
    expect_balanced(world);
}

TEST(Edit, BadInputIsRefusedByNameAndChangesNothing) {
    World world = flat_world();
    const float nan = std::nanf("");
    const auto refuses = [&](const Shape& shape, const char* words) {
        return fails_with(world.apply(Edit{shape, {{5, 0, 5}}}), words);
    };
    EXPECT_TRUE(refuses(Sphere{-1}, "edit.shape.radius"));
    EXPECT_TRUE(refuses(Sphere{1e6f}, "edit.shape.radius"));
    EXPECT_TRUE(refuses(Capsule{1, nan}, "edit.shape.half_height"));
    EXPECT_TRUE(refuses(Cuboid{{1, 0, 1}}, "edit.shape.half_extents"));
    EXPECT_TRUE(refuses(ConvexHull{}, "edit.shape.points"));
    EXPECT_TRUE(refuses(ConvexHull{std::span(diamond).first(6)}, "one plane"));
    EXPECT_TRUE(refuses(ConvexHull{std::vector<Vec3>(5)}, "one plane"));
    EXPECT_TRUE(refuses(ConvexHull{std::vector<Vec3>(5, {nan, 0, 0})}, "edit.shape.points"));
    EXPECT_TRUE(fails_with(world.apply(Edit{.pose = {{nan, 0, 0}}}), "edit.pose.position"));
    EXPECT_TRUE(fails_with(world.apply(Edit{.pose = {{}, {0, 0, 0, 0}}}), "edit.pose.rotation"));
    EXPECT_TRUE(fails_with(world.apply(Edit{.operation = Operation::add, .material = 1}), "edit.material"));
    EXPECT_TRUE(fails_with(world.apply(Crater{.radius = 0}), "crater.radius"));
    EXPECT_TRUE(fails_with(world.apply(Crater{.depth = nan}), "crater.depth"));
    EXPECT_TRUE(fails_with(world.press(BodyImprint{.load = -1}), "imprint.load"));
    EXPECT_TRUE(fails_with(world.press(BodyImprint{.shape = Sphere{30}}), "1024 soil cells"));
    EXPECT_TRUE(fails_with(world.press(BladeImprint{.blade = {nan, 1}}), "imprint.blade.width"));
    EXPECT_EQ(ok(world.step(tick)).edit_count, 0);
    EXPECT_EQ(world.hash(), flat_world().hash());
}

TEST(Edit, AHullOfRandomPointsInABoxIsThatBox) {
    Random random(1);
    std::vector<Vec3> points;
    points.reserve(ConvexHull::max_points);
    for (int i = 0; i < ConvexHull::max_points - 8; ++i) // Many lie on its faces and edges.
        points.push_back({static_cast<float>(random.whole(-2, 2)) / 2, random.single(-1, 1),
                          static_cast<float>(random.whole(-2, 2)) / 2});
    for (int i = 0; i < 8; ++i)
        points.push_back({i % 2 == 0 ? 1.0f : -1.0f, i % 4 < 2 ? 1.0f : -1.0f, i < 4 ? 1.0f : -1.0f});
    World world = flat_world({}, exact_cell);
    EXPECT_EQ(apply_now(world, dump(ConvexHull{points}, {9, 0, 9})).moved[0].added, 8);
}

} // namespace
} // namespace scree::test
