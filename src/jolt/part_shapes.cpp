#include "jolt/part_shapes.h"

#include "jolt/hull_merging.h"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/EmptyShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/MutableCompoundShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace scree::jolt {
namespace {

using ShapeRef = JPH::RefConst<JPH::Shape>;

/// m. Hulls that overlap by less than their rounding are spared Jolt's costly search for the way out.
constexpr float rounding = 0.02f;
/// m. A hull with less than this round its centre is a sliver, which would only make the solver's work
/// harder.
constexpr float least_radius = 0.001f;
/// Corners that stand out by less than this share of a hull's thickness are left off.
constexpr float hull_tolerance = 0.04f;

JPH::Ref<JPH::Shape> made(const JPH::ShapeSettings& settings) {
    const JPH::Shape::ShapeResult result = settings.Create();
    return result.IsValid() ? result.Get() : nullptr;
}

ShapeRef surface_of(const Mesh& mesh) {
    JPH::MeshShapeSettings settings;
    settings.mBuildQuality = JPH::MeshShapeSettings::EBuildQuality::FavorBuildSpeed;
    // The body removes ghost contacts with edges, between parts as well as within them.
    settings.mActiveEdgeCosThresholdAngle = -1;
    settings.mTriangleVertices.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices)
        settings.mTriangleVertices.emplace_back(vertex.position.x, vertex.position.y, vertex.position.z);
    settings.mIndexedTriangles.reserve(mesh.indices.size() / 3);
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
        settings.mIndexedTriangles.emplace_back(mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2], 0);

    // Slivers are rare, and to look for them costs as much as the rest.
    if (const ShapeRef shape = made(settings).GetPtr())
        return shape;
    settings.ClearCachedResult();
    settings.Sanitize();
    return made(settings).GetPtr();
}

ShapeRef hull_of(std::span<const Vec3> points) {
    JPH::ConvexHullShapeSettings settings;
    JPH::AABox box;
    settings.mPoints.reserve(points.size());
    for (const Vec3 point : points)
        box.Encapsulate(settings.mPoints.emplace_back(to_jolt(point)));
    const float thickness = box.GetSize().ReduceMin();
    if (points.size() < 4 || !(thickness > 2 * least_radius))
        return nullptr;
    settings.mUserData = piece_hull_tag;
    settings.mMaxConvexRadius = std::min(rounding, thickness / 4);
    settings.mHullTolerance = std::min(hull_tolerance * thickness, 0.015f);

    ShapeRef hull = made(settings).GetPtr();
    if (hull == nullptr) { // Jolt has given up on points that are nearly in one plane.
        settings.ClearCachedResult();
        settings.mHullTolerance = thickness / 8;
        hull = made(settings).GetPtr();
    }
    return hull != nullptr && hull->GetInnerRadius() >= least_radius ? hull : nullptr;
}

/// Null for no shapes.
ShapeRef compound_of(std::span<const ShapeRef> shapes) {
    if (shapes.size() <= 1)
        return shapes.empty() ? nullptr : shapes[0];
    JPH::StaticCompoundShapeSettings settings;
    settings.mSubShapes.reserve(shapes.size());
    for (const ShapeRef& shape : shapes)
        settings.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), shape.GetPtr());
    return made(settings).GetPtr();
}

ShapeRef box_round(const Box& box) {
    const JPH::Vec3 half = to_jolt(to_float((box.max - box.min) / 2));
    return new JPH::RotatedTranslatedShape(
        to_jolt(to_float((box.min + box.max) / 2)), JPH::Quat::sIdentity(),
        new JPH::BoxShape(JPH::Vec3::sMax(half, JPH::Vec3::sReplicate(0.005f)), 0.002f));
}

/// An empty part is a point among the others, so that it adds nothing to the bounds.
void gather_empty_parts(JPH::MutableCompoundShape& compound, const PartShapes& parts) {
    const auto filled = std::ranges::find_if(parts, [](const auto& part) { return part != nullptr; });
    const JPH::Vec3 within = to_jolt(filled == parts.end() ? Vec3{} : to_float((*filled)->bounds.min));
    const auto place_of = [&](const JPH::CompoundShape::SubShape& part) {
        return part.mShape->GetSubType() == JPH::EShapeSubType::Empty ? within : JPH::Vec3::sZero();
    };
    const JPH::CompoundShape::SubShapes& all = compound.GetSubShapes();
    if (std::ranges::all_of(all, [&](const auto& part) { return part.GetPositionCOM() == place_of(part); }))
        return;
    JPH::Array<JPH::Vec3> places(all.size());
    std::ranges::transform(all, places.begin(), place_of);
    const JPH::Quat unturned = JPH::Quat::sIdentity();
    compound.ModifyShapes(0, compound.GetNumSubShapes(), places.data(), &unturned, sizeof(JPH::Vec3), 0);
}

} // namespace

