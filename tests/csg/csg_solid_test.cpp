#include "cases.h"
#include "core/hull.h"
#include "csg/models.h"
#include "solid/matter.h"
#include "support/results.h"

#if __has_include(<pthread.h>)
#include <pthread.h>
#endif

namespace scree::test {
namespace {

Solid block(DVec3 min, DVec3 max, float part_size = 2) {
    return ok(csg_solid({.mesh = box_mesh(min, max), .part_size = part_size}));
}

/// The surface is closed, and both it and the lumps hold the volume.
void expect_sound(const Solid& solid, double volume, double tolerance = 1e-5) {
    const Mesh surface = solid.surface();
    EXPECT_TRUE(is_closed(surface));
    EXPECT_NEAR(volume_of(surface), volume, tolerance * volume);
    EXPECT_NEAR(solid.volume(), volume, tolerance * volume);
}

/// Checks the volume after 10 hits, 100 and all.
Solid carved(const std::string& model, const std::string& cutter_name, const std::string& hits,
             std::array<double, 3> volumes) {
    Solid solid = ok(csg_solid({.mesh = bench::case_mesh(model)}));
    const Mesh cutter = bench::case_mesh(cutter_name);
    int count = 0;
    for (const bench::CaseHit& hit : bench::case_hits(hits)) {
        ok(solid.apply(hit.removal(cutter)));
        ++count;
        if (count == 10 || count == 100)
            expect_sound(solid, volumes[count / 100]);
    }
    expect_sound(solid, volumes[2]);
    return solid;
}

class CsgCases : public testing::Test {
protected:
    void SetUp() override {
        if (!bench::have_cases())
            GTEST_SKIP() << "SCREE_TEST_DATA is not set";
    }
};

// The volumes, pieces and triangles are Manifold's.

TEST_F(CsgCases, WallFace) {
    const Solid wall =
        carved("wall.obj", "icosphere80.obj", "wall_face.csv", {59.618551, 56.972946, 40.471375});
    EXPECT_EQ(wall.piece_count(), 1);
    EXPECT_LE(wall.surface().indices.size() / 3, 54'204 * 3 / 2);
}

TEST_F(CsgCases, WallThrough) {
    Solid wall = carved("wall.obj", "icosphere80.obj", "wall_through.csv", {59.270122, 54.154072, 22.655258});
    const std::vector<Solid> loose = wall.split();
    EXPECT_EQ(loose.size(), 6U);
    EXPECT_TRUE(is_closed(wall.surface()));
    for (const Solid& piece : loose)
        EXPECT_TRUE(is_closed(piece.surface()));
}

TEST_F(CsgCases, WallCoplanar) {
    carved("wall.obj", "cube.obj", "wall_coplanar.csv", {59.4375, 53.6875, 34.578125});
}

TEST_F(CsgCases, Spot) {
    Solid spot = carved("../data/meshes/spot.obj", "icosphere80.obj", "spot_hits.csv",
                        {0.7146626, 0.6916532, 0.6664704});
    const std::vector<Solid> loose = spot.split();
    ASSERT_EQ(loose.size(), 1U);
    EXPECT_NEAR(loose[0].volume(), 7e-10, 1e-10);
}

TEST(CsgSolid, EditsOnALatticeMatchACountOfVoxels) {
    Random random(1);
    for (int round = 0; round < 8; ++round) {
        Voxels voxels(6);
        voxels.edit({{1, 1, 1}, {5, 5, 5}}, [](int) { return 0; });
        Solid solid = block({1, 1, 1}, {5, 5, 5}, round % 2 == 0 ? 2.0f : 20.0f);
        for (int i = 0; i < 25; ++i) {
            const Box box = lattice_box(random, 6);
            const bool add = random.whole(0, 2) == 0;
            voxels.edit(box, [&](int) { return add ? 0 : Voxels::air; });
            ok(solid.apply(box_edit(box.min, box.max, add ? Operation::add : Operation::remove)));
            expect_sound(solid, voxels.volume());
            ASSERT_NEAR(area_of(solid.surface()), voxels.area(), 1e-4);
            ASSERT_EQ(solid.piece_count(), voxels.pieces());
        }
    }
}

TEST(CsgSolid, MaterialsAreAddedPaintedAndSparedAsVoxelsWouldBe) {
    constexpr int tough = 2;
    std::array<Material, 3> materials;
    materials[tough].toughness = 1e9;
    materials[tough].density = 8000;
    Random random(2);
    for (int round = 0; round < 4; ++round) {
        Voxels voxels(6);
        voxels.edit({{1, 1, 1}, {5, 5, 5}}, [](int) { return 0; });
        Solid solid = block({1, 1, 1}, {5, 5, 5}, 3);
        std::array<double, 3> ledger{64, 0, 0};
        for (int i = 0; i < 20; ++i) {
            const Box box = lattice_box(random, 6);
            Edit edit = box_edit(box.min, box.max, static_cast<Operation>(random.whole(0, 2)),
                                 static_cast<MaterialId>(random.whole(0, 2)));
            edit.max_toughness = 1e6;
            voxels.edit(box, [&](int old) -> int {
                if (old == tough || (old == Voxels::air) != (edit.operation == Operation::add))
                    return old;
                return edit.operation == Operation::remove ? Voxels::air : edit.material;
            });
            for (const MaterialVolume& moved : ok(solid.apply(edit, {Materials(materials)})).volumes)
                ledger[moved.material] += moved.added - moved.removed;
            for (const int material : {0, 1, 2})
                ASSERT_NEAR(ledger[material], voxels.count(material), 1e-4);
        }
        expect_sound(solid, voxels.volume());
        EXPECT_NEAR(solid.mass_properties(Materials(materials)).mass,
                    2300 * voxels.volume() + 5700 * voxels.count(tough), 1);
    }
}

TEST(CsgSolid, ConcaveCuttersAtAnyAngleGiveWhatOneBooleanDoes) {
    Random random(3);
    const Mesh ring = tube(0.4, 0.8, 0.3, 7);
    Solid solid = block({-1, -1, -1}, {1, 1, 1}, 0.8f);
    Mesh whole = box_mesh({-1, -1, -1}, {1, 1, 1});
    for (int i = 0; i < 12; ++i) {
        const Pose pose = random_pose(random, 1);
        const bool add = i % 3 == 2;
        ok(solid.apply(Edit{MeshShape{&ring}, pose, add ? Operation::add : Operation::remove}));
        whole = ok(boolean(whole, placed(ring, pose), add ? Boolean::unite : Boolean::subtract));
        expect_sound(solid, volume_of(whole));
    }
    EXPECT_NEAR(area_of(solid.surface()), area_of(whole), 1e-3);
}

TEST(CsgSolid, ARepeatedEditChangesNothing) {
    Random random(4);
    Solid solid = block({-1, -1, -1}, {1, 1, 1}, 1);
    for (int i = 0; i < 18; ++i) {
        const Edit edit{i % 2 == 0 ? Shape{Sphere{0.4f}} : Cuboid{{0.3f, 0.2f, 0.5f}}, random_pose(random, 1),
                        static_cast<Operation>(i % 3), 1};
        ok(solid.apply(edit));
        const std::uint64_t hash = solid.hash();
        const Damage again = ok(solid.apply(edit));
        EXPECT_TRUE(again.parts.empty() && again.volumes.empty());
        EXPECT_EQ(solid.hash(), hash);
    }
}

TEST(CsgSolid, ACutterThatOnlyTouchesChangesNothing) {
    Solid solid = block({-2, -2, -2}, {2, 2, 2}, 10);
    const Mesh diamond = lathed({{0, -1}, {1, 0}, {0, 1}}, 4);
    for (const DVec3 place :
         {DVec3{3, 0, 0}, {-3, 0, 0}, {0, 3, 0}, {0, -3, 0}, {2.5, 2.5, 0}, {-2.5, -2.5, 0}})
        EXPECT_TRUE(ok(solid.apply(Edit{MeshShape{&diamond}, {place}})).parts.empty());
}

TEST(CsgSolid, NothingDecaysOverTenThousandEdits) {
    Solid solid = block({0, 0, 0}, {1, 1, 1});
    const std::array<Vec3, 4> corners{
        {{-4e-3f, -4e-3f, 0}, {4e-3f, -4e-3f, 1e-3f}, {0, 4e-3f, -4e-3f}, {0, 2e-3f, 4e-3f}}};
    Random random(5);
    Edit first;
    for (int i = 0; i < 10'000; ++i) {
        const Pose pose{{random.real(0, 1), 1, random.real(0, 1)}, random_pose(random, 1).rotation};
        first = i == 0 ? Edit{ConvexHull{corners}, pose} : first;
        ok(solid.apply(Edit{ConvexHull{corners}, pose}));
    }
    EXPECT_TRUE(is_closed(solid.surface()));
    EXPECT_GT(area_of(solid.surface()), 6.05);
    // The first cut still fits its hole exactly, and the cube that fills them all leaves no seam.
    EXPECT_TRUE(ok(solid.apply(first)).parts.empty());
    ok(solid.apply(box_edit({0, 0, 0}, {1, 1, 1}, Operation::add)));
    expect_sound(solid, 1, 1e-9);
    EXPECT_NEAR(area_of(solid.surface()), 6, 1e-6);
}

TEST(CsgSolid, ASliceAcrossTwoHolesLeavesTwoClosedHalves) {
    Solid plate = block({-3, -0.25, -1}, {3, 0.25, 1});
    for (const double x : {-1.5, 1.5})
        ok(plate.apply(Edit{Cylinder{0.5f, 1}, {{x, 0, 0}}}));
    ok(plate.apply(Hit{.direction = {0, 0, 1}, .pattern = Pattern::slice, .radius = 5}));
    const std::vector<Solid> others = plate.split();
    ASSERT_EQ(others.size(), 1U);
    for (const Solid& half : {plate, others[0]})
        expect_sound(half, (6 - polygon_area(0.5, 16)) * 0.5, 1e-4);
}

TEST(CsgSolid, ACavityIsNoPieceButWhatFloatsInItIs) {
    for (const float part_size : {0.5f, 10.0f}) {
        Solid solid = block({-1, -1, -1}, {1, 1, 1}, part_size);
        ok(solid.apply(Edit{Cuboid{}}));
        expect_sound(solid, 7);
        EXPECT_EQ(solid.piece_count(), 1);
        EXPECT_FALSE(solid.contains({0.1, 0, 0}));
        ok(solid.apply(Edit{Cuboid{{0.25f, 0.25f, 0.25f}}, {}, Operation::add}));
        EXPECT_TRUE(solid.contains({0.1, 0, 0}));
        const std::vector<Solid> loose = solid.split();
        ASSERT_EQ(loose.size(), 1U);
        expect_sound(loose[0], 0.125);
        expect_sound(solid, 7);
    }
}

TEST(CsgSolid, CutFacesShowTheInteriorAndTheRestKeepsItsLook) {
    Mesh mesh = box_mesh({0, 0, 0}, {5, 1, 1});
    for (Vertex& vertex : mesh.vertices)
        vertex = {vertex.position, {0, 1, 0}, vertex.position.x / 5, vertex.position.z};
    mesh.tints.assign(8, {10, 20, 30});
    Solid solid = ok(csg_solid({.mesh = mesh, .material = 4, .interior = 7}));
    EXPECT_EQ(ok(solid.apply(Edit{Sphere{0.6f}, {{2.4, 1, 0.3}}})).volumes.at(0).material, 7);
    const Mesh surface = solid.surface();
    ASSERT_GT(std::ranges::count(surface.facets, true, &Facet::broken), 10);
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const Vertex& a = surface.vertices[surface.indices[i]];
        const Vertex& b = surface.vertices[surface.indices[i + 1]];
        const Facet facet = surface.facets[i / 3];
        EXPECT_EQ(facet.material, facet.broken ? 7 : 4);
        if (facet.broken) {
            EXPECT_NEAR(std::hypot(a.u - b.u, a.v - b.v), length(a.position - b.position), 1e-5);
            continue;
        }
        EXPECT_NEAR(a.u, a.position.x / 5, 1e-6);
        EXPECT_NEAR(a.normal.y, 1, 1e-6);
        EXPECT_EQ(surface.tints[surface.indices[i]], (Tint{10, 20, 30}));
    }
}

TEST(CsgSolid, WithNoInteriorACutShowsTheMaterialNearby) {
    Mesh left = box_mesh({0, 0, 0}, {3, 1, 1});
    Mesh right = box_mesh({3, 0, 0}, {6, 1, 1});
    left.facets.assign(12, {.material = 1});
    right.facets.assign(12, {.material = 2});
    Solid solid = ok(csg_solid({.mesh = joined(left, right)}));
    EXPECT_EQ(solid.piece_count(), 1);
    for (const auto& [x, material] : {std::pair{2.2, 1}, {3.8, 2}}) {
        ok(solid.apply(Edit{Sphere{0.2f}, {{x, 1, 0.5}}}));
        const Facet facet = solid.cast_ray({.origin = {x + 0.01, 2, 0.52}})->facet;
        EXPECT_TRUE(facet.broken);
        EXPECT_EQ(facet.material, material);
    }
}

TEST(CsgSolid, PaintGoesThroughSoALaterCutShowsIt) {
    Solid solid = block({0, 0, 0}, {1, 1, 1});
    ok(solid.apply(box_edit({0.5, -1, -1}, {2, 2, 2}, Operation::paint, 3)));
    ok(solid.apply(box_edit({0.25, 0.5, -1}, {0.75, 2, 2})));
    for (const double x : {0.1, 0.49, 0.51, 0.9})
        EXPECT_EQ(solid.cast_ray({.origin = {x, 2, 0.3}})->facet.material, x > 0.5 ? 3 : 0);
}

TEST(CsgSolid, ALongWallHasShortLumpsBondedByTheirSections) {
    const Solid wall = block({0, 0, 0}, {60, 1.5, 0.5});
    const Structure& structure = matter_of(wall)->structure;
    ASSERT_EQ(structure.bond_end(), structure.lump_count() - 1);
    for (LumpId id = 0; id < structure.lump_end(); ++id)
        EXPECT_LT(structure.lump(id).bounds.max.x - structure.lump(id).bounds.min.x, 2.001);
    for (BondId id = 0; id < structure.bond_end(); ++id) {
        EXPECT_NEAR(structure.bond(id).joint.area, 0.75, 1e-5);
        EXPECT_NEAR(structure.bond(id).joint.center.y, 0.75, 1e-5);
        EXPECT_NEAR(structure.bond(id).joint.spread.yy, 1.5 * 1.5 / 12, 1e-5);
    }
}

TEST(CsgSolid, PiecesThatPartAtCracksAreCapped) {
    Solid solid = ok(csg_solid({.mesh = tube(1, 2, 2, 12)}));
    ok(solid.apply(Edit{Sphere{0.7f}, {{2, 0, 0}}}));
    const double volume = solid.volume();
    ok(solid.apply(Hit{.pattern = Pattern::crack, .radius = 10}));
    std::vector<Solid> pieces = solid.split();
    EXPECT_GT(pieces.size(), 8U);
    pieces.push_back(solid);
    double sum = 0;
    for (const Solid& piece : pieces) {
        EXPECT_TRUE(is_closed(piece.surface()));
        sum += volume_of(piece.surface());
    }
    EXPECT_NEAR(sum, volume, 1e-5 * volume);
}

TEST(CsgSolid, ACopySharesAllButWhatIsHit) {
    const Solid original = block({0, 0, 0}, {20, 6, 0.5});
    const std::uint64_t hash = original.hash();
    Solid copy = original;
    const std::vector<PartId> changed = ok(copy.apply(Edit{Sphere{0.3f}, {{7, 3, 0.5}}})).parts;
    EXPECT_LE(changed.size(), 4U);
    for (PartId id = 0; id < original.parts().size(); ++id)
        EXPECT_EQ(copy.parts()[id].mesh != original.parts()[id].mesh,
                  std::ranges::binary_search(changed, id));
    EXPECT_EQ(original.hash(), hash);
    EXPECT_NE(copy.hash(), hash);
}

TEST(CsgSolid, HullsFollowAHollow) {
    const Solid solid = ok(csg_solid({.mesh = tube(0.6, 0.8, 0.2, 16)}));
    Hulls hulls;
    for (PartId id = 0; id < solid.parts().size(); ++id)
        solid.append_hulls(id, hulls);
    double volume = 0;
    std::uint32_t first = 0;
    for (const std::uint32_t end : hulls.ends) {
        Hull hull;
        ASSERT_TRUE(hull.build(std::span(hulls.points).subspan(first, end - first)));
        volume += hull.volume();
        first = end;
    }
    EXPECT_GT(volume, 0.999 * solid.volume());
    EXPECT_LT(volume, 1.25 * solid.volume());
}

TEST(CsgSolid, TakesSolidsAndCuttersOfAnySize) {
    for (const double size : {0.01, 1000.0}) {
        Solid solid = block({0, 0, 0}, {size, size / 100, size});
        ok(solid.apply(Edit{Cuboid{{4096, 4096, 4096}}, {{4096 + size / 2, 0, 0}}}));
        expect_sound(solid, size * size * size / 200, size < 1 ? 1e-2 : 1e-5);
        ok(solid.apply(Edit{Sphere{1e5f}}));
        EXPECT_TRUE(solid.empty());
    }
}

TEST(CsgSolid, AModelInMillimetresHasNoMorePartsThanOneInMetres) {
    const Solid metres = block({0, 0, 0}, {20, 20, 20});
    for (const double size : {300.0, 30'000.0}) {
        Solid solid = block({0, 0, 0}, {size, size, size});
        ok(solid.apply(box_edit({0, size, 0}, {size, 1.25 * size, size}, Operation::add)));
        EXPECT_LE(solid.parts().size(), 2 * metres.parts().size());
        expect_sound(solid, 1.25 * size * size * size);
    }
}

TEST(CsgSolid, RefusesBadInputAndChangesNothing) {
    Mesh open = mesh_of(Cuboid{});
    open.indices.resize(30);
    EXPECT_TRUE(fails_with(csg_solid({}), "no triangles"));
    EXPECT_TRUE(fails_with(csg_solid({.mesh = open}), "not closed"));
    EXPECT_TRUE(fails_with(csg_solid({.mesh = box_mesh({}, {1, 0, 1})}), "encloses nothing"));
    EXPECT_TRUE(fails_with(csg_solid({.mesh = box_mesh({}, {})}), "encloses nothing"));
    EXPECT_TRUE(fails_with(csg_solid({.mesh = inside_out(mesh_of(Cuboid{}))}), "inside out"));
    EXPECT_TRUE(fails_with(csg_solid({.mesh = mesh_of(Cuboid{}), .part_size = 0}), "part_size"));

    Solid solid = block({0, 0, 0}, {1, 1, 1});
    const std::uint64_t hash = solid.hash();
    EXPECT_TRUE(fails_with(solid.apply(Edit{Sphere{1}, {{500, 0, 0}}, Operation::add}), "must lie within"));
    EXPECT_EQ(solid.hash(), hash);
}

#if __has_include(<pthread.h>)
TEST(CsgSolid, ADenseTubeIsImportedOnASmallStack) {
    struct Job {
        CsgDef def{.mesh = tube(0.9, 1, 0.5, 1000)};
        Result<Solid> solid;
    } job;
    const auto import = [](void* context) -> void* {
        static_cast<Job*>(context)->solid = csg_solid(static_cast<Job*>(context)->def);
        return nullptr;
    };
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    ASSERT_EQ(pthread_attr_setstacksize(&attributes, std::size_t{256} * 1024), 0);
    pthread_t thread;
    ASSERT_EQ(pthread_create(&thread, &attributes, import, &job), 0);
    pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    expect_sound(ok(std::move(job.solid)), polygon_area(1, 1000) - polygon_area(0.9, 1000));
}
#endif

} // namespace
} // namespace scree::test
