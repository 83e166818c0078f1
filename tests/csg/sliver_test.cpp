// Long thin triangles and fans, whose upright boxes all overlap.
#include "csg/area_within.h"
#include "csg/ear_clipper.h"
#include "csg/models.h"
#include "csg/soup.h"
#include "support/results.h"

#include <scree/repair.h>

namespace scree::test {
namespace {

const Pose tilt{{}, axis_angle(normalized(Vec3{1, 0, 1}), 0.9f)};

void expect_solid(const Mesh& mesh, double volume) {
    const Solid solid = ok(csg_solid({.mesh = mesh}));
    const Mesh surface = solid.surface();
    EXPECT_TRUE(is_closed(surface));
    EXPECT_NEAR(solid.volume(), volume, 1e-5 * volume);
    EXPECT_LT(surface.indices.size(), 20 * mesh.indices.size());
}

TEST(Slivers, ARepairedTubeWithRoundedCoordinatesIsImported) {
    constexpr std::uint32_t sides = 20'000;
    const auto rounded = [](double x) { return static_cast<float>(std::round(x * 1e6) / 1e6); };
    Mesh open;
    for (std::uint32_t i = 0; i < sides; ++i) {
        const auto [sin, cos] = sin_cos(2 * std::numbers::pi * i / sides);
        open.vertices.push_back({{rounded(cos), 0, rounded(sin)}});
        open.vertices.push_back({{rounded(cos), 3, rounded(sin)}});
        const std::uint32_t next = 2 * ((i + 1) % sides);
        open.indices.insert(open.indices.end(), {2 * i, 2 * i + 1, next + 1, 2 * i, next + 1, next});
    }
    EXPECT_NEAR(ok(csg_solid({.mesh = ok(repair(open)).mesh})).volume(), 3 * polygon_area(1, sides), 1e-4);
}

TEST(Slivers, ATiltedCupOfFansIsImported) {
    const Mesh cup = lathed({{0, 0}, {1, 0}, {1, 3}, {0.8, 3}, {0.8, 0.5}, {0, 0.5}}, 1000);
    expect_solid(placed(cup, tilt), 3 * polygon_area(1, 1000) - 2.5 * polygon_area(0.8, 1000));
}

TEST(Slivers, TiltedPipesThatOverlapAreUnited) {
    const Mesh pipes = joined(tube(0.5, 1, 1.5, 500), tube(0.7, 1.2, 1, 500));
    const Mesh united = ok(unite(placed(pipes, tilt)));
    const double volume = polygon_area(1, 500) + 2 * polygon_area(1.2, 500) - 3 * polygon_area(0.5, 500);
    EXPECT_TRUE(is_closed(united));
    EXPECT_NEAR(volume_of(united), volume, 1e-5 * volume);
}

// Small whole coordinates make the triangles touch in every way. A point that both hold, other than a corner
// that they share, is found by trying the points of a finer lattice in one of them.
TEST(Slivers, TrianglesThatMeetAreNeverTakenToBeApart) {
    Random random(3);
    int apart = 0;
    for (int round = 0; round < 4000; ++round) {
        std::array<csg::Key, 6> keys;
        for (csg::Key& key : keys)
            key = csg::Key{random.whole(0, 2), random.whole(0, 2), random.whole(0, 2)} * 6;
        const csg::Brep soup = csg::soup_of(keys, std::array<std::uint32_t, 6>{0, 1, 2, 3, 4, 5});
        if (soup.faces.size() != 2 || soup.points.size() < 5 ||
            csg::may_cross(soup, soup.faces[0], soup.faces[1]))
            continue;
        ++apart;
        const auto at = [&](int i) { return csg::position_of(keys[i]); };
        const DVec3 normal = cross(at(4) - at(3), at(5) - at(3));
        for (int i = 0; i < 49; ++i) {
            const std::div_t step = std::div(i, 7);
            const DVec3 p = at(0) + ((at(1) - at(0)) * step.quot + (at(2) - at(0)) * step.rem) / 6;
            const auto within = [&](int a, int b) {
                return dot(cross(at(b) - at(a), p - at(a)), normal) >= 0;
            };
            const bool shared =
                (p == at(0) || p == at(1) || p == at(2)) && (p == at(3) || p == at(4) || p == at(5));
            ASSERT_FALSE(step.quot + step.rem <= 6 && !shared && dot(normal, p - at(3)) == 0 &&
                         within(3, 4) && within(4, 5) && within(5, 3));
        }
    }
    EXPECT_GT(apart, 500);
}

TEST(Slivers, ASideIsApartFromTheLidOfTheNextButOneAtADent) {
    const std::array<csg::Key, 6> keys{
        {{0, 0, 0}, {10, 90, 0}, {10, 0, 0}, {-10, 90, 1}, {5, 90, -40}, {0, 90, 0}}};
    const csg::Brep soup = csg::soup_of(keys, std::array<std::uint32_t, 6>{0, 1, 2, 3, 4, 5});
    EXPECT_FALSE(csg::may_cross(soup, soup.faces[0], soup.faces[1]));
    EXPECT_FALSE(csg::may_cross(soup, soup.faces[1], soup.faces[0]));
}

TEST(Slivers, AJaggedPolygonOfManyCornersIsFilledWithoutAFold) {
    constexpr csg::Index count = 5000;
    Random random(1);
    std::vector<csg::Corner> corners;
    for (csg::Index i = 0; i < count; ++i) {
        const auto [sin, cos] = sin_cos(2 * std::numbers::pi * i / count);
        corners.push_back({DVec2{cos, sin} * random.real(1e6, 2e6), i});
    }
    std::vector<csg::Triangle> triangles;
    csg::EarClipper().clip(corners, {}, triangles);
    ASSERT_EQ(triangles.size(), count - 2);
    for (const auto& [a, b, c] : triangles)
        ASSERT_GT(cross(corners[b].at - corners[a].at, corners[c].at - corners[a].at), 0);
}

TEST(Joints, AFaceThatOverhangsItsRectangleCountsOnlyWithinIt) {
    const csg::Bounds rectangle{{0, 0, 7}, {4'000'000, 2'000'000, 7}};
    const std::array<DVec3, 3> corners{{{-1e6, -1e6, 7}, {3e6, -1e6, 7}, {-1e6, 3e6, 7}}};
    csg::AreaWithin sum(rectangle, 2, {.bounds = {{-1'000'000, -1'000'000, 6}, {3'000'000, 3'000'000, 8}}});
    for (int i = 0; i < 3; ++i)
        sum.add_edge(corners[i], corners[(i + 1) % 3]);
    const Moments found = sum.moments();
    const Moments wanted = Moments::triangle({-2e6, -1e6, 0}, {0, -1e6, 0}, {-2e6, 1e6, 0});
    EXPECT_NEAR(found.size / wanted.size, 1, 1e-5);
    EXPECT_LT(length(found.centroid() - wanted.centroid()), 2);
    EXPECT_NEAR(found.second.xx / wanted.second.xx, 1, 1e-5);
    EXPECT_NEAR(found.second.xy / wanted.second.xy, 1, 1e-5);
    EXPECT_NEAR(found.second.yy / wanted.second.yy, 1, 1e-5);
}

} // namespace
} // namespace scree::test
