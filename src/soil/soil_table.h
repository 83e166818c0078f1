// A soil in the form that kernels evaluate: fixed sizes, in the ground's own units, with no lookups.
#pragma once

#include "ground/strata.h"

#include <scree/soil.h>

namespace scree {

/// A graph as its first value and the rise along each of its segments.
struct Ramps {
    struct Segment {
        float from, length, slope;
    };

    Ramps(const Graph& graph, float x_scale, float y_scale);

    float first = 0;
    int count = 0;
    std::array<Segment, Graph::max_points> segments{};
};

struct SoilTable {
    /// The weight of the ring that takes most. Small enough that a whole window's weights fit an int.
    static constexpr float full_weight = 512;

    SoilTable(const Soil& soil, double soil_cell);

    int layers;
    std::array<Height, Ground::max_layers> bottoms; ///< Above the floor.
    std::array<float, Ground::max_layers> softness{};
    Ramps depth_multiplier; ///< Of the `Height` above the floor.

    float berm_width;   ///< m
    Ramps berm_profile; ///< From m beyond the tyre to a weight.
    Height berm_height;
    float heaped_share;
};

} // namespace scree
