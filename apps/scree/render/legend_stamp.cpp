// A legend on a screenshot, which has no window. Dear ImGui lends its font.
#include "render/debug_overlay.h"

#include <imgui.h>

namespace scree {
namespace {

class Lettering {
public:
    explicit Lettering(int size) : previous_(ImGui::GetCurrentContext()), context_(ImGui::CreateContext()) {
        ImGui::SetCurrentContext(context_);
        ImGuiIO& io = ImGui::GetIO();
        io.IniFilename = nullptr;
        io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
        io.DisplaySize = {1, 1};
        ImFontConfig config;
        config.OversampleH = config.OversampleV = 1;
        ImFont* font = io.Fonts->AddFontDefaultVector(&config);
        ImGui::NewFrame();
        font_ = font->GetFontBaked(static_cast<float>(size));
    }
    Lettering(const Lettering&) = delete;
    Lettering& operator=(const Lettering&) = delete;
    ~Lettering() {
        ImGui::EndFrame();
        ImGui::DestroyContext(context_);
        ImGui::SetCurrentContext(previous_);
    }

    /// Calls `plot(x, y, cover)` for the pixels of a line of ASCII, and returns its width.
    template <class Plot>
    int write(std::string_view text, const Plot& plot) const {
        int pen = 0;
        for (const char letter : text) {
            const ImFontGlyph glyph = *font_->FindGlyph(static_cast<ImWchar>(letter));
            ImTextureData& atlas = *ImGui::GetIO().Fonts->TexData;
            const int left = nearest(glyph.U0 * static_cast<float>(atlas.Width));
            const int top = nearest(glyph.V0 * static_cast<float>(atlas.Height));
            for (int y = 0; y < nearest(glyph.Y1 - glyph.Y0); ++y) {
                for (int x = 0; x < nearest(glyph.X1 - glyph.X0); ++x) {
                    const auto* texel =
                        static_cast<const std::uint8_t*>(atlas.GetPixelsAt(left + x, top + y));
                    plot(pen + nearest(glyph.X0) + x, nearest(glyph.Y0) + y,
                         static_cast<float>(texel[atlas.BytesPerPixel - 1]) / 255);
                }
            }
            pen += nearest(glyph.AdvanceX);
        }
        return pen;
    }

private:
    static int nearest(float value) { return static_cast<int>(std::lround(value)); }

    ImGuiContext* previous_;
    ImGuiContext* context_;
    ImFontBaked* font_ = nullptr;
};

void blend(Image& image, int x, int y, Color color, float cover) {
    if (x < 0 || y < 0 || x >= image.width || y >= image.height)
        return;
    std::uint8_t* channel = &image.rgba[4 * (static_cast<std::size_t>(y) * image.width + x)];
    for (const float value : {color.r, color.g, color.b}) {
        *channel = static_cast<std::uint8_t>(std::lround(std::lerp<float>(*channel, 255 * value, cover)));
        ++channel;
    }
}

/// A line or an arrow, from `left` along the row `middle`.
void paint_sample(Image& image, const LegendRow& row, int left, int middle, int em) {
    const int size = 2 * em;
    for (int x = 0; x < size && !row.colors.empty(); ++x) {
        const bool head = row.arrow && x >= size - 2 * em / 3;
        const float half = head ? 0.42f * static_cast<float>(size - x) : 0.1f * static_cast<float>(em);
        for (int y = -em / 2; y <= em / 2; ++y)
            blend(image, left + x, middle + y, row.colors[row.colors.size() * x / size],
                  std::clamp(half + 0.5f - static_cast<float>(std::abs(y)), 0.0f, 1.0f));
    }
}

} // namespace

void stamp_legend(Image& image, std::span<const LegendRow> legend) {
    if (legend.empty())
        return;
    const int em = std::max(image.height / 48, 11);
    const int pitch = em * 5 / 4;
    const Lettering lettering(em);
    const auto indent = [&](const LegendRow& row) { return row.colors.empty() ? 0 : em * 5 / 2; };
    int width = 0;
    for (const LegendRow& row : legend)
        width = std::max(width, indent(row) + lettering.write(row.text, [](int, int, float) {}));

    const int left = 3 * em / 2;
    int top = left;
    for (int y = em * 3 / 4; y < top + pitch * std::ssize(legend) + em / 2; ++y)
        for (int x = em * 3 / 4; x < left + width + em * 3 / 4; ++x)
            blend(image, x, y, {0.07f, 0.075f, 0.08f}, 0.84f);
    for (const LegendRow& row : legend) {
        paint_sample(image, row, left, top + em / 2, em);
        lettering.write(row.text, [&](int x, int y, float cover) {
            blend(image, left + indent(row) + x, top + y, {0.94f, 0.93f, 0.9f}, cover);
        });
        top += pitch;
    }
}

} // namespace scree
