// The ground's triangles where there are caves: the surface less their mouths, and their walls.
#include "core/hash.h"
#include "ground/cave_view.h"
#include "ground/triangles.h"

namespace scree {
namespace {

constexpr double ridge_slope = 0.09; // 5 degrees
/// In cells. The ground this far past an edge says whether it is a ridge.
constexpr double ridge_reach = 0.4;
/// m. A narrower triangle has no normal that floats could give, and nothing falls through its place.
constexpr double least_width = 2e-4;

class CaveTriangulator {
public:
    CaveTriangulator(const CaveView& view, const TriangleQuery& query,
                     FunctionRef<bool(const GroundTriangle&)> visit)
        : view_(view), query_(query), box_(bounds_of(query)), visit_(visit) {}

    void run() {
        const auto to_ground = [&](Vec3 corner) { return query_.origin + to_double(corner); };
        for_each_outer_triangle(view_.field(), query_, [&](const GroundTriangle& triangle) {
            const auto& [a, b, c] = triangle.corners;
            if (!view_.cut_surface({to_ground(a), to_ground(b), to_ground(c)}, box_,
                                   [&](const FlatPolygon& part) { emit(part); }))
                stopped_ = !visit_(triangle);
            return !stopped_;
        });
        // A coarse query has no use for a rim that follows every rut, in ten times the triangles.
        const bool roughly =
            query_.min_cell >= view_.caves().cell() / 2 && !view_.field().map.may_have_holes() && is_on_map();
        view_.caves().for_each_wall(view_.to_world(box_), [&](const FlatPolygon& in_world) {
            if (stopped_)
                return;
            const FlatPolygon wall = in_world.moved([&](DVec3 p) { return view_.from_world(p); });
            if (misses(wall))
                return;
            if (roughly)
                emit(wall.clipped([&](DVec3 p) { return view_.depth(p); }));
            else if (!view_.cut_wall(wall, [&](const FlatPolygon& part) { emit(part); }))
                emit(wall);
        });
    }

private:
    /// With room to spare, for the walls that reach out of the box.
    bool is_on_map() const {
        const Grid& grid = view_.field().grid;
        const Area area = grid.area_of(expanded(box_, 4 * view_.caves().cell()));
        return grid.on_map(area.min) && grid.on_map(area.max);
    }

    bool misses(const FlatPolygon& polygon) const {
        unsigned outside = 0x3f;
        for (const DVec3 corner : polygon.corners())
            outside &= sides_passed(query_, to_float(corner - query_.origin));
        return outside != 0;
    }

    bool is_ridge(DVec3 from, DVec3 to, DVec3 normal) const {
        const double reach = ridge_reach * view_.caves().cell();
        const auto past = view_.sound((from + to) / 2 + normalized(cross(to - from, normal)) * reach);
        return !past || past->depth < -ridge_slope * reach;
    }

    void emit(const FlatPolygon& polygon) {
        if (misses(polygon))
            return;
        polygon.for_each_triangle([&](DVec3 a, DVec3 b, DVec3 c) {
            const DVec3 area = cross(b - a, c - a);
            if (stopped_ ||
                length(area) <= least_width * std::max({length(b - a), length(c - b), length(a - c)}))
                return;
            const DVec3 normal = normalized(area);
            const unsigned ridges = unsigned{is_ridge(a, b, normal)} | unsigned{is_ridge(b, c, normal)} << 1 |
                                    unsigned{is_ridge(c, a, normal)} << 2;
            // Its middle, to the nearest few millimetres, names it.
            Hasher id;
            for (const auto axis : {&DVec3::x, &DVec3::y, &DVec3::z})
                id.add(std::llround((a + b + c).*axis * 97));
            const DVec3 origin = query_.origin;
            stopped_ = !visit_({{to_float(a - origin), to_float(b - origin), to_float(c - origin)},
                                static_cast<std::uint8_t>(ridges),
                                static_cast<std::uint32_t>(id.value() >> (64 - GroundTriangle::id_bits)),
                                true});
        });
    }

    const CaveView& view_;
    const TriangleQuery& query_;
    Box box_;
    FunctionRef<bool(const GroundTriangle&)> visit_;
    bool stopped_ = false;
};

} // namespace

void for_each_triangle(const HeightField& field, const TriangleQuery& query,
                       FunctionRef<bool(const GroundTriangle&)> visit) {
    if (const auto view = has_caves(field) ? CaveView::near(field, bounds_of(query)) : std::nullopt)
        CaveTriangulator(*view, query, visit).run();
    else
        for_each_outer_triangle(field, query, visit);
}

} // namespace scree
