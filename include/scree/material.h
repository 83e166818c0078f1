#pragma once

#include <cstdint>
#include <string>

namespace scree {

/// sRGB, 0 to 1.
struct Color {
    float r = 0.5f, g = 0.5f, b = 0.5f;

    friend constexpr bool operator==(Color, Color) = default;
};

/// What a surface is made of.
struct Material {
    std::string name{};
    Color color{0.36f, 0.27f, 0.19f};
    float wetness = 0;                ///< For renderers: 0 is dry and matt, 1 is soaked.
    float grip = 0.7f;                ///< Multiplies a tyre's friction.
    float rolling_resistance = 0.02f; ///< Share of a wheel's load, before what ploughing a rut adds.
    float softness = 1;               ///< Multiplies the rate of deformation. 0 is rigid.

    friend bool operator==(const Material&, const Material&) = default;
};

/// Stands for a material of one world: see `Ground::material`.
using MaterialId = std::uint16_t;

/// One stratum of the ground.
struct Layer {
    Material material{};
    float thickness = 0.3f; ///< m

    friend bool operator==(const Layer&, const Layer&) = default;
};

} // namespace scree
