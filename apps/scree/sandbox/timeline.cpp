#include "sandbox/timeline.h"

#include "sandbox/theme.h"

#include <fmt/format.h>

namespace scree {
namespace {

enum class Icon : std::uint8_t { start, back, play, pause, forward, end };

/// The font has no such signs.
bool icon_button(const char* hint, Icon icon) {
    const float em = ImGui::GetFontSize();
    ImGui::PushID(hint);
    const bool pressed = ImGui::Button("##icon", {2.1f * em, 0});
    ImGui::PopID();
    const ImVec2 low = ImGui::GetItemRectMin();
    const ImVec2 high = ImGui::GetItemRectMax();
    const float mirror = icon == Icon::start || icon == Icon::back ? -1 : 1;
    const auto at = [&](float x, float y) {
        return ImVec2{std::round((low.x + high.x) / 2 + mirror * x * em),
                      std::round((low.y + high.y) / 2 + y * em)};
    };
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text);
    const auto bar = [&](float x) { list.AddRectFilled(at(x, -0.36f), at(x + 0.16f, 0.36f), ink); };
    const auto wedge = [&](float x, float length) {
        list.AddTriangleFilled(at(x, -0.38f * mirror), at(x + length, 0), at(x, 0.38f * mirror), ink);
    };
    if (icon == Icon::play) {
        wedge(-0.28f, 0.68f);
    } else if (icon == Icon::pause) {
        bar(-0.29f);
        bar(0.13f);
    } else if (icon == Icon::back || icon == Icon::forward) {
        bar(-0.38f);
        wedge(-0.08f, 0.5f);
    } else {
        wedge(-0.55f, 0.46f);
        wedge(-0.1f, 0.46f);
        bar(0.36f);
    }
    ImGui::SetItemTooltip("%s", hint);
    ImGui::SameLine();
    return pressed;
}

std::string clock_face(double seconds) {
    const auto hundredths = std::llround(seconds * 100);
    return fmt::format("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

void draw_buttons(Transport& transport, const Replay& replay) {
    if (icon_button("To the start", Icon::start))
        transport.go_to(0);
    ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
    if (icon_button("A step back", Icon::back))
        transport.step_by(-1);
    ImGui::PopItemFlag();
    if (icon_button("Play or pause", transport.playing() ? Icon::pause : Icon::play))
        transport.toggle();
    ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
    if (icon_button("A step on", Icon::forward))
        transport.step_by(1);
    ImGui::PopItemFlag();
    if (icon_button("To the end", Icon::end))
        transport.go_to(replay.recording().length());

    const double speed = transport.speed();
    const std::string label =
        speed < 1 ? fmt::format("1/{:g} speed", 1 / speed) : fmt::format("{:g}× speed", speed);
    const int was = static_cast<int>(std::ranges::find(Transport::speeds, speed) - Transport::speeds.begin());
    ImGui::SetNextItemWidth(8 * ImGui::GetFontSize());
    if (int notch = was; ImGui::SliderInt("##speed", &notch, 0, Transport::speeds.size() - 1, label.c_str(),
                                          ImGuiSliderFlags_NoInput))
        transport.change_speed(notch - was);

    ImGui::SameLine();
    ImGui::TextUnformatted(clock_face(replay.time()).c_str());
    ImGui::SameLine();
    ImGui::TextDisabled("%s",
                        fmt::format("of {}    step {} of {}{}", clock_face(replay.recording().seconds()),
                                    replay.position(), replay.recording().length(),
                                    transport.seeking() ? "    catching up" : "")
                            .c_str());
}

/// Ticks are keyframes, tall ones are cuts, and red is where the replay differs from the recording.
void draw_track(Transport& transport, const Replay& replay) {
    const float em = ImGui::GetFontSize();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.0f);
    const double seconds = std::max(replay.recording().seconds(), 1e-9);
    ImGui::InvisibleButton("track", {width, 1.2f * em});
    const double pointed = std::clamp((ImGui::GetIO().MousePos.x - corner.x) / width, 0.0f, 1.0f) * seconds;
    transport.hold(ImGui::IsItemActive());
    if (ImGui::IsItemActive())
        transport.go_to_time(pointed);
    else if (ImGui::IsItemHovered())
        ImGui::SetTooltip("%s", clock_face(pointed).c_str());

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float middle = corner.y + 0.6f * em;
    const auto x_at = [&](double time) { return corner.x + width * static_cast<float>(time / seconds); };
    const auto stretch = [&](double from, double to, ImU32 color) {
        list.AddRectFilled({x_at(from), middle - 0.18f * em}, {x_at(to) + 1, middle + 0.18f * em}, color, 2);
    };
    stretch(0, seconds, IM_COL32(255, 255, 255, 40));
    stretch(0, replay.time(), ImGui::GetColorU32(ImGuiCol_PlotHistogram));
    for (const auto& [keyframe, drift] : replay.drifts())
        stretch(drift.from, drift.to, IM_COL32(235, 50, 40, 255));
    for (float last = 0; const Recording::Record& keyframe : replay.recording().keyframes()) {
        const float x = std::round(x_at(keyframe.time));
        const float half = (keyframe.is_scene() ? 0.6f : 0.35f) * em;
        if (x < last + (keyframe.is_scene() ? 1.0f : 4.0f))
            continue;
        list.AddRectFilled({x, middle - half}, {x + 1, middle + half}, IM_COL32(255, 255, 255, 150));
        last = x;
    }
    list.AddCircleFilled({x_at(transport.goal_time()), middle}, 0.45f * em,
                         ImGui::GetColorU32(theme::accent));
}

} // namespace

void read_transport_keys(Transport& transport, const Recording& recording) {
    constexpr double skip = 5; // s
    const auto presses = [](ImGuiKey up, ImGuiKey down) {
        return int{ImGui::IsKeyPressed(up)} - int{ImGui::IsKeyPressed(down)};
    };
    if (ImGui::IsKeyPressed(ImGuiKey_Space, false))
        transport.toggle();
    if (const int steps = presses(ImGuiKey_RightArrow, ImGuiKey_LeftArrow); steps != 0)
        transport.step_by(steps);
    if (const int skips = presses(ImGuiKey_PageDown, ImGuiKey_PageUp); skips != 0)
        transport.skip(skips * skip);
    transport.change_speed(presses(ImGuiKey_UpArrow, ImGuiKey_DownArrow));
    if (const int way = presses(ImGuiKey_End, ImGuiKey_Home); way != 0)
        transport.go_to(way * recording.length());
}

float timeline_height() {
    const ImGuiStyle& style = ImGui::GetStyle();
    return ImGui::GetFrameHeightWithSpacing() + 2 * style.WindowPadding.y +
           (1.2f + 0.8f) * ImGui::GetFontSize();
}

void draw_timeline(Transport& transport, const Replay& replay, bool takes_mouse) {
    const float margin = 0.8f * ImGui::GetFontSize();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({margin, screen.y - timeline_height()});
    ImGui::SetNextWindowSize({std::max(screen.x - 2 * margin, margin), timeline_height() - margin});
    ImGui::Begin("timeline", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav |
                     ImGuiWindowFlags_NoScrollWithMouse | (takes_mouse ? 0 : ImGuiWindowFlags_NoMouseInputs));
    draw_buttons(transport, replay);
    draw_track(transport, replay);
    ImGui::End();
}

} // namespace scree
