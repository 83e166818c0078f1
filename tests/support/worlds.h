// Small worlds, and a wheel to roll over them.
#pragma once

#include "support/results.h"

#include <scree/world.h>

#include <functional>
#include <numeric>

namespace scree::test {

/// Heights for a map of 1 m cells, from a formula of x and z.
inline std::vector<float> heights_of(int columns, int rows,
                                     const std::function<double(double, double)>& height) {
    std::vector<float> heights;
    for (int z = 0; z < rows; ++z)
        for (int x = 0; x < columns; ++x)
            heights.push_back(static_cast<float>(height(x, z)));
    return heights;
}

inline double height_at(const World& world, double x, double z) {
    return world.ground().surface_at({x, 0, z}).value().position.y;
}

inline std::vector<float> change_in(const World& world, const Region& region) {
    std::vector<float> change(region.size());
    ok(world.ground().read_change(region, change));
    return change;
}

inline std::vector<float> all_change(const World& world) {
    return change_in(world, world.ground().changed_region());
}

/// m³ that the ground has gained, from its heights alone.
inline double volume_gained(const World& world) {
    const std::vector<float> change = all_change(world);
    const Lattice lattice = world.ground().lattice(0);
    return std::accumulate(change.begin(), change.end(), 0.0) * cross(lattice.column_step, lattice.row_step);
}

inline void fill(World& world, const Region& region, float height) {
    ok(world.replace_heights(region, std::vector<float>(region.size(), height)));
}

/// Lets every tile go cold.
inline void rest(World& world) {
    for (int i = 0; i < 200; ++i)
        ok(world.step(1.0 / 60));
}

/// A truck's wheel, pulled in a straight line.
struct Roll {
    DVec2 from{5, 5}, to{5, 11};
    double speed = 2, rate = 60;
    Wheel wheel{0.47f, 0.3f};
    float load = 6000;
    float longitudinal_slip = 0, lateral_slip = 0;
    double steer = 0, camber = 0;

    int steps() const { return static_cast<int>(std::ceil(length(to - from) / speed * rate - 1e-9)); }

    /// The wheel rides on the surface as it was at first.
    WheelImprint imprint(const Ground& ground, int step) const {
        const Quat rotation = axis_angle({0, 1, 0}, std::atan2(to.x - from.x, to.z - from.z) + steer) *
                              axis_angle({0, 0, 1}, camber);
        const auto pose = [&](int at) {
            const DVec2 p = from + (to - from) * (static_cast<double>(at) / steps());
            const Surface under = ground.surface_at({p.x, 0, p.z}).value_or(Surface{});
            return Pose{{p.x, under.position.y - under.change + wheel.radius * std::cos(camber), p.z},
                        rotation};
        };
        return {wheel, pose(step), pose(step + 1), load, 0, longitudinal_slip, lateral_slip};
    }

    void over(World& world) const {
        for (int step = 0; step < steps(); ++step) {
            ok(world.press(imprint(world.ground(), step)));
            ok(world.step(1 / rate));
        }
    }

    /// The depths along the middle half of the track.
    std::vector<double> depths(const World& world) const {
        std::vector<double> depths;
        for (int i = 0; i < 400; ++i) {
            const DVec2 p = from + (to - from) * (0.25 + i / 800.0);
            depths.push_back(-world.ground().surface_at({p.x, 0, p.z}).value().change);
        }
        return depths;
    }
    double mean_depth(const World& world) const {
        const std::vector<double> all = depths(world);
        return std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
    }
};

inline World flat_world(const Soil& soil = {}, double soil_cell = 0.05) {
    return ok(
        World::create({.ground = {.columns = 65, .rows = 65, .soil_cell = soil_cell}, .soils = {soil}}));
}

} // namespace scree::test
