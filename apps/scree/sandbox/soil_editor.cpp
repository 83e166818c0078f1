#include "sandbox/soil_editor.h"

#include "sandbox/graph_editor.h"
#include "sandbox/theme.h"

namespace scree {
namespace {

float half_width() {
    return (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2;
}

bool edit_pair(const char* title, GraphPair& pair) {
    const float width = half_width();
    ImGui::PushID(title);
    bool changed = edit_graph({title, "m/s", "m"}, pair.displacement, width);
    ImGui::SameLine();
    changed |= edit_graph({"load multiplier", "N", "times"}, pair.load_multiplier, width);
    ImGui::PopID();
    return changed;
}

bool edit_graphs(Soil& soil) {
    bool changed = edit_pair("normal speed", soil.normal_speed);
    changed |= edit_pair("longitudinal slip", soil.longitudinal_slip);
    changed |= edit_pair("lateral slip", soil.lateral_slip);

    // A standard depth is shown as the graph that it stands for, and becomes it when edited.
    const float width = half_width();
    Graph by_depth = soil.depth_multiplier;
    if (by_depth.points.empty())
        by_depth = {{0, 0}, {soil.standard_depth, 1}};
    if (edit_graph({"depth multiplier", "m above the floor", "times"}, by_depth, width)) {
        soil.depth_multiplier = by_depth;
        changed = true;
    }
    ImGui::SameLine();
    changed |= edit_bars("berm profile", soil.berm.profile, width);
    return changed;
}

/// The label is part of `format`. Ctrl and a click types a value.
bool slider(const char* format, float& value, float min, float max, ImGuiSliderFlags flags = 0) {
    ImGui::PushID(format);
    ImGui::SetNextItemWidth(-1);
    const bool changed = ImGui::SliderFloat("", &value, min, max, format, flags);
    ImGui::PopID();
    return changed;
}

bool angle_slider(const char* format, float& angle, float min_degrees, float max_degrees) {
    float degrees = angle / radians(1.0f);
    if (!slider(format, degrees, min_degrees, max_degrees))
        return false;
    angle = radians(degrees);
    return true;
}

bool edit_bekker(Bekker& bekker) {
    constexpr ImGuiSliderFlags wide = ImGuiSliderFlags_Logarithmic;
    bool changed = slider("n %.2f", bekker.n, 0.1f, 2);
    changed |= slider("kc %.0f N/m^(n+1)", bekker.kc, 0, 2e5f, wide);
    changed |= slider("kphi %.0f N/m^(n+2)", bekker.kphi, 1e4f, 1e7f, wide);
    changed |= slider("cohesion %.0f Pa", bekker.cohesion, 0, 1e5f, wide);
    changed |= angle_slider("friction angle %.1f°", bekker.friction_angle, 1, 55);
    changed |= slider("shear modulus %.3f m", bekker.shear_modulus, 0.002f, 0.1f, wide);
    changed |= slider("density %.0f kg/m³", bekker.density, 100, 2500);
    changed |= slider("slip sinkage %.2f", bekker.slip_sinkage, 0, 3);
    changed |= slider("ploughing %.2f", bekker.ploughing, 0, 3);
    return changed;
}

bool choose_model(SoilModel& model) {
    const SoilModel before = model;
    if (ImGui::RadioButton("graphs", model == SoilModel::graphs))
        model = SoilModel::graphs;
    ImGui::SameLine();
    if (ImGui::RadioButton("Bekker", model == SoilModel::bekker))
        model = SoilModel::bekker;
    return model != before;
}

} // namespace

bool edit_soil(Soil& soil) {
    bool changed = soil.bekker && choose_model(soil.model);
    changed |= soil.bekker && soil.model == SoilModel::bekker ? edit_bekker(*soil.bekker) : edit_graphs(soil);
    changed |= slider("berm width %.2f m", soil.berm.width, 0.05f, 0.6f);
    changed |= slider("compaction %.2f", soil.berm.compaction, 0, 1);
    changed |= angle_slider("angle of repose %.0f°", soil.repose_angle, 10, 90);
    return changed;
}

} // namespace scree
