// Shapes, as plain data. Each is centred on its pose, and its sizes are in metres.
#pragma once

#include <scree/math.h>

#include <span>
#include <variant>

namespace scree {

struct Sphere {
    float radius = 0.5f;
};

/// A cylinder along local Y, with a half sphere added to each end.
struct Capsule {
    float radius = 0.25f;
    float half_height = 0.25f; ///< Of the cylinder alone.
};

/// A box that turns with its pose, as `Box` does not.
struct Cuboid {
    Vec3 half_extents{0.5f, 0.5f, 0.5f};
};

/// Along local Y.
struct Cylinder {
    float radius = 0.5f;
    float half_height = 0.5f;
};

/// The smallest convex solid round some points, which must not all lie in one plane.
struct ConvexHull {
    std::span<const Vec3> points{}; ///< From the pose. A call that takes the shape copies what it needs.

    static constexpr int max_points = 256;
};

struct Mesh;

/// What a closed mesh encloses, convex or not. Its `origin` is ignored. The ground takes its convex hull.
struct MeshShape {
    const Mesh* mesh = nullptr; ///< A call that takes the shape copies what it needs.
    float scale = 1;
};

using Shape = std::variant<Sphere, Capsule, Cuboid, Cylinder, ConvexHull, MeshShape>;

} // namespace scree
