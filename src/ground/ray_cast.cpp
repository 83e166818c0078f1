// Along a ray, the surface's height is a chain of straight pieces that bend only at the edges of the map's
// triangles and of the finest level present. The cast descends the bounds to a leaf, walks those pieces in
// order, and solves the first one that the ray ends under.
#include <scree/ground.h>

#include "ground/atlas.h"
#include "ground/height_field.h"
#include "ground/outer_surface.h"

namespace scree {
namespace {

/// A stretch of the ray, in metres along it.
struct Stretch {
    double from, to;

    bool empty() const { return !(from <= to); }
    /// The part over which start + t * step is from `low` to `high`.
    Stretch within(double start, double step, double low, double high) const {
        if (step == 0)
            return start >= low && start <= high ? *this : Stretch{1, 0};
        const double a = (low - start) / step;
        const double b = (high - start) / step;
        return {std::max(from, std::min(a, b)), std::min(to, std::max(a, b))};
    }
};

/// The ray as seen from above, in the cells of some lattice.
struct Track {
    DVec2 start, step;

    DVec2 at(double t) const { return start + step * t; }
    Track in_cells_of(DVec2 span) const {
        return {{start.x / span.x, start.z / span.z}, {step.x / span.x, step.z / span.z}};
    }
};

/// Calls `visit` with each part of `stretch` between the whole numbers that start + t * step passes, until it
/// returns true.
template <class Visit>
bool split(double start, double step, Stretch stretch, const Visit& visit) {
    const double first = start + step * stretch.from;
    const double direction = step > 0 ? 1 : -1;
    for (double line = step > 0 ? std::floor(first) + 1 : std::ceil(first) - 1; step != 0;
         line += direction) {
        const double t = (line - start) / step;
        if (t >= stretch.to)
            break;
        if (t > stretch.from && visit(Stretch{std::exchange(stretch.from, t), t}))
            return true;
    }
    return visit(stretch);
}

template <class Visit>
bool walk_cells(const Track& track, Stretch stretch, const Visit& visit) {
    return split(track.start.x, track.step.x, stretch,
                 [&](Stretch column) { return split(track.start.z, track.step.z, column, visit); });
}

/// The diagonals are the lines on which x + z is whole.
template <class Visit>
bool walk_triangles(const Track& track, Stretch stretch, const Visit& visit) {
    return walk_cells(track, stretch, [&](Stretch cell) {
        return split(track.start.x + track.start.z, track.step.x + track.step.z, cell, visit);
    });
}

class RayCaster {
public:
    RayCaster(const HeightField& field, DVec3 start, DVec3 direction)
        : field_(field),
          fine_{field.grid.to_fine(horizontal(start)), field.grid.to_fine(horizontal(direction))},
          map_(fine_.in_cells_of(field.grid.span(map_level))), start_height_(start.y * heights_per_metre),
          climb_(direction.y * heights_per_metre) {}

    std::optional<RayHit> cast(double max_distance) {
        if (!visit_node(field_.bounds.root_depth(), 0, 0, {0, max_distance}))
            return std::nullopt;
        return RayHit{distance_, field_.surface(fine_.at(distance_))};
    }

private:
    bool visit_node(int depth, int x, int z, Stretch stretch) {
        const Rect cells = Rect::of_block(x, z, depth + HeightBounds::leaf_shift);
        const Rect samples = field_.grid.extent(map_level);
        const HeightRange heights = field_.bounds.node(depth, x, z);
        // The margins keep a rounding from ever cutting off the place where the ray goes under.
        constexpr double margin = 1e-9;
        stretch = stretch
                      .within(map_.start.x, map_.step.x, cells.x0 - margin,
                              std::min(cells.x1, samples.x1 - 1) + margin)
                      .within(map_.start.z, map_.step.z, cells.z0 - margin,
                              std::min(cells.z1, samples.z1 - 1) + margin)
                      .within(start_height_, climb_, heights.low - 64.0, heights.high + 64.0);
        if (stretch.empty())
            return false;
        if (depth == 0)
            return visit_leaf(stretch, field_.bounds.leaf(x, z).deformed());

        // A line crosses only one of the two middle children, so this order is nearest first.
        const int nearest = int{map_.step.x < 0} | int{map_.step.z < 0} << 1;
        for (int i = 0; i < 4; ++i) {
            const int child_x = 2 * x + ((i ^ nearest) & 1);
            const int child_z = 2 * z + ((i ^ nearest) >> 1);
            if (field_.bounds.nodes(depth - 1).contains(child_x, child_z) &&
                visit_node(depth - 1, child_x, child_z, stretch))
                return true;
        }
        return false;
    }

    bool visit_leaf(Stretch stretch, bool deformed) {
        return walk_triangles(map_, stretch, [&](Stretch triangle) {
            if (field_.map.hole_at(fine_.at((triangle.from + triangle.to) / 2)))
                return false;
            if (!deformed)
                return solve(triangle);
            return walk_cells(fine_.in_cells_of({tile_cells, tile_cells}), triangle,
                              [&](Stretch tile) { return visit_tile(tile); });
        });
    }

    bool visit_tile(Stretch stretch) {
        const DVec2 a = fine_.at(stretch.from);
        const DVec2 b = fine_.at(stretch.to);
        const int level = field_.finest_level(
            {{std::min(a.x, b.x), std::min(a.z, b.z)}, {std::max(a.x, b.x), std::max(a.z, b.z)}});
        if (level == map_level)
            return solve(stretch);
        return walk_triangles(fine_.in_cells_of(field_.grid.span(level)), stretch,
                              [&](Stretch piece) { return solve(piece); });
    }

    bool solve(Stretch piece) {
        const double before = clearance(piece.from);
        const double after = clearance(piece.to);
        if (before < 0 || after > 0 || before == after)
            return false;
        distance_ = piece.from + (piece.to - piece.from) * (before / (before - after));
        return true;
    }

    /// One piece's end is usually the next one's start.
    double clearance(double t) {
        if (t != last_t_) {
            last_t_ = t;
            last_clearance_ = start_height_ + climb_ * t - field_.probe(fine_.at(t)).surface.height;
        }
        return last_clearance_;
    }

    const HeightField& field_;
    Track fine_, map_;
    double start_height_, climb_;
    double last_t_ = -1, last_clearance_ = 0;
    double distance_ = 0;
};

} // namespace

std::optional<RayHit> cast_at_outer_surface(const Ground& ground, const Ray& ray) {
    const DVec3 start = ray.origin - ground.field().grid.origin();
    const DVec3 direction = normalized(to_double(ray.direction));
    // From farther than this, a double could not tell one cell from the next.
    constexpr double max_range = 1e11;
    if (!(length(start) < max_range && is_finite(direction) && ray.max_distance >= 0))
        return std::nullopt;
    if (ground.atlas())
        return ground.atlas()->cast_ray({ray.origin, to_float(direction), ray.max_distance});
    return RayCaster(ground.field(), start, direction).cast(std::min(ray.max_distance, 2 * max_range));
}

} // namespace scree
