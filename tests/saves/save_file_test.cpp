// The container, and a game's own saves.
#include "core/compression.h"
#include "support/files.h"
#include "support/random.h"
#include "support/worlds.h"

#include <scree/save_file.h>

#include <cstring>

namespace scree::test {
namespace {

using Bytes = std::vector<std::byte>;

Bytes bytes_of(std::string_view text) {
    const auto view = std::as_bytes(std::span(text));
    return {view.begin(), view.end()};
}

SaveFile two_chunks() {
    SaveFile save;
    ok(save.put({"game.map", 7, bytes_of(std::string(300, 'x'))}));
    ok(save.put({"game.key", 2, bytes_of("brass"), false}));
    return save;
}

TEST(SaveFile, HasTheBytesThatTheManualDescribes) {
    using namespace std::string_view_literals;
    SaveFile save;
    ok(save.put({"ab", 3, bytes_of("xyz"), false}));
    // The checksums are from Python's zlib.crc32.
    const auto expected = "\x89SCREE\r\n"
                          "\1\0\0\0"
                          "\1\0\0\0"
                          "\x33\0\0\0\0\0\0\0"
                          "\x3c\x98\x02\xf5"
                          "\2"
                          "ab"
                          "\3\0\0\0"
                          "\0"
                          "\3\0\0\0\0\0\0\0"
                          "xyz"
                          "\x60\xc7\x19\xa5"sv;
    EXPECT_EQ(save.to_bytes(), bytes_of(expected));
}

TEST(SaveFile, KeepsChunksThatNobodyAsksFor) {
    const TempFolder folder;
    ok(two_chunks().write(folder / u8"my café.scree"));
    SaveFile save = ok(SaveFile::read(folder / u8"my café.scree"));
    ok(save.put({"game.key", 3, bytes_of("iron")}));
    ok(save.put({"other", 1, {}}));
    save = ok(SaveFile::from_bytes(save.to_bytes()));

    ASSERT_EQ(save.chunks().size(), 3);
    EXPECT_EQ(*save.find("game.map"), *two_chunks().find("game.map"));
    EXPECT_EQ(ok(save.require("game.key", 3))->bytes, bytes_of("iron"));
    EXPECT_TRUE(fails_with(save.require("game.key", 2), "version 3, which needs a newer"));
    save.remove("game.key");
    save.remove("game.kez");
    EXPECT_TRUE(fails_with(save.require("game.key", 3), "no chunk \"game.key\""));
    EXPECT_EQ(save.chunks().size(), 2);
}

TEST(SaveFile, RefusesImpossibleNames) {
    for (const std::string& name : {std::string(), std::string("a b"), std::string(65, 'a')})
        EXPECT_TRUE(fails_with(SaveFile().put({name}), "name must be"));
}

TEST(SaveFile, IsRefusedAtEveryLengthButItsOwn) {
    Bytes bytes = two_chunks().to_bytes();
    for (std::size_t size = 0; size < bytes.size(); ++size)
        EXPECT_TRUE(fails_with(SaveFile::from_bytes(std::span(bytes).first(size)),
                               size == 0 ? "empty" : "cut short"));
    bytes.emplace_back();
    EXPECT_TRUE(fails_with(SaveFile::from_bytes(bytes), "after its end"));
}

TEST(SaveFile, IsRefusedWithAnyOneBitChanged) {
    Bytes bytes = two_chunks().to_bytes();
    for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
        const bool raises_version = bit > 64 && bit < 96;
        bytes[bit / 8] ^= std::byte{1} << bit % 8;
        EXPECT_TRUE(fails_with(SaveFile::from_bytes(bytes), raises_version ? "newer" : "damaged")) << bit;
        bytes[bit / 8] ^= std::byte{1} << bit % 8;
    }
}

TEST(SaveFile, RefusesANewerVersionWhoseChecksumIsRight) {
    Bytes bytes = two_chunks().to_bytes();
    bytes[8] = std::byte{2};
    const std::uint32_t checksum = crc32_of(std::span(bytes).first(24));
    std::memcpy(&bytes[24], &checksum, 4);
    EXPECT_TRUE(fails_with(SaveFile::from_bytes(bytes), "format version is 2, which needs a newer Scree"));
}

TEST(SaveFile, LimitsTheMemoryOfAllItsChunksTogether) {
    SaveFile save;
    for (const char* name : {"a", "b", "c"})
        ok(save.put({name, 1, Bytes(100'000)}));
    const Bytes bytes = save.to_bytes();
    EXPECT_LT(bytes.size(), 1000);
    EXPECT_TRUE(SaveFile::from_bytes(bytes, 300'000));
    EXPECT_TRUE(fails_with(SaveFile::from_bytes(bytes, 299'999), "limit"));
}

TEST(SaveFile, NamesAFileThatIsNotASave) {
    const TempFolder folder;
    EXPECT_TRUE(fails_with(SaveFile::read(folder / "none.scree"), "none.scree: no such file"));
    EXPECT_TRUE(fails_with(SaveFile::read(folder.path()), "a folder"));
    EXPECT_TRUE(fails_with(SaveFile::read(folder.write("a.scree", "{}")), "a.scree: it is not a Scree save"));
}

TEST(SavedWorld, GoesOnAsTheWorldDidAndKeepsTheGamesChunks) {
    const TempFolder folder;
    World world = flat_world();
    Roll{}.over(world);
    const std::uint64_t saved_hash = world.hash();
    const Snapshot snapshot = world.snapshot();
    const Roll across{.from = {2, 8}, .to = {9, 8}};
    across.over(world);
    ok(save_world(folder / "game.scree", snapshot, two_chunks().chunks()));

    World loaded = flat_world();
    const SaveFile save = ok(load_world(folder / "game.scree", loaded));
    EXPECT_EQ(loaded.hash(), saved_hash);
    EXPECT_EQ(ok(save.world_hash()), saved_hash);
    EXPECT_EQ(ok(save.require("game.key", 2))->bytes, bytes_of("brass"));
    across.over(loaded);
    EXPECT_EQ(loaded.hash(), world.hash());
    EXPECT_NE(loaded.hash(), saved_hash);
}

TEST(SavedWorld, ALoadThatFailsLeavesTheWorldAlone) {
    const TempFolder folder;
    World world = flat_world();
    Roll{}.over(world);
    const std::uint64_t hash = world.hash();

    ok(save_world(folder / "other.scree", flat_world({}, 0.1).snapshot()));
    EXPECT_TRUE(fails_with(load_world(folder / "other.scree", world), "other.scree: "));
    ok(two_chunks().write(folder / "bare.scree"));
    EXPECT_TRUE(fails_with(load_world(folder / "bare.scree", world), "no chunk \"scree.world\""));
    ok(save_world(folder / "good.scree", flat_world().snapshot()));
    const std::string good = contents(folder / "good.scree");
    Random random(1);
    for (int i = 0; i < 50; ++i) {
        std::string bad = good;
        ++bad[random.whole(12, static_cast<int>(bad.size()) - 1)];
        EXPECT_TRUE(fails_with(load_world(folder.write("bad.scree", bad), world), "damaged"));
    }
    EXPECT_EQ(world.hash(), hash);

    EXPECT_TRUE(fails_with(save_world(folder / "good.scree", Snapshot()), "no world"));
    EXPECT_EQ(contents(folder / "good.scree"), good);
}

} // namespace
} // namespace scree::test
