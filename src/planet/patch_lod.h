// Which patches to draw from a viewpoint. They split toward the eye, and each level's vertices slide onto
// the coarser level's surface before that one takes over, so there are no cracks and nothing pops (Strugar's
// continuous distance-dependent level of detail, on triangles).
//
// Distance is the greater of the eye's height above the ground and the chord on the datum's sphere. It leaves
// the relief out, so no slope can bring together levels that differ by more than one.
#pragma once

#include <scree/planet.h>

#include <functional>

namespace scree::planet {

struct Lod {
    double radius = 0; ///< m
    int splits = 8;    ///< 3 to 8. A patch has 4^splits triangles.
    int deepest = 18;  ///< The last level.

    /// m. No patch of a level has a longer edge.
    double edge(int level) const { return std::ldexp(1.33 * radius, -level); }
    /// m between its vertices, at most.
    double spacing(int level) const { return edge(level + splits); }
    /// m from the eye at which a level gives way to the coarser one. A patch that starts within this range
    /// ends before the coarser level starts to morph.
    double range(int level) const { return 2 * edge(level); }
    /// The first level whose vertices are at most so many metres apart.
    int level_for(double metres) const;

    /// A level morphs between these shares of its range.
    static constexpr double morph_start = 0.76, morph_end = 0.99;
};

/// Where a child of a patch lies, as the patch's own mesh knows it.
struct Quarter {
    std::array<DVec3, 3> corners{};
    DVec3 center{};
    double reach = 0; ///< m from `center`. Finer meshes keep within it too.
    double top = 0;   ///< m from the planet's centre.
};
using Quarters = std::array<Quarter, 4>;

struct Lookout {
    DVec3 eye{};
    double altitude = 0; ///< m above the ground.
    double opaque = 0;   ///< m: the radius of a sphere that hides whatever is behind it.
    double slack = 0;    ///< m by which what is drawn may stick out of the relief.
    /// Also want the patches that a small move or turn would need.
    bool anticipates = false;
    /// False only if a ball is wholly out of the picture.
    std::function<bool(DVec3 center, double radius)> sees{};
};

/// A quarter of a patch's mesh: the part of it that lies over one child.
struct LodPiece {
    PatchId patch{};
    int quarter = 0;
    double distance = 0; ///< m to its nearest point.
    bool drawn = false;  ///< Otherwise finer pieces take its place.
};

struct LodChoice {
    std::vector<LodPiece> pieces; ///< All that are in view, nearest first. The drawn ones do not overlap.
    std::vector<PatchId> wanted;  ///< Patches that have no mesh yet, the most urgent first.
};

/// m on a sphere of radius 1, from a direction of unit length to the nearest point of a patch.
double chord_to(const std::array<DVec3, 3>& corners, DVec3 direction);

/// `find` gives null for a patch that has no mesh yet, and its parent then stands in for it. It is called
/// for every patch that is worth keeping.
LodChoice choose_pieces(const Lod& lod, const Lookout& lookout,
                        const std::function<const Quarters*(PatchId)>& find);

} // namespace scree::planet
