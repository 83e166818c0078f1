// Exact booleans of meshes, and a solid that takes them one after another. See docs/csg.md.
//
// Each takes any closed mesh: once equal positions are welded, every edge has as many opposite ones. It may
// cross itself, and have doubled or flat faces. The inside is where its winding number is above 0.
#pragma once

#include <scree/mesh.h>
#include <scree/solid.h>

#include <optional>

namespace scree {

/// A mesh with more is refused.
inline constexpr std::size_t max_csg_triangles = 2'000'000;

struct CsgDef {
    Mesh mesh{};             ///< The solid's frame is the one in which its origin is given.
    MaterialId material = 0; ///< Of a mesh that has no facets.
    /// What it is made of under its surface. Unset: the material of the surface nearby.
    std::optional<MaterialId> interior{};
    /// m. No part, and so no lump, is longer. It is raised for a solid that would have over 8,000 or so, and
    /// from this size up for a plain one that would have over 1,000 or so, whose unit may be the millimetre.
    float part_size = 2;
};

/// Keeps its normals, texture coordinates, tints and materials where it is not cut.
Result<Solid> csg_solid(const CsgDef& def);

/// The result is closed, and has the origin of `a`. Each face keeps the attributes and the facet of the one
/// that it came from. If nothing is left, it has no triangles.
Result<Mesh> boolean(const Mesh& a, const Mesh& b, Boolean operation);

/// The outer surface of shells that overlap or cross themselves, and that of their cavities.
Result<Mesh> unite(const Mesh& mesh);

} // namespace scree
