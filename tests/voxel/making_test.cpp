#include <scree/field.h>

#include "voxel_checks.h"

namespace scree::test {
namespace {

template <class Density>
VoxelField field_of(Box bounds, Density density) {
    return {bounds, [=](std::span<const Vec3> points, std::span<float> values, std::span<MaterialId>) {
                std::ranges::transform(points, values.begin(), density);
            }};
}

/// Below zero inside, in the shape's own frame.
double depth_in(const Shape& shape, DVec3 p) {
    if (const auto* ball = std::get_if<Sphere>(&shape))
        return length(p) - ball->radius;
    if (const auto* rod = std::get_if<Capsule>(&shape))
        return length(p - DVec3{0, std::clamp<double>(p.y, -rod->half_height, rod->half_height), 0}) -
               rod->radius;
    if (const auto* rod = std::get_if<Cylinder>(&shape))
        return std::max(length(horizontal(p)) - rod->radius, std::abs(p.y) - rod->half_height);
    const Vec3 half = std::get<Cuboid>(shape).half_extents;
    return std::max({std::abs(p.x) - half.x, std::abs(p.y) - half.y, std::abs(p.z) - half.z});
}

TEST(VoxelSolid, HoldsTheVoxelsWhoseCentresAreInItsShape) {
    Random random(1);
    const Cuboid box{{7, 3, 5}};
    const Mesh mesh = mesh_of(Cuboid{box.half_extents / 2});
    std::vector<Vec3> corners;
    corners.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices)
        corners.push_back(vertex.position * 2);
    for (const Shape& shape : {Shape(Sphere{8}), Shape(Capsule{4, 5}), Shape(Cylinder{6, 4}), Shape(box),
                               Shape(ConvexHull{corners}), Shape(MeshShape{&mesh, 2})})
        for (const Quat rotation :
             {Quat{}, axis_angle({0, 0, 1}, std::numbers::pi / 2), random_rotation(random)}) {
            const Pose pose{random_point(random, 1), rotation};
            const Solid solid = ok(voxel_solid({.source = shape, .pose = pose, .cell = 1}));
            int wrong = 0;
            for (int i = 0; i < 22 * 22 * 22; ++i) {
                const DVec3 center = center_of({i % 22 - 11, i / 22 % 22 - 11, i / 484 - 11});
                const double depth = depth_in(shape.index() > 3 ? box : shape, to_local(pose, center));
                wrong += std::abs(depth) > 1e-4 && solid.contains(center) != (depth < 0) ? 1 : 0;
            }
            EXPECT_EQ(wrong, 0) << "shape " << shape.index();
        }
}

TEST(VoxelSolid, ASphereOf32CellsHasItsVolumeAndItsInertia) {
    const Solid ball = ok(voxel_solid({.source = Sphere{2}, .pose = {{5, 0, 1}}, .cell = 2.0 / 32}));
    const MassProperties mass = ball.mass_properties();
    EXPECT_NEAR(mass.volume / (32 * std::numbers::pi / 3), 1, 0.005);
    EXPECT_NEAR(length(mass.center - DVec3{5, 0, 1}), 0, 1e-9);
    EXPECT_NEAR(mass.inertia.yy / (0.4 * mass.mass * 4), 1, 0.005);
    EXPECT_TRUE(is_closed(ball.surface()));
}

TEST(VoxelSolid, MixedMaterialsWeighWhatTheirCubesDo) {
    const std::array materials{Material{.density = 100}, Material{.density = 2000},
                               Material{.density = 7800}};
    const double cell = 0.3;
    const Solid solid = ok(voxel_solid({.source = Capsule{1.5f, 2},
                                        .pose = {{1, 2, -1}, axis_angle({0.6f, 0, 0.8f}, 1)},
                                        .cell = cell,
                                        .paint = [](DVec3 p, MaterialId& material, Tint&) {
                                            material =
                                                static_cast<MaterialId>(static_cast<int>(p.x + p.y + 99) % 3);
                                        }}));
    Moments sum;
    for (const Voxel& voxel : voxels_of(solid)) {
        const DVec3 center = center_of(voxel.index, cell);
        sum += Moments::box(expanded({center, center}, cell / 2)) * materials[voxel.material].density;
    }
    const MassProperties expected = mass_properties_of(sum, 0);
    const MassProperties found = solid.mass_properties(Materials(materials));
    EXPECT_NEAR(found.mass, expected.mass, 1e-6);
    EXPECT_NEAR(length(found.center - expected.center), 0, 1e-9);
    for (const DVec3 axis : {DVec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})
        EXPECT_NEAR(length(found.inertia * axis - expected.inertia * axis), 0, 1e-5);
}

TEST(VoxelSolid, AJointIsTheAreaThatTwoChunksShare) {
    for (const auto& [min, max, normal] : {std::tuple(DVec3{-2, 1, 2}, DVec3{2, 4, 8}, DVec3{1, 0, 0}),
                                           {{1, -2, 2}, {4, 2, 8}, {0, 1, 0}},
                                           {{1, 2, -2}, {4, 8, 2}, {0, 0, 1}}}) {
        const Solid beam = box_between(min, max);
        const Joint joint = matter_of(beam)->structure.bond(0).joint;
        const DVec3 side = max - min - normal * 4;
        EXPECT_EQ(joint.area, 18);
        EXPECT_TRUE(to_double(joint.center) == (min + max) / 2 && to_double(joint.normal) == normal);
        const DVec3 spread{side.x * side.x / 12, side.y * side.y / 12, side.z * side.z / 12};
        EXPECT_NEAR(length(joint.spread * DVec3{1, 1, 1} - spread), 0, 1e-9);
    }
}

TEST(VoxelSolid, UniformSpaceTakesNoRoomForItsVoxels) {
    const Solid block = box_between({0, 0, 0}, {256, 256, 256});
    EXPECT_LT(matter_of(block)->bytes(), 256 * 256 * 256 / 8 / 3) << "a third of a bit for each voxel";
}

TEST(VoxelSolid, AFieldGivesItsShapeAndItsMaterials) {
    const auto ring = [](std::span<const Vec3> points, std::span<float> values,
                         std::span<MaterialId> materials) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            const Vec3 p = points[i];
            values[i] = length(Vec3{length(Vec3{p.x, 0, p.z}) - 1, p.y, 0}) - 0.4f;
            materials[i] = p.x > 0 ? 3 : materials[i];
        }
    };
    const Solid solid =
        ok(voxel_solid({.source = VoxelField{{{-2, -1, -2}, {2, 1, 2}}, ring}, .cell = 0.05, .material = 5}));
    EXPECT_EQ(voxel_at(solid, {-20, 0, 0})->material, 5);
    EXPECT_NEAR(solid.volume() / (2 * std::numbers::pi * std::numbers::pi * 0.16), 1, 0.02);
    EXPECT_EQ(voxel_at(solid, {20, 0, 0})->material, 3);
    EXPECT_FALSE(solid.cast_ray({{0, 5, 0}}));
}

