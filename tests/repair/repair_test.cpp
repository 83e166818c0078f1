#include "support/plain_mesh.h"
#include "support/random.h"
#include "support/results.h"

#include <scree/repair.h>

namespace scree::test {
namespace {

struct Outcome {
    Triangles triangles;
    Repairs repairs;
    double volume, area;
};

Outcome mend(const Triangles& triangles, const RepairOptions& options = {}) {
    const RepairedMesh repaired = ok(repair(soup_of(triangles), options));
    const Triangles out = triangles_of(repaired.mesh);
    EXPECT_TRUE(plainly_closed(out));
    return {out, repaired.repairs, plain_volume(out), plain_area(out)};
}

Triangles cube(double side = 1, DVec3 min = {}) {
    return box_triangles(min, min + DVec3{side, side, side});
}

Triangles without(Triangles triangles, int first, int count) {
    triangles.erase(triangles.begin() + first, triangles.begin() + first + count);
    return triangles;
}

template <class Move>
Triangles moved(Triangles triangles, Move move) {
    for (Corners& corners : triangles)
        for (DVec3& corner : corners)
            corner = move(corner);
    return triangles;
}

Triangles ball(int levels) {
    Triangles triangles = cube(2, {-1, -1, -1});
    for (int level = 0; level < levels; ++level)
        triangles = quartered(triangles);
    return moved(triangles, [](DVec3 p) { return normalized(p); });
}

Triangles quad(DVec3 a, DVec3 b, DVec3 c, DVec3 d) {
    return {{a, b, c}, {a, c, d}};
}

/// The walls over a ring on the ground. They face outward if it turns from +x toward -z.
Triangles walls(const std::vector<DVec2>& ring, double height) {
    Triangles triangles;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const DVec2 a = ring[i];
        const DVec2 b = ring[(i + 1) % ring.size()];
        const Triangles wall = quad({a.x, 0, a.z}, {b.x, 0, b.z}, {b.x, height, b.z}, {a.x, height, a.z});
        triangles.insert(triangles.end(), wall.begin(), wall.end());
    }
    return triangles;
}

/// The outer faces of some unit cubes.
Triangles skin_of(const std::vector<DVec3>& cells) {
    constexpr std::array<DVec3, 6> steps{
        {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}}};
    Triangles triangles;
    for (const DVec3 cell : cells)
        for (int i = 0; const Corners& corners : cube(1, cell))
            if (std::ranges::count(cells, cell + steps[i++ / 2]) == 0)
                triangles.push_back(corners);
    return triangles;
}

Triangles turned_at_random(const Triangles& triangles, Random& random) {
    const Quat turn =
        axis_angle(normalized(Vec3{random.single(-1, 1), random.single(-1, 1), 1}), random.real(0, 6));
    return moved(triangles, [&](DVec3 p) { return rotate(turn, p); });
}

TEST(Repair, LeavesACleanMeshAsItIs) {
    const Triangles given = triangles_of(soup_of(joined(ball(3), cube(1, {3, 0, 0}))));
    const Outcome outcome = mend(given);
    EXPECT_EQ(outcome.repairs, Repairs());
    EXPECT_EQ(outcome.triangles, given);
    EXPECT_TRUE(describe(outcome.repairs).empty());
}

TEST(Repair, WeldsCracksButNotTheTwoSidesOfAThinPlate) {
    Random random(1);
    const auto shaken = [&](const Triangles& triangles, double by) {
        return moved(triangles, [&](DVec3 p) {
            return p + DVec3{random.real(-by, by), random.real(-by, by), random.real(-by, by)};
        });
    };
    const Outcome outcome = mend(shaken(ball(3), 1e-4));
    EXPECT_EQ(outcome.triangles.size(), ball(3).size());
    EXPECT_EQ(outcome.repairs.holes, 0U);
    EXPECT_NEAR(outcome.volume, plain_volume(ball(3)), 1e-3);
    EXPECT_NEAR(mend(shaken(box_triangles({}, {1, 5e-4, 1}), 1e-6)).volume, 5e-4, 1e-5);

    EXPECT_NEAR(mend(shaken(cube(), 0.005)).volume, 1, 0.02);
    const Triangles loose = shaken(cube(), 0.03);
    EXPECT_TRUE(fails_with(repair(soup_of(loose), {.weld = 0.001}), "encloses nothing"));
    EXPECT_NEAR(mend(loose, {.weld = 0.2}).volume, 1, 0.15);
}

