#include "ground/rough_world.h"

namespace scree::test {
namespace {

TEST(Surface, OfATiltedPlaneIsThatPlane) {
    const auto heights = heights_of(7, 4, [](double x, double z) { return 100 + 0.5 * x - 0.25 * z; });
    const World world = ok(World::create({.ground = {.columns = 7,
                                                     .rows = 4,
                                                     .heights = heights,
                                                     .origin = {10, 5, 20},
                                                     .column_step = {2, 0},
                                                     .row_step = {0, 3}}}));
    const Surface surface = world.ground().surface_at({13.3, 0, 27.1}).value();
    EXPECT_NEAR(surface.position.y, 105 + 0.25 * 3.3 - 7.1 / 12, 1e-4);
    EXPECT_LT(length(to_double(surface.normal) - normalized(DVec3{-0.25, 1, 1.0 / 12})), 1e-5);
    EXPECT_EQ(surface.change, 0);
    EXPECT_NEAR(surface.floor, surface.position.y - SoilLayer().thickness, 1e-4);
}

TEST(Surface, CellsSplitAlongTheStatedDiagonal) {
    const std::vector<float> heights{0, 0, 0, 1};
    const World world = ok(World::create({.ground = {.columns = 2, .rows = 2, .heights = heights}}));
    EXPECT_NEAR(height_at(world, 0.45, 0.45), 0, 1e-6);
    EXPECT_NEAR(height_at(world, 0.75, 0.75), 0.5, 1e-6);
}

TEST(Surface, ReachesTheEdgeAndNoFurther) {
    const World world = flat_world();
    EXPECT_TRUE(world.ground().surface_at({0, 0, 0}));
    EXPECT_TRUE(world.ground().surface_at({64, 0, 64}));
    EXPECT_FALSE(world.ground().surface_at({64.001, 0, 3}));
    EXPECT_FALSE(world.ground().surface_at({3, 0, -0.001}));
    EXPECT_FALSE(world.ground().surface_at({NAN, 0, 3}));
    EXPECT_FALSE(world.ground().surface_at({3, 0, INFINITY}));
}

TEST(Surface, TheHostsArraysSetSoilFloorAndHoles) {
    const Soil mud{.layers = {{{.name = "mud"}, 0.2f}, {{.name = "gravel"}, 0.1f}}};
    const Soil snow{.layers = {{{.name = "snow"}, 0.5f}}};
    const std::vector<std::uint8_t> soils{0, 0, 1, 1, 0, 0, 1, 1};
    const std::vector<float> depths{0.05f, 0.3f, 1, 1, 0.05f, 0.3f, 1, 1};
    const std::vector<std::uint8_t> holes{0, 0, 1, 0, 0, 0, 0, 0};
    const World world = ok(World::create(
        {.ground = {.columns = 4, .rows = 2, .soil_map = soils, .floor_depths = depths, .holes = holes},
         .soils = {mud, snow}}));
    const auto name = [&](double x) {
        return world.ground().material(world.ground().surface_at({x, 0, 0.5}).value().material).name;
    };
    EXPECT_EQ(name(0.1), "gravel"); // The floor is too near for any mud.
    EXPECT_EQ(name(1.2), "mud");
    EXPECT_EQ(name(1.8), "snow");
    EXPECT_NEAR(world.ground().surface_at({1.5, 0, 0.5})->floor, -0.65, 1e-4);
    EXPECT_FALSE(world.ground().surface_at({2.5, 0, 0.5}));
}

TEST(Surface, EveryLevelReadsAsThePointQueryDoes) {
    for (const DVec2 row_step : {DVec2{0, 1}, DVec2{0.5, 0.866}}) {
        const World world = rough_world(3, row_step);
        const Ground& ground = world.ground();
        for (const int level : {map_level, 0, 1, 3, 4, 7}) {
            const Region region = ground.extent(level);
            std::vector<float> heights(region.size());
            std::vector<float> map(region.size());
            std::vector<MaterialId> materials(region.size());
            ok(ground.read_heights(region, heights));
            ok(ground.read_map_heights(region, map));
            ok(ground.read_materials(region, materials));
            const std::vector<float> change = change_in(world, region);
            for (int i = 0; std::cmp_less(i, heights.size()); i += level == 0 ? 7 : 1) {
                const std::div_t at = std::div(i, region.columns);
                const Surface surface =
                    ground.surface_at(point_on(ground.lattice(level), at.rem, at.quot)).value();
                ASSERT_NEAR(heights[i], surface.position.y, 1e-4) << "level " << level;
                ASSERT_NEAR(change[i], surface.change, 1e-4);
                ASSERT_NEAR(map[i] + change[i], heights[i], 1e-4);
                ASSERT_EQ(materials[i], surface.material);
            }
        }
    }
}

TEST(Surface, GoingColdChangesNothingButMemory) {
    World world = rough_world(4);
    const std::vector<float> change = all_change(world);
    const std::uint64_t hash = world.hash();
    const std::size_t bytes = world.ground().bytes();
    rest(world);
    EXPECT_EQ(all_change(world), change);
    EXPECT_EQ(world.hash(), hash);
    EXPECT_LT(world.ground().bytes(), bytes);
    EXPECT_FLOAT_EQ(static_cast<float>(world.ground().deepest_cut()), -std::ranges::min(change));
}

TEST(GroundDef, BadInputIsNamed) {
    const auto create = [](const GroundDef& def) { return World::create({.ground = def}); };
    const std::vector<float> with_nan{0, 0, 0, NAN};
    const std::vector<float> too_steep{0, 0, 0, 40000};
    const std::vector<std::uint8_t> unknown_soil{0, 1, 0, 0};
    EXPECT_TRUE(fails_with(create({.columns = 1}), "ground.columns"));
    EXPECT_TRUE(fails_with(create({.heights = with_nan}), "has 4 values, but there are 257 x 257"));
    EXPECT_TRUE(
        fails_with(create({.columns = 2, .rows = 2, .heights = with_nan}), "is nan at column 1, row 1"));
    EXPECT_TRUE(fails_with(create({.columns = 2, .rows = 2, .heights = too_steep}), "at most 30000 m"));
    EXPECT_TRUE(fails_with(create({.columns = 2, .rows = 2, .soil_map = unknown_soil}), "ground.soil_map"));
    EXPECT_TRUE(fails_with(create({.row_step = {1, 0.1}}), "row_step"));
    EXPECT_TRUE(fails_with(create({.soil_cell = 0.3}), "soil_cell"));
    EXPECT_TRUE(fails_with(create({.origin = {NAN, 0, 0}}), "origin"));
    EXPECT_EQ(create({.columns = 100000, .rows = 100000}).error().code, ErrorCode::over_limit);
    EXPECT_EQ(create({.column_step = {1e5, 0}, .soil_cell = 0.001}).error().code, ErrorCode::over_limit);
}

} // namespace
} // namespace scree::test
