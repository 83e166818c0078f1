#pragma once

#include "support/random.h"
#include "support/worlds.h"

namespace scree::test {

/// 20 x 16 m of bumpy ground with edits on three levels and ruts across them, some hot and some cold.
inline World rough_world(std::uint64_t seed, DVec2 row_step = {0, 1}) {
    Random random(seed);
    const auto heights =
        heights_of(21, 17, [&](double x, double) { return 300 + 0.1 * x + random.real(-0.2, 0.2); });
    World world =
        ok(World::create({.ground = {.columns = 21, .rows = 17, .heights = heights, .row_step = row_step}}));
    for (const int level : {4, 2, 0}) {
        const Region region{level, random.whole(100, 200) >> level, random.whole(100, 140) >> level, 6, 5};
        std::vector<float> values(region.size());
        ok(world.ground().read_heights(region, values));
        for (float& value : values)
            value += random.single(-0.15, 0.15);
        ok(world.replace_heights(region, values));
    }
    const DVec2 skew{row_step.x * 6, 0};
    Roll{.from = DVec2{3, 4} + skew, .to = DVec2{15, 9} + skew, .speed = 8}.over(world);
    rest(world);
    Roll{.from = DVec2{9, 3} + skew, .to = DVec2{7, 10} + skew, .speed = 8}.over(world);
    return world;
}

inline DVec3 point_on(const Lattice& lattice, double column, double row, double height = 0) {
    const DVec2 offset = lattice.column_step * column + lattice.row_step * row;
    return lattice.origin + DVec3{offset.x, height, offset.z};
}

} // namespace scree::test
