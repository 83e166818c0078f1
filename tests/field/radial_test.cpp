// Height-map planets, against the formulas for balls, lenses and cones.
#include "support/ok.h"
#include "support/plain_mesh.h"
#include "support/random.h"
#include "support/results.h"

#include <scree/radial.h>

namespace scree::test {
namespace {

constexpr double pi = std::numbers::pi;
constexpr MaterialId crust = 1, mantle = 2;

/// Of radius 4, with a crust 1 thick.
Solid planet(float cell = 0.125f) {
    const std::array layers{FieldLayer{crust, 1}};
    return ok(radial_solid({Field::shape(Sphere{4}).made_of(mantle).layered(layers), cell}));
}

SurfaceHit surface_toward(const Solid& solid, DVec3 way) {
    return solid.cast_ray({normalized(way) * 10, to_float(-way)}).value();
}

TEST(HeightMapPlanet, ABallHasABallsVolumeAndInertia) {
    const MassProperties mass = planet().mass_properties();
    EXPECT_NEAR(mass.volume / (4 * pi * 64 / 3), 1, 0.002);
    EXPECT_NEAR(mass.inertia.xx / mass.mass, 0.4 * 16, 0.02);
    EXPECT_LT(length(mass.center), 1e-3);
}

TEST(HeightMapPlanet, ACraterTakesALensAndShowsTheLayers) {
    const Solid whole = planet();
    Solid solid = whole;
    const DVec3 way = normalized(DVec3{1, 1, 1}); // Where three faces of the cube meet.
    const Damage damage = ok(solid.apply(Edit{.shape = Sphere{1.5f}, .pose = {way * 4}}));
    const double lens = pi * 1.5 * 1.5 * 1.5 * (8 - 3 * 1.5 / 4) / 12;
    EXPECT_NEAR((whole.volume() - solid.volume()) / lens, 1, 0.02);
    EXPECT_NEAR(damage.volumes.at(0).removed, whole.volume() - solid.volume(), 1e-9);
    EXPECT_LT(damage.parts.size(), solid.parts().size() / 4);

    const SurfaceHit floor = surface_toward(solid, way + DVec3{0.01, 0.02, 0});
    EXPECT_NEAR(length(floor.position), 2.5, 0.01);
    EXPECT_EQ(floor.facet, (Facet{mantle, true, 0}));
    EXPECT_EQ(surface_toward(solid, {-1, 0.1, 0.2}).facet, (Facet{crust, false, 0}));
}

TEST(HeightMapPlanet, AShotGoesRightThroughAndKeepsTheCratersAndLayers) {
    Solid solid = planet();
    ok(solid.apply(Edit{.shape = Sphere{1.5f}, .pose = {{4, 0, 0}}}));
    ASSERT_EQ(solid.method(), Method::height_map);
    const double before = solid.volume();
    const Damage damage = ok(solid.apply(Edit{.shape = Capsule{1, 10}}));

    EXPECT_EQ(solid.method(), Method::implicit);
    EXPECT_FALSE(solid.cast_ray({{0.1, 10, 0.2}, {0, -1, 0}}));
    EXPECT_NEAR((before - solid.volume()) / (4 * pi / 3 * (64 - std::pow(15, 1.5))), 1, 0.03);
    double lost = 0;
    for (const MaterialVolume& moved : damage.volumes)
        lost += moved.removed - moved.added;
    EXPECT_NEAR(lost, before - solid.volume(), 1e-6);
    EXPECT_GE(damage.parts.size(), solid.parts().size());
    EXPECT_TRUE(plainly_closed(triangles_of(solid.surface())));

    const SurfaceHit floor = surface_toward(solid, {1, 0.01, 0.02});
    EXPECT_NEAR(length(floor.position), 2.5, 0.02);
    EXPECT_TRUE(floor.facet.broken);
    EXPECT_EQ(solid.cast_ray({{0, 0.1, 0}, {0, 0, 1}})->facet.material, mantle);
    EXPECT_EQ(solid.cast_ray({{0, 3.5, 0}, {0, 0, 1}})->facet.material, crust);
    EXPECT_FALSE(surface_toward(solid, {-1, 0.1, 0.2}).facet.broken);
}

TEST(HeightMapPlanet, ItBecomesImplicitForAChordACutOrAnAddition) {
    Solid bored = planet(0.25f);
    ok(bored.apply(Edit{.shape = Capsule{0.5f, 10}, .pose = {{2, 0, 0}}}));
    EXPECT_FALSE(bored.contains({2, 0, 0}));
    EXPECT_TRUE(bored.contains({3.2, 0, 0}));

    Solid halved = planet(0.25f);
    ok(halved.apply(Hit{.direction = {1, 0, 0}, .pattern = Pattern::slice, .radius = 10}));
    EXPECT_EQ(halved.piece_count(), 2);

    Solid raised = planet(0.25f);
    ok(raised.apply(Edit{.shape = Sphere{1}, .pose = {{0, 4, 0}}, .operation = Operation::add}));
    EXPECT_TRUE(raised.contains({0, 4.7, 0}));
}

TEST(HeightMapPlanet, WithNoRoofAllowedNoEditPassesTheCentre) {
    Solid solid = planet(0.25f);
    ok(solid.apply(Edit{.shape = Capsule{1, 10}, .min_roof = irresistible}));
    EXPECT_NEAR(surface_toward(solid, {0.001, 1, 0.002}).position.y, 0.125, 0.001);
    EXPECT_EQ(solid.piece_count(), 1);
    ok(solid.apply(Edit{.shape = Sphere{100}, .min_roof = irresistible}));
    EXPECT_TRUE(solid.contains({}));
    EXPECT_NEAR(solid.volume() / (4 * pi / 3 / 512), 1, 0.01);
}

TEST(HeightMapPlanet, StaysClosedAndContainsWhatLiesUnderItsSurface) {
    Solid solid = ok(radial_solid({Field::shape(Sphere{3}).roughened({0.5f, 2}), 0.25f}));
    Solid plainly = solid;
    Random random(1);
    const auto any = [&] { return random.real(-1, 1); };
    for (int i = 0; i < 30; ++i) {
        const DVec3 point = surface_toward(solid, {any(), any(), any()}).position;
        EXPECT_TRUE(solid.contains(point * 0.999));
        EXPECT_FALSE(solid.contains(point * 1.001));
        const Edit edit{
            .shape = Sphere{static_cast<float>(1 + any() / 2)}, .pose = {point}, .min_roof = irresistible};
        ok(solid.apply(edit));
        ok(plainly.apply(edit, {.scalar = true}));
    }
    const Triangles triangles = triangles_of(solid.surface());
    EXPECT_TRUE(plainly_closed(triangles));
    EXPECT_NEAR(plain_volume(triangles) / solid.volume(), 1, 1e-5);
    EXPECT_EQ(solid.hash(), plainly.hash());
}

TEST(HeightMapPlanet, AToughLayerStopsAWeakEdit) {
    const std::array materials{Material{}, Material{.toughness = 1}, Material{.toughness = 100}};
    Solid solid = planet(0.25f);
    ok(solid.apply(Edit{.shape = Sphere{3}, .pose = {{0, 4, 0}}, .max_toughness = 10},
                   {Materials(materials)}));
    EXPECT_NEAR(surface_toward(solid, {0.01, 1, 0.02}).position.y, 3, 0.13); // Half a cell.
}

TEST(HeightMapPlanet, BadInputIsNamed) {
    EXPECT_TRUE(fails_with(radial_solid({Field::torus(3, 1)}), "origin must be inside"));
    EXPECT_TRUE(fails_with(radial_solid({Field::half_space().moved({{0, 1, 0}})}), "must have bounds"));
    EXPECT_TRUE(fails_with(radial_solid({Field::shape(Sphere{100}), 0.01f}), "m fits"));
    EXPECT_TRUE(fails_with(radial_solid({Field::shape(Sphere{1}), 0}), "cell"));
    EXPECT_TRUE(fails_with(planet(1).apply(Edit{.operation = Operation::add, .min_roof = irresistible}),
                           "can only lower"));
}

} // namespace
} // namespace scree::test
