#include "solid/box_matter.h"
#include "solid/connectivity.h"
#include "solid/shapes.h"
#include "solid/stress.h"
#include "support/random.h"
#include "support/results.h"

#include <set>

namespace scree::test {
namespace {

constexpr Box ground{{-100, -1, -100}, {100, 0, 100}};
constexpr Box cliff{{-1, -100, -100}, {0, 100, 100}};
constexpr double weight = 2300 * 9.81; // N/m³ of the default material.

/// Fills a box with `counts` boxes along each axis.
void fill(BoxMatter& matter, const Box& box, BasicVec3<int> counts) {
    const DVec3 side = box.max - box.min;
    const auto at = [&](int x, int y, int z) {
        return box.min + DVec3{side.x * x / counts.x, side.y * y / counts.y, side.z * z / counts.z};
    };
    for (int y = 0; y < counts.y; ++y)
        for (int z = 0; z < counts.z; ++z)
            for (int x = 0; x < counts.x; ++x)
                matter.add({at(x, y, z), at(x + 1, y + 1, z + 1)});
    matter.forget_changes();
}

StressSolver solved(const BoxMatter& matter, const Anchors& anchors, std::span<const Load> loads = {}) {
    StressSolver solver;
    while (!solver.settled())
        solver.advance({&matter, &anchors, {}, {0, -9.81, 0}, loads});
    return solver;
}

/// The lumps that a flood from the anchors does not reach.
std::set<LumpId> unheld(const Structure& structure, const Anchors& anchors) {
    std::set<LumpId> rest;
    for (LumpId id = 0; id < structure.lump_end(); ++id)
        if (structure.alive(id))
            rest.insert(id);
    std::vector<LumpId> open;
    for (const Anchor& anchor : anchors.all())
        open.push_back(anchor.lump);
    while (!open.empty()) {
        const LumpId lump = open.back();
        open.pop_back();
        if (rest.erase(lump) != 0)
            for (const Link& link : structure.links(lump))
                if (!structure.bond(link.bond).cracked)
                    open.push_back(link.other);
    }
    return rest;
}

TEST(Connectivity, AgreesWithAFloodFromTheAnchors) {
    std::size_t found = 0;
    for (int seed = 0; seed < 12; ++seed) {
        Random random(seed);
        BoxMatter matter;
        fill(matter, {{0, 0, 0}, {12, 12, 1}}, {12, 12, 1 + seed % 2});
        Structure& structure = matter.structure;
        Anchors anchors = matter.anchors_on(ground, false);
        Connectivity connectivity;
        while (structure.lump_count() > 0) {
            bool anchor_lost = false;
            for (int i = random.whole(1, 6); i > 0; --i) {
                const auto lump =
                    static_cast<LumpId>(random.whole(0, static_cast<int>(structure.lump_end()) - 1));
                if (!structure.alive(lump))
                    continue;
                if (random.whole(0, 2) > 0 && !structure.links(lump).empty()) {
                    structure.crack(structure.links(lump)[0].bond);
                    continue;
                }
                anchor_lost |= anchors.drop(lump);
                structure.remove(lump);
            }
            const LumpGroups& groups = connectivity.find_loose(
                structure, structure.changed(), [&](LumpId lump) { return anchors.has(lump); }, anchor_lost);
            std::set<LumpId> loose;
            for (std::size_t i = 0; i < groups.size(); ++i)
                loose.insert(groups[i].begin(), groups[i].end());
            ASSERT_EQ(loose, unheld(structure, anchors));
            for (const LumpId lump : loose)
                structure.remove(lump);
            found += loose.size();
            matter.forget_changes();
        }
    }
    EXPECT_GT(found, 500);
}

TEST(Connectivity, LooksOnlyRoundAHoleInALargeWall) {
    BoxMatter matter;
    fill(matter, {{0, 0, 0}, {30, 30, 1}}, {30, 30, 1});
    const Anchors anchors = matter.anchors_on(ground, false);
    matter.structure.remove(matter.lump_at({15.5, 25.5, 0.5}));
    Connectivity connectivity;
    const auto anchored = [&](LumpId lump) { return anchors.has(lump); };
    EXPECT_EQ(connectivity.find_loose(matter.structure, matter.structure.changed(), anchored, false).size(),
              0);
    EXPECT_LT(connectivity.visited(), 30);
}

TEST(Structure, LumpsThatReplaceOthersKeepTheirCracks) {
    BoxMatter matter;
    fill(matter, {{0, 0, 0}, {2, 1, 1}}, {2, 1, 1});
    Structure& structure = matter.structure;
    const Joint joint = structure.bond(0).joint;
    structure.crack(0);
    const Lump lump = structure.lump(0);
    structure.remove(0);
    const LumpId upper = structure.add(lump, 0);
    const LumpId lower = structure.add(lump, 0);
    EXPECT_TRUE(structure.bond(structure.bond(upper, 1, joint)).cracked);
    EXPECT_FALSE(structure.bond(structure.bond(upper, lower, joint)).cracked);
}

TEST(Stress, AColumnCarriesItsWeight) {
    BoxMatter matter;
    fill(matter, {{0, 0, 0}, {1, 20, 1}}, {1, 20, 1});
    const StressSolver solver = solved(matter, matter.anchors_on(ground, false));
    EXPECT_NEAR(solver.shares()[0], weight * 20 / Strength{}.compression, 1e-4);
}

TEST(Stress, ACantileverBendsAsBeamTheorySaysHoweverItIsDivided) {
    for (const BasicVec3<int> counts : {BasicVec3<int>{1, 1, 1}, {40, 1, 1}, {20, 3, 2}}) {
        BoxMatter matter;
        fill(matter, {{0, 0, 0}, {2, 0.2, 0.3}}, counts);
        const double at_root = 3 * weight * 2 * 2 / 0.2;
        EXPECT_NEAR(std::ranges::max(solved(matter, matter.anchors_on(cliff, true)).shares()),
                    at_root / Strength{}.tension, 0.03);
    }
}

TEST(Stress, AClampedBeamTakesALoadAtItsMiddleAsTheorySays) {
    BoxMatter matter;
    fill(matter, {{0, 0, 0}, {6.1, 0.4, 0.5}}, {61, 1, 1});
    Anchors anchors = matter.anchors_on(cliff, true);
    anchors.add(matter.anchors_on({{6.1, -1, -1}, {7, 1, 1}}, true).all()[0]);
    const std::array loads{Load{{3.05, 0.4, 0.25}, {0, -10'000, 0}}};
    const double at_ends = weight * 0.4 * 0.5 * 6.1 * 6.1 / 12 + 10'000 * 6.1 / 8;
    const double section = 0.5 * 0.4 * 0.4 / 6;
    EXPECT_NEAR(solved(matter, anchors, loads).shares()[0], at_ends / section / Strength{}.tension, 0.01);
}

TEST(Stress, TheAnchorsOfAWallWithADoorwayCarryAllOfIt) {
    BoxMatter matter;
    fill(matter, {{0, 0, 0}, {1, 2, 0.5}}, {4, 8, 2});
    fill(matter, {{4, 0, 0}, {6, 2, 0.5}}, {8, 8, 2});
    fill(matter, {{0, 2, 0}, {6, 3, 0.5}}, {24, 4, 2});
    const Anchors anchors = matter.anchors_on(ground, false);
    const StressSolver solver = solved(matter, anchors);
    DVec3 carried{};
    for (const Anchor& anchor : anchors.all())
        carried = carried + solver.reaction({&matter, &anchors, {}, {}, {}}, anchor).force;
    EXPECT_LT(length(carried - DVec3{0, -weight * 6, 0}), weight * 6 * 0.005);
    EXPECT_LT(solver.iterations(), 40);
}

TEST(Stress, WhatStandsTopplesOnceItsCentreIsPastItsFoot) {
    for (const double overhang : {0.5, 3.0}) {
        BoxMatter matter;
        fill(matter, {{0, 0, 0}, {1, 1, 1}}, {1, 1, 1});
        fill(matter, {{0, 1, 0}, {1 + overhang, 2, 1}}, {1, 1, 1});
        EXPECT_EQ(solved(matter, matter.anchors_on(ground, false)).failures().anchors.size(),
                  overhang > 1 ? 1 : 0);
        EXPECT_TRUE(solved(matter, matter.anchors_on(ground, true)).failures().anchors.empty());
    }
}

TEST(Moments, ABoxHasTheInertiaOfItsFormulaWhereverItIs) {
    const MassProperties mass =
        mass_properties_of(Moments::box({{0, 0, 0}, {1, 2, 3}}).moved({5, -7, 9}) * 10, 6);
    EXPECT_NEAR(length(mass.center - DVec3{5.5, -6, 10.5}), 0, 1e-12);
    EXPECT_NEAR(mass.inertia.xx, 60.0 * (4 + 9) / 12, 1e-9);
    EXPECT_NEAR(mass.inertia.zz, 60.0 * (1 + 4) / 12, 1e-9);
    EXPECT_NEAR(mass.inertia.xy, 0, 1e-9);
}

TEST(Shapes, EachMeshIsClosedAndNearlyFillsItsShape) {
    constexpr double pi = std::numbers::pi;
    for (const auto& [shape, volume] : {std::pair<Shape, double>{Sphere{2}, pi * 32 / 3},
                                        {Cuboid{{1, 2, 3}}, 48},
                                        {Cylinder{1, 2}, 4 * pi},
                                        {Capsule{1, 2}, 4 * pi + pi * 4 / 3}}) {
        Mesh mesh = mesh_of(shape);
        EXPECT_TRUE(is_closed(mesh));
        EXPECT_NEAR(volume_of(mesh) / volume, 0.93, 0.0701);
        mesh.indices.resize(mesh.indices.size() - 3);
        EXPECT_TRUE(fails_with(check_shape(MeshShape{&mesh}, "cutter"), "not closed"));
    }
}

TEST(Shapes, FacingTurnsZToAnyDirection) {
    Random random(1);
    std::vector<Vec3> ways{{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    for (int i = 0; i < 200; ++i)
        ways.push_back(normalized(Vec3{random.single(-1, 1), random.single(-1, 1), random.single(-1, 1)}));
    for (const Vec3 way : ways) {
        EXPECT_LT(length(rotate(facing(way), Vec3{0, 0, 1}) - way), 1e-6);
        EXPECT_NEAR(rotate(facing(way), Vec3{1, 0, 0}).y, 0, 1e-6);
    }
}

} // namespace
} // namespace scree::test
