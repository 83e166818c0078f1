#include "ground/cave_view.h"

#include "ground/ground_access.h"

namespace scree {
namespace {

Box turned(const Box& box, DVec3 middle, Quat rotation) {
    const auto absolute = [&](DVec3 axis) {
        const DVec3 v = rotate(rotation, axis);
        return DVec3{std::abs(v.x), std::abs(v.y), std::abs(v.z)};
    };
    const DVec3 half = (box.max - box.min) / 2;
    const DVec3 reach = absolute({half.x, 0, 0}) + absolute({0, half.y, 0}) + absolute({0, 0, half.z});
    return {middle - reach, middle + reach};
}

/// The plane of the first wall that shows on ever wider shells round a point that is deep in the rock.
CaveSample wall_within(const Caves& caves, DVec3 point, double reach) {
    CaveSample nearest;
    const double stride = 2 * caves.cell();
    for (int shell = 1; shell * stride < reach && std::isinf(nearest.distance); ++shell) {
        for (int i = 0; i < 27; ++i) {
            const BasicVec3<int> way{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
            const DVec3 offset = DVec3{1.0 * way.x, 1.0 * way.y, 1.0 * way.z} * (shell * stride);
            const CaveSample there = caves.sample(point + offset);
            if (const double depth = there.distance + dot(there.normal, offset);
                there.normal != DVec3{} && depth > stride && depth < std::min(nearest.distance, reach))
                nearest = {depth, there.normal};
        }
    }
    return nearest;
}

} // namespace

DVec3 CaveView::from_world(DVec3 point) const {
    const Pose& frame = field_->frame;
    if (frame.rotation == Quat{})
        return point - frame.position;
    // A quaternion of floats is not quite undone by its inverse.
    const DVec3 rough = to_local(frame, point);
    return rough + rotate(inverse(frame.rotation), point - to_world(rough));
}

Box CaveView::to_world(const Box& box) const {
    return turned(box, to_world((box.min + box.max) / 2), field_->frame.rotation);
}

Box CaveView::from_world(const Box& box) const {
    return turned(box, from_world((box.min + box.max) / 2), inverse(field_->frame.rotation));
}

double CaveView::depth_anywhere(DVec3 point) const {
    return field_->grid.origin().y + to_metres(field_->probe(fine(point)).surface.height) - point.y;
}

double CaveView::depth(DVec3 point) const {
    return has_ground(fine(point)) ? depth_anywhere(point) : -std::numeric_limits<double>::infinity();
}

std::optional<CaveSounding> CaveView::sound(DVec3 point, double reach) const {
    const DVec2 at = fine(point);
    if (!has_ground(at))
        return std::nullopt;
    const Slope slope = field_->probe(at).surface;
    const DVec3 normal = to_double(field_->grid.normal(slope));
    const double under = (field_->grid.origin().y + to_metres(slope.height) - point.y) * normal.y;
    CaveSample wall = caves_->sample(to_world(point));
    if (std::isinf(wall.distance))
        wall = wall_within(*caves_, to_world(point), std::min(reach, under));
    if (wall.distance >= under)
        return CaveSounding{under, normal, false};
    return CaveSounding{
        wall.distance,
        wall.normal == DVec3{} ? DVec3{0, 1, 0} : rotate(inverse(field_->frame.rotation), wall.normal), true};
}

MaterialId CaveView::material(DVec3 point) const {
    const DVec2 at = fine(point);
    const BaseMap& map = field_->map;
    const int soil = map.soil_at(at);
    const Strata& layers = field_->strata[soil];
    const double floor =
        map.height_at(at).height - (map.has_floor_depths() ? map.floor_depth_at(at) : layers.depth);
    const double above = (point.y - field_->grid.origin().y) * heights_per_metre - floor;
    return Ground::material_id(soil, layers.exposed_layer(static_cast<Height>(std::clamp(above, -1e9, 1e9))));
}

std::optional<WallHit> CaveView::cast(DVec3 origin, DVec3 direction, double max_distance,
                                      double least_depth) const {
    const Quat rotation = field_->frame.rotation;
    std::optional<WallHit> hit =
        caves_->cast(to_world(origin), normalized(rotate(rotation, direction)), max_distance,
                     [&](DVec3 point) { return depth(from_world(point)) >= least_depth; });
    if (hit)
        hit->normal = rotate(inverse(rotation), hit->normal);
    return hit;
}

/// Over each slice the surface is one plane.
void CaveView::slice_under_surface(const FlatPolygon& wall, Caves::VisitPolygon visit) const {
    const auto slice_on = [&](int level, const FlatPolygon& polygon, const auto& next) {
        const DVec2 span = field_->grid.span(level);
        const auto column = [&](DVec3 p) { return fine(p).x / span.x; };
        const auto row = [&](DVec3 p) { return fine(p).z / span.z; };
        polygon.slice(next, column, row, [&](DVec3 p) { return column(p) + row(p); });
    };
    const int finest = field_->finest_level(field_->grid.area_of(wall.bounds()));
    slice_on(map_level, wall, [&](const FlatPolygon& part) {
        if (finest == map_level)
            visit(part);
        else
            slice_on(finest, part, visit);
    });
}

bool CaveView::cut_wall(const FlatPolygon& wall, Caves::VisitPolygon keep) const {
    // Between corners that are this far from the surface, no rut or heap brings it to the wall.
    const double clear = 0.75 + 2 * caves_->cell();
    const auto corners = wall.corners();
    if (!field_->map.may_have_holes() &&
        std::ranges::all_of(corners, [&](DVec3 p) { return depth(p) > clear; }))
        return false;
    if (std::ranges::all_of(corners, [&](DVec3 p) { return depth_anywhere(p) < -clear; }))
        return true;

    const auto under = [&](DVec3 p) { return depth_anywhere(p); };
    bool whole = true;
    bool any = false;
    slice_under_surface(wall, [&](const FlatPolygon& part) {
        const bool on_map = has_ground(fine(part.middle()));
        for (const DVec3 corner : part.corners()) {
            const bool kept = on_map && under(corner) >= 0;
            whole = whole && kept;
            any = any || kept;
        }
    });
    if (any && !whole)
        slice_under_surface(wall, [&](const FlatPolygon& part) {
            if (const FlatPolygon kept = part.clipped(under);
                !kept.empty() && has_ground(fine(part.middle())))
                keep(kept);
        });
    return !whole;
}

bool CaveView::cut_surface(const FlatPolygon& surface, const Box& box, Caves::VisitPolygon keep) const {
    return caves_->cut(
        surface.moved([&](DVec3 p) { return to_world(p); }), to_world(box),
        [&](const FlatPolygon& part) { keep(part.moved([&](DVec3 p) { return from_world(p); })); });
}

std::optional<CaveView> cave_view_at(const Ground& ground, DVec3 point) {
    // A planet's centre is on no patch, and under all of them.
    const std::optional<Chart> chart = ground.chart_at(length(point) < 2 ? DVec3{0, 2, 0} : point);
    return chart ? std::optional(CaveView(field_of(chart->ground))) : std::nullopt;
}

} // namespace scree
