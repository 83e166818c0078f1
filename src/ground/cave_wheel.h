// A wheel in a cave or by its mouth. It rests on the higher of the floor and what is left of the surface.
#pragma once

#include "ground/cave_view.h"

namespace scree {

/// The caves that a wheel could touch, if any. `center` is from the grid's origin, here and below.
inline std::optional<CaveView> caves_by_wheel(const HeightField& field, Wheel wheel, DVec3 center) {
    if (!has_caves(field))
        return std::nullopt;
    const DVec3 hub = field.grid.origin() + center;
    return CaveView::near(field, expanded({hub, hub}, 1.5 * wheel.radius + wheel.width / 2));
}

/// How far a wheel goes before its tread meets a wall, or infinity. It is negative if it starts in one.
double wheel_distance_to_wall(const CaveView& caves, Wheel wheel, DVec3 center, DVec3 axle, DVec3 direction,
                              double max_distance);

/// Calls `hide(x, z)` for the samples that a wheel cannot rest on: those in a mouth, and the roof above
/// `ceiling`, which is in m above the grid's origin.
template <class Hide>
void hide_samples_in_caves(const CaveView& caves, int level, Block<const Height> heights, double ceiling,
                           const Hide& hide) {
    const Grid& grid = caves.field().grid;
    const Lattice lattice = grid.lattice(level);
    for_each(heights.rect, [&](int x, int z) {
        const DVec2 at = lattice.column_step * x + lattice.row_step * z;
        const double y = to_metres(heights(x, z));
        if (caves.in_air(grid.origin() + DVec3{at.x, std::min(y, ceiling), at.z}) ||
            (y > ceiling &&
             caves.sound(grid.origin() + DVec3{at.x, ceiling, at.z}).value_or(CaveSounding{}).wall))
            hide(x, z);
    });
}

/// The floor of a cave under a point of a wheel, in place of the surface there.
struct CaveFooting {
    double height; ///< m above the grid's origin. Unknown, and NaN, in a side wall or over a drop.
    MaterialId material;
};
/// Nothing where the wheel is over the surface.
std::optional<CaveFooting> cave_footing(const CaveView& caves, Wheel wheel, DVec3 point);

} // namespace scree
