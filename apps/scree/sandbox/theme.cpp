#include "sandbox/theme.h"

#include <initializer_list>

namespace scree::theme {

ImGuiStyle style(float scale) {
    ImGuiStyle style;
    style.FontSizeBase = 14;
    style.FontScaleDpi = scale;
    style.WindowPadding = {12, 10};
    style.WindowRounding = 8;
    style.WindowBorderSize = 0;
    style.FrameRounding = 4;
    style.GrabRounding = 3;
    style.ItemSpacing = {8, 5};
    style.ScrollbarSize = 9;
    style.ScaleAllSizes(scale);

    const auto paint = [&](std::initializer_list<ImGuiCol> parts, ImVec4 color) {
        for (const ImGuiCol part : parts)
            style.Colors[part] = color;
    };
    paint({ImGuiCol_Text}, {0.94f, 0.93f, 0.9f, 1});
    paint({ImGuiCol_TextDisabled}, {0.62f, 0.62f, 0.6f, 1});
    paint({ImGuiCol_WindowBg}, {0.07f, 0.075f, 0.08f, 0.84f});
    paint({ImGuiCol_ScrollbarBg}, {0, 0, 0, 0});
    paint({ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_Button, ImGuiCol_Separator}, {1, 1, 1, 0.08f});
    paint({ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_ButtonHovered}, {1, 1, 1, 0.16f});
    paint({ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive}, {1, 1, 1, 0.22f});
    paint({ImGuiCol_SliderGrabActive, ImGuiCol_CheckMark, ImGuiCol_PlotLines}, accent);
    paint({ImGuiCol_PlotHistogram, ImGuiCol_SliderGrab}, {accent.x, accent.y, accent.z, 0.55f});
#if IMGUI_VERSION_NUM >= 19280
    paint({ImGuiCol_CheckboxSelectedBg}, {accent.x, accent.y, accent.z, 0.2f});
#endif
    return style;
}

} // namespace scree::theme
