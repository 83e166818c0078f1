// The caves as one height field sees them. Positions are those of its own `Ground`: on a planet, its chart's.
#pragma once

#include "ground/caves.h"
#include "ground/height_field.h"

namespace scree {

inline bool has_caves(const HeightField& field) {
    return field.caves != nullptr && !field.caves->empty();
}

/// The nearer of the surface and a cave's wall, as seen from one point.
struct CaveSounding {
    double depth; ///< m into the ground along the normal, and negative outside it.
    DVec3 normal; ///< Out of the ground.
    bool wall;
};

class CaveView {
public:
    /// m by which the surface and the walls each reach past the rim, so that no rounding opens a gap.
    static constexpr double lip = 0.002;

    /// The field must belong to a world.
    explicit CaveView(const HeightField& field) : field_(&field), caves_(field.caves) {}
    /// Nothing unless a cave has air in or just by the box.
    static std::optional<CaveView> near(const HeightField& field, const Box& box) {
        if (has_caves(field))
            if (const CaveView view(field); field.caves->has_air(view.to_world(box)))
                return view;
        return std::nullopt;
    }

    const HeightField& field() const { return *field_; }
    const Caves& caves() const { return *caves_; }

    DVec3 to_world(DVec3 point) const {
        const Pose& frame = field_->frame;
        return frame.rotation == Quat{} ? frame.position + point : from_local(frame, point);
    }
    Box to_world(const Box& box) const;
    DVec3 from_world(DVec3 point) const;
    Box from_world(const Box& box) const;

    /// m under the surface, caves or not. Minus infinity off the map and in its holes.
    double depth(DVec3 point) const;
    /// Whether a point is in the caves' air by more than the lip. That air reaches above the surface too.
    bool in_air(DVec3 point) const { return caves_->sample(to_world(point)).distance < -lip; }
    /// Nothing off the map and in its holes. The samples show a wall from a few cells into the rock. With
    /// `reach`, one is sought from that many metres.
    std::optional<CaveSounding> sound(DVec3 point, double reach = 0) const;
    /// Of the layer that lies at a point underground.
    MaterialId material(DVec3 point) const;

    /// Where a ray first meets a wall that is at least `least_depth` under the surface.
    std::optional<WallHit> cast(DVec3 origin, DVec3 direction, double max_distance, double least_depth) const;

    // Each returns false, and visits nothing, if all of the polygon is left. Otherwise it visits what is.

    /// Cuts a wall off at the surface.
    bool cut_wall(const FlatPolygon& wall, Caves::VisitPolygon keep) const;
    /// Cuts the mouths out of a part of the surface. What is outside the box may be left out.
    bool cut_surface(const FlatPolygon& surface, const Box& box, Caves::VisitPolygon keep) const;

private:
    DVec2 fine(DVec3 point) const { return field_->grid.to_fine(horizontal(point - field_->grid.origin())); }
    bool has_ground(DVec2 at) const { return field_->grid.on_map(at) && !field_->map.hole_at(at); }
    double depth_anywhere(DVec3 point) const;
    void slice_under_surface(const FlatPolygon& wall, Caves::VisitPolygon visit) const;

    const HeightField* field_;
    const Caves* caves_;
};

/// The view from the chart that holds a point of the world.
std::optional<CaveView> cave_view_at(const Ground& ground, DVec3 point);

} // namespace scree
