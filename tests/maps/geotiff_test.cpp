#include "map_checks.h"
#include "tiff_fixture.h"

#include "io/maps/georeference.h"

#include <array>

namespace scree::test {
namespace {

using Heights = std::vector<float>;

std::string bytes_of(const std::vector<TiffImage>& images, const char* mode = "w") {
    const TempFolder folder;
    write_tiff(folder / "map.tif", images, mode);
    return contents(folder / "map.tif");
}

HeightMap read(const TiffImage& image, const HeightMapOptions& options = {}) {
    return ok(read_bytes_as("map.tif", bytes_of({image}), options));
}

/// Neither side is a multiple of a strip or a tile.
TiffImage ramp(TiffImage image) {
    image.columns = 37;
    image.rows = 23;
    image.values.clear();
    for (int i = 0; i < 37 * 23; ++i)
        image.values.push_back(i * 7 % 101 - (image.format == SAMPLEFORMAT_UINT ? 0 : 50));
    return image;
}

void expect_its_values(const TiffImage& image, const char* mode = "w") {
    const HeightMap map = ok(read_bytes_as("map.tif", bytes_of({image}, mode)));
    EXPECT_EQ(map.columns, image.columns);
    EXPECT_EQ(map.heights, Heights(image.values.begin(), image.values.end()))
        << image.bits << " bits, format " << image.format << ", compression " << image.compression
        << ", mode " << mode;
}

TiffImage projected(std::vector<std::uint16_t> keys, std::vector<double> numbers = {}) {
    keys.insert(keys.begin(), {1024, 0, 1, 1});
    return {.pixel_scale = {2, 3, 0},
            .tie_points = {0, 0, 0, 5000, 7000, 0},
            .geo_numbers = std::move(numbers),
            .geo_keys = keys};
}

/// Two rows about latitude 60.
TiffImage geographic(std::vector<std::uint16_t> keys, std::vector<double> numbers = {}) {
    keys.insert(keys.begin(), {1024, 0, 1, 2});
    return {.pixel_scale = {1, 2, 0},
            .tie_points = {0, 0, 0, 10, 62, 0},
            .geo_numbers = std::move(numbers),
            .geo_keys = keys};
}

TEST(GeoTiff, ReadsEverySampleTypeInEitherByteOrderAndAsBigTiff) {
    for (const char* mode : {"wl", "wb", "wl8", "wb8"}) {
        for (const int bits : {8, 12, 16, 32, 64})
            for (const int format : {SAMPLEFORMAT_UINT, SAMPLEFORMAT_INT})
                expect_its_values(ramp({.bits = bits, .format = format}), mode);
        expect_its_values(ramp({.bits = 32}), mode);
        expect_its_values(ramp({.bits = 64}), mode);
    }
}

TEST(GeoTiff, ReadsHalfFloats) {
    const HeightMap map = read({.values = {0x3c00, 0xc000, 0x7bff, 0x0001, 0x3555, 0}, .bits = 16});
    EXPECT_EQ(map.heights, (Heights{1, -2, 65504, 0x1p-24f, 0.333251953125f, 0}));
}

TEST(GeoTiff, ReadsStripsAndTilesUnderEachCompressionAndPredictor) {
    for (const int tile : {0, 16}) {
        expect_its_values(ramp({.tile = tile, .compression = COMPRESSION_PACKBITS}));
        for (const int compression :
             {COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_ZSTD, COMPRESSION_LZMA}) {
            if (TIFFIsCODECConfigured(static_cast<std::uint16_t>(compression)) == 0)
                continue;
            expect_its_values(
                ramp({.tile = tile, .compression = compression, .predictor = PREDICTOR_FLOATINGPOINT}));
            expect_its_values(ramp({.bits = 16,
                                    .format = SAMPLEFORMAT_INT,
                                    .tile = tile,
                                    .compression = compression,
                                    .predictor = PREDICTOR_HORIZONTAL}),
                              "wb");
        }
    }
}

TEST(GeoTiff, ReadsTheFirstOfSeveralBandsAndSaysSo) {
    for (const bool planar : {false, true})
        for (const int tile : {0, 16})
            expect_its_values(ramp({.bands = 3, .planar = planar, .tile = tile}));
    EXPECT_TRUE(warns_of(read({.bands = 3}), "3 bands"));
}

TEST(GeoTiff, IgnoresOverviewsWhereverTheyCome) {
    const TiffImage overview{.columns = 1, .rows = 1, .kind = FILETYPE_REDUCEDIMAGE};
    EXPECT_EQ(ok(read_bytes_as("map.tif", bytes_of({overview, {}, overview}))).heights,
              (Heights{1, 2, 3, 4, 5, 6}));
}

TEST(GeoTiff, LeavesNoDataOutOfTheStatistics) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const std::array<std::pair<double, const char*>, 5> marks{
        {{0, "0"}, {-0.1, "-0.1"}, {nan, "nan"}, {-3.4028234663852886e38, "-3.40282e+38"}, {500, " 500 "}}};
    for (const auto& [value, text] : marks) {
        const HeightMap map = read({.values = {1, 2, value, 4, 5, 8}, .no_data = text});
        EXPECT_EQ(map.voids, 1U) << text;
        EXPECT_EQ(map.mean, 4) << text;
    }
    EXPECT_TRUE(
        fails_with(read_bytes_as("map.tif", bytes_of({{.no_data = "none"}})), "\"none\", is not a number"));
}

TEST(GeoTiff, TakesVoidsFromAnAlphaBandOrAMask) {
    const std::vector<double> clear{1, 1, 1, 1, 0, 0};
    for (const bool planar : {false, true})
        EXPECT_EQ(read({.last_band = clear, .bands = 2, .planar = planar, .alpha = true}).max, 4);
    const TiffImage mask{.values = clear, .bits = 1, .format = SAMPLEFORMAT_UINT, .kind = FILETYPE_MASK};
    EXPECT_EQ(ok(read_bytes_as("map.tif", bytes_of({{}, mask}))).voids, 2U);
}

TEST(GeoTiff, ReadsTheGapsOfASparseFileAsNoDataOrElseZero) {
    EXPECT_EQ(read(ramp({.tile = 16, .missing_block = 1, .no_data = "999"})).voids, 256U);
    const HeightMap map = read(ramp({.tile = 16, .missing_block = 1}));
    EXPECT_EQ(map.voids, 0U);
    EXPECT_EQ(map.heights[16], 0);
}

TEST(GeoTiff, AppliesItsScaleAndOffsetAndThenTheHeightScale) {
    const HeightMap map = read({.no_data = "6", .metadata = R"(<GDALMetadata>
  <Item name="SCALE" sample="1" role="scale">7</Item>
  <Item name="OFFSET" sample="0" role="offset">100</Item>
  <Item name="SCALE" sample="0" role="scale">0.5</Item>
</GDALMetadata>)"},
                               {.height_scale = 2});
    EXPECT_EQ(map.min, 201);
    EXPECT_EQ(map.max, 205);
    EXPECT_EQ(map.heights[1], 202);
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

TEST(GeoTiff, CutShortAnywhereIsRefusedWithNothingPrinted) {
    const std::string whole = bytes_of({projected({3076, 0, 1, 9002})});
    testing::internal::CaptureStderr();
    for (std::size_t size = 0; size < whole.size(); ++size)
        EXPECT_TRUE(fails_with(read_bytes_as("cut.tif", whole.substr(0, size)), "cut.tif: ")) << size;
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(GeoTiff, NamesTheRowAtWhichItsDataIsDamaged) {
    std::string bytes = bytes_of({ramp({.compression = COMPRESSION_ADOBE_DEFLATE})});
    bytes.replace(8, 20, 20, '\xff');
    EXPECT_TRUE(fails_with(read_bytes_as("map.tif", bytes), "is damaged at row 0"));
}

/// A header for one strip of 8-bit samples, with 8 bytes of data.
std::string claiming(std::uint32_t side, std::uint32_t compression) {
    std::string bytes("II*\0\x10\0\0\0________\x06\0", 18);
    const std::array<std::array<std::uint32_t, 2>, 6> tags{
        {{256, side}, {257, side}, {258, 8}, {259, compression}, {273, 8}, {279, 8}}};
    for (const auto& [tag, value] : tags)
        for (const std::uint32_t word : {tag | std::uint32_t{TIFF_LONG} << 16, 1U, value})
            for (int shift = 0; shift < 32; shift += 8)
                bytes += static_cast<char>(word >> shift);
    return bytes + std::string(4, '\0');
}

TEST(GeoTiff, RefusesAHeaderThatClaimsTooMuch) {
    EXPECT_EQ(ok(read_bytes_as("map.tif", claiming(2, COMPRESSION_NONE))).max, '_');
    EXPECT_TRUE(
        fails_with(read_bytes_as("map.tif", claiming(100000, COMPRESSION_LZW)), "limit is 300000000"));
    for (const std::uint32_t compression : {COMPRESSION_NONE, COMPRESSION_LZW})
        EXPECT_TRUE(fails_with(read_bytes_as("map.tif", claiming(15000, compression)), "truncated"));
}

} // namespace
} // namespace scree::test
