// The whole ground as one Jolt shape that reads Scree's tiles when asked. Being one body, it has no seams at
// which Jolt would report ghost contacts. It has the world's axes, and its origin is at `anchor`.
//
// On a planet, each query is answered from the one chart under it. Charts overlap, so a body meets no seam.
#pragma once

#include "jolt/flat_ground.h"

#include <Jolt/Physics/Collision/Shape/Shape.h>

namespace scree::jolt {

class GroundShape final : public JPH::Shape {
public:
    JPH_OVERRIDE_NEW_DELETE

    GroundShape(const Ground& ground, DVec3 anchor, float solid_depth, float live_radius,
                JPH::EShapeSubType type);

    /// Enters the functions in ground_collision.cpp into Jolt's tables.
    static void register_collisions(JPH::EShapeSubType type);

    void set_anchor(DVec3 anchor) { anchor_ = anchor; }
    /// Makes the shape's bounds hold the ground as it is now. True if they had to grow.
    bool cover_ground();
    /// In the world. They never shrink, so a snapshot keeps them.
    const Box& bounds() const { return bounds_; }
    void set_bounds(const Box& bounds) { bounds_ = bounds; }

    const Ground& ground() const { return *ground_; }
    DVec3 to_world(JPH::Vec3Arg local) const { return anchor_ + to_double(from_jolt(local)); }
    JPH::Vec3 to_local(DVec3 world) const { return to_jolt(to_float(world - anchor_)); }
    float solid_depth() const { return solid_depth_; }

    struct Sheet {
        FlatGround flat;
        JPH::Mat44 to_shape;
    };
    /// The flat ground that answers for what lies within `reach` metres of a point. Nothing if a planet's is
    /// out of reach, or if bodies are frozen there.
    std::optional<Sheet> sheet_near(JPH::Vec3Arg local, float reach) const;

    // NOLINTBEGIN(readability-identifier-naming): the names are Jolt's.
    bool MustBeStatic() const override { return true; }
    JPH::AABox GetLocalBounds() const override { return {to_local(bounds_.min), to_local(bounds_.max)}; }
    JPH::uint GetSubShapeIDBitsRecursive() const override;
    float GetInnerRadius() const override { return 0; }
    JPH::MassProperties GetMassProperties() const override { return {}; }
    float GetVolume() const override { return 0; }
    Stats GetStats() const override { return {sizeof(*this), 0}; }
    const JPH::PhysicsMaterial* GetMaterial(const JPH::SubShapeID& id) const override;
    JPH::Vec3 GetSurfaceNormal(const JPH::SubShapeID& id, JPH::Vec3Arg position) const override;
    void
    GetSubmergedVolume(JPH::Mat44Arg transform, JPH::Vec3Arg scale, const JPH::Plane& surface, float& total,
                       float& submerged,
                       JPH::Vec3& center JPH_IF_DEBUG_RENDERER(, JPH::RVec3Arg base_offset)) const override;

    bool CastRay(const JPH::RayCast& ray, const JPH::SubShapeIDCreator& ids,
                 JPH::RayCastResult& hit) const override;
    void CastRay(const JPH::RayCast& ray, const JPH::RayCastSettings& settings,
                 const JPH::SubShapeIDCreator& ids, JPH::CastRayCollector& collector,
                 const JPH::ShapeFilter& filter) const override;
    void CollidePoint(JPH::Vec3Arg point, const JPH::SubShapeIDCreator& ids,
                      JPH::CollidePointCollector& collector, const JPH::ShapeFilter& filter) const override;
    void CollideSoftBodyVertices(JPH::Mat44Arg transform, JPH::Vec3Arg scale,
                                 const JPH::CollideSoftBodyVertexIterator& vertices, JPH::uint count,
                                 int shape_index) const override;
    void GetTrianglesStart(GetTrianglesContext& context, const JPH::AABox& box, JPH::Vec3Arg position,
                           JPH::QuatArg rotation, JPH::Vec3Arg scale) const override;
    int GetTrianglesNext(GetTrianglesContext& context, int max_triangles, JPH::Float3* vertices,
                         const JPH::PhysicsMaterial** materials) const override;
#ifdef JPH_DEBUG_RENDERER
    void Draw(JPH::DebugRenderer* renderer, JPH::RMat44Arg transform, JPH::Vec3Arg scale, JPH::ColorArg color,
              bool use_material_colors, bool wireframe) const override;
#endif
    // NOLINTEND(readability-identifier-naming)

private:
    const Ground* ground_;
    DVec3 anchor_;
    float solid_depth_, live_radius_;
    Box bounds_;
};

} // namespace scree::jolt
