// Where a GeoTIFF lies, and in what units.
#include "tiff_checks.h"

#include "io/maps/georeference.h"

namespace scree::test {
namespace {

using Heights = std::vector<float>;

/// Two rows about latitude 60.
TiffImage geographic(std::vector<std::uint16_t> keys, std::vector<double> numbers = {}) {
    keys.insert(keys.begin(), {1024, 0, 1, 2});
    return {.pixel_scale = {1, 2, 0},
            .tie_points = {0, 0, 0, 10, 62, 0},
            .geo_numbers = std::move(numbers),
            .geo_keys = keys};
}

TEST(GeoTiff, WithNoGeoTagsHasCellsOfOneMetreOrAsGiven) {
    EXPECT_EQ(read({}).cell_x, 1);
    EXPECT_EQ(read({}).georeference, nullptr);
    EXPECT_EQ(read({}, {.cell = 0.25}).cell_z, 0.25);
}

TEST(GeoTiff, TiesAnAreaAtItsCornerAndAPointAtItsCentre) {
    const MapPoint area = read(projected({})).georeference->placement.first;
    EXPECT_EQ(area.east, 5001);
    EXPECT_EQ(area.north, 6998.5);

    TiffImage image = projected({1025, 0, 1, 2});
    image.tie_points = {2, 1, 0, 5000, 7000, 0};
    const MapPoint point = read(image).georeference->placement.first;
    EXPECT_EQ(point.east, 4996);
    EXPECT_EQ(point.north, 7003);
}

TEST(GeoTiff, TurnsASouthUpOrMirroredMapNorthUp) {
    const HeightMap south_up =
        read({.transformation = {2, 0, 0, 5000, 0, 3, 0, 7000, 0, 0, 0, 0, 0, 0, 0, 1}});
    EXPECT_EQ(south_up.heights, (Heights{4, 5, 6, 1, 2, 3}));
    EXPECT_EQ(south_up.georeference->placement.first.north, 7004.5);
    EXPECT_EQ(south_up.cell_z, 3);

    const HeightMap mirrored =
        read({.transformation = {-2, 0, 0, 5000, 0, -3, 0, 7000, 0, 0, 0, 0, 0, 0, 0, 1}});
    EXPECT_EQ(mirrored.heights, (Heights{3, 2, 1, 6, 5, 4}));
    EXPECT_EQ(mirrored.georeference->placement.first.east, 4995);
}

TEST(GeoTiff, KeepsTheCellSizeOfARotatedMap) {
    const HeightMap map = read({.transformation = {4, 3, 0, 5000, 3, -4, 0, 7000, 0, 0, 0, 0, 0, 0, 0, 1}});
    EXPECT_EQ(map.cell_x, 5);
    EXPECT_EQ(map.cell_z, 5);
    EXPECT_TRUE(warns_of(map, "rotated"));
}

TEST(GeoTiff, ConvertsCellsInFeetWhetherTheUnitIsNamedSizedOrImplied) {
    const double survey_foot = 0.3048006096012192;
    EXPECT_DOUBLE_EQ(read(projected({3076, 0, 1, 9002})).cell_x, 2 * 0.3048);
    EXPECT_DOUBLE_EQ(read(projected({3076, 0, 1, 9003})).cell_z, 3 * survey_foot);
    EXPECT_DOUBLE_EQ(read(projected({3076, 0, 1, 32767, 3077, 34736, 1, 0}, {0.9144})).cell_x, 2 * 0.9144);
    // New York Long Island in survey feet, Arizona Central in feet, and California zone 5 in each unit.
    EXPECT_DOUBLE_EQ(read(projected({3072, 0, 1, 2263})).cell_x, 2 * survey_foot);
    EXPECT_DOUBLE_EQ(read(projected({3072, 0, 1, 2223})).cell_x, 2 * 0.3048);
    EXPECT_DOUBLE_EQ(read(projected({3072, 0, 1, 6424})).cell_x, 2 * survey_foot);
    EXPECT_DOUBLE_EQ(read(projected({3072, 0, 1, 6423})).cell_x, 2);
    EXPECT_TRUE(fails_with(read_bytes_as("map.tif", bytes_of({projected({3076, 0, 1, 9097})})), "EPSG:9097"));
}

TEST(GeoTiff, GivesHeightsInMetresAndStatisticsInItsOwnUnit) {
    TiffImage named = projected({});
    named.metadata =
        R"(<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">ft</Item></GDALMetadata>)";
    for (const TiffImage& image : {projected({4099, 0, 1, 9002}), projected({4096, 0, 1, 8228}), named}) {
        const HeightMap map = read(image);
        EXPECT_FLOAT_EQ(map.heights[5], 6 * 0.3048f);
        EXPECT_EQ(map.max, 6);
        EXPECT_EQ(map.cell_x, 2);
    }
}

TEST(GeoTiff, TakesHeightsToBeInFeetLikeItsCellsUnlessItSaysOtherwise) {
    const HeightMap unsaid = read(projected({3076, 0, 1, 9002}));
    EXPECT_FLOAT_EQ(unsaid.heights[0], 0.3048f);
    EXPECT_TRUE(warns_of(unsaid, "read as feet"));
    EXPECT_EQ(read(projected({3076, 0, 1, 9002, 4096, 0, 1, 5703})).heights[0], 1);
}

TEST(GeoTiff, ConvertsDegreesAtTheCentreLatitudeOfItsOwnBody) {
    const HeightMap earth = read(geographic({}));
    EXPECT_NEAR(earth.cell_x, degree_on_earth(60).x, 0.1);
    EXPECT_NEAR(earth.cell_z, 2 * degree_on_earth(60).z, 0.2);

    const HeightMap moon = read(geographic({2057, 34736, 1, 0, 2058, 34736, 1, 0}, {1737400}));
    EXPECT_NEAR(moon.cell_x, radians(1.0) * 1737400 / 2, 1e-6);
    EXPECT_NEAR(moon.cell_z, radians(2.0) * 1737400, 1e-6);
}

TEST(GeoTiff, WarnsOfUnitsThatMislead) {
    TiffImage mislabelled = geographic({});
    mislabelled.tie_points = {0, 0, 0, 500000, 4000000, 0};
    EXPECT_EQ(read(mislabelled).cell_x, 1);
    EXPECT_TRUE(warns_of(read(mislabelled), "off the globe"));

    TiffImage mercator = projected({3072, 0, 1, 3857});
    mercator.tie_points = {0, 0, 0, 0, 8399738, 0}; // Latitude 60.
    EXPECT_TRUE(warns_of(read(mercator), "2.00 times"));
}

TEST(GeoTiff, IsPlacedByAWorldFile) {
    const TempFolder folder;
    write_tiff(folder / "map.tif", {{}});
    folder.write("map.tfw", "2.5\r\n0\r\n0\r\n-2.5\r\n5000\r\n7000\r\n");
    const HeightMap map = ok(read_height_map(folder / "map.tif"));
    EXPECT_EQ(map.cell_z, 2.5);
    EXPECT_EQ(map.georeference->placement.first.east, 5000);
    folder.write("map.tfw", "2.5\n");
    EXPECT_TRUE(
        fails_with(read_height_map(folder / "map.tif"), "map.tfw: a world file must hold six numbers"));
}

} // namespace
} // namespace scree::test
