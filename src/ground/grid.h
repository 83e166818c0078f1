// Where samples lie. Every level shares the map's two directions, so going between levels only scales.
#pragma once

#include "ground/height.h"
#include "ground/rect.h"

#include <scree/ground.h>

namespace scree {

/// A rectangle in the coordinates of one level, whose edges need not be on samples.
struct Area {
    DVec2 min, max;
};

class Grid {
public:
    Grid(const GroundDef& def, double datum);

    /// The world position of sample (0, 0) at `Height` 0.
    DVec3 origin() const { return {origin_.x, origin_.y + datum_, origin_.z}; }
    /// The user's height, in m, that `Height` 0 stands for: the middle of the map's range.
    double datum() const { return datum_; }
    double soil_cell() const { return soil_cell_; }

    Lattice lattice(int level) const;
    double cell_area(int level) const;
    /// The samples of a level that lie on the map.
    Rect extent(int level) const {
        if (level == map_level)
            return map_extent_;
        return {0, 0, ((fine_extent_.x1 - 1) >> level) + 1, ((fine_extent_.z1 - 1) >> level) + 1};
    }
    /// How many cells of level 0 one cell of a level spans.
    DVec2 span(int level) const {
        return level == map_level ? map_span_ : DVec2{1, 1} * static_cast<double>(1 << level);
    }

    /// A horizontal offset from the origin, in the coordinates of level 0, and back.
    DVec2 to_fine(DVec2 offset) const { return {dot(offset, to_column_), dot(offset, to_row_)}; }
    DVec2 from_fine(DVec2 fine) const { return column_ * fine.x + row_ * fine.z; }
    DVec2 fine_to_map(DVec2 fine) const { return {fine.x / map_span_.x, fine.z / map_span_.z}; }
    bool on_map(DVec2 fine) const;

    /// The upward unit normal of a slope given per cell of level 0.
    Vec3 normal(const Slope& slope) const;

    /// The part of level 0 that covers a world box as seen from above.
    Area area_of(const Box& box) const;
    /// The part of level 0 between the first and last of `samples`.
    Area area_of(Rect samples, int level) const;
    /// The samples of a level, on the map, at the corners of every cell that `area` touches.
    Rect samples_around(const Area& area, int level) const;
    /// The samples of a level, on the map, that lie in `area`.
    Rect samples_within(const Area& area, int level) const;
    Box world_box(const Area& area, HeightRange heights) const;

private:
    Rect clip(DVec2 first, DVec2 last, int level) const;

    DVec3 origin_;
    double datum_;
    double soil_cell_;
    DVec2 column_, row_;       // One step of level 0.
    DVec2 to_column_, to_row_; // Their inverse.
    DVec2 map_span_;
    Rect map_extent_, fine_extent_;
};

} // namespace scree
