// Convex and CSG solids as bytes, against the same solids that were never stored.
#include "convex/polygon.h"
#include "stored/cell_solids.h"
#include "stored/stored_checks.h"

#include <thread>

namespace scree::test {
namespace {

Solid reloaded(const Solid& solid) {
    return ok(solid_from(bytes_of(solid)));
}

class StoredCells : public testing::TestWithParam<Method> {};

TEST_P(StoredCells, StoringBetweenAllChangesMakesNoDifference) {
    std::size_t pieces = 0;
    for (int seed = 0; seed < 2; ++seed) {
        Solid straight = ruin_of(GetParam(), seed);
        Solid stored = straight;
        Random random(seed);
        for (int step = 0; step < 20; ++step) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
            stored = reloaded(stored);
            ASSERT_TRUE(bytes_of(stored) == bytes_of(straight));
            ASSERT_TRUE(step % 4 != 0 || looks_of(stored) == looks_of(straight));
            Random same = random;
            ok(change_at_random(straight, random));
            ok(change_at_random(stored, same));
            stored = reloaded(stored);
            const std::vector<Solid> expected = straight.split();
            const std::vector<Solid> found = stored.split();
            ASSERT_EQ(found.size(), expected.size());
            for (std::size_t i = 0; i < found.size(); ++i, ++pieces)
                ASSERT_TRUE(looks_of(reloaded(found[i])) == looks_of(expected[i]));
        }
    }
    EXPECT_GT(pieces, 0);
}

TEST_P(StoredCells, ASolidWithNothingLeftCanStillBeAddedTo) {
    Solid straight = ruin_of(GetParam(), 0);
    ok(straight.apply(box_edit({-4, -4, -4}, {4, 4, 4})));
    Solid stored = reloaded(straight);
    EXPECT_TRUE(stored.empty());
    for (Solid* solid : {&straight, &stored})
        ok(solid->apply(box_edit({0, 0, 0}, {1, 2, 1}, Operation::add)));
    EXPECT_NEAR(stored.volume(), 2, 1e-9);
    EXPECT_TRUE(looks_of(stored) == looks_of(straight));
}

TEST_P(StoredCells, PiecesWriteTheMeshThatTheyCameFromOnce) {
    Mesh mesh = mesh_of(Cuboid{{2, 1, 1}});
    mesh.vertices[0].u = 1234.5f;
    // Nothing checks these as a solid is made, so they must not make its save unreadable.
    mesh.vertices[1].v = mesh.vertices[1].normal.x = std::numeric_limits<float>::quiet_NaN();
    Solid solid =
        GetParam() == Method::csg ? ok(csg_solid({mesh})) : ok(convex_solid({{{MeshShape{&mesh}}}}));
    ok(solid.apply(box_edit({0.5, -2, -2}, {0.6, 2, 2})));
    const std::vector<Solid> pieces = solid.split();
    ASSERT_EQ(pieces.size(), 1);

    const auto marks_in = [](std::span<const std::byte> bytes) {
        const auto mark = std::bit_cast<std::array<std::byte, 4>>(1234.5f);
        int count = 0;
        for (std::size_t i = 0; i + mark.size() <= bytes.size(); ++i)
            count += std::ranges::equal(bytes.subspan(i, mark.size()), mark) ? 1 : 0;
        return count;
    };
    ByteWriter out;
    out(solid, pieces[0]);
    EXPECT_GT(marks_in(bytes_of(pieces[0])), 0);
    EXPECT_EQ(marks_in(out.bytes()), marks_in(bytes_of(solid)));

    ByteReader in(out.bytes());
    const auto [first, second] = in.read<std::array<Solid, 2>>();
    ok(in.finish());
    EXPECT_TRUE(looks_of(first) == looks_of(solid));
    EXPECT_TRUE(looks_of(second) == looks_of(pieces[0]));
}

TEST_P(StoredCells, ItIsSavedOnAnotherThreadWhileACopyIsHit) {
    const Solid saved = ruin_of(GetParam(), 1);
    const std::vector<std::byte> before = bytes_of(saved);
    Solid copy = saved;
    std::vector<std::byte> during;
    std::thread saver([&] { during = bytes_of(saved); });
    ok(copy.apply(Hit{.position = {0, 1, 0}, .radius = 0.7f}));
    saver.join();
    EXPECT_TRUE(during == before);
    EXPECT_TRUE(bytes_of(saved) == before);
    EXPECT_FALSE(bytes_of(copy) == before);
}

TEST_P(StoredCells, DamagedBytesAreRefusedOrMakeASolidThatWorks) {
    Solid solid = GetParam() == Method::csg
                      ? ok(csg_solid({.mesh = mesh_of(Cuboid{{1.5f, 1, 0.5f}})}))
                      : ok(convex_solid({{{.shape = Cuboid{{1.5f, 1, 0.5f}}, .cell = 1.5f}}}));
    ok(solid.apply(box_edit({0, 0, -1}, {0.5, 0.5, 1})));
    ok(solid.apply(box_edit({-1, -2, -1}, {-0.5, 0, 1}, Operation::paint, 1)));
    ok(solid.apply(Edit{Cuboid{}, {{1.5, 1, 0}, axis_angle({0.6f, 0, 0.8f}, 1)}}));
    const std::vector<std::byte> whole = bytes_of(solid);
    const int last = static_cast<int>(whole.size()) - 1;
    Random random(7);
    int used = 0;
    constexpr int tries = 2000;
    for (int i = 0; i < tries; ++i) {
        EXPECT_FALSE(solid_from(std::span(whole).first(random.whole(0, last))));
        std::vector<std::byte> bytes = whole;
        std::byte& victim = bytes[random.whole(0, last)];
        victim ^= static_cast<std::byte>(i % 2 == 0 ? 1 << random.whole(0, 7) : random.whole(1, 255));
        Result<Solid> loaded = solid_from(bytes);
        if (!loaded) {
            EXPECT_TRUE(fails_with(loaded, "it is damaged") || fails_with(loaded, "more memory"));
            continue;
        }
        ++used;
        if (change_at_random(*loaded, random))
            loaded->split();
        EXPECT_TRUE(std::isfinite(loaded->mass_properties().mass));
    }
    EXPECT_GT(used, 20);
    EXPECT_LT(used, tries / 2);
    EXPECT_TRUE(fails_with(solid_from(whole, 5000), "more memory than is allowed"));
}

INSTANTIATE_TEST_SUITE_P(Kinds, StoredCells, testing::Values(Method::convex, Method::csg));

TEST(ForgedCsg, APolyhedronThatCrossesItselfStandsAnyEdit) {
    int loaded = 0;
    for (int seed = 0; seed < 40; ++seed) {
        Random random(seed);
        Result<Solid> solid = solid_from(forged_csg(tangle(random)));
        loaded += solid ? 1 : 0;
        for (int step = 0; solid && step < 4; ++step) {
            const std::uint64_t before = solid->hash();
            const Solid copy = *solid;
            if (change_at_random(*solid, random))
                solid->split();
            EXPECT_TRUE(std::isfinite(solid->volume()));
            EXPECT_EQ(copy.hash(), before);
        }
    }
    EXPECT_GT(loaded, 20);
}

TEST(ForgedCsg, WhatAnEditCouldNotStandIsRefusedByName) {
    Mesh box = box_mesh({0, 0, 0}, {1, 2, 3});
    EXPECT_NEAR(volume_of(ok(solid_from(forged_csg(box))).surface()), 6, 1e-6);
    EXPECT_TRUE(fails_with(solid_from(forged_csg(box, 1e-3)), "a part is longer than it may be"));
    box.indices.resize(box.indices.size() - 3);
    EXPECT_TRUE(fails_with(solid_from(forged_csg(box)), "a polyhedron is not closed"));
}

TEST(ForgedConvex, OnlyEdgesThatGoOnceRoundToTheLeftBoundAPatch) {
    convex::PlaneTable planes(0x1p-20);
    // The sides of a regular pentagon, by number.
    const auto is_patch = [&](std::initializer_list<int> sides) {
        convex::Polygon polygon{planes.add(exact::Plane{{0, 0, 1}}), {}};
        for (const int side : sides) {
            const auto [sin, cos] = sin_cos(2 * std::numbers::pi * side / 5);
            polygon.corners.push_back({{}, planes.add({cos, sin, 0}, {cos, sin, 0})});
        }
        return polygon.locate(planes);
    };
    EXPECT_TRUE(is_patch({0, 1, 2, 3, 4}));
    EXPECT_TRUE(is_patch({3, 0, 2}));
    EXPECT_FALSE(is_patch({4, 3, 2, 1, 0}));
    EXPECT_FALSE(is_patch({0, 2, 4, 1, 3}));
    EXPECT_FALSE(is_patch({0, 1, 2}));
    EXPECT_FALSE(is_patch({0, 1, 1, 2, 3, 4}));
    EXPECT_FALSE(is_patch({0, 2}));
    EXPECT_FALSE(is_patch({}));
}

} // namespace
} // namespace scree::test
