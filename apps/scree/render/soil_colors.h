// What the renderer reads from a material's colour.
#pragma once

#include <scree/ground.h>
#include <scree/soil.h>

#include <span>

namespace scree {

/// A green material is drawn as plants. `greenness` in shaders/land.glsl agrees.
inline bool is_green(Color color) {
    return color.g > 1.04f * color.r && color.g > 1.25f * color.b;
}

/// Dark, damp soil, as against sand, snow or dust. `fertile` in shaders/land.glsl agrees.
inline bool is_fertile(Color color, float wetness) {
    return 0.3f * color.r + 0.59f * color.g + 0.11f * color.b < 0.5f && wetness > 0.05f;
}

inline Color mixed(Color a, Color b, float share) {
    return {std::lerp(a.r, b.r, share), std::lerp(a.g, b.g, share), std::lerp(a.b, b.b, share)};
}

/// What shows where a material has been churned up: itself, or for plants the earth that they grow in.
inline Material churned(std::span<const Soil> soils, MaterialId id) {
    const std::size_t soil = id / Ground::max_layers;
    if (soil >= soils.size())
        return {};
    const auto& layers = soils[soil].layers;
    for (std::size_t layer = id % Ground::max_layers; layer < layers.size(); ++layer)
        if (!is_green(layers[layer].material.color))
            return layers[layer].material;
    return {};
}

} // namespace scree
