#include "planet/patch_mesh.h"
#include "support/results.h"

#include <gtest/gtest.h>

#include <map>
#include <set>

namespace scree::test {
namespace {

using namespace planet;

constexpr LatLon alps{radians(46.5), radians(8.0)};

/// Small meshes of the Earth, built as they are asked for.
struct Meshes {
    const PatchMesh& operator[](PatchId patch) {
        if (!built.contains(patch))
            built.emplace(patch, mesh_of(earth, lod, topology, patch, direction_of(alps)));
        return built.at(patch);
    }
    Lookout all_round(DVec3 direction, double altitude, double opaque = 0) const {
        return {.eye = earth.ground_at(direction) + direction * altitude,
                .altitude = altitude,
                .opaque = opaque,
                .sees = [](DVec3, double) { return true; }};
    }
    /// Only the levels up to `ready` have meshes.
    LodChoice choose(const Lookout& lookout, int ready = max_patch_level) {
        LodChoice choice = choose_pieces(lod, lookout, [&](PatchId patch) {
            return patch.level <= ready ? &(*this)[patch].quarters : nullptr;
        });
        std::erase_if(choice.pieces, [](const LodPiece& piece) { return !piece.drawn; });
        return choice;
    }

    Planet earth = ok(Planet::create());
    Lod lod{earth.radius(), 3};
    PatchTopology topology{3};
    std::map<PatchId, PatchMesh> built{};
};

/// The share of the planet that some pieces cover, in patches of the level below the deepest.
std::uint64_t area_of(const LodChoice& choice) {
    std::uint64_t area = 0;
    for (const LodPiece& piece : choice.pieces)
        area += std::uint64_t{1} << 2 * (18 - piece.patch.level);
    return area;
}

TEST(PatchLod, APatchHas65536TrianglesThatFaceUpAndCoverItOnce) {
    const PatchTopology topology(Lod{}.splits);
    const PatchId patch = patch_at(direction_of(alps), 12);
    const std::vector<DVec3> lattice = lattice_of(patch, 8);
    const auto twice_area = [](DVec3 a, DVec3 b, DVec3 c) { return dot(cross(b - a, c - a), a); };
    int count = 0;
    double area = 0;
    for (std::size_t i = 0; i < topology.triangles.size(); i += 3) {
        const auto* corner = &topology.triangles[i];
        if (std::max({corner[0], corner[1], corner[2]}) >= lattice.size())
            continue;
        const double size = twice_area(lattice[corner[0]], lattice[corner[1]], lattice[corner[2]]);
        ASSERT_GT(size, 0);
        area += size;
        ++count;
    }
    const auto [a, b, c] = corners_of(patch);
    EXPECT_EQ(count, 65'536);
    EXPECT_NEAR(area / twice_area(a, b, c), 1, 1e-6);
}

TEST(PatchLod, TheDistanceToAPatchIsThatToItsNearestPoint) {
    const PatchId patch = patch_at(direction_of(alps), 3);
    const std::vector<DVec3> points = lattice_of(patch, 6);
    for (int i = 0; i < 40; ++i) {
        const DVec3 from = direction_of({alps.latitude + 0.3 * std::sin(i), alps.longitude + 0.01 * i - 0.2});
        double nearest = 2;
        for (const DVec3 point : points)
            nearest = std::min(nearest, length(point - from));
        EXPECT_NEAR(chord_to(corners_of(patch), from), nearest, Lod{1}.edge(9));
    }
}

TEST(PatchLod, PiecesCoverThePlanetOnceAndMeetWithoutCracks) {
    Meshes meshes;
    const DVec3 vertex_of_icosahedron = corners_of({0, 0})[0];
    for (const auto& [below, altitude] : {std::pair{direction_of(alps), 2.0}, {vertex_of_icosahedron, 3e5}}) {
        const LodChoice choice = meshes.choose(meshes.all_round(below, altitude));
        EXPECT_EQ(area_of(choice), patch_count(19));
        EXPECT_EQ(choice.pieces[0].patch.level, altitude < 10 ? 18 : 5);

        // Where each piece draws the vertices of its border.
        std::map<std::array<double, 3>, std::pair<DVec3, int>> drawn;
        int across_levels = 0;
        for (const LodPiece& piece : choice.pieces) {
            const PatchMesh& mesh = meshes[piece.patch];
            const std::vector<DVec3> lattice = lattice_of(piece.patch, 3);
            for (const std::size_t i : std::span(meshes.topology.hems).subspan(12 * piece.quarter, 12)) {
                const double away = std::max(length(lattice[i] - below) * meshes.lod.radius, altitude);
                const double share = away / meshes.lod.range(piece.patch.level);
                const double blend =
                    std::clamp((share - Lod::morph_start) / (Lod::morph_end - Lod::morph_start), 0.0, 1.0);
                const auto& [own, coarse] = mesh.vertices[i];
                const DVec3 at =
                    mesh.origin + to_double(own.position) * (1 - blend) + to_double(coarse.position) * blend;
                const auto [other, level] =
                    drawn.try_emplace({lattice[i].x, lattice[i].y, lattice[i].z}, at, piece.patch.level)
                        .first->second;
                ASSERT_LT(length(at - other), 0.003 + 1e-6 * away) << piece.patch.level;
                ASSERT_LE(std::abs(level - piece.patch.level), 1);
                across_levels += level != piece.patch.level ? 1 : 0;
            }
        }
        EXPECT_GT(across_levels, 100);
    }
}

TEST(PatchLod, AMeshStartsAsItsParentsSurfaceSoNothingPops) {
    Meshes meshes;
    for (const int level : {3, 9, 14}) {
        const PatchId patch = patch_at(direction_of(alps), level);
        const PatchMesh& child = meshes[patch];
        const PatchMesh& parent = meshes[parent_of(patch)];
        const auto& triangles = meshes.topology.triangles;
        for (const PatchVertex& vertex : std::span(child.vertices).first(45)) {
            // It is the middle of one of the parent's edges, or an end of one.
            double nearest = 1e30;
            for (std::size_t i = 0; i < triangles.size(); ++i)
                for (const std::size_t j : {i, i / 3 * 3 + (i + 1) % 3}) {
                    const Vec3 sum = parent.vertices[triangles[i]].own.position +
                                     parent.vertices[triangles[j]].own.position;
                    nearest = std::min(nearest, length(parent.origin + to_double(sum) / 2 - child.origin -
                                                       to_double(vertex.coarse.position)));
                }
            ASSERT_LT(nearest, 0.003 + 1e-6 * meshes.lod.edge(level));
        }
    }
}

TEST(PatchLod, AParentStandsInUntilItsChildrenAreReady) {
    Meshes meshes;
    Lookout lookout = meshes.all_round(direction_of(alps), 2);
    LodChoice choice = meshes.choose(lookout, 2);
    EXPECT_EQ(area_of(choice), patch_count(19));
    EXPECT_EQ(choice.pieces[0].patch.level, 2);
    EXPECT_EQ(std::ranges::count(choice.wanted, 3, &PatchId::level), std::ssize(choice.wanted));

    lookout.anticipates = true;
    choice = meshes.choose(lookout, 2);
    EXPECT_EQ(std::ranges::count(choice.wanted, patch_at(lookout.eye, 18)), 1);
    EXPECT_EQ(std::set(choice.wanted.begin(), choice.wanted.end()).size(), choice.wanted.size());
}

TEST(PatchLod, OnlyWhatIsBehindTheHorizonOrOutOfThePictureIsCulled) {
    Meshes meshes;
    const double radius = meshes.lod.radius;
    const DVec3 east = heading_at(alps, radians(90.0));
    Lookout lookout = meshes.all_round(direction_of(alps), 4e5, radius);
    lookout.sees = [&](DVec3 center, double reach) { return dot(center, east) > -reach; };
    std::set<PatchId> covered;
    const LodChoice choice = meshes.choose(lookout);
    for (const LodPiece& piece : choice.pieces)
        covered.insert(child_of(piece.patch, piece.quarter));

    for (int i = 0; i < 300; ++i) {
        const double arc = std::acos(radius / length(lookout.eye)) * i / 300;
        const DVec3 seen = direction_of(alps) * std::cos(arc) +
                           heading_at(alps, radians(i * 37 % 180 + 0.5)) * std::sin(arc);
        PatchId patch = patch_at(seen, 19);
        while (patch.level > 0 && !covered.contains(patch))
            patch = parent_of(patch);
        EXPECT_GT(patch.level, 0) << i;
    }
    // 1.5% of the planet is in view.
    EXPECT_LT(area_of(choice), patch_count(19) / 12);
}

} // namespace
} // namespace scree::test
