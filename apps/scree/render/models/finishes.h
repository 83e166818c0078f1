// What generated models are made of.
#pragma once

#include "render/models/model.h"

namespace scree::finishes {

constexpr Finish paint(Color color) {
    return {.color = color, .roughness = 0.2f};
}
inline constexpr Finish cream = paint({0.8f, 0.77f, 0.68f});
inline constexpr Finish glass{
    .color = {0.2f, 0.26f, 0.3f}, .roughness = 0.06f, .metallic = 0.75f, .grime = -0.2f};
inline constexpr Finish plastic{.color = {0.11f, 0.11f, 0.115f}, .roughness = 0.6f, .grime = 0.05f};
inline constexpr Finish black_steel{.color = {0.09f, 0.09f, 0.1f}, .roughness = 0.38f};
inline constexpr Finish underside{.color = {0.06f, 0.06f, 0.06f}, .roughness = 0.9f};
inline constexpr Finish steel{.color = {0.62f, 0.62f, 0.63f}, .roughness = 0.38f, .metallic = 0.85f};
inline constexpr Finish aluminium{.color = {0.6f, 0.6f, 0.62f}, .roughness = 0.5f, .metallic = 0.5f};
inline constexpr Finish rubber{.color = {0.12f, 0.12f, 0.125f}, .roughness = 0.75f};
inline constexpr Finish canvas{.color = {0.33f, 0.35f, 0.24f}, .roughness = 0.95f};
inline constexpr Finish red{.color = {0.6f, 0.08f, 0.05f}, .roughness = 0.45f};
inline constexpr Finish lamp{.color = {1, 0.95f, 0.8f}, .roughness = 0.15f, .glow = 1.3f, .grime = -1};
inline constexpr Finish amber_lamp{.color = {1, 0.5f, 0.05f}, .roughness = 0.2f, .glow = 0.4f, .grime = -1};
inline constexpr Finish tail_lamp{
    .color = {0.75f, 0.04f, 0.03f}, .roughness = 0.2f, .glow = 0.5f, .grime = -1};

} // namespace scree::finishes
