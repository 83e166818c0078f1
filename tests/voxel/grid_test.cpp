// The pieces below a solid: scanning meshes, finding lumps, and the mesher's own promises.
#include "solid/bit_lumps.h"
#include "solid/mesh_scan.h"
#include "solid/rays.h"
#include "voxel_checks.h"

namespace scree::test {
namespace {

constexpr ScanLattice small_lattice{.min = {-8, -8, -8}, .max = {8, 8, 8}};

int points_inside(const Mesh& mesh, const Pose& pose = {}, const ScanLattice& lattice = small_lattice) {
    MeshScan scan;
    int count = 0;
    for (const Stretch& stretch : scan.scan(mesh, 1, pose, lattice))
        count += stretch.end - stretch.begin;
    return count;
}

std::vector<Voxel> scattered_voxels(Random& random, double share, int low, int high) {
    std::vector<Voxel> voxels;
    for (int z = low; z < high; ++z)
        for (int y = low; y < high; ++y)
            for (int x = low; x < high; ++x)
                if (random.real(0, 1) < share)
                    voxels.push_back(
                        {{x, y, z}, static_cast<MaterialId>(random.whole(0, 12) / 10 + (x > 3 ? 2 : 0))});
    return voxels;
}

/// Runs its tasks last first.
class Backward final : public Executor {
public:
    int thread_count() const override { return 4; }
    void run(int count, Task task, void* context) override {
        tasks += count;
        while (count > 0)
            task(context, --count);
    }
    int tasks = 0;
};

TEST(MeshScan, PointsOnFacesEdgesAndVerticesCountOnce) {
    EXPECT_EQ(points_inside(mesh_of(Cuboid{{2, 3, 4}})), 4 * 6 * 8);

    // Each vertex and many points of each edge of this octahedron lie on rows.
    const std::array<Vec3, 6> tips{
        {{5.5f, 0, 0}, {-5.5f, 0, 0}, {0, 4, 0}, {0, -4, 0}, {0, 0, 4}, {0, 0, -4}}};
    const Mesh octahedron = mesh_of(ConvexHull{tips});
    MeshScan scan;
    int rows = 0;
    for (const Stretch& stretch : scan.scan(octahedron, 1, {}, small_lattice)) {
        const double half = 5.5 * (1 - (std::abs(stretch.y) + std::abs(stretch.z)) / 4.0);
        EXPECT_NEAR(stretch.from, -half, 1e-9);
        EXPECT_NEAR(stretch.to, half, 1e-9);
        rows += half > 0 ? 1 : 0;
    }
    EXPECT_EQ(rows, 25);
}

TEST(MeshScan, OverlappingShellsUniteAndInwardOnesAreHollow) {
    Mesh mesh = mesh_of(Cuboid{{3, 3, 3}});
    Mesh other = mesh;
    other.origin = {2, 0, 0};
    append(mesh, other);
    EXPECT_EQ(points_inside(mesh), 8 * 6 * 6);

    Mesh hollow = mesh_of(Cuboid{{1, 1, 1}});
    std::ranges::reverse(hollow.indices);
    EXPECT_EQ(points_inside(hollow), 0);
    append(hollow, mesh_of(Cuboid{{3, 3, 3}}));
    EXPECT_EQ(points_inside(hollow), 216 - 8);
}

TEST(MeshScan, AMeshFarLargerThanTheLatticeIsCutToIt) {
    EXPECT_EQ(points_inside(mesh_of(Sphere{1e6})), 16 * 16 * 16);
    EXPECT_EQ(points_inside(mesh_of(Cuboid{{1e6, 1e6, 1e6}}), {{0, 1e6 + 0.5, 0}}), 16 * 7 * 16);
    EXPECT_EQ(points_inside(mesh_of(Sphere{2}), {{0, 1e9, 0}}), 0);
}

TEST(BitLumps, MatchAFloodFill) {
    Random random(1);
    BitLumps finder;
    for (const double share : {0.0, 0.1, 0.3, 0.5, 1.0}) {
        const Dense dense(scattered_voxels(random, share, 0, 12));
        std::vector<std::uint64_t> rows(144);
        for (const Voxel& voxel : dense.list)
            rows[12 * voxel.index.z + voxel.index.y] |= std::uint64_t{1} << (52 + voxel.index.x);
        EXPECT_EQ(finder.find<std::uint64_t>(rows, 12), dense.count_pieces());
        const auto lump = [&](VoxelIndex index) {
            return finder.lump_at(12 * index.z + index.y, 52 + index.x);
        };
        for (const Voxel& voxel : dense.list)
            for (const VoxelIndex step : six_steps)
                ASSERT_TRUE(dense.at(voxel.index + step) == nullptr ||
                            lump(voxel.index + step) == lump(voxel.index));
    }
}

TEST(VoxelMesh, ScatteredVoxelsAreMeshedAndBondedExactly) {
    Random random(2);
    for (const double share : {0.05, 0.3, 0.7, 0.97}) {
        std::vector<Voxel> voxels = scattered_voxels(random, share, -3, 17);
        for (std::size_t i = 0; i < voxels.size(); i += 7)
            voxels[i].tint = {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8), 0};
        const Solid solid = ok(voxel_solid({.source = voxels, .cell = 1}));
        for (const Voxel& voxel : voxels)
            ASSERT_TRUE(voxel_at(solid, voxel.index) == voxel);
        expect_sound(solid);
    }
}

TEST(VoxelMesh, ABoxInOneChunkIsSixRectanglesAndTwoMaterialsMakeTen) {
    Solid box = box_between({0, 1, 2}, {16, 14, 15});
    EXPECT_EQ(box.parts()[0].mesh->indices.size(), 6 * 6);
    ok(box.apply(box_edit(Operation::paint, {0, 0, 0}, {16, 5, 16}, 1)));
    EXPECT_EQ(box.parts()[0].mesh->indices.size(), 10 * 6);
}

TEST(VoxelMesh, OcclusionCountsTheVoxelsAtEachCornerAlsoAfterAnEdit) {
    Random random(3);
    const std::vector<Voxel> voxels = scattered_voxels(random, 0.85, -5, 5);
    Solid solid = ok(voxel_solid({.source = voxels, .cell = 1, .ambient_occlusion = true}));
    ok(solid.apply(box_edit(Operation::remove, {0, 0, 0}, {9, 9, 9})));
    expect_sound(solid);

    const Dense dense(voxels_of(solid));
    std::array<int, 4> ambient_by_level{};
    for_each_face(solid, [&](VoxelIndex index, VoxelIndex normal, const Mesh& mesh, std::size_t quad) {
        const Vertex* corners = &mesh.vertices[4 * quad];
        for (int corner = 0; corner < 4; ++corner) {
            const auto away_from = [&](int other) {
                return index_at(normalized(to_double(corners[corner].position - corners[other].position)));
            };
            const auto filled = [&](VoxelIndex step) { return dense.at(index + normal + step) ? 1 : 0; };
            const VoxelIndex u = away_from(corner ^ 1);
            const VoxelIndex v = away_from(corner ^ 2);
            const int level = filled(u) + filled(v) == 2 ? 3 : filled(u) + filled(v) + filled(u + v);
            const int ambient = mesh.tints[4 * quad + corner].ambient;
            const int known = std::exchange(ambient_by_level[level], ambient);
            ASSERT_TRUE(known == 0 || known == ambient);
        }
    });
    EXPECT_EQ(ambient_by_level[0], 255);
    for (int level = 1; level < 4; ++level)
        EXPECT_TRUE(ambient_by_level[level] > 0 && ambient_by_level[level] < ambient_by_level[level - 1]);
}

TEST(VoxelMesh, IsTheSameWithoutSimdAndOnAnyThreads) {
    const auto make = [](const SolidContext& context) {
        Solid solid = ok(
            voxel_solid({.source = Sphere{22},
                         .cell = 1,
                         .paint = [](DVec3 p, MaterialId& material, Tint&) { material = p.x > p.y ? 1 : 0; },
                         .ambient_occlusion = true},
                        context));
        ok(solid.apply(Hit{.position = {3, 20, 1}, .radius = 9}, context));
        return solid;
    };
    Backward backward;
    const Solid usual = make({});
    const Solid other = make({.executor = &backward, .scalar = true});
    const Mesh a = matter_of(usual)->Matter::surface();
    const Mesh b = matter_of(other)->Matter::surface();
    EXPECT_GT(backward.tasks, 1);
    EXPECT_EQ(usual.hash(), other.hash());
    EXPECT_TRUE(a.indices == b.indices && a.facets == b.facets && a.tints == b.tints);
    EXPECT_TRUE(std::ranges::equal(a.vertices, b.vertices, {}, &Vertex::position, &Vertex::position));
}

TEST(VoxelRays, HitWhatTheTrianglesDo) {
    Random random(4);
    Solid solid = ok(voxel_solid({.source = Capsule{1, 1}, .cell = 0.07, .material = 2}));
    for (int i = 0; i < 12; ++i)
        ok(solid.apply(Edit{
            Sphere{0.6f}, {random_point(random, 1.3)}, i % 3 == 0 ? Operation::add : Operation::remove, 1}));
    int hits = 0;
    for (int i = 0; i < 300; ++i) {
        const DVec3 origin = random_point(random, i % 2 == 0 ? 1 : 20);
        const Vec3 direction = i % 10 == 0 ? Vec3{0, -1, 0} : to_float(random_point(random, 1.5) - origin);
        const Ray ray = *unit_ray({origin, direction, random.real(1, 50)});
        const std::optional<SurfaceHit> hit = solid.cast_ray(ray);
        const std::optional<SurfaceHit> expected = matter_of(solid)->Matter::cast_ray(ray);
        ASSERT_EQ(hit.has_value(), expected.has_value()) << i;
        if (!hit)
            continue;
        ++hits;
        EXPECT_NEAR(hit->distance, expected->distance, 1e-3);
        EXPECT_GT(dot(hit->normal, expected->normal), 0.999f);
        EXPECT_TRUE(hit->facet == expected->facet);
    }
    EXPECT_GT(hits, 60);
}

TEST(VoxelRays, OneThatStartsOnAFaceHitsItAtOnce) {
    const Solid box = box_between({0, 0, 0}, {16, 16, 16});
    EXPECT_EQ(box.cast_ray({{0, 3, 3}, {1, 0, 0}})->distance, 0);
    EXPECT_EQ(box.cast_ray({{3, 16, 3}, {0, -1, 0}})->distance, 0);
    EXPECT_FALSE(box.cast_ray({{3, 16, 3}, {0, 1, 0}}));
}

TEST(VoxelHulls, AFewBoxesCoverEachPartAndLeaveADoorwayOpen) {
    const auto boxes_of = [](const Solid& solid) {
        Hulls hulls;
        solid.append_hulls(0, hulls);
        std::vector<Box> boxes;
        boxes.reserve(hulls.ends.size());
        for (const std::uint32_t end : hulls.ends)
            boxes.push_back({to_double(hulls.points[end - 8]), to_double(hulls.points[end - 1])});
        return boxes;
    };
    const auto covered = [](const std::vector<Box>& boxes, DVec3 point) {
        return std::ranges::any_of(boxes, [&](const Box& box) { return contains(box, point); });
    };
    Solid wall = box_between({0, 0, 0}, {16, 16, 4});
    EXPECT_EQ(boxes_of(wall).size(), 1);
    ok(wall.apply(box_edit(Operation::remove, {5, 0, 0}, {11, 12, 4})));
    EXPECT_FALSE(covered(boxes_of(wall), {8, 6, 2}));

    for (const Solid& solid :
         {wall, ok(voxel_solid({.source = Sphere{8}, .pose = {{8, 8, 8}}, .cell = 1}))}) {
        const std::vector<Box> boxes = boxes_of(solid);
        double volume = 0;
        for (const Box& box : boxes)
            volume += Moments::box(box).size;
        EXPECT_LE(boxes.size(), 8);
        EXPECT_LT(volume, 1.6 * solid.volume());
        for (const Voxel& voxel : voxels_of(solid))
            ASSERT_TRUE(covered(boxes, center_of(voxel.index)));
    }
}

} // namespace
} // namespace scree::test
