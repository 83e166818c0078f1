#include "c/mirrors.h"

#include <fmt/format.h>

namespace scree::c {

// Meshes are large, so they cross as they are.
static_assert(sizeof(ScreeVertex) == sizeof(Vertex) &&
              offsetof(ScreeVertex, normal) == offsetof(Vertex, normal) &&
              offsetof(ScreeVertex, u) == offsetof(Vertex, u));
static_assert(sizeof(ScreeFacet) == sizeof(Facet) &&
              offsetof(ScreeFacet, broken) == offsetof(Facet, broken) &&
              offsetof(ScreeFacet, lump) == offsetof(Facet, lump));
static_assert(sizeof(ScreeTint) == sizeof(Tint) && offsetof(ScreeTint, ambient) == offsetof(Tint, ambient));

void Writer::write(ScreeMesh& c, const Mesh& x) {
    c = {.origin = {x.origin.x, x.origin.y, x.origin.z},
         .vertices = reinterpret_cast<const ScreeVertex*>(x.vertices.data()),
         .vertex_count = x.vertices.size(),
         .indices = x.indices.data(),
         .index_count = x.indices.size(),
         .facets = reinterpret_cast<const ScreeFacet*>(x.facets.data()),
         .facet_count = x.facets.size(),
         .tints = reinterpret_cast<const ScreeTint*>(x.tints.data()),
         .tint_count = x.tints.size()};
}

void Writer::write(ScreeShape& c, const Shape& x) {
    // Every field gets a default, so that a caller need change only the kind.
    const Vec3 half = Cuboid{}.half_extents;
    c = {.kind = std::holds_alternative<Cuboid>(x) ? SCREE_SHAPE_CUBOID : SCREE_SHAPE_SPHERE,
         .radius = Sphere{}.radius,
         .half_height = Cylinder{}.half_height,
         .half_extents = {half.x, half.y, half.z},
         .scale = MeshShape{}.scale};
}

std::string fault_of_size(std::size_t size, std::size_t known) {
    if (size == 0 || size % sizeof(std::size_t) != 0)
        return fmt::format("cannot be {}: give the sizeof the struct to its _init function", size);
    if (size > known)
        return fmt::format("is {}, but this library knows only {} bytes: the struct is not initialised, or "
                           "is of a later version of Scree",
                           size, known);
    return {};
}

} // namespace scree::c
