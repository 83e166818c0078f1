#include "checks.h"

namespace scree::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// Bricks of 0.2 x 0.1 x 0.1 m in a running bond, placed in floats. Every other one is given a quarter
/// turned.
ConvexDef brick_wall(int columns, int rows, Quat turn) {
    ConvexDef def;
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            const Vec3 place{7.3f + 0.1f * static_cast<float>(2 * column + row % 2),
                             0.1f * static_cast<float>(row), 0.7f};
            const DVec3 position = to_double(rotate(turn, place));
            if (column % 2 == 0)
                def.blocks.push_back({Cuboid{{0.1f, 0.05f, 0.05f}}, {position, turn}});
            else
                def.blocks.push_back(
                    {Cuboid{{0.05f, 0.05f, 0.1f}}, {position, turn * axis_angle({0, 1, 0}, radians(90.0))}});
        }
    }
    return def;
}

TEST(ConvexBuilding, ABoxHasItsMassAndSixPlainFaces) {
    const Solid solid = solid_of({box_block({1, 2, 3}, {3, 3, 7})});
    const MassProperties mass = solid.mass_properties();
    EXPECT_DOUBLE_EQ(mass.volume, 8);
    EXPECT_NEAR(length(mass.center - DVec3{2, 2.5, 5}), 0, 1e-12);
    EXPECT_NEAR(mass.inertia.xx, mass.mass * (1 + 16) / 12, 1e-6);
    EXPECT_TRUE(solid.contains({1.1, 2.1, 3.1}));
    EXPECT_FALSE(solid.contains({0.9, 2.1, 3.1}));

    const Mesh& mesh = *solid.parts()[0].mesh;
    EXPECT_EQ(mesh.facets, std::vector<Facet>(12, {0, false, 0}));
    for (const Vertex& vertex : mesh.vertices) {
        if (vertex.normal == Vec3{0, 0, 1}) {
            EXPECT_EQ((Vec3{vertex.u, vertex.v, 7}), vertex.position);
        }
    }
    expect_sound(solid);
}

TEST(ConvexBuilding, BricksPlacedInFloatsBondOverTheirWholeFaces) {
    for (const Quat turn :
         {Quat{}, axis_angle({0, 1, 0}, radians(90.0)), axis_angle(normalized(Vec3{1, 5, 2}), 0.6)}) {
        const Solid wall = ok(convex_solid(brick_wall(20, 8, turn)));
        EXPECT_EQ(cell_count(wall), 160);
        EXPECT_EQ(wall.piece_count(), 1);
        EXPECT_NEAR(bonded_area(wall), 0.01 * (19 * 8 + 39 * 7), 1e-3);
        expect_sound(wall);
    }
}

TEST(ConvexBuilding, BlocksThatMeetAtAnEdgeOrNotAtAllAreApart) {
    EXPECT_EQ(solid_of({box_block({0, 0, 0}, {1, 1, 1}), box_block({1, 1, 0}, {2, 2, 1})}).piece_count(), 2);
    EXPECT_EQ(solid_of({box_block({0, 0, 0}, {1, 1, 1}), box_block({1.001, 0, 0}, {2, 1, 1})}).piece_count(),
              2);
}

TEST(ConvexBuilding, AnOverlapIsCountedOnceAndBelongsToTheEarlierBlock) {
    const Solid solid =
        solid_of({box_block({0, 0, 0}, {2, 2, 2}, 1), box_block({1, 1, 1}, {3, 3, 3}, 2, 0.7f)});
    EXPECT_NEAR(solid.volume(), 15, 1e-9);
    EXPECT_EQ(solid.piece_count(), 1);
    EXPECT_EQ(matter_of(solid)->structure.lump(matter_of(solid)->lump_at({1.5, 1.5, 1.5})).material, 1);
    expect_sound(solid);
}

TEST(ConvexBuilding, AHeapOfEveryShapeIsSound) {
    Random random(5);
    const std::array<Vec3, 5> pyramid{{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, 1, 0}}};
    const std::array<Shape, 5> shapes{Cuboid{}, Cylinder{}, ConvexHull{pyramid}, Sphere{}, Capsule{}};
    std::vector<ConvexBlock> blocks;
    for (const Shape& shape : shapes) {
        blocks.push_back({shape, {random_point(random, {}, {0.5, 0.5, 0.5}), random_turn(random)}, 0, 0.6f});
        EXPECT_NEAR(solid_of({blocks.back()}).volume(), volume_of(mesh_of(shape)), 1e-5);
    }
    const Solid heap = solid_of(blocks);
    EXPECT_EQ(heap.piece_count(), 1);
    expect_sound(heap);
}

