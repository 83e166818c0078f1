// The look of the panels.
#pragma once

#include <imgui.h>

namespace scree::theme {

inline constexpr ImVec4 accent{0.96f, 0.62f, 0.22f, 1};
inline constexpr ImVec4 alarm{1, 0.45f, 0.38f, 1};

/// `scale` is the monitor's.
ImGuiStyle style(float scale);

} // namespace scree::theme
