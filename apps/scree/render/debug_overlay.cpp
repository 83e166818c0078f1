#include "render/debug_overlay.h"

#include "scene/scene_lines.h"

#include <fmt/format.h>

#include <bitset>

namespace scree {
namespace {

/// A round number, by which the first vehicle's weight is about as long as that vehicle.
double force_scale(const SceneDef& def) {
    if (def.vehicles.empty())
        return DebugView{}.newtons_per_metre;
    const VehicleDef& vehicle = def.vehicles[0].def;
    const double wanted = vehicle.mass * std::max(def.gravity, 0.1) / vehicle.chassis.size.z;
    const double decade = std::pow(10, std::floor(std::log10(wanted)));
    for (const double step : {1, 2, 5})
        if (step * decade >= wanted)
            return step * decade;
    return 10 * decade;
}

} // namespace

std::optional<DebugLayers> parse_layers(std::string_view text) {
    DebugLayers layers;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        const std::string_view word = text.substr(start, end - start);
        const auto* const named = std::ranges::find(debug_layers, word, &NamedLayer::name);
        if (named != debug_layers.end())
            layers.*named->flag = true;
        else if (word == "all")
            layers = DebugLayers::all();
        else
            return std::nullopt;
        start = end + 1;
    }
    return layers;
}

DebugOverlay debug_overlay_of(const Scene& scene, const Camera& camera, DebugLayers layers) {
    DebugOverlay overlay{{.layers = layers,
                          .center = camera.target,
                          .radius = std::clamp(8 + length(camera.target - camera.eye), 16.0, 200.0),
                          .newtons_per_metre = force_scale(scene.def())}};
    if (layers != DebugLayers{})
        add_debug_lines(scene, overlay.view, overlay.lines);
    return overlay;
}

std::vector<LegendRow> legend_of(const DebugOverlay& overlay) {
    std::bitset<256> present;
    for (const DebugLine& line : overlay.lines)
        present.set(static_cast<std::size_t>(line.kind));

    std::vector<LegendRow> rows;
    bool forces = false;
    for (std::size_t i = 0; i < present.size(); ++i) {
        if (!present[i])
            continue;
        const auto kind = static_cast<DebugKind>(i);
        const DebugKey key = key_of(kind);
        if (kind == DebugKind::bond)
            rows.push_back({"bond, 0 to 100% of strength", {stress_colors.begin(), stress_colors.end()}});
        else
            rows.push_back({std::string(key.name), {key.color}, key.arrow});
        forces = forces || (kind >= DebugKind::weight && kind <= DebugKind::solid_load);
    }
    if (const double scale = overlay.view.newtons_per_metre; forces)
        rows.push_back({scale < 1000 ? fmt::format("forces: {:g} N a metre", scale)
                                     : fmt::format("forces: {:g} kN a metre", scale / 1000)});
    if (overlay.lines.size() >= overlay.view.max_lines)
        rows.push_back({"too many lines: some are left out"});
    return rows;
}

} // namespace scree
