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
    std::optional<double> middle = ground.depth_of(placed.GetTranslation());
    JPH::Vec3 to_wall = JPH::Vec3::sZero();
    if (middle && has_caves(ground.ground().field())) {
        const auto cell = static_cast<float>(ground.ground().field().caves->cell());
        caves_ = ground.caves_near(placed.GetTranslation(),
                                   convex.GetLocalBounds().Scaled(scale).GetSize().Length() + 3 * cell);
    }
    if (const auto nearest = caves_ ? caves_->sound(ground.to_world(placed.GetTranslation())) : std::nullopt;
        nearest && nearest->wall) {
        in_cave_ = true;
        middle = nearest->depth;
        to_wall = -to_jolt(to_float(nearest->normal));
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

void SolidContacts::measure(JPH::Vec3Arg position) {
    if (const auto nearest = caves_ ? caves_->sound(ground_->to_world(position)) : std::nullopt) {
        if (nearest->wall) {
            corners_.push_back({position, to_jolt(to_float(nearest->normal)), static_cast<float>(nearest->depth)});
            buried_ = buried_ || nearest->depth > buried_depth;
            return;
        }
        // So far into a wall, nothing says which way is out, and it is not up through the hill.
        if (in_cave_ && nearest->depth > ground_->solid_depth()) {
            corners_.push_back({position, JPH::Vec3::sAxisY(), -1e9f});
            return;
        }
    }
    const auto depth = static_cast<float>(ground_->depth_of(position).value_or(-1e9));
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

void SolidContacts::add(JPH::Vec3Arg on_body, JPH::Vec3Arg normal, float depth, const JPH::SubShapeID& id) {
    if (-depth < collector_->GetEarlyOutFraction())
        collector_->AddHit({to_result_ * on_body, to_result_ * (on_body + depth * normal),
                            -to_result_.Multiply3x3(normal), depth, part_, id,
                            JPH::TransformedShape::sGetBodyID(collector_->GetContext())});
}

} // namespace scree::jolt