TEST(ConvexBuilding, DicingMakesEqualCellsWhoseJointsHaveTheirSection) {
    const Solid beam = solid_of({box_block({0, 0, 0}, {4, 0.5, 0.25}, 0, 0.5f)});
    EXPECT_EQ(cell_count(beam), 8);
    EXPECT_NEAR(bonded_area(beam), 7 * 0.125, 1e-9);
    const Structure& structure = matter_of(beam)->structure;
    const Bond& bond = structure.bond(0);
    EXPECT_NEAR(bond.joint.spread.yy, 0.25 / 12, 1e-9);
    const DVec3 way =
        structure.lump(bond.second).volume.centroid() - structure.lump(bond.first).volume.centroid();
    EXPECT_NEAR(dot(to_double(bond.joint.normal), way), 0.5, 1e-9);
}

TEST(ConvexBuilding, AMeshHoldsWhatHasAWindingNumberAboveZero) {
    // Two boxes that overlap, a cavity, and a box that is inside out and alone.
    const Mesh mesh = boxes_mesh({{{0, 0, 0}, {2, 2, 2}},
                                  {{1, 1, 0}, {3, 3, 2}},
                                  {{0.75, 0.25, 0.25}, {0.25, 0.75, 0.75}},
                                  {{5, 0, 0}, {4, 1, 1}}});
    Random random(6);
    for (const Quat turn : {Quat{}, random_turn(random)}) {
        const Solid solid = solid_of({{MeshShape{&mesh}, {{}, turn}}});
        EXPECT_NEAR(solid.volume(), 14 - 0.125, 1e-4);
        EXPECT_FALSE(solid.contains(rotate(turn, DVec3{0.5, 0.5, 0.5})));
        EXPECT_FALSE(solid.contains(rotate(turn, DVec3{4.5, 0.5, 0.5})));
        expect_sound(solid);
    }
}

TEST(ConvexBuilding, AMeshKeepsItsMaterialsUVsAndNormalsThroughCutsAndBonding) {
    Mesh mesh = mesh_of(Sphere{1});
    for (Vertex& vertex : mesh.vertices)
        vertex = {vertex.position, vertex.position, 2 * vertex.position.x, 1 + vertex.position.y};
    mesh.facets.assign(80, {.material = 7});
    Solid ball = solid_of({{MeshShape{&mesh}, {}, 3}});
    ok(ball.apply(
        Hit{.position = {0, 0, 1}, .direction = {0, 0, -1}, .pattern = Pattern::punch, .radius = 0.3f}));
    const DVec3 offset{0, 5, 0};
    const Solid both =
        ok(bond_solids(solid_of({box_block({-0.1, 0, -0.1}, {0.1, 4.2, 0.1}, 1)}), ball, {offset}));

    for (const bool bonded : {false, true}) {
        const Mesh surface = (bonded ? both : ball).surface();
        const DVec3 origin = bonded ? offset : DVec3{};
        double original = 0;
        for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
            const Facet facet = surface.facets[i / 3];
            const auto corner = [&](int k) {
                return to_double(surface.vertices[surface.indices[i + k]].position) - origin;
            };
            const double area = length(area_of(std::array{corner(0), corner(1), corner(2)}));
            if (facet.material == 1 || area < 1e-5)
                continue;
            ASSERT_EQ(facet.material, facet.broken ? 3 : 7);
            if (facet.broken)
                continue;
            const Vertex& vertex = surface.vertices[surface.indices[i]];
            ASSERT_NEAR(vertex.u, 2 * corner(0).x, 1e-4);
            ASSERT_NEAR(vertex.v, 1 + corner(0).y, 1e-4);
            ASSERT_NEAR(dot(to_double(vertex.normal), normalized(corner(0))), 1, 1e-5);
            original += area;
        }
        EXPECT_GT(original, 10.5);
    }
}

