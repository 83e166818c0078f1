#include "jolt/piece_on_ground.h"

#include "ground/height_field.h"
#include "ground/triangles.h"

#include <Jolt/Physics/Collision/TransformedShape.h>

namespace scree::jolt {
namespace {

/// m. Between the corners of a hull no wider than this, bumps may reach into it unnoticed.
constexpr float small_hull = 1;
/// m. Under a wider one, they may reach this far.
constexpr double bump_tolerance = 0.03;

struct Sounding {
    double depth; ///< m under the surface.
    Slope slope;
};

std::optional<Sounding> sound(const FlatGround& ground, JPH::Vec3Arg local) {
    const HeightField& field = field_of(ground.ground());
    const DVec3 point = ground.to_world(local) - field.grid.origin();
    const DVec2 fine = field.grid.to_fine(horizontal(point));
    if (!field.grid.on_map(fine) || field.map.hole_at(fine))
        return std::nullopt;
    const Slope slope = field.probe(fine).surface;
    return Sounding{to_metres(slope.height) - point.y, slope};
}

/// Whether the ground across a box keeps near the plane of its middle, as far as soundings half a metre
/// apart, or at most 9 x 9 of them, can tell.
bool is_flat(const FlatGround& ground, const JPH::AABox& box, const Sounding& middle) {
    const Vec3 normal = field_of(ground.ground()).grid.normal(middle.slope);
    const Vec3 half = from_jolt(box.GetExtent());
    const auto steps = [](float reach) { return static_cast<int>(std::min(2 * reach + 1, 4.0f)); };
    const int columns = steps(half.x);
    const int rows = steps(half.z);
    for (int j = -rows; j <= rows; ++j) {
        for (int i = -columns; i <= columns; ++i) {
            const float x = half.x * static_cast<float>(i) / static_cast<float>(columns);
            const float z = half.z * static_cast<float>(j) / static_cast<float>(rows);
            const JPH::Vec3 offset(x, -(normal.x * x + normal.z * z) / normal.y, z);
            const auto there = sound(ground, box.GetCenter() + offset);
            if (!there || std::abs(there->depth - middle.depth) > bump_tolerance)
                return false;
        }
    }
    return true;
}

using Corners = JPH::StaticArray<JPH::Vec3, JPH::ConvexHullShape::cMaxPointsInHull>;

void add_corner(const HullOnGround& piece, JPH::Vec3Arg corner, JPH::Vec3Arg normal, float depth,
                const JPH::SubShapeID& id, JPH::CollideShapeCollector& collector) {
    if (-depth < collector.GetEarlyOutFraction())
        collector.AddHit({piece.to_result * corner, piece.to_result * (corner + depth * normal),
                          -piece.to_result.Multiply3x3(normal), depth, piece.part, id,
                          JPH::TransformedShape::sGetBodyID(collector.GetContext())});
}

/// Each corner meets the nearer of the surface and the wall.
bool collide_by_cave(const HullOnGround& piece, const Corners& corners, const FlatGround& ground,
                     const CaveView& caves, const JPH::SubShapeIDCreator& ids,
                     JPH::CollideShapeCollector& collector) {
    JPH::StaticArray<CaveSounding, JPH::ConvexHullShape::cMaxPointsInHull> soundings;
    for (const JPH::Vec3 corner : corners) {
        const std::optional<CaveSounding> sounding =
            caves.sound(ground.to_world(corner), ground.solid_depth());
        if (!sounding || sounding->depth > ground.solid_depth())
            return false;
        soundings.push_back(*sounding);
    }
    for (JPH::uint i = 0; i < corners.size(); ++i)
        if (soundings[i].depth > -piece.max_gap)
            add_corner(piece, corners[i], to_jolt(to_float(soundings[i].normal)),
                       static_cast<float>(soundings[i].depth), ids.PushID(i, GroundTriangle::id_bits).GetID(),
                       collector);
    return true;
}

} // namespace

bool collide_corners(const HullOnGround& piece, const FlatGround& ground, const JPH::SubShapeIDCreator& ids,
                     JPH::CollideShapeCollector& collector) {
    Corners corners;
    JPH::AABox box;
    for (JPH::uint i = 0; i < piece.hull->GetNumPoints(); ++i) {
        corners.push_back(piece.placed * piece.hull->GetPoint(i));
        box.Encapsulate(corners.back());
    }

    const HeightField& field = field_of(ground.ground());
    const Area area = field.grid.area_of({ground.to_world(box.mMin), ground.to_world(box.mMax)});
    const Rect leaves = field.leaves_of(area);
    if (leaves.empty())
        return true;
    const Box heights = field.grid.world_box(area, field.bounds.range(leaves));
    const float top = ground.to_local(heights.max).GetY() + piece.max_gap;
    if (box.mMin.GetY() > top)
        return true;

    const auto middle = sound(ground, box.GetCenter());
    // What has got into a wall is pushed back from as far in as from under the surface.
    const float reach =
        box.GetExtent().ReduceMax() + (middle && middle->depth > 0 ? ground.solid_depth() : piece.max_gap);
    if (const std::optional<CaveView> caves = ground.caves_near(box.GetCenter(), reach))
        return box.GetSize().ReduceMax() <= small_hull &&
               collide_by_cave(piece, corners, ground, *caves, ids, collector);

    if (!middle || middle->depth > ground.solid_depth())
        return false;
    const bool level = heights.max.y - heights.min.y < bump_tolerance && !field.map.may_have_holes();
    if (std::max(box.GetSize().GetX(), box.GetSize().GetZ()) > small_hull && !level &&
        !is_flat(ground, box, *middle))
        return false;

    struct Touch {
        JPH::uint corner;
        Sounding sounding;
    };
    JPH::StaticArray<Touch, JPH::ConvexHullShape::cMaxPointsInHull> touches;
    for (JPH::uint i = 0; i < corners.size(); ++i) {
        if (corners[i].GetY() > top)
            continue;
        const auto sounding = sound(ground, corners[i]);
        if (!sounding)
            return false;
        if (sounding->depth > -piece.max_gap)
            touches.push_back({i, *sounding});
    }
    for (const auto& [corner, sounding] : touches) {
        const JPH::Vec3 normal = to_jolt(field.grid.normal(sounding.slope));
        const float depth = static_cast<float>(sounding.depth) * normal.GetY();
        add_corner(piece, corners[corner], normal, depth, ids.PushID(corner, GroundTriangle::id_bits).GetID(),
                   collector);
    }
    return true;
}

} // namespace scree::jolt