TEST(Repair, DropsDoubledAndDegenerateFaces) {
    Triangles given = joined(cube(), cube());
    given.push_back({{{0, 0, 0}, {0, 0, 0}, {1, 0, 0}}});
    given.push_back({{{0, 0, 0}, {0.5, 0, 0}, {1, 0, 0}}});
    const Outcome outcome = mend(given);
    EXPECT_EQ(outcome.triangles, cube());
    EXPECT_EQ(outcome.repairs, (Repairs{.degenerate_triangles = 2, .doubled_triangles = 12}));
    EXPECT_EQ(describe(outcome.repairs)[1], "dropped 12 doubled triangles");
}

TEST(Repair, ATwoSidedBoxIsSolidWhicheverWayItsBacksAreSplit) {
    for (const bool twist : {false, true}) {
        const Outcome outcome = mend(joined(reversed(box_triangles({}, {1, 1, 1}, twist)), cube()));
        EXPECT_EQ(outcome.triangles.size(), 12U);
        EXPECT_DOUBLE_EQ(outcome.volume, 1);
    }
}

TEST(Repair, TurnsFlippedFacesAndShellsOutward) {
    Triangles given = ball(2);
    for (std::size_t i = 0; i < given.size(); i += 3)
        std::swap(given[i][0], given[i][1]);
    const Outcome outcome = mend(joined(given, reversed(cube(1, {2, 0, 0}))));
    EXPECT_EQ(outcome.repairs, (Repairs{.flipped_triangles = given.size() / 3 + 12}));
    EXPECT_NEAR(outcome.volume, plain_volume(ball(2)) + 1, 1e-6);
}

TEST(Repair, KeepsACavityAndWhatLiesInItEvenWhenAllIsMirrored) {
    const Triangles nest = joined(joined(cube(5), reversed(cube(3, {1, 1, 1}))), cube(1, {2, 2, 2}));
    EXPECT_EQ(mend(nest).repairs, Repairs());
    EXPECT_DOUBLE_EQ(mend(reversed(nest)).volume, 125 - 27 + 1);
}

TEST(Repair, MendsTJunctionsWithoutAddingSlivers) {
    const Triangles top = quartered(quartered(without(without(cube(), 8, 4), 0, 6)));
    Random random(2);
    const Outcome outcome = mend(turned_at_random(joined(without(cube(), 6, 2), top), random));
    EXPECT_EQ(outcome.repairs, (Repairs{.t_junctions = 12}));
    EXPECT_NEAR(outcome.volume, 1, 1e-6);
    for (const Corners& corners : outcome.triangles)
        EXPECT_GT(length(area_vector(corners)), 1e-3);
}

TEST(Repair, ClosesSeveralHolesAndBentOnes) {
    const Outcome tube = mend(without(cube(), 0, 4));
    EXPECT_EQ(tube.repairs, (Repairs{.holes = 2}));
    EXPECT_DOUBLE_EQ(tube.volume, 1);
    EXPECT_DOUBLE_EQ(mend(without(cube(), 2, 4)).volume, 1) << "two faces that share an edge are gone";
}

TEST(Repair, ClosesHolesThatMeetAtCorners) {
    std::vector<DVec3> cells;
    cells.reserve(25);
    for (int i = 0; i < 25; ++i)
        cells.push_back({static_cast<double>(i % 5), 0, std::floor(i / 5.0)});
    Triangles given = skin_of(cells);
    std::erase_if(given, [](const Corners& t) {
        const DVec3 middle = (t[0] + t[1] + t[2]) / 3;
        return middle.y == 1 && std::abs(std::floor(middle.x) - 2) + std::abs(std::floor(middle.z) - 2) == 1;
    });
    const Outcome outcome = mend(given);
    EXPECT_DOUBLE_EQ(outcome.volume, 25);
    EXPECT_DOUBLE_EQ(outcome.area, 70);
    EXPECT_FALSE(outcome.repairs.united);
}

