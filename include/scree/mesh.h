#pragma once

#include <scree/material.h>
#include <scree/math.h>

#include <cstdint>
#include <vector>

namespace scree {

struct Vertex {
    Vec3 position{};
    Vec3 normal{};
    float u = 0, v = 0;
};

/// Stands for a lump of a solid: a convex cell, or what hangs together within one chunk.
using LumpId = std::uint32_t;
inline constexpr LumpId no_lump = 0xffffffff;

/// What one triangle shows.
struct Facet {
    MaterialId material = 0;
    bool broken = false;   ///< A cut or a break has laid it bare. Otherwise it is the original surface.
    LumpId lump = no_lump; ///< What lies behind it, in a solid's part.

    friend constexpr bool operator==(Facet, Facet) = default;
};

/// Multiplies the colour of a vertex's material. 255 changes nothing.
struct Tint {
    std::uint8_t r = 255, g = 255, b = 255; ///< sRGB
    std::uint8_t ambient = 255;             ///< How much light from all round reaches the vertex.

    friend constexpr bool operator==(Tint, Tint) = default;
};

/// Indexed triangles, counter-clockwise as seen from outside.
struct Mesh {
    DVec3 origin{}; ///< Vertex positions are relative to this.
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
    std::vector<Facet> facets{}; ///< One for each triangle, or none.
    std::vector<Tint> tints{};   ///< One for each vertex, or none.
};

} // namespace scree
