#include <scree/vox_file.h>

#include "support/files.h"
#include "support/random.h"
#include "support/results.h"

namespace scree {
namespace {

using test::fails_with;
using test::ok;
using Pairs = std::vector<std::pair<std::string, std::string>>;

std::string ints(const std::vector<int>& values) {
    std::string bytes;
    for (const int value : values)
        for (int shift = 0; shift < 32; shift += 8)
            bytes.push_back(static_cast<char>(value >> shift));
    return bytes;
}
template <class Range>
std::string size_of(const Range& range) {
    return ints({static_cast<int>(range.size())});
}
std::string dict(const Pairs& pairs) {
    std::string bytes = size_of(pairs);
    for (const auto& [key, value] : pairs)
        bytes.append(size_of(key)).append(key).append(size_of(value)).append(value);
    return bytes;
}
std::string chunk(const std::string& id, const std::string& content, const std::string& children = "") {
    return id + size_of(content) + size_of(children) + content + children;
}
std::string file_of(const std::string& chunks) {
    return "VOX " + ints({150}) + chunk("MAIN", "", chunks);
}
int voxel(int x, int y, int z, int color) {
    return x | y << 8 | z << 16 | color << 24;
}
std::string model(const std::vector<int>& size, const std::vector<int>& voxels) {
    return chunk("SIZE", ints(size)) + chunk("XYZI", size_of(voxels) + ints(voxels));
}
std::string transform(int id, int child, const Pairs& frame = {}, int layer = 0, const Pairs& own = {}) {
    return chunk("nTRN", ints({id}) + dict(own) + ints({child, -1, layer, 1}) + dict(frame));
}
std::string group(int id, const std::vector<int>& children) {
    return chunk("nGRP", ints({id, 0}) + size_of(children) + ints(children));
}
std::string shape(int id, int model) {
    return chunk("nSHP", ints({id, 0, 1, model, 0}));
}

class Vox : public testing::Test {
protected:
    Result<std::vector<Voxel>> read(const std::string& chunks, const VoxOptions& options = {}) const {
        return read_vox(folder.write("a.vox", file_of(chunks)), options);
    }
    std::vector<Voxel> written_and_read(const Solid& solid, std::optional<Materials> materials = {}) const {
        ok(write_vox(folder / "out.vox", solid, materials));
        const std::vector<Voxel> voxels = ok(read_vox(folder / "out.vox"));
        return voxels_of(ok(voxel_solid({.source = voxels})));
    }

