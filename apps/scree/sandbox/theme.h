// The look of the panels.
#pragma once

#include <scree/material.h>

#include <imgui.h>

namespace scree::theme {

inline constexpr ImVec4 accent{0.96f, 0.62f, 0.22f, 1};
inline constexpr ImVec4 alarm{1, 0.45f, 0.38f, 1};

/// For text over the picture.
inline constexpr ImGuiWindowFlags caption_flags =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize;

inline ImU32 packed(Color color) {
    return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, 1});
}

/// `scale` is the monitor's.
ImGuiStyle style(float scale);

} // namespace scree::theme
