#include "sandbox/debug_panel.h"

#include "sandbox/theme.h"

namespace scree {
namespace {

void draw_sample(const LegendRow& row) {
    const float em = ImGui::GetFontSize();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float middle = corner.y + em / 2;
    const float tip = corner.x + 2 * em;
    const float neck = row.arrow ? tip - 0.65f * em : tip;
    const float stripe = (neck - corner.x) / static_cast<float>(row.colors.size());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (float x = corner.x; const Color color : row.colors) {
        list.AddRectFilled({x, middle - 0.1f * em}, {x + stripe, middle + 0.1f * em}, theme::packed(color));
        x += stripe;
    }
    if (row.arrow)
        list.AddTriangleFilled({neck, middle - 0.3f * em}, {tip, middle}, {neck, middle + 0.3f * em},
                               theme::packed(row.colors.back()));
    ImGui::Dummy({2 * em, em});
    ImGui::SameLine();
}

} // namespace

void draw_debug_switches(ViewSettings& settings, bool on_planet) {
    if (!ImGui::BeginTable("layers", 3))
        return;
    for (const auto& [name, flag] : debug_layers) {
        ImGui::TableNextColumn();
        ImGui::Checkbox(name, &(settings.debug.*flag));
    }
    if (on_planet) {
        ImGui::TableNextColumn();
        ImGui::Checkbox("patches", &settings.patches);
    }
    ImGui::EndTable();
}

float draw_debug_legend(std::span<const LegendRow> legend, HelpCorner help) {
    if (legend.empty())
        return 0;
    const float em = ImGui::GetFontSize();
    const float spacing = std::round(0.15f * em);
    const float bottom = 0.8f * em + static_cast<float>(legend.size()) * (em + spacing) +
                         2 * ImGui::GetStyle().WindowPadding.y;
    ImGui::SetNextWindowPos({(bottom > help.top ? help.right : 0) + 0.8f * em, 0.8f * em});
    ImGui::Begin("debug legend", nullptr, theme::caption_flags);
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, spacing);
    for (const LegendRow& row : legend) {
        if (row.colors.empty()) {
            ImGui::TextDisabled("%s", row.text.c_str());
        } else {
            draw_sample(row);
            ImGui::TextUnformatted(row.text.c_str());
        }
    }
    ImGui::PopStyleVar();
    const float right = ImGui::GetWindowPos().x + ImGui::GetWindowWidth();
    ImGui::End();
    return right;
}

} // namespace scree
