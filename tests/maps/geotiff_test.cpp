// The samples of a TIFF file. geotiff_place_test.cpp covers where they lie.
#include "tiff_checks.h"

#include <array>

namespace scree::test {
namespace {

using Heights = std::vector<float>;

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

TEST(GeoTiff, ReadsJpegWithSubsampledColourAsWholePixels) {
    if (TIFFIsCODECConfigured(COMPRESSION_JPEG) == 0)
        GTEST_SKIP() << "this libtiff has no JPEG";
    const std::vector<double> grey(1024, 90);
    const HeightMap map = read({.columns = 32,
                                .rows = 32,
                                .values = grey,
                                .other_bands = grey,
                                .bits = 8,
                                .format = SAMPLEFORMAT_UINT,
                                .bands = 3,
                                .tile = 16,
                                .compression = COMPRESSION_JPEG});
    EXPECT_NEAR(map.min, 90, 1);
    EXPECT_NEAR(map.max, 90, 1);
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

TEST(GeoTiff, TakesTheLargestIntegersForVoidsInASurveyOnly) {
    TiffImage survey = projected({});
    survey.values = {100, 32767, 120, 65535, 130, 8848};
    EXPECT_EQ(read(survey).voids, 2U);
    EXPECT_EQ(read({.values = survey.values}).voids, 0U);
    survey.values[0] = 20000;
    EXPECT_EQ(read(survey).voids, 0U);
}

TEST(GeoTiff, TakesVoidsFromAnAlphaBandOrAMask) {
    const std::vector<double> clear{1, 1, 1, 1, 0, 0};
    for (const bool planar : {false, true})
        EXPECT_EQ(read({.other_bands = clear, .bands = 2, .planar = planar, .alpha = true}).max, 4);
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
