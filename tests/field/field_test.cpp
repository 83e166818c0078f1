#include "fields.h"

#include "field/evaluator.h"

namespace scree::test {
namespace {

float value_at(const Field& field, Vec3 point) {
    float value = 0;
    ok(field.evaluate({&point, 1}, {&value, 1}));
    return value;
}

MaterialId material_at(const Field& field, Vec3 point) {
    float value = 0;
    MaterialId material = 0;
    ok(field.evaluate({&point, 1}, {&value, 1}, {&material, 1}));
    return material;
}

std::vector<Vec3> random_points(Random& random, int count, double reach) {
    std::vector<Vec3> points(count);
    for (Vec3& point : points)
        point = random_point(random, reach);
    return points;
}

TEST(Field, PrimitivesGiveTheirDistances) {
    EXPECT_FLOAT_EQ(value_at(ball(2, {1, 0, 0}), {1, 3, 4}), 3);
    EXPECT_FLOAT_EQ(value_at(Field::shape(Capsule{1, 2}), {3, 6, 0}), 4);
    EXPECT_FLOAT_EQ(value_at(Field::shape(Cylinder{1, 2}), {4, 6, 0}), 5);
    EXPECT_FLOAT_EQ(value_at(Field::shape(Cuboid{{1, 2, 3}}), {0.5f, 0, 0}), -0.5f);
    EXPECT_FLOAT_EQ(value_at(Field::torus(3, 1), {0, 4, 0}), 4);
    EXPECT_FLOAT_EQ(value_at(Field::half_space(), {7, -2, 1}), -2);
    EXPECT_FLOAT_EQ(value_at(ball(1).scaled(3).inflated(1), {0, 0, 6}), 2);
    EXPECT_NEAR(value_at(Field::blobs(std::array{Blob{{1, 0, 0}, 1}}, 0.5f), {1.2f, 0, 0}), -0.8f, 1e-5);
}

TEST(Field, AConcaveMeshIsTheUnionOfItsBoxes) {
    const Field mesh = Field::shape(MeshShape{&cross_mesh()});
    const Field boxes =
        Field::shape(Cuboid{{0.8f, 0.2f, 0.3f}}).united(Field::shape(Cuboid{{0.25f, 0.7f, 0.2f}}));
    Random random(1);
    for (Vec3 point : random_points(random, 500, 0.9)) {
        // On the diagonals of faces, where a ray meets two triangles.
        point.y = random.whole(0, 1) == 0 ? point.y : point.z / 1.5f;
        const float expected = value_at(boxes, point);
        if (expected > 0)
            EXPECT_NEAR(value_at(mesh, point), expected, 1e-5);
        else
            EXPECT_LE(value_at(mesh, point), 0);
    }
}

TEST(Field, BlendingJoinsWhatIsNearlyTouching) {
    const std::array blobs{Blob{{-1.05f, 0, 0}, 1}, Blob{{1.05f, 0, 0}, 1}};
    EXPECT_GT(value_at(Field::blobs(blobs, 0), {}), 0);
    EXPECT_LT(value_at(Field::blobs(blobs, 0.5f), {}), 0);
    EXPECT_NEAR(value_at(ball(1, {-1.05, 0, 0}).united(ball(1, {1.05, 0, 0}), 0.4f), {}), 0.05 - 0.4 / 4,
                1e-6);
}

TEST(Field, BendAndTwistCarryPointsAlongArcs) {
    const Field bead = ball(0.1f, {0.5, 2, 0});
    for (const double rate : {-1.2, 0.001, 0.3, 1.5}) {
        const double angle = 2 * rate;
        const double radius = 1 / rate - 0.5;
        const Vec3 bent = to_float({1 / rate - radius * std::cos(angle), radius * std::sin(angle), 0});
        EXPECT_NEAR(value_at(bead.bent(static_cast<float>(rate)), bent), -0.1, 1e-4);
        const Vec3 twisted = rotate(axis_angle({0, 1, 0}, angle), Vec3{0.5f, 2, 0});
        EXPECT_NEAR(value_at(bead.twisted(static_cast<float>(rate)), twisted), -0.1, 1e-4);
    }
}

TEST(Field, NoiseFillsItsAmplitudeAndFollowsItsSeed) {
    const Field ground = Field::half_space().roughened({.amplitude = 2, .seed = 1});
    Random random(2);
    float lowest = 0;
    float highest = 0;
    for (const Vec3 point : random_points(random, 500, 20)) {
        lowest = std::min(lowest, value_at(ground, point) - point.y);
        highest = std::max(highest, value_at(ground, point) - point.y);
    }
    EXPECT_NEAR(lowest, -1.6, 0.401);
    EXPECT_NEAR(highest, 1.6, 0.401);
    EXPECT_NE(value_at(ground, {}), value_at(Field::half_space().roughened({.amplitude = 2, .seed = 2}), {}));
}

TEST(Field, MaterialsComeFromPartsLayersAndPaint) {
    const Field planet = ball(10)
                             .made_of(3)
                             .layered(std::array{FieldLayer{1, 1}, FieldLayer{2, 4}})
                             .minus(ball(3, {0, 10, 0}))
                             .united(ball(2, {10, 0, 0}).made_of(7))
                             .painted(ball(2, {-10, 0, 0}), 8);
    EXPECT_EQ(material_at(planet, {0, 0, 9.5f}), 1);
    EXPECT_EQ(material_at(planet, {0, 6.9f, 0}), 2) << "depth is from the first surface";
    EXPECT_EQ(material_at(planet, {0, 0, 4}), 3);
    EXPECT_EQ(material_at(planet, {9, 0, 0}), 7);
    EXPECT_EQ(material_at(planet, {-9, 0, 0}), 8);
}

TEST(Field, BoundsHoldAllThatIsInsideAndSimdChangesNoBit) {
    for (int seed = 0; seed < 60; ++seed) {
        Random random(seed);
        const Field field = random_field(random, 3);
        const std::vector<Vec3> points = random_points(random, 1003, 2);
        std::vector<float> values(points.size());
        std::vector<float> scalar(points.size());
        ok(field.evaluate(points, values));
        ok(field.evaluate(points, scalar, {}, true));
        ASSERT_EQ(values, scalar) << seed;
        const Box bounds = *field.bounds();
        for (std::size_t i = 0; i < points.size(); ++i)
            ASSERT_TRUE(values[i] >= 0 || contains(bounds, to_double(points[i]))) << seed;
    }
}

TEST(Field, PruningChangesNoValueOrMaterialWithinReach) {
    constexpr float reach = 0.1f;
    field::Evaluator evaluator(false);
    for (int seed = 0; seed < 6000; ++seed) {
        Random shape(seed / 20);
        Random random(seed);
        const Field whole = random_field(shape, 3);
        const field::Ball ball{random_point(random, 1), random.single(0.02, 0.5)};
        std::vector<Vec3> points = random_points(random, 16, 1);
        for (Vec3& point : points)
            point = ball.center + normalized(point) * ball.radius;
        field::Program pruned;
        prune(field::compile(root_of(whole).get(), 1.01f * reach), ball, evaluator.kernels(), pruned);

        std::array<float, 16> values{};
        std::array<float, 16> expected{};
        std::array<MaterialId, 16> materials{};
        std::array<MaterialId, 16> expected_materials{};
        evaluator.run(pruned, points, values, materials);
        ok(whole.evaluate(points, expected, expected_materials));
        for (std::size_t i = 0; i < points.size(); ++i) {
            ASSERT_EQ(std::clamp(values[i], -reach, reach), std::clamp(expected[i], -reach, reach)) << seed;
            ASSERT_TRUE(expected[i] >= reach || materials[i] == expected_materials[i]) << seed;
        }
    }
}

TEST(Field, ARayFindsWhereItFirstEnters) {
    const Field pair = ball(2).made_of(4).united(ball(1, {10, 0, 0}).made_of(5));
    const SurfaceHit hit = *ok(pair.cast_ray({{-1000, 1, 0}, {3, 0, 0}}));
    EXPECT_NEAR(hit.distance, 1000 - std::sqrt(3.0), 1e-3);
    EXPECT_NEAR(hit.normal.y, 0.5, 1e-3);
    EXPECT_EQ(hit.facet.material, 4);
    EXPECT_NEAR(ok(pair.cast_ray({{}, {1, 0, 0}}))->distance, 9, 1e-3) << "it starts inside";
    EXPECT_FALSE(ok(pair.cast_ray({{-10, 2.1, 0}, {1, 0, 0}})));
    EXPECT_FALSE(ok(pair.cast_ray({{-10, 0, 0}, {1, 0, 0}, 7.9})));
    EXPECT_NEAR(ok(Field::half_space().cast_ray({{0, 30, 0}, {4, -3, 0}}))->distance, 50, 1e-3);
    EXPECT_TRUE(fails_with(pair.cast_ray({{}, {}}), "direction"));
}

TEST(Field, BadInputIsPassedOnAndNamed) {
    const float nan = std::numeric_limits<float>::quiet_NaN();
    EXPECT_TRUE(fails_with(ball(1).united(ball(-1).scaled(2)).made_of(1).check(), "radius"));
    EXPECT_TRUE(fails_with(ball(1).bent(nan).check(), "curvature"));
    EXPECT_TRUE(fails_with(ball(1).minus(ball(1), -1).check(), "blend"));
    EXPECT_TRUE(fails_with(ball(1).moved({{nan, 0, 0}}).check(), "pose"));
    EXPECT_TRUE(fails_with(ball(1).scaled(1e-5f).scaled(1e-5f).check(), "scaled"));
    EXPECT_TRUE(fails_with(ball(1).roughened({.octaves = 0}).check(), "octaves"));
    EXPECT_TRUE(fails_with(Field::blobs(std::array{Blob{{nan, 0, 0}}}, 0).check(), "center"));
    Mesh open = cross_mesh();
    open.indices.resize(open.indices.size() - 3);
    EXPECT_TRUE(fails_with(field_solid({Field::shape(MeshShape{&open})}), "not closed"));
}

TEST(Field, NestingAndSizeHaveLimits) {
    Field deep = ball(1);
    for (int depth = 1; depth < Field::max_depth; ++depth)
        deep = deep.moved({{0.001, 0, 0}});
    EXPECT_NEAR(ok(field_solid({deep})).volume(), ball_volume(1), 0.05);
    EXPECT_TRUE(fails_with(field_solid({deep.inflated(1)}), "nested more than 256"));
    Field doubled = ball(1);
    for (int i = 0; i < 100; ++i)
        doubled = doubled.united(doubled);
    EXPECT_TRUE(fails_with(doubled.check(), "terms"));
    EXPECT_TRUE(Field::union_of(std::vector(5000, ball(1))).check());
}

} // namespace
} // namespace scree::test
