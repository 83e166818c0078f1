#include "jolt/ground_shape.h"

#include "ground/atlas.h"
#include "ground/height_field.h"
#include "ground/triangles.h"
#include "jolt/frozen_bodies.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollideSoftBodyVertexIterator.h>
#include <Jolt/Physics/Collision/PhysicsMaterial.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/TransformedShape.h>
#ifdef JPH_DEBUG_RENDERER
#include <Jolt/Renderer/DebugRenderer.h>
#endif

namespace scree::jolt {
namespace {

/// Room for ruts and berms, so that they never have to update the broad phase.
constexpr double bounds_margin = 2;
/// m past the live radius that a body may get before it is frozen.
constexpr double live_margin = 200;

struct TriangleCursor {
    const HeightField* field = nullptr;
    TriangleQuery query{};
    JPH::Mat44 transform = JPH::Mat44::sIdentity();
    int visited = 0;
};

/// At most about 64 x 64 cells across `box`, which is in the shape's space. Of a planet, one chart's.
TriangleCursor coarse_triangles(const GroundShape& shape, const JPH::AABox& box, JPH::Mat44Arg transform) {
    JPH::AABox part = box.Intersect(atlas_of(shape.ground()) ? JPH::AABox(JPH::Vec3::sZero(), 2000.0f)
                                                             : shape.GetLocalBounds());
    const auto sheet = shape.sheet_near(part.GetCenter(), part.GetExtent().Length());
    if (!sheet || !part.IsValid())
        return {};
    part = part.Transformed(sheet->to_shape.InversedRotationTranslation());
    return {&field_of(sheet->flat.ground()),
            {.origin = sheet->flat.to_world(JPH::Vec3::sZero()),
             .low = from_jolt(part.mMin),
             .high = from_jolt(part.mMax),
             .min_cell = std::max(part.GetSize().GetX(), part.GetSize().GetZ()) / 64.0},
            transform * sheet->to_shape};
}

/// The plane of a cave's wall, in the world, if that is nearer to a point than the surface is.
std::optional<Surface> wall_near(const Ground& ground, DVec3 point) {
    if (!has_caves(field_of(ground)) || !std::isfinite(field_of(ground).caves->sample(point).distance))
        return std::nullopt;
    const std::optional<CaveView> view = cave_view_at(ground, point);
    const std::optional<CaveSounding> nearest = view ? view->sound(view->from_world(point)) : std::nullopt;
    if (!nearest || !nearest->wall)
        return std::nullopt;
    const DVec3 normal = rotate(view->field().frame.rotation, nearest->normal);
    return Surface{point + normal * nearest->depth, to_float(normal)};
}

std::optional<Surface> nearest_surface(const Ground& ground, DVec3 point) {
    const std::optional<Surface> wall = wall_near(ground, point);
    return wall ? wall : ground.surface_at(point);
}

} // namespace

GroundShape::GroundShape(const Ground& ground, DVec3 anchor, float solid_depth, float live_radius,
                         JPH::EShapeSubType type)
    : Shape(JPH::EShapeType::User4, type), ground_(&ground), anchor_(anchor), solid_depth_(solid_depth),
      live_radius_(live_radius), bounds_(expanded(ground.bounds(), solid_depth + bounds_margin)) {}

bool GroundShape::cover_ground() {
    const Box needed = expanded(ground_->bounds(), solid_depth_);
    if (needed.min.y >= bounds_.min.y && needed.max.y <= bounds_.max.y)
        return false;
    bounds_ = expanded(needed, bounds_margin);
    return true;
}

std::optional<GroundShape::Sheet> GroundShape::sheet_near(JPH::Vec3Arg local, float reach) const {
    if (!atlas_of(*ground_))
        return Sheet{{*ground_, anchor_, solid_depth_}, JPH::Mat44::sIdentity()};
    const DVec3 point = to_world(local);
    if (distance_over_planet(anchor_, point) > live_radius_ + live_margin)
        return std::nullopt;
    const std::optional<Chart> chart = chart_near(*ground_, point, reach);
    if (!chart)
        return std::nullopt;
    return Sheet{{chart->ground, scree::to_local(chart->frame, point), solid_depth_},
                 JPH::Mat44::sRotationTranslation(to_jolt(chart->frame.rotation), local)};
}

std::optional<double> FlatGround::depth_of(JPH::Vec3Arg local) const {
    const HeightField& field = field_of(ground_);
    const DVec3 point = to_world(local) - field.grid.origin();
    const DVec2 fine = field.grid.to_fine(horizontal(point));
    if (!field.grid.on_map(fine) || field.map.hole_at(fine))
        return std::nullopt;
    return to_metres(field.probe(fine).surface.height) - point.y;
}

JPH::uint GroundShape::GetSubShapeIDBitsRecursive() const {
    return GroundTriangle::id_bits;
}

const JPH::PhysicsMaterial* GroundShape::GetMaterial(const JPH::SubShapeID& /*id*/) const {
    return JPH::PhysicsMaterial::sDefault;
}

JPH::Vec3 GroundShape::GetSurfaceNormal(const JPH::SubShapeID& /*id*/, JPH::Vec3Arg position) const {
    const auto surface = nearest_surface(*ground_, to_world(position));
    return surface ? to_jolt(surface->normal) : JPH::Vec3::sAxisY();
}

void GroundShape::GetSubmergedVolume(
    JPH::Mat44Arg /*transform*/, JPH::Vec3Arg /*scale*/, const JPH::Plane& /*surface*/, float& total,
    float& submerged, JPH::Vec3& center JPH_IF_DEBUG_RENDERER(, JPH::RVec3Arg /*base_offset*/)) const {
    total = submerged = 0;
    center = JPH::Vec3::sZero();
}

bool GroundShape::CastRay(const JPH::RayCast& ray, const JPH::SubShapeIDCreator& ids,
                          JPH::RayCastResult& hit) const {
    const double length = ray.mDirection.Length();
    const auto found = ground_->cast_ray(
        {to_world(ray.mOrigin), from_jolt(ray.mDirection), length * std::min(hit.mFraction, 1.0f)});
    if (!found)
        return false;
    hit.mFraction = static_cast<float>(found->distance / length);
    hit.mSubShapeID2 = ids.PushID(0, GroundTriangle::id_bits).GetID();
    return true;
}

void GroundShape::CastRay(const JPH::RayCast& ray, const JPH::RayCastSettings& /*settings*/,
                          const JPH::SubShapeIDCreator& ids, JPH::CastRayCollector& collector,
                          const JPH::ShapeFilter& filter) const {
    JPH::RayCastResult hit;
    hit.mBodyID = JPH::TransformedShape::sGetBodyID(collector.GetContext());
    if (filter.ShouldCollide(this, ids.GetID()) && CastRay(ray, ids, hit) &&
        hit.mFraction < collector.GetEarlyOutFraction())
        collector.AddHit(hit);
}

void GroundShape::CollidePoint(JPH::Vec3Arg point, const JPH::SubShapeIDCreator& ids,
                               JPH::CollidePointCollector& collector, const JPH::ShapeFilter& filter) const {
    const auto sheet = sheet_near(point, 0);
    double depth =
        sheet ? sheet->flat.depth_of(sheet->to_shape.InversedRotationTranslation() * point).value_or(0) : 0;
    if (const auto wall = depth > 0 ? wall_near(*ground_, to_world(point)) : std::nullopt)
        depth = dot(wall->position - to_world(point), to_double(wall->normal));
    if (depth > 0 && depth <= solid_depth_ && filter.ShouldCollide(this, ids.GetID()))
        collector.AddHit({JPH::TransformedShape::sGetBodyID(collector.GetContext()),
                          ids.PushID(0, GroundTriangle::id_bits).GetID()});
}

void GroundShape::CollideSoftBodyVertices(JPH::Mat44Arg transform, JPH::Vec3Arg /*scale*/,
                                          const JPH::CollideSoftBodyVertexIterator& vertices, JPH::uint count,
                                          int shape_index) const {
    const JPH::Mat44 inverse = transform.InversedRotationTranslation();
    const JPH::CollideSoftBodyVertexIterator end = vertices + static_cast<int>(count);
    for (JPH::CollideSoftBodyVertexIterator vertex = vertices; vertex != end; ++vertex) {
        const JPH::Vec3 local = inverse * vertex.GetPosition();
        const auto surface = sheet_near(local, 1) ? nearest_surface(*ground_, to_world(local)) : std::nullopt;
        if (vertex.GetInvMass() == 0 || !surface)
            continue;
        const JPH::Plane plane =
            JPH::Plane::sFromPointAndNormal(to_local(surface->position), to_jolt(surface->normal));
        const float depth = -plane.SignedDistance(local);
        if (depth <= solid_depth_ && vertex.UpdatePenetration(depth))
            vertex.SetCollision(plane.GetTransformed(transform), shape_index);
    }
}

void GroundShape::GetTrianglesStart(GetTrianglesContext& context, const JPH::AABox& box,
                                    JPH::Vec3Arg position, JPH::QuatArg rotation,
                                    JPH::Vec3Arg /*scale*/) const {
    static_assert(sizeof(TriangleCursor) <= sizeof(GetTrianglesContext));
    const JPH::Mat44 transform = JPH::Mat44::sRotationTranslation(rotation, position);
    new (&context) TriangleCursor(
        coarse_triangles(*this, box.Transformed(transform.InversedRotationTranslation()), transform));
}

int GroundShape::GetTrianglesNext(GetTrianglesContext& context, int max_triangles, JPH::Float3* vertices,
                                  const JPH::PhysicsMaterial** materials) const {
    TriangleCursor& cursor = *std::launder(reinterpret_cast<TriangleCursor*>(&context));
    if (!cursor.field)
        return 0;
    int skip = cursor.visited;
    int count = 0;
    for_each_triangle(*cursor.field, cursor.query, [&](const GroundTriangle& triangle) {
        if (skip-- > 0)
            return true;
        for (const Vec3 corner : triangle.corners)
            (cursor.transform * to_jolt(corner)).StoreFloat3(vertices++);
        if (materials)
            materials[count] = JPH::PhysicsMaterial::sDefault;
        return ++count < max_triangles;
    });
    cursor.visited += count;
    return count;
}

#ifdef JPH_DEBUG_RENDERER
void GroundShape::Draw(JPH::DebugRenderer* renderer, JPH::RMat44Arg transform, JPH::Vec3Arg /*scale*/,
                       JPH::ColorArg color, bool /*use_material_colors*/, bool /*wireframe*/) const {
    const TriangleCursor all = coarse_triangles(*this, GetLocalBounds(), JPH::Mat44::sIdentity());
    if (!all.field)
        return;
    const JPH::RMat44 placed = transform * all.transform;
    for_each_triangle(*all.field, all.query, [&](const GroundTriangle& triangle) {
        const auto& [a, b, c] = triangle.corners;
        renderer->DrawWireTriangle(placed * to_jolt(a), placed * to_jolt(b), placed * to_jolt(c), color);
        return true;
    });
}
#endif

} // namespace scree::jolt