TEST(VoxelSolid, AnImplicitFieldGivesALandscape) {
    const Field hills = Field::half_space().roughened({.amplitude = 3, .wavelength = 20}).made_of(4);
    const auto sample = [&](auto points, auto values, auto materials) {
        ok(hills.evaluate(points, values, materials));
    };
    const Solid land =
        ok(voxel_solid({.source = VoxelField{{{-9, -8, -9}, {9, 4, 9}}, sample}, .cell = 0.5}));
    for (int i = -8; i < 8; ++i) {
        const Ray down{{i + 0.25, 9, 0.25 - i}};
        EXPECT_NEAR(land.cast_ray(down)->distance, ok(hills.cast_ray(down))->distance, 0.27);
        EXPECT_EQ(land.cast_ray(down)->facet.material, 4);
    }
}

TEST(VoxelSolid, AFieldWithNoEndStopsAtItsBounds) {
    const Solid slab = ok(
        voxel_solid({.source = field_of({{-3, -9, 0}, {17, 9, 5}}, [](Vec3 p) { return p.y; }), .cell = 1}));
    EXPECT_EQ(slab.volume(), 20 * 9 * 5);
}

TEST(VoxelSolid, AMeshGivesEachVoxelItsNearestFacet) {
    Mesh mesh = mesh_of(Cuboid{{10, 10, 10}});
    const auto material_toward = [](DVec3 p) {
        const double far = std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)});
        const auto* const way = std::ranges::find_if(
            six_steps, [&](VoxelIndex s) { return s.x * p.x + s.y * p.y + s.z * p.z == far; });
        return static_cast<MaterialId>(way - six_steps.begin());
    };
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
            return to_double(mesh.vertices[mesh.indices[i + k]].position);
        };
        mesh.facets.push_back({material_toward(corner(0) + corner(1) + corner(2))});
    }
    mesh.tints.assign(mesh.vertices.size(), {10, 20, 30});
    const Pose pose{{3.1, 20.2, -4.3}};
    const std::vector<Voxel> voxels =
        voxels_of(ok(voxel_solid({.source = MeshShape{&mesh}, .pose = pose, .cell = 1})));
    ASSERT_EQ(voxels.size(), 8000);
    for (const Voxel& voxel : voxels)
        ASSERT_TRUE(
            voxel ==
            (Voxel{voxel.index, material_toward(to_local(pose, center_of(voxel.index))), {10, 20, 30}}));
}

TEST(VoxelSolid, AnImageIsCastAlongZWithItsTopUp) {
    const Image image{2, 2, {1, 0, 0, 255, 2, 0, 0, 255, 3, 0, 0, 255, 4, 0, 0, 0}};
    const Solid solid =
        ok(voxel_solid({.source = Cuboid{{4, 4, 4}}, .cell = 1, .projection = {&image, {}, 4, 8}}));
    EXPECT_EQ(voxel_at(solid, {-1, 3, 2})->tint.r, 1);
    EXPECT_EQ(voxel_at(solid, {1, 0, -4})->tint.r, 2);
    EXPECT_EQ(voxel_at(solid, {2, -1, 0})->tint.r, 3) << "it repeats";
    EXPECT_EQ(voxel_at(solid, {0, -1, 0})->tint.r, 255) << "a clear pixel";
}

