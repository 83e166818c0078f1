// Implicit, voxel and height-map solids as bytes, against the same solids that were never stored.
#include "stored/stored_checks.h"

#include <scree/radial.h>
#include <scree/voxel.h>

namespace scree::test {
namespace {

Solid made_by(Method method, float cell) {
    const std::array layers{FieldLayer{1, 0.3f}};
    const Field rock = Field::shape(Sphere{1.5f}).roughened({0.2f, 1}).made_of(2).layered(layers);
    if (method == Method::implicit)
        return ok(field_solid({rock, cell}));
    if (method == Method::height_map)
        return ok(radial_solid({rock, cell}));
    const auto stripes = [](DVec3 center, MaterialId& material, Tint& tint) {
        material = center.y > 0.3 ? 1 : 2;
        tint.g = static_cast<std::uint8_t>(128 + 50 * std::floor(center.x));
    };
    return ok(voxel_solid(
        {.source = Shape{Sphere{1.5f}}, .cell = cell, .paint = stripes, .ambient_occlusion = true}));
}

/// Returns the pieces that came off.
std::vector<Solid> change_at_random(Solid& solid, int seed) {
    Random random(seed);
    const auto any = [&] { return random.real(-1, 1); };
    const DVec3 point = normalized(DVec3{any(), any(), any()}) * 1.4;
    const Vec3 way = to_float({any(), any(), any()});
    if (seed < 4 || seed % 5 == 0)
        ok(solid.apply(Hit{.position = point, .radius = 0.4f}));
    else if (seed % 5 == 1)
        ok(solid.apply(
            Hit{.position = point * 0.8, .direction = way, .pattern = Pattern::slice, .radius = 1.6f}));
    else if (seed % 5 == 2)
        ok(solid.apply(
            Hit{.position = point * 0.7, .direction = way, .pattern = Pattern::crack, .radius = 1}));
    else
        ok(solid.apply(Edit{Sphere{0.5f}, {point}, seed % 5 == 3 ? Operation::add : Operation::paint, 3}));
    return solid.split();
}

class StoredSampled : public testing::TestWithParam<Method> {};

TEST_P(StoredSampled, StoringBetweenAllChangesMakesNoDifference) {
    Solid straight = made_by(GetParam(), 0.11f);
    Solid stored = straight;
    std::size_t pieces = 0;
    for (int seed = 0; seed < 24; ++seed) {
        stored = ok(solid_from(bytes_of(stored)));
        ASSERT_TRUE(looks_of(stored) == looks_of(straight)) << seed;
        const std::vector<Solid> expected = change_at_random(straight, seed);
        const std::vector<Solid> found = change_at_random(stored, seed);
        ASSERT_EQ(found.size(), expected.size()) << seed;
        for (std::size_t i = 0; i < found.size(); ++i, ++pieces)
            ASSERT_TRUE(looks_of(ok(solid_from(bytes_of(found[i])))) == looks_of(expected[i])) << seed;
    }
    EXPECT_GT(pieces, 0);
}

TEST_P(StoredSampled, DamagedBytesAreRefusedOrMakeASolidThatWorks) {
    Solid solid = made_by(GetParam(), 0.3f);
    change_at_random(solid, 0);
    const std::vector<std::byte> whole = bytes_of(solid);
    Random random(7);
    int refused = 0;
    for (int i = 0; i < 300; ++i) {
        const int last = static_cast<int>(whole.size()) - 1;
        EXPECT_FALSE(solid_from(std::span(whole).first(random.whole(0, last))));
        std::vector<std::byte> bytes = whole;
        // Most of the middle is samples, in which any value will do.
        const int near_end = std::min(random.whole(0, 600), last);
        bytes[i % 2 == 0 ? near_end : last - near_end] = static_cast<std::byte>(random.whole(0, 255));
        Result<Solid> loaded = solid_from(bytes);
        if (!loaded) {
            ++refused;
        } else if (loaded->apply(Hit{.position = {1, 0, 0}, .radius = 0.5f})) {
            loaded->split();
            EXPECT_GE(loaded->volume(), 0);
        }
    }
    EXPECT_GT(refused, 10);
    EXPECT_TRUE(fails_with(solid_from(whole, 10'000), "more memory than is allowed"));
}

INSTANTIATE_TEST_SUITE_P(Kinds, StoredSampled,
                         testing::Values(Method::implicit, Method::voxel, Method::height_map));

TEST(StoredSolid, CopiesAreWrittenOnceAndShareTheirMatterAgain) {
    const Solid solid = made_by(Method::voxel, 0.2f);
    ByteWriter out;
    out(solid, Solid(), solid);
    EXPECT_EQ(out.bytes().size(), bytes_of(solid).size() + 2);
    ByteReader in(out.bytes());
    const auto [first, none, second] = in.read<std::array<Solid, 3>>();
    ok(in.finish());
    EXPECT_EQ(matter_of(first), matter_of(second));
    EXPECT_EQ(first.hash(), solid.hash());
    EXPECT_EQ(matter_of(none), nullptr);
}

} // namespace
} // namespace scree::test
