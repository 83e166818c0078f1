#include "support/earth.h"

namespace scree::test {
namespace {

constexpr Bekker loam{.n = 0.7f, .kc = 5270, .kphi = 500000};
constexpr Bekker linear{.n = 1, .kc = 0, .kphi = 400000};
constexpr Cuboid plate{{0.25f, 0.1f, 0.4f}};

World world_of(const Bekker& bekker, double cell = 0.05) {
    return flat_world({.layers = {{.thickness = 0.6f}}, .bekker = bekker}, cell);
}

void stand(World& world, const Shape& shape, const Pose& pose, float load, float impact = 0) {
    ok(world.press(BodyImprint{shape, pose, pose, load, impact}));
    ok(world.step(tick));
}

TEST(BodyImprint, APlateSinksAsBekkersFormulaSays) {
    for (const double cell : {0.02, 0.05}) {
        for (const float load : {500.0f, 5000.0f, 40000.0f}) {
            World world = world_of(loam, cell);
            stand(world, plate, {{10, 0.1, 10}}, load);
            const double sinkage = std::pow(load / 0.4 / (loam.kc / 0.5 + loam.kphi), 1 / loam.n);
            EXPECT_NEAR(-height_at(world, 10, 10), sinkage, sinkage * 0.005 + 4e-5);
        }
    }
}

TEST(BodyImprint, InLinearSoilEveryShapeDisplacesItsLoadOverTheModulus) {
    // As a floating body does. These are the volumes of each shape up to a depth.
    constexpr double pi = std::numbers::pi;
    constexpr double depth = 0.1;
    const double cap = pi * depth * depth * (0.5 - depth / 3);
    const double segment = 0.25 * std::acos(0.8) - 0.4 * 0.3;
    const std::array<Vec3, 5> pyramid{{{0, -0.5f, 0}, {1, 0, 1}, {1, 0, -1}, {-1, 0, 1}, {-1, 0, -1}}};
    const std::array<std::pair<Shape, double>, 4> shapes{{{Sphere{0.5f}, cap},
                                                          {Cylinder{0.5f, 0.5f}, segment},
                                                          {Capsule{0.5f, 0.5f}, segment + cap},
                                                          {ConvexHull{pyramid}, 0.16 * depth / 3}}};
    for (const auto& [shape, volume] : shapes) {
        World world = world_of(linear, 0.02);
        const bool lying = !std::holds_alternative<ConvexHull>(shape);
        const Quat rotation = axis_angle({0, 1, 0}, 0.5) * axis_angle({1, 0, 0}, lying ? pi / 2 : 0);
        stand(world, shape, {{10, 0.5, 10}, rotation}, static_cast<float>(volume * linear.kphi));
        EXPECT_NEAR(-height_at(world, 10, 10), depth, 0.002) << shape.index();
    }
}

TEST(BodyImprint, ARestingBodyStopsSinkingAndOnlyAGreaterLoadSinksItFurther) {
    World world = world_of(loam, exact_cell);
    stand(world, Sphere{0.3f}, {{10, 0.3, 10}}, 5000);
    const double first = height_at(world, 10, 10);
    const std::uint64_t hash = world.hash();
    for (const float load : {5000.0f, 1000.0f, 5000.0f})
        stand(world, Sphere{0.3f}, {{10, 0.3 + first, 10}}, load);
    EXPECT_EQ(world.hash(), hash);
    stand(world, Sphere{0.3f}, {{10, 0.3 + first, 10}}, 10000);
    EXPECT_LT(height_at(world, 10, 10), first * 1.3);
    expect_balanced(world);
}

TEST(BodyImprint, AnImpactIsSpentAsWorkOnTheSoil) {
    World world = world_of(linear);
    stand(world, plate, {{10, 0.1, 10}}, 1600, 800);
    const double spring = linear.kphi * 0.4;
    EXPECT_NEAR(-height_at(world, 10, 10), 1600 / spring + std::sqrt(2 * 800 / spring), 0.002);
}

TEST(BodyImprint, HeapsWhatIsNotCompactedRoundItself) {
    World world = world_of(loam, exact_cell);
    stand(world, plate, {{10, 0.1, 10}}, 20000);
    const SoilVolumes volumes = world.ground().volumes();
    EXPECT_NEAR(volumes.compacted / volumes.removed, Berm().compaction, 0.001);
    for (const DVec2 out : {DVec2{0.4, 0}, DVec2{-0.4, 0}, DVec2{0, 0.55}, DVec2{0, -0.55}})
        EXPECT_GT(height_at(world, 10 + out.x, 10 + out.z), 0.005);
    EXPECT_EQ(volume_gained(world), -volumes.compacted);
}

TEST(BodyImprint, StopsAtTheFloorOrARigidLayer) {
    World soft = world_of(loam);
    stand(soft, plate, {{10, 0.1, 10}}, 1e9f);
    EXPECT_NEAR(height_at(soft, 10, 10), -0.6, 1e-4);
    World paved = flat_world({.layers = {{.thickness = 0.05f}, {.material = {.softness = 0}}, {}}});
    stand(paved, Sphere{}, {{10, 0.5, 10}}, 1e9f);
    EXPECT_NEAR(paved.ground().deepest_cut(), 0.05, 1e-4);
}

TEST(BodyImprint, IsSweptWithoutGapsButNotAcrossAJumpNorFromAfar) {
    World world = world_of(linear);
    ok(world.press(BodyImprint{plate, {{10, 0.1, 10}}, {{12, 0.1, 10}}, 8000}));
    ok(world.press(BodyImprint{plate, {{10, 0.1, 20}}, {{30, 0.1, 20}}, 8000}));
    ok(world.press(BodyImprint{plate, {{40, 0.3, 40}}, {{40, 0.3, 40}}, 8000}));
    ok(world.press(BodyImprint{plate, {{50, -0.5, 50}}, {{50, -0.5, 50}}, 8000}));
    ok(world.step(tick));
    for (int i = 0; i <= 40; ++i)
        EXPECT_NEAR(height_at(world, 10 + i * 0.05, 10), -0.05, 0.003);
    EXPECT_LT(height_at(world, 30, 20), -0.04);
    for (const double untouched : {20, 40, 50})
        EXPECT_EQ(height_at(world, untouched, untouched), 0);
}

TEST(BodyImprint, DumpedSoilBearsALoadAsUndisturbedSoilDoes) {
    World world = world_of(linear);
    apply_now(world, dump(Cuboid{{2, 0.25f, 2}}, {10, 0, 10}));
    stand(world, plate, {{10, 0.6, 10}}, 8000);
    EXPECT_NEAR(height_at(world, 10, 10), 0.45, 0.001);
}

} // namespace
} // namespace scree::test
