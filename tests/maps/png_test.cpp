#include "map_checks.h"

#include "io/maps/png_image.h"

#include <png.h>

namespace scree::test {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Heights = std::vector<float>;

struct PngFile {
    int width = 2, height = 2;
    int type = PNG_COLOR_TYPE_GRAY, depth = 8;
    Bytes rows{};
    bool interlaced = false;
    std::vector<png_color> palette{};
    std::optional<std::uint16_t> clear_grey{};
};

/// Always declares a gamma, which a height map must not be put through. With no rows, ends in the data.
std::string encode(PngFile file) {
    std::string bytes;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const auto append = [](png_structp from, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(from))->append(data, data + size);
    };
    png_set_write_fn(png, &bytes, append, [](png_structp) {});
    png_set_IHDR(png, info, file.width, file.height, file.depth, file.type,
                 file.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
    png_set_gAMA(png, info, 0.7);
    if (!file.palette.empty())
        png_set_PLTE(png, info, file.palette.data(), static_cast<int>(file.palette.size()));
    if (png_color_16 clear{.gray = file.clear_grey.value_or(0)}; file.clear_grey)
        png_set_tRNS(png, info, nullptr, 0, &clear);
    png_write_info(png, info);
    if (file.rows.empty()) {
        bytes.append("\0\0\1\0IDAT", 8);
    } else {
        std::vector<png_bytep> rows(file.height);
        for (std::size_t z = 0; z < rows.size(); ++z)
            rows[z] = &file.rows[z * file.rows.size() / rows.size()];
        png_write_image(png, rows.data());
        png_write_end(png, info);
    }
    png_destroy_write_struct(&png, &info);
    return bytes;
}

HeightMap read(const PngFile& file) {
    return ok(read_bytes_as("map.png", encode(file)));
}

TEST(PngHeights, AreTheGreyValuesHoweverTheyAreStored) {
    const std::vector<PngFile> files{
        {.rows = {0, 7, 9, 12}},
        {.rows = {0, 7, 9, 12}, .interlaced = true},
        {.type = PNG_COLOR_TYPE_GA, .rows = {0, 255, 7, 255, 9, 128, 12, 1}},
        {.type = PNG_COLOR_TYPE_RGB, .rows = {0, 0, 0, 7, 7, 7, 9, 9, 9, 12, 12, 12}},
        {.type = PNG_COLOR_TYPE_PALETTE,
         .depth = 2,
         .rows = {0b1110'0000, 0b0100'0000},
         .palette = {{12, 12, 12}, {9, 9, 9}, {7, 7, 7}, {0, 0, 0}}}};
    for (const PngFile& file : files) {
        const HeightMap map = read(file);
        EXPECT_EQ(map.heights, (Heights{0, 7, 9, 12})) << file.type;
        EXPECT_TRUE(map.warnings.empty()) << file.type;
    }
}

TEST(PngHeights, KeepAllSixteenBits) {
    const PngFile file{.depth = 16, .rows = {0, 1, 1, 0, 0x80, 0, 0xff, 0xff}};
    EXPECT_EQ(read(file).heights, (Heights{1, 256, 32768, 65535}));
    EXPECT_TRUE(warns_of(read(file), "--height-scale"));
    EXPECT_TRUE(ok(read_bytes_as("map.png", encode(file), {.height_scale = 0.01})).warnings.empty());
}

TEST(PngHeights, AreVoidWhereThePictureIsClear) {
    EXPECT_EQ(read({.rows = {0, 7, 9, 12}, .clear_grey = 0}).min, 7);
    EXPECT_EQ(read({.type = PNG_COLOR_TYPE_GA, .rows = {0, 0, 7, 255, 9, 255, 12, 0}}).voids, 2U);
}

TEST(PngHeights, InColourComeWithAWarning) {
    EXPECT_TRUE(
        warns_of(read({.width = 1, .type = PNG_COLOR_TYPE_RGB, .rows = {1, 2, 3, 4, 5, 6}}), "red channel"));
}

TEST(PngHeights, AreKnownByTheirFirstBytesUnderAnyName) {
    for (const char* name : {"map.PNG", "map.tif", "map.raw", "map"})
        EXPECT_EQ(ok(read_bytes_as(name, encode({.rows = {0, 7, 9, 12}}))).max, 12) << name;
}

TEST(PngHeights, CutShortOrClaimingTooMuchAreRefused) {
    const std::string whole = encode({.rows = {0, 7, 9, 12}});
    // The closing chunk, of 12 bytes, holds nothing.
    for (std::size_t size = 8; size < whole.size() - 12; ++size)
        EXPECT_TRUE(fails_with(read_bytes_as("cut.png", whole.substr(0, size)), "truncated")) << size;
    EXPECT_TRUE(fails_with(read_bytes_as("map.png", encode({.width = 100000, .height = 100000})),
                           "limit is 300000000"));
    EXPECT_TRUE(
        fails_with(read_bytes_as("map.png", encode({.width = 15000, .height = 15000})), "cannot hold"));
}

TEST(PngImage, IsWrittenWithoutAlphaAndReadBack) {
    const TempFolder folder;
    ok(write_png(folder / "picture.png", {1, 2, {1, 2, 3, 4, 250, 251, 252, 0}}));
    const Image image = ok(read_png(folder / "picture.png"));
    EXPECT_EQ(image.height, 2);
    EXPECT_EQ(image.rgba, (Bytes{1, 2, 3, 255, 250, 251, 252, 255}));
}

TEST(PngImage, DecodesAnyColourTypeToEightBitRgba) {
    const auto decode = [](const PngFile& file) {
        const std::string bytes = encode(file);
        return decode_png(Bytes(bytes.begin(), bytes.end()));
    };
    EXPECT_EQ(ok(decode({1, 1, PNG_COLOR_TYPE_GA, 16, {0x40, 0x40, 0x80, 0x80}})).rgba,
              (Bytes{64, 64, 64, 128}));
    EXPECT_EQ(ok(decode({1, 1, PNG_COLOR_TYPE_GRAY, 1, {0x80}})).rgba, (Bytes{255, 255, 255, 255}));
    EXPECT_EQ(ok(decode({1, 1, PNG_COLOR_TYPE_PALETTE, 8, {0}, false, {{1, 2, 3}}})).rgba,
              (Bytes{1, 2, 3, 255}));
    EXPECT_TRUE(fails_with(decode({.width = 8193, .height = 8192}), "limit"));
}

TEST(PngImage, ThatCannotBeWrittenLeavesTheOldFile) {
    const TempFolder folder;
    const auto file = folder.write("picture.png", "old");
    EXPECT_TRUE(fails_with(write_png(file, {2, 2, {1, 2, 3}}), "picture.png"));
    EXPECT_EQ(contents(file), "old");
    EXPECT_TRUE(fails_with(read_png(file), "picture.png: is not a PNG file"));
}

} // namespace
} // namespace scree::test
