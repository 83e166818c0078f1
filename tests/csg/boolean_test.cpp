#include "csg/models.h"
#include "support/results.h"

namespace scree::test {
namespace {

const Mesh unit_cube = box_mesh({0, 0, 0}, {1, 1, 1});

Mesh closed(Result<Mesh> result) {
    Mesh mesh = ok(std::move(result));
    EXPECT_TRUE(is_closed(mesh));
    return mesh;
}

Mesh random_shape(Random& random) {
    const float size = random.single(0.5, 1);
    switch (random.whole(0, 2)) {
    case 0: return mesh_of(Sphere{size});
    case 1: return mesh_of(Cuboid{{size, 0.5f, 1}});
    default: return tube(size / 2, size, 0.5, 4);
    }
}

TEST(Boolean, VolumesAndAreasOfUnionAndIntersectionAddUp) {
    Random random(1);
    for (int i = 0; i < 60; ++i) {
        const Mesh a = placed(random_shape(random), random_pose(random, 0.5));
        const Mesh b = placed(random_shape(random), random_pose(random, 0.5));
        const Mesh either = closed(boolean(a, b, Boolean::unite));
        const Mesh both = closed(boolean(a, b, Boolean::intersect));
        EXPECT_NEAR(volume_of(either) + volume_of(both), volume_of(a) + volume_of(b), 1e-5);
        EXPECT_NEAR(area_of(either) + area_of(both), area_of(a) + area_of(b), 1e-4);
        EXPECT_NEAR(volume_of(closed(boolean(a, b, Boolean::subtract))), volume_of(a) - volume_of(both),
                    1e-5);
    }
}

TEST(Boolean, ShapesThatShareCornersEdgesAndPlanesGiveWhatTheirSoupDoes) {
    Random random(2);
    const std::array shapes{mesh_of(Sphere{1}), mesh_of(Cuboid{}), tube(0.5, 1, 0.5, 4),
                            lathed({{0, -1}, {1, 0}, {0, 1}}, 4)};
    const auto shape = [&] {
        return placed(shapes[random.whole(0, 3)],
                      {{random.whole(-1, 1) * 0.5, random.whole(-1, 1) * 0.5, random.whole(-1, 1) * 0.5}});
    };
    for (int i = 0; i < 60; ++i) {
        const Mesh a = shape();
        const Mesh b = shape();
        const Mesh either = closed(boolean(a, b, Boolean::unite));
        const Mesh soup = closed(unite(joined(a, b)));
        EXPECT_NEAR(volume_of(either) + volume_of(closed(boolean(a, b, Boolean::intersect))),
                    volume_of(a) + volume_of(b), 1e-5);
        EXPECT_NEAR(volume_of(soup), volume_of(either), 1e-5);
        EXPECT_NEAR(area_of(soup), area_of(either), 1e-4);
    }
}

TEST(Boolean, AMeshLessItselfIsEmpty) {
    Random random(3);
    for (int i = 0; i < 10; ++i) {
        const Mesh a = placed(random_shape(random), random_pose(random, 5));
        EXPECT_TRUE(ok(boolean(a, a, Boolean::subtract)).indices.empty());
        EXPECT_EQ(ok(boolean(a, a, Boolean::unite)).indices.size(), a.indices.size());
    }
}

TEST(Boolean, BoxesOnALatticeMatchACountOfVoxels) {
    Random random(4);
    for (int round = 0; round < 12; ++round) {
        Voxels voxels(5);
        voxels.edit({{1, 1, 1}, {5, 5, 5}}, [](int) { return 0; });
        Mesh mesh = box_mesh({1, 1, 1}, {5, 5, 5});
        for (int i = 0; i < 6; ++i) {
            const Box box = lattice_box(random, 5);
            const bool add = random.whole(0, 1) == 0;
            voxels.edit(box, [&](int) { return add ? 0 : Voxels::air; });
            mesh =
                closed(boolean(mesh, box_mesh(box.min, box.max), add ? Boolean::unite : Boolean::subtract));
            ASSERT_NEAR(volume_of(mesh), voxels.volume(), 1e-4);
            ASSERT_NEAR(area_of(mesh), voxels.area(), 1e-4);
        }
    }
}

TEST(Boolean, BoxesThatShareAFaceUniteAtEveryOffset) {
    for (int i = 0; i < 1000; ++i) {
        const double slide = i / 999.0;
        const Mesh both =
            closed(boolean(unit_cube, box_mesh({1, slide, 0}, {2, 1 + slide, 1}), Boolean::unite));
        ASSERT_NEAR(volume_of(both), 2, 1e-6);
        ASSERT_NEAR(area_of(both), 12 - 2 * (1 - slide), 1e-5);
    }
}

TEST(Boolean, ACubeLessTwoShiftedCopiesIsHalfOfIt) {
    const Mesh once = closed(boolean(unit_cube, placed(unit_cube, {{0.5, 0.5, 0}}), Boolean::subtract));
    const Mesh twice = closed(boolean(once, placed(unit_cube, {{0, 0.5, 0}}), Boolean::subtract));
    EXPECT_DOUBLE_EQ(volume_of(twice), 0.5);
    EXPECT_DOUBLE_EQ(area_of(twice), 4);
}

TEST(Boolean, ACylinderPiercesAThinSlab) {
    const Mesh slab = mesh_of(Cuboid{{20, 0.0255f, 8}});
    for (const double x : {-7.5, -7.51}) {
        const Mesh pierced =
            closed(boolean(slab, placed(mesh_of(Cylinder{3, 1}), {{x, 0, 0}}), Boolean::subtract));
        EXPECT_NEAR(volume_of(pierced), (40 * 16 - polygon_area(3, 16)) * 0.051, 3e-4);
    }
}

TEST(Boolean, ABoxLessASphereIsAlikeAtEveryScale) {
    for (const float size : {0.01f, 0.1f, 10.0f, 1000.0f}) {
        // The ball is the same in each octant.
        const Mesh ball = fine_sphere(0.7f * size, 3);
        const Mesh rest = closed(boolean(box_mesh({}, {size, size, size}), ball, Boolean::subtract));
        EXPECT_NEAR(volume_of(rest) / (std::pow(size, 3) - volume_of(ball) / 8), 1, 1e-6);
    }
}

TEST(Boolean, OriginsFarFromZeroCostNoPrecision) {
    Mesh a = unit_cube;
    Mesh b = unit_cube;
    a.origin = {6e6, 0, -4e6};
    b.origin = a.origin + DVec3{0.25, 0.5, 0};
    const Mesh both = closed(boolean(a, b, Boolean::intersect));
    EXPECT_EQ(both.origin, a.origin);
    EXPECT_EQ(bounds_of(both).min, (DVec3{0.25, 0.5, 0}));
    EXPECT_DOUBLE_EQ(volume_of(both), 0.375);
}

TEST(Boolean, FacesKeepTheirSourcesAttributes) {
    Mesh a = unit_cube;
    Mesh b = placed(fine_sphere(0.5f, 2), {{1, 0.9, 0.8}});
    for (Vertex& vertex : a.vertices)
        vertex.u = vertex.position.x + 2 * vertex.position.y;
    a.facets.assign(12, {.material = 3});
    b.facets.assign(b.indices.size() / 3, {.material = 5});
    const Mesh rest = closed(boolean(a, b, Boolean::subtract));
    ASSERT_GT(std::ranges::count(rest.facets, 5, &Facet::material), 10);
    for (std::size_t i = 0; i < rest.indices.size(); ++i) {
        const Vertex& vertex = rest.vertices[rest.indices[i]];
        if (rest.facets[i / 3].material == 3)
            EXPECT_NEAR(vertex.u, vertex.position.x + 2 * vertex.position.y, 1e-5);
        else
            EXPECT_GT(dot(vertex.normal, normalized(Vec3{1, 0.9f, 0.8f} - vertex.position)), 0.9999f);
    }
}

/// With its slivers left in, this one has twice the triangles by the eleventh ring, and is soon refused.
TEST(Boolean, AResultThatIsFedBackStaysSimpleAndKeepsItsAttributes) {
    const auto painted = [](Mesh mesh, MaterialId material) {
        for (Vertex& vertex : mesh.vertices)
            vertex.u = vertex.position.x + 10.0f * static_cast<float>(material);
        mesh.facets.assign(mesh.indices.size() / 3, {material});
        return mesh;
    };
    Random random(10);
    const Mesh ring = tube(0.4, 0.8, 0.3, 7);
    Mesh whole = painted(box_mesh({-1, -1, -1}, {1, 1, 1}), 0);
    for (MaterialId i = 0; i < 14; ++i)
        whole = closed(boolean(whole, painted(placed(ring, random_pose(random, 1)), i + 1),
                               i % 3 == 2 ? Boolean::unite : Boolean::subtract));
    EXPECT_LT(whole.facets.size(), 4000U);
    ASSERT_EQ(3 * whole.facets.size(), whole.indices.size());
    for (std::size_t i = 0; i < whole.indices.size(); ++i) {
        const Vertex& vertex = whole.vertices[whole.indices[i]];
        const Facet facet = whole.facets[i / 3];
        ASSERT_NEAR(vertex.u, vertex.position.x + 10.0 * facet.material, 2e-3);
    }
}

TEST(Unite, KeepsWhereTheWindingNumberIsAboveZero) {
    const Mesh big = box_mesh({-1, -1, -1}, {2, 2, 2});
    EXPECT_DOUBLE_EQ(area_of(closed(unite(joined(big, unit_cube)))), 54);
    EXPECT_DOUBLE_EQ(volume_of(closed(unite(joined(big, inside_out(unit_cube))))), 26);
    EXPECT_DOUBLE_EQ(area_of(closed(unite(joined(unit_cube, unit_cube)))), 6);
    EXPECT_TRUE(ok(unite(inside_out(unit_cube))).indices.empty());
    EXPECT_TRUE(ok(unite(joined(unit_cube, inside_out(unit_cube)))).indices.empty());
}

/// By the solid angles of its triangles.
bool winds_round(const Mesh& mesh, DVec3 point) {
    double half_angle = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](int k) {
            return normalized(to_double(mesh.vertices[mesh.indices[i + k]].position) - point);
        };
        const auto [a, b, c] = std::array{corner(0), corner(1), corner(2)};
        half_angle += std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
    }
    return half_angle > std::numbers::pi;
}