TEST(VoxelSolid, OfListedVoxelsInOnePlaceTheLastCounts) {
    const std::array<Voxel, 3> voxels{{{{1, 2, 3}, 1}, {{-400'000, 0, 500'000}, 2}, {{1, 2, 3}, 3}}};
    Solid solid = ok(voxel_solid({.source = voxels, .cell = 1}));
    EXPECT_TRUE(voxels_of(solid) == (std::vector{voxels[2], voxels[1]}));
    const Mesh cube = mesh_of(Cuboid{});
    EXPECT_EQ(ok(solid.apply(Edit{MeshShape{&cube, 1e6}})).volumes.size(), 1)
        << "and space between costs nothing";
}

TEST(VoxelSolid, ACellOverTheMemoryLimitIsRefusedWithOneThatFits) {
    int samples = 0;
    const auto counting =
        field_of({{}, {100, 100, 100}}, [&](Vec3) { return static_cast<float>(++samples); });
    EXPECT_TRUE(fails_with(voxel_solid({.source = counting, .cell = 0.001}), "over the limit of 1024 MiB"));
    EXPECT_EQ(samples, 0);

    VoxelDef def{.source = Sphere{10}, .cell = 0.001, .max_bytes = 1 << 20};
    const Error error = voxel_solid(def).error();
    EXPECT_EQ(error.code, ErrorCode::over_limit);
    def.cell = std::stod(error.message.substr(error.message.rfind("cell of ") + 8));
    EXPECT_LT(matter_of(ok(voxel_solid(def)))->bytes(), def.max_bytes);
    def.cell *= 0.9;
    EXPECT_TRUE(fails_with(voxel_solid(def), "would fit"));
}

TEST(VoxelSolid, BadDefinitionsAreNamed) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const Box box{{}, {1, 1, 1}};
    const Image broken{4, 4, {1, 2, 3}};
    const std::array<Voxel, 1> far{{{{0, max_voxel_index, 0}}}};
    Mesh open = mesh_of(Cuboid{});
    open.indices.resize(33);
    EXPECT_TRUE(fails_with(voxel_solid({.cell = 0}), "cell"));
    EXPECT_TRUE(fails_with(voxel_solid({.cell = nan}), "cell"));
    EXPECT_TRUE(fails_with(voxel_solid({.source = Sphere{-1}}), "radius"));
    EXPECT_TRUE(fails_with(voxel_solid({.pose = {{nan, 0, 0}}}), "pose"));
    EXPECT_TRUE(fails_with(voxel_solid({.pose = {{1e7, 0, 0}}}), "origin"));
    EXPECT_TRUE(fails_with(voxel_solid({.source = MeshShape{&open}}), "not closed"));
    EXPECT_TRUE(fails_with(voxel_solid({.source = VoxelField{box}}), "sample"));
    EXPECT_TRUE(fails_with(voxel_solid({.source = field_of({}, [](Vec3) { return 0.0f; })}), "bounds"));
    EXPECT_TRUE(
        fails_with(voxel_solid({.source = field_of(box, [](Vec3 p) { return std::sqrt(0.5f - p.x); })}),
                   "NaN at (0.55,"));
    EXPECT_TRUE(fails_with(voxel_solid({.projection = {&broken}}), "projection.image"));
    EXPECT_TRUE(fails_with(voxel_solid({.source = far}), "source[0].index"));
}

TEST(VoxelBooleans, FollowTheSetsOfVoxels) {
    const Solid a = box_between({-5, 0, 0}, {20, 10, 10}, 1);
    const Solid b = box_between({10, 4, -3}, {30, 20, 7}, 2);
    // The same box, on a finer grid, lying along another axis somewhere else.
    const Solid moved = ok(voxel_solid({.source = Cuboid{{8, 10, 5}}, .cell = 0.5, .material = 2}));
    const Pose pose{{20, 12, 2}, axis_angle({0, 0, 1}, std::numbers::pi / 2)};
    for (const auto& [operation, volume] : {std::pair(Boolean::unite, 2500 + 3200 - 420),
                                            {Boolean::subtract, 2500 - 420},
                                            {Boolean::intersect, 420}}) {
        const Solid result = ok(combine_voxels(a, b, operation));
        EXPECT_EQ(result.volume(), volume);
        EXPECT_EQ(result.hash(), ok(combine_voxels(a, moved, operation, pose)).hash());
        expect_sound(result);
    }
    const Solid both = ok(combine_voxels(a, b, Boolean::unite));
    EXPECT_EQ(voxel_at(both, {15, 5, 5})->material, 1);
    EXPECT_EQ(voxel_at(both, {15, 15, 5})->material, 2);
    EXPECT_EQ(a.volume(), 2500);
    EXPECT_TRUE(ok(combine_voxels(a, a, Boolean::subtract)).empty());
    EXPECT_TRUE(fails_with(combine_voxels(a, Solid(), Boolean::unite), "b is not"));
    EXPECT_TRUE(fails_with(combine_voxels(a, b, Boolean::unite, {{1e8, 0, 0}}), "origin"));
}

} // namespace
} // namespace scree::test
