#include "ground/packed_tile.h"

#include "support/random.h"

#include <gtest/gtest.h>

namespace scree::test {
namespace {

TEST(PackedTile, GivesBackAnyValuesWholeOrOneAtATime) {
    Random random(1);
    PackedTile packed; // Reused, as a tile's is.
    for (int bits = 1; bits <= 32; ++bits) {
        TileHeights offsets{};
        const double reach = std::ldexp(1.0, bits - 1);
        const double density = random.real(0.02, 1.3);
        for (Height& offset : offsets)
            offset =
                random.real(0, 1) < density ? static_cast<Height>(std::floor(random.real(-reach, reach))) : 0;
        offsets[5] = static_cast<Height>(-reach);
        offsets[1023] = static_cast<Height>(reach - 1);

        packed.pack(offsets);
        TileHeights unpacked;
        packed.unpack(unpacked);
        EXPECT_EQ(unpacked, offsets) << bits << " bits";
        for_each({0, 0, tile_cells, tile_cells},
                 [&](int x, int z) { ASSERT_EQ(packed.at(x, z), offsets[index_in_tile(x, z)]); });
    }
}

TEST(PackedTile, ZerosTakeNoMemory) {
    PackedTile packed;
    packed.pack({1});
    EXPECT_LT(packed.bytes(), 200);
    packed.pack({});
    EXPECT_TRUE(packed.all_zero());
    EXPECT_EQ(packed.bytes(), 0);
}

} // namespace
} // namespace scree::test
