#include <scree/world.h>

#include "cases.h"
#include "voxel_checks.h"

namespace scree::test {
namespace {

double net_volume(const Damage& damage) {
    double sum = 0;
    for (const MaterialVolume& volume : damage.volumes)
        sum += volume.added - volume.removed;
    return sum;
}

int count_broken_faces(const Solid& solid) {
    int count = 0;
    for_each_face(solid, [&](VoxelIndex, VoxelIndex, const Mesh& mesh, std::size_t quad) {
        count += mesh.facets[2 * quad].broken ? 1 : 0;
    });
    return count;
}

TEST(VoxelEdits, RandomOnesKeepEveryPieceSoundAndEveryVolumeAccounted) {
    Random random(1);
    Solid solid = box_between({-12, -4, -12}, {18, 4, 12});
    for (int step = 0; step < 120; ++step) {
        const float size = random.single(1, 7);
        const std::array<Shape, 3> shapes{Sphere{size}, Cuboid{{11, size, 0.7f}}, Capsule{size / 3, 8}};
        const Edit edit{shapes[random.whole(0, 2)],
                        {random_point(random, 13), random_rotation(random)},
                        static_cast<Operation>(random.whole(0, 3) % 3),
                        static_cast<MaterialId>(random.whole(0, 4))};
        const Solid before = solid;
        const std::uint64_t hash = before.hash();
        const Damage damage = ok(solid.apply(edit));
        ASSERT_NEAR(solid.volume() - before.volume(), net_volume(damage), 1e-6);
        ASSERT_EQ(before.hash(), hash) << "a copy is left alone";
        for (PartId part = 0; part < before.parts().size(); ++part)
            ASSERT_TRUE(std::ranges::binary_search(damage.parts, part) ||
                        before.parts()[part].mesh == solid.parts()[part].mesh);
        if (step % 15 != 14)
            continue;

        expect_sound(solid);
        const std::vector<Voxel> voxels = voxels_of(solid);
        EXPECT_EQ(solid.hash(), ok(voxel_solid({.source = voxels, .cell = 1})).hash());
        double volume = 0;
        for (const Solid& piece : solid.split()) {
            expect_sound(piece);
            volume += piece.volume();
        }
        EXPECT_NEAR(volume + solid.volume(), static_cast<double>(voxels.size()), 1e-6);
        EXPECT_EQ(solid.piece_count(), 1);
    }
    expect_sound(solid);
}

TEST(VoxelEdits, AHitTouchesOnlyTheChunksRoundIt) {
    Solid block = box_between({0, 0, 0}, {128, 128, 128});
    EXPECT_EQ(ok(block.apply(Hit{.position = {40, 128, 40}, .radius = 6})).parts.size(), 1);
    EXPECT_EQ(ok(block.apply(Hit{.position = {64, 64, 64}, .radius = 8})).parts.size(), 8);
    EXPECT_TRUE(ok(block.apply(Hit{.position = {64, 64, 64}, .radius = 8})).parts.empty());
}

TEST(VoxelEdits, WhatIsTougherThanTheStrengthStays) {
    const std::array materials{Material{.toughness = 1e4}, Material{.toughness = 1e7}};
    const SolidContext context{.materials = Materials(materials)};
    Solid wall = box_between({0, 0, 0}, {20, 20, 4});
    ok(wall.apply(box_edit(Operation::paint, {9, 0, 1}, {11, 20, 3}, 1)));

    const Damage painted = ok(wall.apply(Edit{Sphere{99}, {}, Operation::paint, 2, 1e5}, context));
    EXPECT_EQ(painted.volumes[0].removed, 1600 - 80);
    EXPECT_EQ(net_volume(painted), 0);
    ok(wall.apply(Edit{.shape = Sphere{99}, .max_toughness = 1e6}, context));
    EXPECT_EQ(wall.hash(), box_between({9, 0, 1}, {11, 20, 3}, 1).hash());
}

TEST(VoxelEdits, RemovedVoxelsComeBackAsCrumbs) {
    const Solid whole = ok(voxel_solid(
        {.source = Sphere{10}, .cell = 0.5, .paint = [](DVec3 p, MaterialId& material, Tint& tint) {
             material = p.x > 0 ? 1 : 2;
             tint.g = static_cast<std::uint8_t>(100 + 4 * p.y);
         }}));
    Solid solid = whole;
    const Damage damage = ok(solid.apply(Hit{.position = {0, 9, 0}, .radius = 2}));
    EXPECT_EQ(static_cast<double>(damage.crumbs.size()) / 8, -net_volume(damage));
    for (const Crumb& crumb : damage.crumbs) {
        const VoxelIndex index = index_at(crumb.position * 2);
        ASSERT_TRUE(voxel_at(whole, index) == (Voxel{index, crumb.material, crumb.tint}));
        ASSERT_TRUE(!voxel_at(solid, index) && crumb.size == 0.5f && crumb.velocity.y > 0);
    }
    const std::size_t many = ok(solid.apply(Hit{.pattern = Pattern::punch, .radius = 5})).crumbs.size();
    EXPECT_TRUE(many > max_crumbs / 2 && many <= max_crumbs) << many;
}

TEST(VoxelEdits, OnlyWhatACutLaysBareIsBroken) {
    Solid block = box_between({-10, -10, -10}, {10, 10, 10});
    EXPECT_EQ(count_broken_faces(block), 0);
    ok(block.apply(box_edit(Operation::remove, {0, 5, -3}, {4, 20, 3})));
    EXPECT_EQ(count_broken_faces(block), 4 * 6 + 2 * 5 * (4 + 6));
}

TEST(VoxelEdits, AddingPastALimitIsRefusedAndChangesNothing) {
    Solid solid = box_between({0, 0, 0}, {4, 4, 4});
    const std::uint64_t hash = solid.hash();
    EXPECT_TRUE(fails_with(solid.apply(Edit{Sphere{1e5}, {}, Operation::add}), "over the limit"));
    EXPECT_TRUE(fails_with(solid.apply(Edit{Sphere{2}, {{1e10, 0, 0}}, Operation::add}), "origin"));
    EXPECT_TRUE(fails_with(move_voxels(solid, Sphere{9}, {}, {max_voxel_index - 2, 0, 0}), "offset"));
    EXPECT_TRUE(ok(solid.apply(Edit{Sphere{2}, {{1e10, 0, 0}}})).parts.empty());
    EXPECT_EQ(solid.hash(), hash);
}

TEST(VoxelEdits, MovedVoxelsKeepTheirMaterialsAndReplaceWhatTheyLandOn) {
    Solid solid = box_between({0, 0, 0}, {20, 4, 4}, 1);
    ok(solid.apply(box_edit(Operation::paint, {0, 0, 0}, {6, 4, 4}, 2)));
    const Damage damage = ok(move_voxels(solid, Cuboid{{3, 2, 2}}, {{3, 2, 2}}, {17, -2, 0}));
    ASSERT_EQ(damage.volumes.size(), 1);
    EXPECT_TRUE(damage.volumes[0].material == 1 && damage.volumes[0].removed == 3 * 2 * 4);

    Solid expected = box_between({17, -2, 0}, {23, 2, 4}, 2);
    ok(expected.apply(box_edit(Operation::add, {6, 0, 0}, {20, 4, 4}, 1)));
    EXPECT_EQ(solid.hash(), expected.hash());
    expect_sound(solid);
}

TEST(VoxelPieces, CuttingTheLastSupportFreesARoofOfManyChunks) {
    Solid house = box_between({-60, -8, -60}, {60, 0, 60});
    ok(house.apply(box_edit(Operation::add, {-50, 40, -50}, {50, 43, 50}, 1)));
    const std::array<DVec3, 4> feet{{{-45, 0, -45}, {45, 0, -45}, {-45, 0, 45}, {45, 0, 45}}};
    for (const DVec3 foot : feet)
        ok(house.apply(box_edit(Operation::add, foot - DVec3{2, 0, 2}, foot + DVec3{2, 40, 2})));
    for (const DVec3 foot : feet) {
        EXPECT_EQ(house.piece_count(), 1);
        ok(house.apply(box_edit(Operation::remove, foot + DVec3{-3, 20, -3}, foot + DVec3{3, 22, 3})));
    }

    const Solid before = house;
    const std::vector<Solid> pieces = house.split();
    ASSERT_EQ(pieces.size(), 1);
    EXPECT_GT(pieces[0].parts().size(), 60);
    EXPECT_EQ(pieces[0].volume(), 100 * 100 * 3 + 4 * 16 * 18);
    EXPECT_EQ(count_broken_faces(pieces[0]), 4 * 16);
    EXPECT_EQ(house.volume() + pieces[0].volume(), before.volume());
    EXPECT_EQ(ok(combine_voxels(house, pieces[0], Boolean::unite)).hash(), before.hash());
}

TEST(VoxelPieces, InAWorldWhatLosesItsSupportComesLoose) {
    Solid table = box_between({-2, 0, -2}, {2, 40, 2});
    ok(table.apply(box_edit(Operation::add, {-30, 40, -30}, {30, 42, 30})));
    World world = ok(World::create());
    const std::array<Box, 1> foot{{{{-2, 0, -2}, {2, 1, 2}}}};
    const SolidId id = ok(world.add_solid(
        {.solid = table, .on_ground = false, .anchors = foot, .stress = false, .breakup = 1}));
    ok(world.apply(Hit{.position = {2, 20, 2}, .radius = 3}));
    EXPECT_TRUE(ok(world.step(0.01)).pieces.empty());

    ok(world.apply(Hit{.position = {0, 20, 0}, .radius = 4}));
    const Events events = ok(world.step(0.01));
    ASSERT_EQ(events.pieces.size(), 1);
    EXPECT_FALSE(events.crumbs.empty());
    const Solid& top = world.solid(events.pieces[0].solid)->solid;
    EXPECT_GT(top.volume(), 60 * 60 * 2);
    EXPECT_EQ(top.volume() + world.solid(id)->solid.volume() + world.solid_totals().removed, table.volume());
}

TEST(VoxelPieces, ACrackOutlastsEditsAndLaysBothSidesBare) {
    Solid beam = box_between({-30, 1, 1}, {10, 9, 5});
    ok(beam.apply(Hit{.position = {0, 5, 3}, .pattern = Pattern::crack, .radius = 3}));
    // This parts the short end lengthwise, and notches the long one.
    ok(beam.apply(box_edit(Operation::remove, {-3, 4, 0}, {12, 6, 9})));
    const std::vector<Solid> pieces = beam.split();
    ASSERT_EQ(pieces.size(), 2);
    for (const Solid& piece : pieces) {
        expect_sound(piece);
        EXPECT_EQ(count_broken_faces(piece), 10 * 4 + 3 * 4);
    }
    expect_sound(beam);
    EXPECT_EQ(count_broken_faces(beam), 8 * 4 + 2 * 3 * 4);
}

TEST(VoxelPieces, ASliceAtAnyAngleParts) {
    Random random(2);
    const Solid ball = ok(voxel_solid({.source = Sphere{1}, .cell = 0.08}));
    for (int i = 0; i < 20; ++i) {
        Solid solid = ball;
        const Vec3 direction = i == 0 ? Vec3{1, 0, 0} : to_float(random_point(random, 1));
        ok(solid.apply(Hit{.position = random_point(random, 0.1),
                           .direction = direction,
                           .pattern = Pattern::slice,
                           .radius = 2}));
        ASSERT_FALSE(solid.split().empty());
        EXPECT_LT(solid.volume(), 0.7 * ball.volume());
    }
}

TEST(VoxelPieces, ARayPassesThroughATunnel) {
    Solid planet = ok(voxel_solid({.source = Sphere{20}, .cell = 1}));
    const Ray ray{{-50, 0.3, 0.2}, {1, 0, 0}};
    EXPECT_EQ(planet.cast_ray(ray)->distance, 30);
    ok(planet.apply(Edit{Cuboid{{30, 3, 3}}}));
    EXPECT_FALSE(planet.cast_ray(ray));
    EXPECT_EQ(planet.piece_count(), 1);
}

TEST(VoxelCases, WallFaceIsWithinTwoPercentOfItsTrueVolume) {
    if (!bench::have_cases())
        GTEST_SKIP() << "SCREE_TEST_DATA is not set";
    const Mesh mesh = bench::case_mesh("wall.obj");
    const Mesh cutter = bench::case_mesh("icosphere80.obj");
    Solid wall = ok(voxel_solid({.source = MeshShape{&mesh}, .cell = 0.025}));
    EXPECT_NEAR(wall.volume(), 60, 1e-6);
    for (const bench::CaseHit& hit : bench::case_hits("wall_face.csv"))
        ok(wall.apply(hit.removal(cutter)));
    EXPECT_NEAR(wall.volume() / 40.471375, 1, 0.02);
    const Mesh surface = wall.surface();
    EXPECT_TRUE(is_closed(surface));
    EXPECT_NEAR(volume_of(surface), wall.volume(), 1e-3);
}

} // namespace
} // namespace scree::test
