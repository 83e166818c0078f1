#include "soil/soil_table.h"

namespace scree {
namespace {

Graph depth_graph(const Soil& soil) {
    return soil.depth_multiplier.points.empty() ? Graph{{0, 0}, {soil.standard_depth, 1}}
                                                : soil.depth_multiplier;
}

/// Rings lie evenly from the tyre, at 0, to the berm's foot, at 1. A sample between two takes from both,
/// which makes the berm the same on any lattice and at any heading.
Graph ring_graph(const std::vector<float>& shares) {
    Graph graph{{0, 0}};
    const auto rings = static_cast<float>(shares.size() + 1);
    for (const float share : shares)
        graph.points.push_back({static_cast<float>(graph.points.size()) / rings, share});
    graph.points.push_back({1, 0});
    return graph;
}

} // namespace

Ramps::Ramps(const Graph& graph, float x_scale, float y_scale) : first(graph.points.front().y * y_scale) {
    for (std::size_t i = 1; i < graph.points.size(); ++i) {
        const Graph::Point a = graph.points[i - 1];
        const Graph::Point b = graph.points[i];
        const float length = (b.x - a.x) * x_scale;
        segments[count++] = {a.x * x_scale, length, (b.y - a.y) * y_scale / length};
    }
}

SoilTable::SoilTable(const Soil& soil, double soil_cell)
    : layers(static_cast<int>(soil.layers.size())), bottoms(Strata(soil.layers).bottoms),
      depth_multiplier(depth_graph(soil), static_cast<float>(heights_per_metre), 1),
      berm_width(static_cast<float>(std::clamp<double>(soil.berm.width, 3 * soil_cell, 256 * soil_cell))),
      berm_profile(ring_graph(soil.berm.profile), berm_width,
                   full_weight / std::ranges::max(soil.berm.profile)),
      berm_height(to_height(soil.berm.max_height)), heaped_share(1 - soil.berm.compaction) {
    for (int i = 0; i < layers; ++i)
        softness[i] = soil.layers[i].material.softness;
}

} // namespace scree
