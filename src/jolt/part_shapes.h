// The collider of one part of a solid: its triangles while it is anchored, and hulls once it is loose.
#pragma once

#include "jolt/frame.h"

#include <scree/solid.h>

#include <Jolt/Physics/Collision/Shape/Shape.h>

#include <unordered_map>

namespace JPH {
class ConvexHullShape;
} // namespace JPH

namespace scree::jolt {

/// The user data of a piece's hulls, by which the ground knows to take its short cut.
inline constexpr JPH::uint64 piece_hull_tag = 0x5c2ee'd3b215;

/// A ball that lies inside a hull, in the solid's frame.
struct Core {
    Vec3 center;
    float radius;
    const JPH::ConvexHullShape* hull;
};

/// Which collider a part needs. It follows from the solid as it is now, whatever it has been.
enum class Collider : std::uint8_t {
    surface,
    hulls,
    lone_hulls, ///< Of the only part of a small piece, which may be merged more freely.
};
Collider collider_for(const Solid& solid, bool loose);

struct PartShape {
    /// Any thread may build its own.
    void build(const Solid& solid, PartId part);

    std::shared_ptr<const Mesh> mesh;
    Box bounds;
    Collider kind = Collider::surface;
    JPH::RefConst<JPH::Shape> shape; ///< Null if the part is too small or too flat to collide.
    Core core{};                     ///< Of its stoutest hull.
};
using PartShapes = std::vector<std::shared_ptr<PartShape>>; ///< By part. Null where there is no mesh.

/// Lets solids that share a mesh share its collider. It keeps none alive.
class PartShapeCache {
public:
    struct Found {
        std::shared_ptr<PartShape> shape;
        bool is_new; ///< The caller must build it.
    };
    Found find(const Part& part, Collider kind);

private:
    std::array<std::unordered_map<const Mesh*, std::weak_ptr<PartShape>>, 3> by_mesh_; // By kind.
    std::size_t sweep_at_ = 0;
};

/// One shape for a loose solid, with its centre of mass at `center`. A solid that has no hull gets a box.
JPH::RefConst<JPH::Shape> join_hulls(const PartShapes& parts, const Solid& solid, DVec3 center);

/// Sub-shape i is part i. Alters `previous`, if there is one and few parts have changed, to the same result.
/// Null if the parts and their triangles are more than Jolt can number.
JPH::Ref<JPH::Shape> join_surfaces(const PartShapes& parts, JPH::Shape* previous,
                                   std::span<const PartId> changed);

/// The same shape, scaled about its centre of mass.
JPH::RefConst<JPH::Shape> shrunk(const JPH::Shape& shape, float scale);

} // namespace scree::jolt
