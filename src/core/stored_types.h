// How the plain types of the public headers are stored. The order of their fields is part of the formats.
#pragma once

#include "core/archive.h"

#include <scree/events.h>

namespace scree {

void transfer(auto& io, Is<Color> auto& color) {
    io(color.r, color.g, color.b);
}
void transfer(auto& io, Is<Material> auto& m) {
    io(m.name, m.color, m.wetness, m.grip, m.rolling_resistance, m.softness, m.density, m.toughness,
       m.strength.compression, m.strength.tension, m.strength.shear, m.inner_color, m.texture);
}

void transfer(auto& io, Is<Vertex> auto& vertex) {
    io(vertex.position, vertex.normal, vertex.u, vertex.v);
}
void transfer(auto& io, Is<Facet> auto& facet) {
    io(facet.material, facet.broken, facet.lump);
}
void transfer(auto& io, Is<Tint> auto& tint) {
    io(tint.r, tint.g, tint.b, tint.ambient);
}
void transfer(auto& io, Is<Mesh> auto& mesh) {
    io(mesh.origin, mesh.vertices, mesh.indices, mesh.facets, mesh.tints);
    if (!io.reading)
        return;
    const auto has_vertex = [&](std::uint32_t index) { return index < mesh.vertices.size(); };
    io.require(mesh.indices.size() % 3 == 0 && std::ranges::all_of(mesh.indices, has_vertex) &&
                   (mesh.facets.empty() || mesh.facets.size() == mesh.indices.size() / 3) &&
                   (mesh.tints.empty() || mesh.tints.size() == mesh.vertices.size()),
               "a mesh's arrays do not agree");
}

void transfer(auto& io, Is<SolidId> auto& id) {
    io(id.index, id.generation);
}
void transfer(auto& io, Is<PatchId> auto& id) {
    io(id.level, id.index);
}
void transfer(auto& io, Is<TileId> auto& id) {
    io(id.level, id.x, id.z);
}
void transfer(auto& io, Is<CaveId> auto& id) {
    io(id.x, id.y, id.z);
}

void transfer(auto& io, Is<Hit> auto& hit) {
    io(hit.position, hit.direction, hit.pattern, hit.energy, hit.radius, hit.depth, hit.max_toughness,
       hit.kick, hit.seed, hit.source, hit.target);
    io.require(hit.pattern <= Pattern::crack, "a hit has an unknown pattern");
}
void transfer(auto& io, Is<Crater> auto& crater) {
    io(crater.center, crater.radius, crater.depth, crater.rim);
}

} // namespace scree