    test::TempFolder folder;
    std::string dot = model({1, 1, 1}, {voxel(0, 0, 0, 1)});
};

TEST_F(Vox, ZIsUpAndTheFirstStoredColourHasIndexOne) {
    std::vector<int> colors(256);
    colors[4] = 0x00302010;
    const std::array<MaterialId, 6> materials{0, 0, 0, 0, 0, 7};
    const auto voxels =
        ok(read(model({4, 4, 4}, {voxel(1, 2, 3, 5), voxel(0, 0, 0, 6)}) + chunk("RGBA", ints(colors)),
                {.material = 2, .materials = materials}));
    EXPECT_EQ(voxels, (std::vector<Voxel>{{{1, 3, -3}, 7, {0x10, 0x20, 0x30}}, {{0, 0, -1}, 2, {0, 0, 0}}}));
}

TEST_F(Vox, TheDefaultPaletteIsThatOfTheSpecification) {
    const std::vector<std::pair<int, Tint>> entries{
        {1, {255, 255, 255}}, {2, {255, 255, 0xcc}},     {7, {255, 0xcc, 255}},    {37, {0xcc, 255, 255}},
        {215, {0, 0, 0x33}},  {216, {0xee, 0, 0}},       {218, {0xbb, 0, 0}},      {226, {0, 0xee, 0}},
        {245, {0, 0, 0x11}},  {246, {0xee, 0xee, 0xee}}, {255, {0x11, 0x11, 0x11}}};
    for (const auto& [index, tint] : entries)
        EXPECT_EQ(ok(read(model({1, 1, 1}, {voxel(0, 0, 0, index)})))[0].tint, tint) << index;
}

TEST_F(Vox, NestedTransformsTurnAndMoveEachInstance) {
    // The specification's example, 105, takes (x, y, z) to (y, -z, -x). 17 takes it to (-y, x, z).
    const auto voxels =
        ok(read(model({4, 6, 9}, {voxel(3, 5, 8, 1)}) + transform(0, 1, {{"_r", "17"}, {"_t", "100 0 0"}}) +
                group(1, {2, 3}) + transform(2, 4, {{"_r", "105"}, {"_t", "10 20 30"}}) + transform(3, 4) +
                shape(4, 0)));
    ASSERT_EQ(voxels.size(), 2);
    // Its centre goes (1.5, 2.5, 4.5), (12.5, 15.5, 28.5), (84.5, 12.5, 28.5).
    EXPECT_EQ(voxels[0].index, (VoxelIndex{84, 28, -13}));
    EXPECT_EQ(voxels[1].index, (VoxelIndex{97, 4, -2}));
}

TEST_F(Vox, HiddenNodesAndLayersAreLeftOutUnlessAskedFor) {
    const std::string scene = dot + transform(0, 1) + group(1, {2, 3, 4}) + transform(2, 5) +
                              transform(3, 5, {}, 6) + transform(4, 5, {}, 0, {{"_hidden", "1"}}) +
                              shape(5, 0) + chunk("LAYR", ints({6}) + dict({{"_hidden", "1"}}) + ints({-1}));
    EXPECT_EQ(ok(read(scene)).size(), 1);
    EXPECT_EQ(ok(read(scene, {.hidden = true})).size(), 3);
}

TEST_F(Vox, UnknownChunksAreSkippedWithTheirChildren) {
    EXPECT_EQ(ok(read(chunk("WHAT", "abc", model({1, 1, 1}, {})) + dot + chunk("rCAM", "x"))).size(), 1);
}

TEST_F(Vox, AFileCutAtAnyByteIsNamedAsTruncated) {
    const std::string whole = file_of(dot + transform(0, 1, {{"_t", "1 2 3"}}) + shape(1, 0));
    for (std::size_t size = 0; size < whole.size(); ++size) {
        const auto result = read_vox(folder.write("cut.vox", whole.substr(0, size)));
        EXPECT_TRUE(fails_with(result, "truncated")) << size;
        EXPECT_TRUE(fails_with(result, "cut.vox"));
    }
    EXPECT_TRUE(fails_with(read(chunk("SIZE", ints({1, 1, 1})) + chunk("XYZI", ints({0x7fffffff}))),
                           "XYZI at byte 44 is truncated"));
    EXPECT_TRUE(fails_with(read(dot + chunk("nGRP", ints({0, -1}))), "truncated"));
}

TEST_F(Vox, MalformedScenesAreNamed) {
    EXPECT_TRUE(fails_with(read(dot + transform(0, 1) + group(1, {2}) + transform(2, 1)), "cyclic: node 1"));
    EXPECT_TRUE(fails_with(summarize_vox(folder / "a.vox"), "cyclic"));
    EXPECT_TRUE(fails_with(read(dot + transform(0, 9)), "no node 9"));
    EXPECT_TRUE(fails_with(read(dot + shape(0, 1)), "model 1"));
    EXPECT_TRUE(fails_with(read(dot + shape(0, 0) + shape(0, 0)), "already a node 0"));
    EXPECT_TRUE(fails_with(read(dot + transform(0, 1, {{"_r", "3"}})), "not a rotation"));
    EXPECT_TRUE(fails_with(read(dot + transform(0, 1, {{"_t", "1 x"}})), "three whole numbers"));
    EXPECT_TRUE(fails_with(read(model({1, 1 << 30, 1}, {})), "SIZE"));
    EXPECT_TRUE(fails_with(read(""), "no models"));
    EXPECT_TRUE(fails_with(read_vox(folder.write("b.vox", "solid cube")), "not a MagicaVoxel file"));
}

TEST_F(Vox, ScenesPastALimitAreRefused) {
    const auto doubling = [](int levels) {
        std::string nodes = shape(levels, 0);
        for (int id = 0; id < levels; ++id)
            nodes += group(id, {id + 1, id + 1});
        return nodes;
    };
    EXPECT_TRUE(fails_with(read(dot + doubling(40)), "instances"));
    EXPECT_TRUE(fails_with(read(dot + doubling(300)), "nested"));
    EXPECT_TRUE(fails_with(read(model({1, 1, 1}, std::vector(2000, voxel(0, 0, 0, 1))) + doubling(15)),
                           "places 65536000"));
    EXPECT_TRUE(
        fails_with(read(dot + transform(0, 1, {{"_t", "2147483647 0 0"}}) + shape(1, 0)), "from the origin"));
}

TEST_F(Vox, DamagedBytesGiveVoxelsOrANamedError) {
    const std::string whole =
        file_of(dot + transform(0, 1, {{"_r", "17"}, {"_t", "1 2 3"}}) + group(1, {2}) + shape(2, 0));
    test::Random random(3);
    for (int trial = 0; trial < 300; ++trial) {
        std::string bytes = whole;
        bytes[random.whole(0, static_cast<int>(bytes.size()) - 1)] = static_cast<char>(random.whole(0, 255));
        const auto result = read_vox(folder.write("bad.vox", bytes));
        EXPECT_TRUE(result ? result->size() <= 1 : static_cast<bool>(fails_with(result, "bad.vox")));
    }
}

TEST_F(Vox, ASolidOverOneModelLongComesBackAsItWas) {
    const Solid beam = ok(voxel_solid({.source = Cuboid{{301, 1, 2}},
                                       .pose = {{-7, 40, 3}},
                                       .cell = 1,
                                       .paint = [](DVec3 p, MaterialId&, Tint& tint) {
                                           tint.g =
                                               static_cast<std::uint8_t>(static_cast<int>(p.x + 400) % 255);
                                       }}));
    EXPECT_EQ(written_and_read(beam), voxels_of(beam));
    EXPECT_EQ(ok(summarize_vox(folder / "out.vox")).models, 3);
}

TEST_F(Vox, ManyColoursAreReducedToNearOnes) {
    const Solid tile = ok(voxel_solid({.source = Cuboid{{32, 32, 0.5f}},
                                       .pose = {{32, 32, 0.5}},
                                       .cell = 1,
                                       .paint = [](DVec3 p, MaterialId&, Tint& tint) {
                                           tint = {static_cast<std::uint8_t>(4 * p.x),
                                                   static_cast<std::uint8_t>(4 * p.y), 200};
                                       }}));
    const std::array materials{Material{.color = {1, 1, 0.5f}}};
    const std::vector<Voxel> back = written_and_read(tile, Materials(materials));
    ASSERT_EQ(back.size(), 64 * 64);
    for (const Voxel& found : back) {
        ASSERT_NEAR(found.tint.r, 4 * found.index.x + 2, 16);
        ASSERT_NEAR(found.tint.g, 4 * found.index.y + 2, 16);
        ASSERT_EQ(found.tint.b, 100);
    }
}

TEST_F(Vox, ASolidWithNoVoxelsIsNotWritten) {
    EXPECT_TRUE(fails_with(write_vox(folder / "out.vox", Solid()), "no voxels"));
    EXPECT_FALSE(std::filesystem::exists(folder / "out.vox"));
}

TEST_F(Vox, RealFilesGiveTheCountsOfTheirManifest) {
    if (test::data_folder().empty())
        GTEST_SKIP() << "SCREE_TEST_DATA is not set";
    for (const auto& [name, models, count] :
         {std::tuple("multi_model_scene.vox", 41, 6053), {"metal_material.vox", 1, 20}}) {
        const std::filesystem::path file = test::data_folder() / "vox" / name;
        const VoxSummary summary = ok(summarize_vox(file));
        EXPECT_EQ(summary.models, models);
        EXPECT_EQ(summary.voxels, count);
        const std::vector<Voxel> voxels = ok(read_vox(file, {.hidden = true}));
        EXPECT_GE(voxels.size(), count);
        const Solid solid = ok(voxel_solid({.source = voxels}));
        EXPECT_EQ(written_and_read(solid), voxels_of(solid));
    }
}

} // namespace
} // namespace scree
