// The walls as polygons for collision, and the mouths that the air cuts in other polygons.
#include "cave/cave_world.h"

#include "cave/tetrahedra.h"

namespace scree {

using namespace cave;

namespace {

/// Values within this of a plane's are rounded from it.
constexpr double flat_tolerance = 1.5;

/// The wall across a whole cell, if it is flat. It takes the place of about eight triangles.
std::optional<FlatPolygon> flat_wall(const Corners& corners) {
    double middle = 0;
    DVec3 gradient;
    const DVec3 center{0.5, 0.5, 0.5};
    for (int i = 0; i < 8; ++i) {
        middle += corners[i] / 8.0;
        gradient = gradient + (to_double(corner_offset(i)) - center) * (corners[i] / 2.0);
    }
    const double steepness = length(gradient);
    for (int i = 0; i < 8; ++i)
        if (const double planar = middle + dot(gradient, to_double(corner_offset(i)) - center);
            std::abs(planar - corners[i]) > flat_tolerance || (planar < 0) != (corners[i] < 0) || planar == 0)
            return std::nullopt;

    const DVec3 normal = gradient / -steepness;
    const DVec3 foot = center + normal * (middle / steepness);
    const DVec3 u = normalized(cross(normal, std::abs(normal.x) < 0.7 ? DVec3{1, 0, 0} : DVec3{0, 1, 0}));
    const DVec3 v = cross(normal, u);
    return FlatPolygon{foot - u - v, foot + u - v, foot + u + v, foot - u + v}.clipped(Box{{}, {1, 1, 1}});
}

/// Calls `visit(part, air)` with what the air leaves of each part of a polygon, which is in a block's cells.
template <class Visit>
void divide(const cave::Block& block, const FlatPolygon& polygon, const Visit& visit) {
    const auto in_cell = [&](const FlatPolygon& part) {
        const auto within = [](double value) {
            return std::clamp(static_cast<int>(value), 0, cave_cells - 1);
        };
        const DVec3 middle = part.middle();
        const Index at{within(middle.x), within(middle.y), within(middle.z)};
        const Corners corners = block.corners(at);
        if (!block.has_wall(at))
            return corners[0] < 0 ? visit(FlatPolygon(), true) : visit(part, false);

        const auto value = [&](DVec3 p) { return interpolate(corners, p - to_double(at)).value; };
        part.slice(
            [&](const FlatPolygon& piece) {
                visit(piece.clipped(value),
                      std::ranges::any_of(piece.corners(), [&](DVec3 p) { return value(p) < 0; }));
            },
            [](DVec3 p) { return p.x - p.y; }, [](DVec3 p) { return p.y - p.z; },
            [](DVec3 p) { return p.z - p.x; });
    };
    polygon.slice(
        in_cell, [](DVec3 p) { return p.x; }, [](DVec3 p) { return p.y; }, [](DVec3 p) { return p.z; });
}

} // namespace

void CaveWorld::for_each_wall(const Box& box, VisitPolygon visit) const {
    state_.blocks.for_each(blocks_in(box), [&](CaveId id, const cave::Block& block) {
        block.for_each_wall_cell(cells_in(box, id), [&](Index at) {
            const Corners corners = block.corners(at);
            const auto to_world = [&](DVec3 point) { return position(id, to_double(at) + point); };
            if (const std::optional<FlatPolygon> flat = flat_wall(corners); flat && !flat->empty()) {
                visit(flat->moved(to_world));
                return;
            }
            for (int tetrahedron = 0; tetrahedron < tetrahedra_per_cell; ++tetrahedron) {
                const WallEdges& wall = wall_edges(corners, tetrahedron);
                FlatPolygon polygon;
                for (const Edge edge : std::span(wall.edges).first(wall.count))
                    polygon.add(to_world(crossing(corners, edge)));
                if (!polygon.empty())
                    visit(polygon);
            }
        });
    });
}

bool CaveWorld::cut(const FlatPolygon& polygon, const Box& box, VisitPolygon keep) const {
    if (!has_air(polygon.bounds()))
        return false;
    const DVec3 origin = lattice_origin();
    // To whole cells, so that the parts are the same wherever the box is.
    const auto snapped = [&](DVec3 p, double more) {
        const DVec3 cells = (p - origin) / cell();
        return origin +
               DVec3{std::floor(cells.x) + more, std::floor(cells.y) + more, std::floor(cells.z) + more} *
                   cell();
    };
    const FlatPolygon near = polygon.clipped(Box{snapped(box.min, -1), snapped(box.max, 2)});
    const auto for_each_part = [&](const auto& visit) {
        const auto in_block = [&](const FlatPolygon& part) {
            const CaveId id = to_id(floor_of((part.middle() - origin) / block_size()));
            const cave::Block* block = state_.blocks.find(id);
            if (block == nullptr || !block->has_air(cells_in(part.bounds(), id)))
                return visit(part, false);
            divide(*block, part.moved([&](DVec3 p) { return (p - position(id, {})) / cell(); }),
                   [&](const FlatPolygon& left, bool air) {
                       visit(left.moved([&](DVec3 p) { return position(id, p); }), air);
                   });
        };
        const double size = block_size();
        near.slice(
            in_block, [&](DVec3 p) { return (p.x - origin.x) / size; },
            [&](DVec3 p) { return (p.y - origin.y) / size; },
            [&](DVec3 p) { return (p.z - origin.z) / size; });
    };

    bool opens = false;
    for_each_part([&](const FlatPolygon&, bool air) { opens = opens || air; });
    if (opens)
        for_each_part([&](const FlatPolygon& left, bool) {
            if (!left.empty())
                keep(left);
        });
    return opens;
}

} // namespace scree