TEST(ConvexBuilding, SolidsThatTouchAreBondedAndKeepTheirCracks) {
    const Solid floor = solid_of({box_block({-2, -0.3, -2}, {2, 0.1, 2})});
    Solid post = solid_of({box_block({0, -0.2, -0.2}, {30, 0.2, 0.2}, 0, 1)});
    const Pose upright{{0.3, 0.1, 0.3}, axis_angle({0, 0, 1}, radians(90.0))};
    const Solid whole = ok(bond_solids(floor, post, upright));
    EXPECT_EQ(whole.piece_count(), 1);
    EXPECT_NEAR(whole.volume(), 6.4 + 4.8, 1e-4);
    EXPECT_NEAR(bonded_area(whole), 30 * 0.16, 1e-4);
    expect_sound(whole);

    ok(post.apply(
        Hit{.position = {10.5, 0, 0}, .direction = {1, 0, 0}, .pattern = Pattern::slice, .radius = 1}));
    EXPECT_EQ(ok(bond_solids(floor, post, upright)).piece_count(), 2);
    EXPECT_NEAR(ok(bond_solids(floor, floor)).volume(), floor.volume(), 1e-9);
    EXPECT_TRUE(fails_with(bond_solids(floor, post, {{0, 1, 0}}), "do not touch"));
    EXPECT_TRUE(fails_with(bond_solids(floor, Solid()), "convex cells"));
    EXPECT_TRUE(fails_with(bond_solids(floor, post, {{not_a_number, 0, 0}}), "pose.position"));
    EXPECT_TRUE(fails_with(bond_solids(floor, post, {{1e5, 0, 0}}), "integer range"));
}

TEST(ConvexBuilding, BadBlocksAreNamed) {
    const auto refusal = [](const ConvexBlock& block) { return convex_solid({{ConvexBlock{}, block}}); };
    const std::array<Vec3, 4> flat{{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}}};
    Mesh open = mesh_of(Cuboid{});
    open.indices.resize(33);
    EXPECT_TRUE(fails_with(convex_solid({}), "blocks"));
    EXPECT_TRUE(fails_with(refusal({Cuboid{{1, not_a_number, 1}}}), "blocks[1].shape.half_extents"));
    EXPECT_TRUE(fails_with(refusal({Cuboid{{1, 0, 1}}}), "half_extents"));
    EXPECT_TRUE(fails_with(refusal({Sphere{-1}}), "radius"));
    EXPECT_TRUE(fails_with(refusal({ConvexHull{flat}}), "one plane"));
    EXPECT_TRUE(fails_with(refusal({MeshShape{&open}}), "not closed"));
    EXPECT_TRUE(fails_with(refusal({.pose = {{0, not_a_number, 0}}}), "pose.position"));
    EXPECT_TRUE(fails_with(refusal({.pose = {{}, {0, 0, 0, 0}}}), "pose.rotation"));
    EXPECT_TRUE(fails_with(refusal({.cell = -1}), "cell"));
    EXPECT_TRUE(fails_with(refusal({.cell = 1e-30f}), "cells"));
    EXPECT_TRUE(fails_with(refusal({Cuboid{{5000, 1, 1}}}), "integer range"));
    EXPECT_TRUE(fails_with(refusal({Cuboid{{1000, 1e-5f, 1}}}), "too thin"));
    EXPECT_NEAR(ok(refusal({Cuboid{{4096, 1, 1}}})).volume(), 32768, 1e-3);
}

TEST(ConvexBuilding, AMeshThatIsTooDetailedIsSentToCsg) {
    // Rods that cross at every angle make far more cells than triangles.
    Random random(7);
    Mesh tangle;
    const auto add_rods = [&](int count) {
        for (int i = 0; i < count; ++i) {
            Mesh rod = mesh_of(Cuboid{{1, 0.02f, 0.3f}});
            const Quat turn = random_turn(random);
            for (Vertex& vertex : rod.vertices)
                vertex.position = rotate(turn, vertex.position);
            append(tangle, rod);
        }
    };
    add_rods(100);
    EXPECT_TRUE(
        fails_with(convex_solid({{{MeshShape{&tangle}}}}), "too detailed for convex cells: use the csg"));
    add_rods(300);
    EXPECT_TRUE(fails_with(convex_solid({{{MeshShape{&tangle}}}}), "4800 triangles"));

    Solid solid = solid_of({{}});
    const std::uint64_t before = solid.hash();
    for (const Operation operation : {Operation::remove, Operation::add})
        EXPECT_TRUE(fails_with(solid.apply(Edit{MeshShape{&tangle}, {}, operation}), "csg"));
    EXPECT_EQ(solid.hash(), before);
}

} // namespace
} // namespace scree::test
