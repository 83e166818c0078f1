// What edits do to caves, and what the world says of it.
#include "cave/hill.h"
#include "support/executors.h"

#include <scree/convex.h>

#include <map>

namespace scree::test {
namespace {

constexpr double pi = std::numbers::pi;

double total(const Events& events, double MovedVolume::* which) {
    double sum = 0;
    for (const MovedVolume& moved : events.moved)
        sum += moved.*which;
    return sum;
}

TEST(Carving, ABuriedShapeTakesOutItsOwnVolumeAndLeavesTheSurface) {
    const std::array<Vec3, 6> points{{{3, 0, 0}, {-3, 0, 0}, {0, 3, 0}, {0, -3, 0}, {0, 0, 3}, {0, 0, -3}}};
    const std::array<std::pair<Shape, double>, 5> shapes{{{Sphere{3}, 36 * pi},
                                                          {Cuboid{{2, 1.5f, 4}}, 96},
                                                          {Cylinder{2, 3}, 24 * pi},
                                                          {Capsule{1.5f, 2}, 13.5 * pi},
                                                          {ConvexHull{points}, 36}}};
    for (const auto& [shape, volume] : shapes) {
        World world = flat_world();
        const Events events =
            apply_now(world, Edit{shape, {{30.1, -10, 30}, axis_angle({0.6f, 0, 0.8f}, 0.7)}});
        const SoilVolumes volumes = world.ground().volumes();
        EXPECT_NEAR(volumes.removed, volume, 0.01 * volume);
        EXPECT_EQ(volumes.removed, volumes.carried);
        EXPECT_EQ(total(events, &MovedVolume::removed), volumes.removed);
        EXPECT_TRUE(std::ranges::equal(events.caves, world.ground().caves()));
        EXPECT_EQ(height_at(world, 30, 30), 0);
        EXPECT_FALSE(world.ground().contains({30, -10, 30}));
        EXPECT_TRUE(world.ground().contains({30, -2, 30}));
        EXPECT_LT(world.ground().bounds().min.y, -11);
    }
}

TEST(Carving, OnlyWhatIsUnderTheSurfaceCountsAndOnlyOnce) {
    World world = slope_world();
    apply_now(world, adit());
    // A wedge from z = 22.2 to 28.2, and a box from there on.
    const double volume = 4 * (3 * 6 / 2.0 + 3 * (45 - 28.2));
    EXPECT_NEAR(world.ground().volumes().removed, volume, 0.01 * volume);
    const Events again = apply_now(world, adit());
    EXPECT_TRUE(again.moved.empty());
    EXPECT_TRUE(again.caves.empty());
}

TEST(Carving, TheRoofDecidesBetweenACaveAndAPit) {
    for (const auto& [min_roof, cave] : {std::pair(0.75f, true), {1.5f, false}, {irresistible, false}}) {
        World world = flat_world();
        apply_now(world, Edit{.shape = Cuboid{{2, 1, 2}}, .pose = {{30, -2, 30}}, .min_roof = min_roof});
        EXPECT_EQ(world.ground().caves().empty(), !cave);
        EXPECT_NEAR(height_at(world, 30, 30), cave ? 0 : -3, 1e-3);
    }
    World world = flat_world();
    EXPECT_TRUE(fails_with(world.apply(Edit{.min_roof = -1}), "min_roof"));
    EXPECT_TRUE(fails_with(World::create({.ground = {.cave_cell = 0}}), "cave_cell"));
}

TEST(Carving, LayersCarryOnUnderground) {
    World world = flat_world({.layers = {{.thickness = 2}, {.thickness = 1}, {.thickness = 1}}});
    ok(world.apply(Crater{.center = {5, 0, 5}}));
    const Events events = apply_now(world, Edit{Cuboid{{3, 2, 3}}, {{30.125, -3.125, 30.125}}});
    std::map<MaterialId, double> removed;
    for (const MovedVolume& moved : events.moved)
        if (moved.edit == 1)
            removed[moved.material] += moved.removed;
    for (const auto& [layer, thickness] : {std::pair(0, 0.875), {1, 1.0}, {2, 2.125}})
        EXPECT_NEAR(removed[Ground::material_id(0, layer)], 36 * thickness, 36 * 0.13) << layer;
    for (const auto& [y, layer] : {std::pair(-1.5, 0), {-2.5, 1}, {-3.5, 2}, {-4.8, 2}})
        EXPECT_EQ(world.ground().cast_ray({{30, y, 30}, {1, 0, 0}})->surface.material,
                  Ground::material_id(0, layer));
}

TEST(Carving, TheSurfaceFromInsideIsTheFloor) {
    World world = slope_world();
    apply_now(world, adit());
    const auto under = [&](double y, double z) { return world.ground().surface_at({30, y, z})->position.y; };
    EXPECT_NEAR(under(3, 40), 1.1, 1e-3);  // Inside.
    EXPECT_NEAR(under(1, 40), 1.1, 1e-3);  // Sunk into the floor.
    EXPECT_NEAR(under(50, 26), 1.1, 1e-3); // Over the mouth.
    EXPECT_NEAR(under(50, 40), 10, 1e-3);  // Over the roof.
    EXPECT_NEAR(under(6, 40), 10, 1e-3);   // In it.
    EXPECT_NEAR(under(2, 21), 0.5, 1e-3);  // Outside.
}

TEST(Carving, AWheelRestsOnTheFloorAndLeavesNoMarkAbove) {
    World world = slope_world();
    apply_now(world, adit());
    const std::uint64_t dug = world.hash();
    const Wheel wheel{0.5f, 0.3f};
    for (int i = 0; i < 470; ++i) {
        const double z = 20.5 + 0.05 * i;
        const auto hit = world.ground().cast_wheel({wheel, {{30, 2.5, z}}, {0, -1, 0}, 3});
        ASSERT_TRUE(hit) << z;
        // On the slope, then over the rim at z = 22.2, then on the floor.
        const double before = 22.2 - z;
        double hub = before > 0 ? 1.1 + std::sqrt(std::max(0.25 - before * before, 0.0)) : 1.6;
        if (before > 0.5 / std::sqrt(5.0))
            hub = slope_height(30, z) + 0.5 * std::sqrt(1.25);
        EXPECT_NEAR(2.5 - hit->distance, hub, 0.012) << z;
        if (z < 22.7)
            continue;
        EXPECT_GT(hit->normal.y, 0.999) << z;
        const Pose at{{30, 1.6, z}};
        ok(world.press(WheelImprint{wheel, at, at, 9000, 1, 5}));
        ok(world.press(BodyImprint{Sphere{0.5f}, at, at, 1e5}));
        ok(world.step(tick));
    }
    EXPECT_EQ(world.hash(), dug);
    EXPECT_TRUE(fails_with(world.press(WheelImprint{wheel, {{30, 2, 40}}, {{30, 2, 40}}, -1}), "load"));
}

TEST(Carving, RutsStayOnTheRoofAndNewOnesAreMade) {
    World world = slope_world();
    const Roll before{.from = {30, 32}, .to = {30, 38}};
    const auto ruts = [&] {
        return change_in(world, world.ground().region_of({{29, 0, 31}, {31, 0, 39}}, 0));
    };
    before.over(world);
    const std::vector<float> first = ruts();
    ASSERT_LT(std::ranges::min(first), -0.005);
    apply_now(world, Edit{Cuboid{{2, 1.5f, 13}}, {{30.1, 2.6, 32}}});
    EXPECT_EQ(ruts(), first);
    before.over(world);
    EXPECT_LT(std::ranges::min(ruts()), std::ranges::min(first));
    // Nothing that is drawn underground depends on them.
    ok(world.press(before.imprint(world.ground(), 170)));
    EXPECT_TRUE(ok(world.step(tick)).caves.empty());
}

TEST(Carving, ABlastInsideEnlargesItAndADumpFillsIt) {
    World world = slope_world();
    apply_now(world, adit());
    const Events blast = apply_now(world, Blast{.center = {30.1, 1.1, 36}, .radius = 1.8f, .depth = 0.6f});
    const double cap = pi * 0.6 * (3 * 1.8 * 1.8 + 0.6 * 0.6) / 6;
    EXPECT_NEAR(total(blast, &MovedVolume::removed), cap, 0.08 * cap);
    EXPECT_NEAR(world.ground().surface_at({30.1, 2, 36})->position.y, 0.5, 0.02);
    EXPECT_TRUE(world.ground().tiles().empty());

    const Events fill = apply_now(world, dump(Cuboid{{3, 3, 1}}, {30.1, 2.6, 41}));
    EXPECT_NEAR(total(fill, &MovedVolume::added), 4 * 3 * 2, 0.5);
    EXPECT_NEAR(world.ground().cast_ray({{30, 2, 30}, {0, 0, 1}})->distance, 10, 1e-3);
    EXPECT_TRUE(world.ground().tiles().empty());
    const SoilVolumes v = world.ground().volumes();
    EXPECT_EQ(v.removed + v.added, v.heaped + v.compacted + v.carried);
}

TEST(Carving, PiecesThatOnlyAbutMakeOneSmoothTunnel) {
    for (const double shift : {0.0, 0.07}) {
        World world = flat_world();
        for (int i = 0; i < 4; ++i)
            apply_now(world, Edit{Cuboid{{2, 1.5f, 2}}, {{30, -5.1, 20 + shift + 4 * i}}});
        EXPECT_NEAR(world.ground().cast_ray({{30, -5, 19}, {0, 0, 1}})->distance, 15 + shift, 1e-3);
        for (int i = 0; i < 467; ++i)
            ASSERT_NEAR(world.ground().surface_at({30.2, -5, 19 + 0.03 * i})->position.y, -6.6, 0.002) << i;
    }
}

TEST(Carving, ResetsUndoIt) {
    World world = slope_world();
    const std::uint64_t untouched = world.hash();
    apply_now(world, adit());
    const std::uint64_t dug = world.hash();
    EXPECT_NE(dug, untouched);
    ok(world.reset_ground(Box{{0, 0, 35}, {64, 0, 64}}));
    EXPECT_TRUE(world.ground().contains({30, 2, 40}));
    EXPECT_FALSE(world.ground().contains({30, 2, 33}));
    EXPECT_FALSE(ok(world.step(0)).caves.empty());
    ok(world.reset_ground(Box{{0, 0, 0}, {64, 0, 64}}));
    EXPECT_EQ(world.hash(), untouched);
    EXPECT_EQ(world.ground().volumes().added, world.ground().volumes().removed);

    apply_now(world, adit());
    EXPECT_EQ(world.hash(), dug);
    const std::vector<CaveId> blocks = world.ground().caves();
    ok(world.apply(Edit{Sphere{2}, {{10, -9, 10}}}));
    world.reset();
    EXPECT_TRUE(std::ranges::equal(ok(world.step(0)).caves, blocks));
    EXPECT_EQ(world.hash(), untouched);
    EXPECT_EQ(world.ground().volumes().removed, 0);
}

TEST(Carving, TooMuchIsRefusedAndNothingChanges) {
    World world = flat_world();
    const std::uint64_t untouched = world.hash();
    EXPECT_TRUE(fails_with(world.apply(Edit{Sphere{900}, {{30, -902, 30}}}), "over 4096 blocks"));
    EXPECT_EQ(ok(world.step(0)).edit_count, 0);
    EXPECT_EQ(world.hash(), untouched);
    Random random(1);
    std::vector<Vec3> ball(256);
    for (Vec3& point : ball)
        point = normalized(Vec3{random.single(-1, 1), random.single(-1, 1), random.single(-1, 1)}) * 29;
    EXPECT_TRUE(fails_with(world.apply(Edit{ConvexHull{ball}, {{30, -40, 30}}}), "simpler shape"));
    EXPECT_TRUE(ok(world.step(0)).caves.empty());
    Mesh mesh;
    EXPECT_TRUE(fails_with(world.ground().cave_mesh({}, 0, mesh), "no block"));
    EXPECT_TRUE(fails_with(world.ground().cave_mesh({}, 4, mesh), "level"));
    EXPECT_TRUE(fails_with(world.ground().read_cave({}, {}), "4913"));
}

TEST(Carving, TheHashIsTheSameOnTheScalarPathInAnyOrderOfTasksAndAtAnyOrigin) {
    const auto run = [](const WorldDef& def) {
        World world = slope_world(def);
        const DVec3 origin = def.ground.origin;
        Random random(3);
        for (int i = 0; i < 30; ++i) {
            const DVec3 at = origin + DVec3{random.real(25, 35), random.real(-2, 5), random.real(22, 34)};
            ok(i % 3 == 0 ? world.apply(Crater{at})
                          : world.apply(Edit{Cylinder{1, 2},
                                             {at, axis_angle({1, 0, 0}, i)},
                                             i % 5 == 0 ? Operation::add : Operation::remove}));
            for (const double x : {27.0, 30.0, 33.0}) {
                const Pose hub{origin + DVec3{x, slope_height(x, 21 + 0.4 * i) + 0.5, 21 + 0.4 * i}};
                ok(world.press(WheelImprint{{0.47f, 0.3f}, hub, {hub.position + DVec3{0, 0.2, 0.4}}, 6000}));
            }
            ok(world.step(tick));
        }
        EXPECT_FALSE(world.ground().caves().empty());
        return std::pair(world.hash(), world.ground().volumes().removed);
    };
    ShufflingExecutor shuffler;
    const auto plain = run({});
    EXPECT_EQ(run({.scalar = true}), plain);
    EXPECT_EQ(run({.executor = &shuffler}), plain);
    EXPECT_EQ(run({.ground = {.origin = {5e6 + 0.3, 71.1, -3e6}}}), plain);
}

TEST(Carving, TheLedgerBalancesExactlyAndMatchesTheAirThatIsFound) {
    World world = slope_world();
    apply_now(world, adit());
    Random random(6);
    double reported = world.ground().volumes().removed;
    for (int i = 0; i < 40; ++i) {
        const Pose pose{{random.real(28, 32), random.real(0, 3), random.real(35, 44)},
                        axis_angle({0.6f, 0.8f, 0}, i)};
        const Shape shape = i % 2 == 0 ? Shape(Cuboid{{1, 0.7f, 2}}) : Sphere{random.single(0.8, 1.8)};
        const Events events =
            apply_now(world, Edit{shape, pose, i % 3 == 0 ? Operation::add : Operation::remove});
        reported += total(events, &MovedVolume::removed) - total(events, &MovedVolume::added);
        const SoilVolumes v = world.ground().volumes();
        ASSERT_EQ(v.removed + v.added, v.heaped + v.compacted + v.carried);
        ASSERT_EQ(v.removed - v.heaped, reported);
    }
    constexpr int points = 1'000'000;
    int hollow = 0;
    for (int i = 0; i < points; ++i) {
        const DVec3 p{random.real(25, 35), random.real(-3, 6), random.real(22, 47)};
        hollow += int{p.y < height_at(world, 5, p.z) && !world.ground().contains(p)};
    }
    // What was dumped where no cave was has landed on the hill.
    EXPECT_NEAR(10.0 * 9 * 25 * hollow / points - stored_volume(world), reported, 0.015 * reported);
}

TEST(Carving, AShotGoesRightThroughASmallPlanet) {
    const Planet planet = ok(Planet::create({.inner_radius = 500, .outer_radius = 510, .datum = 5}));
    World world = ok(World::create({.planet = planet}));
    const Quat aim = axis_angle({0.6f, 0, 0.8f}, 1);
    apply_now(world, Edit{Cylinder{1.5f, 520}, {{}, aim}});
    const DVec3 axis = rotate(aim, DVec3{0, 1, 0});
    const double across = length(planet.ground_at(axis) - planet.ground_at(-axis));
    EXPECT_NEAR(world.ground().volumes().removed / (pi * 1.5 * 1.5 * across), 1, 0.015);
    EXPECT_FALSE(world.ground().cast_ray({axis * 600, to_float(-axis)}));
    for (const double along : {-490.0, -200.0, 0.0, 1.0, 490.0}) {
        const auto wall = world.ground().cast_ray({axis * along, rotate(aim, Vec3{1, 0, 0})});
        ASSERT_TRUE(wall) << along;
        EXPECT_NEAR(wall->distance, 1.5, 0.02) << along;
    }
}

TEST(Carving, ASolidStandsOnAFloorAndLosesGroundThatIsTunnelledAway) {
    World world = slope_world();
    const Solid crate = ok(convex_solid({.blocks = {{.shape = Cuboid{{0.5f, 0.5f, 0.5f}}}}}));
    const SolidId over_mouth = ok(world.add_solid({.solid = crate, .pose = {{30, 3.3, 26}}}));
    const SolidId on_roof = ok(world.add_solid({.solid = crate, .pose = {{30, 10.3, 40}}}));
    ok(world.step(tick));
    ASSERT_FALSE(world.solid(over_mouth)->loose);
    Edit gentle = adit();
    gentle.max_toughness = 1; // Or it would cut the crates too.
    apply_now(world, gentle);
    const SolidId on_floor = ok(world.add_solid({.solid = crate, .pose = {{30, 1.6, 38}}}));
    const SolidId in_the_air = ok(world.add_solid({.solid = crate, .pose = {{30, 2.6, 42}}}));
    ok(world.step(tick));
    EXPECT_TRUE(world.solid(over_mouth)->loose);
    EXPECT_FALSE(world.solid(on_roof)->loose);
    EXPECT_FALSE(world.solid(on_floor)->loose);
    EXPECT_TRUE(world.solid(in_the_air)->loose);
}

TEST(Carving, AHutLosesItsAnchorsWithItsGroundOnAPlanetsBorder) {
    const Planet earth = ok(Planet::create());
    const Pose site = on_border(earth);
    const Solid hut = ok(convex_solid({.blocks = {{.shape = Cuboid{{1, 1, 1}}}}}));
    for (const bool tunnel : {false, true}) {
        World world = ok(World::create({.planet = earth}));
        const SolidId id = ok(world.add_solid({.solid = hut, .pose = from_local(site, Pose{{0, 0.7, 0}})}));
        apply_now(world, Edit{Sphere{2}, from_local(site, Pose{{0, -4, 0}})});
        ASSERT_FALSE(world.solid(id)->loose);
        if (tunnel)
            apply_now(
                world,
                Edit{.shape = Sphere{3}, .pose = from_local(site, Pose{{0, -1.5, 0}}), .max_toughness = 1});
        else
            apply_now(world, Blast{.center = site.position, .radius = 4, .depth = 3, .max_toughness = 1});
        ok(world.step(tick));
        EXPECT_TRUE(world.solid(id)->loose) << tunnel;
    }
}

} // namespace
} // namespace scree::test
