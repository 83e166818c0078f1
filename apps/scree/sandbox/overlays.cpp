#include "sandbox/overlays.h"

#include "sandbox/theme.h"

#include <cstdio>
#include <utility>

namespace scree {
namespace {

void key_line(const char* keys, const char* action) {
    ImGui::TextColored(theme::accent, "%s", keys);
    ImGui::SameLine(7.7f * ImGui::GetFontSize());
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

void solid_keys() {
    key_line("1 to 5", "pattern of shots");
    key_line("V", "cells, stress, traced");
    key_line("M", "switch a solid's method");
    key_line("Drop", "place a model file");
}

void camera_keys(const CameraRig& rig) {
    if (rig.flying()) {
        key_line("W A S D", "fly; Shift hurries");
        key_line("Q E", "sink, rise");
    }
    key_line("Mouse", rig.flying() || rig.first_person() ? "drag to look" : "drag to orbit, zoom");
}

void window_keys(const Scene& scene, const CameraRig& rig) {
    constexpr std::array modes{"chase camera", "first person", "free camera"}; // In the order of `Mode`.
    const bool on_planet = scene.world().planet() != nullptr;
    if (on_planet || !scene.def().sky.space)
        key_line("C", modes[static_cast<int>(rig.next_mode())]);
    key_line("K", "debugger");
    if (on_planet)
        key_line("N", "physics patches");
    key_line("Tab", "panel");
    key_line("F2, F12", "quality, screenshot");
    key_line("Esc", "quit");
}

void begin_help(float footer) {
    const float margin = 0.8f * ImGui::GetFontSize();
    ImGui::SetNextWindowPos({margin, ImGui::GetIO().DisplaySize.y - footer - margin}, ImGuiCond_Always,
                            {0, 1});
    ImGui::Begin("help", nullptr, theme::caption_flags);
}

HelpCorner end_help(bool expanded) {
    key_line("H", expanded ? "hide this" : "help");
    const HelpCorner corner{ImGui::GetWindowPos().x + ImGui::GetWindowWidth(), ImGui::GetWindowPos().y};
    ImGui::End();
    return corner;
}

} // namespace

bool has_solids(const Scene& scene) {
    return scene.def().solids != nullptr || !scene.world().solids().empty();
}

HelpCorner draw_help(const Scene& scene, bool expanded, const CameraRig& rig) {
    begin_help(0);
    if (expanded) {
        player_keys(scene.def(), rig.flying());
        camera_keys(rig);
        key_line("L", "capture the mouse");
        key_line("Click, F", "shoot");
        key_line("[ ]", "size of shots");
        key_line("6", "dig a tunnel");
        if (has_solids(scene))
            solid_keys();
        if (scene.world().planet() != nullptr && rig.flying() && player_of(scene.def()) == Player::vehicle)
            key_line("B", "bring the vehicle here");
        key_line("R", "reload JSON files");
        key_line("G", has_solids(scene) ? "start again" : "reset the ground");
        key_line("F5, F9", "save, load");
        key_line("O", "open another scene");
        key_line("P", "pause");
        window_keys(scene, rig);
    }
    return end_help(expanded);
}

HelpCorner draw_replay_help(const Scene& scene, bool expanded, const CameraRig& rig, float footer) {
    begin_help(footer);
    if (expanded) {
        key_line("Space", "play, pause");
        key_line("Left, Right", "a step back, on");
        key_line("Up, Down", "faster, slower");
        key_line("PgUp, PgDn", "5 s back, on");
        key_line("1 to 6", "each overlay");
        if (has_solids(scene))
            key_line("V", "cells, stress, traced");
        camera_keys(rig);
        window_keys(scene, rig);
    }
    return end_help(expanded);
}

void draw_hint(const Scene& scene, bool autopilot) {
    const SceneDef& def = scene.def();
    const DVec3 at = to_local(scene.to_world({}), subject_of(scene).pose.position);
    const auto hint = std::ranges::find_if(
        def.hints, [&](const HintDef& each) { return length(horizontal(at) - each.position) < each.radius; });
    const bool showing = def.demo && autopilot;
    if (!showing && hint == def.hints.end())
        return;
    const float em = ImGui::GetFontSize();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, 3.6f * em}, ImGuiCond_Always, {0.5f, 0});
    ImGui::Begin("hint", nullptr, theme::caption_flags);
    ImGui::PushFont(nullptr, 1.25f * ImGui::GetStyle().FontSizeBase);
    ImGui::PushTextWrapPos(std::max(0.42f * screen.x, 10 * em));
    ImGui::TextUnformatted(showing ? "Watch, or press W to take over" : hint->text.c_str());
    ImGui::PopTextWrapPos();
    ImGui::PopFont();
    ImGui::End();
}

void draw_crosshair(Aim aim) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const ImVec2 middle{static_cast<float>(screen.x + aim.x * screen.y) / 2,
                        static_cast<float>(1 - aim.y) * screen.y / 2};
    const float radius = 0.35f * ImGui::GetFontSize();
    ImGui::GetBackgroundDrawList()->AddCircle(middle, radius, IM_COL32(0, 0, 0, 110), 0, 3.5f);
    ImGui::GetBackgroundDrawList()->AddCircle(middle, radius, IM_COL32(255, 255, 255, 220), 0, 1.5f);
}

void draw_stress_legend(float footer) {
    constexpr std::array labels{"0", "6%", "25%", "56%", "100%"};
    const float em = ImGui::GetFontSize();
    const float step = 3.6f * em;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y - footer - 0.8f * em}, ImGuiCond_Always, {0.5f, 1});
    ImGui::Begin("legend", nullptr, theme::caption_flags);
    ImGui::TextUnformatted("Load as a share of strength");
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy({4 * step, 2 * em});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const float x = corner.x + step * static_cast<float>(i);
        const float inset = ImGui::CalcTextSize(labels[i]).x * static_cast<float>(i) / 4;
        list.AddText({x - inset, corner.y + em}, ImGui::GetColorU32(ImGuiCol_Text), labels[i]);
        if (i + 1 < labels.size()) {
            const ImU32 left = theme::packed(stress_colors[i]);
            const ImU32 right = theme::packed(stress_colors[i + 1]);
            list.AddRectFilledMultiColor({x, corner.y}, {x + step, corner.y + 0.8f * em}, left, right, right,
                                         left);
        }
    }
    ImGui::End();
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

void Notice::draw(float left) const {
    const double lifetime = 3 + static_cast<double>(text_.size()) / 25; // s
    if (text_.empty() || (!is_error_ && ImGui::GetTime() > shown_at_ + lifetime))
        return;
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({left + 0.8f * em, 0.8f * em});
    ImGui::Begin("notice", nullptr, theme::caption_flags);
    ImGui::PushTextWrapPos(std::max(0.55f * ImGui::GetIO().DisplaySize.x - left, 10 * em));
    ImGui::TextColored(is_error_ ? theme::alarm : ImGui::GetStyleColorVec4(ImGuiCol_Text), "%s",
                       text_.c_str());
    ImGui::PopTextWrapPos();
    ImGui::End();
}

} // namespace scree
