#include "sandbox/overlays.h"

#include "sandbox/theme.h"

#include <cstdio>
#include <utility>

namespace scree {
namespace {

constexpr ImGuiWindowFlags overlay_flags =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize;

void key_line(const char* keys, const char* action) {
    ImGui::TextColored(theme::accent, "%s", keys);
    ImGui::SameLine(7 * ImGui::GetFontSize());
    ImGui::TextUnformatted(action);
}

void player_keys(const SceneDef& scene, bool flying) {
    const char* const movement = flying ? "Arrows" : "W A S D";
    if (player_of(scene) == Player::vehicle) {
        key_line(movement, "drive");
        key_line("Space", "handbrake");
        if (scene.vehicles[0].def.blade)
            key_line(flying ? "PgDn PgUp" : "Q E", "lower, raise the blade");
        key_line("T", "recover the vehicle");
    } else if (player_of(scene) == Player::walker) {
        key_line(movement, "walk; Shift hurries");
    }
}

} // namespace

void draw_help(const SceneDef& scene, bool expanded, bool flying) {
    const float margin = 0.8f * ImGui::GetFontSize();
    ImGui::SetNextWindowPos({margin, ImGui::GetIO().DisplaySize.y - margin}, ImGuiCond_Always, {0, 1});
    ImGui::Begin("help", nullptr, overlay_flags);
    if (expanded) {
        player_keys(scene, flying);
        if (flying) {
            key_line("W A S D", "fly; Shift hurries");
            key_line("Q E", "sink, rise");
        }
        key_line("Mouse", flying ? "drag to look" : "drag to orbit, zoom");
        key_line("Click", "shoot");
        key_line("[ ]", "size of shots");
        key_line("C", flying ? "chase camera" : "free camera");
        key_line("R", "reload JSON files");
        key_line("G", "reset the ground");
        key_line("P", "pause");
        key_line("Tab", "panel");
        key_line("F2", "picture quality");
        key_line("F12", "screenshot");
        key_line("Esc", "quit");
    }
    key_line("H", expanded ? "hide this" : "help");
    ImGui::End();
}

void draw_crosshair() {
    const ImVec2 middle = ImGui::GetMainViewport()->GetCenter();
    const float radius = 0.35f * ImGui::GetFontSize();
    ImGui::GetBackgroundDrawList()->AddCircle(middle, radius, IM_COL32(0, 0, 0, 110), 0, 3.5f);
    ImGui::GetBackgroundDrawList()->AddCircle(middle, radius, IM_COL32(255, 255, 255, 220), 0, 1.5f);
}

void Notice::tell(std::string text) {
    text_ = std::move(text);
    is_error_ = false;
    shown_at_ = ImGui::GetTime();
}

void Notice::warn(std::string text) {
    std::fprintf(stderr, "scree: %s\n", text.c_str());
    text_ = std::move(text);
    is_error_ = true;
}

void Notice::draw() const {
    constexpr double lifetime = 3; // s
    if (text_.empty() || (!is_error_ && ImGui::GetTime() > shown_at_ + lifetime))
        return;
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({0.8f * em, 0.8f * em});
    ImGui::Begin("notice", nullptr, overlay_flags);
    ImGui::PushTextWrapPos(0.55f * ImGui::GetIO().DisplaySize.x);
    ImGui::TextColored(is_error_ ? theme::alarm : ImGui::GetStyleColorVec4(ImGuiCol_Text), "%s",
                       text_.c_str());
    ImGui::PopTextWrapPos();
    ImGui::End();
}

} // namespace scree
