#include "convex/knife.h"
#include "support/random.h"

#include <gtest/gtest.h>

namespace scree::exact {
namespace {

IVec3 grid_point(test::Random& random) {
    // A third of the coordinates are at the limits, where an overflow would show.
    const auto coordinate = [&] {
        return std::clamp<std::int64_t>(random.whole(-3 << 25, 3 << 25), -max_coordinate, max_coordinate);
    };
    return {coordinate(), coordinate(), coordinate()};
}

Plane any_plane_at(IVec3 point, test::Random& random) {
    const IVec3 second = grid_point(random);
    return plane_through(point, second, grid_point(random));
}

Point renamed(IVec3 point, test::Random& random) {
    for (;;) {
        const std::array planes{any_plane_at(point, random), any_plane_at(point, random),
                                any_plane_at(point, random)};
        if (const Point named = meet(planes[0], planes[1], planes[2]); named.w.sign() != 0)
            return named;
    }
}

TEST(ExactInt, TheProductFromHalvesEqualsTheNativeOne) {
    constexpr std::uint64_t ones = ~std::uint64_t{0};
    EXPECT_EQ(portable_multiply_add(ones, ones, ones, ones).low, ones);
    EXPECT_EQ(portable_multiply_add(ones, ones, ones, ones).high, ones);
    for (std::uint64_t i = 0; i < 4000; i += 4) {
        const std::array v{scramble(i), scramble(i + 1) >> i % 64, scramble(i + 2), scramble(i + 3)};
        const LimbPair portable = portable_multiply_add(v[0], v[1], v[2], v[3]);
        ASSERT_EQ(portable.low, v[0] * v[1] + v[2] + v[3]);
        ASSERT_EQ(portable.high, multiply_add(v[0], v[1], v[2], v[3]).high);
    }
}

TEST(ExactInt, ProductsOfEitherSignEqualShiftedSums) {
    for (std::uint64_t i = 1; i < 200; i += 3) {
        const auto factor = static_cast<std::int64_t>(scramble(i));
        const Int128 wide =
            multiply(static_cast<std::int64_t>(scramble(i + 1)), static_cast<std::int64_t>(scramble(i + 2)));
        Int192 sum = factor < 0 ? -(Int192(wide) << 63) : 0;
        for (int bit = 0; bit < 63; ++bit)
            if ((factor >> bit & 1) != 0)
                sum = sum + (Int192(wide) << bit);
        ASSERT_EQ(multiply<3>(wide, Int64{factor}), sum);
        ASSERT_EQ(sum < 0, (factor < 0) != wide.negative());
        ASSERT_NEAR(to_double(sum) / to_double(wide) / static_cast<double>(factor), 1, 1e-15);
    }
}

TEST(Exact, APointIsOnTheSameSideWhicheverPlanesNameIt) {
    test::Random random(1);
    for (int i = 0; i < 1000; ++i) {
        const IVec3 point = grid_point(random);
        const Point named = renamed(point, random);
        // Through the point, and as near to it as a plane can pass.
        Plane plane = any_plane_at(point, random);
        const int nudge = i % 3 - 1;
        plane.offset = plane.offset + nudge;
        ASSERT_EQ(side(plane, named), nudge);
        ASSERT_EQ(side(plane, named, approximate(named)), nudge);
        ASSERT_EQ(compare(named, point_at(point - IVec3{0, nudge, 0}), 1), nudge);
    }
}

TEST(Exact, RoundingDependsOnThePointAlone) {
    test::Random random(2);
    for (int i = 0; i < 500; ++i) {
        // x is halfway between two floats.
        IVec3 point = grid_point(random);
        point.x = (1 << 24) + 2 * i + 1;
        const Vec3 found = rounded(renamed(point, random), 0.5);
        ASSERT_EQ(found, rounded(point_at(point), 0.5));
        ASSERT_EQ(found.x, (1 << 23) + i + 1);
        ASSERT_NEAR(found.y, static_cast<double>(point.y) / 2, 1);
    }
    EXPECT_EQ(rounded(meet({{3, 0, 0}, -1}, {{0, 7, 0}, 2}, {{0, 0, 1}, 0}), 1),
              (Vec3{1.0f / 3, -2.0f / 7, 0}));
}

TEST(Exact, RoughPositionsKeepToTheirBoundWherePlanesAreAllButParallel) {
    test::Random random(3);
    convex::PlaneTable planes(0x1p-20);
    for (int i = 0; i < 2000; ++i) {
        const IVec3 point = grid_point(random);
        const IVec3 normal = grid_point(random);
        const auto leaning = [&] {
            return planes.add(plane_at(point, reduced(normal + grid_point(random) / (1 << i % 16))));
        };
        const convex::Triple triple{leaning(), leaning(), leaning()};
        if (planes.exact_point(triple).w.sign() != 0) {
            ASSERT_LE(convex::largest_coordinate(planes.position(triple) - to_double(point) * planes.unit()),
                      planes.tolerance() / 4);
        }
    }
}

TEST(Exact, CutsThroughCornersAndEdgesLeaveAnOctahedron) {
    convex::PlaneTable planes(0x1p-20);
    convex::Polytope shape;
    convex::Knife knife;
    shape.fill(planes);
    for (int face = 0; face < 6; ++face) {
        const DVec3 normal = convex::unit_vector(face / 2) * (face % 2 == 0 ? -1 : 1);
        ASSERT_TRUE(knife.clip(planes, shape, planes.add(normal, normal)));
    }
    for (const double x : {-1, 1})
        for (const double y : {-1, 1})
            for (const double z : {-1, 1})
                ASSERT_TRUE(knife.clip(planes, shape, planes.add({x, y, z}, {x, 0, 0})));
    EXPECT_FALSE(knife.clip(planes, shape, planes.add({-1, 0, 0}, {1, 0, 0})));
    EXPECT_NEAR(shape.moments().size, 4.0 / 3, 1e-12);
    EXPECT_NEAR(shape.moments().spread().xx, 0.1, 1e-12);

    std::size_t corners = 0;
    convex::Polygon outline;
    for (std::size_t face = 0; face < shape.faces.size(); ++face)
        corners += shape.outline(planes, face, outline) ? outline.corners.size() : 0;
    EXPECT_EQ(corners, 8 * 3);
}

} // namespace
} // namespace scree::exact
