#include "sandbox/scene_menu.h"

#include "sandbox/theme.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <utility>

namespace scree {

void SceneMenu::open(std::string_view current) {
    marked_ = (std::ranges::find(scenes_, current, &BuiltIn::name) - scenes_.begin()) % scenes_.size();
    state_ = State::choosing;
    scroll_to_mark_ = true;
}

std::optional<std::string_view> SceneMenu::draw(std::span<const int> presses) {
    const bool due = state_ == State::chosen;
    for (const int key : presses)
        if (state_ == State::choosing)
            obey(key);

    const float em = ImGui::GetFontSize();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float width = std::clamp(screen.x - 2 * em, em, 46 * em);
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, screen, IM_COL32(0, 0, 0, 90));
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(em, screen.y - 2 * em)});
    ImGui::SetNextWindowBgAlpha(0.93f);
    ImGui::Begin("scenes", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::SeparatorText("Scenes");
    draw_rows();
    ImGui::Separator();
    if (state_ == State::chosen)
        ImGui::TextColored(theme::accent, "Building %s...", std::string(scenes_[marked_].name).c_str());
    else
        ImGui::TextDisabled("Enter or a click opens one, and what is unsaved here is lost. Esc goes back.");
    ImGui::End();

    if (!due)
        return {};
    state_ = State::shut;
    return scenes_[marked_].name;
}

void SceneMenu::obey(int key) {
    const std::size_t count = scenes_.size();
    switch (key) {
    case GLFW_KEY_UP:
    case GLFW_KEY_W: marked_ = (marked_ + count - 1) % count; break;
    case GLFW_KEY_DOWN:
    case GLFW_KEY_S: marked_ = (marked_ + 1) % count; break;
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: state_ = State::chosen; break;
    case GLFW_KEY_ESCAPE:
    case GLFW_KEY_O: state_ = State::shut; break;
    default: return;
    }
    scroll_to_mark_ = true;
}

void SceneMenu::draw_rows() {
    const float indent = 7 * ImGui::GetFontSize();
    for (std::size_t i = 0; i < scenes_.size(); ++i) {
        const std::string name(scenes_[i].name);
        const std::string summary = scenes_[i].summary();
        const ImVec2 corner = ImGui::GetCursorPos();
        const float room = ImGui::GetContentRegionAvail().x - indent;
        const float height = ImGui::CalcTextSize(summary.c_str(), nullptr, false, room).y;
        ImGui::PushStyleColor(ImGuiCol_Text, theme::accent);
        ImGui::PushStyleColor(ImGuiCol_Header, {theme::accent.x, theme::accent.y, theme::accent.z, 0.25f});
        if (ImGui::Selectable(name.c_str(), i == marked_, 0, {0, height}) && state_ == State::choosing) {
            marked_ = i;
            state_ = State::chosen;
        }
        ImGui::PopStyleColor(2);
        if (i == marked_ && std::exchange(scroll_to_mark_, false))
            ImGui::SetScrollHereY();
        ImGui::SetCursorPos({corner.x + indent, corner.y});
        ImGui::TextWrapped("%s", summary.c_str());
    }
}

} // namespace scree
