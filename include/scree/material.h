// What things are made of.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace scree {

/// sRGB, 0 to 1.
struct Color {
    float r = 0.5f, g = 0.5f, b = 0.5f;

    friend constexpr bool operator==(Color, Color) = default;
};

/// The stresses at which a solid gives way under a load, in Pa.
struct Strength {
    float compression = 20e6f, tension = 2e6f, shear = 3e6f;

    friend constexpr bool operator==(Strength, Strength) = default;
};

/// What ground or a solid is made of.
struct Material {
    std::string name{};
    Color color{0.36f, 0.27f, 0.19f};
    float wetness = 0;                ///< For renderers: 0 is dry and matt, 1 is soaked.
    float grip = 0.7f;                ///< Multiplies a tyre's friction.
    float rolling_resistance = 0.02f; ///< Share of a wheel's load, before what ploughing a rut adds.
    float softness = 1;               ///< Multiplies the rate of deformation. 0 is rigid.

    // For solids. The defaults are weak concrete.

    float density = 2300;   ///< kg/m³
    float toughness = 2e5f; ///< J that a hit spends on each m³ that it removes.
    Strength strength{};
    std::optional<Color> inner_color{}; ///< For renderers: where it has broken. Unset: `color`.
    std::string texture{};              ///< For renderers: the name of a pattern or of an image.

    friend bool operator==(const Material&, const Material&) = default;
};

/// Stands for a material of one world: see `World::material`.
using MaterialId = std::uint16_t;

/// Materials by their ids. An id past the end has the default material.
class Materials {
public:
    constexpr Materials() = default;
    constexpr Materials(std::span<const Material> by_id) : by_id_(by_id) {}

    const Material& operator[](MaterialId id) const { return id < by_id_.size() ? by_id_[id] : fallback(); }
    constexpr std::size_t size() const { return by_id_.size(); }

private:
    static const Material& fallback();

    std::span<const Material> by_id_;
};

/// One stratum of the ground.
struct SoilLayer {
    Material material{};
    float thickness = 0.3f; ///< m

    friend bool operator==(const SoilLayer&, const SoilLayer&) = default;
};

} // namespace scree
