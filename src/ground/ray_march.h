// Many rays against a height field at once, in SIMD lanes.
//
// A ray goes through four stages: the leaves of the bounds, the map's triangles, the blocks of offsets and
// their cells. Each stage has a queue. It moves all its rays one square on and sorts them into the queues
// again, so lanes stay full and nothing branches on what one ray does.
#pragma once

#include "ground/offset_sheets.h"

namespace scree {

/// Rays, a column for each of their numbers. Places are in cells from the sheets' centre, and heights in
/// steps from a base.
struct RayQueue {
    enum Column : std::uint8_t {
        x,
        z,
        y,
        dx,
        dz,
        dy, ///< Where it is at time 0, and its step for each m.
        time,
        limit,
        id,
        stop, ///< When it leaves the square of the stage before.
        over,
        climb, ///< On leaves, `over` is the most that offsets add. Later, these are its height over the map.
        column_count,
    };
    static constexpr int capacity = 1024;

    int size = 0;
    /// The rest is for a last vector, and keeps the columns out of each other's cache sets.
    std::array<std::array<float, capacity + 16>, column_count> columns{};
};

struct RayMarch {
    RayQueue leaves, triangles, blocks, cells;
    RayQueue hits; ///< Each has its sheet in `stop`.
    OffsetSheets sheets;
    Height base = 0;
};

/// Takes the rays in `leaves`, which stay on the map and the sheets until their limits, and adds to `hits`
/// each that is ever at or under the surface. It knows nothing of holes.
void march_rays(const HeightField& field, RayMarch& march);

} // namespace scree