TEST(Unite, UntanglesAMeshWhoseCornersAreScrambled) {
    Random random(5);
    int inside = 0;
    for (int round = 0; round < 24; ++round) {
        // On a lattice, it also has flat, doubled and coplanar faces.
        const bool on_lattice = round % 3 != 0;
        const auto whole = [&] { return static_cast<float>(random.whole(-1, 1)); };
        Mesh tangle = on_lattice ? joined(unit_cube, unit_cube) : mesh_of(Sphere{1});
        for (Vertex& vertex : tangle.vertices)
            vertex.position = on_lattice ? Vec3{whole(), whole(), whole()}
                                         : vertex.position + to_float(random_point(random, 0.7));
        const Mesh clean = closed(unite(tangle));
        for (int i = 0; i < 10; ++i) {
            const DVec3 point = random_point(random, 0.8);
            inside += winds_round(tangle, point) ? 1 : 0;
            EXPECT_EQ(winds_round(clean, point), winds_round(tangle, point));
        }
    }
    EXPECT_GT(inside, 30);
}

TEST(Boolean, RefusesBadMeshesByName) {
    Mesh open = unit_cube;
    open.indices.resize(33);
    Mesh not_finite = unit_cube;
    not_finite.vertices[2].position.y = std::numeric_limits<float>::quiet_NaN();
    Mesh out_of_range = unit_cube;
    out_of_range.indices[4] = 8;
    Mesh far = unit_cube;
    far.origin.x = 1e200;
    EXPECT_TRUE(fails_with(boolean(unit_cube, open, Boolean::unite), "b: the mesh is not closed"));
    EXPECT_TRUE(fails_with(boolean(not_finite, unit_cube, Boolean::unite), "a: vertex 2 is NaN"));
    EXPECT_TRUE(fails_with(unite(out_of_range), "out of range"));
    EXPECT_TRUE(fails_with(unite({}), "no triangles"));
    EXPECT_TRUE(fails_with(unite(far), "must lie within"));
}

TEST(Boolean, RefusesTooManyTriangles) {
    Mesh huge = unit_cube;
    huge.indices.resize(3 * (max_csg_triangles + 1));
    EXPECT_TRUE(fails_with(unite(huge), "the limit is 2000000"));
    EXPECT_EQ(csg_solid({.mesh = std::move(huge)}).error().code, ErrorCode::over_limit);
}

TEST(Unite, RefusesAHopelessTangle) {
    Mesh heap = unit_cube;
    for (int i = 0; i < 11; ++i)
        heap = joined(heap, heap);
    EXPECT_TRUE(fails_with(unite(heap), "too tangled"));
}

} // namespace
} // namespace scree::test
