#include "cases.h"
#include "checks.h"

namespace scree::test {
namespace {

Hit shot(DVec3 position, Pattern pattern, float radius, float depth = 0) {
    return {
        .position = position, .direction = {0, 0, -1}, .pattern = pattern, .radius = radius, .depth = depth};
}

Solid slab(float cell = 0) {
    return solid_of({box_block({0, 0, 0}, {4, 3, 0.5}, 0, cell)});
}

/// A corner of one of the solid's cells.
DVec3 some_vertex(const Solid& solid, Random& random) {
    const auto& matter = static_cast<const convex::ConvexMatter&>(*matter_of(solid));
    LumpId lump = no_lump;
    while (!matter.structure.alive(lump))
        lump = random.whole(0, static_cast<int>(matter.structure.lump_end()) - 1);
    return matter.cell_of(lump).shape.positions[random.whole(0, 3)];
}

/// Of any kind. Half are on a lattice or at a vertex, with whole-numbered directions, so planes coincide.
Damage random_damage(Solid& solid, Random& random, const SolidContext& context) {
    const auto step = [&](int min, int max) { return random.whole(min, max) * 0.125; };
    const int place = random.whole(0, 3);
    Hit hit{.position = random_point(random, {}, {4, 3, 0.5}),
            .direction = to_float(random_point(random, {-1, -1, -1}, {1, 1, 1})),
            .radius = random.single(0.03, 0.2),
            .seed = static_cast<std::uint32_t>(random.whole(0, 1000))};
    if (place < 2) {
        hit.position = place == 0 ? DVec3{step(0, 32), step(0, 24), step(0, 4)} : some_vertex(solid, random);
        hit.direction = to_float({step(-1, 1), step(-1, 1) * step(0, 1) * 8, 0.125});
        hit.radius = static_cast<float>(step(1, 2));
    }
    const int kind = random.whole(0, 39);
    if (kind < 20) {
        const Pose pose{hit.position + DVec3{1, 1, 1} * hit.radius, place < 2 ? Quat{} : random_turn(random)};
        const Operation operation = kind < 12 ? Operation::remove : static_cast<Operation>(1 + kind % 2);
        return ok(solid.apply(
            Edit{Cuboid{Vec3{1, 1, 1} * hit.radius}, pose, operation, static_cast<MaterialId>(kind % 3)},
            context));
    }
    constexpr std::array rare{Pattern::ball, Pattern::shatter, Pattern::slice, Pattern::slice,
                              Pattern::crack};
    hit.pattern = kind < 35 ? Pattern::punch : rare[kind - 35];
    return ok(solid.apply(hit, context));
}

TEST(ConvexDamage, ThousandsOfRandomHitsKeepEveryInvariant) {
    for (int seed = 0; seed < 30 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Solid solid = slab(seed % 2 == 0 ? 0 : 0.5f);
        double expected = 6;
        for (int i = 0; i < 70; ++i) {
            Random again = random;
            expected += gain(random_damage(solid, random, {}));
            if (i % 10 == 0)
                expected += gain(random_damage(solid, again, {}));
            for (const Solid& piece : i % 25 == 24 ? solid.split() : std::vector<Solid>()) {
                expected -= piece.volume();
                ASSERT_EQ(piece.piece_count(), 1);
                expect_sound(piece);
            }
        }
        EXPECT_NEAR(solid.volume(), expected, 1e-9);
        if (seed < 6)
            expect_sound(solid);
        else
            expect_closed(solid);
    }
}

TEST(ConvexDamage, ScalarAndSimdGiveTheSameHash) {
    const auto hash_of = [](std::uint64_t seed, bool scalar) {
        Random random(seed);
        Solid solid = slab(1);
        for (int i = 0; i < 100; ++i)
            random_damage(solid, random, {.scalar = scalar});
        return solid.hash();
    };
    EXPECT_EQ(hash_of(1, true), hash_of(1, false));
    EXPECT_NE(hash_of(1, false), hash_of(2, false));
}

/// Carves the wall, and checks the volumes that Manifold gives after 10, 100 and all the hits.
Solid carved_wall(const std::string& hits, const std::string& cutter, std::array<double, 3> volumes) {
    const Mesh wall = bench::case_mesh("wall.obj");
    const Mesh shape = bench::case_mesh(cutter);
    Solid solid = solid_of({{MeshShape{&wall}}});
    for (int count = 0; const bench::CaseHit& hit : bench::case_hits(hits)) {
        ok(solid.apply(hit.removal(shape)));
        ++count;
        if (count == 10 || count == 100) {
            EXPECT_NEAR(solid.volume() / volumes[count / 100], 1, 1e-5);
        }
    }
    EXPECT_NEAR(solid.volume() / volumes[2], 1, 1e-5);
    expect_closed(solid);
    return solid;
}

class ConvexWall : public testing::Test {
protected:
    void SetUp() override {
        if (!bench::have_cases())
            GTEST_SKIP() << "SCREE_TEST_DATA is not set";
    }
};

TEST_F(ConvexWall, HitsOnItsFaceLeaveTheTrueVolumeInOnePiece) {
    EXPECT_EQ(
        carved_wall("wall_face.csv", "icosphere80.obj", {59.618551, 56.972946, 40.471375}).piece_count(), 1);
}

TEST_F(ConvexWall, HitsThroughItLeaveTheTrueVolumeInSevenPieces) {
    EXPECT_EQ(
        carved_wall("wall_through.csv", "icosphere80.obj", {59.270122, 54.154072, 22.655258}).piece_count(),
        7);
}

TEST_F(ConvexWall, CoplanarHitsLeaveTheTrueVolume) {
    expect_sound(carved_wall("wall_coplanar.csv", "cube.obj", {59.4375, 53.6875, 34.578125}));
}

TEST(ConvexDamage, APunchRemovesTwoSquaresAtAnyAngle) {
    // Their union is a star: a square, and four corners that stand out by (sqrt 2 - 1) r.
    const double star = 0.04 * (4 + 4 * std::pow(std::numbers::sqrt2 - 1, 2));
    Random random(8);
    for (int i = 0; i < 5; ++i) {
        Solid cube = solid_of({box_block({-1, -1, -1}, {1, 1, 1})});
        Hit hit = shot({}, Pattern::punch, 0.2f, 0.5f);
        hit.direction = i == 0 ? Vec3{0, -1, 0} : rotate(random_turn(random), Vec3{0, 0, 1});
        EXPECT_NEAR(gain(ok(cube.apply(hit))), -star * 0.7, 1e-6);
        EXPECT_FALSE(cube.contains(to_double(hit.direction) * 0.49));
        EXPECT_TRUE(cube.contains(to_double(hit.direction) * 0.51));

        const std::uint64_t once = cube.hash();
        EXPECT_TRUE(ok(cube.apply(hit)).parts.empty());
        EXPECT_EQ(cube.hash(), once);
    }
}

TEST(ConvexDamage, ABlastAtAJointDamagesBothCells) {
    Solid solid = solid_of({box_block({-1, -1, -1}, {0, 1, 0}, 1), box_block({0, -1, -1}, {1, 1, 0}, 2)});
    const Damage damage = ok(solid.apply(shot({}, Pattern::ball, 0.5f)));
    ASSERT_EQ(damage.volumes.size(), 2);
    for (const MaterialVolume& volume : damage.volumes)
        EXPECT_NEAR(volume.removed, volume_of(mesh_of(Sphere{0.5f})) / 4, 1e-6);
    EXPECT_TRUE(solid.cast_ray({{0.1, 0.01, 1}, {0, 0, -1}})->facet.broken);
    EXPECT_FALSE(solid.cast_ray({{0.8, 0.01, 1}, {0, 0, -1}})->facet.broken);
}

TEST(ConvexDamage, AShotPassesThroughTenCells) {
    Solid wall = solid_of({box_block({0, 0, 0}, {1, 1, 2}, 0, 0.2f)});
    const Ray ray{{0.5, 0.5, 3}, {0, 0, -1}};
    ok(wall.apply(shot({0.5, 0.5, 2}, Pattern::punch, 0.05f, 1.9f)));
    EXPECT_NEAR(wall.cast_ray(ray)->distance, 2.9, 1e-6);
    ok(wall.apply(shot({0.5, 0.5, 2}, Pattern::punch, 0.05f, 2.1f)));
    EXPECT_FALSE(wall.cast_ray(ray));
    EXPECT_EQ(wall.piece_count(), 1);
}

TEST(ConvexDamage, CuttingALaddersRailsFreesEachRungAtItsOwnSizeAndPlace) {
    std::vector blocks{box_block({-0.1, 0, 0}, {0, 3, 0.1}), box_block({0.6, 0, 0}, {0.7, 3, 0.1})};
    for (int i = 0; i < 6; ++i)
        blocks.push_back(box_block({0, 0.2 + 0.4 * i, 0}, {0.6, 0.25 + 0.41 * i, 0.1}));
    Solid ladder = solid_of(blocks);
    ok(ladder.apply(box_edit({-0.1, 0, 0}, {0, 3, 0.1})));
    EXPECT_EQ(ladder.piece_count(), 1);
    ok(ladder.apply(box_edit({0.6, 0, 0}, {0.7, 3, 0.1})));
    std::vector<Solid> rungs = ladder.split();
    rungs.push_back(ladder);
    std::ranges::sort(rungs, {}, &Solid::volume);
    ASSERT_EQ(rungs.size(), 6);
    for (int i = 0; i < 6; ++i) {
        EXPECT_NEAR(rungs[i].volume(), 0.06 * (0.05 + 0.01 * i), 1e-7);
        EXPECT_LT(length(rungs[i].mass_properties().center - blocks[2 + i].pose.position), 1e-6);
        expect_sound(rungs[i]);
    }
}

TEST(ConvexDamage, ASliceCracksOnlyItsDiscAndLosesNothing) {
    // The plane is within a cell, and then on a border between cells.
    for (const double x : {1.3, 2.0}) {
        Solid solid = slab(1);
        Hit hit{
            .position = {x, 1.5, 0.25}, .direction = {1, 0, 0}, .pattern = Pattern::slice, .radius = 0.2f};
        ok(solid.apply(hit));
        EXPECT_NEAR(bonded_area(solid, true), std::numbers::pi * 0.04, 0.004);
        EXPECT_EQ(solid.piece_count(), 1);

        // Later cuts and merges keep the crack as it is.
        const double cracked = bonded_area(solid, true);
        ok(solid.apply(box_edit({0, 1.4, 0}, {4, 2, 0.3}, Operation::paint, 1)));
        ok(solid.apply(box_edit({0, 0, 0}, {4, 3, 1}, Operation::paint, 0)));
        EXPECT_NEAR(bonded_area(solid, true), cracked, 1e-6);

        hit.radius = 2;
        ok(solid.apply(hit));
        const std::vector<Solid> others = solid.split();
        ASSERT_EQ(others.size(), 1);
        EXPECT_NEAR(others[0].volume(), 1.5 * x, 1e-6);
        EXPECT_NEAR(solid.volume() + others[0].volume(), 6, 1e-9);
    }
}

TEST(ConvexDamage, AShatterFreesChunkyShardsRoundTheImpact) {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        Solid solid = slab(seed % 2 == 0 ? 0 : 0.25f);
        Hit hit = shot({2, 1.5, 0.5}, Pattern::shatter, 0.7f);
        hit.seed = seed;
        EXPECT_TRUE(ok(solid.apply(hit)).volumes.empty());
        const std::vector<Solid> shards = solid.split();
        EXPECT_GE(shards.size(), 8);
        EXPECT_LE(shards.size(), 30);
        double freed = 0;
        for (const Solid& shard : shards) {
            freed += shard.volume();
            EXPECT_GT(shard.volume(), 1e-3);
            EXPECT_LT(length(shard.mass_properties().center - hit.position), 0.8);
        }
        EXPECT_NEAR(freed, std::numbers::pi * (0.49 * 0.5 - 0.125 / 3), 0.1);
        EXPECT_NEAR(solid.volume() + freed, 6, 1e-9);
        EXPECT_FALSE(solid.contains({2, 1.5, 0.25}));
    }
}

TEST(ConvexDamage, CellsMergeWhereTheirUnionIsConvexButNotAcrossDice) {
    for (const auto& [cell, count] : {std::pair{0.0f, 1}, std::pair{1.0f, 12}}) {
        Solid solid = slab(cell);
        ok(solid.apply(box_edit({1.2, -1, -1}, {1.7, 4, 1}, Operation::paint, 1)));
        EXPECT_EQ(cell_count(solid), count + (cell == 0 ? 2 : 6));
        ok(solid.apply(box_edit({0, 0, 0}, {4, 3, 1}, Operation::paint, 0)));
        EXPECT_EQ(cell_count(solid), count);
        EXPECT_EQ(solid.parts()[0].mesh->facets.size(), cell == 0 ? 12 : 2 * (24 + 14));
    }
}

TEST(ConvexDamage, AnEditLeavesAloneWhatIsTougherThanItsStrength) {
    const std::array materials{Material{.toughness = 1e4f}, Material{.toughness = 1e7f}};
    Solid solid = solid_of({box_block({0, 0, 0}, {1, 1, 1}, 0), box_block({1, 0, 0}, {3, 1, 1}, 1)});
    ok(solid.apply(Edit{.shape = Sphere{10}, .max_toughness = 1e5f}, {std::span<const Material>(materials)}));
    EXPECT_DOUBLE_EQ(solid.volume(), 2);
}

TEST(ConvexDamage, AConcaveMeshRemovesAddsAndPaintsItsOwnVolume) {
    const Mesh corner = boxes_mesh({{{0, 0, 0}, {1, 0.25, 0.25}}, {{0, 0, 0}, {0.25, 1, 0.25}}});
    const double volume = 1.75 / 16;
    Solid solid = slab(1);
    Edit edit{MeshShape{&corner}, {{1.5, 1, 0.125}, axis_angle({0, 0, 1}, 0.4)}, Operation::paint, 2};
    EXPECT_NEAR(ok(solid.apply(edit)).volumes[0].removed, volume, 1e-6);
    edit.operation = Operation::remove;
    EXPECT_NEAR(gain(ok(solid.apply(edit))), -volume, 1e-6);
    edit.operation = Operation::add;
    EXPECT_NEAR(gain(ok(solid.apply(edit))), volume, 1e-6);
    EXPECT_EQ(solid.piece_count(), 1);
    expect_sound(solid);
}

TEST(ConvexDamage, ACutterFarLargerThanTheSolidStillCutsIt) {
    const Mesh cube = mesh_of(Cuboid{{1, 1, 1}});
    const Mesh notched = boxes_mesh({{{-1, -1, -1}, {1, 1, 1}}, {{0, 0, 0}, {2, 2, 2}}});
    for (const Shape& shape : std::array<Shape, 4>{Cuboid{{1e5, 1e5, 1e5}}, Cylinder{1e5, 1e5},
                                                   MeshShape{&cube, 1e5}, MeshShape{&notched, 1e5}}) {
        Solid solid = slab();
        ok(solid.apply(Edit{shape, {{0, 1e5 + 1, 0}}}));
        EXPECT_NEAR(solid.volume(), 2, 1e-9);
    }
    for (const Pattern pattern : {Pattern::ball, Pattern::punch}) {
        Solid solid = slab();
        ok(solid.apply(shot({}, pattern, 1e5f)));
        EXPECT_TRUE(solid.empty());
    }
    Solid solid = slab();
    ok(solid.apply(shot({}, Pattern::shatter, 1e5f)));
    EXPECT_GE(solid.piece_count(), 8);
}

TEST(ConvexDamage, AMissOrARefusalChangesNothingAndACopyIsLeftAlone) {
    Solid solid = slab();
    const Solid copy = solid;
    EXPECT_TRUE(ok(solid.apply(shot({1e9, 0, 0}, Pattern::punch, 1))).parts.empty());
    EXPECT_TRUE(ok(solid.apply(box_edit({4, 0, 0}, {5, 3, 1}))).parts.empty());
    EXPECT_TRUE(fails_with(solid.apply(box_edit({4, 0, 0}, {500, 3, 1}, Operation::add)), "range"));
    EXPECT_TRUE(fails_with(solid.apply(shot({}, Pattern::punch, -1)), "radius"));
    EXPECT_EQ(solid.hash(), copy.hash());
    ok(solid.apply(shot({1, 1, 0.5}, Pattern::punch, 0.2f)));
    EXPECT_DOUBLE_EQ(copy.volume(), 6);
    EXPECT_LT(solid.volume(), 6);
}

TEST(ConvexDamage, PlanesThatNothingUsesAreForgotten) {
    Random random(9);
    Solid solid = slab();
    // Each ball is within the slab's bounds, and clear of what is left of it.
    ok(solid.apply(Edit{Cuboid{{3, 3, 3}}, {{3.4, 3.6, 0}, axis_angle({0, 0, 1}, radians(45.0))}}));
    const std::uint64_t hash = solid.hash();
    for (int i = 0; i < 500; ++i)
        ok(solid.apply(shot(random_point(random, {1.8, 1.8, 0}, {2, 2, 0.5}), Pattern::ball, 0.1f)));
    EXPECT_LT(solid.bytes(), 1'200'000);
    EXPECT_EQ(solid.hash(), hash);
    expect_sound(solid);
}

TEST(ConvexDamage, HullsAreTheCellsWithoutSlivers) {
    Solid solid = solid_of({box_block({0, 0, 0}, {1, 1, 1}), box_block({1, 0, 0}, {1.0005, 1, 1}),
                            box_block({0, 1, 0}, {1, 2, 1})});
    Hulls hulls;
    solid.append_hulls(0, hulls);
    EXPECT_EQ(hulls.ends, (std::vector<std::uint32_t>{8, 16}));

    hulls = {};
    solid_of({box_block({1, 0, 0}, {1.0005, 1, 1})}).append_hulls(0, hulls);
    EXPECT_EQ(hulls.ends.size(), 1);
}

} // namespace
} // namespace scree::test