TEST(Repair, FillsALongConcaveRimWithNoOverlap) {
    std::vector<DVec2> comb{{0, 0}};
    for (int tooth = 0; tooth < 200; ++tooth) {
        const double x = 2 * tooth;
        comb.insert(comb.end(), {{x, 9}, {x + 1, 9}, {x + 1, 1}, {x + 2, 1}});
    }
    comb.push_back({400, 0});
    Random random(3);
    const Outcome outcome = mend(turned_at_random(walls(comb, 2), random));
    EXPECT_EQ(outcome.repairs, (Repairs{.holes = 2}));
    EXPECT_NEAR(outcome.volume, 2 * 2000, 0.1);
    EXPECT_NEAR(outcome.area, plain_area(walls(comb, 2)) + 2 * 2000, 0.1);
}

TEST(Repair, AFinelyDrawnRimGetsFewLongTriangles) {
    std::vector<DVec2> ring(8000);
    for (int i = 0; DVec2& point : ring) {
        const double angle = 2 * std::numbers::pi * i++ / 8000;
        point = {std::cos(angle), -std::sin(angle)};
    }
    const Triangles out = triangles_of(ok(repair(soup_of(walls(ring, 3)))).mesh);
    EXPECT_NEAR(plain_volume(out), 3 * std::numbers::pi, 1e-4);
    const auto is_long = [](const Corners& t) {
        return length(horizontal(t[1] - t[0])) + length(horizontal(t[2] - t[0])) > 0.5;
    };
    EXPECT_LT(std::ranges::count_if(out, is_long), 200);
}

TEST(Repair, AHouseWithNoUndersideKeepsItsRoomsAndDoorways) {
    std::vector<DVec3> cells;
    for (int i = 0; i < 7 * 5 * 4; ++i) {
        const int x = i % 7;
        const int z = i / 7 % 5;
        const int y = i / 35;
        const bool room = y < 3 && x % 3 != 0 && z % 4 != 0;
        const bool doorway = y == 1 && z == 2 && x < 6;
        if (!room && !doorway)
            cells.push_back(to_double({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}));
    }
    Triangles given = skin_of(cells);
    const double area = plain_area(given);
    std::erase_if(given, [](const Corners& t) { return t[0].y + t[1].y + t[2].y == 0; });
    Random random(4);
    const Outcome outcome = mend(reversed(turned_at_random(given, random)));
    EXPECT_NEAR(outcome.volume, static_cast<double>(cells.size()), 1e-3);
    EXPECT_NEAR(outcome.area, area, 1e-3);
    EXPECT_EQ(outcome.repairs, (Repairs{.flipped_triangles = given.size(), .holes = 1}));
}

TEST(Repair, DropsCardsAndFinsUnlessTheyAreGivenAThickness) {
    const Triangles card = quad({3, 0, 0}, {5, 0, 0}, {5, 1, 0}, {3, 1, 0});
    const Triangles back = quad({5, 0, 0}, {3, 0, 0}, {3, 1, 0}, {5, 1, 0});
    const Triangles fin = quad({1, 1, 0}, {2, 2, 0}, {2, 2, 1}, {1, 1, 1});
    const Outcome outcome = mend(joined(joined(cube(), fin), joined(card, back)));
    EXPECT_EQ(outcome.triangles, cube());
    EXPECT_EQ(outcome.repairs.dropped_sheets, 2U);
    EXPECT_DOUBLE_EQ(mend(joined(cube(), joined(card, back)), {.thickness = 0.25}).volume, 1.5);
    EXPECT_TRUE(fails_with(repair(soup_of(card)), "encloses nothing: it is flat, and needs a thickness"));
}

TEST(Repair, AThicknessMakesMitredWallsBehindAnOpenSurface) {
    const Outcome outcome = mend(without(cube(4), 4, 2), {.thickness = 0.5});
    EXPECT_EQ(outcome.repairs, (Repairs{.thickened_sheets = 1}));
    EXPECT_NEAR(outcome.volume, 64 - 3 * 3 * 3.5, 1e-4);
}

TEST(Repair, BlocksThatStandFaceToFaceLoseTheirInnerWalls) {
    Triangles given;
    for (int i = 0; i < 7; ++i) {
        const DVec3 min{static_cast<double>(i & 1), static_cast<double>(i >> 1 & 1),
                        static_cast<double>(i >> 2)};
        given = joined(given, box_triangles(min, min + DVec3{1, 1, 1}, i % 3 == 0));
    }
    const Outcome outcome = mend(given);
    EXPECT_DOUBLE_EQ(outcome.volume, 7);
    EXPECT_DOUBLE_EQ(outcome.area, 24);
    EXPECT_FALSE(outcome.repairs.united);
}

