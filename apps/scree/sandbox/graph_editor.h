// Dear ImGui widgets for a soil's curves. Each returns whether the user changed it.
#pragma once

#include <scree/graph.h>

#include <vector>

namespace scree {

struct GraphLabels {
    const char* title = "";
    const char* x_unit = "";
    const char* y_unit = "";
};

/// Drag a point to move it, double-click to add one, and right-click one to remove it.
bool edit_graph(const GraphLabels& labels, Graph& graph, float width);

/// Bars from 0 to 1, which the user paints.
bool edit_bars(const char* title, std::vector<float>& values, float width);

} // namespace scree
