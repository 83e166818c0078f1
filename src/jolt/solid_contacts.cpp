#include "jolt/solid_contacts.h"

#include "ground/triangles.h"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

namespace scree::jolt {
namespace {

/// m. Overlaps less than this are left to the triangles.
constexpr float skin_depth = 0.005f;
/// m. More than the 2 cm by which Jolt lets resting bodies overlap.
constexpr float buried_depth = 0.025f;
/// The depth of a corner that touches nothing.
constexpr float far_above = -1e9f;

/// The normal of the ground averaged over `reach` metres each way.
JPH::Vec3 broad_normal(const FlatGround& ground, JPH::Vec3Arg point, float reach) {
    const auto rise = [&](JPH::Vec3Arg way) {
        const auto ahead = ground.depth_of(point + way * reach);
        const auto behind = ground.depth_of(point - way * reach);
        return ahead && behind ? static_cast<float>(*ahead - *behind) : 0;
    };
    return JPH::Vec3(-rise(JPH::Vec3::sAxisX()), 2 * reach, -rise(JPH::Vec3::sAxisZ())).Normalized();
}

} // namespace

SolidContacts::SolidContacts(const FlatGround& ground, const JPH::ConvexShape& convex, JPH::Vec3Arg scale,
                             JPH::Mat44Arg placed, JPH::Mat44Arg to_result, const JPH::SubShapeID& part,
                             JPH::CollideShapeCollector& collector)
    : ground_(&ground), convex_(&convex), collector_(&collector), placed_(placed), to_result_(to_result),
      scale_(scale), part_(part) {
    const JPH::Vec3 center = placed.GetTranslation();
    std::optional<double> middle = ground.depth_of(center);
    if (middle && has_caves(field_of(ground.ground())))
        caves_ = ground.caves_near(center, convex.GetLocalBounds().Scaled(scale).GetSize().Length() +
                                               (*middle > 0 ? ground.solid_depth() : 0));
    JPH::Vec3 to_wall = JPH::Vec3::sZero();
    if (const std::optional<CaveSounding> wall = wall_by(center)) {
        in_cave_ = true;
        middle = wall->depth;
        to_wall = -to_jolt(to_float(wall->normal));
    }
    // Over a hole, or far down in a cave that the game has built, only the skin counts.
    if (!middle || *middle > ground.solid_depth())
        return;
    buried_ = *middle > 0;

    JPH::ConvexShape::SupportBuffer buffer;
    const auto& support =
        *convex.GetSupportFunction(JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer, scale);
    const auto sign = [](int bit) { return bit != 0 ? 1.0f : -1.0f; };
    measure(placed.GetTranslation());
    measure(placed * support.GetSupport(placed.Multiply3x3Transposed(-JPH::Vec3::sAxisY())));
    for (int i = 0; i < 8; ++i)
        measure(placed * support.GetSupport(JPH::Vec3(sign(i & 1), sign(i & 2), sign(i & 4))));
    if (in_cave_)
        measure(placed * support.GetSupport(placed.Multiply3x3Transposed(to_wall)));
}

std::optional<CaveSounding> SolidContacts::wall_by(JPH::Vec3Arg position) const {
    const auto nearest =
        caves_ ? caves_->sound(ground_->to_world(position), ground_->solid_depth()) : std::nullopt;
    return nearest && nearest->wall ? nearest : std::nullopt;
}

void SolidContacts::measure(JPH::Vec3Arg position) {
    if (const std::optional<CaveSounding> wall = wall_by(position)) {
        corners_.push_back({position, to_jolt(to_float(wall->normal)), static_cast<float>(wall->depth)});
        buried_ = buried_ || wall->depth > buried_depth;
        return;
    }
    auto depth = static_cast<float>(ground_->depth_of(position).value_or(far_above));
    // So far into a wall, nothing says which way is out, and it is not up through the hill.
    if (in_cave_ && depth > ground_->solid_depth())
        depth = far_above;
    const JPH::Vec3 normal = depth > -buried_depth
                                 ? broad_normal(*ground_, position, std::max(depth, buried_depth))
                                 : JPH::Vec3::sAxisY();
    corners_.push_back({position, normal, depth * normal.GetY()});
    buried_ = buried_ || corners_.back().depth > buried_depth;
}

void SolidContacts::add_corners(const JPH::SubShapeIDCreator& ids, float max_gap) {
    for (JPH::uint i = 0; i < corners_.size(); ++i)
        if (const Corner& corner = corners_[i]; corner.depth > (buried_ ? -max_gap : skin_depth))
            add(corner.position, corner.normal, corner.depth, ids.PushID(i, GroundTriangle::id_bits).GetID());
}

bool SolidContacts::add_peak(JPH::Vec3Arg peak, const JPH::SubShapeID& id) {
    if (corners_.empty() || in_cave_)
        return false;
    const JPH::Vec3 rise(0, ground_->solid_depth(), 0);
    const JPH::RayCast upward(placed_.Multiply3x3Transposed(peak - rise) / scale_,
                              placed_.Multiply3x3Transposed(rise) / scale_);
    JPH::RayCastResult hit;
    if (!convex_->CastRay(upward, {}, hit) || hit.mFraction == 0)
        return false;
    const JPH::Vec3 normal =
        -placed_.Multiply3x3(convex_->GetSurfaceNormal({}, upward.GetPointOnRay(hit.mFraction)) / scale_)
             .Normalized();
    const float depth = (1 - hit.mFraction) * rise.Dot(normal);
    if (depth <= skin_depth)
        return false;
    add(placed_.GetTranslation() + peak - depth * normal, normal, depth, id);
    return true;
}

/// A ridge pushes only between the normals of its two sides. Jolt knows one side at a time, so a box that
/// slides up to the rim would be stopped by the triangle that falls away beyond it.
bool SolidContacts::is_ghost(JPH::Vec3Arg point, JPH::Vec3Arg normal, JPH::Vec3Arg face) const {
    constexpr float reach = 0.02f; // m
    constexpr float tolerance = 0.1f;
    const JPH::Vec3 past_edge = normal * normal.Dot(face) - face;
    if (!caves_ || past_edge.Length() < tolerance)
        return false;
    const JPH::Vec3 probe =
        to_result_.InversedRotationTranslation() * (point + reach * past_edge.Normalized());
    const std::optional<CaveSounding> there = caves_->sound(ground_->to_world(probe));
    return there && there->depth > reach * tolerance;
}

void SolidContacts::add(JPH::Vec3Arg on_body, JPH::Vec3Arg normal, float depth, const JPH::SubShapeID& id) {
    if (-depth < collector_->GetEarlyOutFraction())
        collector_->AddHit({to_result_ * on_body, to_result_ * (on_body + depth * normal),
                            -to_result_.Multiply3x3(normal), depth, part_, id,
                            JPH::TransformedShape::sGetBodyID(collector_->GetContext())});
}

} // namespace scree::jolt
