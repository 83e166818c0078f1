#include "core/trig.h"
#include "support/random.h"
#include "support/results.h"

#include <scree/planet.h>

namespace scree::test {
namespace {

DVec3 any_direction(Random& random) {
    return direction_of({std::asin(random.real(-1, 1)), random.real(-4, 4)});
}

double area_of(PatchId patch) {
    const auto [a, b, c] = corners_of(patch);
    return 2 * std::atan2(dot(a, cross(b - a, c - a)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
}

/// Over the middles of cells' diagonals, where a field is furthest from its samples.
double worst_error(const Planet& planet, const PatchMap& field) {
    Random random(3);
    double worst = 0;
    for (int i = 0; i < 1500; ++i) {
        const int x = random.whole(0, field.size - 2);
        const int z = random.whole(0, field.size - 2);
        const double y =
            (field.heights[z * field.size + x + 1] + field.heights[(z + 1) * field.size + x]) / 2.0;
        const DVec2 place = field.first + DVec2{x + 0.5, z + 0.5} * field.cell;
        const DVec3 point = from_local(field.frame, DVec3{place.x, y, place.z});
        worst = std::max(worst, std::abs(length(point) - length(planet.ground_at(point))));
    }
    return worst;
}

TEST(Patches, CountsAndSizesAreThoseOfTheGeometry) {
    EXPECT_NEAR(static_cast<double>(patch_count(18)) * 65536, 9.0e16, 0.01e16);
    for (int level = 0; level < 4; ++level) {
        double area = 0;
        for (std::uint64_t index = 0; index < patch_count(level); ++index)
            area += area_of({level, index});
        EXPECT_NEAR(area, 4 * std::numbers::pi, 1e-10);
    }
    const auto edge_at = [](DVec3 direction) {
        const auto [a, b, c] = corners_of(patch_at(direction, 13));
        return std::minmax({length(a - b) * 6371e3, length(b - c) * 6371e3, length(c - a) * 6371e3});
    };
    const auto [a, b, c] = corners_of({});
    EXPECT_NEAR(edge_at(a).first, 861, 1);
    EXPECT_NEAR(edge_at(a + b + c).second, 1029, 1);
}

TEST(Patches, APointLiesInItsPatchOnEveryLevel) {
    Random random(1);
    for (int i = 0; i < 200; ++i) {
        const DVec3 point = any_direction(random);
        const PatchId patch = patch_at(point * 7, random.whole(1, max_patch_level));
        const auto corners = corners_of(patch);
        for (int k = 0; k < 3; ++k)
            EXPECT_GT(dot(point, normalized(cross(corners[k], corners[(k + 1) % 3] - corners[k]))), -1e-15);
        EXPECT_EQ(parent_of(patch), patch_at(point, patch.level - 1));
    }
}

TEST(Patches, WhatDoesNotExistIsBroughtIntoRange) {
    const DVec3 point{1, 2, 3};
    EXPECT_EQ(patch_at(point, 1000), patch_at(point, max_patch_level));
    EXPECT_EQ(patch_at(point, -5), patch_at(point, 0));
    EXPECT_EQ(corners_of({-3, 27}), corners_of({0, 7}));
    EXPECT_EQ(corners_of({99, 5}), corners_of({max_patch_level, 5}));
    EXPECT_EQ(lattice_of({0, 0}, -1).size(), 3U);
    EXPECT_LT(patch_at({NAN, 0, 0}, 3).index, patch_count(3));
}

TEST(Patches, NeighborsShareACornerAndAreSymmetricOnEveryLevel) {
    Random random(2);
    for (int level = 0; level <= 18; ++level) {
        std::vector<std::pair<DVec3, bool>> places{{any_direction(random), false}, {{0, 1, 0}, false}};
        for (std::uint64_t root = level % 4; root < 20; root += 4)
            for (const DVec3 vertex : corners_of({0, root}))
                places.emplace_back(vertex, true);
        for (const auto& [point, at_vertex] : places) {
            const PatchId patch = patch_at(point, level);
            const std::vector<PatchId> near = neighbors_of(patch);
            if (level == 0 || at_vertex || level > 7) {
                EXPECT_EQ(near.size(), level == 0 ? 9 : 12 - int{at_vertex});
            }
            const std::array corners = corners_of(patch);
            for (const PatchId other : near) {
                EXPECT_NE(std::ranges::find_first_of(corners, corners_of(other)), corners.end());
                EXPECT_TRUE(std::ranges::binary_search(neighbors_of(other), patch));
            }
        }
    }
}

TEST(Patches, TheLatticeHoldsTheCornersOfEveryDescendant) {
    const PatchId patch = patch_at({1, 2, 3}, 5);
    const std::vector<DVec3> lattice = lattice_of(patch, 3);
    ASSERT_EQ(lattice.size(), 45);
    for (std::uint64_t i = 0; i < 64; ++i)
        for (const DVec3 corner : corners_of({8, patch.index * 64 + i}))
            EXPECT_EQ(std::ranges::count(lattice, corner), 1);
}

TEST(Places, AnglesAgreeWithTheCLibraryAndLongitudesWrap) {
    Random random(4);
    for (int i = 0; i < 1000; ++i) {
        const DVec3 d = any_direction(random);
        EXPECT_NEAR(arc_tangent(d.x, d.z), std::atan2(d.x, d.z), 1e-14);
        EXPECT_LT(length(direction_of(lat_lon_of(d * 3)) - d), 1e-14);
    }
    EXPECT_LT(length(direction_of({0.3, radians(370.0)}) - direction_of({0.3, radians(10.0)})), 1e-14);
    EXPECT_LT(length(heading_at({0, 0}, 0) - DVec3{0, 1, 0}), 1e-15);
    EXPECT_LT(length(heading_at({0, 0}, radians(90.0)) - direction_of({0, radians(90.0)})), 1e-15);
}

TEST(Planet, HasSeasPlainsAndMountainsWithinItsCrust) {
    const Planet earth = ok(Planet::create());
    EXPECT_EQ(earth.physics_level(), 13);
    Random random(5);
    int sea = 0;
    int plain = 0;
    int high = 0;
    for (int i = 0; i < 3000; ++i) {
        const DVec3 point = earth.ground_at(any_direction(random));
        ASSERT_TRUE(length(point) >= 6360e3 && length(point) <= 6371e3);
        const double height = length(point) - earth.radius();
        const double slope =
            std::abs(length(earth.ground_at(point + normalized(cross(point, {1, 0, 0})) * 10)) -
                     length(point)) /
            10;
        sea += int{height < 0};
        plain += int{height > 0 && slope < 0.1};
        high += int{height > 1500};
    }
    EXPECT_GT(sea, 750);
    EXPECT_GT(plain, 900);
    EXPECT_GT(high, 15);
}

TEST(Planet, AFrameTakesYToTheCentroidByTheShortestTurnEvenAtTheSouthPole) {
    const Planet earth = ok(Planet::create());
    for (const DVec3 place : {DVec3{0, 1, 0}, DVec3{0, -1, 0}, DVec3{1, -2, 3}}) {
        const Pose frame = earth.frame_of(patch_at(place, 13));
        EXPECT_LT(length(rotate(frame.rotation, DVec3{0, 1, 0}) - normalized(frame.position)), 3e-7);
        EXPECT_EQ(frame.rotation.y, 0);
    }
}

TEST(Planet, AFieldFollowsTheLandAndIsTheSameWithoutSimd) {
    const PlanetDef moon{
        .inner_radius = 1731e3, .outer_radius = 1744e3, .datum = 6400, .landform = Landform::moon};
    for (PlanetDef def :
         {PlanetDef{}, moon, PlanetDef{.inner_radius = 1000, .outer_radius = 1110, .datum = 40}}) {
        const Planet planet = ok(Planet::create(def));
        const PatchId patch = patch_at(direction_of({radians(46.56), radians(8.1)}), planet.physics_level());
        const PatchMap field = ok(planet.map_of(patch));
        EXPECT_NEAR(field.cell, 1, 0.25);
        EXPECT_LT(worst_error(planet, field), 0.02);
        def.scalar = true;
        EXPECT_TRUE(ok(ok(Planet::create(def)).map_of(patch)).heights == field.heights);
    }
}

TEST(Planet, AFieldHasHolesOnlyWhollyOutsideItsPatch) {
    const Planet earth = ok(Planet::create());
    const PatchId patch = patch_at({3, -1, 2}, 13);
    const PatchMap field = ok(earth.map_of(patch));
    ASSERT_EQ(field.size, 1024);
    Random random(6);
    for (int i = 0; i < 4000; ++i) {
        const DVec2 at{random.real(0, 1023), random.real(0, 1023)};
        const std::size_t cell = static_cast<std::size_t>(at.z) * 1024 + static_cast<std::size_t>(at.x);
        const int bit = at.x - std::floor(at.x) + at.z - std::floor(at.z) < 1 ? 1 : 2;
        const DVec2 place = field.first + at * field.cell;
        if (patch_at(from_local(field.frame, DVec3{place.x, field.heights[cell], place.z}), 13) == patch) {
            EXPECT_EQ(field.holes[cell] & bit, 0);
        }
    }
    double open = 0;
    for (const std::uint8_t bits : field.holes)
        open += ((bits & 1) == 0 ? 0.5 : 0) + ((bits & 2) == 0 ? 0.5 : 0);
    EXPECT_NEAR(open * field.cell * field.cell / (area_of(patch) * earth.radius() * earth.radius()), 1.005,
                0.007);
}

TEST(Planet, ZonesLaySoilsBySlopeAndARoadIsLevelAcrossAndFirm) {
    const LatLon start{radians(46.94), radians(8.19)};
    const Road road{.points = {start, {start.latitude + 6e-5, start.longitude}}, .soil = 2};
    const Planet earth = ok(Planet::create({.zones = {{.soil = 1, .slope = {0.6f}}}, .roads = {road}}));
    const DVec3 middle = earth.ground_at(direction_of({start.latitude + 3e-5, start.longitude}));
    const DVec3 east = heading_at(start, radians(90.0));
    EXPECT_NEAR(earth.land_at(middle + east * 3).height, earth.land_at(middle - east * 3).height, 0.01);
    EXPECT_EQ(earth.land_at(middle + east * 14).road, 0);

    const PatchMap field = ok(earth.map_of(patch_at(middle, 13)));
    const DVec2 at = (horizontal(to_local(field.frame, middle)) - field.first) * (1 / field.cell);
    const auto under = static_cast<std::size_t>(std::lround(at.z) * 1024 + std::lround(at.x));
    EXPECT_EQ(field.soil_map[under], 2);
    EXPECT_NEAR(field.heights[under], to_local(field.frame, middle).y, 0.5);
    std::array<int, 2> seen{};
    for (std::size_t i = 0; i + 1024 < field.heights.size(); i += 997) {
        const double slope = length(DVec2{field.heights[i + 1] - field.heights[i],
                                          field.heights[i + 1024] - field.heights[i]}) /
                             field.cell;
        if (i % 1024 != 1023 && std::abs(slope - 0.6) > 0.15 && field.soil_map[i] != 2)
            seen[field.soil_map[i]] += field.soil_map[i] == int{slope > 0.6} ? 1 : -20;
    }
    EXPECT_GT(seen[0], 20);
    EXPECT_GT(seen[1], 20);
}

TEST(Planet, AGlobalMapHasNoSpikeAtThePolesAndNoSeamAtTheDateLine) {
    Random random(7);
    GlobalMap map{64, 32, std::vector<float>(64 * 32)};
    std::ranges::generate(map.heights, [&] { return random.single(100, 400); });
    std::fill_n(&map.heights[8 * 64 + 44], 8, 3000.0f);
    const Planet planet = ok(Planet::create({.map = map}));
    EXPECT_GT(planet.land_at(direction_of({radians(42.2), radians(90.0)}), 1e5).height, 1500);
    for (int i = 0; i < 50; ++i) {
        const double latitude = random.real(-1.57, 1.57);
        EXPECT_NEAR(planet.land_at(direction_of({latitude, std::numbers::pi - 1e-8})).height,
                    planet.land_at(direction_of({latitude, 1e-8 - std::numbers::pi})).height, 0.1);
        const double pole = i % 2 == 0 ? radians(90.0) : radians(-90.0);
        EXPECT_NEAR(planet.land_at(direction_of({pole * (1 - 1e-7), random.real(-3, 3)})).height,
                    planet.land_at(direction_of({pole, 0})).height, 0.3);
    }
}

TEST(Planet, AnImpossibleOneIsRefusedWithTheReason) {
    EXPECT_TRUE(fails_with(Planet::create({.inner_radius = 6371e3}), "less than outer_radius"));
    EXPECT_TRUE(fails_with(Planet::create({.datum = 12e3}), "datum"));
    EXPECT_TRUE(fails_with(Planet::create({.map = {32, 32, std::vector<float>(1024)}}), "twice as wide"));
    EXPECT_TRUE(fails_with(Planet::create({.roads = {{.points = {{0, 0}, {2, 0}}}}}), "latitude"));
    EXPECT_TRUE(fails_with(Planet::create({.roads = {{.points = {{0, 0}, {0.9, 0}}}}}), "limit"));
    EXPECT_TRUE(fails_with(ok(Planet::create()).map_of({12, 0}), "no map"));
}

} // namespace
} // namespace scree::test
