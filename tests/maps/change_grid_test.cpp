#include "map_checks.h"
#include "tiff_fixture.h"

#include "io/maps/change_grid.h"
#include "io/maps/georeference.h"

#include <scree/world.h>

namespace scree::test {
namespace {

constexpr float step = 0x1p-16f; ///< m: the ground's resolution in height.

/// Sets the surface at one of the finest samples. The maps here are level, at 0.
void dent(World& world, int x, int z, float height) {
    ok(world.replace_heights({0, x, z, 1, 1}, std::span(&height, 1)));
}

/// A dent 0.25 m deep at sample (4, 2) of the soil, and a heap of 0.5 m at (6, 3).
World dented(const GroundDef& ground) {
    World world = ok(World::create({.ground = ground}));
    dent(world, 4, 2, -0.25f);
    dent(world, 6, 3, 0.5f);
    return world;
}

HeightMap exported(const std::filesystem::path& file, const HeightMap& map) {
    ok(write_change_grid(file, dented(map.ground_def()).ground(), map));
    return ok(read_height_map(file));
}

HeightMap level_tiff(const TempFolder& folder, TiffImage image, const HeightMapOptions& options = {}) {
    image.values.assign(6, 0);
    write_tiff(folder / "map.tif", {image});
    return ok(read_height_map(folder / "map.tif", options));
}

TEST(ChangeGrid, WithNoGeoreferenceHasXEastAndYMinusZ) {
    const TempFolder folder;
    World world = dented({.soil_cell = 0.25});
    dent(world, 5, 2, step);
    ok(write_change_grid(folder / "ruts.asc", world.ground(), {}));
    EXPECT_EQ(contents(folder / "ruts.asc"),
              "ncols 3\nnrows 2\nxllcorner 0.875\nyllcorner -0.875\ncellsize 0.25\n"
              "NODATA_value -9999\n-0.25 0.000015 0\n0 0 0.5\n");
    EXPECT_FALSE(std::filesystem::exists(folder / "ruts.prj"));
}

TEST(ChangeGrid, LinesUpWithItsSourceInEitherFormat) {
    const TempFolder folder;
    const HeightMap map =
        level_tiff(folder, {.pixel_scale = {2, 3, 0}, .tie_points = {0, 0, 0, 564000, 147000, 0}});
    for (const char* name : {"ruts.asc", "ruts.tif", "RUTS.TIFF"}) {
        const HeightMap change = exported(folder / name, map);
        EXPECT_EQ(change.heights, (std::vector<float>{-0.25f, 0, 0, 0, 0, 0.5f})) << name;
        EXPECT_NEAR(change.cell_x, 0.05, 1e-12);
        EXPECT_NEAR(change.cell_z, 0.05, 1e-12);
        EXPECT_NEAR(change.georeference->placement.first.east, 564001 + 4 * 0.05, 1e-8);
        EXPECT_NEAR(change.georeference->placement.first.north, 146998.5 - 2 * 0.05, 1e-8);
    }
}

TEST(ChangeGrid, KeepsDegrees) {
    const TempFolder folder;
    const HeightMap map = level_tiff(folder, {.pixel_scale = {0.001, 0.001, 0},
                                              .tie_points = {0, 0, 0, 10, 60.001, 0},
                                              .geo_keys = {1024, 0, 1, 2, 2048, 0, 1, 4326}});
    for (const char* name : {"ruts.asc", "ruts.tif"}) {
        const Placement placement = exported(folder / name, map).georeference->placement;
        EXPECT_NEAR(placement.first.east, 10.0005 + 0.2 / degree_on_earth(60).x, 1e-11) << name;
        EXPECT_NEAR(placement.first.north, 60.0005 - 0.1 / degree_on_earth(60).z, 1e-11);
        EXPECT_NEAR(placement.column_step.east * degree_on_earth(60).x, 0.05, 1e-7);
        EXPECT_NEAR(placement.row_step.north * degree_on_earth(60).z, -0.05, 1e-7);
    }
}

TEST(ChangeGrid, KeepsASystemInFeetButGivesTheChangeInMetres) {
    const TempFolder folder;
    const HeightMap map =
        level_tiff(folder, {.pixel_scale = {2, 2, 0},
                            .tie_points = {0, 0, 0, 9000, 7000, 0},
                            .geo_keys = {1024, 0, 1, 1, 1025, 0, 1, 2, 3072, 0, 1, 2223, 4096, 0, 1, 8228}});
    const HeightMap change = exported(folder / "ruts.tif", map);
    EXPECT_EQ(change.heights[0], -0.25f);
    EXPECT_NEAR(change.georeference->placement.first.east, 9000 + 0.2 / 0.3048, 1e-9);
    const GeoKeys& keys = change.georeference->system.keys;
    EXPECT_EQ(std::get<std::uint16_t>(keys.at(3072)), 2223);
    EXPECT_FALSE(keys.contains(4096));
}

TEST(ChangeGrid, FollowsTheSamplesOfAMapWhoseCellWasOverridden) {
    const TempFolder folder;
    const HeightMap map =
        level_tiff(folder, {.pixel_scale = {30, 30, 0}, .tie_points = {0, 0, 0, 9000, 7000, 0}}, {.cell = 1});
    EXPECT_NEAR(exported(folder / "ruts.tif", map).georeference->placement.first.east, 9015 + 0.2 * 30, 1e-9);
}

TEST(ChangeGrid, PassesOnThePrjOfItsSource) {
    const TempFolder folder;
    const std::string prj = R"(PROJCS["Yards",UNIT["Yard",0.9144]])";
    folder.write("map.prj", prj);
    const HeightMap map = ok(read_height_map(
        folder.write("map.asc", "ncols 2 nrows 2 xllcorner 900 yllcorner 700 cellsize 1 0 0 0 0")));
    exported(folder / "ruts.asc", map);
    EXPECT_EQ(contents(folder / "ruts.prj"), prj);
    EXPECT_EQ(exported(folder / "other.tif", map).georeference->system.unit, 0.9144);
}

TEST(ChangeGrid, OfARotatedMapIsAGeoTiffOnly) {
    const TempFolder folder;
    const HeightMap map =
        level_tiff(folder, {.transformation = {4, 3, 0, 5000, 3, -4, 0, 7000, 0, 0, 0, 0, 0, 0, 0, 1}});
    const MapPoint first = exported(folder / "ruts.tif", map).georeference->placement.first;
    EXPECT_NEAR(first.east, 5003.5 + 0.2 * 0.8 + 0.1 * 0.6, 1e-9);
    EXPECT_NEAR(first.north, 6999.5 + 0.2 * 0.6 - 0.1 * 0.8, 1e-9);
    EXPECT_TRUE(
        fails_with(write_change_grid(folder / "ruts.asc", dented({}).ground(), map), "Export a .tif"));
}

TEST(ChangeGrid, AcrossManyBlocksHoldsExactlyWhatTheGroundDoes) {
    const TempFolder folder;
    World world = ok(World::create());
    for (int i = 0; i < 900; ++i)
        dent(world, 37 + i, 11 + i * 2 / 3, -step * static_cast<float>(1 + 13 * i));
    const float coarse = 0.125f;
    ok(world.replace_heights({4, 50, 4, 1, 1}, std::span(&coarse, 1)));
    ok(world.replace_heights({map_level, 5, 28, 1, 1}, std::span(&coarse, 1)));
    const Region region = world.ground().changed_region();
    std::vector<float> expected(region.size());
    ok(world.ground().read_change(region, expected));

    for (const char* name : {"ruts.asc", "ruts.tif"}) {
        ok(write_change_grid(folder / name, world.ground(), {}));
        const HeightMap change = ok(read_height_map(folder / name));
        ASSERT_EQ(change.heights.size(), expected.size());
        for (std::size_t i = 0; i < expected.size(); ++i)
            ASSERT_NEAR(change.heights[i], expected[i], 0.6e-6) << name << ", sample " << i;
    }
}

TEST(ChangeGrid, OfUntouchedGroundIsASmallGridOfZeros) {
    const TempFolder folder;
    for (const char* name : {"ruts.asc", "ruts.tif"}) {
        ok(write_change_grid(folder / name, ok(World::create()).ground(), {}));
        EXPECT_EQ(ok(read_height_map(folder / name)).heights, std::vector<float>(4, 0));
    }
}

TEST(ChangeGrid, TooLargeForTextIsSmallAsAGeoTiff) {
    const TempFolder folder;
    World world = dented({.column_step = {10, 0}, .row_step = {0, 10}});
    dent(world, 40003, 40001, -0.125f);
    const auto file = folder.write("ruts.asc", "old");
    EXPECT_TRUE(fails_with(write_change_grid(file, world.ground(), {}), "40000 x 40000 samples"));
    EXPECT_EQ(contents(file), "old");

    ok(write_change_grid(folder / "ruts.tif", world.ground(), {}));
    EXPECT_LT(std::filesystem::file_size(folder / "ruts.tif"), 300'000U);
    const auto quiet = TIFFSetWarningHandler(nullptr);
    TIFF* tiff = TIFFOpen((folder / "ruts.tif").string().c_str(), "r");
    TIFFSetWarningHandler(quiet);
    std::vector<float> tile(TIFFTileSize(tiff) / sizeof(float));
    EXPECT_GT(TIFFReadTile(tiff, tile.data(), 39999, 39999, 0, 0), 0);
    TIFFClose(tiff);
    EXPECT_EQ(tile[39999 % 256 * 256 + 39999 % 256], -0.125f);
}

TEST(ChangeGrid, RefusesANameOrAPlaceThatItCannotWrite) {
    const TempFolder folder;
    EXPECT_TRUE(
        fails_with(check_change_grid_name("ruts.png"), "ruts.png: the name of a change grid must end in"));
    EXPECT_TRUE(
        fails_with(write_change_grid(folder / "no/ruts.tif", dented({}).ground(), {}), "cannot be written"));
}

} // namespace
} // namespace scree::test
