#include "sandbox/graph_editor.h"

#include "sandbox/theme.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace scree {
namespace {

/// A titled rectangle that takes the mouse, with (0, 0) at its bottom left and `range` at its top right.
struct Canvas {
    Canvas(const char* title, float width) {
        const float em = ImGui::GetFontSize();
        ImGui::BeginGroup();
        ImGui::PushFont(nullptr, 0.88f * ImGui::GetStyle().FontSizeBase);
        ImGui::TextDisabled("%s", title);
        ImGui::PopFont();
        ImGui::InvisibleButton(title, {width, 3.8f * em});
        const ImVec2 min = ImGui::GetItemRectMin();
        const ImVec2 max = ImGui::GetItemRectMax();
        ink->AddRectFilled(min, max, ImGui::GetColorU32(ImGuiCol_FrameBg), ImGui::GetStyle().FrameRounding);
        origin = {min.x + 0.5f * em, max.y - 0.5f * em};
        size = {max.x - min.x - em, min.y - max.y + em};
    }
    Canvas(const Canvas&) = delete;
    Canvas& operator=(const Canvas&) = delete;
    ~Canvas() { ImGui::EndGroup(); }

    ImVec2 pixel(Graph::Point point) const {
        return {origin.x + size.x * point.x / range.x, origin.y + size.y * point.y / range.y};
    }
    Graph::Point mouse() const {
        const ImVec2 at = ImGui::GetMousePos();
        return {range.x * std::clamp((at.x - origin.x) / size.x, 0.0f, 1.0f),
                range.y * std::clamp((at.y - origin.y) / size.y, 0.0f, 1.0f)};
    }

    ImDrawList* ink = ImGui::GetWindowDrawList();
    ImVec2 origin, size;
    Graph::Point range{1, 1};
};

/// Leaves room to drag the outermost points farther.
Graph::Point range_of(const Graph& graph) {
    Graph::Point most;
    for (const Graph::Point point : graph.points)
        most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    return {most.x > 0 ? 1.1f * most.x : 1, most.y > 0 ? 1.5f * most.y : 0.1f};
}

int point_under_mouse(const Canvas& canvas, const Graph& graph) {
    int nearest = -1;
    float least = 0.8f * ImGui::GetFontSize();
    for (int i = 0; const Graph::Point point : graph.points) {
        const ImVec2 at = canvas.pixel(point);
        if (const float gap = std::hypot(at.x - ImGui::GetMousePos().x, at.y - ImGui::GetMousePos().y);
            gap < least) {
            least = gap;
            nearest = i;
        }
        ++i;
    }
    return nearest;
}

/// Keeps the point between its neighbours.
void drag(std::vector<Graph::Point>& points, std::size_t i, Graph::Point to) {
    if ((i == 0 || to.x > points[i - 1].x) && (i + 1 == points.size() || to.x < points[i + 1].x))
        points[i].x = to.x;
    points[i].y = to.y;
}

void insert(std::vector<Graph::Point>& points, Graph::Point point) {
    const auto after = std::ranges::lower_bound(points, point.x, {}, &Graph::Point::x);
    if (points.size() < Graph::max_points && (after == points.end() || after->x > point.x))
        points.insert(after, point);
}

void draw(const Canvas& canvas, const Graph& graph, int lit_point) {
    const float em = ImGui::GetFontSize();
    const ImU32 color = ImGui::GetColorU32(theme::accent);
    ImVec2 pen = canvas.pixel({0, graph(0)});
    const auto line_to = [&](Graph::Point point) {
        const ImVec2 from = std::exchange(pen, canvas.pixel(point));
        canvas.ink->AddLine(from, pen, color, 0.11f * em);
    };
    std::ranges::for_each(graph.points, line_to);
    line_to({canvas.range.x, graph(canvas.range.x)});
    for (int i = 0; const Graph::Point point : graph.points)
        canvas.ink->AddCircleFilled(canvas.pixel(point), 0.25f * em,
                                    i++ == lit_point ? IM_COL32_WHITE : color);
}

} // namespace

bool edit_graph(const GraphLabels& labels, Graph& graph, float width) {
    Canvas canvas(labels.title, width);
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    ImGui::PushID(labels.title);
    const ImGuiID range_x = ImGui::GetID("x");
    const ImGuiID range_y = ImGui::GetID("y");
    const ImGuiID grabbed = ImGui::GetID("grabbed");
    ImGui::PopID();

    // The axes hold still during a drag.
    if (!ImGui::IsItemActive()) {
        memory.SetFloat(range_x, range_of(graph).x);
        memory.SetFloat(range_y, range_of(graph).y);
    }
    canvas.range = {memory.GetFloat(range_x, 1), memory.GetFloat(range_y, 1)};

    const Graph before = graph;
    const int hovered = ImGui::IsItemHovered() ? point_under_mouse(canvas, graph) : -1;
    if (ImGui::IsItemActivated())
        memory.SetInt(grabbed, hovered);
    const int chosen = ImGui::IsItemActive() ? memory.GetInt(grabbed) : hovered;
    if (chosen >= 0 && std::cmp_less(chosen, graph.points.size())) {
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1))
            drag(graph.points, chosen, canvas.mouse());
        const Graph::Point point = graph.points[chosen];
        ImGui::SetTooltip("%.5g %s: %.3g %s", point.x, labels.x_unit, point.y, labels.y_unit);
        if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && graph.points.size() > 1)
            graph.points.erase(graph.points.begin() + chosen);
    } else if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
        insert(graph.points, canvas.mouse());
    }
    draw(canvas, graph, chosen);
    return graph != before;
}

bool edit_bars(const char* title, std::vector<float>& values, float width) {
    Canvas canvas(title, width);
    canvas.range = {static_cast<float>(values.size()), std::max(1.0f, std::ranges::max(values))};
    const bool painting = ImGui::IsItemActive();
    if (painting)
        values[std::min(static_cast<std::size_t>(canvas.mouse().x), values.size() - 1)] = canvas.mouse().y;
    for (float left = 0; const float value : values) {
        canvas.ink->AddRectFilled(canvas.pixel({left + 0.08f, value}), canvas.pixel({left + 0.92f, 0}),
                                  ImGui::GetColorU32(theme::accent));
        ++left;
    }
    return painting;
}

} // namespace scree