TEST(Repair, UnitesShellsThatOverlapTouchOrLieWithinOthers) {
    const auto expect = [](const Triangles& second, double volume, double area) {
        for (const Triangles& other : {second, without(second, 4, 2)}) {
            const Outcome outcome = mend(joined(cube(2), other));
            EXPECT_TRUE(outcome.repairs.united);
            EXPECT_NEAR(outcome.volume, volume, 1e-5);
            EXPECT_NEAR(outcome.area, area, 1e-5);
        }
    };
    expect(cube(2, {1, 1, 1}), 15, 42);
    expect(reversed(cube(2, {1, 1, 1})), 15, 42);
    expect(cube(1, {0.5, 2, 0.5}), 9, 28);
    expect(cube(1, {0.5, 0.5, 0.5}), 8, 24);
    expect(reversed(box_triangles({2, 0, 0}, {4, 2, 2}, true)), 16, 40);
}

TEST(Repair, OpenShellsThatShareABorderEdgeStayRightSideOut) {
    const Triangles low = without(box_triangles({}, {2, 1, 2}), 4, 2);
    const Triangles high = without(box_triangles({}, {1, 3, 2}), 4, 2);
    EXPECT_NEAR(mend(joined(low, high)).volume, 8, 1e-5);
}

TEST(Repair, KeepsAttributesThroughFlipsSplitsAndCaps) {
    const Triangles top = quartered(without(without(cube(), 8, 4), 0, 6));
    Mesh mesh = soup_of(reversed(joined(without(cube(), 4, 4), top)));
    mesh.origin = {1e7, 0, 0};
    for (const Corners& corners : triangles_of(mesh))
        mesh.facets.push_back({static_cast<MaterialId>(area_vector(corners).y != 0 ? 7 : 3)});
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        Vertex& vertex = mesh.vertices[i];
        vertex = {vertex.position, to_float(normalized(area_vector(triangles_of(mesh)[i / 3]))),
                  vertex.position.x, vertex.position.z};
        mesh.tints.push_back({.r = static_cast<std::uint8_t>(200 * vertex.position.x)});
    }
    const Mesh out = ok(repair(mesh)).mesh;
    EXPECT_EQ(out.origin, mesh.origin);
    const Triangles triangles = triangles_of(out);
    for (std::size_t i = 0; i < out.indices.size(); ++i) {
        const Vertex& vertex = out.vertices[out.indices[i]];
        const DVec3 normal = normalized(area_vector(triangles[i / 3]));
        EXPECT_EQ(vertex.normal, to_float(normal));
        EXPECT_EQ(vertex.u, vertex.position.x);
        EXPECT_EQ(vertex.v, vertex.position.z);
        EXPECT_EQ(out.tints[out.indices[i]].r, 200 * vertex.position.x);
        EXPECT_EQ(out.facets[i / 3].material, normal.y > 0 ? 7 : 3);
    }
}

/// A box with the faults of a game's assets, none of which changes what it stands for.
Triangles careless_box(DVec3 min, DVec3 max, Random& random) {
    Triangles box = box_triangles(min, max, random.whole(0, 1) == 0);
    if (random.whole(0, 1) == 0)
        box = without(box, 2 * random.whole(0, 5), 2);
    if (random.whole(0, 3) == 0)
        box = joined(without(box, 0, 2), quartered({box[0], box[1]}));
    if (random.whole(0, 4) == 0)
        return joined(box, random.whole(0, 1) == 0 ? box : reversed(box));
    for (Corners& corners : box)
        if (random.whole(0, 7) == 0)
            std::swap(corners[0], corners[1]);
    return box;
}

