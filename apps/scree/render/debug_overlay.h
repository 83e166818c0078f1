// The debugger's lines for one picture of a scene, and their legend.
#pragma once

#include "render/frame.h"
#include "scene/scene.h"

namespace scree {

struct NamedLayer {
    const char* name;
    bool DebugLayers::* flag;
};
inline constexpr std::array<NamedLayer, 6> debug_layers{{{"colliders", &DebugLayers::colliders},
                                                         {"contacts", &DebugLayers::contacts},
                                                         {"wheels", &DebugLayers::wheels},
                                                         {"forces", &DebugLayers::forces},
                                                         {"tiles", &DebugLayers::tiles},
                                                         {"bonds", &DebugLayers::bonds}}};

/// From "all", or from names with commas between. Nothing if one is not known.
std::optional<DebugLayers> parse_layers(std::string_view text);

struct DebugOverlay {
    DebugView view{};
    std::vector<DebugLine> lines{};
};

/// Covers what the camera is looking at, with arrows to suit the weight of the player's vehicle.
DebugOverlay debug_overlay_of(const Scene& scene, const Camera& camera, DebugLayers layers);

struct LegendRow {
    std::string text;
    std::vector<Color> colors{}; ///< Of its sample, from left to right. None for a remark.
    bool arrow = false;
};
/// A row for each kind of line that there is.
std::vector<LegendRow> legend_of(const DebugOverlay& overlay);

/// Paints a legend in the top left corner.
void stamp_legend(Image& image, std::span<const LegendRow> legend);

} // namespace scree
