#include "fields.h"

#include "cases.h"
#include "solid/hits.h"

namespace scree::test {
namespace {

Field block(Vec3 half, DVec3 center = {}) {
    return Field::shape(Cuboid{half}, {center});
}

double removed(const Damage& damage, std::optional<MaterialId> material = {}) {
    double sum = 0;
    for (const MaterialVolume& volume : damage.volumes)
        sum += !material || volume.material == *material ? volume.removed - volume.added : 0;
    return sum;
}

/// Closed, enclosing what its lumps add up to, with every facet naming a lump of its own part.
testing::AssertionResult is_sound(const Solid& solid) {
    const Mesh mesh = solid.surface();
    if (!is_closed(mesh))
        return testing::AssertionFailure() << "it is open";
    if (std::abs(volume_of(mesh) - solid.volume()) > 1e-5 * (1 + solid.volume()))
        return testing::AssertionFailure() << volume_of(mesh) << " is enclosed, not " << solid.volume();
    const Structure& structure = matter_of(solid)->structure;
    for (PartId id = 0; id < solid.parts().size(); ++id)
        if (const Mesh* part = solid.parts()[id].mesh.get())
            for (const Facet& facet : part->facets)
                if (!structure.alive(facet.lump) || structure.lump(facet.lump).part != id)
                    return testing::AssertionFailure() << "a facet names the wrong lump";
    return testing::AssertionSuccess();
}

/// Meshed from nothing, by moving every lump into new matter.
Solid remade(Solid solid) {
    std::vector<LumpId> all;
    for (LumpId id = 0; id < matter_of(solid)->structure.lump_end(); ++id)
        if (matter_of(solid)->structure.alive(id))
            all.push_back(id);
    return as_solid(detach(*own_matter(solid), all, {}));
}

Edit random_edit(Random& random) {
    constexpr std::array operations{Operation::remove, Operation::remove, Operation::add, Operation::paint};
    return {random_shape(random), random_pose(random, 1), operations[random.whole(0, 3)],
            static_cast<MaterialId>(random.whole(0, 2))};
}

TEST(FieldSolid, MassPropertiesFollowTheFormulas) {
    std::array<Material, 2> materials{};
    materials[0].density = 8000;
    materials[1].density = 1000;
    const Solid box = ok(field_solid({block({2, 1, 1.5f}, {5, -3, 1}).made_of(1), 0.05f}));
    const MassProperties mass = box.mass_properties({materials});
    EXPECT_NEAR(mass.mass, 24'000, 50);
    EXPECT_NEAR(length(mass.center - DVec3{5, -3, 1}), 0, 1e-3);
    EXPECT_NEAR(mass.inertia.xx, 24'000 * (4.0 + 9) / 12, 150);
    EXPECT_NEAR(mass.inertia.xy, 0, 5);

    const Solid planet = ok(field_solid({ball(2).layered(std::array{FieldLayer{1, 1}}), 0.05f}));
    EXPECT_NEAR(planet.mass_properties({materials}).mass / (1000 * ball_volume(2) + 7000 * ball_volume(1)), 1,
                0.01);
}

TEST(FieldSolid, AJointIsTheSectionBetweenTwoChunks) {
    const Solid rod = ok(field_solid({Field::shape(Cylinder{0.5f, 2}, {{0.8, 0, 0.8}}), 0.1f}));
    const Structure& structure = matter_of(rod)->structure;
    ASSERT_EQ(structure.bond_end(), 3u);
    const Joint& joint = structure.bond(0).joint;
    EXPECT_NEAR(joint.area, pi / 4, 0.015);
    EXPECT_NEAR(joint.center.z, 0.8, 1e-3);
    EXPECT_EQ(joint.normal, (Vec3{0, 1, 0}));
    EXPECT_NEAR(joint.spread.xx, 0.25 / 4, 0.002);
}

TEST(FieldSolid, EveryShapeRemovesAndAddsItsVolume) {
    const Solid whole = ok(field_solid({block({1.5f, 1.5f, 1.5f}), 0.04f}));
    const std::array points{Vec3{}, Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
    const std::array<std::pair<Shape, double>, 6> shapes{{{Sphere{0.8f}, ball_volume(0.8)},
                                                          {Capsule{0.5f, 0.5f}, ball_volume(0.5) + pi / 4},
                                                          {Cylinder{0.5f, 0.5f}, pi / 4},
                                                          {Cuboid{}, 1},
                                                          {ConvexHull{points}, 1.0 / 6},
                                                          {MeshShape{&cross_mesh()}, 0.384 + 0.2}}};
    Random random(1);
    for (const auto& [shape, volume] : shapes) {
        Solid solid = whole;
        const Pose pose = random_pose(random, 0.1);
        const Damage damage = ok(solid.apply(Edit{shape, pose}));
        EXPECT_NEAR(removed(damage) / volume, 1, 0.03) << shape.index();
        EXPECT_FALSE(damage.crumbs.empty());
        for (const Crumb& crumb : damage.crumbs)
            EXPECT_TRUE(whole.contains(crumb.position) && !solid.contains(crumb.position));
        Solid added = ok(field_solid({.cell = 0.04f}));
        EXPECT_NEAR(-removed(ok(added.apply(Edit{shape, pose, Operation::add, 3})), 3) / volume, 1, 0.03);
    }
}

TEST(FieldSolid, ALocalRemeshEqualsAFullOneAndEveryVolumeIsAccountedFor) {
    BackwardsExecutor executor;
    for (int seed = 0; seed < 8; ++seed) {
        Random random(seed);
        const FieldDef def{random_field(random, 2), 0.06f};
        const SolidContext otherwise{.executor = &executor, .scalar = true};
        Solid solid = ok(field_solid(def));
        Solid twin = ok(field_solid(def, otherwise));
        double volume = solid.volume();
        for (int i = 0; i < 10; ++i) {
            const Edit edit = random_edit(random);
            volume -= removed(ok(solid.apply(edit)));
            ok(twin.apply(edit, otherwise));
        }
        ASSERT_TRUE(is_sound(solid)) << seed;
        EXPECT_NEAR(solid.volume(), volume, 1e-6) << seed;
        EXPECT_EQ(fingerprint(solid.surface()), fingerprint(remade(solid).surface())) << seed;
        EXPECT_EQ(solid.hash(), twin.hash()) << seed;
    }
}

TEST(FieldSolid, AnEditTouchesOnlyWhatIsNearAndLeavesCopiesAlone) {
    const Solid whole = ok(field_solid({ball(6), 0.1f}));
    const std::uint64_t hash = whole.hash();
    Solid solid = whole;
    const Damage damage = ok(solid.apply(Hit{.position = {0, 6, 0}, .radius = 0.5f}));
    EXPECT_LE(damage.parts.size(), 12u);
    for (PartId id = 0; id < whole.parts().size(); ++id)
        EXPECT_TRUE(solid.parts()[id].mesh == whole.parts()[id].mesh ||
                    std::ranges::binary_search(damage.parts, id));
    EXPECT_EQ(whole.hash(), hash);
    EXPECT_NE(solid.hash(), hash);
    EXPECT_TRUE(solid.cast_ray({{0, 9, 0}})->facet.broken);
    EXPECT_FALSE(solid.cast_ray({{1, 9, 0}})->facet.broken);
    EXPECT_TRUE(ok(solid.apply(Hit{.position = {0, 6, 0}, .radius = 0.5f})).parts.empty());
    EXPECT_TRUE(ok(solid.apply(Hit{.position = {0, 1e9, 0}, .radius = 0.5f})).parts.empty());
}

TEST(FieldSolid, UniformSpaceIsNeitherEvaluatedNorStored) {
    const auto bytes = [](float radius) {
        return static_cast<double>(matter_of(ok(field_solid({ball(radius), 1})))->bytes());
    };
    EXPECT_NEAR(std::log2(bytes(120) / bytes(60)), 2, 0.2);
    EXPECT_LT(static_cast<double>(ok(polygonize({ball(120), 1})).evaluations), 0.3 * 240 * 240 * 240);
}

TEST(FieldSolid, ATunnelGivesGenusOneAndLetsARayThrough) {
    Solid planet = ok(field_solid({ball(3).made_of(2).layered(std::array{FieldLayer{1, 1}}), 0.1f}));
    const Ray ray{{0.1, 9, 0.1}};
    EXPECT_EQ(euler_number(planet.surface()), 2);
    EXPECT_NEAR(planet.cast_ray(ray)->distance, 6, 0.01);

    const Damage damage = ok(planet.apply(Edit{Cylinder{0.5f, 4}}));
    const auto bored = [](double radius) {
        return ball_volume(radius) - ball_volume(std::sqrt(radius * radius - 0.25));
    };
    EXPECT_NEAR(removed(damage, 2), bored(2), 0.06);
    EXPECT_NEAR(removed(damage, 1), bored(3) - bored(2), 0.06);
    EXPECT_EQ(euler_number(planet.surface()), 0);
    EXPECT_EQ(planet.piece_count(), 1);
    EXPECT_FALSE(planet.cast_ray(ray));
    const SurfaceHit wall = *planet.cast_ray({{}, {1, 0, 0}});
    EXPECT_NEAR(wall.distance, 0.5, 0.01);
    EXPECT_NEAR(wall.normal.x, -1, 0.01);
    EXPECT_EQ(wall.facet.material, 2);

    const Mesh mesh = planet.surface();
    for (std::size_t i = 0; i < mesh.facets.size(); ++i) {
        const float radius = length(mesh.vertices[mesh.indices[3 * i]].position);
        ASSERT_TRUE(radius > 2.8f || mesh.facets[i].broken);
        ASSERT_TRUE(std::abs(radius - 2) < 0.15f || mesh.facets[i].material == (radius < 2 ? 2 : 1));
    }
}

TEST(FieldSolid, AHardMaterialResistsDiggingAndPaint) {
    std::array<Material, 3> materials{};
    materials[0].toughness = 1e9f;
    const SolidContext context{.materials = {materials}};
    Solid planet = ok(field_solid({ball(2).layered(std::array{FieldLayer{1, 1}}), 0.05f}));
    const Damage painted =
        ok(planet.apply(Edit{Cuboid{{3, 3, 3}}, {{3, 0, 0}}, Operation::paint, 2, 1e6f}, context));
    EXPECT_NEAR(-removed(painted, 2), (ball_volume(2) - ball_volume(1)) / 2, 0.1);
    EXPECT_EQ(planet.cast_ray({{1, 9, 0}})->facet.material, 2);
    EXPECT_EQ(planet.cast_ray({{-1, 9, 0}})->facet.material, 1);

    EXPECT_EQ(removed(ok(planet.apply(Edit{.shape = Sphere{5}, .max_toughness = 1e6f}, context)), 0), 0);
    EXPECT_NEAR(planet.volume(), ball_volume(1), 0.05);
    EXPECT_TRUE(is_sound(planet));
    ok(planet.apply(Edit{.shape = Sphere{5}}, context));
    EXPECT_TRUE(planet.empty());
    EXPECT_EQ(planet.surface().indices.size(), 0u);
}

TEST(FieldSolid, CuttingTheLastSupportFreesARoofOfManyChunks) {
    const std::array parts{block({4, 1, 2}, {0, -1, 0}), block({0.3f, 1.6f, 0.3f}, {-3, 1.5, 0}),
                           block({0.3f, 1.6f, 0.3f}, {3, 1.5, 0}), block({4, 0.2f, 2}, {0, 3.2, 0})};
    Solid house = ok(field_solid({Field::union_of(parts), 0.1f}));
    ok(house.apply(Hit{.position = {-3, 2.2, 0}, .radius = 0.6f}));
    EXPECT_EQ(house.piece_count(), 1);
    ok(house.apply(Hit{.position = {3, 2.2, 0}, .pattern = Pattern::slice, .radius = 1}));
    const double volume = house.volume();
    const std::vector<Solid> pieces = house.split();
    ASSERT_EQ(pieces.size(), 1u);
    EXPECT_NEAR(pieces[0].volume(), 12.8 + 0.36 * (0.7 + 0.25), 0.15);
    EXPECT_NEAR(pieces[0].volume() + house.volume(), volume, 1e-9);
    EXPECT_TRUE(is_sound(pieces[0]) && is_sound(house));
    EXPECT_TRUE(pieces[0].contains({3, 2.6, 0}) && !house.contains({3, 2.6, 0}) &&
                house.contains({3, 1.8, 0}));
}

TEST(FieldSolid, CrackedBondsPartWithNoLossAndBothSidesStayEditable) {
    Solid rod = ok(field_solid({Field::shape(Cylinder{0.5f, 2}, {{0.8, 0, 0.8}}), 0.1f}));
    ok(rod.apply(Hit{.position = {0.8, 1.5, 0.8}, .pattern = Pattern::crack, .radius = 0.3f}));
    ok(rod.apply(Hit{.position = {1.3, 1.5, 0.8}, .radius = 0.2f}));
    ASSERT_EQ(rod.split().size(), 1u) << "the crack outlasts the hit";
    const SurfaceHit cap = *rod.cast_ray({{0.8, 5, 0.8}});
    EXPECT_NEAR(cap.position.y, 1.55, 1e-5);
    EXPECT_TRUE(cap.normal == (Vec3{0, 1, 0}) && cap.facet.broken);

    for (int seed = 0; seed < 6; ++seed) {
        Random random(seed);
        Solid solid = ok(field_solid({ball(1.2f).roughened({0.4f, 0.4f, 2, 1u * seed}), 0.07f}));
        for (int round = 0; round < 3; ++round) {
            ok(solid.apply(Hit{
                .position = to_double(random_point(random, 0.7)), .pattern = Pattern::crack, .radius = 1}));
            double volume = solid.volume();
            for (const Solid& piece : solid.split()) {
                volume -= piece.volume();
                ASSERT_TRUE(is_sound(piece)) << seed;
            }
            ASSERT_NEAR(solid.volume(), volume, 1e-9) << seed;
            ok(solid.apply(random_edit(random)));
            ASSERT_TRUE(is_sound(solid)) << seed;
        }
    }
}

TEST(FieldSolid, AnAdditionPastTheMemoryLimitChangesNothing) {
    Solid solid = ok(field_solid({ball(1)}));
    const std::uint64_t hash = solid.hash();
    EXPECT_TRUE(fails_with(solid.apply(Edit{Sphere{5000}, {}, Operation::add}), "too large"));
    EXPECT_TRUE(fails_with(solid.apply(Edit{Sphere{1}, {{9000, 9000, 9000}}, Operation::add}), "so far"));
    EXPECT_EQ(solid.hash(), hash);
}

TEST(FieldSolid, WallFaceIsWithinTwoPerCentOfItsTrueVolume) {
    if (!bench::have_cases())
        GTEST_SKIP() << "SCREE_TEST_DATA is not set";
    const Mesh wall = bench::case_mesh("wall.obj");
    const Mesh cutter = bench::case_mesh("icosphere80.obj");
    Solid solid = ok(field_solid({Field::shape(MeshShape{&wall}), 0.025f}));
    for (const bench::CaseHit& hit : bench::case_hits("wall_face.csv"))
        ok(solid.apply(hit.removal(cutter)));
    RecordProperty("volume", std::to_string(solid.volume()));
    EXPECT_NEAR(solid.volume() / 40.471375, 1, 0.02);
    EXPECT_TRUE(is_sound(solid));
}

} // namespace
} // namespace scree::test