Collider collider_for(const Solid& solid, bool loose) {
    if (!loose)
        return Collider::surface;
    const auto has_mesh = [](const Part& each) { return each.mesh != nullptr; };
    const bool alone = solid.parts().size() <= 8 && std::ranges::count_if(solid.parts(), has_mesh) == 1;
    return alone ? Collider::lone_hulls : Collider::hulls;
}

void PartShape::build(const Solid& solid, PartId part) {
    if (kind == Collider::surface) {
        shape = surface_of(*mesh);
        return;
    }
    Hulls hulls;
    solid.append_hulls(part, hulls);
    hulls = merge_hulls(hulls, kind == Collider::lone_hulls);
    std::vector<ShapeRef> shapes;
    std::uint32_t begin = 0;
    for (const std::uint32_t end : hulls.ends) {
        const ShapeRef hull = hull_of(std::span(hulls.points).subspan(begin, end - begin));
        begin = end;
        if (hull == nullptr)
            continue;
        if (hull->GetInnerRadius() > core.radius)
            core = {from_jolt(hull->GetCenterOfMass()), hull->GetInnerRadius(),
                    static_cast<const JPH::ConvexHullShape*>(hull.GetPtr())};
        shapes.push_back(hull);
    }
    shape = compound_of(shapes);
}

PartShapeCache::Found PartShapeCache::find(const Part& part, Collider kind) {
    const auto size = [&] { return by_mesh_[0].size() + by_mesh_[1].size() + by_mesh_[2].size(); };
    if (size() >= sweep_at_) {
        for (auto& shapes : by_mesh_)
            std::erase_if(shapes, [](const auto& entry) { return entry.second.expired(); });
        sweep_at_ = 2 * size() + 1024;
    }
    // A live shape holds its mesh, so no other mesh can have that address.
    std::weak_ptr<PartShape>& slot = by_mesh_[static_cast<std::size_t>(kind)][part.mesh.get()];
    if (std::shared_ptr<PartShape> shape = slot.lock())
        return {std::move(shape), false};
    auto shape = std::make_shared<PartShape>(PartShape{part.mesh, part.bounds, kind});
    slot = shape;
    return {std::move(shape), true};
}

ShapeRef join_hulls(const PartShapes& parts, const Solid& solid, DVec3 center) {
    std::vector<ShapeRef> shapes;
    for (const auto& part : parts)
        if (part && part->shape != nullptr)
            shapes.push_back(part->shape);
    ShapeRef whole = compound_of(shapes);
    if (whole == nullptr)
        whole = box_round(solid.bounds());
    const JPH::Vec3 offset = to_jolt(to_float(center)) - whole->GetCenterOfMass();
    if (offset.IsNearZero(JPH::Square(1e-4f)))
        return whole;
    return new JPH::OffsetCenterOfMassShape(whole, offset);
}

JPH::Ref<JPH::Shape> join_surfaces(const PartShapes& parts, JPH::Shape* previous,
                                   std::span<const PartId> changed) {
    const JPH::Ref<JPH::Shape> nothing = new JPH::EmptyShape(JPH::Vec3::sZero());
    const auto sub_shape = [&](std::size_t part) -> const JPH::Shape* {
        return parts[part] && parts[part]->shape != nullptr ? parts[part]->shape.GetPtr() : nothing.GetPtr();
    };
    const JPH::Vec3 origin = JPH::Vec3::sZero();

    // Jolt measures all the sub-shapes again after each alteration, though at a small share of the cost.
    constexpr std::size_t most_alterations = 48;
    JPH::Ref<JPH::Shape> whole = previous;
    auto* compound = static_cast<JPH::MutableCompoundShape*>(previous);
    if (compound == nullptr || changed.size() > most_alterations ||
        compound->GetNumSubShapes() > parts.size()) {
        // Empty shapes alone have a mass, so while they are at the origin, so is the centre of mass.
        JPH::MutableCompoundShapeSettings settings;
        settings.mSubShapes.reserve(parts.size());
        for (std::size_t part = 0; part < parts.size(); ++part)
            settings.AddShape(origin, JPH::Quat::sIdentity(), sub_shape(part));
        whole = made(settings);
        compound = static_cast<JPH::MutableCompoundShape*>(whole.GetPtr());
    } else {
        while (compound->GetNumSubShapes() < parts.size())
            compound->AddShape(origin, JPH::Quat::sIdentity(), nothing);
        for (const PartId part : changed)
            if (part < parts.size())
                compound->ModifyShape(part, origin, JPH::Quat::sIdentity(), sub_shape(part));
    }
    if (compound == nullptr || compound->GetSubShapeIDBitsRecursive() > JPH::SubShapeID::MaxBits)
        return nullptr;
    gather_empty_parts(*compound, parts);
    return whole;
}

ShapeRef shrunk(const JPH::Shape& shape, float scale) {
    return new JPH::RotatedTranslatedShape(shape.GetCenterOfMass() * (1 - scale), JPH::Quat::sIdentity(),
                                           new JPH::ScaledShape(&shape, JPH::Vec3::sReplicate(scale)));
}

} // namespace scree::jolt
