// Files with no header, and files that are not maps at all.
#include "map_checks.h"

#include "io/maps/georeference.h"

#include <bit>

namespace scree::test {
namespace {

std::vector<float> hills(int columns, int rows, float base) {
    std::vector<float> heights;
    for (int z = 0; z < rows; ++z)
        for (int x = 0; x < columns; ++x)
            heights.push_back(base + static_cast<float>(std::round(300 * std::sin(x * 0.05) + z % 50)));
    return heights;
}

std::string encode(const std::vector<float>& heights, RawType type, bool swapped = false) {
    const int size = type == RawType::f32le ? 4 : 2;
    const bool big_endian = (type == RawType::u16be || type == RawType::i16be) != swapped;
    std::string bytes;
    for (const float height : heights) {
        const std::uint32_t bits =
            size == 4 ? std::bit_cast<std::uint32_t>(height) : static_cast<int>(height);
        for (int i = 0; i < size; ++i)
            bytes += static_cast<char>(bits >> 8 * (big_endian ? size - 1 - i : i));
    }
    return bytes;
}

TEST(RawGrid, IsSquareAndTypedByItsExtension) {
    const std::vector<float> heights = hills(33, 33, 40000);
    EXPECT_EQ(ok(read_bytes_as("map.r16", encode(heights, RawType::u16le))).heights, heights);
    EXPECT_EQ(ok(read_bytes_as("MAP.RAW", encode(heights, RawType::u16le))).columns, 33);
    EXPECT_EQ(ok(read_bytes_as("map.r32", encode(heights, RawType::f32le))).heights, heights);
}

TEST(RawGrid, ReadsEachTypeAtAGivenSizeAndWarnsOnlyOfTheWrongByteOrder) {
    for (const RawType type :
         {RawType::u16le, RawType::u16be, RawType::i16le, RawType::i16be, RawType::f32le}) {
        const bool is_unsigned = type == RawType::u16le || type == RawType::u16be;
        const std::vector<float> heights = hills(40, 25, is_unsigned ? 32600 : -100);
        const HeightMapOptions options{.cell = 2, .raw_columns = 40, .raw_rows = 25, .raw_type = type};
        const HeightMap map = ok(read_bytes_as("map.bin", encode(heights, type), options));
        EXPECT_EQ(map.heights, heights);
        EXPECT_EQ(map.rows, 25);
        EXPECT_TRUE(map.warnings.empty());
        EXPECT_TRUE(
            warns_of(ok(read_bytes_as("map.bin", encode(heights, type, true), options)), "byte-swapped"));
    }
}

TEST(RawGrid, OfTheWrongLengthSaysExpectedAndActualBytes) {
    const auto square = read_bytes_as("map.r16", std::string(2170, 'a'));
    EXPECT_TRUE(fails_with(square, "map.r16: expected 2178 bytes"));
    EXPECT_TRUE(fails_with(square, "has 2170 bytes"));
    EXPECT_TRUE(fails_with(read_bytes_as("map.r16", std::string(8, 'a'), {.raw_columns = 3, .raw_rows = 5}),
                           "expected 30 bytes for 3 x 5 samples of u16le, but it has 8 bytes"));
    EXPECT_TRUE(fails_with(read_bytes_as("map.raw", std::string(4356, 'a')), "f32le it would be 33 x 33"));
    EXPECT_TRUE(
        fails_with(read_bytes_as("map.r16", "aa", {.raw_columns = 99999, .raw_rows = 99999}), "limit"));
}

TEST(Srtm, IsPlacedByItsName) {
    std::vector<float> heights = hills(1201, 1201, 0);
    heights[5000] = -32768;
    const std::string bytes = encode(heights, RawType::i16be);

    const HeightMap map = ok(read_bytes_as("s34w071.SRTMGL3 (1).HGT", bytes));
    EXPECT_EQ(map.georeference->placement.first.east, -71);
    EXPECT_EQ(map.georeference->placement.first.north, -33);
    EXPECT_NEAR(map.cell_x, degree_on_earth(33.5).x / 1200, 1e-3);
    EXPECT_NEAR(map.cell_z, degree_on_earth(33.5).z / 1200, 1e-3);
    EXPECT_EQ(map.voids, 1U);
    EXPECT_EQ(map.min, -300);

    const HeightMap renamed = ok(read_bytes_as("andes.hgt", bytes));
    EXPECT_TRUE(warns_of(renamed, "N27E088.hgt"));
    EXPECT_NEAR(renamed.cell_x, degree_on_earth(0.5).x / 1200, 1e-3);
    EXPECT_EQ(renamed.georeference, nullptr);
}

TEST(Srtm, CutShortIsRefusedEvenIfWhatIsLeftIsSquare) {
    const auto cut = read_bytes_as("N27E088.hgt", std::string(20000, 'a'));
    EXPECT_TRUE(fails_with(cut, "expected 2884802 bytes"));
    EXPECT_TRUE(fails_with(cut, "has 20000 bytes"));
}

TEST(ReadHeightMap, SaysWhatAFileIsWhenItIsNoMap) {
    EXPECT_TRUE(fails_with(read_bytes_as("notes.txt", "hello"), "notes.txt: is of an unknown format"));
    EXPECT_TRUE(fails_with(read_bytes_as("map.r16", ""), "is empty"));
    EXPECT_TRUE(fails_with(read_bytes_as("map.png", "hello"), "does not start as a PNG"));
    EXPECT_TRUE(fails_with(read_bytes_as("N27E088.hgt.zip", "PK\3\4...."), "unpack it"));
    EXPECT_TRUE(fails_with(read_bytes_as("map.png", "\xff\xd8\xff\xe0...."), "JPEG"));
    EXPECT_TRUE(fails_with(read_bytes_as("map.tif", "<!DOCTYPE html>"), "web page"));
    const TempFolder folder;
    EXPECT_TRUE(fails_with(read_height_map(folder / "map.tif"), "no such file"));
    EXPECT_TRUE(fails_with(read_height_map(folder.path()), "folder"));
}

TEST(ReadHeightMap, RefusesOptionsThatMakeNoSense) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    const std::string bytes(8, 'a');
    EXPECT_TRUE(fails_with(read_bytes_as("map.r16", bytes, {.cell = -1}), "cell size"));
    EXPECT_TRUE(fails_with(read_bytes_as("map.r16", bytes, {.cell = nan}), "cell size"));
    EXPECT_TRUE(fails_with(read_bytes_as("map.r16", bytes, {.height_scale = nan}), "height scale"));
    EXPECT_TRUE(fails_with(read_bytes_as("map.r16", bytes, {.height_scale = 1e300}), "no height"));
    EXPECT_TRUE(fails_with(read_bytes_as("map.r16", bytes, {.raw_columns = 2}), "raw size"));
}

} // namespace
} // namespace scree::test