TEST(Repair, CarelessBoxesGiveTheVolumeOfTheirUnion) {
    constexpr int side = 24;
    for (int seed = 0; seed < 60; ++seed) {
        Random random(seed);
        Triangles given;
        std::vector<char> filled(side * side * side);
        for (int box = 0; box < 5; ++box) {
            // Each is 9 to 11 long and starts at its own corner, so that none lies within another.
            const int x = 3 * box;
            const int y = random.whole(0, 12);
            const int z = random.whole(0, 12);
            const int size = random.whole(9, 11);
            const DVec3 min =
                to_double({static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)});
            given = joined(given, careless_box(min, min + DVec3{1, 1, 1} * size, random));
            for (int i = 0; i < size * size; ++i)
                std::fill_n(&filled[((z + i / size) * side + y + i % size) * side + x], size, 1);
        }
        const auto volume = static_cast<double>(std::ranges::count(filled, 1));
        const Outcome outcome = mend(seed % 2 == 0 ? given : turned_at_random(given, random));
        EXPECT_NEAR(outcome.volume, volume, 1e-4 * volume) << "seed " << seed;
    }
}

TEST(Repair, ABallWithFacesLostAndFlippedAtRandomComesBack) {
    const Triangles whole = ball(3);
    for (int seed = 0; seed < 12; ++seed) {
        Random random(seed);
        Triangles given;
        for (const Corners& t : whole)
            if (random.whole(0, 6) != 0)
                given.push_back(random.whole(0, 2) == 0 ? Corners{t[1], t[0], t[2]} : t);
        EXPECT_NEAR(mend(given).volume, plain_volume(whole), 0.02) << "seed " << seed;
    }
}

TEST(Repair, AnySoupComesOutClosedOrIsRefusedByName) {
    int closed = 0;
    for (int seed = 0; seed < 200; ++seed) {
        Random random(seed);
        const auto coordinate = [&] { return static_cast<double>(random.whole(0, 1 + seed % 2)); };
        const Triangles given = moved(Triangles(random.whole(1, 24)),
                                      [&](DVec3) { return DVec3{coordinate(), coordinate(), coordinate()}; });
        const auto repaired = repair(soup_of(given), {.thickness = seed % 5 == 0 ? 0.1 : 0});
        if (!repaired) {
            EXPECT_TRUE(fails_with(repaired, "encloses nothing")) << "seed " << seed;
            continue;
        }
        EXPECT_TRUE(plainly_closed(triangles_of(repaired->mesh))) << "seed " << seed;
        EXPECT_GT(plain_volume(triangles_of(repaired->mesh)), 0) << "seed " << seed;
        ++closed;
    }
    EXPECT_GT(closed, 80);
}

TEST(Repair, RefusesBadInputWithTheReason) {
    EXPECT_TRUE(fails_with(repair({}), "no triangles"));
    Mesh mesh = soup_of(cube());
    EXPECT_TRUE(fails_with(repair(mesh, {.thickness = -1}), "thickness"));
    EXPECT_TRUE(fails_with(repair(mesh, {.weld = std::nan("")}), "weld"));
    mesh.indices[4] = 36;
    EXPECT_TRUE(fails_with(repair(mesh), "index 36 is out of range"));
    mesh.vertices[2].position.y = std::nanf("");
    EXPECT_TRUE(fails_with(inspect(mesh), "vertex 2 is NaN"));
    mesh.indices.resize(3 * (max_mesh_triangles + 1));
    EXPECT_TRUE(fails_with(repair(mesh), "the limit is 4000000"));
    EXPECT_TRUE(fails_with(repair(soup_of(Triangles(1))), "encloses nothing"));
}

TEST(Inspect, CountsEachKindOfFlaw) {
    const Inspection clean = ok(inspect(soup_of(cube(2))));
    EXPECT_TRUE(clean.closed);
    EXPECT_DOUBLE_EQ(clean.volume, 8);
    EXPECT_EQ(clean.vertices, 8U);
    EXPECT_TRUE(describe(clean).empty());
    EXPECT_EQ(describe(ok(inspect(soup_of(reversed(cube()))))), std::vector<std::string>{"inside out"});

    Triangles given = joined(joined(cube(), cube(1, {1, 1, 0})), without(cube(1, {0.3, -0.4, 0.2}), 4, 2));
    std::swap(given[0][0], given[0][1]);
    const Inspection found = ok(inspect(soup_of(given)));
    EXPECT_FALSE(found.closed);
    EXPECT_EQ(found.triangles, 34U);
    EXPECT_EQ(found.shells, 2U);
    EXPECT_EQ(found.boundary_edges, 4U);
    EXPECT_EQ(found.misoriented_edges, 3U);
    EXPECT_EQ(found.nonmanifold_edges, 1U);
    EXPECT_GT(found.crossing_pairs, 0U);
}

} // namespace
} // namespace scree::test
