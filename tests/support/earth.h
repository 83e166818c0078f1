// Soils to dig in, a blade to push, and ways to measure the result.
#pragma once

#include "ground/caves.h"
#include "ground/ground_access.h"
#include "ground/height_field.h"
#include "support/worlds.h"

namespace scree::test {

inline constexpr double tick = 1.0 / 60;
/// A power of two, so that volumes in m³ are exact.
inline constexpr double exact_cell = 0.0625;

inline Soil sand(double repose_degrees = 34) {
    return {.layers = {{.thickness = 0.5f}}, .repose_angle = static_cast<float>(radians(repose_degrees))};
}

/// m³ that the ground has gained, from the offsets of every tile, with nothing interpolated.
inline double stored_volume(const World& world) {
    const HeightField& field = field_of(world.ground());
    double volume = 0;
    for (int level = 0; level < field.level_count; ++level) {
        field.levels[level].for_each_tile(field.grid.extent(level), [&](const Tile& tile) {
            TileHeights offsets;
            tile.read_offsets(offsets);
            volume +=
                to_metres(std::accumulate(offsets.begin(), offsets.end(), 0.0)) * field.grid.cell_area(level);
        });
    }
    return volume;
}

inline void expect_balanced(const World& world) {
    const SoilVolumes v = world.ground().volumes();
    EXPECT_EQ(v.removed + v.added, v.heaped + v.compacted + v.carried);
    const SoilVolumes caves = field_of(world.ground()).caves->volumes();
    EXPECT_EQ(stored_volume(world), (v.heaped - caves.heaped) - (v.removed - caves.removed));
}

/// Steps until nothing slumps, and returns how many steps that took.
inline int settle(World& world) {
    int steps = 0;
    for (; world.slumping() && steps < 5000; ++steps)
        ok(world.step(tick));
    EXPECT_FALSE(world.slumping());
    return steps;
}

template <class Change>
Events apply_now(World& world, const Change& change) {
    ok(world.apply(change));
    return ok(world.step(tick));
}

inline Edit dump(const Shape& shape, DVec3 position) {
    return {shape, {position}, Operation::add};
}

/// A blade of 3 m by 1 m that goes along z at 1.5 m/s.
struct Push {
    DVec2 start{20, 20};
    double depth = 0.1;
    double yaw = 0;

    Pose pose(int step) const {
        return {{start.x, 0.5 - depth, start.z + 0.025 * step}, axis_angle({0, 1, 0}, yaw)};
    }
    BladeImprint imprint(int step) const { return {{}, pose(step), pose(step + 1)}; }
    void over(World& world, int steps) const {
        for (int step = 0; step < steps; ++step) {
            ok(world.press(imprint(step)));
            ok(world.step(tick));
        }
    }
};

} // namespace scree::test
